#include "physics/common/thermal_keys.hpp"

#include <utility>

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "physics/common/deck_rules.hpp"

namespace sprue {
namespace {

Key bounded_as_temperature(const Key& key) {
  return key.at_least(0).at_most(1e5).advising("A bare number is in kelvin. For Celsius, write the unit: 20 degC.");
}

Key varying_temperature_key(std::string name, std::string meaning) {
  return bounded_as_temperature(key::expression(std::move(name), dim::temperature, std::move(meaning)));
}

Key property_key(const std::string& name, const Dimension& dimension, std::string meaning) {
  const Key value = key::quantity(name, dimension, std::move(meaning)).above(0).at_most(1e12);
  return value.or_table({key::rows("table", {temperature_key("temperature", "").required(), value.required()}, 1, 1000,
                                   "It is linear between the rows, and constant beyond them.")
                             .required()});
}

Property read_property(const Entry& entry, Log& log) {
  if (!entry.is_table()) return Property::constant(entry.number());
  Property property;
  for (const std::vector<Entry>& row : entry["table"].rows()) {
    // The first row is the coldest, so one warning stands for the whole table.
    const double temperature = property.rows.empty() ? read_temperature(row[0], log)({}) : row[0].number();
    if (!property.rows.empty() && temperature <= property.rows.back().temperature)
      throw InputError(row[0].place(),
                       fmt::format("{} is not above the {} of the row before", words::temperature(temperature),
                                   words::temperature(property.rows.back().temperature)),
                       "Put the rows in order of rising temperature, each with its unit.");
    property.rows.push_back({temperature, row[1].number()});
  }
  return property;
}

}  // namespace

Key temperature_key(std::string name, std::string meaning) {
  return bounded_as_temperature(key::quantity(std::move(name), dim::temperature, std::move(meaning)));
}

Key initial_temperature_key() {
  return varying_temperature_key("initial_temperature", "The temperature at which a transient run starts.");
}

Key density_key() { return key::quantity("density", dim::density, "Its density.").above(0).at_most(1e12); }

Key conductivity_key() { return property_key("conductivity", dim::conductivity, "Its thermal conductivity."); }

Key specific_heat_key() { return property_key("specific_heat", dim::specific_heat, "Its specific heat."); }

std::vector<Key> with_thermal_condition(std::vector<Key> keys) {
  keys.push_back(varying_temperature_key("temperature", "The temperature that it is held at."));
  keys.push_back(key::table("heat_transfer", "Convection to its surroundings.",
                            {key::quantity("coefficient", dim::heat_transfer, "The heat transfer coefficient.")
                                 .required()
                                 .at_least(0)
                                 .at_most(1e15),
                             varying_temperature_key("ambient", "The temperature of the surroundings.").required()}));
  keys.push_back(key::expression("heat_flux", dim::heat_flux, "The heat that enters the body through each area."));
  return keys;
}

std::vector<std::string> thermal_condition_names() { return {"temperature", "heat_transfer", "heat_flux"}; }

Expression read_temperature(const Entry& temperature, Log& log) {
  // A melt at 220 degC is as easily written bare as water at 20, and nothing on the line is below freezing.
  constexpr double lowest_likely = 273;  // K
  Expression value = temperature.expression();
  if (value.is_constant() && value({}) < lowest_likely && !temperature.has_unit())
    log.warn(fmt::format(
        "{0} is {1} K, which is {2}. A bare number is in kelvin: write {1} degC, or {1} K if that is meant.",
        to_string(temperature.place()), words::number(value({})), words::temperature(value({}))));
  return value;
}

ThermalMaterial read_material(const Entry& table, Log& log) {
  ThermalMaterial material{read_property(table["conductivity"], log)};
  if (table["specific_heat"].given()) material.specific_heat = read_property(table["specific_heat"], log);
  material.density = table["density"].number_if_given().value_or(0);
  return material;
}

ThermalCondition read_thermal_condition(const Entry& boundary, Log& log) {
  using Kind = ThermalCondition::Kind;
  const std::string name = at_most_one_of(boundary, thermal_condition_names());
  if (name.empty()) return {};
  const Entry entry = boundary[name];
  if (name == "temperature") return {Kind::temperature, read_temperature(entry, log), 0, entry.place()};
  if (name == "heat_flux") return {Kind::heat_flux, entry.expression(), 0, entry.place()};
  return {Kind::heat_transfer, read_temperature(entry["ambient"], log), entry["coefficient"].number(),
          entry["ambient"].place()};
}

Expression read_initial_temperature(const Entry& deck, Log& log) {
  const Entry initial = deck["initial_temperature"];
  if (!deck["time"].given()) {
    if (initial.given()) log.notice(to_string(initial.place()) + " is not used: without time, the run is steady.");
    return {};
  }
  if (!initial.given())
    throw InputError(deck["time"].place(), "the run is transient, and the deck has no initial_temperature",
                     "Add a line such as 'initial_temperature: 200 degC', or take time out for a steady run.");
  return read_temperature(initial, log);
}

}  // namespace sprue
