#include <sstream>

#include "core/mesh/description.hpp"
#include "io/mesh/load.hpp"
#include "tests/io/mesh/loading.hpp"

namespace sprue::test {
namespace {

using testing::HasSubstr;
using Msh = Loading;

// A 2 by 1 plate of two triangles, in each version. In these texts a letter before a number gives its binary type:
// i for int, s for size_t and d for double. A bar is a line break that only the text form has.
const std::string names = "$PhysicalNames\n2\n1 7 \"inlet edge\"\n2 8 \"plate\"\n$EndPhysicalNames\n";
const std::string nodes_2 = "$Nodes\n4\n<i1 d0 d0 d0 | i2 d2 d0 d0 | i3 d2 d1 d0 | i4 d0 d1 d0>\n$EndNodes\n";
const std::string nodes_4 =
    "$Entities\n<s0 s1 s1 s0 | i1 d0 d0 d0 d0 d1 d0 s1 i7 s0 | i1 d0 d0 d0 d2 d1 d0 s1 i8 s1 i-1>\n$EndEntities\n"
    "$Nodes\n<s2 s4 s1 s4 | i1 i1 i1 s2 | s4 | s1 | d0 d1 d0 d0.5 | d0 d0 d0 d0.25 | "
    "i2 i1 i0 s2 | s2 | s3 | d2 d0 d0 | d2 d1 d0>\n$EndNodes\n";
const std::string text_elements_2 = "$Elements\n3\n1 1 2 7 1 4 1\n2 2 2 8 1 1 2 3\n3 2 2 8 1 1 3 4\n$EndElements\n";
const std::string binary_elements_2 =
    "$Elements\n3\n<i1 i1 i2 i1 i7 i1 i4 i1 i2 i2 i2 i2 i8 i1 i1 i2 i3 i3 i8 i1 i1 i3 i4>\n$EndElements\n";
const std::string elements_4 =
    "$Elements\n<s2 s3 s1 s3 | i1 i1 i1 s1 | s1 s4 s1 | i2 i1 i2 s2 | s2 s1 s2 s3 | s3 s1 s3 s4>\n$EndElements\n";

template <class T>
std::string bytes_of(T value) {
  return {reinterpret_cast<const char*>(&value), sizeof(T)};
}

std::string encoded_value(const std::string& word, bool binary, const std::string& line_end) {
  if (word == "|") return binary ? "" : line_end;
  const std::string number = word.substr(1);
  if (!binary) return number + " ";
  if (word[0] == 'd') return bytes_of(std::stod(number));
  return word[0] == 'i' ? bytes_of(std::stoi(number)) : bytes_of(std::stoll(number));
}

std::string encoded(const std::string& text, bool binary = false, const std::string& line_end = "\n") {
  std::istringstream in(replaced(text, "\n", line_end));
  std::string bytes;
  for (std::string plain, values; std::getline(in, plain, '<');) {
    bytes += plain;
    if (!std::getline(in, values, '>')) break;
    std::istringstream words(values);
    for (std::string word; words >> word;) bytes += encoded_value(word, binary, line_end);
  }
  return bytes;
}

std::string header(const std::string& version, bool binary = false) {
  return "$MeshFormat\n" + version + (binary ? " 1 8\n<i1>\n" : " 0 8\n") + "$EndMeshFormat\n";
}

std::vector<std::string> every_form_of_the_plate() {
  std::vector<std::string> forms;
  for (const bool binary : {false, true})
    for (const char* line_end : {"\n", "\r\n"}) {
      const std::string& elements_2 = binary ? binary_elements_2 : text_elements_2;
      forms.push_back(
          encoded(header("2.2", binary).append(names).append(nodes_2).append(elements_2), binary, line_end));
      forms.push_back(
          encoded(header("4.1", binary).append(names).append(nodes_4).append(elements_4), binary, line_end));
    }
  return forms;
}

std::string plate() { return every_form_of_the_plate().front(); }

// A version 2.2 file with these elements, on the plate's nodes unless others are given.
std::string with_elements(const std::vector<std::string>& elements, const std::string& nodes = nodes_2) {
  std::string text = header("2.2") + nodes + "$Elements\n" + std::to_string(elements.size()) + "\n";
  for (const std::string& element : elements) text += element + "\n";
  return encoded(text + "$EndElements\n");
}

void expect_the_plate(const HostMesh& mesh) {
  EXPECT_EQ(describe_size(mesh), "shell of 2 triangles and 4 nodes, 2 m x 1 m");
  EXPECT_EQ(members(mesh, "8"), "2 triangles");
  EXPECT_EQ(members(mesh, "7"), "1 line");
  EXPECT_EQ(members(mesh, "all"), "4 lines");
  EXPECT_EQ(mesh.blocks[Shape::line].size(), 4);
  for (const Index node : nodes_of(mesh, find_group(mesh, {"7"}))) EXPECT_EQ(mesh.points[node].x, 0);
}

TEST_F(Msh, BothVersionsAsTextAndBinaryWithEitherLineEndGiveOneMesh) {
  for (const std::string& form : every_form_of_the_plate()) {
    const HostMesh mesh = load_file("plate.msh", form);
    expect_the_plate(mesh);
    EXPECT_EQ(members(mesh, "inlet edge"), "1 line");
    EXPECT_TRUE(has_node(mesh, 3, {2, 1, 0}));
    EXPECT_EQ(said, "");
  }
}

TEST_F(Msh, AFileCutAnywhereIsRefused) {
  for (const std::string& form : every_form_of_the_plate())
    for (std::size_t size = 0; size <= form.rfind('s'); ++size)
      ASSERT_TRUE(refuses("cut.msh", form.substr(0, size), {"cut.msh"})) << size << " bytes";
}

TEST_F(Msh, AFileWithAnyByteDamagedIsReadOrRefused) {
  const std::vector<std::string> forms = every_form_of_the_plate();
  for (const std::string& form : {forms[0], forms[1], forms[4], forms[5]})
    for (std::size_t at = 0; at < form.size(); ++at) {
      std::string damaged = form;
      damaged[at] = at % 2 == 0 ? '9' : '\xFF';
      try {
        load_file("damaged.msh", damaged);
      } catch (const InputError& error) {
        EXPECT_THAT(error.what(), HasSubstr("damaged.msh"));
      }
    }
}

TEST_F(Msh, ACountThatTheFileCannotHoldIsRefusedAtItsLine) {
  EXPECT_TRUE(refuses("a.msh", replaced(plate(), "$Nodes\n4", "$Nodes\n4000000000000"), {"a.msh:10", "cannot hold"}));
  EXPECT_TRUE(refuses("a.msh", encoded(header("4.1", true) + replaced(nodes_4, "i0 s2", "i0 s2000000000"), true),
                      {"cannot hold"}));
  EXPECT_TRUE(refuses("a.msh", replaced(plate(), "$Nodes\n4", "$Nodes\n3"), {"$EndNodes"}));
}

TEST_F(Msh, TagsMayBeShuffledAndHugeAndCellsMayComeBeforeNodes) {
  expect_the_plate(load_file(
      "a.msh",
      header("2.2") +
          "$Elements\n3\n9000000000 2 2 8 1 50 7 6000000000\n4 1 2 7 1 2 50\n77 2 2 8 1 50 6000000000 2\n$EndElements\n"
          "$Comments\nanything\n$EndComments\n$Nodes\n4\n6000000000 2 1 0\n2 0 1 0\n50 0 0 0\n7 2 0 0\n$EndNodes\n"));
}

TEST_F(Msh, StrayPointsAndLinesOfSaveAllChangeNothing) {
  expect_the_plate(load_file("a.msh", with_elements({"4 15 2 0 1 5", "5 1 2 0 2 1 5", "6 1 0 1 3", "1 1 2 7 1 4 1",
                                                     "2 2 2 8 1 1 2 3", "3 2 2 8 1 1 3 4"},
                                                    replaced(nodes_2, "\n4\n", "\n5\n5 9 9 9\n"))));
  EXPECT_EQ(said, "");
}

TEST_F(Msh, ACellInTwoGroupsCountsOnce) {
  const HostMesh mesh = load_file("a.msh", with_elements({"1 2 2 5 1 1 2 3", "2 2 2 6 1 1 2 3", "3 2 2 6 2 1 3 4"}));
  EXPECT_EQ(mesh.cell_count(), 2);
  EXPECT_EQ(members(mesh, "5"), "1 triangle");
  EXPECT_EQ(members(mesh, "6"), "2 triangles");
}

TEST_F(Msh, WithNoGroupsThereIsStillAll) {
  const HostMesh mesh = load_file("a.msh", with_elements({"1 3 0 1 2 3 4"}));
  EXPECT_EQ(members(mesh, "all"), "4 lines");
  EXPECT_TRUE(is_refused([&] { find_group(mesh, {"inlet"}); }, {"It has all."}));
}

TEST_F(Msh, ANameInTwoDimensionsIsOneGroupAndANumberIsTwo) {
  EXPECT_EQ(members(load_file("a.msh", replaced(plate(), "inlet edge", "plate")), "plate"), "2 triangles and 1 line");
  const HostMesh mesh = load_file("a.msh", with_elements({"1 1 2 1 1 4 1", "2 3 2 1 1 1 2 3 4"}));
  EXPECT_TRUE(is_refused([&] { find_group(mesh, {"1"}); }, {"curve_1 or surface_1"}));
  EXPECT_EQ(members(mesh, "curve_1"), "1 line");
  EXPECT_EQ(members(load_file("a.msh", replaced(plate(), "inlet edge", "8")), "8"), "1 line");
}

TEST_F(Msh, BoundariesWithoutCellsAreRefused) {
  EXPECT_TRUE(refuses("a.msh", with_elements({"1 1 2 7 1 4 1"}), {"no cells", "Physical Surface"}));
  const std::string with_volume =
      replaced(replaced(nodes_4, "s0 s1 s1 s0", "s0 s1 s1 s1"), "i-1>", "i-1 | i1 d0 d0 d0 d2 d1 d1 s0 s1 i1>");
  EXPECT_TRUE(refuses("a.msh", encoded(header("4.1") + with_volume + elements_4), {"skin", "Physical Volume"}));
}

TEST_F(Msh, AClosedSurfaceIsAShellOnlyWithAWarning) {
  load_file("a.msh", with_elements({"1 2 0 1 2 3", "2 2 0 1 2 4", "3 2 0 2 3 4", "4 2 0 1 3 4"},
                                   replaced(nodes_2, "d0 d1 d0", "d0 d1 d1")));
  EXPECT_THAT(said, testing::AllOf(HasSubstr("Warning"), HasSubstr("skin of a solid")));
}

TEST_F(Msh, SecondOrderCellsKeepTheirCornersWithANotice) {
  const HostMesh mesh = load_file(
      "a.msh", with_elements({"1 9 0 1 2 4 5 6 7"}, replaced(nodes_2, "\n4\n", "\n7\n5 1 0 0\n6 1 .5 0\n7 0 .5 0\n")));
  EXPECT_EQ(describe_size(mesh), "shell of 1 triangle and 3 nodes, 2 m x 1 m");
  EXPECT_THAT(said, HasSubstr("corner nodes"));
}

TEST_F(Msh, WhatCannotBeMeantIsRefusedWithItsCause) {
  EXPECT_TRUE(refuses("a.msh", "", {"empty"}));
  EXPECT_TRUE(refuses("a.msh", "(0 \"Fluent\")\n", {"$MeshFormat"}));
  EXPECT_TRUE(refuses("a.msh", header("4"), {"2.2 or 4.1"}));
  EXPECT_TRUE(refuses("a.msh", with_elements({"1 2 0 1 2 9"}), {"triangle 1", "node 9"}));
  EXPECT_TRUE(refuses("a.msh", with_elements({"1 200 0 1 2 3"}), {"type 200"}));
  EXPECT_TRUE(refuses("a.msh", with_elements({"1 2 0 1 2 3"}, replaced(nodes_2, "i4", "i3")), {"two nodes", "3"}));
  EXPECT_TRUE(refuses("a.msh", with_elements({"1 2 0 1 2 3"}, replaced(nodes_2, "d2", "dnan")), {"'nan'"}));
  EXPECT_TRUE(refuses("a.msh", with_elements({"41 3 0 1 2 4 3"}), {"quadrilateral 41 at (1, 0.5, 0) m", "tangled"}));
}

std::string unmerged_plate() {
  return with_elements({"1 2 1 8 1 2 3", "2 2 1 9 5 6 4"}, replaced(nodes_2, "\n4\n", "\n6\n5 0 0 0\n6 2 1 1e-6\n"));
}

TEST_F(Msh, UnmergedSheetsAreRefusedUntilTheDeckMergesThem) {
  EXPECT_TRUE(refuses("a.msh", unmerged_plate(), {"'8'", "'9'", "mesh.merge"}));
  EXPECT_EQ(load("file: a.msh, merge: 0.01 mm").node_count(), 4);
}

TEST_F(Msh, InfoDescribesWhatARunWouldRefuse) {
  Log log;
  const std::string text = io::describe_mesh_file(folder.write("a.msh", replaced(unmerged_plate(), "1e-6", "0")), log);
  for (const char* phrase : {"2 triangles and 6 nodes", "8  1 triangle", "pieces: 2", "Unmerged nodes: 2",
                             "0.516  triangle 1", "mesh.merge"})
    EXPECT_THAT(text, HasSubstr(phrase));
  EXPECT_THAT(io::describe_mesh_file(folder.write("a.msh", with_elements({"1 1 1 7 4 1"})), log),
              HasSubstr("no cells"));
}

using MeshKeys = Loading;

TEST_F(MeshKeys, MillimetresReadAsMetresGetAWarning) {
  load_file("a.msh", with_elements({"1 3 0 1 2 3 4"}, replaced(nodes_2, "d2", "d1200")));
  EXPECT_THAT(said, testing::AllOf(HasSubstr("1200 m"), HasSubstr("mesh.unit")));
  EXPECT_TRUE(has_node(load("file: a.msh, unit: mm"), 3, {1.2, 0.001, 0}));
  EXPECT_EQ(said, "");
}

TEST_F(MeshKeys, ABoxHasItsWallsAndAll) {
  const HostMesh mesh = load("box: {size: [50 cm, 0.1], cells: [5, 2]}");
  EXPECT_EQ(describe_size(mesh), "shell of 10 quadrilaterals and 18 nodes, 500 mm x 100 mm");
  EXPECT_EQ(members(mesh, "all"), "14 lines");
}

TEST_F(MeshKeys, WhatCannotFitIsRefusedWithTheLimit) {
  EXPECT_TRUE(refuses_keys("file: unread.msh, refine: 30", {"mesh.refine", "2^36"}));
  EXPECT_EQ(load("box: {size: [1, 1, 1], cells: [2, 2, 2]}, refine: 11").cell_count(), 8);
  EXPECT_TRUE(refuses_keys("box: {size: [1, 1, 1], cells: [2, 2, 2]}, refine: 12", {"2^36"}));
  EXPECT_TRUE(refuses_keys("box: {size: [1, 1, 1], cells: [100000, 100000, 100000]}", {"mesh.box.cells", "2^31"}));
}

TEST_F(MeshKeys, KeysThatWouldDoNothingAreRefused) {
  const std::string box = "box: {size: [1, 1], cells: [2, 2]}";
  EXPECT_TRUE(refuses_keys("refine: 1", {"neither"}));
  EXPECT_TRUE(refuses_keys(box + ", file: a.msh", {"both"}));
  EXPECT_TRUE(refuses_keys(box + ", unit: mm", {"mesh.unit"}));
  EXPECT_TRUE(refuses_keys("box: {size: [1, 1], cells: [2, 2, 2]}", {"2 sizes and 3 counts"}));
  EXPECT_TRUE(refuses_keys("file: a.msh, size: 1 mm", {"mesh.size"}));
  EXPECT_TRUE(refuses_keys("file: a.msh, parameters: {h: 1}", {"mesh.parameters"}));
  EXPECT_TRUE(refuses_keys("file: a.stl", {"mesh.file", ".bdf"}));
  EXPECT_TRUE(refuses_keys("file: absent.msh", {"mesh.file", "absent.msh"}));
}

}  // namespace
}  // namespace sprue::test
