#include "physics/infusion/prepare.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "physics/laminate/prepare.hpp"

namespace sprue::infusion {
namespace {

void check_site(const Site& site, const HostMesh& mesh) {
  if (!site.ball) find_group(mesh, site.name);
}

// A few points of each gate stand for it.
std::vector<Vec3> gate_samples(const Case& setup, const HostMesh& mesh) {
  constexpr std::size_t samples_a_gate = 16;
  std::vector<Vec3> samples;
  for (const Gate& gate : setup.gates) {
    if (gate.open && gate.open->time != 0.0) continue;
    if (gate.site.ball) {
      samples.push_back(gate.site.ball->centre);
      continue;
    }
    const std::vector<Index> nodes = nodes_of(mesh, find_group(mesh, gate.site.name));
    for (std::size_t k = 0; k < nodes.size(); k += nodes.size() / samples_a_gate + 1)
      samples.push_back(mesh.points[nodes[k]]);
  }
  return samples;
}

}  // namespace

void prepare(const Case& setup, HostMesh& mesh, Log& log) {
  for (const Gate& gate : setup.gates) check_site(gate.site, mesh);
  for (const Vent& vent : setup.vents) check_site(vent.site, mesh);
  laminate::prepare(setup.structure, mesh, log);
}

Bands bands_around_gates(const Case& setup, const HostMesh& mesh) {
  const std::vector<Vec3> samples = gate_samples(setup, mesh);
  if (samples.empty()) return {};
  std::vector<std::tuple<double, Shape, Index>> by_distance;
  Bands bands{4, {}};
  for (const Shape shape : mesh.cell_shapes()) {
    bands.of_cell[shape].resize(mesh.blocks[shape].size());
    for (Index cell = 0; cell < mesh.blocks[shape].size(); ++cell) {
      const Vec3 centre = mesh.centre(shape, cell);
      double squared = std::numeric_limits<double>::max();
      for (const Vec3& sample : samples) squared = std::min(squared, dot(centre - sample, centre - sample));
      by_distance.emplace_back(squared, shape, cell);
    }
  }
  std::sort(by_distance.begin(), by_distance.end());
  for (std::size_t k = 0; k < by_distance.size(); ++k) {
    const auto& [squared, shape, cell] = by_distance[k];
    bands.of_cell[shape][cell] = static_cast<int>(k * bands.count / by_distance.size());
  }
  return bands;
}

}  // namespace sprue::infusion
