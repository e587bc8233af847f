#include "linalg/solver/settings.hpp"

#include <algorithm>

namespace sprue::linalg {
namespace {

// In the order of the enumerations.
std::vector<std::string> method_names() { return {"cg", "gmres"}; }
std::vector<std::string> preconditioner_names() { return {"amg", "jacobi", "chebyshev", "none"}; }

constexpr int most_multigrid_iterations = 2000;

template <class Choice>
Choice chosen(const Entry& entry, const std::vector<std::string>& names, Choice otherwise) {
  if (!entry.given()) return otherwise;
  return static_cast<Choice>(std::find(names.begin(), names.end(), entry.text()) - names.begin());
}

}  // namespace

Key settings_key(double loosest) {
  return key::table("linear", "The linear solver.",
                    {key::choice("method", method_names(), "The Krylov method."),
                     key::choice("preconditioner", preconditioner_names(), "What speeds the method up."),
                     key::choice("format", {"auto", "csr"}, "How the matrix is stored.").defaults_to("auto"),
                     key::quantity("tolerance", dim::number, "The relative residual at which a solve ends.")
                         .at_least(1e-15)
                         .at_most(loosest),
                     key::integer("max_iterations", "The most iterations that one solve may take.").at_least(1)});
}

Settings read_settings(const Entry& linear, const Settings& defaults) {
  Settings settings = defaults;
  settings.method = chosen(linear["method"], method_names(), defaults.method);
  settings.preconditioner = chosen(linear["preconditioner"], preconditioner_names(), defaults.preconditioner);
  settings.tolerance = linear["tolerance"].number_if_given().value_or(defaults.tolerance);
  if (linear["max_iterations"].given())
    settings.max_iterations = linear["max_iterations"].integer();
  else if (linear["preconditioner"].given() && settings.preconditioner != Settings::Preconditioner::amg)
    settings.max_iterations = Settings().max_iterations;
  else if (settings.preconditioner == Settings::Preconditioner::amg)
    settings.max_iterations = std::min(defaults.max_iterations, most_multigrid_iterations);
  return settings;
}

}  // namespace sprue::linalg
