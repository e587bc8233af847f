#include "physics/common/settling.hpp"

#include <cmath>

#include <gtest/gtest.h>

namespace sprue::test {
namespace {

TEST(Settling, CoversWhatAGeometricSeriesHasLeft) {
  for (const double ratio : {0.1, 0.7, 0.99}) {
    Settling settling;
    EXPECT_TRUE(std::isinf(settling.after(1)));
    for (double change = ratio; change > 1e-6; change *= ratio) {
      const double left = change * ratio / (1 - ratio);
      const double error = settling.after(change);
      EXPECT_GE(error, left * (1 - 1e-9));
      EXPECT_LE(error, 10 * left);
    }
  }
}

TEST(Settling, DoesNotTakeASmallSteadyDriftForRest) {
  Settling settling;
  for (int k = 0; k < 50; ++k) EXPECT_GE(settling.after(1e-7), 1e-4 * (1 - 1e-9));
}

}  // namespace
}  // namespace sprue::test
