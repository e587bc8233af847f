#include "linalg/amg/coarsest.hpp"

#include <cmath>

namespace sprue::linalg {
namespace {

// Coarser rows have more and weaker couplings, so the threshold falls by this factor a level.
constexpr double finest_threshold = 0.08;
constexpr double threshold_decay = 0.7;
// Coarsening ends here, where inverting the matrix costs as little as one more level.
constexpr GlobalIndex few_rows = 80;
constexpr double stalled = 0.8;  // coarse rows over fine rows
constexpr GlobalIndex most_rows_inverted = 600;

}  // namespace

double strength_threshold(std::size_t depth) { return finest_threshold * std::pow(threshold_decay, depth); }

bool needs_coarsening(const Matrix& a) { return a.layout.global_size() > few_rows; }

bool has_stalled(const Matrix& fine, const Matrix& coarse) {
  return static_cast<double>(coarse.layout.global_size()) > stalled * static_cast<double>(fine.layout.global_size());
}

void Coarsest::set_up(const Matrix& a) {
  const GlobalIndex dense_rows = a.layout.global_size() * (a.blocks ? a.width : 1);
  chosen_ = dense_rows <= most_rows_inverted ? static_cast<Preconditioner*>(&direct_) : &last_resort_;
  chosen_->set_up(a);
}

}  // namespace sprue::linalg
