#include "core/halo/layout.hpp"

#include <csignal>
#include <numeric>

#include <sys/resource.h>

#include "core/halo/pigeonholes.hpp"
#include "tests/support/support.hpp"

namespace sprue::test {
namespace {

using testing::ElementsAre;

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

// The first rank waits for nobody. The widths put the messages on both sides of the longest that shared memory takes.
void expect_messages_in_order(const Communicator& comm) {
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

TEST(Layout, ShortAndLongMessagesKeepTheirOrderWhileTheSenderRunsAhead) { expect_messages_in_order(world()); }

// A limit on the size of files refuses the shared memory as a full /dev/shm would.
const Pigeonholes& holes_without_room(const Communicator& comm) {
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{rlim_t{1} << 18, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  const Pigeonholes& holes = Pigeonholes::of(comm, true);
  setrlimit(RLIMIT_FSIZE, &usual);
  static_cast<void>(std::signal(SIGXFSZ, handler));
  return holes;
}

TEST(Layout, MessagesGoThroughMpiIfThereIsNoSharedMemory) {
  MPI_Comm handle = MPI_COMM_NULL;
  MPI_Comm_dup(world().handle(), &handle);
  const Communicator comm(handle);
  EXPECT_FALSE(holes_without_room(comm).take(0, sizeof(double)));
  expect_messages_in_order(comm);
  MPI_Comm_free(&handle);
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
