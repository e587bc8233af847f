#include "physics/laminate/route.hpp"

#include <algorithm>
#include <queue>
#include <unordered_map>

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/mesh/elements.hpp"
#include "physics/laminate/curve.hpp"

namespace sprue::laminate {
namespace {

// A segment is a chord of a curved part, and may be off it by this share of its length: that of an arc of 18 degrees.
constexpr double sag = 0.04;
// The cosine of the most that one leg may turn.
constexpr double straightness = 0.85;

// The segments from `first` up to `end`. A leg turns so little that the cheapest chain cannot cut any of it short,
// and the points within it do not pull the chain to their nearest nodes, as they would if each were a waypoint.
struct Leg {
  Index first;
  Index end;
};

class Router {
 public:
  Router(const Channel& channel, const Edges& edges, const HostMesh& mesh)
      : channel_(channel), edges_(edges), points_(mesh.points), segments_(segments_of(channel.path)) {}

  std::vector<Leg> legs() const {
    std::vector<Leg> all{{0, 1}};
    for (Index k = 1; k < count_of(segments_); ++k) {
      if (dot(segments_[k].tangent(), segments_[all.back().first].tangent()) < straightness) all.push_back({k, k});
      ++all.back().end;
    }
    return all;
  }

  std::vector<Index> chain_along(const Leg& leg) const {
    const Index start = nearest_node(segments_[leg.first].from);
    const Index goal = nearest_node(segments_[leg.end - 1].to);
    check_near(start, segments_[leg.first].from, leg.first);
    check_near(goal, segments_[leg.end - 1].to, leg.end - 1);
    std::vector<Index> chain = cheapest_chain(leg, start, goal);
    for (const Index node : chain) {
      const Index segment = nearest_segment(leg, points_[node]);
      check_near(node, segments_[segment].nearest_to(points_[node]), segment);
    }
    for (Index k = leg.first + 1; k < leg.end; ++k) {
      const Vec3& point = segments_[k].from;
      const auto is_nearer = [&](Index a, Index b) { return norm(points_[a] - point) < norm(points_[b] - point); };
      check_near(*std::min_element(chain.begin(), chain.end(), is_nearer), point, k);
    }
    return chain;
  }

  Index nearest_segment(const Leg& leg, const Vec3& point) const {
    Index nearest = leg.first;
    double least = segments_[nearest].distance_to(point);
    for (Index k = leg.first + 1; k < leg.end; ++k)
      if (const double distance = segments_[k].distance_to(point); distance < least) {
        least = distance;
        nearest = k;
      }
    return nearest;
  }

  [[noreturn]] void refuse(const std::string& cause, const std::string& fix) const {
    throw InputError(place_within(channel_.name.place, "path"), cause, fix);
  }

 private:
  Index nearest_node(const Vec3& point) const {
    const auto is_nearer = [&](const Vec3& a, const Vec3& b) {
      return dot(a - point, a - point) < dot(b - point, b - point);
    };
    return static_cast<Index>(std::min_element(points_.begin(), points_.end(), is_nearer) - points_.begin());
  }

  void check_near(Index node, const Vec3& on_path, Index segment) const {
    const double distance = norm(points_[node] - on_path);
    const double size = std::max({channel_.diameter, channel_.width, channel_.height});
    if (distance > edges_.cell_size(node) + size + sag * segments_[segment].length())
      refuse(fmt::format("the path leaves the part near {}, where the edges that follow it best are {} away",
                         words::position(on_path), words::length(distance)),
             "Move it onto the part, and add points where the part curves or has a hole. A position is in metres "
             "unless it carries a unit.");
  }

  // Dijkstra's method. An edge half a cell off the path costs twice its length.
  std::vector<Index> cheapest_chain(const Leg& leg, Index start, Index goal) const {
    struct Visit {
      double cost;
      double offset;  // from the path, m
      Index before;
    };
    const double half_cell = (edges_.cell_size(start) + edges_.cell_size(goal)) / 4;
    const auto offset_of = [&](Index node) {
      return segments_[nearest_segment(leg, points_[node])].distance_to(points_[node]);
    };
    std::unordered_map<Index, Visit> visits{{start, {0, offset_of(start), none}}};
    using Waiting = std::pair<double, Index>;
    std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> queue;
    queue.emplace(0, start);
    while (!queue.empty() && queue.top().second != goal) {
      const auto [cost, node] = queue.top();
      queue.pop();
      const Visit here = visits.at(node);
      if (cost > here.cost) continue;
      for (const Index next : edges_.at(node)) {
        const auto [entry, is_new] = visits.try_emplace(next);
        Visit& there = entry->second;
        if (is_new) there.offset = offset_of(next);
        const double squared = (here.offset * here.offset + there.offset * there.offset) / 2;
        const double total = cost + norm(points_[next] - points_[node]) * (1 + squared / (half_cell * half_cell));
        if (!is_new && total >= there.cost) continue;
        there.cost = total;
        there.before = node;
        queue.emplace(total, next);
      }
    }
    if (queue.empty())
      refuse(fmt::format("no edges lead from {} to {}: they are on separate pieces of the mesh",
                         words::position(points_[start]), words::position(points_[goal])),
             "Join the pieces with mesh.merge, or give each a channel of its own.");
    std::vector<Index> chain;
    for (Index node = goal; node != none; node = visits.at(node).before) chain.push_back(node);
    std::reverse(chain.begin(), chain.end());
    return chain;
  }

  const Channel& channel_;
  const Edges& edges_;
  const std::vector<Vec3>& points_;
  std::vector<Segment> segments_;
};

}  // namespace

void add_route(const Channel& channel, const Edges& edges, HostMesh& mesh) {
  const Router router(channel, edges, mesh);
  Group group{{channel.lines().name}, {}};
  for (const Leg& leg : router.legs()) {
    const std::vector<Index> chain = router.chain_along(leg);
    for (std::size_t k = 1; k < chain.size(); ++k) {
      const Index segment = router.nearest_segment(leg, (mesh.points[chain[k - 1]] + mesh.points[chain[k]]) / 2);
      group.members[Shape::line].push_back(add_element(mesh, Shape::line, &chain[k - 1], segment));
    }
  }
  if (group.members[Shape::line].empty())
    router.refuse("the path, of " + words::length(length_of(channel.path)) + ", is too short to follow any edge",
                  "Lengthen it, or make a finer mesh. mesh.refine does not help, since it comes later.");
  mesh.groups.push_back(std::move(group));
}

}  // namespace sprue::laminate
