#include "core/input/values.hpp"

#include <random>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "tests/support/support.hpp"

namespace sprue {
namespace {

using test::is_refused;

constexpr Dimension power_dimension = dim::pressure * dim::flow_rate;

double read(const std::string& text, const Dimension& dimension) {
  return parse_quantity(text, dimension, {"deck.yaml", 3, "value"});
}

testing::AssertionResult refuses(const std::string& text, const Dimension& dimension,
                                 std::vector<std::string> phrases) {
  phrases.emplace_back("deck.yaml:3: value: ");
  return is_refused([&] { read(text, dimension); }, phrases) << " (" << text << ")";
}

void expect_all(const std::vector<std::string>& texts, const Dimension& dimension, double si) {
  for (const std::string& text : texts) EXPECT_NEAR(read(text, dimension), si, 1e-9 * std::abs(si)) << text;
}

TEST(Quantity, ABareNumberIsSi) {
  expect_all({"250", "+250", "250.", "2.5e2", "2.5E+2", ".25e3", "0250"}, dim::pressure, 250);
}

TEST(Quantity, EverySpellingOfAViscosityAgrees) {
  expect_all({"0.2 Pa*s", "0.2 Pa·s", "0.2 Pa\xB7s", "200 mPa*s", "200 mPa.s", "200 mPa s", "200mPas", "200 cP",
              "200 cps", "2 P", "0.2 N s/m^2", "0.2 kg/(m s)", "0.2 kg/m/s", "0.2 kg m-1 s-1", "0.2 kg·m⁻¹·s⁻¹"},
             dim::viscosity, 0.2);
}

TEST(Quantity, PressureUnitsHaveTheirDefinedSizes) {
  expect_all({"2bar", "2 bar", "2\u00A0bar", "2 bara", "2000 mbar", "200 kPa", "0.2 MPa", "0.2 N/mm2"}, dim::pressure,
             2e5);
  expect_all({"1 atm", "760 Torr", "1013.25 hPa"}, dim::pressure, 101325);
  expect_all({"15 psi", "15 psia", "15 lbf/in^2"}, dim::pressure, 15 * 6894.757293168);
  expect_all({"1 inHg", "25.4 mmHg"}, dim::pressure, 3386.388640);
}

TEST(Quantity, LengthsAreasAndVolumesTakePrefixesBeforePowers) {
  expect_all({"3 \u00B5m", "3 \u03BCm", "3 \xB5m", "3 um", "3 micron", "3000 nm"}, dim::length, 3e-6);
  expect_all({"2 in", "50.8 mm", "5.08cm", "1/6 ft"}, dim::length, 0.0508);
  expect_all({"1e-10 m²", "1e-10 m^2", "1e-10 m**2", "1e-6 cm2", "100 µm²", "1×10⁻¹⁰ m²"}, dim::area, 1e-10);
  expect_all({"50 darcy", "50 D", "5e4 mD"}, dim::area, 50 * 9.869232667e-13);
  expect_all({"1 L", "1 l", "1000 mL", "1000 cc", "1000 cm3", "1 dm^3", "1000 cm³"}, dim::volume, 1e-3);
}

TEST(Quantity, QuotientsAreRead) {
  expect_all({"2 cm^3/s", "120 mL/min", "7.2 L/h", "120 cc / min"}, dim::flow_rate, 2e-6);
  expect_all({"36 kg/h", "10 g/s"}, dim::mass / dim::time, 0.01);
  expect_all({"2 1/s", "2/s", "2 s^-1", "2 s^(-1)", "120/min", "2 Hz"}, power(dim::time, -1), 2);
  expect_all({"5 W/(m^2 K)", "5 W/m^2/K", "5 W/m²·K", "5 W/m2 K"}, power_dimension / dim::area / dim::temperature, 5);
}

TEST(Quantity, MinutesAreNotTakenForTheFunction) {
  expect_all({"90 min", "1.5 h", "min(90, 100) min", "180/min(2, 3) min"}, dim::time, 5400);
}

TEST(Quantity, ADegreeAloneIsATemperatureAndInAProductADifference) {
  expect_all({"190 degC", "190 °C", "190\260C", "190℃", "374 degF", "374 °F", "463.15 K"}, dim::temperature, 463.15);
  expect_all({"-40 degC", "−40 degF"}, dim::temperature, 233.15);
  expect_all({"60 degC/min", "108 degF/min"}, dim::temperature / dim::time, 1);
}

TEST(Quantity, AnAngleIsNotAPureNumber) {
  expect_all({"45 deg", "45°", "pi/4", "pi/4 rad"}, dim::angle, pi / 4);
  EXPECT_TRUE(refuses("30 deg", dim::number, {"an angle", "a pure number"}));
}

TEST(Quantity, APrefixGivesTheSameDoubleAsAnExponent) {
  for (int n = 1; n <= 100; ++n) {
    EXPECT_EQ(read(fmt::format("{} %", n), dim::number), read(fmt::format("{}e-2", n), dim::number));
    EXPECT_EQ(read(fmt::format("{} mm", n), dim::length), read(fmt::format("{}e-3", n), dim::length));
  }
}

TEST(Quantity, ArithmeticOnConstantsIsDone) {
  expect_all({"2*pi", "2*π"}, dim::number, 2 * pi);
  expect_all({"(3+1) mm", "8/2 mm", "2^2 mm", "sqrt(16) mm", "0.003 + 0.001"}, dim::length, 0.004);
  EXPECT_TRUE(refuses("3+1 mm", dim::length, {"which terms", "(3 + 1) mm"}));
  EXPECT_TRUE(refuses("2pi", dim::number, {"2*pi"}));
  EXPECT_TRUE(refuses("2*x", dim::length, {"depends on x, y or z"}));
}

TEST(Quantity, AWrongDimensionIsRefusedWithBothNames) {
  EXPECT_TRUE(refuses("100 mPa", dim::viscosity, {"'100 mPa' is a pressure, where a viscosity is wanted.\n", "Pa*s"}));
  EXPECT_TRUE(refuses("1 kg s^2", dim::length, {"a quantity in kg*s^2", "a length"}));
}

TEST(Quantity, AGaugePressureIsRefused) {
  for (const char* text : {"2 barg", "15 psig", "200 kPag", "2 bar(g)", "2 bar (g)"})
    EXPECT_TRUE(refuses(text, dim::pressure, {"gauge", "pressures are absolute"}));
}

TEST(Quantity, AnUnknownUnitIsRefusedWithTheNearest) {
  EXPECT_TRUE(refuses("2 Bar", dim::pressure, {"unknown unit 'Bar'", "Did you mean 'bar'?"}));
  EXPECT_TRUE(refuses("5 mins", dim::time, {"Did you mean 'min'?"}));
  EXPECT_TRUE(refuses("190 C", dim::temperature, {"unknown unit 'C'", "degC"}));
}

TEST(Quantity, ADecimalCommaIsRefused) {
  for (const char* text : {"0,5", "2,5 mm", "1,000", "(0,5) mm"})
    EXPECT_TRUE(refuses(text, dim::length, {"comma inside a number", "decimal point"}));
}

TEST(Quantity, WhatIsNotFiniteIsRefused) {
  for (const char* text : {".nan", ".NaN", "nan", ".inf", "-.inf", "Infinity", "1/0", "log(0)", "sqrt(-1)", "10^400"})
    EXPECT_TRUE(refuses(text, dim::length, {"not a finite number"}));
  for (const char* text : {"1e999", "1e-999", "1e308 km"}) EXPECT_TRUE(refuses(text, dim::length, {"too large"}));
}

TEST(Quantity, NothingIsReadInPart) {
  for (const char* text :
       {"",           " ",      "mm",    "1 000", "1_000", "1.5.2",   "0x10",  "1:30",  "2 1", "1 1/2 in",
        "1 m + 2 mm", "3 mm 4", "3 mm)", "3 (mm", "3 mm^", "3 m^1.5", "3 mm/", "2 e-3", "yes", "1 m\n2"})
    EXPECT_TRUE(refuses(text, dim::length, {}));
}

TEST(Quantity, AUnitOfPowersOfPowersIsRefused) {
  EXPECT_TRUE(refuses("1 ((((((((((((m9)9)9)9)9)9)9)9)9)9)9)9)9", dim::length, {"limits"}));
  EXPECT_TRUE(refuses("1 ((((((((((((%9)9)9)9)9)9)9)9)9)9)9)9)9", dim::number, {"limits"}));
  EXPECT_TRUE(refuses("1 " + std::string(100'000, '('), dim::length, {"limits"}));
}

TEST(Quantity, AnyDoubleReadsBackExactly) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 500; ++trial) {
    const double value = std::ldexp(std::uniform_real_distribution(-1.0, 1.0)(random), trial * 3 - 750);
    EXPECT_EQ(read(fmt::to_string(value), dim::length), value);
  }
}

TEST(Quantity, AJumbleOfSignsIsFiniteOrRefused) {
  const std::vector<std::string> signs{"1", "0", "9", ".", ",", "e", "-", "+", "*",   "/",   "^",   "(",
                                       ")", " ", "m", "k", "%", "²", "°", "x", "min", "exp", "\xC2"};
  std::mt19937 random(2);
  for (int trial = 0; trial < 5000; ++trial) {
    std::string text = "2";
    for (int k = trial % 8; k > 0; --k) text += signs[random() % signs.size()];
    try {
      EXPECT_TRUE(std::isfinite(read(text, dim::length))) << text;
    } catch (const InputError&) {
      continue;
    }
  }
}

TEST(Integer, IsAWholeNumberThatFits) {
  EXPECT_EQ(parse_integer("1e3", {}), 1000);
  EXPECT_EQ(parse_integer("010", {}), 10);
  EXPECT_TRUE(is_refused([] { parse_integer("2.5", {}); }, {"not a whole number"}));
  EXPECT_TRUE(is_refused([] { parse_integer("3e9", {}); }, {"2,147,483,647"}));
}

TEST(VaryingQuantity, TakesAUnit) {
  EXPECT_DOUBLE_EQ(parse_varying_quantity("(1 + x) bar", dim::pressure, {})({2, 0, 0}), 3e5);
  EXPECT_DOUBLE_EQ(parse_varying_quantity("100*y degC", dim::temperature, {})({0, 2, 0}), 473.15);
}

}  // namespace
}  // namespace sprue
