#include "core/geometry/size_field.hpp"

#include <random>

#include "tests/support/support.hpp"

namespace sprue::test {
namespace {

class Random : public testing::Test {
 protected:
  double number() { return std::uniform_real_distribution<double>(0, 1)(engine_); }
  Vec3 point() { return {number(), number(), number()}; }

  Simplex simplex(int count, double size) {
    Simplex made{count};
    const Vec3 origin = point();
    for (int k = 0; k < count; ++k) made.corners[k] = origin + size * point();
    return made;
  }

  std::vector<SizeSource> sources(int count) {
    std::vector<SizeSource> made(count);
    for (int k = 0; k < count; ++k) made[k] = {simplex(1 + k % 4, 0.1), 0.002 + 0.05 * number(), 0.03 * number()};
    return made;
  }

 private:
  std::mt19937 engine_{7};
};

TEST(Simplex, ThoseOfABoxFillIt) {
  Bounds box;
  box.include({1, 2, 3});
  box.include({3, 5, 7});
  double volume = 0;
  for (const Simplex& simplex : simplices_of(box)) volume += simplex.measure();
  EXPECT_NEAR(volume, 24, 1e-12);
}

TEST(Simplex, APointInsideATetrahedronIsItsOwnClosest) {
  const Simplex corner{4, {Vec3{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  EXPECT_LT(norm(corner.closest_to({0.1, 0.2, 0.3}) - Vec3{0.1, 0.2, 0.3}), 1e-12);
  EXPECT_LT(norm(corner.closest_to({1, 1, 1}) - Vec3{1, 1, 1} / 3), 1e-12);
}

// That is the condition for the closest point of any convex set.
TEST_F(Random, NoCornerLiesBeyondThePlaneThroughTheClosestPoint) {
  for (int trial = 0; trial < 2000; ++trial) {
    const Simplex where = simplex(1 + trial % 4, 1);
    const Vec3 from = 2 * point();
    const Vec3 closest = where.closest_to(from);
    for (int k = 0; k < where.count; ++k) ASSERT_LT(dot(from - closest, where.corners[k] - closest), 1e-9) << trial;
  }
}

TEST_F(Random, TheFieldIsTheLeastThatAnySourceAllows) {
  const std::vector<SizeSource> all = sources(300);
  const SizeField field(all);
  for (int trial = 0; trial < 500; ++trial) {
    const Vec3 at = 1.5 * point();
    double least = 0.12;
    for (const auto& [where, size, reach] : all)
      least = std::min(least, size + SizeField::growth * std::max(norm(where.closest_to(at) - at) - reach, 0.0));
    ASSERT_GE(field.at(at, 0.12), least);
    ASSERT_LE(field.at(at, 0.12), least / 0.99);
  }
  EXPECT_EQ(SizeField({}).at({}, 3), 3);
}

TEST_F(Random, SourcesReachTheMesherInItsUnit) {
  const std::vector<SizeSource> sent = sources(8);
  const std::vector<SizeSource> received = unpack(pack(sent, 1e-3));
  ASSERT_EQ(received.size(), sent.size());
  for (std::size_t k = 0; k < sent.size(); ++k) {
    EXPECT_EQ(received[k].where.count, sent[k].where.count);
    EXPECT_NEAR(received[k].size, 1e3 * sent[k].size, 1e-4);
    EXPECT_NEAR(received[k].reach, 1e3 * sent[k].reach, 1e-4);
    EXPECT_LT(norm(received[k].where.centre() - 1e3 * sent[k].where.centre()), 1e-3);
  }
}

}  // namespace
}  // namespace sprue::test
