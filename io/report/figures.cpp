#include "io/report/figures.hpp"

#include <algorithm>
#include <array>

#include "core/mesh/groups.hpp"

namespace sprue::report {
namespace {

constexpr GlobalIndex most_dots = 200;
constexpr GlobalIndex most_segments = 600;

// Collective. About `most` of all the ranks' items, evenly taken.
template <class T>
std::vector<T> sample_of(const std::vector<T>& mine, GlobalIndex most, const Communicator& comm) {
  const auto stride = static_cast<std::size_t>(comm.sum<GlobalIndex>(count_of(mine)) / most + 1);
  std::vector<T> taken;
  taken.reserve(mine.size() / stride + 1);
  for (std::size_t k = 0; k < mine.size(); k += stride) taken.push_back(mine[k]);
  return comm.gather_all(taken);
}

void put_middle_first(std::vector<Vec3>& dots) {
  Vec3 mean;
  for (const Vec3& dot : dots) mean += dot / count_of(dots);
  const auto is_nearer = [&](const Vec3& a, const Vec3& b) { return norm(a - mean) < norm(b - mean); };
  if (!dots.empty()) std::iter_swap(dots.begin(), std::min_element(dots.begin(), dots.end(), is_nearer));
}

}  // namespace

Figure figure_of(const Mark& mark, const Part& part, const Communicator& comm) {
  const HostMesh& mesh = part.mesh;
  if (!mark.points.empty() || !has_group(mesh, mark.group)) return {mark.points, {}};
  const Group& group = find_group_or_empty(mesh, {mark.group});

  std::vector<Vec3> dots;
  for (const Index node : nodes_of(mesh, group))
    if (node < part.owned_nodes) dots.push_back(mesh.points[node]);
  std::vector<std::array<Vec3, 2>> segments;
  for (const Index line : group.members[Shape::line])
    if (const Index* ends = mesh.corners(Shape::line, line); ends[0] < part.owned_nodes)
      segments.push_back({mesh.points[ends[0]], mesh.points[ends[1]]});

  Figure figure{sample_of(dots, most_dots, comm), {}};
  put_middle_first(figure.dots);
  for (const std::array<Vec3, 2>& ends : sample_of(segments, most_segments, comm))
    figure.segments.insert(figure.segments.end(), ends.begin(), ends.end());
  // Dots all over an inlet or an outlet would hide the field there.
  const bool is_opening = mark.kind == Mark::Kind::inlet || mark.kind == Mark::Kind::outlet;
  if (!figure.dots.empty() && (is_opening || !figure.segments.empty())) figure.dots.resize(1);
  return figure;
}

}  // namespace sprue::report
