#include "linalg/masked/hierarchy.hpp"

#include <cmath>

namespace sprue::linalg::masked {
namespace {

double unit_for(const Matrix& a) {
  const Communicator& comm = a.layout.comm();
  const double squares = comm.sum(local_dot(a.local.values, a.local.values));
  const double typical = std::sqrt(squares / static_cast<double>(a.layout.global_size()));
  return std::isnormal(typical) ? std::ldexp(1.0, -std::ilogb(typical)) : 1;
}

void take_mask(const Flag* is_picked, const Out<Flag>& mask, Flag* flipped) {
  Flag* last = mask.data();
  constexpr Index block = runs_on_gpu ? 1 : 64;
  const Index size = size_of(mask);
  wide_for(
      "sprue::masked::take_mask", Range(0, (size + block - 1) / block), 4, KOKKOS_LAMBDA(Index b) {
        const Flag* __restrict__ now = is_picked;
        Flag* __restrict__ before = last;
        Flag* __restrict__ differs = flipped;
        for (Index k = b * block, end = math::min(k + block, size); k < end; ++k) {
          differs[k] = now[k] != before[k] ? 1 : 0;
          before[k] = now[k];
        }
      });
}

void mask_rows(const Csr& whole, double unit, const In<Flag>& mask, const In<Flag>& rows, const Out<double>& masked,
               const Out<Flag>& changed, const Out<Flag>& is_rim) {
  for_marked(
      "sprue::masked::mask_rows", rows, KOKKOS_LAMBDA(Index row) {
        bool differs = false;
        Flag is_inside = 1;
        for (Offset k = whole.starts(row); k < whole.starts(row + 1); ++k) {
          const double value = (mask(row) & mask(whole.columns(k))) != 0 ? unit * whole.values(k) : 0;
          differs |= value != masked(k);
          masked(k) = value;
          is_inside &= mask(whole.columns(k));
        }
        changed(row) = differs ? 1 : 0;
        is_rim(row) = is_inside == 0 ? mask(row) : 0;
      });
}

void invert_rows(const Csr& a, const In<Flag>& rows, const Out<float>& scale) {
  for_marked(
      "sprue::masked::invert_rows", rows, KOKKOS_LAMBDA(Index row) {
        double sum = 0;
        for (Offset k = a.starts(row); k < a.starts(row + 1); ++k) sum += std::fabs(a.values(k));
        scale(row) = sum > 0 ? static_cast<float>(1 / sum) : 0;
      });
}

}  // namespace

Hierarchy::Level::Level(const Matrix& masked, const Coarsened& next, const Workings& workings)
    : matrix(masked),
      descent(masked, next, workings),
      a(masked.local, masked.layout, Sliced::Diagonal::apart),
      restriction(descent.restriction(), masked.layout),
      prolongation(descent.prolongation(), next.matrix.layout),
      scale("sprue::masked::scale", padded(masked.rows())) {}

Hierarchy::Hierarchy(const Matrix& whole)
    : whole_(whole),
      unit_(unit_for(whole)),
      masked_(zeros_like(whole.local)),
      neighbourhood_(whole.local, whole.layout.size()),
      mask_("sprue::masked::mask", whole.layout.size()),
      is_rim_("sprue::masked::is_rim", whole.rows()),
      flipped_("sprue::masked::flipped", whole.layout.size()),
      touched_("sprue::masked::touched", whole.rows()),
      changed_("sprue::masked::changed", whole.rows()) {
  Coarsener coarsener;
  for (Matrix plain = whole; needs_coarsening(plain);) {
    CoarsenedStore store;
    Workings workings;
    const Coarsened next = coarsener.coarsen(plain, strength_threshold(levels_.size()), store, workings);
    if (has_stalled(plain, next.matrix)) break;
    levels_.emplace_back(levels_.empty() ? Matrix{whole.layout, masked_} : coarsest_matrix(), next, workings);
    plain = next.matrix;
  }
}

void Hierarchy::assume_live(double share) {
  for (Level& level : levels_)
    for (Sliced* matrix : {&level.a, &level.restriction, &level.prolongation}) matrix->assume_live(share);
}

void Hierarchy::follow(const In<Flag>& is_picked, bool has_new_values) {
  const Index rows = whole_.rows();
  take_mask(is_picked.data(), mask_, flipped_.data());
  set_marks(touched_, has_new_values ? 1 : 0);
  set_marks(changed_, 0);
  if (!has_new_values) neighbourhood_.mark(head(flipped_, rows), slice(flipped_, rows, flipped_.size()), touched_);
  mask_rows(whole_.local, unit_, mask_, touched_, masked_.changing, changed_, is_rim_);

  In<Flag> changed = changed_;
  for (Level& level : levels_) {
    invert_rows(level.matrix.local, changed, level.scale);
    level.descent.follow(changed);
    level.a.follow(changed);
    level.prolongation.follow(changed);
    level.restriction.follow(level.descent.changed_aggregates());
    changed = level.descent.changed_coarse_rows();
  }
  coarsest_.set_up(coarsest_matrix());
}

}  // namespace sprue::linalg::masked
