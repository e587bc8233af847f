#include "linalg/masked/cg.hpp"

#include "linalg/krylov/cg_recurrence.hpp"
#include "linalg/masked/packs.hpp"

namespace sprue::linalg::masked {
namespace {

struct Vectors {
  double *r, *w, *p, *s, *gain;
};

// w = A x, with the whole matrix's own values, in the rows that have a scale.
template <class X>
struct Multiply {
  Multiply(const Matrix& whole, const Hierarchy::Level& finest, const X* operand, double* result)
      : a{whole.arranged->starts.data(), whole.arranged->columns.data(), nullptr},
        values(whole.arranged->values.data()),
        scale(finest.scale.data()),
        x(operand),
        w(result) {}

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index row) const {
    const Products<double> sums = products(a, values, x, row);
    for (int pack = 0; pack < sums.packs; ++pack, row += pack_rows<double>)
      store(w + row, load_widened(scale + row) != 0 ? sums.of[pack] : Pack<double>{});
  }

  Sliced::Entries a;
  const double* values;
  const float* scale;
  const X* x;
  double* w;
};

// From w = A x. Returns the squares of the right-hand side and of the residual, and the count of the picked rows.
std::array<double, 3> first_residual(const Csr& whole, const Hierarchy& hierarchy, const In<double>& loads,
                                     const In<double>& x, const Vectors& v) {
  const Sliced& masked = hierarchy.levels().front().a;
  const In<Flag> is_picked = hierarchy.is_picked();
  const In<Flag> is_rim = hierarchy.is_rim();
  meter().bytes += 26 * masked.live_rows();
  return sum_live<3>(
      "sprue::masked::first_residual", masked.live(), KOKKOS_LAMBDA(Index first, Pack<double> * sums) {
        double bb = 0;
        double rr = 0;
        double count = 0;
        for (Index row = first; row < first + pack_rows<double>; ++row) {
          v.r[row] = 0;
          if (row >= whole.rows() || is_picked(row) == 0) continue;
          double b = size_of(loads) > 0 ? loads(row) : 0;
          const double r = -b - v.w[row];
          if (is_rim(row) != 0)
            for (Offset k = whole.starts(row); k < whole.starts(row + 1); ++k)
              b += is_picked(whole.columns(k)) == 0 ? whole.values(k) * x(whole.columns(k)) : 0;
          v.r[row] = r;
          bb += b * b, rr += r * r, count += 1;
        }
        sums[0] += Pack<double>{bb}, sums[1] += Pack<double>{rr}, sums[2] += Pack<double>{count};
      });
}

CgRecurrence::Products find_products(const Communicator& comm, const Sliced& a, const float* singles,
                                     const Vectors& v) {
  meter().bytes += 28 * a.live_rows();
  std::array<double, 8> all = sum_live<8>(
      "sprue::masked::find_products", a.live(), KOKKOS_LAMBDA(Index row, Pack<double> * sums) {
        const Pack<double> r = load(v.r + row), z = load_widened(singles + row), w = load(v.w + row),
                           s = load(v.s + row);
        sums[0] += r * r, sums[1] += r * z, sums[2] += r * w, sums[3] += r * s;
        sums[4] += z * w, sums[5] += z * s, sums[6] += w * w, sums[7] += w * s;
      });
  comm.sum_each(all.data(), count_of(all));
  return {all[0], all[1], all[2], all[3], all[4], all[5], all[6], all[7]};
}

void turn_and_advance(const Sliced& a, const CgRecurrence::Step& step, bool is_first, const float* z,
                      const Vectors& v) {
  meter().bytes += (is_first ? 52 : 76) * a.live_rows();
  for_live<double>(
      "sprue::masked::turn_and_advance", a.live(), KOKKOS_LAMBDA(Index row) {
        Pack<double> p = load_widened(z + row);
        Pack<double> s = load(v.w + row);
        Pack<double> gain = {};
        if (!is_first) p += step.turn * load(v.p + row), s += step.turn * load(v.s + row), gain = load(v.gain + row);
        const Pack<double> r = load(v.r + row);
        store(v.p + row, p);
        store(v.s + row, s);
        store(v.gain + row, gain + step.length * p);
        store(v.r + row, r - step.length * s);
      });
}

void add_gain(const Sliced& a, Index rows, const double* gain, double* x) {
  meter().bytes += 24 * a.live_rows();
  for_live<double>(
      "sprue::masked::add_gain", a.live(), KOKKOS_LAMBDA(Index first) {
        if (first + pack_rows<double> <= rows) return store(x + first, load(x + first) + load(gain + first));
        for (Index row = first; row < rows; ++row) x[row] += gain[row];
      });
}

Out<double> vector_for(const Matrix& a) { return uninitialized<double>("sprue::masked::cg", padded(a.rows())); }

}  // namespace

Cg::Cg(const Matrix& whole, Hierarchy& hierarchy)
    : whole_(whole),
      hierarchy_(hierarchy),
      cycle_(hierarchy),
      r_(vector_for(whole)),
      w_(vector_for(whole)),
      p_(vector_for(whole)),
      s_(vector_for(whole)),
      gain_(vector_for(whole)) {}

void Cg::select(const In<Flag>& is_picked, bool has_new_values) {
  hierarchy_.follow(is_picked, has_new_values);
  cycle_.follow();
}

Cg::Start Cg::begin(const In<double>& load, const In<double>& x) {
  const Hierarchy::Level& finest = hierarchy_.levels().front();
  meter().bytes += 12 * finest.a.live_entries() + 32 * finest.a.live_rows();
  for_live<float>("sprue::masked::first_product", finest.a.live(),
                  Multiply<double>(whole_, finest, x.data(), w_.data()));
  std::array<double, 3> sums =
      first_residual(whole_.local, hierarchy_, load, x, {r_.data(), w_.data(), p_.data(), s_.data(), gain_.data()});
  hierarchy_.assume_live(sums[2] / std::max(whole_.rows(), 1));
  whole_.layout.comm().sum_each(sums.data(), 2);
  return {std::sqrt(sums[0]), std::sqrt(sums[1])};
}

Outcome Cg::iterate(const Start& start, const Goal& goal, const Out<double>& x) {
  const Sliced& a = hierarchy_.levels().front().a;
  const Vectors v{r_.data(), w_.data(), p_.data(), s_.data(), gain_.data()};
  const Pursuit pursuit(goal, start.residual);
  CgRecurrence numbers;
  Outcome outcome{false, 0, start.residual};
  for (; pursuit.goes_on(outcome); ++outcome.iterations) {
    float* const z = cycle_.apply(v.r, 1 / outcome.residual);
    sweep("sprue::masked::multiply", a, z, 12, 28, Multiply<float>(whole_, hierarchy_.levels().front(), z, v.w));
    // At first there is no s, and its products do not count.
    const bool is_first = outcome.iterations == 0;
    const std::optional<CgRecurrence::Step> step = numbers.next(
        find_products(whole_.layout.comm(), a, z, {v.r, v.w, v.p, is_first ? v.w : v.s, v.gain}), is_first);
    if (!step || !std::isfinite(step->residual)) {
      cycle_.wipe();
      return Outcome::breakdown(outcome.iterations);
    }
    turn_and_advance(a, *step, is_first, z, v);
    outcome.residual = step->residual;
  }
  if (outcome.iterations > 0) add_gain(a, whole_.rows(), v.gain, x.data());
  return pursuit.verdict(outcome);
}

}  // namespace sprue::linalg::masked
