#include "physics/flow/fluid_deck.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "physics/common/deck_rules.hpp"
#include "physics/common/thermal_keys.hpp"

namespace sprue::flow {
namespace {

void check_model_keys(const Entry& table, std::vector<std::string> needed, const std::vector<std::string>& optional) {
  const std::string subject = fmt::format("the {} model", table["model"].text());
  std::vector<std::string> fitting = needed;
  fitting.insert(fitting.end(), optional.begin(), optional.end());
  allow_only(table, "model", fitting, subject);
  require_all(table, needed, subject);
}

void refuse_above(const Entry& lower, const Entry& upper) {
  if (lower.given() && upper.given() && lower.number() > upper.number())
    throw InputError(lower.place(),
                     fmt::format("{} Pa s is above the {} Pa s of {}", words::number(lower.number()),
                                 words::number(upper.number()), upper.name()),
                     "Swap the two, or check their units.");
}

Rheology read_rheology(const Entry& entry) {
  using Model = Rheology::Model;
  if (!entry.is_table()) return {Model::newtonian, entry.number()};
  const std::string name = entry["model"].text();
  Rheology rheology{name == "power_law" ? Model::power_law : name == "carreau" ? Model::carreau : Model::cross};
  if (rheology.model == Model::power_law)
    check_model_keys(entry, {"consistency", "index"}, {"min", "max"});
  else if (rheology.model == Model::carreau)
    check_model_keys(entry, {"zero_shear", "time_constant", "index"}, {"infinite_shear", "yasuda"});
  else
    check_model_keys(entry, {"zero_shear", "time_constant", "index"}, {});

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
  if (rheology.model == Model::cross && rheology.index >= 1)
    throw InputError(entry["index"].place(), "the cross model only thins, so its index must be below 1",
                     "Give the power-law index n: the model's exponent is 1 - n.");
  return rheology;
}

TemperatureShift read_shift(const Entry& entry, Log& log) {
  using Model = TemperatureShift::Model;
  if (!entry.given()) return {};
  const double reference = read_temperature(entry["reference"], log)({});
  if (entry["model"].text() == "arrhenius") {
    check_model_keys(entry, {"activation", "reference"}, {});
    return {Model::arrhenius, reference, entry["activation"].number()};
  }
  check_model_keys(entry, {"c1", "c2", "reference"}, {});
  return {Model::wlf, reference, 0, entry["c1"].number(), entry["c2"].number()};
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

Fluid read_fluid(const Entry& entry, Log& log) {
  Fluid fluid;
  fluid.density = entry["density"].number();
  fluid.viscosity = read_rheology(entry["viscosity"]);
  fluid.viscosity.shift = read_shift(entry["temperature_shift"], log);
  if (entry["viscous_heating"].given()) fluid.viscous_heating = entry["viscous_heating"].boolean();
  if (entry["conductivity"].given()) {
    require_all(entry, {"conductivity", "specific_heat"}, "the energy equation");
    fluid.thermal = read_material(entry, log);
  } else {
    refuse_thermal_keys(entry, {"specific_heat"});
    if (fluid.viscous_heating) refuse_thermal_keys(entry, {"viscous_heating"});
  }
  fluid.temperature = read_fixed_temperature(entry, fluid, log);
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
