#include "io/mesh/mesh_keys.hpp"

#include "core/base/words.hpp"

namespace sprue::io {
namespace {

using Kind = Selector::Kind;

// In the order of the kinds.
const std::vector<std::string> selector_names{"plane", "box", "face_at", "edge_at", "solid_at", "edge_between"};

Key level(const char* axis) {
  return key::quantity(axis, dim::length, "Where the plane crosses this axis.").or_one_of({"min", "max"});
}

Key points(const char* name, int most, const char* meaning) {
  return key::rows(name,
                   {key::quantity("x", dim::length, "").required(), key::quantity("y", dim::length, "").required(),
                    key::quantity("z", dim::length, "")},
                   2, most, meaning);
}

Key group() {
  const Key selector = key::table(
      "selector", "One way to find a part of the mesh.",
      {key::table("plane", "The boundary in a plane, such as {z: min}.", {level("x"), level("y"), level("z")}),
       points("box", 2, "The cells between two opposite corners. Without z, it holds every z."),
       key::position("face_at", "The face nearest to a point."),
       key::position("edge_at", "The edge nearest to a point."),
       key::position("solid_at", "The solid nearest to a point."),
       points("edge_between", 100, "The shortest stretch of a free edge through these points.")});
  return key::tables("group", selector, 1, 1000, "A selector, or a list of them.");
}

Plane read_plane(const Entry& entry) {
  const std::vector<std::string> axes = entry.given_keys();
  if (axes.size() != 1)
    throw InputError(entry.place(), "a plane needs exactly one of x, y and z",
                     "Write {z: min}, {z: max} or {z: 20 mm}.");
  const int axis = axes.front().front() - 'x';
  const std::optional<std::string> word = entry[axes.front()].word();
  if (word) return {axis, *word == "min" ? Plane::Level::min : Plane::Level::max};
  return {axis, Plane::Level::coordinate, entry[axes.front()].number()};
}

Selector read_selector(const Entry& entry) {
  const std::vector<std::string> given = entry.given_keys();
  if (given.size() != 1)
    throw InputError(entry.place(), "a selector needs exactly one of " + words::list(selector_names),
                     "For a group of several, list them: [{face_at: [0, 0, 0]}, {plane: {z: max}}].");
  const Entry value = entry[given.front()];
  const auto kind = std::find(selector_names.begin(), selector_names.end(), given.front()) - selector_names.begin();
  Selector selector{static_cast<Kind>(kind), value.place()};
  if (selector.kind == Kind::plane) {
    selector.plane = read_plane(value);
  } else if (selector.kind == Kind::box || selector.kind == Kind::edge_between) {
    bool has_z = false;
    for (const std::vector<Entry>& row : value.rows()) {
      Vec3& point = selector.points.emplace_back();
      for (int axis = 0; axis < count_of(row); ++axis) point[axis] = row[axis].number();
      has_z = has_z || row.size() == 3;
    }
    constexpr double beyond_any_part = 1e6;  // m
    if (selector.kind == Kind::box && !has_z) selector.points[0].z = -(selector.points[1].z = beyond_any_part);
  } else {
    selector.points = {value.vec3()};
  }
  return selector;
}

}  // namespace

Key mesh_key() {
  const Key size = key::quantity("size", dim::length, "The largest cell size, for a .geo or .step file.").above(0);
  return key::table(
             "mesh", "The part's mesh: a file, or a box.",
             {key::text("file", "A .msh, .bdf, .nas or .inp mesh, or a .geo or .step file for Gmsh to mesh."),
              key::unit("unit", dim::length, "The unit of the file's coordinates.").defaults_to("m"),
              key::named("parameters", "Values for the DefineConstant names of a .geo file.",
                         key::quantity("parameter", dim::number, "A bare number, as the script would have it.")),
              size.or_named(key::quantity("group", dim::length, "The cell size on a group, or the default.").above(0)),
              key::quantity("merge", dim::length, "Nodes that lie this close are joined.").at_least(0),
              key::named("groups", "Groups that are made by position.", group()),
              key::integer("refine", "Uniform refinements after reading.").defaults_to("0").at_least(0),
              key::table("box", "In place of a file: quadrilaterals or hexahedra, from the origin.",
                         {key::quantities("size", dim::length, 2, 3, "Its extent along x, y and perhaps z.")
                              .required()
                              .above(0),
                          key::integers("cells", 2, 3, "The number of cells along each.").required().at_least(1)})})
      .required();
}

std::vector<PlacedGroup> read_placed_groups(const Entry& groups) {
  std::vector<PlacedGroup> all;
  for (const Entry& entry : groups.entries()) {
    PlacedGroup& group = all.emplace_back(PlacedGroup{{entry.name(), entry.place()}, {}});
    for (const Entry& selector : entry.entries()) group.selectors.push_back(read_selector(selector));
  }
  return all;
}

}  // namespace sprue::io
