#pragma once

#include <optional>
#include <vector>

#include "apps/predict/trial.hpp"

namespace sprue::predict {

/// What a copy took, and what the law says of its mesh.
struct Count {
  Cost counted;
  Cost by_law;
  int refinements = 0;
};

/// A law's cost, scaled as the counts differ from it. They scatter by a tenth from mesh to mesh, so all have a say,
/// which doubles with each refinement.
Cost corrected(Cost law, const std::vector<Count>& counts);

/// Coarse copies of a deck's case that were solved here, each refined from the one before.
class Copies {
 public:
  /// It borrows the deck, and the ranks that solve.
  Copies(const driver::Deck& deck, std::filesystem::path folder, const Communicator& comm)
      : deck_(deck), folder_(std::move(folder)), comm_(comm) {}

  /// Collective. Solves the first, and throws what a run would.
  void start(const Variant& variant);
  /// Collective. Solves the next. If that fails or does not converge, it is left out, and the answer is false.
  bool refine();
  /// Collective. Counts a slightly coarser mesh than the last, against the scatter. It is left out as above.
  void count_neighbour();
  /// Collective. Times the last again, as far as so many seconds allow.
  void repeat_within(double seconds);

  const std::vector<Timed>& times() const { return times_; }
  bool have_converged() const { return have_converged_; }
  /// Of the last, s.
  double set_up_seconds() const { return last_ ? last_->set_up_seconds() : 0; }
  /// The law's figures for a mesh, corrected by what the copies counted.
  Load correct(const Load& law) const { return {law.size, corrected(law.cost, counts_)}; }

 private:
  void solve_or_leave_out(const Variant& variant, std::optional<Trial>& trial) const;
  void count(const Trial& trial);

  const driver::Deck& deck_;
  std::filesystem::path folder_;
  const Communicator& comm_;
  std::vector<Timed> times_;
  std::vector<Count> counts_;
  Variant variant_;
  std::optional<Trial> last_;
  bool have_converged_ = true;
};

}  // namespace sprue::predict
