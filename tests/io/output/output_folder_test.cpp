#include "io/output/output_folder.hpp"

#include <iterator>
#include <limits>
#include <random>
#include <set>
#include <sstream>
#include <string>

#include "core/base/files.hpp"
#include "io/output/escape.hpp"
#include "io/output/summary.hpp"
#include "tests/support/support.hpp"

namespace sprue::io {
namespace {

namespace fs = std::filesystem;
using test::FileSizeLimit;
using test::ScratchFolder;
using test::shared_failure;
using test::world;

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

// Collective: what the first rank sees.
std::string contents(const fs::path& file) {
  std::string text;
  world().on_root([&] { text = read_file(file, {}); });
  return world().broadcast(text);
}

std::string without_layout(const std::string& json) {
  std::istringstream lines(json);
  std::string text;
  for (std::string line; std::getline(lines >> std::ws, line);) text += line;
  return text;
}

class Output : public testing::Test {
 protected:
  Output() { claim.begin(); }

  const ScratchFolder scratch{world()};
  const fs::path folder = scratch.path() / "pièce 1" / "deck.out";
  Log log;
  Claim claim{world(), folder, log};
  OutputFolder output{claim};
};

TEST(Summary, NestsValuesInTheOrderThatTheyWereSet) {
  Results results;
  results.converged = false;
  results.set({"gates", "z.1", "volume"}, 0.1);
  results.set({"nodes"}, std::int64_t{5'000'000'000});
  results.set({"gates", "0", "open"}, true);
  results.set({"last_filled"}, Vec3{1, -0.0, 2.5});
  results.set({"dry_spots"}, std::vector<std::string>{});
  results.set({"warnings"}, std::vector<std::string>{"a", "b"});
  EXPECT_EQ(without_layout(summary_json(results)),
            R"({"format": 1,"converged": false,"gates": {"z.1": {"volume": 0.1},"0": {"open": true}},)"
            R"("nodes": 5000000000,"last_filled": [1.0,0.0,2.5],"dry_spots": [],"warnings": ["a","b"]})");
}

TEST(Summary, WhatIsNotFiniteIsNull) {
  Results results;
  results.set_number({"a"}, std::nullopt);
  results.set({"b"}, Vec3{not_a_number, infinity, -infinity});
  EXPECT_THAT(without_layout(summary_json(results)), testing::EndsWith(R"("a": null,"b": [null,null,null]})"));
}

TEST(Summary, AnyNameStaysText) {
  Results results;
  results.set({"<script>\"\\\n"}, std::string("caf\xE9"));
  EXPECT_THAT(summary_json(results), testing::HasSubstr(R"("<script>\"\\\n": "café")"));
}

TEST(Names, MalformedUtf8IsTakenForLatin1) {
  EXPECT_EQ(valid_utf8("é € \U0001F600"), "é € \U0001F600");
  EXPECT_EQ(valid_utf8("\xC3"), "\u00C3");                                // cut short
  EXPECT_EQ(valid_utf8("\xC0\xAF"), "\u00C0\u00AF");                      // longer than it need be
  EXPECT_EQ(valid_utf8("\xED\xA0\xA1"), "\u00ED\u00A0\u00A1");            // a surrogate
  EXPECT_EQ(valid_utf8("\xF7\xA1\xA1\xA1"), "\u00F7\u00A1\u00A1\u00A1");  // beyond Unicode
}

TEST(Names, NoCellBecomesAFormula) {
  for (const std::string name : {"=1+1", "+a", "-a", "@a", " =a"}) EXPECT_EQ(csv_cell(name), "'" + name);
  EXPECT_EQ(csv_cell("a-b=c"), "a-b=c");
  EXPECT_EQ(csv_cell("=f(\"a\",b)"), R"x("'=f(""a"",b)")x");
  EXPECT_EQ(csv_cell("a;=b"), "\"a;=b\"");
}

TEST_F(Output, EachRowIsOnTheDiskAsSoonAsItIsAdded) {
  output.begin_history({"time", "a,b.pressure", "=c"});
  EXPECT_EQ(contents(folder / "history.csv"), "time,\"a,b.pressure\",'=c\n");
  output.add_row({0.1, 2e5, 1e-7});
  output.add_row({-0.0, not_a_number, -1.5});
  EXPECT_EQ(contents(folder / "history.csv"), "time,\"a,b.pressure\",'=c\n0.1,200000,1e-07\n0,,-1.5\n");
}

TEST_F(Output, TheHistoryReadsBackExactly) {
  output.begin_history({"value"});
  std::mt19937 random(5);
  std::vector<double> values(200);
  for (double& value : values) {
    value = std::exp(std::uniform_real_distribution(-600.0, 600.0)(random));
    output.add_row({value});
  }
  std::istringstream rows(contents(folder / "history.csv"));
  std::string header;
  rows >> header;
  EXPECT_EQ(std::vector(std::istream_iterator<double>(rows), {}), values);
}

TEST_F(Output, LeavesTheFilesThatItNamesAndNoOthers) {
  const std::string fields = output.write_fields(Part(), {});
  output.write_summary(Results());
  EXPECT_EQ(fields, world().size() == 1 ? "fields.vtu" : "fields.pvtu");
  std::set<std::string> expected{".sprue", fields, "summary.json"};
  if (world().size() > 1)
    for (int rank = 0; rank < world().size(); ++rank) expected.insert("fields.rank" + std::to_string(rank) + ".vtu");
  EXPECT_EQ(test::files_in(folder), expected);
  EXPECT_EQ(without_layout(contents(folder / "summary.json")), R"({"format": 1,"converged": true})");
}

TEST_F(Output, ALostRowFailsEveryRankAndLeavesNoSummary) {
  output.begin_history({"time"});
  {
    const FileSizeLimit limit(20);
    for (int row = 0; row < 20; ++row) output.add_row({0.125});
  }
  EXPECT_THAT(shared_failure([&] { output.write_summary(Results()); }), testing::HasSubstr("history.csv"));
  EXPECT_EQ(test::files_in(folder), (std::set<std::string>{".sprue", "history.csv"}));
  EXPECT_EQ(contents(folder / "history.csv"), "time\n0.125\n0.125\n");
}

TEST_F(Output, OneRankThatCannotWriteFailsEveryRankAndLeavesNothingToOpen) {
  const std::string message = shared_failure([&] {
    const FileSizeLimit limit(world().rank() == world().size() - 1 ? 200 : RLIM_INFINITY);
    output.write_fields(Part(), {});
  });
  EXPECT_THAT(message, testing::HasSubstr(".vtu' cannot be written"));
  EXPECT_FALSE(fs::exists(folder / "fields.vtu") || fs::exists(folder / "fields.pvtu"));
}

}  // namespace
}  // namespace sprue::io
