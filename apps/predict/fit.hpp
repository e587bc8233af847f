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

/// For a mesh beyond those of a few small copies. A GPU's kernels still grow longer there while it idles, and a fit to
/// two copies would take that for a low efficiency. So only the finest counts for a GPU.
Fitness fitness_beyond(const std::vector<Timed>& times, const Crew& crew, const Machine& machine);

}  // namespace sprue::predict
