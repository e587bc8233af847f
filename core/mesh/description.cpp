#include "core/mesh/description.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"

namespace sprue {
namespace {

struct Noun {
  const char* singular;
  const char* plural;
};

constexpr PerShape<Noun> nouns{{{{"point", "points"},
                                 {"line", "lines"},
                                 {"triangle", "triangles"},
                                 {"quadrilateral", "quadrilaterals"},
                                 {"tetrahedron", "tetrahedra"},
                                 {"pyramid", "pyramids"},
                                 {"prism", "prisms"},
                                 {"hexahedron", "hexahedra"}}}};

std::string counted(Index count, Shape shape) {
  return words::count(count, nouns[shape].singular, nouns[shape].plural);
}

}  // namespace

std::string name_of(Shape shape) { return nouns[shape].singular; }

std::string name_of(const HostMesh& mesh, Element element) {
  return fmt::format("{} {}", name_of(element.shape), mesh.blocks[element.shape].tags[element.index]);
}

std::string name_and_position(const HostMesh& mesh, Element element) {
  return name_of(mesh, element) + " at " + words::position(mesh.centre(element.shape, element.index));
}

std::string describe_extent(const Bounds& bounds) {
  constexpr double rounding = 1e-9;
  std::vector<std::string> lengths;
  for (int axis = 0; axis < 3; ++axis)
    if (bounds.size()[axis] > rounding * bounds.longest_side()) lengths.push_back(words::length(bounds.size()[axis]));
  return lengths.empty() ? words::length(0) : fmt::format("{}", fmt::join(lengths, " x "));
}

std::string describe_size(const HostMesh& mesh) {
  std::vector<std::string> counts;
  for (const Shape shape : mesh.cell_shapes())
    if (mesh.blocks[shape].size() > 0) counts.push_back(counted(mesh.blocks[shape].size(), shape));
  counts.push_back(words::count(mesh.node_count(), "node"));
  constexpr std::array<const char*, 4> kinds{"set", "network", "shell", "solid"};
  return fmt::format("{} of {}, {}", kinds[mesh.dimension()], words::list(counts),
                     describe_extent(bounds_of(mesh.points)));
}

std::string describe_members(const Group& group) {
  std::vector<std::string> counts;
  for (auto shape = all_shapes.rbegin(); shape != all_shapes.rend(); ++shape)
    if (!group.members[*shape].empty()) counts.push_back(counted(count_of(group.members[*shape]), *shape));
  return counts.empty() ? "nothing" : words::list(counts);
}

}  // namespace sprue
