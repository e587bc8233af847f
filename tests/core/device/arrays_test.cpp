#include <numeric>

#include "core/device/formula.hpp"
#include "core/halo/layout.hpp"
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

TEST(Layout, GhostsGetTheirOwnersValuesWhileARankOwnsNothing) {
  const Communicator comm = world();
  const Index owned = comm.rank() == 1 ? 0 : 5;
  const GlobalIndex first = comm.sum_before(owned);
  const GlobalIndex total = comm.sum<GlobalIndex>(owned);
  std::vector<GlobalIndex> ghosts;
  for (GlobalIndex number = 0; number < total; number += 2)
    if (number < first || number >= first + owned) ghosts.push_back(number);
  const Layout layout(comm, owned, ghosts);

  std::vector<GlobalIndex> numbers(layout.size(), -1);
  std::iota(numbers.begin(), numbers.begin() + owned, first);
  const Out<GlobalIndex> array = to_device("sprue::test::numbers", numbers);
  layout.update_ghosts(array);
  std::copy(ghosts.begin(), ghosts.end(), numbers.begin() + owned);
  EXPECT_EQ(to_host(array), numbers);
}

TEST(Layout, ShortAndLongMessagesKeepTheirOrderWhileTheSenderRunsAhead) {
  // The first rank waits for nobody. The widths put the messages on both sides of the longest that shared memory takes.
  const Communicator comm = world();
  const Layout layout(comm, 1, comm.is_root() ? std::vector<GlobalIndex>{} : std::vector<GlobalIndex>{0});
  for (int round = 0; round < 60; ++round) {
    const int width = round % 10 == 9 ? 4090 + round / 5 : 1 + round;
    std::vector<double> expected(width);
    std::iota(expected.begin(), expected.end(), 1e4 * round);
    const Out<double> array("sprue::test::array", static_cast<std::size_t>(layout.size()) * width);
    if (comm.is_root()) upload(expected, array);
    layout.update_ghosts(array, width);
    EXPECT_EQ(to_host(slice(array, array.size() - width, array.size())), expected) << round;
  }
}

TEST(Layout, OwnersGainWhatEveryGhostOfTheirsHolds) {
  const Communicator comm = world();
  std::vector<GlobalIndex> ghosts;
  for (int rank = 0; rank < comm.size(); ++rank)
    if (rank != comm.rank()) ghosts.push_back(2 * rank + 1);
  const Out<double> owned = to_device<double>("sprue::test::owned", {7, 100.0 + comm.rank()});
  Layout(comm, 2, ghosts)
      .add_to_owners(to_device("sprue::test::of_ghosts", std::vector<double>(ghosts.size(), comm.rank())), owned);
  EXPECT_THAT(to_host(owned), ElementsAre(7, 100 + comm.sum(comm.rank())));
}

}  // namespace
}  // namespace sprue::test
