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
// Multigrid's coarse levels serve as long as the front stays within a layer of them, but for this many nodes.
constexpr Index most_deep_changes = 16;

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
  return "the linear solver broke down";
}

}  // namespace

WetSystem::WetSystem(const Mould& mould, const Air& air, const linalg::Settings& settings)
    : mould_(mould),
      air_(air),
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
  response_fields_.clear();
  for (std::size_t k = 0; k < conditions.floating.size() + air_.pockets().size(); ++k)
    response_fields_.emplace_back("sprue::infusion::response", mould_.layout().size());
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

// Solves K x = -load on the wet set, where the load may be empty, and returns the sum of K x over each port and pocket.
//
// The right-hand side is no measure for the residual: beside a race track or a tight strip, its terms are many thousand
// times the flow that they drive. What passes the ports is, and the guess gives an estimate of that.
std::vector<double> WetSystem::solve(const std::vector<double>& given, const In<double>& load, const Aim& aim,
                                     const Out<double>& x) {
  const In<Index>& places = submatrix_.places();
  const Out<double> side = head(load_, places.size());
  const Out<double> packed = head(packed_, packed_size_);
  impose(conditions_->holder, air_.pocket_of(), is_unknown_, given_.holding(given), mould_.ports.size(), x);
  submatrix_.load_of_given(x, side);
  if (load.size() > 0) {
    gather(load, places, packed);
    combine(-1, head(packed, places.size()), 1, side);
  }
  gather(In<double>(x), places, packed);

  const auto scale_of = [&](const std::vector<double>& flows) {
    return std::min(std::max(total_flow(flows), aim.least_scale), aim.most_scale);
  };
  std::vector<double> flows = outflows(x);
  for (int attempt = 0; attempt < 2; ++attempt) {
    const double scale = scale_of(flows);
    const linalg::Outcome outcome = solver_.solve(side, packed, {scale, aim.reduction});
    if (!outcome.converged) throw NotConverged(explain(outcome));
    scatter(packed, places, x);
    mould_.layout().update_ghosts(x);
    flows = outflows(x);
    if (scale_of(flows) > scale / 100) break;
  }
  return flows;
}

void WetSystem::add_responses(const std::vector<double>& values, const Out<double>& x) const {
  for (std::size_t k = 0; k < values.size(); ++k) combine(values[k], response_fields_[k], 1, x);
}

void WetSystem::solve_impulse(const Span& span, const Snapshot& start, const In<double>& load, bool is_rough,
                              const Out<double>& impulse, const Out<double>& floor, Snapshot& end) {
  const std::vector<Index>& floating = conditions_->floating;
  const double reduction = is_rough ? rough_reduction : 0;
  const double most_volume = longest_step * mould_.volume;
  std::vector<double> values;
  double resin = mould_.volume - start.room_left;
  for (const Index gate : floating) {
    values.push_back(-end.ports[gate].impulse);
    resin += conditions_->drives[gate] == Drive::pump ? span.supplies[gate].amount : 0;
  }
  for (const Pocket& pocket : end.pockets) values.push_back(-pocket.impulse);
  add_responses(values, impulse);

  const std::vector<double> held = held_values(span, &Supply::amount);
  const std::vector<double> rooms =
      added(solve(held, load, {shortest_step * resin, most_volume, reduction}, impulse), sums(load));
  std::vector<std::vector<double>> flows;
  for (Index k = 0; k < count_of(values); ++k) {
    std::vector<double> unit(held.size());
    unit[k < count_of(floating) ? floating[k] : mould_.ports.size() + k - count_of(floating)] = 1;
    flows.push_back(solve(unit, {}, {0, most_volume / std::abs(values[k]), reduction}, response_fields_[k]));
  }
  responses_.emplace(floating, mould_.ports.size(), flows);
  values = responses_->of_step(span, conditions_->drives, start, rooms, mould_.port_volumes, end);
  add_responses(values, impulse);

  for (std::size_t port = 0; port < end.ports.size(); ++port) end.ports[port].impulse = held[port];
  for (std::size_t k = 0; k < floating.size(); ++k) end.ports[floating[k]].impulse = values[k];
  values.erase(values.begin(), values.begin() + count_of(floating));
  for (std::size_t k = 0; k < values.size(); ++k) end.pockets[k].impulse = values[k];
  if (!values.empty()) set_floor(conditions_->holder, air_.pocket_of(), start.wet, given_.holding(values), floor);
}

void WetSystem::solve_pressure(const Span& span, const std::optional<In<double>>& load, const Out<double>& pressure,
                               Snapshot& end) {
  const std::vector<double> held = held_values(span, &Supply::rate);
  const double least_scale = load ? least_scale_of_drift * sum_of_magnitudes(mould_.comm(), *load) : 0;
  std::vector<double> flows = solve(held, load.value_or(In<double>()), {least_scale}, held_pressure_);
  if (load) flows = added(flows, sums(*load));
  const std::vector<double> values = responses_->of_instant(span, flows, end);
  copy(held_pressure_, pressure);
  add_responses(values, pressure);
  for (std::size_t port = 0; port < end.ports.size(); ++port) end.ports[port].pressure = held[port];
  for (std::size_t k = 0; k < values.size(); ++k) end.ports[conditions_->floating[k]].pressure = values[k];
}

}  // namespace sprue::infusion
