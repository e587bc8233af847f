#include "core/fv/face_mean.hpp"
#include "core/fv/mesh.hpp"
#include "core/mesh/description.hpp"
#include "core/partition/distribute.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/support.hpp"

namespace sprue::test {
namespace {

class FiniteVolumes : public testing::TestWithParam<Shape> {
 protected:
  Part part_ = distribute(shaken(box_of(GetParam(), {1, 1, 1}, {4, 4, 4}), 0.04), {}, world());
  Domain domain_{part_, world()};
  fv::Mesh mesh_{domain_, {}};
  fv::Grid grid_ = mesh_.grid();
  std::vector<fv::Face> faces_ = to_host(grid_.faces);
  std::vector<Vec3> centres_ = to_host(grid_.centres);
};
INSTANTIATE_TEST_SUITE_P(EachShape, FiniteVolumes, testing::ValuesIn(cell_shapes),
                         [](const auto& shape) { return name_of(shape.param); });

TEST_P(FiniteVolumes, CellsAreClosedAndFillTheBox) {
  std::vector<Vec3> openings(centres_.size());
  double boundary = 0;
  for (const fv::Face& face : faces_) {
    openings[face.first] += face.area;
    if (face.second != none) openings[face.second] += -1 * face.area;
    boundary += face.second == none ? norm(face.area) : 0;
  }
  const std::vector<double> volumes = to_host(mesh_.volumes());
  double volume = 0;
  for (Index cell = 0; cell < grid_.cells; ++cell) {
    EXPECT_LT(norm(openings[cell]), 1e-14);
    volume += volumes[cell];
  }
  EXPECT_NEAR(world().sum(volume), 1, 1e-12);
  EXPECT_NEAR(world().sum(boundary), 2 * dimension_of(GetParam()), 1e-12);
}

TEST_P(FiniteVolumes, GradientsAreExactForALinearField) {
  const Vec3 slope{2, -1, dimension_of(GetParam()) == 3 ? 3.0 : 0.0};
  std::vector<double> values(centres_.size());
  for (std::size_t cell = 0; cell < values.size(); ++cell) values[cell] = dot(slope, centres_[cell]);
  std::vector<double> on_rim;
  for (Index f = grid_.inner_faces; f < count_of(faces_); ++f)
    on_rim.push_back(values[faces_[f].first] + dot(slope, faces_[f].from_first));
  const In<double> field = to_device("sprue::test::field", values);
  const Out<Vec3> gradients("sprue::test::gradients", values.size());
  mesh_.gradients().extrapolate(field, 1, flat(gradients));
  mesh_.gradients().anchor(field, to_device("sprue::test::on_rim", on_rim), 1, flat(gradients));
  for (const Vec3& gradient : to_host(gradients)) EXPECT_LT(norm(gradient - slope), 1e-5);
}

TEST(FaceMean, IsExactForAParabola) {
  const Expression parabola = Expression::parse("x^2 + x*y", {});
  EXPECT_NEAR(fv::face_mean(parabola, {{0, 0, 0}, {3, 0, 0}}), 3, 1e-14);
  EXPECT_NEAR(fv::face_mean(parabola, {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}), 0.25, 1e-14);
  EXPECT_NEAR(fv::face_mean(parabola, {{0, 0, 0}, {3, 0, 0}, {3, 2, 0}, {0, 2, 0}}), 4.5, 1e-14);
}

}  // namespace
}  // namespace sprue::test
