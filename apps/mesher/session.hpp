#pragma once

// Gmsh's state, and its failures in the user's words.

#include <functional>

#include <gmsh.h>

#include "apps/mesher/meshing.hpp"

namespace sprue::mesher {

void start_gmsh(const std::vector<Parameter>& parameters);
double option(const char* name);
gmsh::vectorpair entities_of(int dimension);
/// The diagonal of the model's box.
double model_size();

/// Takes a step, and returns the first thing that Gmsh found wrong in it.
std::optional<std::string> complaint_from(const std::function<void()>& step);

/// Refuses a model that could not be meshed, with the names and places of the faces at fault.
[[noreturn]] void refuse_mesh(const Job& job, const std::string& complaint);

}  // namespace sprue::mesher
