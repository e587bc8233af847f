#include "physics/heat/report.hpp"
#include "tests/physics/decks/sample_cases.hpp"

namespace sprue::test {
namespace {

using testing::HasSubstr;
using Kind = ThermalCondition::Kind;

TEST(HeatDeck, ATableIsReadInSiAndMustRise) {
  const std::string table = "regions.default.specific_heat.table=";
  const std::vector<Property::Row> rows =
      heat_case({table + "[[20 degC, 1.5 kJ/(kg K)], [400, 2000]]"}).regions[0].material.specific_heat.rows;
  ASSERT_EQ(rows.size(), 2);
  EXPECT_DOUBLE_EQ(rows[0].temperature, 293.15);
  EXPECT_DOUBLE_EQ(rows[0].value, 1500);
  EXPECT_EQ(rows[1].temperature, 400);
  EXPECT_TRUE(heat_refuses({table + "[[20 degC, 1], [200, 2]]"}, {"table.1.0", "not above the 20 °C", "rising"}));
  EXPECT_TRUE(heat_refuses({table + "[[300, 1], [300, 2]]"}, {"table.1.0", "not above"}));
  EXPECT_TRUE(heat_refuses({table + "[[300, 0]]"}, {"table.0.1", "above 0"}));
}

TEST(HeatDeck, ABoundaryHasOneKindOfCondition) {
  const std::vector<heat::Boundary> boundaries =
      heat_case({"boundaries.ymin={heat_transfer: {coefficient: 5, ambient: (20 + x) degC}}",
                 "boundaries.ymax={heat_flux: 2 W/cm^2}", "boundaries.xmax={type: outlet}", "boundaries.default={}"})
          .boundaries;
  EXPECT_EQ(boundaries[0].condition.kind, Kind::temperature);
  EXPECT_EQ(boundaries[1].condition.coefficient, 5);
  EXPECT_DOUBLE_EQ(boundaries[1].condition.value({2, 0, 0}), 295.15);
  EXPECT_EQ(boundaries[2].condition.kind, Kind::heat_flux);
  EXPECT_DOUBLE_EQ(boundaries[2].condition.value({}), 2e4);
  EXPECT_TRUE(boundaries[3].is_outlet);
  EXPECT_EQ(boundaries[4].condition.kind, Kind::insulated);
  EXPECT_TRUE(
      heat_refuses({"boundaries.xmin.heat_flux=1"}, {"cooling.yaml:4", "'temperature' and 'heat_flux'", "only one"}));
  EXPECT_TRUE(heat_refuses({"boundaries.xmin.type=outlet"}, {"xmin.temperature", "conducts no heat", "Take it out"}));
}

TEST(HeatDeck, WhatMovesOrChangesNeedsAHeatCapacity) {
  EXPECT_NO_THROW(heat_case({"regions.default.velocity=[0, 0]"}));
  EXPECT_TRUE(heat_refuses({"regions.default.velocity=[1, 0]"}, {"cooling.yaml:2: regions.default.density",
                                                                 "a moving region", "density and specific_heat"}));
  EXPECT_TRUE(heat_refuses({"time={step: 1, end: 2}", "initial_temperature=300", "regions.default.density=1"},
                           {"regions.default.specific_heat", "a transient run"}));
}

TEST(HeatDeck, ATransientRunNeedsAStartAndAnEndInSight) {
  EXPECT_TRUE(heat_refuses({"time={step: 1, end: 2}"}, {"time", "no initial_temperature", "take time out"}));
  EXPECT_TRUE(heat_refuses({"time={step: 1 ms, end: 1 h}"}, {"time.step", "a million", "longer steps"}));
  EXPECT_THAT(check_heat({"initial_temperature=300"}), HasSubstr("initial_temperature is not used"));
}

TEST(HeatDeck, StepsAreEqualAndNoLongerThanAsked) {
  EXPECT_EQ((TimeSpan{0.4, 1}).steps(), 3);
  EXPECT_EQ((TimeSpan{0.3, 2.1}).steps(), 7);
  EXPECT_EQ((TimeSpan{5, 1}).steps(), 1);
}

TEST(HeatDeck, ABareTemperatureBelowFreezingIsWarnedOf) {
  const auto warnings = [](const std::string& change) {
    Transcript transcript;
    heat_case({change}, transcript);
    return transcript.log.warnings();
  };
  EXPECT_THAT(warnings("boundaries.xmin.temperature=200"), testing::ElementsAre(HasSubstr("write 200 degC")));
  EXPECT_THAT(warnings("regions.default.conductivity={table: [[20, 1], [200, 2]]}"), testing::SizeIs(1));
  EXPECT_THAT(warnings("boundaries.xmin.temperature=200 K"), testing::IsEmpty());
  EXPECT_THAT(warnings("boundaries.xmin.temperature=293"), testing::IsEmpty());
  EXPECT_TRUE(heat_refuses({"boundaries.xmin.temperature=-5"}, {"xmin.temperature", "degC"}));
}

TEST(HeatDeck, TheCaseIsDescribedInWords) {
  const heat::Case setup =
      heat_case({"regions.left=" + moving("[3 m/min, 0]"), "regions.default.source=1000*x",
                 "regions.default.conductivity={table: [[20 degC, 1], [200 degC, 2]]}", "contacts.seam.coefficient=500",
                 "boundaries.xmax.type=outlet", "probes.a=[5 mm, 0]"});
  EXPECT_TRUE(
      says(heat::describe_case(setup), {"from 1 W/(m K) at 20 °C to 2 at 200 °C; heated by a formula",
                                        "moves at (0.05, 0, 0) m/s", "Contact seam: 500 W/(m² K).", "xmax: an outlet",
                                        "Any other boundary is insulated.", "Probe a at (0.005, 0, 0) m.", "steady"}));
  EXPECT_FALSE(says(heat::describe_case(heat_case({"boundaries.default.heat_flux=1"})), {"Any other"}));
}

}  // namespace
}  // namespace sprue::test
