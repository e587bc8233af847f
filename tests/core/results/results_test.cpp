#include "core/results/results.hpp"

#include <cmath>

#include "core/results/quantities.hpp"
#include "tests/support/support.hpp"

namespace sprue {
namespace {

TEST(Results, NumbersHoldCoordinatesAndLengthsButNoWords) {
  Results results;
  results.set({"last_filled"}, Vec3{1, 2, 3});
  results.set({"stopped_by"}, std::string("full"));
  results.set({"solver", "steps"}, std::int64_t{7});
  results.set({"warnings"}, std::vector<std::string>{"one"});
  results.set({"dry_spots"}, std::vector<std::string>{});
  results.set({"dry_spots", "0", "volume"}, 0.5);
  results.set({"dry_spots", "1", "volume"}, 0.25);
  const std::map<std::string, double> expected{
      {"last_filled.0", 1},   {"last_filled.1", 2},    {"last_filled.2", 3},        {"solver.steps", 7},
      {"warnings.length", 1}, {"dry_spots.length", 2}, {"dry_spots.0.volume", 0.5}, {"dry_spots.1.volume", 0.25}};
  EXPECT_EQ(results.numbers(), expected);
}

TEST(Results, NullIsKnownButIsNoNumber) {
  Results results;
  results.set_number({"fill_time"}, std::nullopt);
  EXPECT_TRUE(std::isnan(results.numbers().at("fill_time")));
}

TEST(Quantities, AKeyTellsItsWorkshopUnit) {
  EXPECT_EQ(quantity_named("gates.inlet.peak_pressure").in_words(2.5e5), "2.5 bar");
  EXPECT_EQ(quantity_named("fill_time").in_words(481), "8 min 01 s");
  EXPECT_EQ(quantity_named("dry_spots.0.volume").in_words(18e-6), "18 cm³");
  EXPECT_EQ(quantity_named("last_filled.1").in_words(0.12), "120 mm");
  EXPECT_EQ(quantity_named("boundaries.exit.mass_flow").in_words(15.0 / 3600), "15 kg/h");
  EXPECT_EQ(quantity_named("study.p95.fill_time").dimension, dim::time);
}

TEST(Quantities, TheUsersNamesDoNotPassForQuantities) {
  EXPECT_EQ(quantity_named("balance.high_pressure").dimension, dim::number);
  EXPECT_EQ(quantity_named("downtime").dimension, dim::number);
  EXPECT_EQ(quantity_named("dry_spots.length").in_words(2), "2");
}

}  // namespace
}  // namespace sprue
