#include "physics/flow/zone.hpp"

#include "tests/support/support.hpp"

namespace sprue::test {
namespace {

using Points = std::vector<Vec3>;

double share(const Points& zone, const Points& face) { return flow::share_in({"zone", zone}, face); }

Points square(double z = 0) { return {{0, 0, z}, {2, 0, z}, {2, 2, z}, {0, 2, z}}; }

TEST(Zone, ABoxTakesTheAreaThatItCutsFromAFace) {
  EXPECT_NEAR(share({{1, 0.5, -1}, {5, 5, 1}}, square()), 1.5 / 4, 1e-12);
  EXPECT_NEAR(share({{5, 5, 1}, {1, 0.5, -1}}, square()), 1.5 / 4, 1e-12);
  EXPECT_NEAR(share({{1, 0, -1}, {5, 5, 1}}, {{0, 0, 0}, {2, 0, 0}, {0, 2, 0}}), 0.25, 1e-12);
  EXPECT_NEAR(share({{0, 0, -1}, {1, 9, 1}}, {{0, 0, 0}, {4, 3, 0}}), 0.25, 1e-12);
  EXPECT_EQ(share({{2, 0, -1}, {3, 2, 1}}, square()), 0);
  EXPECT_EQ(share({{0, 0, 1}, {2, 2, 2}}, square()), 0);
}

TEST(Zone, ABoxThatEndsAtTheOutletHoldsItDespiteRounding) {
  EXPECT_NEAR(share({{0, 0, 0}, {1, 2, 0.3}}, square(0.1 + 0.2)), 0.5, 1e-12);
  EXPECT_NEAR(share({{0, 0, 0.3}, {1, 2, 0.3}}, square(0.1 + 0.2)), 0.5, 1e-12);
}

TEST(Zone, AConcavePolygonCountsOnceFromAnyCornerEitherWayRound) {
  Points ell{{0, 0}, {2, 0}, {2, 0.5}, {0.5, 0.5}, {0.5, 2}, {0, 2}};
  for (int way = 0; way < 2; ++way) {
    for (std::size_t start = 0; start < ell.size(); ++start) {
      EXPECT_NEAR(share(ell, square(7)), 1.75 / 4, 1e-12) << start;
      std::rotate(ell.begin(), ell.begin() + 1, ell.end());
    }
    std::reverse(ell.begin(), ell.end());
  }
}

TEST(Zone, APolygonIsSeenAlongItsOwnNormal) {
  const Points face{{5, 0, 0}, {5, 2, 0}, {5, 2, 2}, {5, 0, 2}};
  EXPECT_NEAR(share({{0, 0, 0}, {0, 2, 0}, {0, 0, 1}}, face), 0.25, 1e-12);
}

TEST(Zone, AnEdgeOnAPolygonsSideOrDiagonalCountsOnce) {
  EXPECT_NEAR(share(square(), {{2, 1}, {2, 5}}), 0.25, 1e-5);
  EXPECT_NEAR(share(square(), {{1, 1}, {3, 3}}), 0.5, 1e-5);
  EXPECT_EQ(share(square(), {{2.1, 0}, {2.1, 2}}), 0);
}

TEST(Zone, APolygonMustRunRoundAFlatArea) {
  const auto refuses = [](const Points& corners, const std::string& cause, const std::string& fix) {
    return is_refused([&] { flow::check_polygon(corners, {"die.yaml", 7}); }, {"die.yaml:7", cause, fix});
  };
  EXPECT_TRUE(refuses({{0, 0}, {1, 1}, {1, 0}, {0, 1}}, "from (0, 0, 0) m and from (1, 0, 0) m cross", "in order"));
  EXPECT_TRUE(refuses({{0, 0}, {1, 1}, {2, 2}}, "on one line", "has an area"));
  EXPECT_TRUE(refuses({{0, 0}, {1, 0}, {1, 1, 0.5}, {0, 1}}, "not lie in one plane", "flat outline"));
  EXPECT_NO_THROW(flow::check_polygon({{0, 0}, {1, 0}, {2, 0}, {2, 1}, {0, 1}, {0, 0}}, {}));
}

}  // namespace
}  // namespace sprue::test
