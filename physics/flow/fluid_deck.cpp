#include "physics/flow/fluid_deck.hpp"

#include <fmt/format.h>

#include "core/base/files.hpp"
#include "core/base/words.hpp"
#include "physics/common/deck_rules.hpp"
#include "physics/common/thermal_keys.hpp"
#include "physics/flow/fit_report.hpp"
#include "physics/flow/fitting.hpp"

namespace sprue::flow {
namespace {

using Names = std::vector<std::string>;

// The constants of a model, by their keys.
struct ModelKeys {
  Names needed;  // a fit finds those that the deck leaves out
  Names optional = {};
};

ModelKeys keys_of(const std::string& model) {
  if (model == "power_law") return {{"consistency", "index"}, {"min", "max"}};
  if (model == "carreau") return {{"zero_shear", "time_constant", "index"}, {"infinite_shear", "yasuda"}};
  if (model == "carreau_yasuda") return {{"zero_shear", "time_constant", "index", "yasuda"}, {"infinite_shear"}};
  if (model == "cross") return {{"zero_shear", "time_constant", "index"}};
  if (model == "arrhenius") return {{"activation", "reference"}};
  return {{"c1", "c2", "reference"}};
}

// The key that names the model of a viscosity or a shift.
std::string selector_of(const Entry& table) { return table["model"].given() ? "model" : "fit"; }

void check_model_keys(const Entry& table, bool is_fitted) {
  const std::string selector = selector_of(table);
  const std::string subject = fmt::format("the {} model", table[selector].text());
  const ModelKeys keys = keys_of(table[selector].text());
  Names fitting = keys.needed;
  fitting.insert(fitting.end(), keys.optional.begin(), keys.optional.end());
  if (selector == "fit") fitting.emplace_back("data");
  allow_only(table, selector, fitting, subject);
  if (!is_fitted) require_all(table, keys.needed, subject);
}

// Whether the viscosity is to be fitted. If it is a table, it must say where its constants come from.
bool asks_for_fit(const Entry& viscosity) {
  if (!viscosity.is_table()) return false;
  if (!viscosity["data"].given() && !viscosity["fit"].given()) {
    if (viscosity["model"].given()) return false;
    throw InputError(viscosity["model"].place(), "this key is missing",
                     "Give power_law, carreau or cross; or a rheometer's table, as {data: FILE.csv, fit: carreau}.");
  }
  if (viscosity["model"].given())
    throw InputError(viscosity["model"].place(), "a viscosity has either a model, or data and a fit",
                     "Write {data: FILE.csv, fit: MODEL}. Constants that you give beside them are held fixed.");
  require_all(viscosity, {"data", "fit"}, "a fitted viscosity");
  return true;
}

void refuse_above(const Entry& lower, const Entry& upper) {
  if (lower.given() && upper.given() && lower.number() > upper.number())
    throw InputError(lower.place(),
                     fmt::format("{} Pa s is above the {} Pa s of {}", words::number(lower.number()),
                                 words::number(upper.number()), upper.name()),
                     "Swap the two, or check their units.");
}

Rheology read_rheology(const Entry& entry, bool is_fitted) {
  using Model = Rheology::Model;
  if (!entry.is_table()) return {Model::newtonian, entry.number()};
  check_model_keys(entry, is_fitted);
  const std::string name = entry[selector_of(entry)].text();
  Rheology rheology{name == "power_law" ? Model::power_law : name == "cross" ? Model::cross : Model::carreau};
  const auto take = [&](const char* key, double& value) { value = entry[key].number_if_given().value_or(value); };
  take("consistency", rheology.level);
  take("zero_shear", rheology.level);
  take("infinite_shear", rheology.infinite_shear);
  take("time_constant", rheology.time_constant);
  take("index", rheology.index);
  take("yasuda", rheology.yasuda);
  take("min", rheology.min);
  take("max", rheology.max);
  refuse_above(entry["min"], entry["max"]);
  refuse_above(entry["infinite_shear"], entry["zero_shear"]);
  if (rheology.model == Model::cross && entry["index"].given() && rheology.index >= 1)
    throw InputError(entry["index"].place(), "the cross model only thins, so its index must be below 1",
                     "Give the power-law index n: the model's exponent is 1 - n.");
  return rheology;
}

TemperatureShift read_shift(const Entry& entry, bool is_fitted, Log& log) {
  using Model = TemperatureShift::Model;
  if (!entry.given()) return {};
  const double reference = read_temperature(entry["reference"], log)({});
  check_model_keys(entry, is_fitted);
  const auto constant = [&](const char* key) { return entry[key].number_if_given().value_or(0); };
  return {entry["model"].text() == "wlf" ? Model::wlf : Model::arrhenius, reference, constant("activation"),
          constant("c1"), constant("c2")};
}

// Completes `rheology`, which has the constants that the deck gives.
Fit read_fit(const Entry& fluid, const std::filesystem::path& folder, Rheology& rheology, Log& log) {
  const Entry data = fluid["viscosity"]["data"];
  const Entry shift = fluid["temperature_shift"];
  const std::string file = (folder / data.text()).string();
  const RheometerTable table = parse_rheometer_table(read_file(file, data.place()), file, log);
  if (shift["c2"].given() && table.has_temperatures())
    for (const Measurement& row : table.rows)
      refuse_below_wlf_pole(rheology.shift, Expression(row.temperature), {file, row.line});

  Names unknowns;
  Names given;
  for (const Entry& model : {fluid["viscosity"], shift}) {
    if (!model.given()) continue;
    for (const std::string& name : keys_of(model[selector_of(model)].text()).needed)
      if (!model[name].given()) unknowns.push_back(name);
    for (const std::string& name : model.given_keys()) given.push_back(name);
  }
  Fit fit = fit_rheology(table, unknowns, given, rheology);
  if (shift.given() && !table.has_temperatures())
    log.notice(fmt::format("{} has no column of temperatures, so it is taken to be at the shift's reference, {}.", file,
                           words::temperature(rheology.shift.reference)));
  return fit;
}

double read_fixed_temperature(const Entry& entry, const Fluid& fluid, Log& log) {
  const Entry temperature = entry["temperature"];
  const bool is_needed = entry["temperature_shift"].given() && !fluid.thermal;
  if (!temperature.given()) {
    if (!is_needed) return 0;
    throw InputError(entry["temperature_shift"].place(), "there is no temperature to take the shift at",
                     "Give fluid.temperature, or fluid.conductivity and specific_heat to solve for it.");
  }
  if (!is_needed) {
    log.notice(fmt::format("{} is not used: {}.", to_string(temperature.place()),
                           fluid.thermal ? "with a conductivity, the temperature is solved for"
                                         : "the viscosity has no temperature_shift"));
    return temperature.number();
  }
  const Expression value = read_temperature(temperature, log);
  refuse_below_wlf_pole(fluid.viscosity.shift, value, temperature.place());
  return value({});
}

}  // namespace

Fluid read_fluid(const Entry& entry, const std::filesystem::path& folder, Log& log) {
  Fluid fluid;
  fluid.density = entry["density"].number();
  const bool is_fitted = asks_for_fit(entry["viscosity"]);
  fluid.viscosity = read_rheology(entry["viscosity"], is_fitted);
  fluid.viscosity.shift = read_shift(entry["temperature_shift"], is_fitted, log);
  if (is_fitted) fluid.fit = read_fit(entry, folder, fluid.viscosity, log);
  if (entry["viscous_heating"].given()) fluid.viscous_heating = entry["viscous_heating"].boolean();
  if (entry["conductivity"].given()) {
    require_all(entry, {"conductivity", "specific_heat"}, "the energy equation");
    fluid.thermal = read_material(entry, log);
  } else {
    refuse_thermal_keys(entry, {"specific_heat"});
    if (fluid.viscous_heating) refuse_thermal_keys(entry, {"viscous_heating"});
  }
  fluid.temperature = read_fixed_temperature(entry, fluid, log);
  warn_of_doubtful_fit(fluid, log);
  return fluid;
}

void refuse_thermal_keys(const Entry& table, const std::vector<std::string>& names) {
  for (const std::string& name : names)
    if (table[name].given())
      throw InputError(
          table[name].place(), "the fluid has no conductivity, so its temperature is not solved for",
          "Give fluid.conductivity and specific_heat, or take this key out. For a melt at one temperature, "
          "give fluid.temperature.");
}

void refuse_below_wlf_pole(const TemperatureShift& shift, const Expression& temperature, const Place& place) {
  const double pole = shift.reference - shift.c2;
  if (shift.model == TemperatureShift::Model::wlf && temperature.is_constant() && temperature({}) <= pole)
    throw InputError(place,
                     fmt::format("{} is not above {}, where the WLF shift makes the viscosity infinite",
                                 words::temperature(temperature({})), words::temperature(pole)),
                     "Check the shift's c2 and reference, and the units: a bare number is in kelvin.");
}

}  // namespace sprue::flow
