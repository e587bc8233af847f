#include "physics/common/sampling.hpp"

#include "core/base/words.hpp"
#include "core/device/formula.hpp"
#include "core/fv/face_mean.hpp"

namespace sprue {
namespace {

[[noreturn]] void refuse(const Place& place, const Vec3& position) {
  throw InputError(place, "the formula has no finite value at " + words::position(position),
                   "Look for a division by zero, or a root or power of a negative number. x, y and z are in metres.");
}

// Returns the first cell without a finite value, or a number beyond the cells.
Index sample(const fv::Grid& grid, const Formulas& formulas, const In<Index>& regions, const Out<double>& values) {
  Index first = 0;
  Kokkos::parallel_reduce(
      "sprue::cells::sample", grid.owned_cells(),
      KOKKOS_LAMBDA(Index cell, Index & least) {
        values(cell) = formulas(size_of(regions) > 0 ? regions(cell) : 0, grid.centres(cell));
        if (!std::isfinite(values(cell))) least = math::min(least, cell);
      },
      Kokkos::Min<Index>(first));
  return first;
}

}  // namespace

double mean_on_face(const fv::Mesh& mesh, Index face, const Expression& formula, const Place& place) {
  if (formula.is_constant()) return formula({});
  const std::vector<Vec3> corners = mesh.corners_of(face);
  const double mean = fv::face_mean(formula, corners);
  if (!std::isfinite(mean)) refuse(place, corners.front());
  return mean;
}

Out<double> in_cells(const fv::Mesh& mesh, const std::vector<Expression>& formulas, const std::vector<Place>& places) {
  const bool is_one = formulas.size() == 1;
  const fv::Grid& grid = mesh.grid();
  Out<double> values = uninitialized<double>("sprue::cells::samples", grid.cells);
  const In<Index> regions = is_one ? Out<Index>() : to_device("sprue::cells::regions", mesh.regions());
  const Index bad = sample(grid, Formulas(formulas), regions, values);
  mesh.comm().agree_on([&] {
    if (bad < grid.cells)
      refuse(places[is_one ? 0 : mesh.regions()[bad]], to_host(slice(grid.centres, bad, bad + 1)).front());
  });
  return values;
}

}  // namespace sprue
