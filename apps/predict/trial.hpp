#pragma once

#include <filesystem>

#include "apps/driver/job.hpp"
#include "apps/predict/fit.hpp"

namespace sprue::predict {

/// A deck's case on another mesh than its own.
struct Variant {
  double coarseness = 1;  ///< a factor on the length of its cells
  int refinements = 0;    ///< of that mesh, in place of the deck's
};

/// The physics' laws for the deck's case on a mesh of this size.
Load load_by_law(const driver::Deck& deck, const MeshSize& size);

/// Collective. What the first solve of a process takes beyond a later one, s: a GPU loads each kernel when it is first
/// launched. Call it before any other solve. On cores it is 0, and nothing is solved.
double time_first_launches(const driver::Deck& deck, const std::filesystem::path& folder, const Variant& variant,
                           const Communicator& comm);

/// A variant that is solved, counted and timed. It writes nothing, and all of it is collective.
class Trial {
 public:
  /// It borrows the deck and the ranks. `folder` is the deck's.
  Trial(const driver::Deck& deck, const std::filesystem::path& folder, const Variant& variant,
        const Communicator& comm);
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;

  /// With the least of the times, and the work and the arrays of one rank. Those of several would include the ghosts,
  /// so the arrays are then the law's.
  const Timed& timed() const { return timed_; }
  bool has_converged() const { return has_converged_; }
  /// The set-up with the mesh, s.
  double set_up_seconds() const { return set_up_seconds_; }

  /// A busy machine may slow any one solve. This times it up to twice more, as far as so many seconds allow.
  void repeat_within(double seconds);

 private:
  void time_again();

  const driver::Deck& deck_;
  const Communicator& comm_;
  driver::Kept kept_;
  driver::Job::Setting setting_;
  Timed timed_;
  bool has_converged_ = false;
  double set_up_seconds_ = 0;
};

}  // namespace sprue::predict
