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
  std::vector<Key> keys{
      key::table("resin", "The resin.",
                 {key::quantity("viscosity", dim::viscosity, "Its dynamic viscosity.")
                      .required()
                      .at_least(1e-9)
                      .at_most(1e12)})
          .required(),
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
  const std::vector<Key> of_part = laminate::structure_keys();
  keys.insert(keys.begin() + 1, of_part.begin(), of_part.end());
  return keys;
}

}  // namespace sprue::infusion
