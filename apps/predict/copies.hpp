#pragma once

#include <optional>
#include <vector>

#include "apps/predict/trial.hpp"

namespace sprue::predict {

/// Coarse copies of a deck's case that were solved here, each refined from the one before.
class Copies {
 public:
  /// It borrows the deck, and the ranks that solve.
  Copies(const driver::Deck& deck, std::filesystem::path folder, const Communicator& comm)
      : deck_(deck), folder_(std::move(folder)), comm_(comm) {}

  /// Collective. Solves the next.
  void add(const Variant& variant);
  /// Collective. Times the last again, as far as so many seconds allow.
  void repeat_within(double seconds);

  const std::vector<Timed>& times() const { return times_; }
  bool have_converged() const { return have_converged_; }
  /// Of the last, s.
  double set_up_seconds() const { return last_ ? last_->set_up_seconds() : 0; }
  /// The law's figures for a mesh, corrected by what the copies counted.
  Load corrected(Load law) const;

 private:
  const driver::Deck& deck_;
  std::filesystem::path folder_;
  const Communicator& comm_;
  std::vector<Timed> times_;
  std::optional<Trial> last_;
  bool have_converged_ = true;
};

}  // namespace sprue::predict
