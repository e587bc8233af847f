#include "io/report/creases.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace sprue::report {
namespace {

constexpr double sharp_cosine = 0.8;  // 37 degrees

// An edge of a triangle, as its lower end sees it.
struct Spoke {
  Index end;
  Index triangle;
  bool operator<(const Spoke& other) const { return end < other.end; }
};

template <class Visit>
void for_each_edge(const Elements& triangles, const Visit& visit) {
  for (Index triangle = 0; triangle < triangles.size(); ++triangle) {
    const Index* corners = &triangles.corners[Offset{3} * triangle];
    for (int k = 0; k < 3; ++k) {
      const auto [low, high] = std::minmax(corners[k], corners[(k + 1) % 3]);
      visit(low, Spoke{high, triangle});
    }
  }
}

}  // namespace

Elements creases_of(const Elements& triangles, const std::vector<Vec3>& positions) {
  std::vector<Offset> starts(positions.size() + 1);
  for_each_edge(triangles, [&](Index low, Spoke /*spoke*/) { ++starts[low]; });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<Spoke> spokes(starts.back());
  for_each_edge(triangles, [&](Index low, Spoke spoke) { spokes[--starts[low]] = spoke; });

  std::vector<Vec3> normals;
  normals.reserve(triangles.size());
  triangles.for_each([&](const Index* at, int /*count*/, Index /*row*/) {
    normals.push_back(normalized(cross(positions[at[1]] - positions[at[0]], positions[at[2]] - positions[at[0]])));
  });
  const auto is_drawn = [&](const Spoke& spoke) { return triangles.rows[spoke.triangle] != none; };

  Elements lines;
  for (Index low = 0; low < count_of(positions); ++low) {
    Spoke* const last = spokes.data() + starts[low + 1];
    std::sort(spokes.data() + starts[low], last);
    for (Spoke *first = spokes.data() + starts[low], *next = first; first != last; first = next) {
      next = std::upper_bound(first, last, *first);
      // The cells of a shell need not all face the same way.
      const bool is_smooth =
          next - first == 2 && std::abs(dot(normals[first[0].triangle], normals[first[1].triangle])) > sharp_cosine;
      if (!is_smooth && std::any_of(first, next, is_drawn)) lines.add(std::array{low, first->end}.data(), 2, none);
    }
  }
  return lines;
}

}  // namespace sprue::report
