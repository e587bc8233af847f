#include "core/halo/layout.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <stdexcept>

#include "core/base/meter.hpp"
#include "core/base/mpi_session.hpp"
#include "core/halo/mail.hpp"

namespace sprue {
namespace {

using HostBytes = Kokkos::View<char*, Kokkos::HostSpace>;

bool travels_through_host() {
  static const bool does = runs_on_gpu && !mpi_is_gpu_aware();
  return does;
}

std::vector<int> count_by_owner(const Firsts& firsts, const std::vector<GlobalIndex>& ghosts) {
  const bool all_exist = ghosts.empty() || (ghosts.front() >= 0 && ghosts.back() < firsts.back());
  if (!all_exist || !std::is_sorted(ghosts.begin(), ghosts.end()))
    throw std::logic_error("a Layout's ghosts must exist, and ascend");
  std::vector<int> counts(firsts.size() - 1);
  int owner = 0;
  for (const GlobalIndex ghost : ghosts) {
    while (firsts[owner + 1] <= ghost) ++owner;
    ++counts[owner];
  }
  return counts;
}

void add_at(const In<double>& values, const In<Index>& places, Index begin, Index end, const Out<double>& sums) {
  Kokkos::parallel_for(
      "sprue::halo::add_to_owners", Range(begin, end), KOKKOS_LAMBDA(Index k) { sums(places(k)) += values(k); });
}

}  // namespace

Firsts number_through(const Communicator& comm, Index owned) {
  Firsts firsts = comm.gather_each<GlobalIndex>(owned);
  firsts.insert(firsts.begin(), 0);
  std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
  return firsts;
}

struct Layout::Plan {
  Firsts firsts;
  std::vector<GlobalIndex> ghosts;
  std::optional<Mail> mail;  // none if this rank has no neighbour
  std::optional<Mail> returns;
  std::vector<int> sent_counts;  // to each neighbour
  In<Index> sent;
  Scratch<double> packed{"sprue::halo::packed"};
  std::vector<char> outgoing;
  std::vector<char> incoming;
  Out<char> destination;  // of `incoming`
};

Layout::Layout(const Communicator& comm, Firsts firsts, std::vector<GlobalIndex> ghosts)
    : comm_(comm),
      owned_(static_cast<Index>(firsts[comm.rank() + 1] - firsts[comm.rank()])),
      plan_(std::make_shared<Plan>()) {
  const std::vector<int> wanted = count_by_owner(firsts, ghosts);
  const std::vector<int> asked = comm.exchange_counts(wanted);
  plan_->firsts = std::move(firsts);
  plan_->ghosts = std::move(ghosts);
  const bool is_on_host = !runs_on_gpu || travels_through_host();
  Mail requests(comm, wanted, asked, is_on_host);
  if (requests.is_empty()) return;

  std::vector<GlobalIndex> numbers(std::accumulate(asked.begin(), asked.end(), std::size_t{0}));
  requests.post(plan_->ghosts.data(), numbers.data(), sizeof(GlobalIndex));
  requests.wait();
  std::vector<Index> places(numbers.size());
  std::transform(numbers.begin(), numbers.end(), places.begin(),
                 [start = first()](GlobalIndex number) { return static_cast<Index>(number - start); });
  plan_->sent = to_device("sprue::halo::sent", places);
  plan_->mail.emplace(comm, asked, wanted, is_on_host);
  plan_->returns = std::move(requests);
  std::copy_if(asked.begin(), asked.end(), std::back_inserter(plan_->sent_counts), [](int count) { return count > 0; });
}

const std::vector<GlobalIndex>& Layout::ghosts() const { return plan_->ghosts; }

const Firsts& Layout::firsts() const { return plan_->firsts; }

In<Index> Layout::sent() const { return plan_->sent; }

void* Layout::packing_room(std::size_t bytes) const {
  return plan_->packed.take((bytes + sizeof(double) - 1) / sizeof(double)).data();
}

void Layout::begin_update(const Out<double>& array, int width) const {
  Out<double> packed;
  if (plan_->sent.size() > 0)
    gather(array, width, plan_->sent, packed = plan_->packed.take(plan_->sent.size() * width));
  begin_exchange(packed.data(), array.data() + static_cast<Offset>(owned_) * width, width * sizeof(double));
}

void Layout::begin_exchange(const void* outgoing, void* incoming, std::size_t bytes_each) const {
  ++meter().exchanges;
  if (plan_->mail)
    post(*plan_->mail, In<char>(static_cast<const char*>(outgoing), plan_->sent.size() * bytes_each),
         Out<char>(static_cast<char*>(incoming), plan_->ghosts.size() * bytes_each), bytes_each);
}

void Layout::end_update() const {
  if (plan_->mail) wait(*plan_->mail);
}

void Layout::add_to_owners(const In<double>& of_ghosts, const Out<double>& owned) const {
  ++meter().exchanges;
  Plan& plan = *plan_;
  if (!plan.returns) return;
  const Out<double> arrived = plan.packed.take(plan.sent.size());
  post(*plan.returns, In<char>(reinterpret_cast<const char*>(of_ghosts.data()), of_ghosts.size() * sizeof(double)),
       Out<char>(reinterpret_cast<char*>(arrived.data()), arrived.size() * sizeof(double)), sizeof(double));
  wait(*plan.returns);
  // An entry may come from several ranks, but only once from each.
  Index begin = 0;
  for (const int count : plan.sent_counts) {
    add_at(arrived, plan.sent, begin, begin + count, owned);
    begin += count;
  }
}

void Layout::post(Mail& mail, const In<char>& outgoing, const Out<char>& incoming, std::size_t bytes_each) const {
  if (!travels_through_host()) {
    if (runs_on_gpu) Kokkos::fence();
    return mail.post(outgoing.data(), incoming.data(), bytes_each);
  }
  Plan& plan = *plan_;
  plan.outgoing.resize(outgoing.size());
  plan.incoming.resize(incoming.size());
  plan.destination = incoming;
  Kokkos::deep_copy(HostBytes(plan.outgoing.data(), outgoing.size()), outgoing);
  mail.post(plan.outgoing.data(), plan.incoming.data(), bytes_each);
}

void Layout::wait(Mail& mail) const {
  mail.wait();
  if (travels_through_host())
    Kokkos::deep_copy(plan_->destination, HostBytes(plan_->incoming.data(), plan_->incoming.size()));
}

}  // namespace sprue
