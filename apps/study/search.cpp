// A search first spreads runs over the whole box, since a fill time has many local minima. From the best of them it
// follows a model of the objective: BOBYQA's quadratic one, or with limits COBYLA's linear ones. Those are quick where
// all is smooth, and stall at a kink or a jump, such as where another corner becomes the last to fill. So Nelder and
// Mead's simplex, which only compares, goes on from there for as long as it gains. Runs that are left
// go to further descents, from the best of the first points that lie apart from all that were followed.
#include "apps/study/search.hpp"

#include <algorithm>
#include <cmath>
#include <exception>
#include <map>
#include <memory>

#include <nlopt.h>

#include "apps/study/sampling.hpp"

namespace sprue::study {
namespace {

// Each searched variable, as a share of its range.
using Point = std::vector<double>;

class Search {
 public:
  Search(Ledger& ledger, int combination, int budget)
      : ledger_(ledger),
        plan_(ledger.plan()),
        goal_(plan_.goal.value()),
        size_(plan_.searched_count()),
        combination_(combination),
        last_run_(count_of(ledger.trials()) + budget) {}

  bool run() {
    explore(std::max(1, std::min(runs_left() / 4, explored_a_dimension * size_)));
    if (lead_.trial == nullptr || !lead_.trial->is_fit())
      explore(lead_.trial == nullptr ? runs_left() : runs_left() / 3);
    if (lead_.trial == nullptr) return false;
    settle();
    const bool has_settled = is_good_enough() || runs_left() > 0;
    const Trial* best = lead_.trial;
    for (int in_vain = 0; in_vain < most_descents_in_vain && !must_end() && take_fresh_lead();) {
      settle();
      in_vain = gains_on(*best) ? 0 : in_vain + 1;
      if (lead_.trial->is_better_than(*best)) best = lead_.trial;
    }
    return has_settled;
  }

 private:
  static constexpr int explored_a_dimension = 8;
  static constexpr int most_descents_in_vain = 3;
  static constexpr double first_step = 0.15;

  struct Found {
    Point point;
    const Trial* trial = nullptr;
  };

  bool gains_on(const Trial& other) const {
    const Trial& lead = *lead_.trial;
    return lead.excess != other.excess ? lead.excess < other.excess
                                       : other.cost - lead.cost > plan_.tolerance * std::abs(other.cost);
  }

  void settle() {
    followed_.push_back(lead_.point);
    descend(plan_.limits.empty() ? NLOPT_LN_BOBYQA : NLOPT_LN_COBYLA, first_step);
    for (bool gains = true; gains && !must_end();) {
      const Trial& before = *lead_.trial;
      descend(NLOPT_LN_NELDERMEAD, std::max(first_step / 4, 2 * plan_.tolerance));
      gains = gains_on(before);
    }
    followed_.push_back(lead_.point);
  }

  bool take_fresh_lead() {
    const auto is_apart = [](const Point& a, const Point& b) {
      return !std::equal(a.begin(), a.end(), b.begin(),
                         [](double p, double q) { return std::abs(p - q) < 2 * first_step; });
    };
    const Found* fresh = nullptr;
    for (const Found& found : explored_)
      if ((fresh == nullptr || found.trial->is_better_than(*fresh->trial)) &&
          std::all_of(followed_.begin(), followed_.end(), [&](const Point& old) { return is_apart(old, found.point); }))
        fresh = &found;
    if (fresh != nullptr) lead_ = *fresh;
    return fresh != nullptr;
  }

  int runs_left() const { return last_run_ - count_of(ledger_.trials()); }

  bool is_good_enough() const {
    return goal_.good_enough && lead_.trial != nullptr && lead_.trial->is_fit() &&
           lead_.trial->cost <= goal_.cost_of(*goal_.good_enough);
  }

  bool must_end() const { return runs_left() <= 0 || is_good_enough(); }

  // Points that round to the same values are one design.
  Point values_at(const Point& point) const {
    Point values;
    for (const Variable& variable : plan_.variables)
      if (!variable.is_swept()) values.push_back(variable.at(point[values.size()]).number);
    return values;
  }

  void try_all(const std::vector<Point>& points) {
    std::vector<Point> fresh;
    for (const Point& point : points)
      if (known_.emplace(values_at(point), nullptr).second) fresh.push_back(point);
    const std::size_t first = ledger_.trials().size();
    ledger_.run(count_of(fresh), [&](int k) { return plan_.design(combination_, fresh[k]); });
    for (std::size_t k = 0; k < fresh.size(); ++k) known_[values_at(fresh[k])] = &ledger_.trials()[first + k];
    for (const Point& point : points) {
      const Trial& trial = *known_.at(values_at(point));
      if (std::isnan(trial.cost)) continue;
      worst_ = std::max(worst_, smooth_cost(trial));
      if (followed_.empty()) explored_.push_back({point, &trial});
      if (lead_.trial == nullptr || trial.is_better_than(*lead_.trial)) lead_ = {point, &trial};
    }
  }

  void explore(int count) {
    std::vector<Point> points = latin_hypercube(count - (known_.empty() ? 1 : 0), size_, plan_.seed + count_of(known_));
    if (known_.empty()) points.insert(points.begin(), plan_.first_shares());
    try_all(points);
  }

  // A miss has a kink at zero, and its square has none.
  double smooth_cost(const Trial& trial) const {
    return goal_.kind == Goal::Kind::target ? trial.cost * trial.cost : trial.cost;
  }

  // Of the order of 1. A run without an objective counts as worse than any so far.
  double modelled(const Trial& trial) const {
    return std::isnan(trial.cost) ? worst_ / scale_ + 1 : smooth_cost(trial) / scale_;
  }

  // Ordered as the trials are.
  double compared(const Trial& trial) const {
    constexpr double last = 1e9;
    if (std::isnan(trial.cost)) return last;
    const double squashed = std::atan(modelled(trial));
    return trial.excess > 0 ? 2 + trial.excess + 1e-4 * squashed : squashed;
  }

  // Null once the search must end. NLopt is C, so an error waits until it has returned.
  const Trial* trial_at(const double* shares) noexcept {
    try {
      const Point point(shares, shares + size_);
      if (!must_end() && !error_) try_all({point});
      if (const auto found = known_.find(values_at(point)); found != known_.end() && !error_) return found->second;
    } catch (...) {
      error_ = std::current_exception();
    }
    nlopt_force_stop(optimiser_.get());
    return nullptr;
  }

  static double objective(unsigned /*size*/, const double* shares, double* /*gradient*/, void* self) {
    Search& search = *static_cast<Search*>(self);
    const Trial* trial = search.trial_at(shares);
    if (trial == nullptr) return 0;
    const bool only_compares = nlopt_get_algorithm(search.optimiser_.get()) == NLOPT_LN_NELDERMEAD;
    return only_compares ? search.compared(*trial) : search.modelled(*trial);
  }

  // COBYLA nears a limit from either side, so it aims a little inside.
  static void limits(unsigned count, double* excesses, unsigned /*size*/, const double* shares, double* /*gradient*/,
                     void* self) {
    Search& search = *static_cast<Search*>(self);
    const Trial* trial = search.trial_at(shares);
    for (unsigned k = 0; k < count; ++k) {
      const double margin = search.plan_.limits[k].bound == 0 ? 0 : search.plan_.tolerance / 4;
      excesses[k] = trial == nullptr ? 0 : trial->excesses[k] + margin;
    }
  }

  void descend(nlopt_algorithm method, double step) {
    if (must_end()) return;
    scale_ = std::max(std::abs(smooth_cost(*lead_.trial)), 1e-6 * std::abs(worst_));
    if (scale_ == 0) scale_ = 1;
    optimiser_.reset(nlopt_create(method, size_));
    nlopt_opt optimiser = optimiser_.get();
    nlopt_set_lower_bounds1(optimiser, 0);
    nlopt_set_upper_bounds1(optimiser, 1);
    Point steps;
    for (const Variable& variable : plan_.variables)
      if (!variable.is_swept())
        steps.push_back(variable.is_whole ? std::clamp(1 / (variable.max - variable.min), step, 0.5) : step);
    nlopt_set_initial_step(optimiser, steps.data());
    nlopt_set_xtol_abs1(optimiser, plan_.tolerance);
    nlopt_set_maxeval(optimiser,
                      10 * (runs_left() + size_));  // a point that is known costs no run, and might recur for ever
    nlopt_set_min_objective(optimiser, objective, this);
    if (method == NLOPT_LN_COBYLA)
      nlopt_add_inequality_mconstraint(optimiser, plan_.limits.size(), limits, this, nullptr);
    nlopt_srand(plan_.seed);  // or COBYLA would take the clock, and the ranks would part ways
    Point point = lead_.point;
    double least = 0;
    nlopt_optimize(optimiser, point.data(), &least);  // however it ends, the best run stands
    if (error_) std::rethrow_exception(error_);
  }

  Ledger& ledger_;
  const Plan& plan_;
  const Goal& goal_;
  int size_;
  int combination_;
  int last_run_;
  std::map<Point, const Trial*> known_;  // by their values
  std::vector<Found> explored_;
  std::vector<Point> followed_;  // where each descent began and ended
  Found lead_;                   // the best of this descent
  double worst_ = std::numeric_limits<double>::lowest();
  double scale_ = 1;
  std::unique_ptr<nlopt_opt_s, decltype(&nlopt_destroy)> optimiser_{nullptr, nlopt_destroy};
  std::exception_ptr error_;
};

}  // namespace

bool search(Ledger& ledger, int combination, int budget) { return Search(ledger, combination, budget).run(); }

}  // namespace sprue::study
