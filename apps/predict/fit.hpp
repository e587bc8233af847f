#pragma once

// The fitness with which the model gives the times that were measured.

#include <vector>

#include "apps/predict/timing.hpp"

namespace sprue::predict {

/// A solve that was timed.
struct Timed {
  Load load;
  double seconds = 0;
};

/// Times on meshes of several sizes, smallest first, tell the factors apart. What they leave open stays near the usual.
Fitness fitness_for(const std::vector<Timed>& times, const Crew& crew, const Machine& machine);

/// For a mesh beyond a few small copies. On a GPU only the finest counts: the others leave it idle, and a fit to them
/// too finds an efficiency that is too low for a large mesh.
Fitness fitness_beyond(const std::vector<Timed>& times, const Crew& crew, const Machine& machine);

}  // namespace sprue::predict
