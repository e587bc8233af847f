#pragma once

#include <vector>

#include "core/partition/part.hpp"
#include "core/results/marks.hpp"

namespace sprue::report {

/// How a Mark is drawn.
struct Figure {
  std::vector<Vec3> dots;      ///< the first bears the label; none if the mark is nowhere
  std::vector<Vec3> segments;  ///< the two ends of each
};

/// Collective. A large group is sampled.
Figure figure_of(const Mark& mark, const Part& part, const Communicator& comm);

}  // namespace sprue::report
