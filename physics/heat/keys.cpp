#include "physics/common/control_keys.hpp"
#include "physics/common/thermal_keys.hpp"
#include "physics/heat/case.hpp"

namespace sprue::heat {
namespace {

Key region() {
  return key::table(
      "region", "The material of a group of cells, or as default of all the others.",
      {conductivity_key().required(), density_key(), specific_heat_key(),
       key::quantities("velocity", dim::speed, 2, 3, "The velocity at which the material moves through it."),
       key::expression("source", dim::heat_source, "The heat that is released in each volume.")});
}

Key contact() {
  return key::table("contact", "An inner surface that resists heat.",
                    {key::quantity("coefficient", dim::heat_transfer, "The heat flux across it for each kelvin.")
                         .required()
                         .above(0)
                         .at_most(1e15)});
}

Key boundary() {
  return key::table(
      "boundary", "The condition on a group of outer faces, or as default on all the others.",
      with_thermal_condition({key::choice(
          "type", {"outlet"}, "Moving material leaves through an outlet. Other boundaries have no type.")}));
}

}  // namespace

std::vector<Key> deck_keys() {
  return {key::named("regions", "The materials, by the group that each fills.", region()).required(),
          key::named("contacts", "Contact resistances, by their group. Unlisted surfaces touch perfectly.", contact()),
          key::named("boundaries", "The boundaries, by their group. Unlisted ones are insulated.", boundary()),
          time_key(),
          initial_temperature_key(),
          probes_key(),
          solver_key()};
}

}  // namespace sprue::heat
