#include "core/base/words.hpp"
#include "core/input/values.hpp"
#include "tests/support/support.hpp"

namespace sprue {
namespace {

using test::is_refused;

double read(const std::string& text, const Dimension& dimension) { return parse_quantity(text, dimension, {}); }

TEST(ThermalQuantity, ADegreeInsideAUnitIsADifference) {
  for (const char* text : {"0.2 W/(m K)", "0.2 W/m/K", "0.2 W/(m degC)", "2 mW/(cm °C)"})
    EXPECT_NEAR(read(text, dim::conductivity), 0.2, 1e-12) << text;
  EXPECT_DOUBLE_EQ(read("2.1 kJ/(kg K)", dim::specific_heat), 2100);
  EXPECT_DOUBLE_EQ(read("1 J/(g degF)", dim::specific_heat), 1800);
  EXPECT_DOUBLE_EQ(read("0.5 kW/(m^2 K)", dim::heat_transfer), 500);
}

TEST(ThermalQuantity, FluxesSourcesAndForcesAreTakenToSi) {
  EXPECT_DOUBLE_EQ(read("3 W/cm^2", dim::heat_flux), 3e4);
  EXPECT_DOUBLE_EQ(read("3 W/cm^3", dim::heat_source), 3e6);
  EXPECT_DOUBLE_EQ(read("2 bar/m", dim::body_force), 2e5);
  EXPECT_DOUBLE_EQ(read("0.95 g/cm^3", dim::density), 950);
  EXPECT_DOUBLE_EQ(read("3 m/min", dim::speed), 0.05);
}

TEST(ThermalQuantity, AWrongUnitIsNamedBesideTheRightOne) {
  EXPECT_TRUE(is_refused([] { read("5 W/(m K)", dim::heat_transfer); }, {"a thermal conductivity", "W/(m^2 K)"}));
  EXPECT_TRUE(is_refused([] { read("5 kg/h", dim::flow_rate); }, {"a mass flow", "cm^3/s"}));
}

TEST(Difference, ItIsScaledButNotShifted) {
  EXPECT_DOUBLE_EQ(read("50 degC", dim::temperature), 323.15);
  for (const char* text : {"50", "50 K", "50 degC", "90 degF", "(20 + 30) °C"})
    EXPECT_NEAR(parse_difference(text, dim::temperature, {}), 50, 1e-12) << text;
  EXPECT_TRUE(is_refused([] { parse_difference("50*x", dim::temperature, {}); }, {"constant"}));
}

TEST(Value, AUnitIsToldFromArithmetic) {
  for (const char* text : {"20 degC", "20K", "(300 + x) K"}) EXPECT_TRUE(carries_unit(text, {})) << text;
  for (const char* text : {"20", "2e2", "2*pi", "300 + sin(x)"}) EXPECT_FALSE(carries_unit(text, {})) << text;
}

TEST(Boolean, ItHasThreeSpellingsInAnyCase) {
  for (const char* text : {"true", "True", "YES", "on"}) EXPECT_TRUE(parse_boolean(text, {})) << text;
  for (const char* text : {"false", "FALSE", "no", "Off"}) EXPECT_FALSE(parse_boolean(text, {})) << text;
  EXPECT_TRUE(is_refused([] { parse_boolean("1", {"a.yaml", 2, "hot"}); }, {"a.yaml:2: hot", "Write true or false"}));
}

TEST(WorkshopUnits, AMeltIsDescribedAsOnTheLine) {
  EXPECT_EQ(words::mass_flow(0.01), "36 kg/h");
  EXPECT_EQ(words::speed(0.025), "25 mm/s");
  EXPECT_EQ(words::stress(1.4e5), "140 kPa");
  EXPECT_EQ(words::temperature(473.15), "200 °C");
  EXPECT_EQ(words::temperature(273.149), "0 °C");
  EXPECT_EQ(words::power(2500), "2.5 kW");
  EXPECT_EQ(words::power(0), "0 W");
}

}  // namespace
}  // namespace sprue
