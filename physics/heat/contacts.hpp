#pragma once

#include "core/fv/mesh.hpp"

namespace sprue::heat {

/// Collective. The magnitude of the net heat through a contact, W, from what each face conducts out of its first cell.
/// A contact within one region has no two sides to tell apart, so there every face counts with its magnitude.
double contact_heat_flow(const fv::Mesh& mesh, const In<double>& conducted, Index label);

}  // namespace sprue::heat
