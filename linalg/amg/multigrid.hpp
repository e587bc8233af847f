#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "linalg/amg/coarsening.hpp"
#include "linalg/amg/coarsest.hpp"
#include "linalg/amg/cycle_shape.hpp"
#include "linalg/relax/chebyshev.hpp"

namespace sprue::linalg {

/// One cycle of smoothed-aggregation multigrid, for diffusion and upwind convection. Set-up and cycle run on the
/// device; only the ghosts and the coarsest level reach the host. Setting up again reuses the arrays.
class Multigrid : public Preconditioner {
 public:
  /// `format` is that of the matrices which it makes. They have no blocks, so bsr leaves it the choice.
  explicit Multigrid(Format format = Format::automatic,
                     std::shared_ptr<Coarsener> coarsener = std::make_shared<Coarsener>(),
                     CycleShape shape = CycleShape::w)
      : format_(format == Format::bsr ? Format::automatic : format), shape_(shape), coarsener_(std::move(coarsener)) {}

  void set_up(const Matrix& a) override;
  /// Keeps the coarse levels.
  void refresh(const Matrix& a) override;
  void apply(const In<double>& r, const Out<double>& z) override { cycle(0, r, z); }

  /// Lets go of the work arrays. It cannot be set up again.
  void end_set_ups() { coarsener_.reset(); }

 private:
  // Every level but the coarsest.
  struct Level {
    explicit Level(int smoother_degree) : smoother(smoother_degree) {}

    std::optional<Matrix> matrix;
    std::optional<Coarsened> next;
    Arranged restriction;
    Arranged prolongation;
    Chebyshev smoother;
    Out<double> residual;
    Out<double> coarse_load;
    Out<double> correction;
    CoarsenedStore store;
    ArrangedStore matrix_store;
    ArrangedStore restriction_store;
    ArrangedStore prolongation_store;
    Scratch<double> vectors{"sprue::amg::vectors"};
  };

  void furnish(Level& level, const Matrix& a);
  void cycle(std::size_t depth, const In<double>& b, const Out<double>& x);
  void correct(std::size_t depth, const In<double>& b, const Out<double>& x);
  bool corrects_twice(std::size_t depth) const;

  Format format_;
  CycleShape shape_;
  std::deque<Level> levels_;
  std::size_t depth_ = 0;  ///< the levels in use
  std::shared_ptr<Coarsener> coarsener_;
  Coarsest coarsest_;
};

}  // namespace sprue::linalg
