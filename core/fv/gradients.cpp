#include "core/fv/gradients.hpp"

#include "core/base/meter.hpp"
#include "core/device/wide.hpp"

namespace sprue::fv {
namespace {

// Where the cells alone would amplify an error more than this, as in a layer one cell thick, the extrapolated gradient
// is drawn towards 0 along the rim's normals, with this share of their weight.
constexpr double most_amplification = 100;
constexpr double share_of_normals = 0.1;

// A core asks for a neighbour's values so many entries ahead, and for the entries themselves further still.
constexpr Offset look_ahead = 64;

KOKKOS_INLINE_FUNCTION double weight_at(const Vec3& offset) { return 1 / dot(offset, offset); }

KOKKOS_INLINE_FUNCTION Vec3 to_face(const Grid& grid, Link link) {
  return link.is_first ? grid.faces(link.face).from_first : grid.faces(link.face).from_second;
}

struct Moments {
  Mat3 of_cells;
  Mat3 of_rim;
  Mat3 of_normals;
};

KOKKOS_INLINE_FUNCTION Moments moments_of(const Grid& grid, const In<Offset>& starts, const In<Index>& stencil,
                                          const Vec3& plane, Index cell) {
  Moments sums;
  for (Offset k = starts(cell); k < starts(cell + 1); ++k) {
    const Vec3 offset = grid.centres(stencil(k)) - grid.centres(cell);
    sums.of_cells += weight_at(offset) * outer(offset, offset);
  }
  for (Offset k = grid.link_starts(cell); k < grid.link_starts(cell + 1); ++k) {
    const Link link = grid.link(k);
    if (link.face < grid.smooth_faces) continue;
    const Vec3 offset = to_face(grid, link);
    const Vec3 normal = normalized(grid.faces(link.face).area);
    sums.of_rim += weight_at(offset) * outer(offset, offset);
    sums.of_normals += weight_at(offset) * dot(offset, offset) * outer(normal, normal);
  }
  sums.of_cells += trace(sums.of_cells + sums.of_rim) * outer(plane, plane);
  return sums;
}

void fit(const Grid& grid, const In<Offset>& starts, const In<Index>& stencil, const Vec3& plane,
         const Out<Neighbour>& neighbours, const Out<Vec3>& rim_weights, const Out<Flag>& is_on_rim) {
  Kokkos::parallel_for(
      "sprue::fv::fit_gradients", grid.owned_cells(), KOKKOS_LAMBDA(Index cell) {
        const Moments moments = moments_of(grid, starts, stencil, plane, cell);
        const Mat3 solver = inverse(moments.of_cells + moments.of_rim);
        for (Offset k = starts(cell); k < starts(cell + 1); ++k) {
          const Vec3 offset = grid.centres(stencil(k)) - grid.centres(cell);
          const Vec3 w = weight_at(offset) * (solver * offset);
          neighbours(k) = {stencil(k), {static_cast<float>(w.x), static_cast<float>(w.y), static_cast<float>(w.z)}};
        }
        is_on_rim(cell) = 0;
        for (Offset k = grid.link_starts(cell); k < grid.link_starts(cell + 1); ++k) {
          const Link link = grid.link(k);
          if (link.face < grid.smooth_faces) continue;
          rim_weights(grid.rim_side(link)) = weight_at(to_face(grid, link)) * (solver * to_face(grid, link));
          is_on_rim(cell) = 1;
        }
      });
}

void fit_without_rim(const Grid& grid, const In<Offset>& starts, const In<Index>& stencil, const Vec3& plane,
                     const In<Index>& rim_cells, const Out<Mat3>& without_rim) {
  Kokkos::parallel_for(
      "sprue::fv::fit_without_rim", Range(0, size_of(rim_cells)), KOKKOS_LAMBDA(Index k) {
        const Moments moments = moments_of(grid, starts, stencil, plane, rim_cells(k));
        const Mat3 whole = moments.of_cells + moments.of_rim;
        // Its eigenvalues are the shares that the cells have in each direction of the whole fit.
        const Mat3 shares = inverse(whole) * moments.of_cells;
        const double determinant = dot(shares.x, cross(shares.y, shares.z));
        const bool spans = determinant > 1e-9 && trace(inverse(shares)) < most_amplification;
        without_rim(k) = inverse(spans ? moments.of_cells
                                       : moments.of_cells + share_of_normals * moments.of_normals + 1e-9 * whole) *
                         whole;
      });
}

// A core takes the components in its lanes.
template <int width>
void sum_over_cells(Index cells, const Fits& fits, const double* field, Vec3* gradients) {
  constexpr int lanes = runs_on_gpu ? 1 : width;
  using Some = Lanes<lanes>;
  const Offset* starts = fits.starts.data();
  const Offset entries = fits.neighbours.size();
  const Neighbour* neighbours = fits.neighbours.data();
  wide_for(
      width == 1 ? "sprue::fv::gradient" : "sprue::fv::gradients", Range(0, cells), 10 * width,
      KOKKOS_LAMBDA(Index cell) {
        const double* own = field + static_cast<Offset>(cell) * width;
        Some sums[3][width / lanes] = {};
        for (Offset k = starts[cell], end = starts[cell + 1]; k < end; ++k) {
          if (!runs_on_gpu && k + 3 * look_ahead < entries) {
            ask_for(neighbours + k + 3 * look_ahead);
            if (width > 1) ask_for(field + static_cast<Offset>(neighbours[k + look_ahead].cell) * width);
          }
          const Neighbour other = neighbours[k];
          const double* values = field + static_cast<Offset>(other.cell) * width;
          for (int i = 0; i < width; i += lanes) {
            const Some rise = load_lanes<Some>(values + i) - load_lanes<Some>(own + i);
            for (int axis = 0; axis < 3; ++axis) sums[axis][i / lanes] += double{other.weight[axis]} * rise;
          }
        }
        for (int i = 0; i < width; ++i)
          for (int axis = 0; axis < 3; ++axis)
            gradients[cell * width + i][axis] = lane_of(sums[axis][i / lanes], i % lanes);
      });
}

void make_up_for_rim(const Fits& fits, int width, const Out<Vec3>& gradients) {
  Kokkos::parallel_for(
      "sprue::fv::extrapolate_gradients", Range(0, size_of(fits.rim_cells)), KOKKOS_LAMBDA(Index k) {
        const Index first = fits.rim_cells(k) * width;
        for (Index i = first; i < first + width; ++i) gradients(i) = fits.without_rim(k) * gradients(i);
      });
}

void add_rim(const Grid& grid, const Fits& fits, const In<double>& field, const In<double>& on_rim, int width,
             const Out<Vec3>& gradients) {
  wide_for(
      "sprue::fv::anchor_gradients", Range(0, size_of(fits.rim_cells)), 40, KOKKOS_LAMBDA(Index r) {
        const Index cell = fits.rim_cells(r);
        for (int i = 0; i < width; ++i) {
          const Vec3 extrapolated = gradients(cell * width + i);
          Vec3 sum = extrapolated;
          for (Offset k = grid.link_starts(cell); k < grid.link_starts(cell + 1); ++k) {
            const Link link = grid.link(k);
            if (link.face < grid.smooth_faces) continue;
            const Index side = grid.rim_side(link);
            const double foreseen = field(cell * width + i) + dot(extrapolated, to_face(grid, link));
            sum += (on_rim(side * width + i) - foreseen) * fits.rim_weights(side);
          }
          gradients(cell * width + i) = sum;
        }
      });
}

}  // namespace

Gradients::Gradients(const Grid& grid, Layout cells, const std::vector<Offset>& starts,
                     const std::vector<Index>& stencil, const Vec3& plane)
    : grid_(grid), cells_(std::move(cells)) {
  const In<Index> others = to_device("sprue::fv::stencil", stencil);
  const auto neighbours = uninitialized<Neighbour>("sprue::fv::neighbours", stencil.size());
  const auto rim_weights = uninitialized<Vec3>("sprue::fv::rim_weights", grid.rim_sides());
  const auto is_on_rim = uninitialized<Flag>("sprue::fv::is_on_rim", grid.cells);
  fits_.starts = to_device("sprue::fv::stencil_starts", starts);
  fit(grid, fits_.starts, others, plane, neighbours, rim_weights, is_on_rim);
  fits_.neighbours = neighbours;
  fits_.rim_weights = rim_weights;
  fits_.rim_cells = places_of(is_on_rim, uninitialized<Index>("sprue::fv::rim_cells", grid.rim_sides()));
  const auto without_rim = uninitialized<Mat3>("sprue::fv::without_rim", fits_.rim_cells.size());
  fit_without_rim(grid, fits_.starts, others, plane, fits_.rim_cells, without_rim);
  fits_.without_rim = without_rim;
}

void Gradients::extrapolate(const In<double>& field, int width, const Out<double>& gradients) const {
  meter().bytes += static_cast<double>(fits_.neighbours.size() * sizeof(Neighbour) +
                                       (sizeof(Offset) + 4 * sizeof(double) * width) * grid_.cells);
  if (width == 1)
    sum_over_cells<1>(grid_.cells, fits_, field.data(), as<Vec3>(gradients).data());
  else
    sum_over_cells<4>(grid_.cells, fits_, field.data(), as<Vec3>(gradients).data());
  make_up_for_rim(fits_, width, as<Vec3>(gradients));
}

void Gradients::anchor(const In<double>& field, const In<double>& on_rim, int width,
                       const Out<double>& gradients) const {
  add_rim(grid_, fits_, field, on_rim, width, as<Vec3>(gradients));
  cells_.update_ghosts(gradients, 3 * width);
}

}  // namespace sprue::fv
