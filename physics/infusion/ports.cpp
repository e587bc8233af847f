#include "physics/infusion/ports.hpp"

#include <algorithm>
#include <numeric>

#include "core/base/words.hpp"

namespace sprue::infusion {
namespace {

// Collective.
std::vector<Index> owned_nodes_of(const Site& site, const Domain& domain) {
  if (!site.ball) {
    const HostMesh& mesh = domain.part().mesh;
    std::vector<Index> nodes = nodes_of(mesh, find_group_or_empty(mesh, site.name));
    nodes.erase(std::lower_bound(nodes.begin(), nodes.end(), domain.nodes().owned()), nodes.end());
    return nodes;
  }
  std::vector<Index> nodes = owned_nodes_within(domain, site.ball->centre, site.ball->radius);
  if (!domain.comm().any(!nodes.empty()))
    throw InputError(
        site.name.place,
        "no node lies within " + words::length(site.ball->radius) + " of " + words::position(site.ball->centre) +
            "; the nearest is " + words::length(distance_to_nearest_node(domain, site.ball->centre)) + " away",
        "Widen the radius, refine the mesh, or move it. A position is in metres unless it carries a unit.");
  return nodes;
}

// Collective.
void claim_for_gates(const Case& setup, const Domain& domain, std::vector<Index>& port_of) {
  for (Index gate = 0; gate < count_of(setup.gates); ++gate) {
    const Site& site = setup.gates[gate].site;
    const std::vector<Index> nodes = owned_nodes_of(site, domain);
    domain.comm().agree_on([&] {
      for (const Index node : nodes)
        if (const Index other = std::exchange(port_of[node], gate); other != none)
          throw InputError(site.name.place,
                           "the gates '" + setup.gates[other].site.name.name + "' and '" + site.name.name +
                               "' share the node at " + words::position(domain.part().mesh.points[node]),
                           "A node has one gate. Move them apart, or join them into one group.");
    });
  }
}

// Collective. An edge with a vent often meets another, or a gate, in a corner. The gate keeps such a node, or else
// the vent whose name comes first, so that the deck's order does not matter.
void claim_for_vents(const Case& setup, const Domain& domain, std::vector<Index>& port_of, Log& log) {
  const Index gates = count_of(setup.gates);
  std::vector<Index> by_name(setup.vents.size());
  std::iota(by_name.begin(), by_name.end(), 0);
  std::sort(by_name.begin(), by_name.end(),
            [&](Index a, Index b) { return setup.vents[a].name.name < setup.vents[b].name.name; });
  for (const Index vent : by_name) {
    const GroupName& name = setup.vents[vent].name;
    GlobalIndex claimed = 0;
    Index rival = none;
    for (const Index node : owned_nodes_of(setup.vents[vent], domain)) {
      rival = std::max(rival, port_of[node]);
      if (port_of[node] != none) continue;
      port_of[node] = gates + vent;
      ++claimed;
    }
    rival = domain.comm().max(rival);
    if (rival == none) continue;
    const std::string other = rival < gates ? "the gate '" + setup.gates[rival].site.name.name + "'"
                                            : "the vent '" + setup.vents[rival - gates].name.name + "'";
    if (domain.comm().sum(claimed) == 0)
      throw InputError(name.place, "the vent '" + name.name + "' has no node of its own: " + other + " lies there",
                       "Move one of them.");
    log.notice("The vent '" + name.name + "' meets " + other + ", which keeps the nodes that they share.");
  }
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
void sum_by_port(const In<Index>& starts, const In<Index>& nodes, const Term& term, const Out<double>& totals) {
  using Teams = Kokkos::TeamPolicy<Exec>;
  Kokkos::parallel_for(
      "sprue::infusion::sum_by_port", Teams(size_of(totals), Kokkos::AUTO),
      KOKKOS_LAMBDA(const Teams::member_type& team) {
        const Index port = team.league_rank();
        double total = 0;
        const auto add = [&](Index k, double& sum) { sum += term(nodes(k)); };
        Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, starts(port), starts(port + 1)), add, total);
        if (team.team_rank() == 0) totals(port) = total;
      });
}

}  // namespace

Ports::Ports(const Case& setup, const Domain& domain, Log& log)
    : comm_(domain.comm()), node_counts_(setup.gates.size() + setup.vents.size()) {
  std::vector<Index> port_of(domain.nodes().size(), none);
  claim_for_gates(setup, domain, port_of);
  claim_for_vents(setup, domain, port_of, log);

  std::vector<std::vector<Index>> lists(size());
  for (Index node = 0; node < domain.nodes().owned(); ++node)
    if (port_of[node] != none) lists[port_of[node]].push_back(node);
  std::vector<Index> nodes;
  host_starts_.push_back(0);
  for (Index port = 0; port < size(); ++port) {
    nodes.insert(nodes.end(), lists[port].begin(), lists[port].end());
    host_starts_.push_back(count_of(nodes));
    node_counts_[port] = count_of(lists[port]);
  }
  comm_.sum_each(node_counts_.data(), size());

  starts_ = to_device("sprue::infusion::port_starts", host_starts_);
  nodes_ = to_device("sprue::infusion::port_nodes", nodes);
  const Out<Index> of_node = to_device("sprue::infusion::port_of_node", port_of);
  domain.nodes().update_ghosts(of_node);
  of_node_ = of_node;
  totals_ = uninitialized<double>("sprue::infusion::port_totals", size());
}

std::vector<double> Ports::sums(const In<double>& field) const {
  sum_by_port(starts_, nodes_, FieldValue{field}, totals_);
  return over_all_ranks();
}

std::vector<double> Ports::outflows(const linalg::Csr& conductance, const In<double>& x) const {
  sum_by_port(starts_, nodes_, Outflow{conductance, x}, totals_);
  return over_all_ranks();
}

std::vector<double> Ports::over_all_ranks() const {
  std::vector<double> totals = to_host(totals_);
  comm_.sum_each(totals.data(), size());
  return totals;
}

}  // namespace sprue::infusion
