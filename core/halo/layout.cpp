#include "core/halo/layout.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>

#include <Teuchos_DefaultMpiComm.hpp>
#include <Tpetra_Distributor.hpp>
#include <Tpetra_Map.hpp>

namespace sprue {
namespace {

using Map = Tpetra::Map<>;
using Bytes = Out<char>;
using HostBytes = Kokkos::View<char*, Kokkos::HostSpace>;

static_assert(std::is_same_v<Map::device_type, Device>, "Tpetra must be built for Kokkos's default space");
static_assert(std::is_same_v<Map::local_ordinal_type, Index>);

constexpr int halo_tag = 4712;

// Sets the distributor up, and returns the owned entries that it sends.
//
// Multigrid makes a plan for every level of every wet set. A Tpetra::Import would list all the owned numbers on the
// host each time, so the Map is asked only for the ghosts' owners, and the Distributor is used without one.
std::vector<Index> plan_exchange(const Map& map, const std::vector<GlobalIndex>& ghosts,
                                 Tpetra::Distributor& distributor) {
  const std::vector<Map::global_ordinal_type> wanted(ghosts.begin(), ghosts.end());
  std::vector<int> owners(ghosts.size());
  const bool all_exist = map.getRemoteIndexList(wanted, owners) == Tpetra::AllIDsPresent;
  if (!all_exist || !std::is_sorted(ghosts.begin(), ghosts.end()))
    throw std::logic_error("a Layout's ghosts must exist, and ascend");

  Teuchos::Array<Map::global_ordinal_type> asked_for;
  Teuchos::Array<int> askers;
  distributor.createFromRecvs<Map::global_ordinal_type>(wanted, owners, asked_for, askers);
  std::vector<Index> sent(asked_for.size());
  std::transform(asked_for.begin(), asked_for.end(), sent.begin(),
                 [&](auto number) { return map.getLocalElement(number); });
  return sent;
}

}  // namespace

struct Layout::Plan {
  std::vector<GlobalIndex> ghosts;
  std::optional<Tpetra::Distributor> distributor;  // none if no rank has a ghost
  In<Index> sent;
  Scratch<double> packed{"sprue::halo::packed"};
  std::vector<char> outgoing;
  std::vector<char> incoming;
};

Layout::Layout(const Communicator& comm, Index owned, std::vector<GlobalIndex> ghosts)
    : comm_(comm),
      owned_(owned),
      first_(comm.sum_before(owned)),
      global_size_(comm.sum<GlobalIndex>(owned)),
      plan_(std::make_shared<Plan>()) {
  plan_->ghosts = std::move(ghosts);
  if (!comm.any(!plan_->ghosts.empty())) return;
  const auto ranks = Teuchos::rcp(new Teuchos::MpiComm<int>(Teuchos::opaqueWrapper(comm.handle()), halo_tag));
  const Map map(global_size_, static_cast<std::size_t>(owned), 0, ranks);
  plan_->sent = to_device("sprue::halo::sent", plan_exchange(map, plan_->ghosts, plan_->distributor.emplace(ranks)));
}

const std::vector<GlobalIndex>& Layout::ghosts() const { return plan_->ghosts; }

In<Index> Layout::sent() const { return plan_->sent; }

void* Layout::packing_room(std::size_t bytes) const { return plan_->packed.take(bytes / sizeof(double) + 1).data(); }

void Layout::update_ghosts(const Out<double>& array, int width) const {
  if (comm_.size() == 1) return;
  const Out<double> packed = plan_->packed.take(plan_->sent.size() * width);
  gather(array, width, plan_->sent, packed);
  exchange(packed.data(), array.data() + static_cast<Offset>(owned_) * width, width * sizeof(double));
}

void Layout::exchange(const void* outgoing, void* incoming, std::size_t bytes_each) const {
  if (!plan_->distributor || bytes_each == 0) return;
  const std::size_t bytes_out = plan_->sent.size() * bytes_each;
  const std::size_t bytes_in = plan_->ghosts.size() * bytes_each;
  const Bytes from(static_cast<char*>(const_cast<void*>(outgoing)), bytes_out);
  const Bytes to(static_cast<char*>(incoming), bytes_in);
  Tpetra::Distributor& distributor = *plan_->distributor;
  if constexpr (std::is_same_v<Device::memory_space, Kokkos::HostSpace>) {
    distributor.doPostsAndWaits(from, bytes_each, to);
  } else {
    plan_->outgoing.resize(bytes_out);
    plan_->incoming.resize(bytes_in);
    const HostBytes host_from(plan_->outgoing.data(), bytes_out);
    const HostBytes host_to(plan_->incoming.data(), bytes_in);
    Kokkos::deep_copy(host_from, from);
    distributor.doPostsAndWaits(host_from, bytes_each, host_to);
    Kokkos::deep_copy(to, host_to);
  }
}

}  // namespace sprue
