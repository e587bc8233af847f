#include "physics/infusion/ages.hpp"

#include "core/device/keeping.hpp"
#include "physics/infusion/wet_system.hpp"

namespace sprue::infusion {
namespace {

// Gelled resin keeps this much fluidity, so that what it encloses still has a pressure.
constexpr double gelled = 1e-7;
// A node with less than this share of resin has none to speak of.
constexpr double trace = 1e-9;
// Mixing in the nodes spreads the times at a front like half a normal distribution, which begins at the time of the
// true front. That is this many standard deviations before its mean.
constexpr double lead_of_front = 1.324;

// The mean and the mean square of the times at which each node's resin came in.
struct Births {
  In<double> mean;
  In<double> square;

  KOKKOS_INLINE_FUNCTION double at_front(Index node) const {
    return mean(node) - lead_of_front * std::sqrt(math::max(square(node) - mean(node) * mean(node), 0.0));
  }
};

KOKKOS_INLINE_FUNCTION bool is_empty(double room, double pore_volume) { return room > (1 - trace) * pore_volume; }

// Each row says that a node's time is the mean of what it held and what came in.
void assemble(const linalg::Csr& conductance, const Heads& heads, const In<double>& pore_volume, const In<double>& room,
              const In<double>& impulse, double fluid_time, double gate_birth, const Births& births,
              const Out<double>& values, const Out<double>& load, const Out<double>& load_of_square) {
  Kokkos::parallel_for(
      "sprue::infusion::assemble_ages", Range(0, conductance.rows()), KOKKOS_LAMBDA(Index node) {
        const bool is_gate = heads.holder(node) >= 0 && heads.holder(node) < heads.gates;
        const double held = math::max(pore_volume(node) - room(node), trace * pore_volume(node));
        double total = held;
        for (Offset k = conductance.starts(node); k < conductance.starts(node + 1); ++k) {
          const Index other = conductance.columns(k);
          double drop = impulse(other) - impulse(node);
          if (heads.carries(node) || heads.carries(other)) drop += fluid_time * (heads(other) - heads(node));
          values(k) = is_gate ? 0 : math::min(conductance.values(k) * drop, 0.0);
          total -= values(k);
        }
        for (Offset k = conductance.starts(node); k < conductance.starts(node + 1); ++k)
          values(k) = conductance.columns(k) == node ? 1 : values(k) / total;
        load(node) = is_gate ? gate_birth : held / total * births.mean(node);
        load_of_square(node) = is_gate ? gate_birth * gate_birth : held / total * births.square(node);
      });
}

std::array<double, 2> sum_over_front(Index owned, const In<double>& pore_volume, const NodeStates& at,
                                     const Births& births) {
  std::array<double, 2> sums{};
  Kokkos::parallel_reduce(
      "sprue::infusion::front_birth", Range(0, owned),
      KOKKOS_LAMBDA(Index node, double& moment, double& flow) {
        if (at.wet(node) != 0 || !(at.inflow(node) > 0) || is_empty(at.room(node), pore_volume(node))) return;
        moment += at.inflow(node) * births.at_front(node);
        flow += at.inflow(node);
      },
      sums[0], sums[1]);
  return sums;
}

void set_where_empty(const In<double>& pore_volume, const In<double>& room, double value, const Out<double>& field) {
  Kokkos::parallel_for(
      "sprue::infusion::dry_births", Range(0, size_of(field)), KOKKOS_LAMBDA(Index node) {
        if (is_empty(room(node), pore_volume(node))) field(node) = value;
      });
}

// Empty fabric never gels, or it would keep out the resin of a later gate.
void fluidities_of(const Mould& mould, const Resin& resin, const In<Schedule::Row>& rows, const Snapshot& part,
                   const Births& births, const Out<double>& fluidities) {
  const linalg::Csr& graph = mould.conductance();
  const In<double> pore_volume = mould.darcy.pore_volume;
  const NodeStates& at = part;
  const double time = part.time;
  const double fresh = resin.fresh_viscosity();
  const double gel_time = resin.gel_time.value_or(forever);
  Kokkos::parallel_for(
      "sprue::infusion::fluidities", Range(0, graph.rows()), KOKKOS_LAMBDA(Index node) {
        const double age = math::max(time - births.mean(node), rows(0).time);
        Index k = 0;
        while (k + 1 < size_of(rows) && rows(k + 1).time <= age) ++k;
        double viscosity = rows(k).value;
        if (k + 1 < size_of(rows))
          viscosity += (rows(k + 1).value - viscosity) * (age - rows(k).time) / (rows(k + 1).time - rows(k).time);
        bool is_at_front = false;
        for (Offset c = graph.starts(node); c < graph.starts(node + 1); ++c)
          is_at_front |= at.wet(graph.columns(c)) == 0;
        const bool has_gelled = !is_empty(at.room(node), pore_volume(node)) &&
                                time - (is_at_front ? births.at_front(node) : births.mean(node)) >= gel_time;
        fluidities(node) = (has_gelled ? gelled : 1) * fresh / viscosity;
      });
}

// A W-cycle is no faster on these, and has more launches.
linalg::Settings age_settings() {
  linalg::Settings settings{linalg::Settings::Preconditioner::amg, 1e-8, 1000};
  settings.cycle_shape = linalg::CycleShape::v;
  return settings;
}

}  // namespace

Ages::Ages(const Resin& resin, const Mould& mould)
    : resin_(resin),
      mould_(mould),
      viscosities_(to_device("sprue::infusion::viscosities", resin.viscosity.rows)),
      births_("sprue::infusion::births", mould.layout().size()),
      squares_("sprue::infusion::squared_births", mould.layout().size()),
      values_("sprue::infusion::age_couplings", mould.conductance().values.size()),
      load_("sprue::infusion::age_load", mould.layout().owned()),
      load_of_squares_("sprue::infusion::age_load", mould.layout().owned()),
      solver_(age_settings()) {}

void Ages::set_front(const Snapshot& part, double birth) {
  front_birth_ = birth;
  set_where_empty(mould_.darcy.pore_volume, part.room, birth, births_);
  set_where_empty(mould_.darcy.pore_volume, part.room, birth * birth, squares_);
}

void Ages::follow(const Heads& heads, const Snapshot& start, const Snapshot& end, double fluid_time) {
  const linalg::Csr& conductance = mould_.conductance();
  assemble(conductance, heads, mould_.darcy.pore_volume, start.room, end.impulse, fluid_time, end.time,
           {births_, squares_}, values_, load_, load_of_squares_);
  solver_.set_matrix({mould_.layout(), {conductance.starts, conductance.columns, values_}, 1, {}, false});
  if (!solver_.solve(load_, births_).converged || !solver_.solve(load_of_squares_, squares_).converged)
    throw NotConverged("the solve for the resin's age did not converge");
  mould_.layout().update_ghosts(births_);
  mould_.layout().update_ghosts(squares_);
  std::array<double, 2> sums =
      sum_over_front(mould_.layout().owned(), mould_.darcy.pore_volume, end, {births_, squares_});
  mould_.comm().sum_each(sums.data(), 2);
  set_front(end, sums[1] > 0 ? sums[0] / sums[1] : end.time);
}

void Ages::find_fluidities(const Snapshot& part, const Out<double>& fluidities) const {
  fluidities_of(mould_, resin_, viscosities_, part, {births_, squares_}, fluidities);
  mould_.layout().update_ghosts(fluidities);
}

void Ages::keep(Archive& archive, const Archive::Roll& nodes) {
  archive.keep("ages", front_birth_);
  sprue::keep(archive, "ages.births", nodes, births_);
  sprue::keep(archive, "ages.squares", nodes, squares_);
}

}  // namespace sprue::infusion
