#include "physics/infusion/pace.hpp"

namespace sprue::infusion {
namespace {

// The shares of the pore volume that a step may fill. Towards the end, it fills half of what is left.
struct Shares {
  double least;
  double most;
};

// A plain step has no error of its own. These keep the arrival field accurate, to the last corner.
constexpr Shares plain{0.004, 0.05};
constexpr Shares unwatched{1, 1};
constexpr Shares with_gravity{0.004, 0.025};
// A pocket that forms and closes within one step goes unseen.
constexpr Shares with_air{2e-4, 0.02};
// The conductances of a bag or an ageing resin are those of the step before.
constexpr Shares lagging{0.004, 0.005};

// A step may be this many times the time so far: far past the end of the fill, winding it back would cost digits.
constexpr double most_growth = 5;
// And this many, where gravity drives or holds back as much as flows.
constexpr double growth_under_gravity = 0.1;
// A climbing front rocks from step to step unless they are well within its levelling time. The least share of the time
// so far bounds their number beside a race track.
constexpr double share_of_levelling = 0.25;
constexpr double least_growth = 1e-3;

constexpr double share_of_table = 0.05;     // of the range of its values
constexpr double share_of_pot_life = 0.01;  // or of the time so far, if that is longer
constexpr double share_of_pocket = 0.1;
constexpr double least_change_of_pocket = 0.002;  // of the pore volume
// Pockets come to rest exponentially. The last steps are this many of their time constants.
constexpr double settling_step = 1.5;
// Under a bag the laminate round them must settle too, which a short step does not see. This is of the time so far.
constexpr double settling_under_bag = 0.05;

Shares shares_for(const Case& setup, const Mould& mould, bool is_watched) {
  Shares shares = is_watched ? plain : unwatched;
  const auto heed = [&](bool applies, const Shares& other) {
    if (applies) shares = {std::min(shares.least, other.least), std::min(shares.most, other.most)};
  };
  heed(norm(setup.gravity) > 0, with_gravity);
  heed(setup.can_trap_air(), with_air);
  heed(mould.darcy.compaction || setup.resin.clock == Resin::Clock::injection, lagging);
  return shares;
}

double step_of_front(const Case& setup, const Mould& mould, const Snapshot& now, bool is_fresh, bool is_watched) {
  const Shares shares = shares_for(setup, mould, is_watched);
  const double volume = mould.reachable_volume;
  const double step =
      std::min(std::clamp(open_room(mould, now) / 2, shares.least * volume, shares.most * volume) / now.front_flow,
               std::max(share_of_levelling * now.levelling_time, least_growth * now.time));
  if (is_fresh || norm(setup.gravity) == 0) return step;
  return std::min(step, growth_under_gravity * now.time * std::max(1.0, now.front_flow / now.front_drift));
}

double step_of_pockets(const Mould& mould, const Snapshot& now) {
  double step = forever;
  double distance = 0;
  double flow = 0;
  for (const Pocket& pocket : now.pockets) {
    if (!is_breathing(pocket)) continue;
    const double change = std::max(share_of_pocket * pocket.volume, least_change_of_pocket * mould.reachable_volume);
    if (pocket.unrest * pocket.volume > change) step = std::min(step, change / std::abs(pocket.inflow));
    distance += pocket.unrest * pocket.volume;
    flow += std::abs(pocket.inflow);
  }
  if (is_moving(now) || distance == 0) return step;
  return std::min(
      step, std::max(settling_step * distance / flow, mould.darcy.compaction ? settling_under_bag * now.time : 0));
}

double step_of_tables(const Case& setup, const Conditions& conditions, double time) {
  double step = forever;
  for (std::size_t g = 0; g < setup.gates.size(); ++g)
    for (const std::optional<Schedule>* table : {&setup.gates[g].pressure, &setup.gates[g].flow_rate})
      if (conditions.drives[g] != Drive::closed && *table && (*table)->slope_at(time) != 0)
        step = std::min(
            step, share_of_table * ((*table)->highest() - (*table)->lowest()) / std::abs((*table)->slope_at(time)));
  return step;
}

double step_of_ages(const Resin& resin, double time) {
  const double last_row = resin.viscosity.is_constant() ? forever : resin.viscosity.rows.back().time;
  return share_of_pot_life * std::max(std::min(last_row, resin.gel_time.value_or(forever)), time);
}

}  // namespace

double longest_step(const Case& setup, const Mould& mould, const Conditions& conditions, const Snapshot& now,
                    bool is_fresh, bool is_watched) {
  double step = step_of_tables(setup, conditions, now.time);
  if (!is_moving(now) && !is_breathing(now)) return step;
  step = std::min({step, step_of_pockets(mould, now), setup.last_time() / 10});
  if (is_moving(now)) step = std::min(step, step_of_front(setup, mould, now, is_fresh, is_watched));
  if (setup.resin.clock == Resin::Clock::injection) step = std::min(step, step_of_ages(setup.resin, now.time));
  if (!is_fresh) step = std::min(step, most_growth * now.time);
  return std::max(step, 1e-12 * now.time);
}

}  // namespace sprue::infusion
