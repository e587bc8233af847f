#include "physics/common/cell_matrix.hpp"

#include "core/device/arrays.hpp"
#include "core/device/keeping.hpp"

namespace sprue {
namespace {

// Coarse levels are kept until the root mean square of the diagonal's relative change is this.
constexpr double most_drift = 0.15;

void count_entries(const fv::Grid& grid, const Out<Offset>& lengths) {
  Kokkos::parallel_for(
      "sprue::cells::count_entries", grid.owned_cells(), KOKKOS_LAMBDA(Index cell) {
        Offset length = 1;
        for (Offset k = grid.link_starts(cell); k < grid.link_starts(cell + 1); ++k)
          length += grid.link(k).face < grid.inner_faces ? 1 : 0;
        lengths(cell) = length;
      });
}

// A cell's faces on the boundary are its last, so its entries follow its links one for one.
void list_columns(const fv::Grid& grid, const In<Offset>& starts, const Out<Index>& columns) {
  Kokkos::parallel_for(
      "sprue::cells::list_columns", grid.owned_cells(), KOKKOS_LAMBDA(Index cell) {
        columns(starts(cell)) = cell;
        for (Offset entry = starts(cell) + 1, k = grid.link_starts(cell); entry < starts(cell + 1); ++entry, ++k)
          columns(entry) = grid.across(grid.link(k));
      });
}

void fill_rows(const fv::Grid& grid, const Transport& transport, const linalg::Csr& rows, const Out<double>& values) {
  Kokkos::parallel_for(
      "sprue::cells::assemble", grid.owned_cells(), KOKKOS_LAMBDA(Index cell) {
        const bool has_capacities = size_of(transport.capacities) > 0;
        double diagonal = size_of(transport.diagonal) > 0 ? transport.diagonal(cell) : 0;
        Offset entry = rows.starts(cell) + 1;
        for (Offset k = grid.link_starts(cell); k < grid.link_starts(cell + 1); ++k, ++entry) {
          const fv::Link link = grid.link(k);
          const double conductance = transport.conductances(link.face);
          diagonal += conductance;
          if (link.face >= grid.inner_faces) continue;
          const double inflow = transport.has_flows ? math::max(-link.sign() * transport.flows(link.face), 0.0) : 0;
          diagonal += inflow * (has_capacities ? transport.capacities(cell) : 1);
          values(entry) = -conductance - inflow * (has_capacities ? transport.capacities(rows.columns(entry)) : 1);
        }
        values(rows.starts(cell)) = diagonal;
      });
}

double squared_drift(const linalg::Csr& rows, const In<double>& old) {
  double total = 0;
  Kokkos::parallel_reduce(
      "sprue::cells::drift", Range(0, rows.rows()),
      KOKKOS_LAMBDA(Index row, double& sum) {
        const double now = rows.values(rows.starts(row));
        const double before = old(rows.starts(row));
        sum += (now - before) * (now - before) / (now * before);
      },
      total);
  return total;
}

}  // namespace

CellPattern::CellPattern(const fv::Mesh& mesh) : grid(mesh.grid()), layout(mesh.cells()) {
  const auto lengths = uninitialized<Offset>("sprue::cells::starts", grid.cells + 1);
  count_entries(grid, lengths);
  const auto listed = uninitialized<Index>("sprue::cells::columns", lengths_to_starts(lengths));
  list_columns(grid, lengths, listed);
  starts = lengths;
  columns = listed;
}

CellMatrix::CellMatrix(const CellPattern& pattern)
    : grid_(pattern.grid),
      values_(uninitialized<double>("sprue::cells::values", pattern.columns.size())),
      coarsened_values_(uninitialized<double>("sprue::cells::coarsened_values", values_.size())),
      matrix_{pattern.layout, {pattern.starts, pattern.columns, values_}} {}

void CellMatrix::assemble(const Transport& transport) {
  grid_.count_pass(4, 3);
  fill_rows(grid_, transport, matrix_.local, values_);
  matrix_.is_symmetric = !transport.has_flows;
}

void CellMatrix::widen(const std::optional<In<Mat3>>& blocks) {
  matrix_.width = 3;
  matrix_.blocks = blocks;
  if (blocks) coarsened_blocks_ = uninitialized<Mat3>("sprue::cells::coarsened_blocks", blocks->size());
}

bool CellMatrix::has_drifted() const {
  if (was_symmetric_ != matrix_.is_symmetric) return true;
  const double sum = matrix_.layout.comm().sum(squared_drift(matrix_.local, coarsened_values_));
  return !(sum < most_drift * most_drift * static_cast<double>(matrix_.layout.global_size()));
}

bool CellMatrix::hand_to(linalg::Solver& solver) {
  if (!has_drifted()) {
    solver.set_similar_values(matrix_);
    return false;
  }
  solver.set_matrix(matrix_);
  copy(values_, coarsened_values_);
  if (matrix_.blocks) copy(flat(*matrix_.blocks), flat(coarsened_blocks_));
  was_symmetric_ = matrix_.is_symmetric;
  return true;
}

void CellMatrix::keep(Archive& archive, const std::string& name, linalg::Solver& solver) {
  archive.keep(name + ".effort", solver.effort());
  archive.hint(name, was_symmetric_, matrix_.is_symmetric);
  if (!was_symmetric_) return;
  hint(archive, name + ".values", values_, coarsened_values_, coarsened_blocks_);
  if (!archive.is_loading()) return;
  linalg::Matrix coarsened = matrix_;
  coarsened.local.values = coarsened_values_;
  if (coarsened.blocks) coarsened.blocks = coarsened_blocks_;
  coarsened.is_symmetric = *was_symmetric_;
  solver.set_matrix(coarsened);
  solver.set_similar_values(matrix_);
}

}  // namespace sprue
