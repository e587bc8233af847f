#include "physics/infusion/placing.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/fem/locate.hpp"
#include "core/mesh/bounds.hpp"
#include "core/mesh/topology.hpp"

namespace sprue::infusion {
namespace {

// A lone node draws the flow of a gate whose radius is about this share of its edges, on a shell and in a solid.
constexpr double radius_on_shell = 0.17;
constexpr double radius_in_solid = 0.3;
constexpr double tolerable_error = 0.25;  // of a radius

// Collective.
double longest_side(const Domain& domain) {
  const Bounds mine = bounds_of(domain.part().mesh.points);
  double longest = 0;
  for (int axis = 0; axis < 3; ++axis)
    longest = std::max(longest, domain.comm().max(mine.high[axis]) - domain.comm().min(mine.low[axis]));
  return longest;
}

void snap(const std::string& what, const Place& place, Vec3& position, std::optional<double>& moved,
          const Domain& domain, Log& log) {
  if (!moved) return;
  const fem::Location location = fem::locate(domain, position);
  if (const double size = longest_side(domain); location.distance > size)
    throw InputError(place,
                     fmt::format("{} is {} from the part, which is only {} long", words::position(position),
                                 words::length(location.distance), words::length(size)),
                     "Move it nearer. A bare number is in metres, so write 100 mm with its unit.");
  position = location.position;
  moved = location.distance;
  log.notice(fmt::format("{} is snapped to {}, which moves it by {}.", what, words::position(position),
                         words::length(*moved)));
}

// A ball that misses every node grows to take the nearest.
void snap(const char* kind, Site& site, const Domain& domain, Log& log) {
  if (!site.ball || !site.ball->moved) return;
  snap(kind + site.name.name, site.name.place, site.ball->centre, site.ball->moved, domain, log);
  site.ball->least_radius = (1 + 1e-9) * distance_to_nearest_node(domain, site.ball->centre);
}

// Collective. From the edges that lead out of the ball's nodes: those are about as far from its centre as its rim is.
std::optional<double> effective_radius(const Ball& ball, const Domain& domain) {
  const HostMesh& mesh = domain.part().mesh;
  const std::vector<Index> nodes = owned_nodes_within(domain, ball.centre, ball.reach());
  const bool is_lone = domain.comm().sum(count_of(nodes)) == 1;
  std::array<double, 3> sums{};  // of edges, their lengths, and the squared distances of their inner ends
  for (const Shape shape : mesh.cell_shapes())
    for (Index cell = 0; cell < mesh.blocks[shape].size() && !nodes.empty(); ++cell)
      for (const Edge& edge : edges_of(shape))
        for (int end = 0; end < 2; ++end) {
          const Index inner = mesh.corners(shape, cell)[edge[end]];
          const Vec3& outer = mesh.points[mesh.corners(shape, cell)[edge[1 - end]]];
          if (inner < nodes.front() || inner > nodes.back() || !std::binary_search(nodes.begin(), nodes.end(), inner) ||
              norm(outer - ball.centre) <= ball.reach())
            continue;
          const Vec3 lever = mesh.points[inner] - ball.centre;
          sums = {sums[0] + 1, sums[1] + norm(outer - mesh.points[inner]), sums[2] + (is_lone ? 0 : dot(lever, lever))};
        }
  domain.comm().sum_each(sums.data(), count_of(sums));
  if (sums[0] == 0) return {};
  return std::hypot(std::sqrt(sums[2] / sums[0]),
                    (domain.dimension() == 2 ? radius_on_shell : radius_in_solid) * sums[1] / sums[0]);
}

}  // namespace

std::vector<MeshNeeds::Spot> spots_of(const Case& setup) {
  std::vector<MeshNeeds::Spot> spots;
  const auto add = [&](const Site& site) {
    if (site.ball) spots.push_back({site.ball->centre, site.ball->radius, site.ball->moved.has_value()});
  };
  for (const Gate& gate : setup.gates) add(gate.site);
  for (const Vent& vent : setup.vents) add(vent.site);
  return spots;
}

Case snapped(Case setup, const Domain& domain, Log& log) {
  for (Gate& gate : setup.gates) snap("Gate ", gate.site, domain, log);
  for (Vent& vent : setup.vents) snap("Vent ", vent.site, domain, log);
  for (Sensor& sensor : setup.sensors)
    snap("Sensor " + sensor.name, sensor.place, sensor.position, sensor.moved, domain, log);
  return setup;
}

void report_snaps(const Case& setup, Results& results) {
  const auto report = [&](const char* kind, const std::string& name, const Vec3& position,
                          std::optional<double> moved) {
    if (!moved) return;
    results.set({kind, name, "position"}, position);
    results.set({kind, name, "snap_distance"}, *moved);
  };
  for (const Gate& gate : setup.gates)
    if (const std::optional<Ball>& ball = gate.site.ball)
      report("gates", gate.site.name.name, ball->centre, ball->moved);
  for (const Vent& vent : setup.vents)
    if (const std::optional<Ball>& ball = vent.site.ball)
      report("vents", vent.site.name.name, ball->centre, ball->moved);
  for (const Sensor& sensor : setup.sensors) report("sensors", sensor.name, sensor.position, sensor.moved);
}

void warn_of_coarse_gates(const Case& setup, const Domain& domain, Log& log) {
  for (const Gate& gate : setup.gates) {
    if (!gate.site.ball) continue;
    const double asked = gate.site.ball->radius;
    if (const std::optional<double> radius = effective_radius(*gate.site.ball, domain);
        radius && std::abs(*radius / asked - 1) > tolerable_error)
      log.warn(
          fmt::format("The mesh is too coarse for the gate '{}': it has a radius of about {}, not {}. Cells of {} "
                      "there would resolve it.",
                      gate.site.name.name, words::length(*radius), words::length(asked), words::length(asked / 4)));
  }
}

}  // namespace sprue::infusion
