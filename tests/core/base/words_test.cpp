#include "core/base/words.hpp"

#include "tests/support/support.hpp"

namespace sprue::test {
namespace {

TEST(Words, QuantitiesComeInWorkshopUnits) {
  EXPECT_EQ(words::duration(12.5), "12.5 s");
  EXPECT_EQ(words::duration(481), "8 min 01 s");
  EXPECT_EQ(words::duration(3599.9), "1 h 00 min");
  EXPECT_EQ(words::volume(7.5e-5), "75 cm³");
  EXPECT_EQ(words::volume(1.5e-3), "1.5 L");
  EXPECT_EQ(words::pressure(5000), "50 mbar");
  EXPECT_EQ(words::flow_rate(4e-7), "24 cm³/min");
  EXPECT_EQ(words::count(1234567, "node"), "1,234,567 nodes");
}

TEST(Words, NearlyFullIsNeverRoundedToFull) {
  EXPECT_EQ(words::percent(0.999996), "99.999 %");
  EXPECT_EQ(words::percent(1), "100 %");
}

TEST(Words, OnlyACloseWordIsSuggested) {
  EXPECT_EQ(words::nearest("permeabilty", {"porosity", "permeability"}), "permeability");
  EXPECT_EQ(words::nearest("gtaes", {"vents", "gates"}), "gates");
  EXPECT_FALSE(words::nearest("colour", {"vents", "gates"}));
}

}  // namespace
}  // namespace sprue::test
