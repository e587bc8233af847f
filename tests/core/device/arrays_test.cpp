#include "core/device/arrays.hpp"

#include "core/device/formula.hpp"
#include "tests/support/support.hpp"

namespace sprue::test {
namespace {

using testing::ElementsAre;

TEST(Arrays, LengthsBecomeStarts) {
  const Out<Offset> lengths = to_device<Offset>("sprue::test::lengths", {2, 0, 3, 99});
  EXPECT_EQ(lengths_to_starts(lengths), 5U);
  EXPECT_THAT(to_host(lengths), ElementsAre(0, 2, 2, 5));
}

TEST(Arrays, PlacesOfFlagsAscend) {
  const In<Flag> flags = to_device<Flag>("sprue::test::flags", {0, 1, 1, 0, 1});
  EXPECT_THAT(to_host(places_of(flags, Out<Index>("sprue::test::places", 5))), ElementsAre(1, 2, 4));
  EXPECT_EQ(places_of(In<Flag>(), Out<Index>()).size(), 0U);
}

TEST(Pool, HandsOutAnArrayAgainOnlyOnceNobodyHoldsIt) {
  Pool<double> pool("sprue::test::pooled", 4);
  In<double> held = pool.take();
  const double* first = held.data();
  EXPECT_NE(pool.take().data(), first);
  held = {};
  EXPECT_EQ(pool.take().data(), first);
}

std::vector<double> evaluate_on_device(const Formulas& formulas, Index count, const Vec3& point) {
  const Out<double> values("sprue::test::values", count);
  Kokkos::parallel_for(
      "sprue::test::evaluate", Range(0, count), KOKKOS_LAMBDA(Index k) { values(k) = formulas(k, point); });
  return to_host(values);
}

TEST(Formulas, RunInKernels) {
  const Formulas formulas({Expression(7), Expression::parse("sin(pi*x) + max(y, z)^2", {})});
  EXPECT_THAT(evaluate_on_device(formulas, 2, {0.5, 2, 3}), ElementsAre(7, testing::DoubleNear(10, 1e-14)));
}

}  // namespace
}  // namespace sprue::test
