#include "physics/laminate/structure.hpp"

namespace sprue::laminate {
namespace {

constexpr int most_rows = 10000;

Key permeability(Key key) {
  return key.at_least(1e-30).at_most(1).advising(
      "A bare number is in m^2, and fabrics are near 1e-10. For darcy, write the unit: 50 darcy.");
}

Key fibre_share(Key key) {
  return key.at_most(0.9999).advising("Give the fibres' share of the volume as a fraction: 0.55 for 55 %.");
}

Key path(const std::string& meaning) {
  return key::rows("path",
                   {key::quantity("x", dim::length, "").required(), key::quantity("y", dim::length, "").required(),
                    key::quantity("z", dim::length, "")},
                   2, most_rows, meaning);
}

Key table_of(const std::string& name, const Key& x, const Key& y, const std::string& meaning) {
  return key::table(name, meaning,
                    {key::rows("table", {x.required(), y.required()}, 2, most_rows, meaning).required()});
}

Key compaction() {
  const Key pressure = key::quantity("compaction pressure", dim::pressure, "").at_least(0);
  const Key fraction = fibre_share(key::quantity("fibre fraction", dim::number, "").above(0));
  return key::table(
      "compaction", "How the fabric gives way under the bag.",
      {table_of("fibre_fraction", pressure, fraction, "The fibre fraction against the pressure that the fibres carry.")
           .required(),
       table_of("permeability", fraction, permeability(key::quantity("K1", dim::area, "")),
                "K1 against the fibre fraction; by default after Kozeny and Carman.")});
}

// `share` declares a number, or a number or formula.
std::vector<Key> fabric_keys(Key (*share)(std::string, Dimension, std::string)) {
  return {
      permeability(
          key::quantities("permeability", dim::area, 1, 3, "One value, or the principal values K1, K2 and K3.")),
      share("porosity", dim::number, "The open share of the volume.")
          .above(0)
          .at_most(1)
          .advising("Give the open share of the volume as a fraction: 0.45 for 45 %."),
      fibre_share(
          share("fibre_fraction", dim::number, "The fibres' share of the volume, in place of porosity.").at_least(0)),
      compaction()};
}

Key ply() {
  constexpr double full_turn = 2 * pi * (1 + 1e-12);
  return key::table(
      "ply", "One ply.",
      {key::text("material", "An entry of materials.").required(),
       key::quantity("thickness", dim::length, "The ply's thickness.").required().at_least(1e-12).at_most(1e6),
       key::quantity("angle", dim::angle, "From the direction to K1, anticlockwise as seen from the bag.")
           .defaults_to("0")
           .at_least(-full_turn)
           .at_most(full_turn)
           .advising("A bare number is in radians. For degrees, write the unit: 45 deg.")});
}

Key preform() {
  std::vector<Key> keys = fabric_keys(key::expression);
  keys.insert(
      keys.end(),
      {key::expression("thickness", dim::length, "The thickness of a shell.").at_least(1e-12).at_most(1e6),
       key::tables("layup", ply(), 1, most_plies, "The plies, from the mould up."),
       key::integer("layers", "Solid cells through each ply, in place of an averaged shell.").at_least(1).at_most(100),
       key::quantities("direction", dim::number, 2, 3, "The direction of K1, projected onto each shell cell.")
           .defaults_to("1, 0, 0")
           .or_table({key::text("along", "A group of lines that the fibres follow."),
                      path("The points of a curve that the fibres follow."),
                      key::file("file", "A CSV file with rows of cell number, x, y and z.")}),
       key::quantities("normal", dim::number, 3, 3,
                       "The direction of K3 in a solid, z by default; on a shell, the side that the plies lie on.")});
  return key::table("preform", "The fabric on a group of cells, or as default on all the others.", keys);
}

Key channel() {
  const auto size = [](const char* name, const char* meaning) {
    return key::quantity(name, dim::length, meaning).at_least(1e-9).at_most(1e3);
  };
  return key::table("channel", "A feed line or a gap, on the group of lines of its name or along a path.",
                    {size("diameter", "The bore of a pipe."), size("gap", "The width of a rectangular gap."),
                     size("height", "The height of a gap; by default the laminate's thickness."),
                     path("The points that it runs through, in place of a group.")});
}

}  // namespace

std::vector<Key> structure_keys() {
  return {key::named("materials", "The fabrics and flow media that layups are made of.",
                     key::table("material", "A fabric or a flow medium.", fabric_keys(key::quantity))),
          key::named("preforms", "The fabrics, by the group that each lies on.", preform()).required(),
          key::named("channels", "Feed lines, and gaps that the resin races along.", channel()),
          key::table("bag", "The vacuum bag, which presses on fabrics that have compaction.",
                     {key::quantity("pressure", dim::pressure, "The absolute pressure outside the bag.")
                          .defaults_to("1 atm")
                          .above(0)}),
          key::quantities("clamp_direction", dim::number, 3, 3, "The direction in which the mould closes.")
              .defaults_to("0, 0, 1")};
}

}  // namespace sprue::laminate
