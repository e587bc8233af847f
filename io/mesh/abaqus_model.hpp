#pragma once

// What an Abaqus file says about its mesh, before the instances are put together.

#include <map>
#include <set>
#include <string>
#include <vector>

#include "io/mesh/frame.hpp"
#include "io/mesh/mesh_builder.hpp"
#include "io/mesh/tag_index.hpp"

namespace sprue::io::abaqus {

/// Each kind has names of its own, so one name may stand for three things. The most telling comes first.
enum class SetKind { elements, surface, nodes };

/// Some nodes or elements of a set, or one side of each of those elements.
struct Members {
  static constexpr int whole = -1;
  static constexpr int as_nodes = -2;

  Index instance = none;  ///< whose tags they are; `none` for those of the set's own scope
  int side = whole;       ///< a place in `sides_of`, `whole` or `as_nodes`
  TagRange tags;
};

inline bool operator<(const Members& a, const Members& b) {
  return std::tie(a.instance, a.side, a.tags) < std::tie(b.instance, b.side, b.tags);
}

struct Set {
  std::string name;
  Place place;
  std::set<Members> members = {};
};

/// A part, an instance or the model itself: each numbers and names its contents afresh.
struct Scope {
  std::string name;
  Frame placement = {};
  MeshBuilder mesh = {};
  std::map<std::pair<std::string, SetKind>, Set> sets = {};  ///< by their names in upper case
};

struct Model {
  Scope root;
  std::vector<Scope> instances;
};

/// One mesh of the root and all instances. An instance's set is called `instance.set`, and also `set` unless the root
/// has one of that name. Sets of different kinds that share a name are one group if they cover the same nodes, and are
/// otherwise told apart as `elset_name`, `nset_name` and `surface_name`.
HostMesh assemble(Model model, const std::string& source, Log& log);

}  // namespace sprue::io::abaqus
