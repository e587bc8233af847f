#include "physics/infusion/node_sets.hpp"

namespace sprue::infusion {
namespace {

std::vector<Index> starts_of(const std::vector<std::vector<Index>>& lists) {
  std::vector<Index> starts{0};
  for (const std::vector<Index>& list : lists) starts.push_back(starts.back() + count_of(list));
  return starts;
}

In<Index> joined(const std::vector<std::vector<Index>>& lists) {
  std::vector<Index> nodes;
  for (const std::vector<Index>& list : lists) nodes.insert(nodes.end(), list.begin(), list.end());
  return to_device("sprue::infusion::set_nodes", nodes);
}

struct FieldValue {
  In<double> field;
  KOKKOS_INLINE_FUNCTION double operator()(Index node) const { return field(node); }
};

struct Outflow {
  linalg::Csr conductance;
  In<double> x;
  KOKKOS_INLINE_FUNCTION double operator()(Index node) const { return conductance.row_times(node, x); }
};

template <class Term>
void sum_by_set(const In<Index>& starts, const In<Index>& nodes, const Term& term, const Out<double>& totals) {
  using Teams = Kokkos::TeamPolicy<Exec>;
  Kokkos::parallel_for(
      "sprue::infusion::sum_by_set", Teams(size_of(totals), Kokkos::AUTO),
      KOKKOS_LAMBDA(const Teams::member_type& team) {
        const Index set = team.league_rank();
        double total = 0;
        const auto add = [&](Index k, double& sum) { sum += term(nodes(k)); };
        Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, starts(set), starts(set + 1)), add, total);
        if (team.team_rank() == 0) totals(set) = total;
      });
}

}  // namespace

NodeSets::NodeSets(const Communicator& comm, std::vector<Index> starts, In<Index> nodes)
    : comm_(comm),
      host_starts_(std::move(starts)),
      starts_(to_device("sprue::infusion::set_starts", host_starts_)),
      nodes_(std::move(nodes)),
      totals_(uninitialized<double>("sprue::infusion::set_totals", size())) {}

NodeSets::NodeSets(const Communicator& comm, const std::vector<std::vector<Index>>& lists)
    : NodeSets(comm, starts_of(lists), joined(lists)) {}

std::vector<double> NodeSets::sums(const In<double>& field) const {
  if (size() == 0) return {};
  sum_by_set(starts_, nodes_, FieldValue{field}, totals_);
  return over_all_ranks();
}

std::vector<double> NodeSets::outflows(const linalg::Csr& conductance, const In<double>& x) const {
  if (size() == 0) return {};
  sum_by_set(starts_, nodes_, Outflow{conductance, x}, totals_);
  return over_all_ranks();
}

std::vector<double> NodeSets::over_all_ranks() const {
  std::vector<double> totals = to_host(totals_);
  comm_.sum_each(totals.data(), size());
  return totals;
}

}  // namespace sprue::infusion
