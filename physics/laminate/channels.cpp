#include <algorithm>
#include <set>

#include "physics/laminate/assembly.hpp"
#include "physics/laminate/curve.hpp"

namespace sprue::laminate {
namespace {

// An edge at right angles to its path still counts for this share of its length, or it would have no resistance.
constexpr double least_projection = 0.05;

// An edge of a channel, as its owned end `node` sees it. Lengths are in m, and the last three are the Channel's.
struct Link {
  Index node;
  Index other;
  double length;
  double diameter;
  double width;
  double height;
};

// The flow times the viscosity, for a unit gradient of pressure: Boussinesq's series. m^4
KOKKOS_INLINE_FUNCTION double duct_conductance(double width, double height) {
  const double a = math::max(width, height);
  const double b = math::min(width, height);
  // The sum of 1 / n^5 over odd n, less what tanh lacks of 1, which vanishes within a few terms.
  double series = 1.0045237627951396;
  for (int n = 1; n <= 9; n += 2) series -= (1 - std::tanh(n * pi * a / (2 * b))) / (n * n * n * n * n);
  return a * b * b * b / 12 * (1 - 192 / (pi * pi * pi * pi * pi) * b / a * series);
}

// Collective. Along a path the edges share its true length by their projections on it, so that their zigzag adds
// neither resistance nor volume.
std::vector<Link> links_of(const Channel& channel, const Domain& domain) {
  const HostMesh& mesh = domain.part().mesh;
  const std::vector<Segment> segments = segments_of(channel.path);
  std::vector<Link> links;
  std::set<std::pair<Index, Index>> seen;
  double twice_total = 0;
  for (const Index line : find_group_or_empty(mesh, channel.lines()).members[Shape::line]) {
    const Index* ends = mesh.corners(Shape::line, line);
    // A file may list a line twice. A path that passes twice is two pipes.
    if (segments.empty() && !seen.insert(std::minmax(ends[0], ends[1])).second) continue;
    const Vec3 edge = mesh.points[ends[1]] - mesh.points[ends[0]];
    double length = norm(edge);
    if (!segments.empty())
      length = std::max(std::abs(dot(edge, segments[mesh.blocks[Shape::line].tags[line]].tangent())),
                        least_projection * length);
    for (int k = 0; k < 2; ++k) {
      if (ends[k] >= domain.nodes().owned()) continue;
      links.push_back({ends[k], ends[1 - k], length, channel.diameter, channel.width, channel.height});
      twice_total += length;
    }
  }
  if (segments.empty()) return links;
  const double scale = 2 * length_of(channel.path) / domain.comm().sum(twice_total);
  for (Link& link : links) link.length *= scale;
  return links;
}

// The links are sorted by node, and the first of each node adds them all.
void add_links(const In<Link>& links, const In<double>& thickness, const Assembly& sums, const Out<double>& own_part) {
  Kokkos::parallel_for(
      "sprue::laminate::assemble_channels", Range(0, size_of(links)), KOKKOS_LAMBDA(Index first) {
        const Index node = links(first).node;
        if (first > 0 && links(first - 1).node == node) return;
        const Index row = (node + 1) * sums.levels - 1;
        for (Index k = first; k < size_of(links) && links(k).node == node; ++k) {
          const Link& link = links(k);
          double section = pi * link.diameter * link.diameter / 4;
          double conductance = section * link.diameter * link.diameter / 32;
          if (link.width > 0) {
            const double height = link.height > 0 ? link.height : (thickness(node) + thickness(link.other)) / 2;
            section = link.width * height;
            conductance = duct_conductance(link.width, height);
          }
          conductance /= sums.viscosity * link.length;
          sums.pore_volume(row) += section * link.length / 2;
          const Offset diagonal = sums.place(row, row);
          const Offset beside = sums.place(row, (link.other + 1) * sums.levels - 1);
          sums.matrix.values(diagonal) += conductance;
          sums.matrix.values(beside) -= conductance;
          own_part(diagonal) += conductance;
          own_part(beside) -= conductance;
        }
      });
}

}  // namespace

In<double> add_channels(const std::vector<Channel>& channels, const Domain& domain, const In<double>& thickness,
                        const Assembly& sums) {
  if (channels.empty()) return {};
  std::vector<Link> links;
  for (const Channel& channel : channels) {
    const std::vector<Link> own = links_of(channel, domain);
    links.insert(links.end(), own.begin(), own.end());
  }
  std::stable_sort(links.begin(), links.end(), [](const Link& a, const Link& b) { return a.node < b.node; });
  const Out<double> own_part("sprue::laminate::of_channels", sums.matrix.values.size());
  add_links(to_device("sprue::laminate::links", links), thickness, sums, own_part);
  return own_part;
}

}  // namespace sprue::laminate
