#include "core/base/files.hpp"
#include "core/mesh/description.hpp"
#include "io/mesh/mesh_cache.hpp"
#include "tests/io/mesh/meshing.hpp"

namespace sprue::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

const std::string plate = R"(DefineConstant[ n = 2, width = {1, Name "Width"} ];  // h = 3;
length = 2;
Point(1) = {0, 0, 0}; Point(2) = {length, 0, 0}; Point(3) = {length, width, 0}; Point(4) = {0, width, 0};
For i In {1:4}
  Line(i) = {i, i%4 + 1};
EndFor
Curve Loop(1) = {1:4}; Plane Surface(1) = {1};
Transfinite Curve{1:4} = n + 1; Transfinite Surface{1}; Recombine Surface{1};
Physical Surface("plate") = {1}; Physical Curve("inlet") = {4};
)";

// In place of Gmsh, a script that makes one triangle, and counts its runs.
class StandIn : public Geometry {
 protected:
  StandIn() {
    set_script(
        "echo >> \"$0.runs\"\n"
        "printf '%s\\n' '$MeshFormat' '2.2 0 8' '$EndMeshFormat' '$Nodes' 3 '1 0 0 0' '2 1 0 0' '3 0 1 0' '$EndNodes' "
        "'$Elements' 1 '1 2 0 1 2 3' '$EndElements' > \"$2\"\n");
  }

  void set_script(const std::string& script) {
    fs::permissions(folder.write("mesher", "#!/bin/sh\n" + script), fs::perms::owner_all);
  }
  std::uintmax_t runs() const { return fs::file_size(folder.path() / "mesher.runs"); }

  const Variable mesher_variable{"SPRUE_MESHER", (folder.path() / "mesher").string()};
};

TEST_F(StandIn, StatementsThatGmshWouldSkipAreRefused) {
  EXPECT_TRUE(is_refused([&] { load_file("a.geo", plate.substr(0, plate.size() - 1)); }, {"a.geo:9", "line break"}));
  EXPECT_EQ(load_file("a.geo", plate + "h = 1;  // one statement").cell_count(), 1);
}

TEST_F(StandIn, TheCacheGoesByContentAndParametersAndNotByPath) {
  load_file("a.geo", plate, "parameters: {n: 3, width: 2}");
  load_file("elsewhere/b.geo", plate, "parameters: {width: 2.0, n: 3}, unit: cm");
  EXPECT_EQ(runs(), 1U);
  load("file: a.geo, parameters: {n: 4, width: 2}");
  load("file: a.geo, parameters: {n: 4, width: 2}, size: 0.1");
  load_file("a.geo", plate + "\n", "parameters: {n: 3, width: 2}");
  EXPECT_EQ(runs(), 4U);
}

TEST_F(StandIn, AChangeToAnIncludedOrMergedFileIsSeen) {
  folder.write("parts/plate.geo", plate + "Merge \"rib.step\";\nInclude \"../a.geo\";\n");
  folder.write("parts/rib.step", "one");
  load_file("a.geo", "Include \"parts/plate.geo\";\n", "parameters: {n: 3}");
  load("file: a.geo, parameters: {n: 3}");
  EXPECT_EQ(runs(), 1U);
  folder.write("parts/rib.step", "two");
  load("file: a.geo, parameters: {n: 3}");
  EXPECT_EQ(runs(), 2U);
}

TEST_F(StandIn, AScriptThatComputesAFileNameIsNotCached) {
  load_file("a.geo", "Include StrCat(\"pla\", \"te.geo\");\n");
  load("file: a.geo");
  EXPECT_EQ(runs(), 2U);
}

TEST_F(StandIn, ADamagedEntryIsRemade) {
  load_file("a.geo", plate);
  const fs::path entry = fs::directory_iterator(cache)->path();
  const std::string whole = read_file(entry, {});
  for (const std::string& damaged : {replaced(whole, "2 1 0 0", "2 9 0 0"), whole.substr(0, 20)}) {
    write_file(entry, damaged);
    EXPECT_TRUE(has_node(load("file: a.geo"), 2, {1, 0, 0}));
    EXPECT_EQ(read_file(entry, {}), whole);
  }
}

TEST_F(StandIn, TrimmingKeepsWhatWasUsedLastAndWhatIsNotAnEntry) {
  load_file("a.geo", plate);
  load("file: a.geo, parameters: {n: 9}");
  write_file(cache / "mine.msh", "not Sprue's");
  for (const fs::directory_entry& entry : fs::directory_iterator(cache))
    fs::last_write_time(entry, entry.last_write_time() - std::chrono::hours(1));
  load("file: a.geo");
  io::trim_mesh_cache(cache, 1);
  EXPECT_TRUE(fs::exists(cache / "mine.msh"));
  load("file: a.geo");
  EXPECT_EQ(runs(), 2U);
  load("file: a.geo, parameters: {n: 9}");
  EXPECT_EQ(runs(), 3U);
}

TEST_F(StandIn, ACacheThatCannotBeWrittenDoesNotStopTheRun) {
  folder.write("cache", "a file, where the folder should be");
  EXPECT_EQ(load_file("a.geo", plate).cell_count(), 1);
  EXPECT_THAT(said, HasSubstr("SPRUE_MESH_CACHE"));
}

TEST_F(StandIn, WithoutAMesherTheCacheIsReadAndAMissIsExplained) {
  load_file("a.geo", plate);
  fs::remove(folder.path() / "mesher");
  EXPECT_EQ(load("file: a.geo").cell_count(), 1);
  EXPECT_TRUE(refuses_keys("file: a.geo, parameters: {n: 9}", {"needs Gmsh", cache.string(), "SPRUE_MESH_CACHE"}));
}

TEST_F(StandIn, ACrashIsOneMessage) {
  set_script("ulimit -c 0\nkill -SEGV $$\n");
  EXPECT_TRUE(refuses("a.geo", plate, {"a.geo", "Gmsh crashed"}));
}

TEST_F(StandIn, TheLaunchersVariablesAreKeptFromTheMesher) {
  const Variable rank("OMPI_COMM_WORLD_RANK", "0");
  set_script("printf 'rank [%s], threads [%s]\\nFix.\\n' \"$OMPI_COMM_WORLD_RANK\" \"$OMP_NUM_THREADS\" >&2\nexit 2\n");
  EXPECT_TRUE(refuses("a.geo", plate, {"rank [], threads [1]"}));
}

TEST_F(StandIn, AParameterThatWouldHaveNoEffectIsRefused) {
  folder.write("a.geo", plate);
  EXPECT_TRUE(refuses_keys("file: a.geo, parameters: {h: 1}", {"mesh.parameters.h", "It has n and width."}));
  EXPECT_TRUE(refuses_keys("file: a.geo, parameters: {length: 1}", {"sets 'length' itself", "DefineConstant"}));
  load_file("a.geo", "If (!Exists(h))\n h = 1;\nEndIf\nMesh.MeshSizeMax = h * k;\n", "parameters: {h: 2, k: 3}");
}

TEST_F(Gmsh, AScriptIsMeshedWithItsParametersAndGroups) {
  const HostMesh mesh = load_file("é b.geo", plate, "unit: cm, parameters: {n: 5, width: 3}");
  EXPECT_EQ(describe_size(mesh), "shell of 25 quadrilaterals and 36 nodes, 20 mm x 30 mm");
  EXPECT_EQ(members(mesh, "inlet"), "5 lines");
}

TEST_F(Gmsh, AVolumeIsMeshedAndItsSkinAloneIsRefused) {
  const std::string solid = plate + "Extrude {0, 0, 1} { Surface{1}; Layers{3}; Recombine; }\n";
  EXPECT_TRUE(refuses("a.geo", solid, {"Physical Volume"}));
  const HostMesh mesh = load_file("a.geo", solid + "Physical Volume(9) = {1};\nMesh.ElementOrder = 2;\n");
  EXPECT_EQ(describe_size(mesh), "solid of 12 hexahedra and 36 nodes, 2 m x 1 m x 1 m");
}

TEST_F(Gmsh, AFaultyScriptIsRefusedWithGmshsReason) {
  EXPECT_TRUE(refuses("a.geo", "Point(1) = {0, 0, 0};\nLine(1) = {1 2};\n", {"a.geo", "line 2", "syntax error"}));
  EXPECT_TRUE(refuses("a.geo", "Point(1) = {0, 0, 0};\n", {"no cells"}));
  EXPECT_TRUE(refuses("a.geo", plate + "Mesh.MeshSizeMax = 1e-7;\n", {"limit", "unit"}));
  EXPECT_TRUE(refuses("a.geo", plate + "Exit;\n", {"without making a mesh"}));
  EXPECT_TRUE(refuses("a.step", "not STEP\n", {"a.step", "cannot read"}));
}

TEST_F(Gmsh, AScriptStartsACommandOnlyIfTheUserAllowsIt) {
  const std::string trace = (folder.path() / "trace").string();
  const std::string command = "\"touch " + trace + "\"";
  folder.write("inner.geo", "\nSystem " + command + ";\n");
  for (const auto& [statement, phrase] : std::vector<std::pair<std::string, std::string>>{
           {"SystemCall " + command, "a.geo:1: SystemCall"},
           {"NonBlockingSystemCall StrCat(" + command + ")", "NonBlockingSystemCall"},
           {"Field[1] = ExternalProcess", "ExternalProcess"},
           {"Include \"inner.geo\"", "inner.geo:2: System"},
           // No reading of the script finds these.
           {"Include StrCat(\"inner\", \".geo\")", "another program"},
           {"StringToName[\"System\"] " + command, "another program"}})
    EXPECT_TRUE(refuses("a.geo", (statement + ";\n").append(plate), {phrase, "--allow-commands"}));
  load_file("a.geo", "// System \"x\";\nSystem = 2;\nPrintf(\"SystemCall %g\", System);\n" + plate);
  EXPECT_FALSE(std::filesystem::exists(trace));

  const Variable allowed("SPRUE_ALLOW_COMMANDS", "1");
  load_file("a.geo", "SystemCall " + command + ";\n" + plate);
  EXPECT_TRUE(std::filesystem::exists(trace));
}

TEST_F(Gmsh, AStepFileKeepsItsUnitAndItsBodiesJoinOnlyOnRequest) {
  // Gmsh writes the STEP file, in millimetres, as it runs this script.
  load_file("make.geo",
            "SetFactory(\"OpenCASCADE\");\nRectangle(1) = {0, 0, 0, 30, 10}; Rectangle(2) = {30, 0, 0, 20, 5};\n"
            "Save \"two.step\";\nRecursive Delete { Surface{2}; }\n");
  EXPECT_TRUE(refuses_keys("file: two.step, size: 2 mm", {"face_1", "face_2", "mesh.merge"}));
  EXPECT_THAT(describe_size(load("file: two.step, size: 2 mm, merge: 0.01 mm, unit: m")), HasSubstr("50 mm x 10 mm"));
  EXPECT_THAT(said, HasSubstr("its own unit"));
  const std::string in_metres = replaced(read_file(folder.path() / "two.step", {}), ".MILLI.", "$");
  EXPECT_THAT(describe_size(load_file("big.step", in_metres, "size: 2 m, merge: 1 mm")), HasSubstr("50 m x 10 m"));
}

}  // namespace
}  // namespace sprue::test
