#include "apps/study/study.hpp"

#include <fmt/format.h>

#include "apps/study/sampling.hpp"
#include "apps/study/search.hpp"
#include "core/base/words.hpp"

namespace sprue::study {
namespace {

// What one combination leaves of its share goes to the later ones.
bool search_each_combination(Ledger& ledger, int combinations) {
  bool is_settled = true;
  for (int k = 0; k < combinations; ++k) {
    const int share = (ledger.plan().max_runs - count_of(ledger.trials())) / (combinations - k);
    is_settled = search(ledger, k, share) && is_settled;
  }
  return is_settled;
}

}  // namespace

void conduct(Ledger& ledger, Log& log) {
  const Plan& plan = ledger.plan();
  const auto combinations = static_cast<int>(plan.sweep_size());
  if (plan.searched_count() > 0) {
    if (!search_each_combination(ledger, combinations) && ledger.best() != nullptr)
      log.notice(fmt::format("The search used all its {}. With a higher study.max_runs it may find a better design.",
                             words::count(plan.max_runs, "run")));
  } else if (!plan.variables.empty()) {
    ledger.run(combinations, [&](int k) { return plan.design(k, {}); });
  }
  if (!plan.goal || ledger.best() != nullptr) {
    const std::vector<std::vector<double>> points = latin_hypercube(plan.samples, count_of(plan.scatters), plan.seed);
    ledger.run(plan.samples, [&](int k) { return plan.sample(ledger.best_design(), points[k]); });
  }
  ledger.refuse_if_all_were_bad();
}

}  // namespace sprue::study
