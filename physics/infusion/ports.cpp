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
  std::vector<Index> nodes = owned_nodes_within(domain, site.ball->centre, site.ball->reach());
  if (!domain.comm().any(!nodes.empty()))
    throw InputError(site.name.place,
                     "no node lies within " + words::length(site.ball->radius) + " of " +
                         words::position(site.ball->centre) + "; the nearest is " +
                         words::length(distance_to_nearest_node(domain, site.ball->centre)) + " away",
                     "Widen the radius, refine the mesh, move it, or add snap: true. A position is in metres unless it "
                     "carries a unit.");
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
            [&](Index a, Index b) { return setup.vents[a].site.name.name < setup.vents[b].site.name.name; });
  for (const Index vent : by_name) {
    if (setup.vents[vent].is_membrane) continue;
    const GroupName& name = setup.vents[vent].site.name;
    GlobalIndex claimed = 0;
    Index rival = none;
    for (const Index node : owned_nodes_of(setup.vents[vent].site, domain)) {
      rival = std::max(rival, port_of[node]);
      if (port_of[node] != none) continue;
      port_of[node] = gates + vent;
      ++claimed;
    }
    rival = domain.comm().max(rival);
    if (rival == none) continue;
    const std::string other = rival < gates ? "the gate '" + setup.gates[rival].site.name.name + "'"
                                            : "the vent '" + setup.vents[rival - gates].site.name.name + "'";
    if (domain.comm().sum(claimed) == 0)
      throw InputError(name.place, "the vent '" + name.name + "' has no node of its own: " + other + " lies there",
                       "Move one of them.");
    log.notice("The vent '" + name.name + "' meets " + other + ", which keeps the nodes that they share.");
  }
}

// Collective.
std::vector<Index> claim(const Case& setup, const Domain& domain, Log& log) {
  std::vector<Index> port_of(domain.nodes().size(), none);
  claim_for_gates(setup, domain, port_of);
  claim_for_vents(setup, domain, port_of, log);
  return port_of;
}

std::vector<std::vector<Index>> lists_of(const Case& setup, const Domain& domain, const std::vector<Index>& port_of) {
  std::vector<std::vector<Index>> lists(setup.gates.size() + setup.vents.size());
  for (Index node = 0; node < domain.nodes().owned(); ++node)
    if (port_of[node] != none) lists[port_of[node]].push_back(node);
  return lists;
}

// Collective.
std::vector<std::vector<Index>> airways_of(const Case& setup, const Domain& domain) {
  std::vector<std::vector<Index>> lists(setup.vents.size());
  for (std::size_t vent = 0; vent < lists.size(); ++vent) lists[vent] = owned_nodes_of(setup.vents[vent].site, domain);
  return lists;
}

}  // namespace

Ports::Ports(const Case& setup, const Domain& domain, Log& log) : Ports(setup, domain, claim(setup, domain, log)) {}

Ports::Ports(const Case& setup, const Domain& domain, const std::vector<Index>& port_of)
    : NodeSets(domain.comm(), lists_of(setup, domain, port_of)), airways_(domain.comm(), airways_of(setup, domain)) {
  const Communicator& comm = domain.comm();
  const Out<Index> of_node = to_device("sprue::infusion::port_of_node", port_of);
  domain.nodes().update_ghosts(of_node);
  of_node_ = of_node;
  const Index gates = count_of(setup.gates);
  for (Index port = 0; port < size(); ++port) {
    const bool is_membrane = port >= gates && setup.vents[port - gates].is_membrane;
    node_counts_.push_back(comm.sum<GlobalIndex>(size_of(is_membrane ? airways_.nodes(port - gates) : nodes(port))));
  }
  top_heads_.assign(gates, std::numeric_limits<double>::lowest());
  for (Index node = 0; node < domain.nodes().owned(); ++node)
    if (const Index gate = port_of[node]; gate != none && gate < gates)
      top_heads_[gate] = std::max(top_heads_[gate], -dot(setup.weight(), domain.part().mesh.points[node]));
  for (Index gate = 0; gate < gates; ++gate) {
    const std::optional<double>& height = setup.gates[gate].height;
    top_heads_[gate] = height ? norm(setup.weight()) * *height : comm.max(top_heads_[gate]);
  }
}

}  // namespace sprue::infusion
