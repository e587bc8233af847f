#pragma once

#include <optional>
#include <vector>

#include "core/domain/domain.hpp"
#include "core/fv/gradients.hpp"
#include "core/mesh/labels.hpp"
#include "core/partition/cell_order.hpp"

namespace sprue::fv {

/// The faces from `begin` up to `end`.
struct FaceSpan {
  Index begin = 0;
  Index end = 0;

  /// Their part of an array that starts at the face `first`.
  template <class View>
  View of(const View& per_face, Index first = 0) const {
    return slice(per_face, begin - first, end - first);
  }
};

/// A Domain, as cell-centred finite volumes see it. It borrows the Domain.
class Mesh {
 public:
  /// Collective. A two-dimensional mesh must be flat. Without regions, all cells have the label 0.
  Mesh(const Domain& domain, const LabelledGroups& groups);

  const Domain& domain() const { return domain_; }
  const Communicator& comm() const { return domain_.comm(); }
  /// The unit normal of a two-dimensional mesh, and 0 for a solid.
  const Vec3& plane() const { return plane_; }

  const Layout& cells() const { return cells_; }
  const Grid& grid() const { return grid_; }
  const Gradients& gradients() const { return *gradients_; }

  /// Of the owned cells, m^3.
  In<double> volumes() const { return head(grid_.volumes, grid_.cells); }
  /// Of faces of the rim, m^2.
  In<double> areas(FaceSpan span) const { return span.of(rim_areas_, grid_.smooth_faces); }

  /// The element that each cell is, and the label of its region.
  const std::vector<Element>& elements() const { return order_.cells; }
  const std::vector<Index>& regions() const { return regions_; }

  /// This rank's faces of a boundary or a contact, by its label. Faces that have none answer to `none`.
  FaceSpan boundary(Index label) const { return with_label(label, grid_.inner_faces, size_of(grid_.faces)); }
  FaceSpan contact(Index label) const { return with_label(label, grid_.smooth_faces, grid_.inner_faces); }

  /// A face of the rim, for the host.
  const Face& rim_face(Index face) const { return rim_faces_[face - grid_.smooth_faces]; }
  CellSide rim_side(Index face) const { return rim_sides_[face - grid_.smooth_faces]; }
  std::vector<Vec3> corners_of(Index rim_face) const;

 private:
  FaceSpan with_label(Index label, Index begin, Index end) const;

  const Domain& domain_;
  Vec3 plane_;
  CellOrder order_;
  Layout cells_;
  Grid grid_;
  std::optional<Gradients> gradients_;
  std::vector<Index> regions_;
  std::vector<Face> rim_faces_;
  In<double> rim_areas_;
  std::vector<CellSide> rim_sides_;
  std::vector<Index> rim_labels_;
};

}  // namespace sprue::fv
