#include "linalg/masked/cycle.hpp"

#include "linalg/masked/packs.hpp"
#include "linalg/relax/chebyshev_recurrence.hpp"

namespace sprue::linalg::masked {
namespace {

using Level = Hierarchy::Level;

// Coarse levels are cheap, and a stronger smoother there keeps the iterations from growing with their number.
constexpr int fine_degree = 2;
constexpr int coarse_degree = 3;
constexpr double lowest_damped = 0.15;
// Aggregates are stiffer than what they stand for, so their correction falls short. This saves 8 % of the iterations.
constexpr float correction_weight = 1.12F;

// The finest level's load, and its first step.
void narrow(const Level& level, const double* r, double factor, double weight, float* b, float* x) {
  const float* scale = level.scale.data();
  meter().bytes += 20 * level.a.live_rows();
  for_live<double>(
      "sprue::masked::narrow", level.a.live(), KOKKOS_LAMBDA(Index row) {
        const Pack<double> scaled = factor * load(r + row);
        const Pack<double> first = weight * load_widened(scale + row) * scaled;
        store(b + row, scaled);
        store(x + row, first);
      });
}

void first_step(const Level& level, float weight, const float* b, float* x) {
  const float* scale = level.scale.data();
  meter().bytes += 12 * level.a.live_rows();
  for_live<float>(
      "sprue::masked::first_step", level.a.live(),
      KOKKOS_LAMBDA(Index row) { store(x + row, weight * load(scale + row) * load(b + row)); });
}

KOKKOS_FORCEINLINE_FUNCTION Pack<float> residual_at(const Sliced::Entries& a, const float* diagonal, const float* b,
                                                    const float* x, Index row) {
  return load(b + row) - load(diagonal + row) * load(x + row) - product(a, x, row);
}

// `next` holds the older iterate.
void smooth(const Level& level, const SmoothingStep& step, const float* b, float* x, float* next) {
  const Sliced::Entries a = level.a.entries();
  const float* diagonal = level.a.diagonal();
  const float* scale = level.scale.data();
  const auto of_older = static_cast<float>(step.of_older);
  const auto of_x = static_cast<float>(step.of_x);
  const auto of_residual = static_cast<float>(step.of_residual);
  sweep(
      "sprue::masked::smooth", level.a, x, 8, 24, KOKKOS_LAMBDA(Index row) {
        const Pack<float> residual = residual_at(a, diagonal, b, x, row);
        store(next + row,
              of_x * load(x + row) + of_older * load(next + row) + of_residual * load(scale + row) * residual);
      });
}

void find_residual(const Sliced& matrix, const float* b, float* x, float* r) {
  const Sliced::Entries a = matrix.entries();
  const float* diagonal = matrix.diagonal();
  sweep(
      "sprue::masked::residual", matrix, x, 8, 16,
      KOKKOS_LAMBDA(Index row) { store(r + row, residual_at(a, diagonal, b, x, row)); });
}

void restrict_to(const Sliced& restriction, float* r, float* coarse) {
  const Sliced::Entries a = restriction.entries();
  sweep(
      "sprue::masked::restrict", restriction, r, 8, 40,
      KOKKOS_LAMBDA(Index row) { store(coarse + row, product(a, r, row)); });
}

void prolong_to(const Sliced& prolongation, float* coarse, float* x) {
  const Sliced::Entries a = prolongation.entries();
  sweep(
      "sprue::masked::prolong", prolongation, coarse, 8, 8,
      KOKKOS_LAMBDA(Index row) { store(x + row, load(x + row) + correction_weight * product(a, coarse, row)); });
}

void clear_rows(const In<Flag>& rows, float* x, float* other) {
  for_marked(
      "sprue::masked::clear_rows", rows, KOKKOS_LAMBDA(Index row) { x[row] = other[row] = 0; });
}

template <class From, class To>
void convert(Index count, const From* from, To* to) {
  wide_for(
      "sprue::masked::convert", Range(0, count), 1, KOKKOS_LAMBDA(Index k) { to[k] = static_cast<To>(from[k]); });
}

}  // namespace

Cycle::Cycle(Hierarchy& hierarchy)
    : hierarchy_(hierarchy),
      coarsest_load_("sprue::masked::coarsest_load", hierarchy.coarsest_matrix().rows()),
      coarsest_x_("sprue::masked::coarsest_x", hierarchy.coarsest_matrix().layout.size()) {
  const Layout& finest = hierarchy.levels().front().matrix.layout;
  vectors_.push_back({singles_for(finest), singles_for(finest), singles_for(finest), {}});
  for (const Level& level : hierarchy.levels()) {
    const Layout& layout = level.descent.coarse().layout;
    const std::optional<Layout>& handover = level.descent.handover();
    const Singles load("sprue::masked::load", padded(handover ? handover->size() : layout.owned()));
    vectors_.push_back({load, singles_for(layout), singles_for(layout), {}});
    if (handover) vectors_.back().handover.emplace(*handover);
  }
}

float* Cycle::apply(const double* r, double factor) {
  const Vectors& finest = vectors_.front();
  narrow(hierarchy_.levels().front(), r, factor, ChebyshevRecurrence(lowest_damped, true).next().of_residual,
         finest.load.data(), finest.x.data());
  return descend(0);
}

void Cycle::follow() {
  clear_rows(hierarchy_.changed_rows(), vectors_.front().x.data(), vectors_.front().other.data());
}

void Cycle::wipe() {
  for (const Vectors& of_level : vectors_)
    for (const Singles& vector : {of_level.load, of_level.x, of_level.other}) Kokkos::deep_copy(vector, 0.0F);
}

float* Cycle::solve_coarsest() {
  const Vectors& own = vectors_.back();
  const Index rows = size_of(coarsest_load_);
  convert(rows, own.load.data(), coarsest_load_.data());
  hierarchy_.coarsest().apply(coarsest_load_, coarsest_x_);
  convert(rows, coarsest_x_.data(), own.x.data());
  return own.x.data();
}

// The iterates take turns in two arrays, and the one that is free holds the residual.
float* Cycle::descend(std::size_t depth) {
  const Vectors& own = vectors_[depth];
  float* const b = own.load.data();
  if (own.handover) {
    own.handover->begin(b);
    own.handover->end();
  }
  if (depth == hierarchy_.levels().size()) return solve_coarsest();

  const Level& level = hierarchy_.levels()[depth];
  const int degree = depth == 0 ? fine_degree : coarse_degree;
  float* x = own.x.data();
  float* other = own.other.data();
  ChebyshevRecurrence down(lowest_damped, true);
  const SmoothingStep first = down.next();
  if (depth > 0) first_step(level, static_cast<float>(first.of_residual), b, x);
  for (int k = 1; k < degree; ++k, std::swap(x, other)) smooth(level, down.next(), b, x, other);
  find_residual(level.a, b, x, other);
  restrict_to(level.restriction, other, vectors_[depth + 1].load.data());
  prolong_to(level.prolongation, descend(depth + 1), x);
  ChebyshevRecurrence up(lowest_damped, false);
  for (int k = 0; k < degree; ++k, std::swap(x, other)) smooth(level, up.next(), b, x, other);
  return x;
}

}  // namespace sprue::linalg::masked
