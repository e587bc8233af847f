#include "physics/poisson/solve.hpp"

#include "core/device/keeping.hpp"
#include "linalg/solver/solver.hpp"
#include "linalg/sparse/assembled_matrix.hpp"
#include "physics/poisson/field.hpp"
#include "physics/poisson/measures.hpp"
#include "physics/poisson/multigrid.hpp"
#include "physics/poisson/network.hpp"

namespace sprue::poisson {
namespace {

using linalg::Settings;
using Precondition = decltype(linalg::Operator::precondition);

bool uses_multigrid(const Settings& settings) {
  return !settings.is_stationary() && settings.preconditioner == Settings::Preconditioner::amg;
}

void scale(double factor, const In<double>& scales, const In<double>& r, const Out<double>& z) {
  Kokkos::parallel_for(
      "sprue::poisson::jacobi", Range(0, size_of(scales)),
      KOKKOS_LAMBDA(Index i) { z(i) = factor * scales(i) * r(i); });
}

// Any but Gauss and Seidel's. `own` is the assembled matrix, if there is one.
Precondition preconditioner_for(const Problem& problem, const linalg::Matrix* own) {
  const Case& setup = problem.setup();
  const Settings& settings = setup.linear;
  const Stiffness& a = problem.stiffness();
  if (uses_multigrid(settings) && favours_network(a.space())) {
    const Cells cells = problem.all_cells(setup.order);
    return [cycle = std::make_shared<AlgebraicCycle>(network_of(Space(cells, setup.order), setup.coefficient),
                                                     settings.format)](const In<double>& r, const Out<double>& z) {
      cycle->apply(r, z);
    };
  }
  if (uses_multigrid(settings)) {
    const auto first_order = [&] {
      if (own != nullptr && setup.order == 1) return *own;
      const AssembledRows assembled = problem.assemble(1);
      return linalg::Matrix{assembled.layout, assembled.rows.finished()};
    };
    return [multigrid = std::make_shared<OrderMultigrid>(a, setup.coefficient, first_order(), settings.format)](
               const In<double>& r, const Out<double>& z) { multigrid->apply(r, z); };
  }
  if (settings.is_stationary() || settings.preconditioner == Settings::Preconditioner::jacobi)
    return [scales = inverse_diagonal(a), factor = settings.relaxation.value_or(1)](
               const In<double>& r, const Out<double>& z) { scale(factor, scales, r, z); };
  if (settings.preconditioner == Settings::Preconditioner::chebyshev)
    return [smoother = std::make_shared<Smoother>(a)](const In<double>& r, const Out<double>& z) {
      smoother->start(r, z, false);
    };
  return [owned = a.space().layout().owned()](const In<double>& r, const Out<double>& z) { copy(head(r, owned), z); };
}

// The unknowns have no names that would hold on other ranks, so there the solve starts again.
linalg::Waypoint waypoint_of(Recorder& recorder) {
  return [&recorder](const linalg::Standing& standing) {
    recorder.waypoint([&](Archive& archive) {
      int number = 0;
      const auto next_name = [&] { return "krylov." + std::to_string(number++); };
      for (linalg::Outcome* outcome : standing.outcomes) archive.hint(next_name(), *outcome);
      for (double* value : standing.numbers) archive.hint(next_name(), *value);
      for (const Out<double>& vector : standing.vectors) hint(archive, next_name(), vector);
    });
  };
}

linalg::Outcome iterate(const Problem& problem, const linalg::Operator& a, const Out<double>& x) {
  const Settings& settings = problem.setup().linear;
  return linalg::Methods().solve(settings.method, a, problem.load(), x,
                                 {0, settings.tolerance, settings.max_iterations});
}

linalg::Outcome solve_matrix_free(const Problem& problem, Recorder& recorder) {
  const Layout& layout = problem.space().layout();
  const auto apply = [&](const Out<double>& x, const Out<double>& y) {
    set_all(head(y, layout.owned()), 0);
    problem.stiffness().add(1, x, y);
  };
  return iterate(problem, {layout, 1, apply, preconditioner_for(problem, nullptr), waypoint_of(recorder)},
                 head(problem.solution(), layout.size()));
}

SystemRows fetch_rows(const linalg::Matrix& a, const In<double>& load, Index begin, Index end) {
  SystemRows rows{to_host(slice(a.local.starts, begin, end + 1)), {}, {}, to_host(slice(load, begin, end))};
  const Offset first = rows.starts.front();
  rows.values = to_host(slice(a.local.values, first, rows.starts.back()));
  for (const Index column : to_host(slice(a.local.columns, first, rows.starts.back())))
    rows.columns.push_back(column < a.rows() ? a.layout.first() + column : a.layout.ghosts()[column - a.rows()]);
  for (Offset& start : rows.starts) start -= first;
  return rows;
}

// A second copy of so large a matrix is made only if the deck names its format.
linalg::Outcome solve_with(const linalg::AssembledMatrix& matrix, const Problem& problem, Recorder& recorder,
                           const Out<double>& x) {
  Settings settings = problem.setup().linear;
  const bool names_format = settings.format != linalg::Format::automatic;
  if (!names_format) settings.format = linalg::Format::csr;
  if (!uses_multigrid(settings)) {
    linalg::Solver solver(settings);
    solver.set_matrix(matrix.rows());
    solver.set_waypoint(waypoint_of(recorder));
    return solver.solve(problem.load(), x);
  }
  linalg::ArrangedStore store;
  const linalg::Matrix a = matrix.rows().in_format(settings.format, store);
  const auto apply = [&](const Out<double>& from, const Out<double>& to) {
    if (names_format) return a.apply(from, to);
    a.layout.update_ghosts(from, 1);
    matrix.multiply(1, from, to);
  };
  return iterate(problem, {a.layout, 1, apply, preconditioner_for(problem, &matrix.rows()), waypoint_of(recorder)}, x);
}

void solve_assembled(const Problem& problem, Recorder& recorder, Outcome& outcome) {
  const AssembledRows assembled = problem.assemble(problem.setup().order);
  const linalg::AssembledMatrix matrix(assembled.layout, assembled.rows);
  const linalg::Matrix& a = matrix.rows();
  outcome.matrix_entries = a.layout.comm().sum(static_cast<GlobalIndex>(a.local.values.size()));
  if (problem.setup().exports_matrix)
    recorder.add_system({a.rows(), a.local.values.size(),
                         [&](Index begin, Index end) { return fetch_rows(a, problem.load(), begin, end); }});
  const Out<double> x("sprue::poisson::unknowns", a.layout.size());
  outcome.solve = solve_with(matrix, problem, recorder, x);
  copy(head(x, a.rows()), problem.solution());
}

void measure(const Problem& problem, const Recorder& recorder, Log& log, Outcome& outcome) {
  const Space& space = problem.space();
  const Out<double>& u = problem.solution();
  const std::optional<Given>& exact = problem.setup().exact;
  space.layout().update_ghosts(u, 1);
  outcome.integrals = integrate(space, u, exact);
  if (outcome.solve.converged && !std::isfinite(outcome.integrals.h1_error + outcome.integrals.l2_error))
    log.warn("The exact solution or its gradient has no finite value somewhere in the mesh, so the error has none.");
  for (const fem::Location& probe : problem.probes()) outcome.probes.push_back(value_at(space, u, probe));
  const auto [least, greatest] = range_of(u, space.layout().comm());
  outcome.least = least;
  outcome.greatest = greatest;
  outcome.at_corners = at_corners(problem.domain(), space, u);
  if (space.order() > 1 && recorder.wants_course()) outcome.field = at_equal_points(space, u);
}

}  // namespace

Outcome solve(const Problem& problem, Recorder& recorder, Log& log) {
  Outcome outcome;
  outcome.dofs = problem.space().global_size();
  if (problem.setup().is_assembled)
    solve_assembled(problem, recorder, outcome);
  else
    outcome.solve = solve_matrix_free(problem, recorder);
  const double load = std::sqrt(problem.domain().comm().sum(local_dot(problem.load(), problem.load())));
  if (load > 0) outcome.solve.residual /= load;
  measure(problem, recorder, log, outcome);
  return outcome;
}

}  // namespace sprue::poisson
