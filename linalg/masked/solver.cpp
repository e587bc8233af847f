#include "linalg/masked/solver.hpp"

#include "linalg/masked/cg.hpp"
#include "linalg/sparse/components.hpp"

namespace sprue::linalg {
namespace {

// The whole matrix's aggregates get so many iterations. They may not suit a set whose values have changed much.
constexpr int most_iterations_in_place = 40;

bool has_defaults(const Settings& settings) {
  return settings.method == Settings::Method::cg && settings.preconditioner == Settings::Preconditioner::amg &&
         settings.format == Format::automatic;
}

void mark_driven(const Csr& a, const In<Flag>& is_unknown, const In<double>& load, const In<double>& x,
                 const Out<Flag>& is_driven) {
  Kokkos::parallel_for(
      "sprue::masked::mark_driven", Range(0, a.rows()), KOKKOS_LAMBDA(Index row) {
        is_driven(row) = 0;
        if (is_unknown(row) == 0) return;
        bool is_so = size_of(load) > 0 && load(row) != 0;
        for (Offset k = a.starts(row); k < a.starts(row + 1); ++k)
          is_so = is_so || (is_unknown(a.columns(k)) == 0 && x(a.columns(k)) != 0);
        is_driven(row) = is_so ? 1 : 0;
      });
}

// With `kept`, only those that are not.
void clear_unknowns(const In<Flag>& is_unknown, const In<Flag>& kept, const Out<double>& x) {
  Kokkos::parallel_for(
      "sprue::masked::clear_unknowns", Range(0, size_of(is_unknown)), KOKKOS_LAMBDA(Index place) {
        if (is_unknown(place) != 0 && (size_of(kept) == 0 || kept(place) == 0)) x(place) = 0;
      });
}

}  // namespace

struct MaskedSolver::InPlace {
  explicit InPlace(const Matrix& whole) : hierarchy(whole) {
    if (!hierarchy.levels().empty()) cg.emplace(whole, hierarchy);
  }

  masked::Hierarchy hierarchy;
  std::optional<masked::Cg> cg;
};

MaskedSolver::MaskedSolver(const Matrix& whole, const Settings& settings)
    : whole_(whole), settings_(settings), packed_solver_(settings) {
  if (has_defaults(settings)) in_place_ = std::make_unique<InPlace>(whole);
  if (in_place_ && !in_place_->cg) in_place_.reset();
}

MaskedSolver::~MaskedSolver() = default;

void MaskedSolver::select(const In<Flag>& is_unknown, bool has_new_values) {
  is_unknown_ = is_unknown;
  is_packed_ = false;
  if (in_place_) in_place_->cg->select(is_unknown, has_new_values);
}

Outcome MaskedSolver::solve(const In<double>& load, const Out<double>& x, const Accuracy& accuracy) {
  Outcome outcome = in_place_ ? solve_in_place(load, x, accuracy) : Outcome();
  Accuracy rest = accuracy;
  rest.max_iterations = accuracy.max_iterations.value_or(settings_.max_iterations) - outcome.iterations;
  if (!outcome.converged && (!in_place_ || rest.max_iterations > 0)) {
    if (in_place_) whole_.layout.update_ghosts(x);
    const int spent = outcome.iterations;
    outcome = solve_packed(load, x, rest);
    outcome.iterations += spent;
  }
  effort_.add(outcome);
  return outcome;
}

Outcome MaskedSolver::solve_in_place(const In<double>& load, const Out<double>& x, const Accuracy& accuracy) {
  masked::Cg& cg = *in_place_->cg;
  const masked::Cg::Start start = cg.begin(load, x);
  if (start.load == 0) {
    clear_unknowns(is_unknown_, {}, x);
    return {true, 0, 0};
  }
  Goal goal = accuracy.goal(settings_, start.load);
  goal.max_iterations = std::min(goal.max_iterations, most_iterations_in_place);
  return cg.iterate(start, goal, x);
}

Outcome MaskedSolver::solve_packed(const In<double>& load, const Out<double>& x, const Accuracy& accuracy) {
  if (!std::exchange(is_packed_, true))
    packed_solver_.set_matrix(submatrix_.select(whole_, head(is_unknown_, whole_.rows())));
  const In<Index>& places = submatrix_.places();
  const Out<double> b = packed_load_.take(places.size());
  const Out<double> packed = packed_x_.take(packed_solver_.matrix().layout.size());
  submatrix_.load_of_given(x, b);
  if (load.size() > 0) {
    gather(load, places, packed);
    combine(-1, head(packed, places.size()), 1, b);
  }
  gather(In<double>(x), places, packed);
  const Outcome outcome = packed_solver_.solve(b, packed, accuracy);
  scatter(packed, places, x);
  return outcome;
}

void MaskedSolver::clear_undriven(const In<double>& load, const Out<double>& x) const {
  const auto is_driven = uninitialized<Flag>("sprue::masked::is_driven", whole_.rows());
  mark_driven(whole_.local, is_unknown_, load, x, is_driven);
  clear_unknowns(is_unknown_, connected_to(whole_, is_unknown_, is_driven), x);
}

}  // namespace sprue::linalg
