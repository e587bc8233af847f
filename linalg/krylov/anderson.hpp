#pragma once

#include <limits>
#include <vector>

#include "core/results/archive.hpp"
#include "linalg/krylov/basis.hpp"

namespace sprue::linalg {

/// Anderson's acceleration of a fixed-point iteration. From the last few iterates it takes the mixture whose own step
/// would be shortest if the iteration were linear.
class Anderson {
 public:
  /// It keeps two vectors for each of `depth` iterates, and two more.
  Anderson(const Communicator& comm, int depth)
      : comm_(comm), depth_(depth), products_(static_cast<Offset>(depth) * depth) {}

  /// Forgets the iterates so far.
  void restart() { seen_ = 0; }

  /// Collective. Turns the step that the iteration proposes into a better one, which the caller must take.
  /// Its entries should be of like scale, and that scale must not change until the next restart. A mixture that
  /// would be longer than `longest` is cut to that length.
  void accelerate(const Out<double>& step, double longest = std::numeric_limits<double>::infinity());

  /// Collective. Its iterates, of steps that have this length, are hints.
  void keep(Archive& archive, const std::string& name, std::size_t length);

 private:
  std::vector<double> best_weights(const In<double>& step, int newest, int count);

  Communicator comm_;
  int depth_;
  int seen_ = 0;
  std::vector<double> products_;                             ///< of the changes of step with each other
  Basis step_changes_{"sprue::anderson::step_changes"};      ///< from one iterate to the next
  Basis target_changes_{"sprue::anderson::target_changes"};  ///< of the iterate plus its step
  Scratch<double> proposed_{"sprue::anderson::proposed"};
  Scratch<double> taken_{"sprue::anderson::taken"};
};

}  // namespace sprue::linalg
