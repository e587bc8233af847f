#include <string>
#include <vector>

#include "tests/io/deck/sample_deck.hpp"

namespace sprue::test {
namespace {

std::string after(const std::string& yaml, const std::string& assignment) { return outline(parse(yaml, {assignment})); }

testing::AssertionResult refuses_setting(const std::string& assignment, const std::vector<std::string>& phrases) {
  const std::string yaml = std::string(sample_preforms) + "sensors: {s: [1, 2]}";
  return is_refused([&] { Entry::checked(parse(yaml, {assignment}), sample_keys()); }, phrases);
}

TEST(Override, ReplacesInPlaceOrAdds) {
  EXPECT_EQ(after("a: {b: 1, c: 2}", "a.b=3 mm"), "{a: {b: 3 mm, c: 2}}");
  EXPECT_EQ(after("a: {b: 1, c: 2}", "a={d: [1, 2]}"), "{a: {d: [1, 2]}}");
  EXPECT_EQ(after("a:", "a.b.c = x=y"), "{a: {b: {c: x=y}}}");
}

TEST(Override, TakesJson) {
  EXPECT_EQ(after("a: 1", R"(a={"b": "3 \u00b5m", "c": [1e-08, 2]})"), "{a: {b: 3 \u00B5m, c: [1e-08, 2]}}");
}

TEST(Override, ANumberIsAnIndexOnlyInAList) {
  EXPECT_EQ(after("a: [x, {b: y}]", "a.1.b=z"), "{a: [x, {b: z}]}");
  EXPECT_EQ(after("a: [x, y]", "a.2=z"), "{a: [x, y, z]}");
  EXPECT_EQ(after("a: {7: x}", "a.0=z"), "{a: {7: x, 0: z}}");
}

TEST(Override, WordsThatYamlWouldConvertStayNames) {
  EXPECT_EQ(outline(parse("NO: a", {"NO=on", "y=1", "null=NO", "1=\"null\""})), "{NO: on, y: 1, null: NO, 1: null}");
}

TEST(Override, FindsANameThatHoldsDots) {
  EXPECT_EQ(after("a: {p1: {b: 1}, p1.5: {b: 1}}", "a.p1.5.b=2"), "{a: {p1: {b: 1}, p1.5: {b: 2}}}");
}

TEST(Override, ChangesOneCopyOfAnAlias) { EXPECT_EQ(after("a: &a {k: 1}\nb: *a", "b.k=2"), "{a: {k: 1}, b: {k: 2}}"); }

TEST(Override, NullOrNothingRemoves) {
  for (const char* assignment : {"a.b=null", "a.b=~"}) EXPECT_EQ(after("a: {b: 1, c: 2}", assignment), "{a: {c: 2}}");
  EXPECT_EQ(after("a: 1", "time.end=null"), "{a: 1}");
  EXPECT_EQ(after("a: 1", "vents.outlet="), after("a: 1\nvents:\n  outlet:", "a=1"));
  const Section deck = parse("a: [x, y]", {"a.0=null"});
  EXPECT_EQ(outline(deck), "{a: [y]}");
  EXPECT_EQ(deck.children[0].children[0].place.key, "a.0");
  EXPECT_TRUE(refuses_setting("sensor.s=null", {"--set: sensor:", "Did you mean 'sensors'?"}));
}

TEST(Override, AFaultInAValueIsPlacedAtTheOption) {
  EXPECT_TRUE(refuses_setting("preforms.skin.porosity=45", {"--set: preforms.skin.porosity: 45 is not above 0"}));
  EXPECT_TRUE(refuses_setting("preforms.skin.porosity=0,5", {"--set: preforms.skin.porosity:", "comma"}));
  EXPECT_TRUE(refuses_setting("sensors.s=[1, 2 s]", {"--set: sensors.s.1:"}));
  EXPECT_TRUE(refuses_setting("mseh.refine=1", {"--set: mseh:", "Did you mean 'mesh'?"}));
  EXPECT_TRUE(refuses_setting("sensors.s=[1, 2", {"--set: sensors.s:", "not closed"}));
}

TEST(Override, APathThatLeadsNowhereIsRefused) {
  EXPECT_TRUE(refuses_setting("mesh.refine", {"--set: ", "has no '='", "KEY.PATH=VALUE"}));
  for (const char* assignment : {"=1", "mesh..refine=1", "mesh.=1"})
    EXPECT_TRUE(refuses_setting(assignment, {"empty name"}));
  for (const char* assignment :
       {"sensors.s.3=1", "sensors.s.-1=1", "sensors.s.x=1", "sensors.s.99999999999999999999=1"})
    EXPECT_TRUE(refuses_setting(assignment, {"--set: sensors.s:", "list of 2 values"}));
  EXPECT_TRUE(refuses_setting("preforms.skin.permeability.1=1", {"single value '1e-10'"}));
  std::string deep = "a";
  for (int k = 0; k < 1000; ++k) deep += ".a";
  EXPECT_TRUE(refuses_setting(deep + "=1", {"limit of 32"}));
}

}  // namespace
}  // namespace sprue::test
