#include "physics/infusion/wet_system.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/words.hpp"
#include "physics/common/tallies.hpp"

namespace sprue::infusion {
namespace {

// However short a step is, its solves need be no more exact than those of one that moves this share of the resin.
constexpr double shortest_step = 0.01;
// However much flows through to a vent, they must be as exact as those of one that fills this share of the part.
constexpr double longest_step = 0.1;

// A pass of the search for the wet set gains about two digits, so its solve needs no more.
constexpr double rough_reduction = 1e-2;
// Where the resin is at rest, the solve is measured against this share of what the heads alone would drive.
constexpr double least_scale_of_drift = 1e-4;
// Responses are solved to this share of their own flow. In a rough solve those of another wet set will do, unless
// their correction is more than `small_correction` of all that flows.
constexpr double response_tolerance = 1e-4;
constexpr double small_correction = 0.05;
// If a correction is more than this share of the one before, rough responses are too poor. That can be so between gates
// that a pipe joins.
constexpr double slow_correction = 0.1;

void mark_unknowns(const In<Index>& holder, const In<Flag>& wet, const Out<Flag>& is_unknown) {
  Kokkos::parallel_for(
      "sprue::infusion::mark_unknowns", Range(0, size_of(holder)),
      KOKKOS_LAMBDA(Index node) { is_unknown(node) = holder(node) == free_node ? wet(node) : 0; });
}

// `given` has a value for each port, and from `first_pocket` on for each pocket.
void impose(const In<Index>& holder, const In<Index>& pocket_of, const In<Flag>& is_unknown, const In<double>& given,
            Index first_pocket, const Out<double>& x) {
  Kokkos::parallel_for(
      "sprue::infusion::impose", Range(0, size_of(x)), KOKKOS_LAMBDA(Index node) {
        if (is_unknown(node) != 0) return;
        const bool is_in_pocket = holder(node) == free_node && pocket_of(node) != none;
        x(node) = holder(node) >= 0 ? given(holder(node)) : is_in_pocket ? given(first_pocket + pocket_of(node)) : 0;
      });
}

void set_floor(const In<Index>& holder, const In<Index>& pocket_of, const In<Flag>& was_wet, const In<double>& impulses,
               const Out<double>& floor) {
  Kokkos::parallel_for(
      "sprue::infusion::set_floor", Range(0, size_of(floor)), KOKKOS_LAMBDA(Index node) {
        const bool is_in_pocket = holder(node) == free_node && pocket_of(node) != none && was_wet(node) == 0;
        floor(node) = is_in_pocket ? impulses(pocket_of(node)) : 0;
      });
}

double total_flow(const std::vector<double>& values) {
  double sum = 0;
  for (const double value : values) sum += std::abs(value);
  return sum;
}

std::vector<double> joined(std::vector<double> first, const std::vector<double>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::vector<double> added(std::vector<double> sums, const std::vector<double>& more) {
  for (std::size_t k = 0; k < sums.size(); ++k) sums[k] += more[k];
  return sums;
}

std::string explain(const linalg::Outcome& outcome) {
  if (std::isfinite(outcome.residual))
    return "the linear solver had not converged after " + words::count(outcome.iterations, "iteration");
  return std::isinf(outcome.residual) ? "the linear solver diverged" : "the linear solver broke down";
}

}  // namespace

double WetSystem::Aim::scale_of(const std::vector<double>& flows) const {
  return std::min(std::max(total_flow(flows), least_scale), most_scale);
}

WetSystem::WetSystem(const Mould& mould, const Air& air, const linalg::Settings& settings)
    : mould_(mould),
      air_(air),
      is_unknown_("sprue::infusion::is_unknown", mould.layout().size()),
      tolerance_(settings.tolerance),
      solver_(mould.darcy.conductance.rows(), settings),
      pressure_("sprue::infusion::pressure", mould.layout().size()) {}

// Without the old guess, wet regions that no gate drives are at exactly zero, and their fronts at rest.
void WetSystem::forget_pressure() {
  set_all(pressure_, 0);
  floating_pressures_.assign(conditions_->floating.size(), 0);
}

void WetSystem::set_conditions(const Conditions& conditions) {
  conditions_ = &conditions;
  fingerprint_.reset();
  forget_pressure();
  responses_.reset();
  // A pump's pressure against a pocket rests on a small difference of their responses.
  needs_exact_responses_ = conditions.has_dead_end && air_.pockets().size() > 0;
  response_fields_.clear();
  for (std::size_t k = 0; k < conditions.floating.size() + air_.pockets().size(); ++k)
    response_fields_.emplace_back("sprue::infusion::response", mould_.layout().size());
}

void WetSystem::set_wet(const In<Flag>& wet, GlobalIndex fingerprint) {
  if (fingerprint_ == fingerprint) return;
  const bool has_new_values = !std::exchange(fingerprint_, fingerprint);
  response_error_ = forever;
  mark_unknowns(conditions_->holder, wet, is_unknown_);
  solver_.select(is_unknown_, has_new_values);
}

std::vector<double> WetSystem::held_values(const Span& span, double Supply::*member) const {
  std::vector<double> values(mould_.ports.size() + air_.pockets().size());
  for (Index port = 0; port < mould_.ports.size(); ++port)
    if (conditions_->drives[port] == Drive::pressure) values[port] = span.supplies[port].*member;
  return values;
}

std::vector<double> WetSystem::sums(const In<double>& load) const {
  return joined(mould_.ports.sums(load), air_.pockets().sums(load));
}

std::vector<double> WetSystem::outflows(const In<double>& x) const {
  return joined(mould_.ports.outflows(mould_.conductance(), x), air_.pockets().outflows(mould_.conductance(), x));
}

// Solves K x = -load on the wet set, and returns the sum of K x over each port and pocket.
//
// The right-hand side is no measure for the residual: beside a race track or a tight strip, its terms are many thousand
// times the flow that they drive. What passes the ports is, and the guess gives an estimate of that.
std::vector<double> WetSystem::solve(const std::vector<double>& given, const Load& load, const Aim& aim,
                                     const Out<double>& x) {
  impose(conditions_->holder, air_.pocket_of(), is_unknown_, given_.holding(given), mould_.ports.size(), x);

  const double looseness = std::max(aim.tolerance / tolerance_, 1.0);
  std::vector<double> flows = outflows(x);
  for (int attempt = 0; attempt < 2; ++attempt) {
    const double scale = aim.scale_of(flows);
    const linalg::Outcome outcome = solver_.solve(load.value_or(In<double>()), x, {looseness * scale, aim.reduction});
    if (!outcome.converged) throw NotConverged(explain(outcome));
    mould_.layout().update_ghosts(x);
    flows = outflows(x);
    if (aim.scale_of(flows) > scale / 100) break;
  }
  return flows;
}

void WetSystem::solve_responses(double tolerance) {
  if (response_error_ <= tolerance && responses_) return;
  const std::vector<Index>& floating = conditions_->floating;
  std::vector<std::vector<double>> flows;
  for (Index k = 0; k < count_of(response_fields_); ++k) {
    std::vector<double> unit(mould_.ports.size() + air_.pockets().size());
    unit[k < count_of(floating) ? floating[k] : mould_.ports.size() + k - count_of(floating)] = 1;
    flows.push_back(solve(unit, {}, {0, forever, 0, tolerance}, response_fields_[k]));
  }
  responses_.emplace(floating, mould_.ports.size(), flows);
  response_error_ = tolerance;
}

// `given` has a value for each port and pocket. The floating ones are a guess, and are replaced.
void WetSystem::solve_floating(const Load& load, const Aim& aim, const Balance& balance, std::vector<double>& given,
                               const Out<double>& x) {
  const bool is_rough = aim.reduction > 0;
  for (double last_correction = forever;;) {
    const std::vector<double> flows = solve(given, load, aim, x);
    const std::vector<double> all_flows = load ? added(flows, sums(*load)) : flows;
    std::vector<double> changes;
    const auto find_changes = [&] {
      std::vector<double> values;
      for (const Index set : responses_->sets()) values.push_back(given[set]);
      changes = balance(responses_->without(values, all_flows));
      changes.resize(values.size());
      for (std::size_t k = 0; k < values.size(); ++k) changes[k] -= values[k];
      return responses_->flow_of(changes);
    };
    const double scale = aim.scale_of(flows);
    if (!is_rough || !responses_ || find_changes() > small_correction * scale)
      solve_responses(needs_exact_responses_ ? 0 : response_tolerance);
    const double correction = find_changes();
    for (std::size_t k = 0; k < changes.size(); ++k) {
      combine(changes[k], response_fields_[k], 1, x);
      given[responses_->sets()[k]] += changes[k];
    }
    if (is_rough || !(response_error_ * correction > tolerance_ * scale)) return;
    if (correction > slow_correction * std::exchange(last_correction, correction)) needs_exact_responses_ = true;
  }
}

void WetSystem::solve_impulse(const Span& span, const Snapshot& start, const In<double>& load, bool is_rough,
                              const Out<double>& impulse, const Out<double>& floor, Snapshot& end) {
  const Index ports = mould_.ports.size();
  std::vector<double> given = held_values(span, &Supply::amount);
  double resin = mould_.volume - start.room_left;
  for (const Index gate : conditions_->floating) {
    given[gate] = end.ports[gate].impulse;
    resin += conditions_->drives[gate] == Drive::pump ? span.supplies[gate].amount : 0;
  }
  for (std::size_t k = 0; k < end.pockets.size(); ++k) given[ports + k] = end.pockets[k].impulse;

  const auto balance = [&](const std::vector<double>& rooms) {
    return responses_->of_step(span, conditions_->drives, start, rooms, mould_.port_volumes, end);
  };
  solve_floating(load, {shortest_step * resin, longest_step * mould_.volume, is_rough ? rough_reduction : 0}, balance,
                 given, impulse);

  for (Index port = 0; port < ports; ++port) end.ports[port].impulse = given[port];
  given.erase(given.begin(), given.begin() + ports);
  for (std::size_t k = 0; k < given.size(); ++k) end.pockets[k].impulse = given[k];
  if (!given.empty()) set_floor(conditions_->holder, air_.pocket_of(), start.wet, given_.holding(given), floor);
}

// Resin that no gate drives must be at exactly zero, or its fronts would not be at rest.
bool WetSystem::may_have_undriven(const Span& span, const Snapshot& part) const {
  for (Index port = 0; port < mould_.ports.size(); ++port) {
    const bool drives =
        port < mould_.gates && conditions_->drives[port] != Drive::closed && span.supplies[port].rate != 0;
    if (!drives && (part.ports[port].is_full || part.ports[port].injected != 0)) return true;
  }
  return false;
}

void WetSystem::solve_pressure(const Span& span, const Load& load, double tolerance, const Out<double>& pressure,
                               Snapshot& end) {
  const std::vector<Index>& floating = conditions_->floating;
  for (Index gate = 0; gate < mould_.gates; ++gate)
    if (conditions_->drives[gate] != Drive::closed && span.supplies[gate].rate == 0) forget_pressure();
  std::vector<double> given = held_values(span, &Supply::rate);
  for (std::size_t k = 0; k < floating.size(); ++k) given[floating[k]] = floating_pressures_[k];
  const double least_scale = load ? least_scale_of_drift * sum_of_magnitudes(mould_.comm(), *load) : 0;
  const auto balance = [&](const std::vector<double>& flows) { return responses_->of_instant(span, flows, end); };
  if (!floating.empty()) solve_floating(load, {least_scale, forever, rough_reduction}, balance, given, pressure_);
  solve_floating(load, {least_scale, forever, 0, tolerance}, balance, given, pressure_);
  if (may_have_undriven(span, end)) solver_.clear_undriven(load.value_or(In<double>()), pressure_);

  copy(pressure_, pressure);
  for (std::size_t port = 0; port < end.ports.size(); ++port) end.ports[port].pressure = given[port];
  for (std::size_t k = 0; k < floating.size(); ++k) floating_pressures_[k] = given[floating[k]];
}

}  // namespace sprue::infusion
