#include "physics/infusion/conditions.hpp"

#include <algorithm>

namespace sprue::infusion {
namespace {

// Pumps, and the pieces that they join.
struct Circuit {
  std::vector<Index> pumps;
  std::vector<Flag> has_piece;

  bool touches(const std::vector<Index>& pieces) const {
    return std::any_of(pieces.begin(), pieces.end(), [&](Index piece) { return has_piece[piece] != 0; });
  }
};

std::vector<Circuit> circuits_of(const Pieces& pieces, const std::vector<PortSetting>& ports) {
  std::vector<Index> waiting;
  for (Index port = 0; port < count_of(ports); ++port)
    if (ports[port].drive == Drive::pump) waiting.push_back(port);
  std::vector<Circuit> circuits;
  while (!waiting.empty()) {
    Circuit& circuit = circuits.emplace_back(Circuit{{}, std::vector<Flag>(pieces.size())});
    for (auto next = waiting.begin(); next != waiting.end();) {
      circuit.pumps.push_back(*next);
      for (const Index piece : pieces.of_port(*next)) circuit.has_piece[piece] = 1;
      waiting.erase(next);
      next = std::find_if(waiting.begin(), waiting.end(),
                          [&](Index pump) { return circuit.touches(pieces.of_port(pump)); });
    }
  }
  return circuits;
}

bool has_way_out(const Circuit& circuit, const Pieces& pieces, const std::vector<PortSetting>& ports) {
  for (Index port = 0; port < count_of(ports); ++port)
    if ((ports[port].drive == Drive::pressure || ports[port].drive == Drive::vent) &&
        circuit.touches(pieces.of_port(port)))
      return true;
  return false;
}

In<Index> holders(const Mould& mould, const std::vector<PortSetting>& ports) {
  std::vector<Flag> port_is_open(ports.size());
  std::vector<Flag> piece_is_fed(mould.pieces.size());
  for (Index port = 0; port < count_of(ports); ++port) {
    if (ports[port].drive == Drive::closed) continue;
    port_is_open[port] = 1;
    if (ports[port].drive == Drive::vent) continue;
    for (const Index piece : mould.pieces.of_port(port)) piece_is_fed[piece] = 1;
  }
  const In<Flag> is_open = to_device("sprue::infusion::port_is_open", port_is_open);
  const PieceSet fed = mould.pieces.set_of(piece_is_fed);
  const In<Index> port_of = mould.ports.of_node();
  const auto holder = uninitialized<Index>("sprue::infusion::holder", port_of.size());
  Kokkos::parallel_for(
      "sprue::infusion::assign_holders", Range(0, size_of(holder)), KOKKOS_LAMBDA(Index node) {
        const Index port = port_of(node);
        if (port != none && is_open(port) != 0)
          holder(node) = port;
        else
          holder(node) = fed.holds(node) ? Index{free_node} : Index{idle_node};
      });
  return holder;
}

}  // namespace

Conditions make_conditions(const Mould& mould, std::vector<PortSetting> ports, const Snapshot& now) {
  Conditions conditions;
  for (const Circuit& circuit : circuits_of(mould.pieces, ports)) {
    if (!has_way_out(circuit, mould.pieces, ports)) {
      const PieceSet pieces = mould.pieces.set_of(circuit.has_piece);
      const double room = mould.pieces.sum(pieces, now.room);
      if (room <= negligible_room * mould.pieces.sum(pieces, mould.darcy.pore_volume)) {
        for (const Index pump : circuit.pumps) ports[pump] = {};
        continue;
      }
      double flow_rate = 0;
      for (const Index pump : circuit.pumps) flow_rate += ports[pump].value;
      conditions.sealed.push_back({pieces, now.time + room / flow_rate});
    }
    conditions.pumps.insert(conditions.pumps.end(), circuit.pumps.begin(), circuit.pumps.end());
  }
  conditions.holder = holders(mould, ports);
  conditions.ports = std::move(ports);
  return conditions;
}

}  // namespace sprue::infusion
