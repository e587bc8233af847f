#include "physics/infusion/wet_system.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/words.hpp"
#include "linalg/dense/symmetric.hpp"

namespace sprue::infusion {
namespace {

// However short a step is, its solves need be no more exact than those of one that moves this share of the resin.
constexpr double shortest_step = 0.01;
// However much flows through to a vent, they must be as exact as those of one that fills this share of the part.
constexpr double longest_step = 0.1;

// A pass of the search for the wet set gains about two digits, so its solve needs no more.
constexpr double rough_reduction = 1e-2;
// Multigrid's coarse levels serve as long as the front stays within a layer of them, but for this many nodes.
constexpr Index most_deep_changes = 16;

void mark_unknowns(const In<Index>& holder, const In<Flag>& wet, const Out<Flag>& is_unknown) {
  Kokkos::parallel_for(
      "sprue::infusion::mark_unknowns", Range(0, size_of(holder)),
      KOKKOS_LAMBDA(Index node) { is_unknown(node) = holder(node) == free_node ? wet(node) : 0; });
}

void impose(const In<Index>& holder, const In<Flag>& is_unknown, const In<double>& port_values, const Out<double>& x) {
  Kokkos::parallel_for(
      "sprue::infusion::impose", Range(0, size_of(x)), KOKKOS_LAMBDA(Index node) {
        if (is_unknown(node) == 0) x(node) = holder(node) >= 0 ? port_values(holder(node)) : 0;
      });
}

// The nodes that have joined or left the unknowns, and have no neighbour that was and is one.
Index count_deep_changes(const linalg::Csr& conductance, const In<Index>& old_rows, const In<Flag>& is_unknown) {
  Index count = 0;
  Kokkos::parallel_reduce(
      "sprue::infusion::count_deep_changes", Range(0, conductance.rows()),
      KOKKOS_LAMBDA(Index node, Index & sum) {
        if ((old_rows(node) != none) == (is_unknown(node) != 0)) return;
        for (Offset k = conductance.starts(node); k < conductance.starts(node + 1); ++k)
          if (old_rows(conductance.columns(k)) != none && is_unknown(conductance.columns(k)) != 0) return;
        ++sum;
      },
      count);
  return count;
}

double sum_of_magnitudes(const std::vector<double>& values) {
  double sum = 0;
  for (const double value : values) sum += std::abs(value);
  return sum;
}

std::string explain(const linalg::Outcome& outcome) {
  if (std::isfinite(outcome.residual))
    return "the linear solver had not converged after " + words::count(outcome.iterations, "iteration");
  return "the linear solver broke down";
}

}  // namespace

WetSystem::WetSystem(const Mould& mould, const linalg::Settings& settings)
    : mould_(mould),
      is_unknown_("sprue::infusion::is_unknown", mould.layout().size()),
      solver_(settings),
      set_up_rows_("sprue::infusion::set_up_rows", mould.layout().size()),
      old_rows_("sprue::infusion::old_rows", mould.layout().owned()),
      held_pressure_("sprue::infusion::held_pressure", mould.layout().size()),
      load_("sprue::infusion::load", mould.layout().owned()),
      packed_("sprue::infusion::packed", mould.layout().size()) {}

// Old guesses are wiped, so that wet regions which no open gate reaches are at exactly zero and their fronts at rest.
void WetSystem::set_conditions(const Conditions& conditions) {
  conditions_ = &conditions;
  fingerprint_.reset();
  set_all(held_pressure_, 0);
  pump_response_.clear();
  for (std::size_t k = 0; k < conditions.pumps.size(); ++k)
    pump_response_.emplace_back("sprue::infusion::pump_response", mould_.layout().size());
}

void WetSystem::set_wet(const In<Flag>& wet, GlobalIndex fingerprint) {
  if (fingerprint_ == fingerprint) return;
  const bool is_first = !std::exchange(fingerprint_, fingerprint);
  mark_unknowns(conditions_->holder, wet, is_unknown_);
  const linalg::Matrix matrix =
      submatrix_.select(mould_.darcy.conductance.rows(), head(is_unknown_, mould_.layout().owned()));
  packed_size_ = matrix.layout.size();
  if (!is_first &&
      mould_.comm().sum(count_deep_changes(mould_.conductance(), set_up_rows_, is_unknown_)) <= most_deep_changes) {
    gather(In<Index>(set_up_rows_), submatrix_.places(), old_rows_);
    solver_.set_similar_matrix(matrix, head(old_rows_, matrix.rows()));
  } else {
    Kokkos::deep_copy(Exec(), set_up_rows_, submatrix_.new_places());
    solver_.set_matrix(matrix);
  }
}

std::vector<double> WetSystem::held_pressures(double factor) const {
  std::vector<double> values;
  for (const PortSetting& port : conditions_->ports)
    values.push_back(port.drive == Drive::pressure ? factor * port.value : 0);
  return values;
}

// Solves K x = -room on the wet set, or K x = 0 if `room` is empty, and returns the sum of K x over each port.
//
// The load is no measure for the residual: beside a race track or a tight strip, its terms are many thousand times
// the flow that they drive. What passes the ports is, and the guess gives an estimate of that.
std::vector<double> WetSystem::solve(const std::vector<double>& port_values, const In<double>& room, const Aim& aim,
                                     const Out<double>& x) {
  const In<Index>& places = submatrix_.places();
  const Out<double> load = head(load_, places.size());
  const Out<double> packed = head(packed_, packed_size_);
  impose(conditions_->holder, is_unknown_, port_values_.holding(port_values), x);
  submatrix_.load_of_given(x, load);
  if (room.size() > 0) {
    gather(room, places, packed);
    combine(-1, head(packed, places.size()), 1, load);
  }
  gather(In<double>(x), places, packed);

  const auto scale_of = [&](const std::vector<double>& flows) {
    return std::min(std::max(sum_of_magnitudes(flows), aim.least_scale), aim.most_scale);
  };
  std::vector<double> outflows = mould_.ports.outflows(mould_.conductance(), x);
  for (int attempt = 0; attempt < 2; ++attempt) {
    const double scale = scale_of(outflows);
    const linalg::Outcome outcome = solver_.solve(load, packed, {scale, aim.reduction});
    if (!outcome.converged) throw NotConverged(explain(outcome));
    scatter(packed, places, x);
    mould_.layout().update_ghosts(x);
    outflows = mould_.ports.outflows(mould_.conductance(), x);
    if (scale_of(outflows) > scale / 100) break;
  }
  return outflows;
}

// The values at which the pumps whose nodes are full put out their shortfalls. The other pumps are at 0.
std::vector<double> WetSystem::pump_values(const std::vector<double>& shortfalls,
                                           const std::vector<PortState>& ports) const {
  const std::vector<Index>& pumps = conditions_->pumps;
  linalg::SmallSymmetric response(count_of(pumps));
  for (Index a = 0; a < count_of(pumps); ++a)
    for (Index b = 0; b < count_of(pumps); ++b)
      if (ports[pumps[a]].is_full && ports[pumps[b]].is_full)
        response(a, b) = (pump_outflows_[a][pumps[b]] + pump_outflows_[b][pumps[a]]) / 2;
  return response.solve(shortfalls);
}

// A pump builds no pressure until its own nodes are full. One that does may fill another's.
std::vector<double> WetSystem::pump_impulses(const Snapshot& start, double dt, const std::vector<double>& outflows,
                                             std::vector<PortState>& ports) const {
  const std::vector<Index>& pumps = conditions_->pumps;
  const auto negligible = [&](Index pump) { return negligible_room * mould_.port_volumes[pump]; };
  std::vector<double> shortfalls;
  for (const Index pump : pumps) {
    shortfalls.push_back(dt * conditions_->ports[pump].value - start.ports[pump].room - outflows[pump]);
    ports[pump].is_full = start.ports[pump].is_full || start.ports[pump].room <= negligible(pump);
  }
  std::vector<double> impulses;
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    impulses = pump_values(shortfalls, ports);
    for (std::size_t k = 0; k < pumps.size(); ++k) {
      double overflow = shortfalls[k];
      for (std::size_t other = 0; other < pumps.size(); ++other)
        overflow -= pump_outflows_[other][pumps[k]] * impulses[other];
      if (!ports[pumps[k]].is_full && overflow > negligible(pumps[k])) ports[pumps[k]].is_full = has_changed = true;
    }
  }
  return impulses;
}

void WetSystem::add_pumps(const std::vector<double>& values, const Out<double>& x) const {
  for (std::size_t k = 0; k < values.size(); ++k) combine(values[k], pump_response_[k], 1, x);
}

void WetSystem::solve_impulse(const Snapshot& start, double dt, bool is_rough, const Out<double>& impulse,
                              std::vector<PortState>& ports) {
  const std::vector<Index>& pumps = conditions_->pumps;
  const double reduction = is_rough ? rough_reduction : 0;
  const double most_volume = longest_step * mould_.volume;
  std::vector<double> values(pumps.size());
  double resin = mould_.volume - start.room_left;
  for (std::size_t k = 0; k < pumps.size(); ++k) {
    values[k] = -ports[pumps[k]].impulse;
    resin += dt * conditions_->ports[pumps[k]].value;
  }
  add_pumps(values, impulse);
  const std::vector<double> held = held_pressures(dt);
  const std::vector<double> outflows =
      solve(held, start.room, {shortest_step * resin, most_volume, reduction}, impulse);
  for (std::size_t port = 0; port < ports.size(); ++port) ports[port].impulse = held[port];

  pump_outflows_.clear();
  for (std::size_t k = 0; k < pumps.size(); ++k) {
    std::vector<double> unit(ports.size());
    unit[pumps[k]] = 1;
    pump_outflows_.push_back(solve(unit, {}, {0, most_volume / std::abs(values[k]), reduction}, pump_response_[k]));
  }

  values = pump_impulses(start, dt, outflows, ports);
  add_pumps(values, impulse);
  for (std::size_t k = 0; k < pumps.size(); ++k) ports[pumps[k]].impulse = values[k];
}

void WetSystem::solve_pressure(const Out<double>& pressure, std::vector<PortState>& ports) {
  const std::vector<Index>& pumps = conditions_->pumps;
  const std::vector<double> held = held_pressures(1);
  const std::vector<double> outflows = solve(held, {}, {}, held_pressure_);
  copy(held_pressure_, pressure);
  for (std::size_t port = 0; port < ports.size(); ++port) ports[port].pressure = held[port];

  std::vector<double> shortfalls(pumps.size());
  for (std::size_t k = 0; k < pumps.size(); ++k)
    shortfalls[k] = conditions_->ports[pumps[k]].value - outflows[pumps[k]];
  const std::vector<double> values = pump_values(shortfalls, ports);
  add_pumps(values, pressure);
  for (std::size_t k = 0; k < pumps.size(); ++k) ports[pumps[k]].pressure = values[k];
}

}  // namespace sprue::infusion
