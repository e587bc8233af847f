#include "core/input/csv.hpp"

#include "tests/support/support.hpp"

namespace sprue::test {
namespace {

using testing::ElementsAre;

// One on each line.
std::vector<double> numbers(const std::vector<std::string>& texts, char separator = ';') {
  std::vector<csv::Numeral> numerals;
  numerals.reserve(texts.size());
  for (const std::string& text : texts) numerals.push_back({text, {"a.csv", count_of(numerals) + 1}});
  return csv::read_numbers(numerals, separator);
}

TEST(Csv, LinesEndAsOnAnySystemAndBlankOnesCount) {
  EXPECT_THAT(csv::lines_of("a\r\n\r\nb\rc\nd"), ElementsAre("a", "", "b", "c", "d"));
  EXPECT_THAT(csv::lines_of({"\xFF\xFEx\0\n\0\xB0\0", 8}), ElementsAre("x", "°"));
}

TEST(Csv, QuotesHoldASeparatorAndEmptyFieldsKeepTheirPlace) {
  EXPECT_THAT(csv::split(R"(, a ,"b,c",,d,,)", ','), ElementsAre("", "a", "b,c", "", "d"));
  EXPECT_THAT(csv::split("  1   2 ", ' '), ElementsAre("1", "2"));
}

TEST(Csv, OneNumberShowsTheDecimalMarkOfAll) {
  EXPECT_THAT(numbers({"1,250", "0,125", "−2,5E+2"}), ElementsAre(1.25, 0.125, -250));
  EXPECT_THAT(numbers({"1,250", "12,500.5"}), ElementsAre(1250, 12500.5));
  EXPECT_THAT(numbers({"1.250", "12 500,5", "1'000"}), ElementsAre(1250, 12500.5, 1000));
  EXPECT_THAT(numbers({"1.250", "7"}, ','), ElementsAre(1.25, 7));
}

TEST(Csv, ANumberThatCouldMeanTwoThingsOrNothingIsRefused) {
  EXPECT_TRUE(is_refused([] { numbers({"7", "1,250"}); }, {"a.csv:2", "'1,250'", "decimals or thousands"}));
  EXPECT_TRUE(is_refused([] { numbers({"0,5", "2.5"}); }, {"a.csv:2", "another decimal mark", "line 1"}));
  for (const char* text : {"1O", "nan", "1,2,3", "12 5"})
    EXPECT_TRUE(is_refused([&] { numbers({text}); }, {"a.csv:1", "not a number"})) << text;
}

}  // namespace
}  // namespace sprue::test
