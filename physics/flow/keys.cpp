#include <utility>

#include "physics/common/control_keys.hpp"
#include "physics/common/thermal_keys.hpp"
#include "physics/flow/case.hpp"

namespace sprue::flow {
namespace {

Key viscosity(std::string name, std::string meaning) {
  return key::quantity(std::move(name), dim::viscosity, std::move(meaning)).at_least(1e-12).at_most(1e20);
}

Key viscosity_model() {
  return viscosity("viscosity",
                   "Its viscosity, or a model of it such as {model: power_law, consistency: 2e4, index: 0.3}.")
      .or_table({key::choice("model", {"power_law", "carreau", "cross"}, "How the viscosity follows the shear rate."),
                 key::file("data", "A rheometer's table, as a CSV file."),
                 key::choice("fit", {"power_law", "carreau", "carreau_yasuda", "cross"},
                             "The model whose constants are found from the data, unless they are given."),
                 key::quantity("consistency", dim::number, "The power law's factor, as a bare number in Pa s^n.")
                     .at_least(1e-12)
                     .at_most(1e20),
                 key::quantity("index", dim::number, "The power-law index n, which is below 1 for a melt.")
                     .above(0)
                     .at_most(5),
                 viscosity("min", "The least that the power law may give.").at_least(0),
                 viscosity("max", "The most that the power law may give."),
                 viscosity("zero_shear", "The viscosity at rest."),
                 viscosity("infinite_shear", "The viscosity at the highest rates.").at_least(0),
                 key::quantity("time_constant", dim::time, "One over the shear rate at which thinning sets in.")
                     .at_least(0)
                     .at_most(1e12),
                 key::quantity("yasuda", dim::number, "How sharply thinning sets in.").above(0).at_most(20)});
}

Key temperature_shift() {
  return key::table(
      "temperature_shift", "How the viscosity follows the temperature.",
      {key::choice("model", {"arrhenius", "wlf"}, "The law of the shift.").required(),
       temperature_key("reference", "The temperature at which the viscosity is given.").required().above(0),
       key::difference("activation", dim::temperature, "The activation energy over the gas constant.")
           .at_least(0)
           .at_most(1e5)
           .advising("Divide the activation energy in J/mol by 8.314, and give that in K."),
       key::quantity("c1", dim::number, "WLF's first constant, of the decimal logarithm.").at_least(0).at_most(1e3),
       key::difference("c2", dim::temperature, "WLF's second constant.").above(0)});
}

Key fluid() {
  return key::table("fluid", "The melt. With a conductivity, its temperature is solved for.",
                    {density_key().required(), viscosity_model().required(), temperature_shift(), conductivity_key(),
                     specific_heat_key(), key::boolean("viscous_heating", "Whether shear heats the melt."),
                     temperature_key("temperature", "Without a conductivity: where the shift is taken.").above(0)});
}

Key zone() {
  const std::vector<Key> point{key::quantity("x", dim::length, "").required(),
                               key::quantity("y", dim::length, "").required(), key::quantity("z", dim::length, "")};
  return key::table("zone", "A part of the outlet.",
                    {key::rows("box", point, 2, 2, "Two opposite corners. Without z, it holds every z."),
                     key::rows("polygon", point, 3, 1000, "The corners of a flat outline, in order round it.")});
}

Key slip() {
  return key::table(
      "slip", "Navier's law: the slip velocity is coefficient * (shear stress)^exponent.",
      {key::quantity("coefficient", dim::number, "A bare number, in m/s over Pa^exponent.").required().at_least(0),
       key::quantity("exponent", dim::number, "The power of the shear stress.").at_least(0.1).at_most(10)});
}

Key boundary() {
  return key::table(
      "boundary", "The condition on a group of outer faces, or as default on all the others.",
      with_thermal_condition(
          {key::choice("type", {"inlet", "outlet", "wall", "symmetry"}, "What the melt does there.").required(),
           key::quantity("flow_rate", dim::flow_rate, "The volume that enters through an inlet.")
               .above(0)
               .at_most(1e12),
           key::quantity("mass_flow", dim::mass_flow, "The mass that enters through an inlet.").above(0).at_most(1e12),
           key::expressions("velocity", dim::speed, 2, 3, "The velocity of the melt at an inlet, or that of a wall."),
           key::quantity("pressure", dim::pressure, "The pressure at an outlet, 0 by default, or at an inlet.")
               .at_least(-1e12)
               .at_most(1e12),
           slip(), key::quantity("line_speed", dim::speed, "The speed at which the profile is hauled off.").above(0),
           key::named("zones", "Parts of an outlet whose flow is reported by itself.", zone())}));
}

Key equation(const std::string& name) {
  return key::table(
      name, "How the equation for the " + name + " is solved.",
      {key::quantity("relaxation", dim::number, "The share of each change that SIMPLE takes.").above(0).at_most(1),
       inner_linear_key()});
}

}  // namespace

std::vector<Key> deck_keys() {
  return {fluid().required(),
          key::named("boundaries", "The boundaries, by their group.", boundary()).required(),
          key::expressions("body_force", dim::body_force, 2, 3, "A force on each volume of the melt."),
          time_key(),
          initial_temperature_key(),
          probes_key(),
          solver_key({key::choice("algorithm", {"coupled", "simple"}, "How velocity and pressure are found."),
                      equation("velocity"), equation("pressure"), equation("temperature")})};
}

}  // namespace sprue::flow
