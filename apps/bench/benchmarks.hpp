#pragma once

// The benchmarks, and what they share. All of it is collective.

#include <functional>

#include "apps/bench/subjects.hpp"
#include "apps/bench/table.hpp"
#include "apps/predict/machine.hpp"

namespace sprue::bench {

struct Bench {
  Communicator comm;
  const std::vector<Physics>& offered;
  bool is_small;
  Subjects subjects;
  predict::Machine machine;

  /// Enough that a cache holds next to none of them, on each rank.
  double bytes_beyond_cache() const;
  /// The best that the ranks reach together just now, bytes a second: the limit that others are held against.
  double measure_limit() const;
  /// The time of each on the slowest rank, s. They take turns, so that a busy machine slows them alike.
  std::vector<double> race(const std::vector<std::function<void()>>& runners) const;
};

Table bandwidth(Bench& bench);
Table product(Bench& bench);
Table solvers(Bench& bench);
Table cholesky(Bench& bench);
Table kernels(Bench& bench);
Table assembly(Bench& bench);
Table elements(Bench& bench);
Table lu(Bench& bench);
Table reacting(Bench& bench);
/// Adds the fitness of each physics, and the cost of the first launches, to the machine.
Table machine(Bench& bench);

}  // namespace sprue::bench
