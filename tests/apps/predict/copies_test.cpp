#include "apps/predict/copies.hpp"

#include <gtest/gtest.h>

namespace sprue::predict {
namespace {

Cost cost_of(double factor) { return {Work{5, 4, 3, 2, 1}.times(factor, 1), 7 * factor}; }

TEST(Counts, WithoutAnyTheLawStands) { EXPECT_EQ(corrected(cost_of(100), {}).work.bytes, 500); }

TEST(Counts, ThatAllDifferAlikeScaleTheLawByThat) {
  const Cost cost = corrected(cost_of(100), {{cost_of(3), cost_of(1)}, {cost_of(12), cost_of(4)}});
  EXPECT_DOUBLE_EQ(cost.work.launches, 1200);
  EXPECT_DOUBLE_EQ(cost.device_bytes, 2100);
}

TEST(Counts, OfLikeMeshesWeighAlike) {
  EXPECT_DOUBLE_EQ(corrected(cost_of(1), {{cost_of(9), cost_of(1)}, {cost_of(4), cost_of(4)}}).work.sums, 3);
}

TEST(Counts, OfTheFinerCopyWeighTwiceAsMuch) {
  EXPECT_DOUBLE_EQ(corrected(cost_of(1), {{cost_of(8), cost_of(1), 0}, {cost_of(4), cost_of(4), 1}}).work.sums, 2);
  EXPECT_DOUBLE_EQ(corrected(cost_of(1), {{cost_of(1), cost_of(1), 0}, {cost_of(32), cost_of(4), 1}}).work.sums, 4);
}

}  // namespace
}  // namespace sprue::predict
