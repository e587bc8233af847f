#include "core/halo/layout.hpp"

#include <algorithm>
#include <stdexcept>

#include <Teuchos_DefaultMpiComm.hpp>
#include <Tpetra_Distributor.hpp>
#include <Tpetra_Import.hpp>
#include <Tpetra_Map.hpp>

namespace sprue {
namespace {

using Map = Tpetra::Map<>;
using Import = Tpetra::Import<>;
using Bytes = Out<char>;
using HostBytes = Kokkos::View<char*, Kokkos::HostSpace>;

static_assert(std::is_same_v<Map::device_type, Device>, "Tpetra must be built for Kokkos's default space");
static_assert(std::is_same_v<Map::local_ordinal_type, Index>);

constexpr int halo_tag = 4712;

// The target map holds the ghosts alone, so making the plan costs nothing for each owned entry. That matters,
// because multigrid makes a plan for every level of every wet set.
std::unique_ptr<Import> make_import(const Communicator& comm, Index owned, GlobalIndex global_size,
                                    const std::vector<GlobalIndex>& ghosts) {
  const auto ranks = Teuchos::rcp(new Teuchos::MpiComm<int>(Teuchos::opaqueWrapper(comm.handle()), halo_tag));
  const std::vector<Map::global_ordinal_type> numbers(ghosts.begin(), ghosts.end());
  const auto unknown = Teuchos::OrdinalTraits<Tpetra::global_size_t>::invalid();
  const auto source = Teuchos::rcp(new Map(global_size, static_cast<std::size_t>(owned), 0, ranks));
  const auto target = Teuchos::rcp(new Map(unknown, numbers.data(), count_of(numbers), 0, ranks));
  auto import = std::make_unique<Import>(source, target);

  const auto arrival_order = import->getRemoteLIDs();
  if (count_of(arrival_order) != count_of(ghosts) || !std::is_sorted(arrival_order.begin(), arrival_order.end()))
    throw std::logic_error("a Layout's ghosts must ascend, and belong to other ranks");
  return import;
}

}  // namespace

struct Layout::Plan {
  std::vector<GlobalIndex> ghosts;
  std::unique_ptr<Import> import;  // none on one rank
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
  plan_->import = make_import(comm, owned, global_size_, plan_->ghosts);
  const auto sent = plan_->import->getExportLIDs();
  plan_->sent = to_device("sprue::halo::sent", std::vector<Index>(sent.begin(), sent.end()));
}

const std::vector<GlobalIndex>& Layout::ghosts() const { return plan_->ghosts; }

In<Index> Layout::sent() const { return plan_->sent; }

void* Layout::packing_room(std::size_t bytes) const { return plan_->packed.take(bytes / sizeof(double) + 1).data(); }

void Layout::exchange(const void* outgoing, void* incoming, std::size_t bytes_each) const {
  if (!plan_->import || bytes_each == 0) return;
  const std::size_t bytes_out = plan_->sent.size() * bytes_each;
  const std::size_t bytes_in = plan_->ghosts.size() * bytes_each;
  const Bytes from(static_cast<char*>(const_cast<void*>(outgoing)), bytes_out);
  const Bytes to(static_cast<char*>(incoming), bytes_in);
  Tpetra::Distributor& distributor = plan_->import->getDistributor();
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
