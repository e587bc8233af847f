#include "physics/infusion/case.hpp"

namespace sprue::infusion {
namespace {

Key pressure(std::string name, std::string meaning) {
  return key::quantity(std::move(name), dim::pressure, std::move(meaning))
      .at_least(0)
      .at_most(1e12)
      .advising("Pressures are absolute: a full vacuum is 0, and the open air is 1 bar.");
}

Key centre() { return key::position("at", "Its centre, if it is not on the group of its name."); }
Key radius() { return key::quantity("radius", dim::length, "With at: it takes every node this close.").above(0); }

Key trigger(std::string name, std::string meaning) {
  return key::table(std::move(name), std::move(meaning),
                    {key::quantity("at", dim::time, "A time since the start.").at_least(0).at_most(1e12),
                     key::text("when_wet", "The name of a sensor.")});
}

Key preform() {
  return key::table(
      "preform", "The fabric on a group of cells, or as default on all the others.",
      {key::quantities("permeability", dim::area, 1, 3, "One value, or the principal values K1, K2 and K3.")
           .required()
           .at_least(1e-30)
           .at_most(1)
           .advising("A bare number is in m^2, and fabrics are near 1e-10. For darcy, write the unit: 50 darcy."),
       key::quantities("direction", dim::number, 2, 3, "The direction of K1, projected onto each shell cell.")
           .defaults_to("1, 0, 0"),
       key::quantities("normal", dim::number, 3, 3, "The direction of K3, in a solid; z by default."),
       key::expression("porosity", dim::number, "The open share of the volume.")
           .required()
           .above(0)
           .at_most(1)
           .advising("Give the open share of the volume as a fraction: 0.45 for 45 %."),
       key::expression("thickness", dim::length, "The thickness of a shell.").at_least(1e-12).at_most(1e6)});
}

Key gate() {
  return key::table(
      "gate", "Where resin enters.",
      {pressure("pressure", "The pressure that it holds."),
       key::quantity("flow_rate", dim::flow_rate, "The total flow that it pumps.").at_least(1e-30).at_most(1e3),
       pressure("max_pressure", "With flow_rate: the pressure that the pump holds once it gets there."), centre(),
       radius(), trigger("open", "When it opens; at the start by default."),
       trigger("close", "When it closes; never by default.")});
}

}  // namespace

std::vector<Key> deck_keys() {
  return {
      key::table("resin", "The resin.",
                 {key::quantity("viscosity", dim::viscosity, "Its dynamic viscosity.")
                      .required()
                      .at_least(1e-9)
                      .at_most(1e12)})
          .required(),
      key::named("preforms", "The fabrics, by the group that each lies on.", preform()).required(),
      key::named("gates", "The gates, by their group or a name of your choice.", gate()).required(),
      key::named("vents", "The vents. Without any, air escapes everywhere.",
                 key::table("vent", "Where air and resin leave, at the cavity pressure.", {centre(), radius()})),
      pressure("cavity_pressure", "The pressure of the air ahead of the resin.").defaults_to("0"),
      key::table("time", "The span of the run.",
                 {key::quantity("step", dim::time, "The spacing of the history's rows.").above(0),
                  key::quantity("end", dim::time, "When to stop, if the filling has not ended by then.").above(0)}),
      key::named("sensors", "Points whose arrival time and pressure are reported.",
                 key::position("sensor", "Its position.")),
      key::table("solver", "The numerical method.",
                 {key::choice("front", {"spill", "layer"}, "How the front is found.").defaults_to("spill"),
                  linalg::settings_key()}),
  };
}

}  // namespace sprue::infusion
