#include "core/fv/face_mean.hpp"

namespace sprue::fv {

double face_mean(const Expression& formula, const std::vector<Vec3>& corners) {
  if (formula.is_constant()) return formula({});
  if (corners.size() == 2) {
    const Vec3 middle = (corners[0] + corners[1]) / 2;
    const Vec3 offset = (corners[1] - middle) / std::sqrt(3.0);
    return (formula(middle - offset) + formula(middle + offset)) / 2;
  }
  double sum = 0;
  double area = 0;
  for (std::size_t k = 2; k < corners.size(); ++k) {
    const Vec3 all = corners[0] + corners[k - 1] + corners[k];
    const double share = norm(cross(corners[k - 1] - corners[0], corners[k] - corners[0]));
    for (const Vec3& corner : {corners[0], corners[k - 1], corners[k]})
      sum += share / 3 * formula(all / 6 + corner / 2);
    area += share;
  }
  return sum / area;
}

}  // namespace sprue::fv
