#pragma once

#include <string>
#include <string_view>

#include "core/geometry/simplex.hpp"

namespace sprue {

/// Asks for cells of `size` within `reach` of a simplex. Further away they may grow.
struct SizeSource {
  Simplex where;
  double size = 0;
  double reach = 0;
};

/// The sources in units of `unit` metres, as bytes for another process on this machine. They are rounded to single
/// precision, so that builds which round differently agree on them.
std::string pack(const std::vector<SizeSource>& sources, double unit);
std::vector<SizeSource> unpack(std::string_view bytes);

/// The cell size that some sources allow at each point, found in logarithmic time.
class SizeField {
 public:
  /// How much the size grows with the distance from a source.
  static constexpr double growth = 0.25;

  explicit SizeField(std::vector<SizeSource> sources);

  /// It is at most `largest`.
  double at(const Vec3& point, double largest) const;

 private:
  /// It holds a run of sources, and its two children are the halves of that run.
  struct Branch {
    Index first;
    Index last;
    Index children = none;  ///< the place of the first, which the second follows
    Bounds bounds = {};
    double least_size = Bounds::far;
    double least_offset = Bounds::far;  ///< of the size less the growth over the reach

    double least_at(const Vec3& point) const;
  };

  double lowered(Index branch, const Vec3& point, double size) const;

  std::vector<SizeSource> sources_;
  std::vector<Branch> branches_;
};

}  // namespace sprue
