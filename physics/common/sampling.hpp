#pragma once

// A deck's formulas on a mesh. One that has no finite value somewhere is an InputError.

#include "core/fv/mesh.hpp"
#include "core/input/expression.hpp"

namespace sprue {

/// The mean over a face of the rim. It throws on this rank alone.
double mean_on_face(const fv::Mesh& mesh, Index face, const Expression& formula, const Place& place);

/// Collective. The values at the centres of the owned cells: from one formula, or from one for each region.
Out<double> in_cells(const fv::Mesh& mesh, const std::vector<Expression>& formulas, const std::vector<Place>& places);

}  // namespace sprue
