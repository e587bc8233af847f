#include "physics/laminate/extrude.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "core/base/machine.hpp"
#include "core/base/words.hpp"
#include "core/mesh/elements.hpp"

namespace sprue::laminate {
namespace {

// The mesh and the matrices of a fill need more than this for each node.
constexpr double least_bytes_a_node = 400;
// The corners of all of a rank's cells are counted in an Index.
constexpr double most_nodes_a_rank = 1e8;

struct Extrusion {
  Shape base;
  Shape solid;
};

constexpr std::array<Extrusion, 4> extrusions{{{Shape::point, Shape::line},
                                               {Shape::line, Shape::quadrilateral},
                                               {Shape::triangle, Shape::prism},
                                               {Shape::quadrilateral, Shape::hexahedron}}};

void add_nodes(const Part& shell, int layers, const std::vector<Vec3>& normals, const std::vector<double>& heights,
               Part& solid) {
  for (Index node = 0; node < shell.mesh.node_count(); ++node)
    for (int level = 0; level <= layers; ++level) {
      const double height = level == 0 ? 0 : heights[node * layers + level - 1];
      solid.mesh.points.push_back(shell.mesh.points[node] + height * normals[node]);
      solid.mesh.node_tags.push_back(shell.mesh.node_tags[node] * (layers + 1) + level);
      solid.node_owners.push_back(shell.node_owners[node]);
    }
}

void add_elements(const HostMesh& shell, const Extrusion& shapes, int layers, HostMesh& solid) {
  const int count = corner_count(shapes.base);
  for (Index element = 0; element < shell.blocks[shapes.base].size(); ++element)
    for (int layer = 0; layer < layers; ++layer) {
      Corners nodes{};
      for (int k = 0; k < count; ++k) {
        nodes[k] = shell.corners(shapes.base, element)[k] * (layers + 1) + layer;
        nodes[k + count] = nodes[k] + 1;
      }
      if (shapes.base == Shape::line) std::swap(nodes[2], nodes[3]);
      add_element(solid, shapes.solid, nodes.data(), shell.blocks[shapes.base].tags[element]);
    }
}

}  // namespace

void check_room_for_layers(const Structure& structure, const Part& shell, const Communicator& comm) {
  const int levels = structure.layer_count() + 1;
  if (levels == 1) return;
  const double nodes = static_cast<double>(comm.max(shell.mesh.node_count())) * levels;
  const double limit = comm.min(std::min(most_nodes_a_rank, static_cast<double>(memory_limit()) / least_bytes_a_node));
  const auto has_fewer = [](const Preform& a, const Preform& b) { return a.layers < b.layers; };
  const Place place =
      std::max_element(structure.preforms.begin(), structure.preforms.end(), has_fewer)->where("layers");
  if (nodes > limit)
    throw InputError(place,
                     fmt::format("{} through the thickness would give a rank {}, above this machine's limit of {}",
                                 words::count(levels - 1, "cell"), words::count(std::llround(nodes), "node"),
                                 words::count(std::llround(limit))),
                     "Take fewer layers or a coarser mesh, or spread the run over more machines with mpirun.");
  const std::vector<GlobalIndex>& tags = shell.mesh.node_tags;
  if (comm.max(tags.empty() ? 0 : *std::max_element(tags.begin(), tags.end())) >=
      std::numeric_limits<GlobalIndex>::max() / levels)
    throw InputError(place, "the nodes of the layers cannot be numbered in 64 bits",
                     "Start from a finer mesh, and refine it fewer times.");
}

Part extrude(const Part& shell, int layers, const std::vector<Vec3>& normals, const std::vector<double>& heights) {
  Part solid;
  solid.dimension = 3;
  solid.mesh.source = shell.mesh.source;
  solid.owned_nodes = shell.owned_nodes * (layers + 1);
  add_nodes(shell, layers, normals, heights, solid);
  for (const Extrusion& shapes : extrusions) {
    add_elements(shell.mesh, shapes, layers, solid.mesh);
    solid.owned_cells[shapes.solid] = shell.owned_cells[shapes.base] * layers;
  }
  for (const Group& group : shell.mesh.groups) {
    Group& through = solid.mesh.groups.emplace_back(Group{group.names, {}});
    for (const Extrusion& shapes : extrusions)
      for (const Index element : group.members[shapes.base])
        for (int layer = 0; layer < layers; ++layer) through.members[shapes.solid].push_back(element * layers + layer);
  }
  return solid;
}

}  // namespace sprue::laminate
