#include "linalg/amg/multigrid.hpp"

namespace sprue::linalg {
namespace {

// Coarse levels are cheap, and a stronger smoother there keeps the iterations from growing with their number.
constexpr int fine_smoother_degree = 2;
constexpr int coarse_smoother_degree = 3;
// Hardly more than the coarsest level lies below one of this size, so one visit solves it well.
constexpr GlobalIndex most_rows_visited_once = 250;
// Where a level is not so many times smaller than the one above, two visits would let the work grow with the depth.
constexpr GlobalIndex least_shrinking = 3;

}  // namespace

void Multigrid::set_up(const Matrix& a) {
  const Matrix* matrix = &a;
  for (depth_ = 0; needs_coarsening(*matrix); ++depth_) {
    if (depth_ == levels_.size()) levels_.emplace_back(depth_ == 0 ? fine_smoother_degree : coarse_smoother_degree);
    Level& level = levels_[depth_];
    level.next = coarsener_->coarsen(*matrix, strength_threshold(depth_), level.store);
    if (has_stalled(*matrix, level.next->matrix)) break;

    furnish(level, depth_ == 0 ? a : matrix->in_format(format_, level.matrix_store));
    matrix = &level.next->matrix;
  }
  coarsest_.set_up(*matrix);
}

void Multigrid::furnish(Level& level, const Matrix& a) {
  const Coarsened& next = *level.next;
  const Layout& coarse = next.matrix.layout;
  level.matrix = a;
  level.smoother.set_up(a);
  level.restriction = level.restriction_store.arrange(next.restriction, {format_, a.rows(), a.layout.size()});
  level.prolongation = level.prolongation_store.arrange(next.prolongation, {format_, coarse.owned(), coarse.size()});

  const Offset fine_size = a.unknowns_with_ghosts();
  const Offset load_end = fine_size + static_cast<Offset>(next.restricted_size()) * a.width;
  const Out<double> vectors = level.vectors.take(load_end + next.matrix.unknowns_with_ghosts());
  level.residual = head(vectors, fine_size);
  level.coarse_load = slice(vectors, fine_size, load_end);
  level.correction = slice(vectors, load_end, vectors.size());
}

void Multigrid::refresh(const Matrix& a) {
  if (depth_ == 0) return set_up(a);
  levels_.front().matrix = a;
  levels_.front().smoother.set_up(a);
}

void Multigrid::cycle(std::size_t depth, const In<double>& b, const Out<double>& x) {
  if (depth == depth_) return coarsest_.apply(b, x);
  levels_[depth].smoother.apply(b, x);
  correct(depth, b, x);
  if (corrects_twice(depth)) correct(depth, b, x);
}

// By the next level, and then by the smoother.
void Multigrid::correct(std::size_t depth, const In<double>& b, const Out<double>& x) {
  Level& level = levels_[depth];
  const Coarsened& next = *level.next;
  const int width = next.matrix.width;

  level.matrix->residual(b, x, level.residual);
  multiply(level.restriction, level.matrix->layout, width, level.residual, level.coarse_load);
  if (next.handover) next.handover->update_ghosts(level.coarse_load, width);

  cycle(depth + 1, level.coarse_load, level.correction);

  multiply_and_add(level.prolongation, next.matrix.layout, width, level.correction, x);
  level.smoother.improve(b, x);
}

// On the finest level that would cost as much as another iteration.
bool Multigrid::corrects_twice(std::size_t depth) const {
  const Level& level = levels_[depth];
  const GlobalIndex coarse_rows = level.next->matrix.layout.global_size();
  return shape_ == CycleShape::w && !level.matrix->is_symmetric && depth > 0 && coarse_rows > most_rows_visited_once &&
         least_shrinking * coarse_rows <= level.matrix->layout.global_size();
}

}  // namespace sprue::linalg
