// Studies of formulas in place of a physics, so that the best design is known exactly.

#include "apps/study/study.hpp"

#include <cmath>

#include "apps/study/findings.hpp"
#include "apps/study/keys.hpp"
#include "apps/study/read.hpp"
#include "io/deck/deck.hpp"
#include "tests/support/support.hpp"

namespace sprue::study {
namespace {

using test::is_refused;
using test::world;
using Formula = std::function<double(double x, double y)>;

constexpr const char* both = "vary: {x: {key: x, min: -2, max: 2}, y: {key: y, min: -2, max: 2}}, ";

// The results `f`, and `sum` of x and y.
Results study_of(const std::string& study, const Formula& formula) {
  const Key key = key::table("deck", "",
                             {key::quantity("x", dim::number, ""), key::quantity("y", dim::number, ""),
                              key::quantity("gap", dim::length, "").above(0), study_key()});
  const Section deck = io::parse_deck("x: 1\ny: 1\ngap: 1 mm\nstudy: {" + study + "}\n", "deck.yaml");
  const Plan plan = read_plan(Entry::checked(deck, key), key);
  const auto solve = [&](const Design& design, const Communicator& /*ranks*/) {
    const Entry root = Entry::checked(design.deck, key);
    Results results;
    results.set({"f"}, formula(root["x"].number(), root["y"].number()));
    results.set({"sum"}, root["x"].number() + root["y"].number());
    results.set({"warnings"}, std::vector<std::string>{});
    return results;
  };
  const test::ScratchFolder folder(world());
  Crew crew(world(), plan.ranks_per_run);
  Log log;
  Ledger ledger(plan, crew, {solve, [&] { return folder.path() / "study.csv"; }}, log);
  conduct(ledger, log);
  Results results;
  add_findings(ledger, results, log);
  return results;
}

Results search_of(const std::string& goal, const Formula& formula) { return study_of(both + goal, formula); }

void expect_best_at(const Results& results, double x, double y, double tolerance) {
  EXPECT_NEAR(results.number("study.best.x"), x, tolerance);
  EXPECT_NEAR(results.number("study.best.y"), y, tolerance);
}

double bowl(double x, double y) { return 1 + std::pow(x - 0.3, 2) + 4 * std::pow(y + 0.7 - x, 2); }

TEST(Search, FindsTheBottomOfABowlWithinItsRuns) {
  const Results results = search_of("minimize: f, max_runs: 45", bowl);
  expect_best_at(results, 0.3, -0.4, 0.01);
  EXPECT_LE(results.number("study.runs"), 45);
}

TEST(Search, PassesKinks) {
  const auto ridge = [](double x, double y) { return -std::max(std::abs(x + y + 1), 3 * std::abs(x - y)) - 1; };
  expect_best_at(search_of("maximize: f, max_runs: 150", ridge), -0.5, -0.5, 0.02);
}

TEST(Search, LeavesAWideValleyForADeeperOne) {
  const auto valleys = [](double x, double y) {
    return std::min(1 + 0.1 * (std::pow(x - 1, 2) + std::pow(y - 1, 2)), 3 * std::hypot(x + 1.5, y + 1.5) / 2);
  };
  expect_best_at(search_of("minimize: f, max_runs: 300", valleys), -1.5, -1.5, 0.02);
}

TEST(Search, KeepsWithinALimitThatBinds) {
  const Results results = search_of("minimize: f, limits: {sum: {min: 1}}, max_runs: 100",
                                    [](double x, double y) { return x * x + y * y; });
  expect_best_at(results, 0.5, 0.5, 0.02);
  EXPECT_GE(results.number("study.best.x") + results.number("study.best.y"), 1);
}

TEST(Search, MeetsSeveralTargets) {
  expect_best_at(search_of("target: {f: 1.5, sum: 0.5}", [](double x, double y) { return x - y; }), 1, -0.5, 0.01);
}

TEST(Search, GoesOnPastRunsThatFail) {
  const Results results = search_of("minimize: f", [](double x, double y) {
    if (x > 0.8) throw InputError({}, "x is off the part", "Move it.");
    return bowl(x, y);
  });
  expect_best_at(results, 0.3, -0.4, 0.02);
  EXPECT_GT(results.number("study.failed"), 0);
}

TEST(Search, EndsOnceItIsGoodEnough) {
  const Results results = search_of("minimize: f, good_enough: 1.1", bowl);
  EXPECT_LE(results.number("study.best.objective"), 1.1);
  EXPECT_LT(results.number("study.runs"), search_of("minimize: f", bowl).number("study.runs"));
}

TEST(Sweep, TakesEveryCombination) {
  const Results results =
      study_of("vary: {x: {key: x, values: [0, 0.3, 1]}, y: {key: y, min: -1, max: 0, steps: 6}}, minimize: f", bowl);
  EXPECT_EQ(results.number("study.runs"), 18);
  expect_best_at(results, 0.3, -0.4, 1e-12);
}

TEST(Scatter, GivesTheQuantilesOfItsLaw) {
  const auto first = [](double x, double /*y*/) { return x; };
  const Results results = study_of("scatter: {x: {key: x, deviation: 30 %}}, limits: {f: 1.5}, samples: 400", first);
  const double sigma = std::sqrt(std::log(1.09));
  EXPECT_NEAR(results.number("study.p50.f"), 1, 0.005);
  EXPECT_NEAR(results.number("study.p95.f"), std::exp(1.644854 * sigma), 0.015);
  EXPECT_NEAR(results.number("study.chances.broken_limit"), std::erfc(std::log(1.5) / sigma / std::sqrt(2)) / 2, 0.003);
  EXPECT_NEAR(study_of("scatter: {x: {key: x, min: 2, max: 4}}, watch: f", first).number("study.p10.f"), 2.2, 0.01);
}

TEST(Study, RefusesWhatMakesNoSense) {
  const auto refused = [](const std::string& study, const std::vector<std::string>& phrases) {
    return is_refused([&] { study_of(study, bowl); }, phrases);
  };
  EXPECT_TRUE(refused("minimize: f", {"changes nothing"}));
  EXPECT_TRUE(refused("vary: {g: {key: gaps, min: 1 mm, max: 2 mm}}, minimize: f", {"deck.yaml:4", "'gap'"}));
  EXPECT_TRUE(refused("vary: {g: {key: gap, min: 0, max: 2 mm}}, minimize: f", {"deck.yaml:4", "gap"}));
  EXPECT_TRUE(refused("vary: {g: {key: gap, min: 1 mm, max: 2 bar}}, minimize: f", {"bar"}));
  EXPECT_TRUE(refused("vary: {g: {key: gap, min: 3 mm, max: 2 mm}}, minimize: f", {"min is not below max"}));
  EXPECT_TRUE(refused("vary: {g: {key: gap, min: 1 mm, max: 2 mm}}", {"nothing to search", "steps"}));
  EXPECT_TRUE(refused(std::string(both) + "minimize: summ", {"no number called 'summ'", "Did you mean 'sum'"}));
  EXPECT_TRUE(refused("vary: {x: {key: x, values: [1, 2, 3]}}, max_runs: 2", {"3 combinations"}));
  EXPECT_TRUE(refused("scatter: {g: {key: gap, deviation: 0.2}}", {"share of the value"}));
}

}  // namespace
}  // namespace sprue::study
