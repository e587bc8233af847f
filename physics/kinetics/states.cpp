#include "physics/kinetics/states.hpp"

#include <algorithm>

namespace sprue::kinetics {

Dealer::Dealer(const Case& setup, std::vector<double> speeds, int rank)
    : setup_(setup), speeds_(std::move(speeds)), busy_until_(speeds_.size()), rank_(rank) {
  if (!setup.states_file.empty()) table_.emplace(setup);
}

bool Dealer::is_own_turn() {
  const auto soonest = std::min_element(busy_until_.begin(), busy_until_.end());
  const auto rank = soonest - busy_until_.begin();
  *soonest += 1 / speeds_[rank];
  return rank == rank_;
}

void Dealer::skip_to(GlobalIndex number) {
  for (; dealt_ < number && (!table_ || table_->next()); ++dealt_) is_own_turn();
}

Hand Dealer::deal(GlobalIndex count) {
  const auto width = static_cast<std::size_t>(setup_.state_width());
  Hand hand;
  for (const GlobalIndex end = dealt_ + count; dealt_ < end && !has_ended_; ++dealt_) {
    has_ended_ = table_ ? !table_->next() : dealt_ * width == setup_.states.size();
    if (has_ended_) break;
    if (!is_own_turn()) continue;
    hand.numbers.push_back(dealt_);
    hand.states.resize(hand.states.size() + width);
    double* state = &hand.states[hand.states.size() - width];
    if (table_)
      table_->read(state);
    else
      std::copy_n(&setup_.states[dealt_ * width], width, state);
  }
  return hand;
}

}  // namespace sprue::kinetics
