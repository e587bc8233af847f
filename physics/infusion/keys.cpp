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

Key snap() {
  return key::boolean("snap", "Whether it is moved to the closest point of the part.").defaults_to("false");
}

Key moment(std::string name, std::string meaning) {
  return key::quantity(std::move(name), dim::time, std::move(meaning)).at_least(0).at_most(1e12);
}

Key or_schedule(const Key& value) {
  return value.or_table({key::rows("table", {moment("time", "").required(), value.required()}, 1, 1000,
                                   "Against time: linear between the rows, and constant beyond them.")
                             .required()});
}

std::vector<Key> trigger_keys() {
  return {moment("at", "A time since the start."), key::text("when_wet", "The name of a sensor or a vent."),
          moment("delay", "How long after that.")};
}

Key closing() {
  std::vector<Key> keys = trigger_keys();
  keys.push_back(key::quantity("volume", dim::volume, "The resin that has passed it by then.").above(0).at_most(1e9));
  return key::table("close", "When it closes; never by default.", keys);
}

Key resin() {
  return key::table(
      "resin", "The resin.",
      {or_schedule(key::quantity("viscosity", dim::viscosity, "Its dynamic viscosity.").at_least(1e-9).at_most(1e12))
           .required(),
       key::quantity("density", dim::density, "Its density, for gravity and the mass to mix.").above(0).at_most(1e6),
       key::quantity("gel_time", dim::time, "When it stops flowing.").above(0).at_most(1e12),
       key::choice("clock", {"start", "injection"}, "Its age counts from the start, or from when it passes a gate.")
           .defaults_to("start")});
}

Key hose() {
  return key::table("hose", "A full hose between the bucket or pump and the gate.",
                    {key::quantity("length", dim::length, "Its length.").required().at_least(1e-9).at_most(1e6),
                     key::quantity("diameter", dim::length, "Its bore.")
                         .required()
                         .at_least(1e-9)
                         .at_most(0.5)
                         .advising("A bare number is in metres. Write the unit, as in 10 mm.")});
}

Key gate() {
  return key::table(
      "gate", "Where resin enters.",
      {or_schedule(pressure("pressure", "The pressure that it holds.")),
       or_schedule(
           key::quantity("flow_rate", dim::flow_rate, "The total flow that it pumps.").at_least(0).at_most(1e3)),
       pressure("max_pressure", "With flow_rate: the pressure that the pump holds once it gets there."), centre(),
       radius(), snap(), key::table("open", "When it opens; at the start by default.", trigger_keys()), closing(),
       hose(),
       key::quantity("height", dim::length, "Of the resin in its bucket, above the origin.")
           .at_least(-1e6)
           .at_most(1e6)});
}

Key vent() {
  return key::table(
      "vent", "Where air and resin leave.",
      {centre(), radius(), snap(), pressure("pressure", "The pressure that it holds; the cavity's by default."),
       closing(), key::boolean("membrane", "Whether it passes only air.").defaults_to("false")});
}

}  // namespace

std::vector<Key> deck_keys() {
  std::vector<Key> keys{
      resin().required(),
      key::named("gates", "The gates, by their group or a name of your choice.", gate()).required(),
      key::named("vents", "The vents. Without any, air escapes everywhere.", vent()),
      key::quantities("gravity", dim::speed / dim::time, 2, 3, "The acceleration of gravity.")
          .at_least(-1e6)
          .at_most(1e6),
      pressure("cavity_pressure", "The pressure of the air ahead of the resin.").defaults_to("0"),
      key::table("time", "The span of the run.",
                 {key::quantity("step", dim::time, "The spacing of the history's rows.").above(0),
                  key::quantity("end", dim::time, "When to stop, if the filling has not ended by then.").above(0)}),
      key::named(
          "sensors", "Points whose arrival time and pressure are reported.",
          key::position("sensor", "Its position.").or_table({key::position("at", "Its position.").required(), snap()})),
      key::table("solver", "The numerical method.",
                 {key::choice("front", {"spill", "layer"}, "How the front is found.").defaults_to("spill"),
                  linalg::settings_key()}),
  };
  const std::vector<Key> of_part = laminate::structure_keys();
  keys.insert(keys.begin() + 1, of_part.begin(), of_part.end());
  return keys;
}

}  // namespace sprue::infusion
