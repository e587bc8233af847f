#pragma once

#include <string>
#include <vector>

#include "physics/flow/fit.hpp"
#include "physics/flow/rheology.hpp"
#include "physics/flow/rheometer_file.hpp"

namespace sprue::flow {

/// Finds the constants of `rheology` and of its shift that the deck calls `unknowns`, by least squares in the
/// logarithm of the viscosity. It holds the others, of which `given` are reported too. Rows without a temperature are
/// at the shift's reference. It refuses a table that has too few rows or temperatures, or that needs a shift.
Fit fit_rheology(const RheometerTable& table, const std::vector<std::string>& unknowns,
                 const std::vector<std::string>& given, Rheology& rheology);

}  // namespace sprue::flow
