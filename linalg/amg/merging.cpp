#include "linalg/amg/merging.hpp"

#include <algorithm>

namespace sprue::linalg {
namespace {

// Of a rank that has any, on average. A product of so few takes about as long as an exchange.
constexpr GlobalIndex fewest_rows = 50;
constexpr GlobalIndex rows_after_merging = 150;

}  // namespace

Firsts merge_ranks(const Firsts& firsts) {
  const int ranks = count_of(firsts) - 1;
  const GlobalIndex rows = firsts.back();
  GlobalIndex busy = 0;
  for (int rank = 0; rank < ranks; ++rank) busy += firsts[rank + 1] > firsts[rank] ? 1 : 0;
  if (busy <= 1 || rows >= fewest_rows * busy) return firsts;

  // A rank joins the run in whose share of the rows its own begin.
  const GlobalIndex runs = std::max<GlobalIndex>(1, rows / rows_after_merging);
  const auto run_of = [&](int rank) { return std::min(firsts[rank] * runs / rows, runs - 1); };
  Firsts merged = firsts;
  for (int rank = ranks - 1; rank > 0; --rank)
    if (run_of(rank) == run_of(rank - 1)) merged[rank] = merged[rank + 1];
  return merged;
}

}  // namespace sprue::linalg
