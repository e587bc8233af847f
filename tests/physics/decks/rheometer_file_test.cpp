#include "physics/flow/rheometer_file.hpp"

#include "tests/physics/decks/sample_cases.hpp"

namespace sprue::test {
namespace {

flow::RheometerTable parse(const std::string& text, Transcript&& transcript = {}) {
  return flow::parse_rheometer_table(text, "melt.csv", transcript.log);
}

testing::AssertionResult refuses(const std::string& text, const Phrases& phrases) {
  return is_refused([&] { parse(text); }, phrases);
}

const std::string header = "T (degC),Shear rate (1/s),Viscosity (Pa*s)\n";

TEST(RheometerFile, OneMeasurementMayBeSavedInManyWays) {
  for (const char* text : {
           "Temperature (°C),Shear rate (s⁻¹),Viscosity (Pa·s)\n200,0.5,1250",
           "Viscosity, shear rate and temperature\n\nViscosity [mPa·s],T [K],Shear Rate [s^-1]\n1.25e6,473.15,.5\n",
           "sep=;\r\nNr.;Temperatur [\xB0"
           "C];Scherrate [1/s];Viskosit\xE4t [Pa\xB7s];\r\n1;200;0,5;1.250,0;\r\n;;;;\r\n",
           "Test:\tPP 1\t2\nInterval data:\tPoint No.\tTime\tShear Rate\tShear Stress\tViscosity\tTemperature\n\n"
           "\t\t[s]\t[1/s]\t[Pa]\t[Pa.s]\t[°C]\n\t1\t10\t0,5\t625\t1250\t200\n",
           "t in s;T in °C;ɣ̇ in 1/s;τ in Pa;η in Pas\n10;200;0.5;625;1250\nMean;200;0.5;625;1250\n",
           "Stress,Shear rate,Viscosity,Step time,Temperature\nPa,s-1,Pa-s,s,deg C\n625,0.5,1250,10,200\n",
           "Sample,Oven (°C),Rate (1/s),Viscosity (cP)\nK,200,0.5,1250000\n",
           "1\" plates\n\"Temp.\n(°C)\",\"Shear rate\n(1/s)\",\"Viscosity\n(Pa s)\"\n200,0.5,1250\n",
           "Température (°C);Taux de cisaillement (1/s);Viscosité (Poise)\n200;0,5;12500\n",
           "sample,temp_F,shear_rate,viscosity_Pa_s\nPP,392,0.5,1250\n",
           "# T / C   shear rate / s-1   eta / P\n  200    0.5 12500\n# 1 of 1\n",
           "\"Temperature, K\",\"Shear rate, 1/min\",\"Viscosity (kg/(m s))\"\n\"473,15\",30,1250\n",
           "T (C),Apparent shear rate (1/s),Shear rate (1/s),Apparent viscosity (Pa s),Viscosity (Pa s)\n"
           "200,0.4,0.5,1562,1250\n",
       }) {
    SCOPED_TRACE(text);
    const flow::RheometerTable table = parse(text);
    ASSERT_EQ(table.rows.size(), 1);
    EXPECT_NEAR(table.rows[0].temperature, 473.15, 1e-9);
    EXPECT_NEAR(table.rows[0].rate, 0.5, 1e-12);
    EXPECT_NEAR(table.rows[0].viscosity, 1250, 1e-9);
  }
}

TEST(RheometerFile, EachBlockHasItsOwnHeaderAndRowsKeepTheirLines) {
  const flow::RheometerTable table =
      parse(header + "200,1,900\n\nRun 2\nInterval:,2\neta [kPa s];rate [1/s];T [K]\n0,7;2;500\n");
  ASSERT_EQ(table.rows.size(), 2);
  EXPECT_EQ(table.rows[1].line, 7);
  EXPECT_DOUBLE_EQ(table.rows[1].viscosity, 700);
  EXPECT_EQ(table.rows[1].temperature, 500);
}

TEST(RheometerFile, AnOscillationGivesItsAngularFrequencyAsTheRate) {
  Transcript transcript;
  const flow::RheometerTable table = flow::parse_rheometer_table(
      "Shear rate (1/s),Frequency (Hz),η' (Pa s),|η*| (Pa s)\n0.1,2,600,900\n", "melt.csv", transcript.log);
  EXPECT_DOUBLE_EQ(table.rows[0].rate, 4 * pi);
  EXPECT_EQ(table.rows[0].viscosity, 900);
  EXPECT_FALSE(table.has_temperatures());
  EXPECT_TRUE(says({transcript.text.str()}, {"Note: melt.csv", "Cox and Merz"}));
  EXPECT_EQ(parse("f [Hz],Angular frequency [rad/s],Complex viscosity [Pa s]\n1,6,900").rows[0].rate, 6);
  EXPECT_TRUE(refuses("Frequency [1/s],Complex viscosity [Pa s]\n1,900", {"melt.csv:1", "cycles or radians"}));
  EXPECT_TRUE(refuses("Shear rate [1/s],Complex viscosity [Pa s]\n1,900", {"melt.csv:1", "no frequency"}));
}

TEST(RheometerFile, UncorrectedRatesOfACapillaryBringAWarning) {
  Log log;
  flow::parse_rheometer_table("Apparent shear rate (1/s),Apparent viscosity (Pa s)\n1,900", "melt.csv", log);
  EXPECT_TRUE(says(log.warnings(), {"apparent shear rates", "Rabinowitsch"}));
}

TEST(RheometerFile, MergedCellsGiveTheirTemperatureToTheRowsBelow) {
  const flow::RheometerTable table = parse(header + "200,1,9\n,2,8\n,3,7\n220,1,6\n,2,5\n,3,4\n");
  ASSERT_EQ(table.rows.size(), 6);
  EXPECT_NEAR(table.rows[2].temperature, 473.15, 1e-9);
  EXPECT_NEAR(table.rows[5].temperature, 493.15, 1e-9);
}

TEST(RheometerFile, RowsThatLookLikeCommentsAreNotDroppedInSilence) {
  Log log;
  flow::parse_rheometer_table("Sample," + header + "#1,200,1,9\n#1,200,2,8\nB,220,1,6\n", "melt.csv", log);
  EXPECT_THAT(log.warnings(), testing::ElementsAre(testing::HasSubstr("2 rows")));
}

TEST(RheometerFile, AHeaderThatLeavesADoubtIsRefused) {
  EXPECT_TRUE(refuses("200,1,900\n", {"melt.csv", "no line names", "Put a header"}));
  EXPECT_TRUE(refuses("PK\3\4", {"workbook", "CSV"}));
  EXPECT_TRUE(refuses(header, {"melt.csv:1", "no row"}));
  EXPECT_TRUE(refuses("rate,viscosity\n1,900", {"melt.csv:1: viscosity", "no unit", "[Pa*s]"}));
  EXPECT_TRUE(refuses("T,rate,eta (Pa s)\n200,1,900", {"melt.csv:1: T", "no unit"}));
  EXPECT_TRUE(refuses("rate,eta (10^3 Pa s)\n1,900", {"melt.csv:1", "'10^3 Pa s'"}));
  EXPECT_TRUE(refuses("rate,eta / 1000 Pa s\n1,900", {"melt.csv:1", "'1000 Pa s'"}));
  EXPECT_TRUE(refuses("rate,log viscosity (Pa s)\n1,3", {"no line names"}));
  EXPECT_TRUE(refuses("rate,eta (Pa)\n1,900", {"melt.csv:1", "a pressure, where a viscosity"}));
  EXPECT_TRUE(refuses("rate,eta (Pa s)\n1/s,cP\n1,900", {"another unit", "'cP'"}));
  EXPECT_TRUE(refuses("rate,eta 200 (Pa s),eta 220 (Pa s)\n1,900,700", {"either of", "one below another"}));
}

TEST(RheometerFile, ABadRowIsRefusedByItsLine) {
  const std::string start = header + "200,1,900\n";
  EXPECT_TRUE(refuses(start + "200,2,n/a", {"melt.csv:3: Viscosity", "'n/a' is not a number"}));
  EXPECT_TRUE(refuses(start + "#REF!,2,800", {"melt.csv:3: T", "not a number"}));
  EXPECT_TRUE(refuses(start + "\"200,2,800\n200,3,700", {"melt.csv:3", "never closed"}));
  EXPECT_TRUE(refuses(start + ",2,800", {"melt.csv:3: T", "missing"}));
  EXPECT_TRUE(refuses(start + "200;2;800", {"melt.csv:3", "missing"}));
  EXPECT_TRUE(refuses(start + "200,0,800", {"melt.csv:3: Shear rate", "above 0"}));
  EXPECT_TRUE(refuses(start + "200,2,5,800", {"melt.csv:3", "4 values", "semicolons"}));
  EXPECT_TRUE(refuses(start + "Time (s),Torque (N m)\n1,2,3", {"melt.csv:3", "another kind of test"}));
}

TEST(RheometerFile, IsothermsThatOnlyTheirTitlesTellApartAreRefused) {
  const std::string block = "rate (1/s),eta (Pa s)\n1,900\n";
  EXPECT_EQ(parse("200 °C\n" + block + "again\n" + block).rows.size(), 2);
  EXPECT_TRUE(refuses("200 °C\n" + block + "220 °C\n" + block, {"melt.csv:4", "temperature", "Add a column"}));
  EXPECT_TRUE(refuses(block + header + "200,1,900", {"melt.csv:3", "only some"}));
}

}  // namespace
}  // namespace sprue::test
