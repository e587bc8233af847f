#include "core/mesh/description.hpp"
#include "tests/io/mesh/loading.hpp"

namespace sprue::test {
namespace {

using testing::HasSubstr;
using Abaqus = Loading;

// Three unit squares in a row.
const std::string strip =
    "*Node, nset=Everything\n1, 0, 0\n2, 1., 0.\n3, 2.0E+000, 0,\n4, 3, 0, 0\n5, , 1\n6, 1, 1\n7, 2, 1\n8, 3, 1\n"
    "*ELEMENT, type=s4r,\n ELSET=Strip\n1, 1, 2, 6, 5\n2, 2, 3, 7, 6,\n** a remark\n3, 3, 4,\n8, 7\n";

const std::string cube =
    "*Node\n1,0,0,0\n2,1,0,0\n3,1,1,0\n4,0,1,0\n5,0,0,1\n6,1,0,1\n7,1,1,1\n8,0,1,1\n"
    "*Element, type=C3D8R, elset=Block\n1,1,2,3,4,5,6,7,8\n";

std::string assembly(const std::string& contents) {
  return "*Part, name=Plate\n" + strip + "*End Part\n*Assembly, name=A\n" + contents + "*End Assembly\n";
}

std::string instance(const std::string& name, const std::string& placement = "") {
  return "*Instance, name=" + name + ", part=plate\n" + placement + "*End Instance\n";
}

TEST_F(Abaqus, KeywordsInAnyCaseAndSetsOfSetsAreRead) {
  const std::string text =
      "*Heading\n1, 2, x\n" + strip +
      "*elset, elset=Ends, generate\n1, 3, 2\n*Elset, Elset=\"Two, three\"\n2, 3, \n*ELSET,ELSET=Both\nends, 2,\nBoth\n"
      "*Nset, nset=Inlet\n1,\n*Nset, nset=INLET\n5\n*Nset, nset=Corners, elset=Ends\n*Material, name=M\n*Elastic\n1e9, "
      "0.3\n";
  for (const std::string& form : {text, replaced(text, "\n", "\r\n")}) {
    const HostMesh mesh = load_file("a.inp", form);
    EXPECT_EQ(describe_size(mesh), "shell of 3 quadrilaterals and 8 nodes, 3 m x 1 m");
    EXPECT_EQ(members(mesh, "strip"), "3 quadrilaterals");
    EXPECT_EQ(members(mesh, "Ends"), "2 quadrilaterals");
    EXPECT_EQ(members(mesh, "Two, three"), "2 quadrilaterals");
    EXPECT_EQ(members(mesh, "Both"), "3 quadrilaterals");
    EXPECT_EQ(members(mesh, "Everything"), "8 points");
    EXPECT_EQ(members(mesh, "inlet"), "2 points");
    EXPECT_EQ(nodes_of(mesh, find_group(mesh, {"Corners"})).size(), 8U);
    EXPECT_EQ(said, "");
  }
}

TEST_F(Abaqus, AnInstanceIsShiftedAndThenTurned) {
  const HostMesh mesh = load_file("a.inp", assembly(instance("P-1", "1, 0, 2\n1, 0, 0, 1, 0, 1, 90\n")));
  EXPECT_TRUE(has_node(mesh, 4, {1, 3, 2}));
  EXPECT_TRUE(has_node(mesh, 5, {0, 0, 2}));
  EXPECT_EQ(members(mesh, "Strip"), "3 quadrilaterals");
  EXPECT_TRUE(refuses("a.inp", assembly(instance("P-1", "0, 0, 0\n0, 0, 0, 0, 0, 0, 90\n")), {"axis"}));
}

TEST_F(Abaqus, InstancesOfOnePartKeepTheirOwnNumbersAndSets) {
  const std::string text =
      assembly(instance("Left") + instance("Right", "3, 0, 0\n") +
               "*Nset, nset=Vent, instance=Right\n4, 8\n*Elset, elset=Most\nLeft.Strip, Right.1\n");
  EXPECT_TRUE(refuses("a.inp", text, {"Left.Strip", "mesh.merge"}));
  const HostMesh mesh = load("file: a.inp, merge: 1 mm");
  EXPECT_EQ(describe_size(mesh), "shell of 6 quadrilaterals and 14 nodes, 6 m x 1 m");
  EXPECT_EQ(members(mesh, "Most"), "4 quadrilaterals");
  EXPECT_EQ(members(mesh, "Vent"), "2 points");
  for (const Index node : nodes_of(mesh, find_group(mesh, {"Vent"}))) EXPECT_EQ(mesh.points[node].x, 6);
  EXPECT_TRUE(is_refused([&] { find_group(mesh, {"Strip"}); }, {"Left.Strip or Right.Strip"}));
}

TEST_F(Abaqus, NodesFollowTheirSystem) {
  EXPECT_TRUE(has_node(load_file("a.inp", "*System\n1,0,0, 1,1,0\n1,0,1\n" + strip), 8, {1, 3, 1}));
  EXPECT_TRUE(has_node(load_file("a.inp", "*System\n1,0,0, 1,1,0\n" + strip), 8, {0, 3, 0}));
  EXPECT_TRUE(
      has_node(load_file("a.inp", "*Node, system=C\n1,0\n2,1\n3,2,90,1\n*Element, type=S3\n1,1,2,3\n"), 3, {0, 2, 1}));
}

TEST_F(Abaqus, ASurfaceHoldsTheFacesThatItsLabelsName) {
  const std::vector<Vec3> centres{{0.5, 0.5, 0}, {0.5, 0.5, 1}, {0.5, 0, 0.5},
                                  {1, 0.5, 0.5}, {0.5, 1, 0.5}, {0, 0.5, 0.5}};
  for (int face = 0; face < 6; ++face) {
    const HostMesh mesh = load_file("a.inp", cube + "*Surface, name=Gate\nBlock, S" + std::to_string(face + 1) + "\n");
    const Index member = find_group(mesh, {"Gate"}).members[Shape::quadrilateral].at(0);
    EXPECT_EQ(norm(mesh.centre(Shape::quadrilateral, member) - centres[face]), 0) << "S" << face + 1;
  }
}

TEST_F(Abaqus, NamesakeSetsAreOneGroupOnlyIfTheyCoverTheSameNodes) {
  EXPECT_EQ(members(load_file("a.inp", cube + "*Nset, nset=Block, generate\n1, 8\n"), "Block"), "1 hexahedron");
  const HostMesh mesh = load_file("a.inp", cube + "*Nset, nset=Block, generate\n1, 4\n");
  EXPECT_TRUE(is_refused([&] { find_group(mesh, {"Block"}); }, {"elset_Block or nset_Block"}));
  EXPECT_EQ(members(mesh, "nset_Block"), "4 points");
}

TEST_F(Abaqus, IncludedDataAndSecondOrderElementsAreRead) {
  folder.write("nodes.txt", "1,0,0\n2,2,0\n3,0,2\n4,1,0\n5,1,1\n6,0,1\n");
  folder.write("cells.inp", "*Element, type=STRI65\n1,1,2,3,4,5,6\n*Element, type=B32, elset=Edge\n2,1,4,2\n");
  const HostMesh mesh =
      load_file("a.inp", "*Node, input=nodes.txt\n*Include, input=cells.inp\n*Element, type=MASS\n3,1\n");
  EXPECT_EQ(mesh.node_count(), 3);
  EXPECT_THAT(nodes_of(mesh, find_group(mesh, {"Edge"})), testing::ElementsAre(0, 1));
  EXPECT_THAT(said, HasSubstr("corner nodes"));
}

TEST_F(Abaqus, ACutFileIsRefusedOrWarnedOf) {
  const std::string whole = assembly(instance("P-1"));
  EXPECT_TRUE(refuses("a.inp", whole.substr(0, whole.find("*End Part")), {"cut short"}));
  EXPECT_TRUE(refuses("a.inp", whole.substr(0, whole.find("*End Assembly")), {"cut short"}));
  EXPECT_TRUE(refuses("a.inp", strip.substr(0, strip.find("8, 7")), {"a.inp:15", "4 nodes"}));
  load_file("a.inp", strip.substr(0, strip.find(",\n** a")));
  EXPECT_THAT(said, HasSubstr("cut short"));
}

TEST_F(Abaqus, WhatWouldChangeTheMeshIsRefusedAndNotIgnored) {
  EXPECT_TRUE(refuses("a.inp", strip + "*Ngen\n1, 4\n", {"a.inp:17", "*NGEN"}));
  EXPECT_TRUE(refuses("a.inp", replaced(strip, "s4r", "CAX4"), {"CAX4"}));
  EXPECT_TRUE(refuses("a.inp", replaced(strip, "s4r", "S3"), {"3 nodes"}));
  EXPECT_TRUE(refuses("a.inp", replaced(strip, "6, 1, 1", "6, <width>, 1"), {"a.inp:7", "<width>"}));
  EXPECT_TRUE(refuses("a.inp", strip + "*Elset, elset=A\nB\n", {"'B'"}));
  EXPECT_TRUE(refuses("a.inp", strip + "*Elset, elset=A, generate\n1, 3, 0\n", {"step"}));
}

}  // namespace
}  // namespace sprue::test
