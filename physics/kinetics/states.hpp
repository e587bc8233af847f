#pragma once

#include <optional>
#include <vector>

#include "physics/kinetics/states_table.hpp"

namespace sprue::kinetics {

/// One rank's share of a run of states.
struct Hand {
  std::vector<GlobalIndex> numbers = {};  ///< from 0, ascending
  Rows states = {};
};

/// Goes through a case's states once. Neighbours are apt to take equally long, so they are dealt to the ranks in turn.
class Dealer {
 public:
  /// `speeds` has one for each rank. It borrows the Case.
  Dealer(const Case& setup, std::vector<double> speeds, int rank);

  /// This rank's among the next `count` states, or those that are left.
  Hand deal(GlobalIndex count);
  /// Passes over the states before this one.
  void skip_to(GlobalIndex number);
  /// To all the ranks, so far.
  GlobalIndex dealt() const { return dealt_; }
  bool has_ended() const { return has_ended_; }

 private:
  bool is_own_turn();

  const Case& setup_;
  std::optional<StatesTable> table_;
  std::vector<double> speeds_;
  std::vector<double> busy_until_;
  int rank_;
  GlobalIndex dealt_ = 0;
  bool has_ended_ = false;
};

}  // namespace sprue::kinetics
