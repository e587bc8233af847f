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

std::vector<Circuit> circuits_of(const Pieces& pieces, const std::vector<Drive>& drives) {
  std::vector<Index> waiting;
  for (Index port = 0; port < count_of(drives); ++port)
    if (drives[port] == Drive::pump) waiting.push_back(port);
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

bool has_way_out(const Circuit& circuit, const Pieces& pieces, const std::vector<Drive>& drives) {
  for (Index port = 0; port < count_of(drives); ++port)
    if (drives[port] != Drive::closed && drives[port] != Drive::pump && drives[port] != Drive::membrane &&
        circuit.touches(pieces.of_port(port)))
      return true;
  return false;
}

In<Index> holders(const Mould& mould, const std::vector<Drive>& drives) {
  std::vector<Flag> port_is_open(drives.size());
  std::vector<Flag> piece_is_fed(mould.pieces.size());
  for (Index port = 0; port < count_of(drives); ++port) {
    if (drives[port] == Drive::closed) continue;
    port_is_open[port] = 1;
    if (port >= mould.gates) continue;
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

// When the pumps will have delivered a volume, if ever.
double time_to_pump(const Case& setup, const std::vector<Index>& pumps, double now, double volume) {
  constexpr double latest = 1e15;  // s
  double early = 0;
  double late = 1e-12;
  while (pumped_by(setup, pumps, now, now + late) < volume) {
    if (late > latest) return forever;
    early = late;
    late *= 2;
  }
  for (int k = 0; k < 52; ++k) {
    const double middle = (early + late) / 2;
    (pumped_by(setup, pumps, now, now + middle) < volume ? early : late) = middle;
  }
  return now + late;
}

// All but when the sealed circuits will be full. Under a bag, a full circuit can still swell, so its pressure has
// something to refer to.
Conditions conditions_under(const Mould& mould, std::vector<Drive> drives) {
  Conditions conditions;
  for (const Circuit& circuit : circuits_of(mould.pieces, drives)) {
    if (has_way_out(circuit, mould.pieces, drives)) continue;
    conditions.has_dead_end = true;
    if (!mould.darcy.compaction) conditions.sealed.push_back({mould.pieces.set_of(circuit.has_piece), circuit.pumps});
  }
  for (Index gate = 0; gate < mould.gates; ++gate)
    if (drives[gate] == Drive::pump || drives[gate] == Drive::hose) conditions.floating.push_back(gate);
  conditions.holder = holders(mould, drives);
  conditions.drives = std::move(drives);
  return conditions;
}

}  // namespace

double open_room(const Mould& mould, const Snapshot& part) {
  double room = part.room_left - (mould.volume - mould.reachable_volume);
  for (const Pocket& pocket : part.pockets) room -= pocket.volume;
  return room;
}

Conditions make_conditions(const Case& setup, const Mould& mould, std::vector<Drive> drives, const Snapshot& now) {
  for (const Circuit& circuit : circuits_of(mould.pieces, drives)) {
    if (has_way_out(circuit, mould.pieces, drives)) continue;
    const PieceSet pieces = mould.pieces.set_of(circuit.has_piece);
    if (mould.pieces.sum(pieces, now.room) <= negligible_room * mould.pieces.sum(pieces, mould.darcy.pore_volume))
      for (const Index pump : circuit.pumps) drives[pump] = Drive::closed;
  }
  Conditions conditions = conditions_under(mould, std::move(drives));
  for (SealedCircuit& circuit : conditions.sealed)
    circuit.full_at = time_to_pump(setup, circuit.pumps, now.time, mould.pieces.sum(circuit.pieces, now.room));
  return conditions;
}

void keep(Archive& archive, const Mould& mould, Conditions& conditions) {
  archive.keep("conditions.drives", conditions.drives);
  if (archive.is_loading()) conditions = conditions_under(mould, conditions.drives);
  for (SealedCircuit& circuit : conditions.sealed)
    archive.keep("conditions.full_at." + std::to_string(circuit.pumps.front()), circuit.full_at);
}

}  // namespace sprue::infusion
