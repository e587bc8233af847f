#include "linalg/dense/least_squares.hpp"

#include <cmath>

#include <gtest/gtest.h>

namespace sprue::test {
namespace {

using Values = std::vector<double>;

TEST(LeastSquares, FindsTheEndOfRosenbrocksValleyOrStopsAtABound) {
  const auto valley = [](const Values& x) { return Values{10 * (x[1] - x[0] * x[0]), 1 - x[0]}; };
  const Values end = linalg::least_squares(valley, {{-5, 5}, {-5, 5}}, {{-1.2, 1}});
  EXPECT_NEAR(end[0], 1, 1e-8);
  EXPECT_NEAR(end[1], 1, 1e-8);
  const Values bounded = linalg::least_squares(valley, {{-5, 0.5}, {-5, 5}}, {{-1.2, 1}});
  EXPECT_NEAR(bounded[0], 0.5, 1e-4);
  EXPECT_NEAR(bounded[1], 0.25, 1e-4);
}

TEST(LeastSquares, TheDeepestOfTheMinimaThatTheStartsReachIsTaken) {
  const auto wells = [](const Values& x) { return Values{x[0] * x[0] - 4, 0.1 * (x[0] - 2)}; };
  EXPECT_LT(linalg::least_squares(wells, {{-9, 9}}, {{-3}})[0], 0);
  EXPECT_NEAR(linalg::least_squares(wells, {{-9, 9}}, {{-3}, {3}, {-1}})[0], 2, 1e-8);
}

TEST(LeastSquares, TheErrorsOfALineAreTheTextbooksAndOnlyThoseOfRedundantUnknownsAreHuge) {
  const auto line = [](const Values& x) { return Values{x[0] - x[1], x[0], x[0] + x[1]}; };
  const Values errors = linalg::standard_errors(line, {0, 0}, 0.1);
  EXPECT_NEAR(errors[0], 0.1 / std::sqrt(3), 1e-9);
  EXPECT_NEAR(errors[1], 0.1 / std::sqrt(2), 1e-9);
  const auto sum = [](const Values& x) { return Values{x[0] + x[1], x[0] + x[1], x[2]}; };
  const Values open = linalg::standard_errors(sum, {0, 0, 0}, 0.1);
  EXPECT_GT(open[0], 1e3);
  EXPECT_NEAR(open[2], 0.1, 1e-9);
}

}  // namespace
}  // namespace sprue::test
