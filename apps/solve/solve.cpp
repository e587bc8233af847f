#include "apps/solve/solve.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "apps/driver/team.hpp"
#include "apps/solve/spread.hpp"
#include "core/base/words.hpp"
#include "io/deck/deck.hpp"
#include "io/matrix/archive.hpp"
#include "io/output/output_folder.hpp"
#include "linalg/solver/several.hpp"

namespace sprue::solve {
namespace {

namespace fs = std::filesystem;
using linalg::Settings;
using Method = Settings::Method;
using Kind = Settings::Preconditioner;

constexpr const char* solution_name = "solution.mtx";

struct Attempt {
  Settings settings;
  bool counts_as_symmetric;
};

io::MatrixFile read_matrix(const fs::path& file) {
  return io::parse_matrix_market(io::read_unpacked(file), file.string());
}

fs::path default_folder(const fs::path& matrix) {
  fs::path name = matrix.filename();
  if (name.extension() == ".gz") name = name.stem();
  return name.stem() += ".out";
}

std::string in_words(const Settings& settings) {
  if (settings.is_stationary() || settings.preconditioner == Kind::none) return name_of(settings.method);
  return name_of(settings.method) + " with " + name_of(settings.preconditioner);
}

std::string in_words(const Traits& traits) {
  return fmt::format("The matrix has {} and {}, and is {}symmetric.", words::count(traits.rows, "row"),
                     words::count(traits.entries, "entry", "entries"), traits.is_symmetric ? "" : "not ");
}

void check_diagonal(const Settings& settings, const Traits& traits, const fs::path& file) {
  const Kind kind = settings.preconditioner;
  if (traits.zero_diagonal == none) return;
  if (settings.is_stationary() || kind == Kind::jacobi || kind == Kind::gauss_seidel)
    throw InputError({file.string()},
                     fmt::format("row {} has 0 on the diagonal, and {} would divide by that", traits.zero_diagonal + 1,
                                 in_words(settings)),
                     "Set solver.linear.method=gmres and solver.linear.preconditioner=none.");
}

// Multigrid and conjugate gradients suit the matrices of diffusion. Whichever of the two the user has left open gives
// way to something more general if that fails.
std::vector<Attempt> plan_attempts(const Entry& linear, const Traits& traits, Log& log) {
  const bool picks_method = !linear["method"].given();
  Attempt attempt{linalg::read_settings(linear), traits.is_symmetric};
  Settings& settings = attempt.settings;
  if (settings.method == Method::cg && !picks_method && !traits.is_symmetric)
    log.warn("cg needs a symmetric matrix, so gmres takes its place.");
  if (settings.method == Method::cg && !(traits.is_symmetric && (traits.has_positive_diagonal || !picks_method)))
    settings.method = Method::gmres;
  if (settings.method != Method::cg && !traits.has_positive_diagonal) attempt.counts_as_symmetric = false;

  std::vector<Attempt> attempts{attempt};
  if (settings.is_stationary() || linear["max_iterations"].given()) return attempts;
  if (picks_method && attempt.counts_as_symmetric) {
    settings.method = Method::gmres;
    attempt.counts_as_symmetric = false;
    attempts.push_back(attempt);
  }
  if (linear["preconditioner"].given()) return attempts;
  settings.preconditioner = traits.zero_diagonal == none ? Kind::jacobi : Kind::none;
  settings.max_iterations = 20000;
  attempts.push_back(attempt);
  if (!picks_method) return attempts;
  settings.method = Method::bicgstab;
  attempts.push_back(attempt);
  return attempts;
}

double worst_of(const std::vector<double>& residuals) {
  const auto is_less = [](double a, double b) { return a < b || std::isnan(b); };
  return *std::max_element(residuals.begin(), residuals.end(), is_less);
}

std::string verdict_on(const linalg::Solutions& found, const Settings& settings) {
  const std::string spent = words::count(found.iterations, "iteration");
  const double residual = worst_of(found.residuals);
  if (found.converged)
    return fmt::format("It is solved to a residual of {:.2g}, in {} of {}.", residual, spent, in_words(settings));
  if (found.broke_down || !std::isfinite(residual))
    return fmt::format("After {}, {} broke down or diverged.", spent, in_words(settings));
  return fmt::format("After {}, {} left a residual of {:.2g}, above the tolerance of {:g}.", spent, in_words(settings),
                     residual, settings.tolerance);
}

Results results_of(const linalg::Solutions& found, const Settings& settings, const Traits& traits) {
  Results results;
  results.converged = found.converged;
  results.set({"rows"}, traits.rows);
  results.set({"entries"}, traits.entries);
  results.set({"symmetric"}, traits.is_symmetric);
  results.set({"right_hand_sides"}, std::int64_t{count_of(found.x)});
  results.set({"residual"}, worst_of(found.residuals));
  results.set({"residuals"}, std::vector<std::string>());
  for (Index k = 0; k < count_of(found.x); ++k) results.set({"residuals", std::to_string(k)}, found.residuals[k]);
  results.set({"solver", "iterations"}, std::int64_t{found.iterations});
  results.set({"solver", "method"}, name_of(settings.method));
  results.set({"solver", "preconditioner"}, name_of(settings.is_stationary() ? Kind::none : settings.preconditioner));
  results.set({"solver", "format"}, name_of(found.format));
  return results;
}

void write_solutions(const linalg::Solutions& found, const fs::path& file, const Communicator& comm) {
  std::vector<std::vector<double>> columns(found.x.size());
  for (std::size_t k = 0; k < columns.size(); ++k) columns[k] = collect_vector(found.x[k], comm);
  comm.on_root([&] { io::write_matrix_market(file, columns); });
}

}  // namespace

Results solve(const Request& request, const Communicator& comm, Log& log) {
  driver::StageTimes times(comm);
  const fs::path folder = request.output.value_or(default_folder(request.matrix));
  io::Claim claim(comm, folder, log);
  claim.spare(request.matrix);
  if (request.loads) claim.spare(*request.loads);
  const Key key = key::table("settings", "Of a solve.", {key::table("solver", "", {linalg::settings_key(0.9)})});
  Section settings{Section::Kind::table};
  for (const std::string& assignment : request.overrides) io::apply_override(settings, assignment);
  const Entry linear = Entry::checked(settings, key)["solver"]["linear"];

  WholeMatrix whole;
  std::vector<std::vector<double>> whole_loads;
  comm.on_root([&] {
    whole = tidied(read_matrix(request.matrix), request.matrix.string());
    whole_loads = request.loads ? loads_from(read_matrix(*request.loads), request.loads->string(), whole.traits)
                                : std::vector<std::vector<double>>{row_sums(whole)};
  });
  times.end_of("mesh");
  const Traits traits = comm.gather_each(whole.traits).front();
  log.say(in_words(traits));
  const std::vector<Attempt> attempts = plan_attempts(linear, traits, log);
  check_diagonal(attempts.front().settings, traits, request.matrix);
  claim.begin();

  driver::Team team(comm);
  linalg::Matrix matrix = spread_matrix(std::exchange(whole, {}), traits, driver::speed_among(comm), comm);
  whole_loads.resize(comm.max(count_of(whole_loads)));
  std::vector<In<double>> loads(whole_loads.size());
  for (std::size_t k = 0; k < loads.size(); ++k)
    loads[k] = spread_vector(std::exchange(whole_loads[k], {}), matrix.layout);
  times.end_of("setup");

  team.begin_solve();
  linalg::Solutions found;
  const Settings* used = nullptr;
  for (const Attempt& attempt : attempts) {
    matrix.is_symmetric = attempt.counts_as_symmetric;
    found = linalg::solve_for_each(matrix, loads, *(used = &attempt.settings));
    log.say(verdict_on(found, *used));
    if (found.converged) break;
  }
  team.end_solve();
  times.end_of("solve");
  if (found.converged) write_solutions(found, claim.take(solution_name), comm);
  times.end_of("output");

  Results results = results_of(found, *used, traits);
  results.set({"warnings"}, log.warnings());
  team.report(times, results);
  io::OutputFolder(claim).write_summary(results);
  claim.finish();
  if (!found.converged)
    log.say("The matrix may be singular, or not suit the method. Try another solver.linear.method or preconditioner.");
  for (const std::string& line : team.remarks()) log.say(line);
  log.say(fmt::format("That took {:.2f} s on {}. See {}.", results.number("run.seconds.total"), team.describe(),
                      (folder / (found.converged ? solution_name : "summary.json")).string()));
  return results;
}

}  // namespace sprue::solve
