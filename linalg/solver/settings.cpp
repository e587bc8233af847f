#include "linalg/solver/settings.hpp"

#include <algorithm>

namespace sprue::linalg {
namespace {

// In the order of the enumeration.
std::vector<std::string> preconditioner_names() { return {"amg", "jacobi", "chebyshev", "none"}; }

constexpr int most_multigrid_iterations = 2000;

}  // namespace

Key settings_key() {
  return key::table(
      "linear", "The linear solver.",
      {key::choice("method", {"cg"}, "Conjugate gradients are the only method.").defaults_to("cg"),
       key::choice("preconditioner", preconditioner_names(), "What speeds the method up.").defaults_to("amg"),
       key::choice("format", {"auto", "csr"}, "How the matrix is stored.").defaults_to("auto"),
       key::quantity("tolerance", dim::number, "The relative residual at which a solve ends.")
           .defaults_to("1e-8")
           .at_least(1e-15)
           .at_most(1e-2),
       key::integer("max_iterations", "The most iterations that one solve may take.").at_least(1)});
}

Settings read_settings(const Entry& linear) {
  const std::vector<std::string> names = preconditioner_names();
  Settings settings;
  settings.preconditioner = static_cast<Settings::Preconditioner>(
      std::find(names.begin(), names.end(), linear["preconditioner"].text()) - names.begin());
  settings.tolerance = linear["tolerance"].number();
  if (linear["max_iterations"].given())
    settings.max_iterations = linear["max_iterations"].integer();
  else if (settings.preconditioner == Settings::Preconditioner::amg)
    settings.max_iterations = most_multigrid_iterations;
  return settings;
}

}  // namespace sprue::linalg
