#include "linalg/amg/multigrid.hpp"

#include <cstdio>
#include <cstdlib>

namespace sprue::linalg {
namespace {

double env(const char* n, double d) { return std::getenv(n) ? std::atof(std::getenv(n)) : d; }
const int smoother_degree = env("DEG", 2);
const double strength_threshold = env("THETA", 0.08);
const double decay = env("DECAY", 0.5);
// Coarsening ends here, where inverting the matrix costs as little as one more level.
const GlobalIndex few_rows = env("FEW", 80);
// Aggregates stay within a rank, so coarsening stalls at about a row a rank. Up to here that level is inverted too.
constexpr GlobalIndex most_rows_inverted = 600;
constexpr double stalled = 0.8;  // coarse rows over fine rows

}  // namespace

Multigrid::Level::Level() : smoother(smoother_degree) {}

void Multigrid::set_up(const Matrix& a) {
  const Matrix* matrix = &a;
  double threshold = strength_threshold;
  for (depth_ = 0; matrix->layout.global_size() > few_rows; ++depth_, threshold *= decay) {
    if (depth_ == levels_.size()) levels_.emplace_back();
    Level& level = levels_[depth_];
    level.next = coarsener_.coarsen(*matrix, threshold, level.store);
    const Layout& coarse = level.next->matrix.layout;
    if (static_cast<double>(coarse.global_size()) > stalled * static_cast<double>(matrix->layout.global_size())) break;

    level.matrix = *matrix;
    level.smoother.set_up(*matrix);
    const Offset fine_size = matrix->layout.size();
    const Out<double> vectors = level.vectors.take(fine_size + coarse.owned() + coarse.size());
    level.residual = head(vectors, fine_size);
    level.coarse_load = slice(vectors, fine_size, fine_size + coarse.owned());
    level.correction = slice(vectors, fine_size + coarse.owned(), vectors.size());
    if (std::getenv("SHOW"))
      std::printf("level %zu rows %d nnz %zu P %zu\n", depth_, matrix->rows(), matrix->local.values.size(),
                  level.next->prolongation.values.size());
    matrix = &level.next->matrix;
  }
  coarsest_ =
      matrix->layout.global_size() <= most_rows_inverted ? static_cast<Preconditioner*>(&direct_) : &last_resort_;
  coarsest_->set_up(*matrix);
}

void Multigrid::cycle(std::size_t depth, const In<double>& b, const Out<double>& x) {
  if (depth == depth_) return coarsest_->apply(b, x);
  Level& level = levels_[depth];
  const Coarsened& next = *level.next;

  level.smoother.apply(b, x);
  level.matrix->residual(b, x, level.residual);
  level.matrix->layout.update_ghosts(level.residual);
  multiply(1, next.restriction, level.residual, 0, level.coarse_load);
  cycle(depth + 1, level.coarse_load, level.correction);
  next.matrix.layout.update_ghosts(level.correction);
  multiply(1, next.prolongation, level.correction, 1, x);
  level.smoother.improve(b, x);
}

}  // namespace sprue::linalg
