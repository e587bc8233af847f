#include "io/output/thinned_history.hpp"

#include <algorithm>

namespace sprue::io {

void ThinnedHistory::add_row(const std::vector<double>& values) {
  if (is_last_extra_) rows_.pop_back();
  if (rows_.size() == most_rows) {
    for (std::size_t k = 1; k < most_rows / 2; ++k) rows_[k] = std::move(rows_[2 * k]);
    rows_.resize(most_rows / 2);
    stride_ *= 2;
  }
  is_last_extra_ = added_++ % stride_ != 0;
  rows_.push_back(values);
}

std::vector<double> ThinnedHistory::column(std::size_t place) const {
  std::vector<double> values(rows_.size());
  std::transform(rows_.begin(), rows_.end(), values.begin(), [&](const auto& row) { return row[place]; });
  return values;
}

}  // namespace sprue::io
