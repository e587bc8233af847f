#include "apps/study/sampling.hpp"

#include <limits>
#include <set>

#include "tests/support/support.hpp"

namespace sprue::study {
namespace {

TEST(Sampling, EachSliceOfEachAxisHoldsOnePoint) {
  for (int seed = 0; seed < 20; ++seed) {
    const int count = 1 + 7 * seed;
    const std::vector<std::vector<double>> points = latin_hypercube(count, 3, seed);
    for (int axis = 0; axis < 3; ++axis) {
      std::set<int> slices;
      for (const std::vector<double>& point : points) slices.insert(static_cast<int>(point[axis] * count));
      ASSERT_EQ(count_of(slices), count);
      EXPECT_EQ(*slices.rbegin(), count - 1);
    }
  }
}

TEST(Sampling, TheSeedAloneDecides) {
  EXPECT_EQ(latin_hypercube(9, 2, 5), latin_hypercube(9, 2, 5));
  EXPECT_NE(latin_hypercube(9, 2, 5), latin_hypercube(9, 2, 6));
}

TEST(Sampling, NormalScoresAreThoseOfTheTables) {
  EXPECT_NEAR(normal_score(0.5), 0, 1e-12);
  EXPECT_NEAR(normal_score(0.975), 1.959964, 1e-6);
  EXPECT_NEAR(normal_score(1e-6), -4.753424, 1e-6);
}

TEST(Sampling, ARunWithoutAValueRanksAboveAllOthers) {
  const std::vector<double> samples{3, std::numeric_limits<double>::quiet_NaN(), 1, 4, 2};
  EXPECT_EQ(percentile(samples, 0.5), 3);
  EXPECT_EQ(percentile(samples, 0.95), std::nullopt);
}

}  // namespace
}  // namespace sprue::study
