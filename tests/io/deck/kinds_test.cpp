// Keys that hold booleans, differences, lists of formulas and rows, or a value for which a table may stand.

#include "tests/io/deck/sample_deck.hpp"

namespace sprue::test {
namespace {

const Key& keys() {
  static const Key deck = key::table(
      "", "",
      {key::boolean("heating", "").defaults_to("true"), key::difference("rise", dim::temperature, "").at_most(100),
       key::expressions("velocity", dim::speed, 2, 3, "").at_most(10),
       key::rows("curve",
                 {key::quantity("time", dim::time, "").required(), key::quantity("depth", dim::length, "").above(0)}, 2,
                 3, ""),
       key::quantity("viscosity", dim::viscosity, "")
           .or_table({key::quantity("index", dim::number, "").required(), key::quantity("max", dim::viscosity, "")})});
  return deck;
}

testing::AssertionResult is_bad(const std::string& yaml, const std::vector<std::string>& phrases) {
  return is_refused([&] { Entry::checked(parse(yaml), keys()); }, phrases);
}

TEST(Kinds, ABooleanIsReadOrTakesItsDefault) {
  EXPECT_FALSE(Entry::checked(parse("heating: off"), keys())["heating"].boolean());
  EXPECT_TRUE(Entry::checked(parse("rise: 1"), keys())["heating"].boolean());
  EXPECT_TRUE(is_bad("heating: maybe", {"hull.yaml:1: heating", "neither true nor false"}));
  EXPECT_TRUE(is_bad("heating: [true]", {"heating", "true or false"}));
}

TEST(Kinds, ADifferenceMeetsItsBoundsUnshifted) {
  EXPECT_DOUBLE_EQ(Entry::checked(parse("rise: 50 degC"), keys())["rise"].number(), 50);
  EXPECT_TRUE(is_bad("rise: 101 degC", {"rise", "at most 100"}));
}

TEST(Kinds, EachFormulaOfAListHasItsOwnUnit) {
  const Section deck = parse("velocity: [3 m/min, (2*y) mm/s]");
  const std::vector<Expression> velocity = Entry::checked(deck, keys())["velocity"].expressions();
  ASSERT_EQ(velocity.size(), 2);
  EXPECT_DOUBLE_EQ(velocity[0]({}), 0.05);
  EXPECT_DOUBLE_EQ(velocity[1]({0, 4, 0}), 0.008);
  EXPECT_TRUE(is_bad("velocity: [1]", {"velocity", "numbers or formulas"}));
  EXPECT_TRUE(is_bad("velocity: [x, 1 bar]", {"velocity.1", "a speed"}));
  EXPECT_TRUE(is_bad("velocity: [x, 11]", {"velocity.1", "at most 10"}));
}

TEST(Kinds, ARowHasItsColumnsUnitsAndMayLeaveOutOptionalOnes) {
  const Section deck = parse("curve:\n  - [1 min, 2 mm]\n  - [1 h]\n");
  const std::vector<std::vector<Entry>> rows = Entry::checked(deck, keys())["curve"].rows();
  ASSERT_THAT(rows, testing::ElementsAre(testing::SizeIs(2), testing::SizeIs(1)));
  EXPECT_DOUBLE_EQ(rows[0][1].number(), 0.002);
  EXPECT_DOUBLE_EQ(rows[1][0].number(), 3600);
  EXPECT_EQ(to_string(rows[1][0].place()), "hull.yaml:3: curve.1.0");
  EXPECT_TRUE(Entry::checked(parse("rise: 1"), keys())["curve"].rows().empty());
}

TEST(Kinds, RowsOfTheWrongShapeAreRefusedWithTheRightOne) {
  for (const char* yaml : {"curve: 1", "curve: [1, 2]", "curve: [[1, 2]]", "curve: [[1], [2], [3], [4]]",
                           "curve: [[1, 2], []]", "curve: [[1, 2], [1, 2, 3]]"})
    EXPECT_TRUE(is_bad(yaml, {"hull.yaml:1: curve", "[time, depth]"})) << yaml;
  EXPECT_TRUE(is_bad("curve: [[1, 2], [1 mm, 2]]", {"curve.1.0", "a time"}));
  EXPECT_TRUE(is_bad("curve: [[1, 2], [1, -2]]", {"curve.1.1", "above 0"}));
}

TEST(Kinds, ATableMayStandForAValueAndIsCheckedAsAnyOther) {
  const Section plain = parse("viscosity: 2 kPa*s");
  EXPECT_FALSE(Entry::checked(plain, keys())["viscosity"].is_table());
  EXPECT_DOUBLE_EQ(Entry::checked(plain, keys())["viscosity"].number(), 2000);
  const Section deck = parse("viscosity: {max: 1 kPa*s, index: 0.3}");
  const Entry table = Entry::checked(deck, keys())["viscosity"];
  EXPECT_THAT(table.given_keys(), testing::ElementsAre("max", "index"));
  EXPECT_TRUE(table["max"].has_unit());
  EXPECT_FALSE(table["index"].has_unit());
  EXPECT_THROW(table.number(), std::logic_error);
  EXPECT_TRUE(is_bad("viscosity: {indx: 0.3}", {"viscosity.indx", "'index'"}));
  EXPECT_TRUE(is_bad("viscosity: {max: 3}", {"index", "missing"}));
  EXPECT_TRUE(is_bad("viscosity: [1, 2]", {"a number, or a table with keys from index and max"}));
}

}  // namespace
}  // namespace sprue::test
