#include "linalg/amg/multigrid.hpp"

namespace sprue::linalg {
namespace {

// Coarse levels are cheap, and a stronger smoother there keeps the iterations from growing with their number.
constexpr int fine_smoother_degree = 2;
constexpr int coarse_smoother_degree = 3;
// Coarser rows have more and weaker couplings, so the threshold falls by this factor a level.
constexpr double strength_threshold = 0.08;
constexpr double threshold_decay = 0.7;
// Coarsening ends here, where inverting the matrix costs as little as one more level.
constexpr GlobalIndex few_rows = 80;
// Aggregates stay within a rank, so coarsening stalls at about a row a rank. Up to here that level is inverted too.
constexpr GlobalIndex most_rows_inverted = 600;
constexpr double stalled = 0.8;  // coarse rows over fine rows

// The residual, in the rows that the coarse levels know.
void residual_in_old_rows(const Csr& a, const In<Index>& old_rows, const In<double>& b, const In<double>& x,
                          const Out<double>& old) {
  Kokkos::parallel_for(
      "sprue::amg::residual_in_old_rows", Range(0, a.rows()), KOKKOS_LAMBDA(Index row) {
        if (old_rows(row) != none) old(old_rows(row)) = b(row) - a.row_times(row, x);
      });
}

void prolong_from_old_rows(const Csr& prolongation, const In<Index>& old_rows, const In<double>& correction,
                           const Out<double>& x) {
  Kokkos::parallel_for(
      "sprue::amg::prolong_from_old_rows", Range(0, size_of(old_rows)), KOKKOS_LAMBDA(Index row) {
        if (old_rows(row) != none) x(row) += prolongation.row_times(old_rows(row), correction);
      });
}

}  // namespace

void Multigrid::set_up(const Matrix& a) {
  old_rows_.reset();
  const Matrix* matrix = &a;
  double threshold = strength_threshold;
  for (depth_ = 0; matrix->layout.global_size() > few_rows; ++depth_, threshold *= threshold_decay) {
    if (depth_ == levels_.size()) levels_.emplace_back(depth_ == 0 ? fine_smoother_degree : coarse_smoother_degree);
    Level& level = levels_[depth_];
    level.next = coarsener_->coarsen(*matrix, threshold, level.store);
    const Layout& coarse = level.next->matrix.layout;
    if (static_cast<double>(coarse.global_size()) > stalled * static_cast<double>(matrix->layout.global_size())) break;

    level.matrix = *matrix;
    level.layout = matrix->layout;
    level.smoother.set_up(*matrix);
    const Offset fine_size = matrix->unknowns_with_ghosts();
    const Offset load_end = fine_size + level.next->matrix.unknowns();
    const Out<double> vectors = level.vectors.take(load_end + level.next->matrix.unknowns_with_ghosts());
    level.residual = head(vectors, fine_size);
    level.coarse_load = slice(vectors, fine_size, load_end);
    level.correction = slice(vectors, load_end, vectors.size());
    matrix = &level.next->matrix;
  }
  const GlobalIndex dense_rows = matrix->layout.global_size() * (a.blocks ? a.width : 1);
  coarsest_ = dense_rows <= most_rows_inverted ? static_cast<Preconditioner*>(&direct_) : &last_resort_;
  coarsest_->set_up(*matrix);
}

bool Multigrid::adapt(const Matrix& a, const In<Index>& old_rows) {
  if (depth_ == 0) return false;
  old_rows_ = old_rows;
  Level& finest = levels_.front();
  finest.matrix = a;
  finest.smoother.set_up(a);
  set_all(finest.residual, 0);  // the rows that have gone stay so
  return true;
}

void Multigrid::refresh(const Matrix& a) {
  if (depth_ == 0) return set_up(a);
  levels_.front().matrix = a;
  levels_.front().smoother.set_up(a);
}

void Multigrid::cycle(std::size_t depth, const In<double>& b, const Out<double>& x) {
  if (depth == depth_) return coarsest_->apply(b, x);
  Level& level = levels_[depth];
  const Coarsened& next = *level.next;
  const int width = next.matrix.width;
  const bool is_adapted = depth == 0 && old_rows_;

  level.smoother.apply(b, x);
  if (is_adapted) {
    level.matrix->layout.update_ghosts(x);
    residual_in_old_rows(level.matrix->local, *old_rows_, b, x, level.residual);
  } else {
    level.matrix->residual(b, x, level.residual);
  }
  level.layout->update_ghosts(level.residual, width);
  transfer(next.restriction, width, level.residual, false, level.coarse_load);

  cycle(depth + 1, level.coarse_load, level.correction);

  next.matrix.layout.update_ghosts(level.correction, width);
  if (is_adapted)
    prolong_from_old_rows(next.prolongation, *old_rows_, level.correction, x);
  else
    transfer(next.prolongation, width, level.correction, true, x);
  level.smoother.improve(b, x);
}

}  // namespace sprue::linalg
