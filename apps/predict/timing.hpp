#pragma once

// The model of a solve's time. docs/predicting.md gives it as a formula.

#include "apps/predict/machine.hpp"
#include "physics/common/cost.hpp"

namespace sprue::predict {

/// A case on a mesh.
struct Load {
  MeshSize size;
  Cost cost;
};

/// What works on it. It takes as many machines as it needs to give each rank its cores, or its GPU.
struct Crew {
  int ranks = 1;
  int threads = 1;  ///< of each

  int ranks_a_machine(const Machine& machine) const;
  int machines(const Machine& machine) const { return (ranks - 1) / ranks_a_machine(machine) + 1; }
};

/// The parts of a solve, s.
struct Timing {
  double kernels = 0;
  double launches = 0;
  double messages = 0;

  double total() const { return kernels + launches + messages; }
};

Timing timing_of(const Load& load, const Crew& crew, const Machine& machine, const Fitness& fitness);

/// The work of one rank that has the whole mesh, from that of several: less the launches that pack their ghosts.
/// The bytes stay, since the Meter hardly sees what the borders cost.
Work as_on_one_rank(Work shared, int ranks);

}  // namespace sprue::predict
