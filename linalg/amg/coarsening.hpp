#pragma once

#include "linalg/amg/aggregation.hpp"
#include "linalg/sparse/ghost_rows.hpp"
#include "linalg/sparse/product.hpp"

namespace sprue::linalg {

/// The next coarser level, and the way there and back.
struct Coarsened {
  Csr restriction;   ///< a row for each of this rank's aggregates; columns in the fine layout
  Csr prolongation;  ///< owned fine rows; columns in the coarse layout
  Matrix matrix;
  /// Where the coarse rows have moved onto fewer ranks: each owns its aggregates, and has those that it took over as
  /// ghosts.
  std::optional<Layout> handover = {};

  /// The room that a restricted vector needs.
  Index restricted_size() const { return handover ? handover->size() : matrix.rows(); }
};

/// Room for one Coarsened.
struct CoarsenedStore {
  CsrStore restriction;
  CsrStore prolongation;
  CsrStore matrix;
  GhostRows taken_over;
  Scratch<Index> prolongation_columns{"sprue::amg::prolongation_columns"};
  Scratch<Index> matrix_columns{"sprue::amg::matrix_columns"};
  Scratch<Mat3> blocks{"sprue::amg::blocks"};
};

/// What a coarsening went through. Coarse columns are global numbers here, and the rows of products ascend.
struct Workings {
  Aggregates aggregates;
  Index first_aggregate = 0;
  Csr prolongation;  ///< with the ghosts' rows
  Csr a_times_p;     ///< likewise
  Csr coarse;        ///< a row for each of this rank's aggregates, and for those that it took over
};

/// One Jacobi step smooths the aggregates' indicator functions. This is its weight in a row whose strong couplings add
/// up to minus `strong`, and whose other entries to `diagonal`.
KOKKOS_INLINE_FUNCTION double smoothing_weight(double diagonal, double strong) {
  return strong > 0 ? 1.6 / (math::max(diagonal, strong) + strong) : 0;
}

/// Smoothed aggregation. It holds the work arrays, which all levels share.
class Coarsener {
 public:
  explicit Coarsener(Strength strength = Strength::against_diagonal) : aggregator_(strength) {}

  /// Collective. The prolongation is smoothed across the ranks' borders, so convergence does not suffer from them.
  Coarsened coarsen(const Matrix& a, double strength_threshold, CoarsenedStore& store);
  /// Collective. The same for a width of 1, with its workings. Those last until the next call.
  Coarsened coarsen(const Matrix& a, double strength_threshold, CoarsenedStore& store, Workings& workings) {
    return coarsen_couplings(a, strength_threshold, store, &workings);
  }

 private:
  Coarsened coarsen_couplings(const Matrix& a, double strength_threshold, CoarsenedStore& store, Workings* workings);
  Coarsened localised(const Communicator& comm, const Firsts& firsts, const Csr& r, const Csr& p, const Csr& coarse,
                      CoarsenedStore& store);

  Aggregator aggregator_;
  SparseProduct product_;
  GhostRows ghosts_of_p_;
  GhostRows ghosts_of_a_times_p_;
  CsrStore a_times_p_;
  Scratch<Index> columns_{"sprue::amg::unpacked_columns"};
  Scratch<double> values_{"sprue::amg::unpacked_values"};
  Scratch<Index> ghosts_{"sprue::amg::ghost_numbers"};
  Scratch<double> symmetric_values_{"sprue::amg::symmetric_values"};
  Scratch<double> symmetric_shares_{"sprue::amg::symmetric_shares"};
  Scratch<Mat3> fine_blocks_{"sprue::amg::fine_blocks"};
};

}  // namespace sprue::linalg
