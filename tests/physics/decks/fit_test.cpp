#include <random>

#include <fmt/format.h>

#include "physics/flow/fit_report.hpp"
#include "physics/flow/report.hpp"
#include "physics/flow/rheometer_file.hpp"
#include "tests/physics/decks/sample_cases.hpp"

namespace sprue::test {
namespace {

using flow::Rheology;
using flow::TemperatureShift;

constexpr double reference = 493.15;
const TemperatureShift arrhenius{TemperatureShift::Model::arrhenius, reference, 3200};
const TemperatureShift wlf{TemperatureShift::Model::wlf, reference, 0, 4, 160};
const Rheology carreau{Rheology::Model::carreau, 5000, 0, 0.4, 0.45};

Rheology shifted(Rheology rheology, const TemperatureShift& shift) {
  rheology.shift = shift;
  return rheology;
}

// A melt, and the deck's names for its models.
struct Melt {
  std::string fit;
  std::string shift;
  Rheology truth;
};

std::vector<Melt> all_melts() {
  std::vector<Melt> melts;
  for (const auto& [name, shift] : {std::pair{"", TemperatureShift{}}, {"arrhenius", arrhenius}, {"wlf", wlf}}) {
    melts.push_back({"power_law", name, shifted({Rheology::Model::power_law, 2e4, 0, 0, 0.3}, shift)});
    melts.push_back({"carreau", name, shifted(carreau, shift)});
    melts.push_back({"carreau_yasuda", name, shifted({Rheology::Model::carreau, 5000, 0, 0.4, 0.3, 0.7}, shift)});
    melts.push_back({"cross", name, shifted({Rheology::Model::cross, 800, 0, 0.02, 0.25}, shift)});
  }
  return melts;
}

// Where a table is measured.
struct Sweep {
  double lowest_rate = 0.1;
  int decades = 4;
  int points_a_decade = 10;
  std::vector<double> temperatures = {463.15, 483.15, 503.15, 523.15};

  std::vector<flow::Measurement> rows(const Rheology& truth) const {
    std::vector<flow::Measurement> all;
    const bool has_shift = truth.shift.model != TemperatureShift::Model::none;
    for (const double temperature : temperatures)
      for (int k = 0; k <= decades * points_a_decade; ++k) {
        const double rate = lowest_rate * std::pow(10, static_cast<double>(k) / points_a_decade);
        all.push_back({rate, truth(rate, temperature), has_shift ? temperature : reference});
      }
    return all;
  }
};

std::string table_of(const std::vector<flow::Measurement>& rows) {
  std::string text = "T (K),Shear rate (1/s),Viscosity (Pa*s)\n";
  for (const flow::Measurement& row : rows) text += fmt::format("{},{},{}\n", row.temperature, row.rate, row.viscosity);
  return text;
}

flow::Case fitted(const std::string& table, const Melt& melt, const Changes& more, Transcript& transcript) {
  const ScratchFolder folder;
  Changes changes{
      fmt::format("fluid.viscosity={{data: {}, fit: {}}}", folder.write("melt.csv", table).string(), melt.fit)};
  if (!melt.shift.empty())
    changes.insert(changes.end(), {"fluid.temperature_shift={reference: 220 degC, model: " + melt.shift + "}",
                                   "fluid.temperature=220 degC"});
  changes.insert(changes.end(), more.begin(), more.end());
  return flow_case(changes, transcript);
}

flow::Fluid fitted(const std::string& table, const Melt& melt, const Changes& more = {}) {
  Transcript transcript;
  return fitted(table, melt, more, transcript).fluid;
}

std::vector<std::string> warnings_of(const std::string& table, const Melt& melt, const Changes& more = {}) {
  Transcript transcript;
  fitted(table, melt, more, transcript);
  return transcript.log.warnings();
}

double worst_departure(const Rheology& rheology, const std::vector<flow::Measurement>& rows) {
  double worst = 0;
  for (const flow::Measurement& row : rows)
    worst = std::max(worst, std::abs(rheology(row.rate, row.temperature) / row.viscosity - 1));
  return worst;
}

const Melt usual{"carreau", "arrhenius", shifted(carreau, arrhenius)};
const Melt isothermal{"carreau", "", carreau};
const std::string usual_table = table_of(Sweep().rows(usual.truth));

TEST(Fit, AnExactTableGivesBackItsConstantsWithoutAWarning) {
  for (const Melt& melt : all_melts()) {
    SCOPED_TRACE(melt.fit + " " + melt.shift);
    Transcript transcript;
    const flow::Fluid fluid = fitted(table_of(Sweep().rows(melt.truth)), melt, {}, transcript).fluid;
    const auto constants = [](const Rheology& r) {
      return std::vector{r.level, r.time_constant, r.index, r.yasuda, r.shift.activation, r.shift.c1, r.shift.c2};
    };
    EXPECT_THAT(constants(fluid.viscosity), testing::Pointwise(testing::DoubleNear(1e-5), constants(melt.truth)));
    EXPECT_EQ(transcript.text.str(), "");
  }
}

TEST(Fit, WithThreePercentOfNoiseTheCurveStaysWithinTwo) {
  for (const Melt& melt : all_melts()) {
    double worst = 0;
    for (unsigned seed = 1; seed <= 20; ++seed) {
      std::mt19937 random(seed);  // its numbers are the same in every library, unlike a distribution's
      std::vector<flow::Measurement> rows = Sweep().rows(melt.truth);
      for (flow::Measurement& row : rows) row.viscosity *= 1 + 0.03 * (2.0 * random() / std::mt19937::max() - 1);
      worst = std::max(worst, worst_departure(fitted(table_of(rows), melt).viscosity, Sweep().rows(melt.truth)));
    }
    EXPECT_LT(worst, 0.02) << melt.fit << " " << melt.shift;
    RecordProperty(melt.fit + "_" + melt.shift, std::to_string(worst));
  }
}

TEST(Fit, TheBendIsFoundAtAnyScale) {
  for (const double time : {1e-5, 1e-2, 1e3})
    for (const double level : {1e-2, 1e7}) {
      const Melt melt{"carreau_yasuda", "wlf", shifted({Rheology::Model::carreau, level, 0, time, 0.2, 1.3}, wlf)};
      const std::vector<flow::Measurement> rows = Sweep{0.3 / time, 3, 3}.rows(melt.truth);
      EXPECT_LT(worst_departure(fitted(table_of(rows), melt).viscosity, rows), 1e-6) << time << " s, " << level;
    }
}

TEST(Fit, ConstantsThatTheDeckGivesAreHeld) {
  const flow::Fluid fluid =
      fitted(usual_table, usual, {"fluid.viscosity.index=0.5", "fluid.temperature_shift.activation=3000 K"});
  EXPECT_EQ(fluid.viscosity.index, 0.5);
  EXPECT_EQ(fluid.viscosity.shift.activation, 3000);
  const flow::Fluid given =
      fitted(table_of(Sweep().rows(carreau)), isothermal,
             {"fluid.viscosity.zero_shear=5500", "fluid.viscosity.time_constant=0.4", "fluid.viscosity.index=0.45"});
  EXPECT_NEAR(given.fit.value_or(flow::Fit()).worst_error, 0.1, 1e-12);
}

TEST(Fit, TheConstantsAreReportedAndPrintedAsADeckTakesThem) {
  Transcript transcript;
  const flow::Case setup = fitted(usual_table, usual, {}, transcript);
  const Phrases lines{"viscosity: {model: carreau, zero_shear: 5000 Pa*s, time_constant: 0.4 s, index: 0.45}",
                      "temperature_shift: {model: arrhenius, reference: 493.15 K, activation: 3200 K}"};
  flow::Outcome outcome;
  outcome.boundaries.resize(3);
  const Results results = flow::report(setup, outcome);
  EXPECT_TRUE(says(flow::describe_case(setup), lines));
  EXPECT_TRUE(says(results.story, lines));
  EXPECT_NEAR(results.number("fit.zero_shear"), 5000, 1e-5);
  EXPECT_NEAR(results.number("fit.activation"), 3200, 1e-5);
  EXPECT_LT(results.number("fit.worst_error"), 1e-9);
}

TEST(Fit, AWrongRowIsNamedAndAWrongModelBringsAWarning) {
  std::vector<flow::Measurement> rows = Sweep().rows(usual.truth);
  rows[30].viscosity *= 2;
  EXPECT_TRUE(says(warnings_of(table_of(rows), usual), {"misses", "melt.csv:32"}));
  EXPECT_TRUE(says(warnings_of(usual_table, {"power_law", "arrhenius", {}}), {"misses", "another model"}));
}

TEST(Fit, ConstantsThatTheTableLeavesOpenAreNamed) {
  const std::string without_plateau = table_of(Sweep{1000, 2}.rows(carreau));
  EXPECT_TRUE(says(warnings_of(without_plateau, isothermal), {"does not determine zero_shear and time_constant:"}));
  EXPECT_THAT(warnings_of(without_plateau, isothermal, {"fluid.viscosity.zero_shear=5000"}), testing::IsEmpty());
}

TEST(Fit, ATableWithoutTemperaturesIsAtTheReference) {
  const std::string table = "rate,eta (Pa s)\n1,1000\n100,100\n10000,10\n";
  Transcript transcript;
  const flow::Case setup =
      fitted(table, {"power_law", "arrhenius", {}}, {"fluid.temperature_shift.activation=3000 K"}, transcript);
  EXPECT_NEAR(setup.fluid.viscosity(4, reference), 500, 1e-6);
  EXPECT_TRUE(says({transcript.text.str()}, {"no column of temperatures", "220 °C"}));
}

TEST(Fit, ATableThatCannotGiveTheConstantsIsRefused) {
  const auto refuses = [](const std::string& table, const Melt& melt, const Changes& more, const Phrases& phrases) {
    return is_refused([&] { fitted(table, melt, more); }, phrases);
  };
  const auto at = [](const std::vector<double>& kelvin) { return table_of(Sweep{1, 2, 2, kelvin}.rows(usual.truth)); };
  const Melt with_wlf{"carreau", "wlf", {}};
  EXPECT_TRUE(refuses(usual_table, isothermal, {}, {"190 °C to 250 °C", "no temperature_shift"}));
  EXPECT_TRUE(refuses(at({499.9, 500.1}), usual, {}, {"1 temperature,", "temperature_shift.activation"}));
  EXPECT_TRUE(refuses(at({480, 500}), with_wlf, {}, {"2 temperatures", "takes 3", "c1 and c2"}));
  EXPECT_TRUE(refuses(usual_table, with_wlf, {"fluid.temperature_shift.c2=20 K"}, {"melt.csv:2", "infinite"}));
  EXPECT_TRUE(refuses("rate,eta (Pa s)\n1,9\n2,8\n3,7", isothermal, {}, {"3 rows", "3 constants"}));
}

TEST(Fit, TheDeckGivesBothTheDataAndTheModelToFit) {
  const auto refuses = [](const std::string& keys, const Phrases& phrases) {
    return flow_refuses({"fluid.viscosity={" + keys + "}"}, phrases);
  };
  EXPECT_TRUE(refuses("data: a.csv", {"viscosity.fit", "missing"}));
  EXPECT_TRUE(refuses("fit: cross", {"viscosity.data", "missing"}));
  EXPECT_TRUE(refuses("index: 0.3", {"viscosity.model", "missing", "data: FILE.csv"}));
  EXPECT_TRUE(refuses("data: a.csv, model: cross", {"viscosity.model", "fit: MODEL"}));
  EXPECT_TRUE(refuses("data: a.csv, fit: cross, yasuda: 1", {"viscosity.yasuda", "takes no"}));
  EXPECT_TRUE(refuses("data: absent.csv, fit: cross", {"viscosity.data", "absent.csv", "cannot be read"}));
}

// Of a flow in which two cells of one size have these rates and this temperature.
std::vector<std::string> warnings_at(const flow::Fluid& fluid, const std::vector<double>& rates,
                                     double temperature = reference) {
  flow::Outcome outcome;
  outcome.fields.shear_rate = rates;
  outcome.fields.temperature = {temperature, temperature};
  for (const double rate : rates) outcome.fields.viscosity.push_back(fluid.viscosity(rate, temperature));
  if (fluid.thermal) outcome.heating = {{}, {temperature, temperature, temperature}, {}};
  Log log;
  flow::warn_of_extrapolation(fluid, outcome, {1, 1}, self(), log);
  return log.warnings();
}

TEST(Fit, RatesBeyondTheTableMatterByTheirShareOfTheWorkUnlessOnThePlateau) {
  const flow::Fluid with_plateau = fitted(table_of(Sweep().rows(carreau)), isothermal);
  EXPECT_THAT(warnings_at(with_plateau, {0, 0.01}), testing::IsEmpty());
  EXPECT_TRUE(says(warnings_at(with_plateau, {0, 2000}), {"100 % of the viscous work", "above 1000 1/s"}));
  const flow::Fluid without = fitted(table_of(Sweep{10, 2}.rows(carreau)), isothermal);
  EXPECT_THAT(warnings_at(without, {1, 500}), testing::IsEmpty());
  EXPECT_TRUE(says(warnings_at(without, {5, 20}), {"below 10 1/s"}));
}

TEST(Fit, TemperaturesBeyondTheTableBringAWarning) {
  const Phrases phrases{"The melt is at 270 °C", "measured at 190 °C to 250 °C"};
  EXPECT_TRUE(says(warnings_of(usual_table, usual, {"fluid.temperature=270 degC"}), phrases));
  const flow::Fluid fluid = fitted(usual_table, usual, with_energy());
  EXPECT_THAT(warnings_at(fluid, {1, 10}), testing::IsEmpty());
  EXPECT_TRUE(says(warnings_at(fluid, {1, 10}, 543.15), phrases));
}

}  // namespace
}  // namespace sprue::test
