#include "physics/infusion/responses.hpp"

#include <algorithm>

#include "linalg/dense/symmetric.hpp"

namespace sprue::infusion {
namespace {

constexpr int most_newton_steps = 200;
// Newton's method may change a pressure by this factor in one step, and by its power in all.
constexpr double boldest_step = 2;
constexpr double most_compression = 1e8;

// The share of its whole rise that a pressure has on average, if it relaxes `rate` times over. It goes from a half,
// which is of second order, to all of it, which cannot overshoot.
double mean_share(double rate) { return rate < 1e-3 ? 0.5 : -1 / std::expm1(-rate) - 1 / rate; }

}  // namespace

Responses::Responses(const std::vector<Index>& floating, Index ports, const std::vector<std::vector<double>>& outflows)
    : sets_(floating), gates_(count_of(floating)) {
  for (Index pocket = 0; size() < count_of(outflows); ++pocket) sets_.push_back(ports + pocket);
  for (Index a = 0; a < size(); ++a)
    for (Index b = 0; b < size(); ++b) couplings_.push_back((outflows[a][sets_[b]] + outflows[b][sets_[a]]) / 2);
}

double Responses::effect_on(Index unknown, const std::vector<double>& values) const {
  double sum = 0;
  for (Index other = 0; other < size(); ++other) sum += couplings_[unknown * size() + other] * values[other];
  return sum;
}

std::vector<double> Responses::without(const std::vector<double>& values, std::vector<double> outflows) const {
  for (Index a = 0; a < size(); ++a) outflows[sets_[a]] -= effect_on(a, values);
  return outflows;
}

double Responses::flow_of(const std::vector<double>& changes) const {
  double flow = 0;
  for (Index a = 0; a < size(); ++a) flow += std::abs(couplings_[a * size() + a] * changes[a]);
  return flow;
}

std::vector<double> Responses::hoses(const Span& span) const {
  std::vector<double> conductances(gates_);
  for (Index a = 0; a < gates_; ++a) conductances[a] = span.supplies[sets_[a]].conductance;
  return conductances;
}

std::vector<double> Responses::solve(const std::vector<PortState>& ports, const std::vector<double>& diagonal,
                                     const std::vector<double>& sides) const {
  const auto is_free = [&](Index a) { return a < gates_ ? ports[sets_[a]].is_full : a < count_of(diagonal); };
  linalg::SmallSymmetric matrix(size());
  for (Index a = 0; a < size(); ++a)
    for (Index b = 0; b < size(); ++b)
      if (is_free(a) && is_free(b)) matrix(a, b) = couplings_[a * size() + b] + (a == b ? diagonal[a] : 0);
  return matrix.solve(sides);
}

// Newton's method on Boyle's law, with the pockets' pressures at the end of the step as its unknowns.
std::vector<double> Responses::compress(const Span& span, const Snapshot& start, const std::vector<double>& shortfalls,
                                        Snapshot& end) const {
  std::vector<double> values;
  for (int step = 0; step < most_newton_steps; ++step) {
    std::vector<double> diagonal = hoses(span);
    std::vector<double> sides = shortfalls;
    std::vector<double> weights;
    for (Index a = gates_; a < size() && span.fluid_time > 0; ++a) {
      const Pocket& pocket = end.pockets[a - gates_];
      const double compliance = pocket.air > 0 ? pocket.air / (pocket.pressure * pocket.pressure) : 1;
      weights.push_back(span.fluid_time * mean_share(span.fluid_time * couplings_[a * size() + a] / compliance));
      diagonal.push_back(compliance / weights.back());
      sides[a] += pocket.air / pocket.pressure + compliance * (pocket.pressure - start.pockets[a - gates_].pressure);
    }
    values = solve(end.ports, diagonal, sides);
    double change = 0;
    for (Index k = 0; k < count_of(weights); ++k) {
      const double first = start.pockets[k].pressure;
      double& pressure = end.pockets[k].pressure;
      const double next = std::min(
          std::clamp(first + values[gates_ + k] / weights[k], pressure / boldest_step, pressure * boldest_step),
          most_compression * first);
      change = std::max(change, std::abs(next / pressure - 1));
      pressure = next;
      values[gates_ + k] = weights[k] * (next - first);
    }
    if (change < 1e-12) break;
  }
  return values;
}

// A pump builds no pressure until its own nodes are full. One that does may fill another's.
std::vector<double> Responses::of_step(const Span& span, const std::vector<Drive>& drives, const Snapshot& start,
                                       const std::vector<double>& rooms, const std::vector<double>& port_volumes,
                                       Snapshot& end) const {
  const auto negligible = [&](Index port) { return negligible_room * port_volumes[port]; };
  std::vector<double> shortfalls(size());
  for (Index a = 0; a < size(); ++a) shortfalls[a] = -rooms[sets_[a]];
  for (Index a = 0; a < gates_; ++a) {
    const Supply& supply = span.supplies[sets_[a]];
    const PortState& before = start.ports[sets_[a]];
    const bool is_pump = drives[sets_[a]] == Drive::pump;
    shortfalls[a] += is_pump ? supply.amount : supply.conductance * supply.amount + before.room;
    end.ports[sets_[a]].is_full = !is_pump || before.is_full || before.room <= negligible(sets_[a]);
  }
  end.pockets = start.pockets;
  std::vector<double> values;
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    values = compress(span, start, shortfalls, end);
    for (Index a = 0; a < gates_; ++a)
      if (bool& is_full = end.ports[sets_[a]].is_full; !is_full)
        has_changed |= is_full = shortfalls[a] - effect_on(a, values) > negligible(sets_[a]);
  }
  return values;
}

std::vector<double> Responses::of_instant(const Span& span, const std::vector<double>& outflows,
                                          const Snapshot& end) const {
  std::vector<double> sides(size());
  for (Index a = 0; a < gates_; ++a) {
    const Supply& supply = span.supplies[sets_[a]];
    sides[a] = (supply.conductance > 0 ? supply.conductance : 1) * supply.rate - outflows[sets_[a]];
  }
  std::vector<double> values = solve(end.ports, hoses(span), sides);
  values.resize(gates_);
  return values;
}

std::vector<double> Responses::rises_to_rest(const Span& span, const Snapshot& end) const {
  std::vector<double> diagonal = hoses(span);
  diagonal.resize(size());
  std::vector<double> sides(size());
  for (Index a = gates_; a < size(); ++a) sides[a] = end.pockets[a - gates_].inflow / span.fluidity;
  const std::vector<double> rises = solve(end.ports, diagonal, sides);
  return {rises.begin() + gates_, rises.end()};
}

}  // namespace sprue::infusion
