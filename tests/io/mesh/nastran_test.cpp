#include "core/mesh/description.hpp"
#include "tests/io/mesh/loading.hpp"

namespace sprue::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Nastran = Loading;

// Triangles 1 to 5 and 9, in a strip on nodes 11 to 18.
const std::string strip =
    "GRID,11,,0.,0.\nGRID,12,,0.,1.\nGRID,13,,1.,0.\nGRID,14,,1.,1.\nGRID,15,,2.,0.\nGRID,16,,2.,1.\nGRID,17,,3.,0."
    "\nGRID,18,,3.,1.\n"
    "CTRIA3,1,7,11,13,12\nCTRIA3,2,7,12,13,14\nCTRIA3,3,7,13,15,14\nCTRIA3,4,7,14,15,16\nCTRIA3,5,8,15,17,16\nCTRIA3,9,"
    "8,16,17,18\n";

std::string deck(const std::string& bulk, const std::string& control = "") {
  return "SOL 101\nCEND\nTITLE = a, b,\n" + control + "BEGIN BULK\n" + bulk + "ENDDATA\n";
}

std::vector<GlobalIndex> triangles_in(const HostMesh& mesh, const std::string& name) {
  std::vector<GlobalIndex> tags;
  for (const Index member : find_group(mesh, {name}).members[Shape::triangle])
    tags.push_back(mesh.blocks[Shape::triangle].tags[member]);
  return tags;
}

TEST_F(Nastran, SmallLargeAndFreeFieldsAndFortranNumbersAreRead) {
  const std::string text = deck(
      "GRID           1        -.117148.1562872-5.209-4\n"
      "GRID*                  2                            1.D0           -7.-1*G2\n"
      "*G2                     \n"
      "grid, 3, , .70+1, +2.E0  $ a remark, with a comma\n"
      "GRID\t4\t\t\t3.\n"
      "GRID*,5,,9.,0.\n*,1.\n"
      "CQUAD4         1       1       1       2       3       4     45.\n"
      "CTRIA3,2,,2,5,3\n");
  for (const std::string& form : {text, replaced(text, "\n", "\r\n"), "\xEF\xBB\xBF" + text}) {
    const HostMesh mesh = load_file("a.BDF", form);
    EXPECT_EQ(mesh.cell_count(), 2);
    EXPECT_TRUE(has_node(mesh, 1, {-0.117148, 0.1562872, -5.209e-4}));
    EXPECT_TRUE(has_node(mesh, 2, {1, -0.7, 0}));
    EXPECT_TRUE(has_node(mesh, 3, {7, 2, 0}));
    EXPECT_TRUE(has_node(mesh, 4, {0, 3, 0}));
    EXPECT_TRUE(has_node(mesh, 5, {9, 0, 1}));
    EXPECT_EQ(said, "");
  }
}

TEST_F(Nastran, EveryKindOfContinuationGivesTheSameHexahedron) {
  const std::string nodes =
      "GRID,1\nGRID,2,,1.\nGRID,3,,1.,1.\nGRID,4,,,1.\nGRID,5,,,,1.\nGRID,6,,1.,,1.\nGRID,7,,1.,1.,1.\nGRID,8,,,1.,1."
      "\n";
  const std::string fixed = "CHEXA          1       1       1       2       3       4       5       6";
  for (const std::string& card : std::vector<std::string>{
           fixed + "+H1\n+H1            7       8\n", fixed + "\n$ remark\n               7       8\n",
           "CHEXA,1,1,1,2,3,4,5,6,+\n+,7,8\n", "CHEXA,1,1,1,2,3,4,5,6\n,7,8\n", "CHEXA,1,1,1,2,3,4,5,6,7,8\n"})
    EXPECT_THAT(load_file("a.nas", deck(nodes + card)).blocks[Shape::hexahedron].nodes,
                ElementsAre(0, 1, 2, 3, 4, 5, 6, 7))
        << card;
  EXPECT_TRUE(refuses("a.nas", deck(nodes + fixed + "+H1\n+H2            7       8\n"), {"'+H2'", "'+H1'"}));
}

TEST_F(Nastran, SetsTakeThruAndExceptAndTheirHyperMeshNames) {
  const HostMesh mesh = load_file("a.bdf", deck(strip + "SET1,6,11,THRU,13\nSET3,7,ELEM,1,THRU,5,BY,2\n",
                                                "SET 1 = 1,\n   3 THRU\n 900000000000\n$HMSET        1        2 "
                                                "\"patch\" 18\n$HMSETTYPE       1 \"regular\" 18\n"
                                                "set 2 = 1 thru 5 except 2, 3, 9\nSET 3 = ALL\nSET 4 = 1.5, 2.5\nSET 5 "
                                                "= 11,12\n$HMSET        5        1 \"gate\"\n"));
  EXPECT_THAT(triangles_in(mesh, "patch"), ElementsAre(1, 3, 4, 5, 9));
  EXPECT_THAT(triangles_in(mesh, "set_1"), ElementsAre(1, 3, 4, 5, 9));
  EXPECT_THAT(triangles_in(mesh, "set_2"), ElementsAre(1, 4, 5, 9));
  EXPECT_THAT(triangles_in(mesh, "set_7"), ElementsAre(1, 3, 5));
  EXPECT_THAT(triangles_in(mesh, "pid_8"), ElementsAre(5, 9));
  EXPECT_EQ(members(mesh, "set_3"), "6 triangles");
  EXPECT_EQ(members(mesh, "gate"), "2 points");
  EXPECT_EQ(members(mesh, "set_6"), "3 points");
  EXPECT_EQ(said, "");
}

TEST_F(Nastran, ASetWithUnknownMembersGetsAWarning) {
  EXPECT_EQ(members(load_file("a.bdf", deck(strip, "SET 1 = 1, 77\n")), "set_1"), "1 triangle");
  EXPECT_THAT(said, testing::AllOf(HasSubstr("a.bdf:4"), HasSubstr("77")));
}

TEST_F(Nastran, IncludesAreFollowedAndCirclesRefused) {
  folder.write("sub dir/strip.inc", strip);
  EXPECT_EQ(load_file("a.bdf", deck("INCLUDE 'sub dir/\n   strip.inc'\n")).cell_count(), 6);
  EXPECT_TRUE(refuses("a.bdf", deck("INCLUDE 'a.bdf'\n"), {"includes itself"}));
  EXPECT_TRUE(refuses("a.bdf", deck("include absent.inc\n"), {"a.bdf:5", "absent.inc"}));
}

TEST_F(Nastran, CoordinateSystemsAreApplied) {
  // System 1 stands at (1, 0, 0) and is turned a quarter about z. Systems 2 and 3 are given in it.
  const HostMesh mesh = load_file("a.bdf", deck("GRID,1,,1.,0.,0.\nGRID,2,2,2.,90.,0.\nGRID,3,3,3.,90.,180.\nGRID,4,0,"
                                                "5.,5.,5.\nCTETRA,1,1,1,2,3,4\nGRDSET,,1\n"
                                                "CORD2C,2,1,0.,0.,1.,0.,0.,2.\n,1.,0.,1.\nCORD2S,3,1,0.,0.,0.,0.,0.,1."
                                                "\n,1.\nCORD2R,1,,1.,0.,0.,1.,0.,1.\n,1.,1.,0.\n"));
  EXPECT_TRUE(has_node(mesh, 1, {1, 1, 0}));
  EXPECT_TRUE(has_node(mesh, 2, {-1, 0, 1}));
  EXPECT_TRUE(has_node(mesh, 3, {1, -3, 0}));
  EXPECT_TRUE(has_node(mesh, 4, {5, 5, 5}));
}

TEST_F(Nastran, ACoordinateSystemThatCannotBeAppliedIsRefused) {
  const std::string in_system = replaced(strip, "GRID,12,,", "GRID,12,4,");
  EXPECT_TRUE(refuses("a.bdf", deck(in_system + "CORD1R,4,11,13,14\n"), {"GRID 12", "system 4"}));
  EXPECT_TRUE(refuses("a.bdf", deck(in_system + "CORD2R,4,4,,,,,,1.\n,1.\n"), {"itself"}));
  EXPECT_TRUE(refuses("a.bdf", deck(in_system + "CORD2R,4\n"), {"in line"}));
}

TEST_F(Nastran, SecondOrderAndCollapsedCardsBecomeTriangles) {
  const HostMesh mesh =
      load_file("a.bdf", deck(replaced(replaced(strip, "CTRIA3,1,7,11,13,12", "CTRIA6,1,7,11,13,12,21,22,23"),
                                       "CTRIA3,2,7,12,13,14", "CQUAD4,2,7,12,13,14,14"),
                              "SET 1 = 1,2\n"));
  EXPECT_EQ(members(mesh, "set_1"), "2 triangles");
  EXPECT_THAT(said, HasSubstr("corner nodes"));
}

TEST_F(Nastran, ADeckCutAnywhereIsRefused) {
  const std::string whole = deck(strip);
  for (std::size_t size = 0; size + 1 < whole.size(); ++size)
    ASSERT_TRUE(refuses("a.bdf", whole.substr(0, size), {"a.bdf"})) << size;
  EXPECT_EQ(load_file("a.bdf", strip).cell_count(), 6);
  EXPECT_THAT(said, HasSubstr("no ENDDATA"));
}

TEST_F(Nastran, CardsThatWouldBeLostAreRefused) {
  EXPECT_TRUE(refuses("a.bdf", deck(strip + "CTRIA3 20 7 11 12 13\n"), {"a.bdf:19", "8 columns"}));
  EXPECT_TRUE(refuses("a.bdf", deck(strip + "CTRIAX6,20\n"), {"CTRIAX6"}));
  EXPECT_TRUE(refuses("a.bdf", deck(strip + "=,*1,=,*1,*1,*1\n"), {"replicated"}));
  EXPECT_TRUE(refuses("a.bdf", deck(strip + "BEGIN SUPER=2\n"), {"superelements"}));
  EXPECT_TRUE(refuses("a.bdf", deck(strip + "CROD,9,1,11,12\n"), {"two elements", "9"}));
  EXPECT_TRUE(refuses("a.bdf", deck(strip, "SET 1 = 1,\n"), {"comma"}));
}

}  // namespace
}  // namespace sprue::test
