#pragma once

#include "linalg/amg/coarsening.hpp"
#include "linalg/masked/marks.hpp"

namespace sprue::linalg::masked {

/// Rows whose pattern stays, and whose values change.
struct Rows : Csr {
  Out<double> changing;  ///< the same values
};

/// With `a`'s pattern, and values of its own that start at 0.
Rows zeros_like(const Csr& a);

/// Keeps the values of the ghosts' rows up to date, in Rows that have one for each place of a layout.
class GhostValues {
 public:
  /// Collective.
  GhostValues(Layout layout, Rows rows);

  /// Collective. It marks the ghosts whose values have changed, among `marks` for all places.
  void update(const Out<Flag>& marks) const;

 private:
  Layout layout_;
  Rows rows_;
  Offset width_;
  Out<double> outgoing_;
  Out<double> incoming_;
};

/// From one level of smoothed aggregation to the next. The aggregates and all patterns are those of the whole matrix,
/// and the values follow a masked copy of it, in which the rows and columns that are left out are 0. An aggregate with
/// nothing but such rows gives such a row in turn. The values depend on the present matrix alone, to the last digit.
class Descent {
 public:
  /// Collective. `fine` has the pattern of the matrix that was coarsened, and is all 0 so far.
  Descent(const Matrix& fine, const Coarsened& next, const Workings& workings);

  /// Collective. Works out again what depends on the fine rows that are marked.
  void follow(const In<Flag>& changed);

  /// Their columns are as in Coarsened.
  const Csr& prolongation() const { return local_prolongation_; }
  const Csr& restriction() const { return r_; }
  const Matrix& coarse() const { return coarse_matrix_; }
  const std::optional<Layout>& handover() const { return handover_; }
  /// The rows that `follow` has changed: of the restriction, and of the coarse matrix.
  In<Flag> changed_aggregates() const { return head(changed_coarse_, r_.rows()); }
  In<Flag> changed_coarse_rows() const { return head(changed_coarse_, coarse_matrix_.rows()); }

 private:
  Csr a_;
  Index first_aggregate_;
  In<Index> aggregate_of_;
  In<Flag> is_strong_;
  Neighbourhood neighbourhood_;
  Rows p_;
  Rows a_times_p_;
  Rows r_;
  Rows coarse_;
  Csr local_prolongation_;
  Matrix coarse_matrix_;
  std::optional<Layout> handover_;
  GhostValues ghosts_of_p_;
  GhostValues ghosts_of_a_times_p_;
  std::optional<GhostValues> taken_over_;
  Out<Flag> reached_;  ///< the rows of A P that change
  Out<Flag> changed_coarse_;
};

}  // namespace sprue::linalg::masked
