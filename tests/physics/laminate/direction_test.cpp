#include <fmt/format.h>

#include "physics/laminate/direction_file.hpp"
#include "tests/physics/laminate/assembled.hpp"

namespace sprue::test {
namespace {

const std::string fabric = "preforms.default.permeability=[1e-10, 5e-12, 1e-12]";
constexpr double k1 = 1e-10;
constexpr double k2 = 5e-12;

// A quarter of the ring between the radii 1 and 2, whose inner arc is xmin.
HostMesh quarter_ring(Shape shape) {
  return mapped(box_of(shape, {1, pi / 2}, {16, 48}), [](const Vec3& p) {
    return (1 + p.x) * Vec3{std::cos(p.y), std::sin(p.y)};
  });
}

TEST(Direction, FibresFollowAnArc) {
  std::string arc;
  for (int k = 0; k <= 96; ++k)
    arc += fmt::format("[{}, {}],", 1.5 * std::cos(k * pi / 192), 1.5 * std::sin(k * pi / 192));
  for (const std::string& direction : {std::string("{along: xmin}"), "{path: [" + arc + "]}"})
    for (const Shape shape : {Shape::triangle, Shape::quadrilateral}) {
      const Assembled part = assemble(quarter_ring(shape), {fabric, "preforms.default.direction=" + direction}, {1});
      const double shape_factor = plain_thickness * pi / 2 * std::log(2);
      EXPECT_TRUE(
          is_close(part.dissipation([](const Vec3& p) { return std::atan2(p.y, p.x); }), k1 * shape_factor, 2e-3));
      EXPECT_TRUE(is_close(part.dissipation([](const Vec3& p) { return std::log(norm(p)); }), k2 * shape_factor, 1e-2));
    }
}

// Along y in the cells with odd numbers, and along x in the others.
std::string alternating(const HostMesh& mesh, double& share_along_x) {
  std::string rows = "cell,x,y,z\n";
  share_along_x = 0;
  for (const Shape shape : mesh.cell_shapes())
    for (Index cell = 0; cell < mesh.blocks[shape].size(); ++cell) {
      const GlobalIndex tag = mesh.blocks[shape].tags[cell];
      rows += fmt::format("{},{},0\n", tag, tag % 2 == 0 ? "2,0" : "0,1");
      if (tag % 2 == 0) share_along_x += measure_of(mesh, shape, cell);
    }
  return rows;
}

TEST(Direction, AFileBesideTheDeckGivesEachCellItsOwnThroughRefinement) {
  for (const HostMesh& mesh : {irregular_square(6), box_of(Shape::hexahedron, {1, 1, 1}, {3, 3, 3})}) {
    const ScratchFolder folder(world());
    double share = 0;
    folder.write("dirs.csv", alternating(mesh, share));
    const Assembled part = assemble(mesh, {fabric, "preforms.default.direction={file: dirs.csv}"},
                                    {1, 0, 0, (folder.path() / "deck.yaml").string()});
    EXPECT_TRUE(is_close(part.dissipation(rising_at(0)),
                         (mesh.dimension() == 2 ? plain_thickness : 1) * (share * k1 + (1 - share) * k2), 1e-11));
  }
}

TEST(Direction, AFileMayBeSavedInManyWays) {
  for (const char* text :
       {"7,0.6,-0.8,0",
        "\xEF\xBB\xBF"
        "cell,x,y,z\r\n7, 0.6, -0.8, 0\r\n\r\n",
        "sep=;\nCell;X;Y;Z\n7;0,6;-0,8;0;\n;;;;\n", "Drape of 12 May 2024\n\nid\tdx\tdy\tdz\r7\t6E-1\t-0,8\t0\r",
        "# draped\n  7   +0.6  -0.8  0\n", "\"index\",\"a\",\"b\",\"c\"\n\"7.0\",\"0,6\",\"-0,8\",\"0\"\n",
        "dir_y,dir_x,dir_z,element\n-4,3,0,7\n", ",cell,x,y,z,note\n0,7,3,-4,0,keel\n"}) {
    const laminate::CellDirections directions = laminate::parse_directions(text, "dirs.csv");
    ASSERT_EQ(directions.size(), 1) << text;
    EXPECT_LT(norm(directions.at(7) - Vec3{0.6, -0.8, 0}), 1e-15) << text;
  }
}

TEST(Direction, ABadRowIsRefusedByItsLine) {
  const auto is_bad = [](const std::string& text, const std::vector<std::string>& phrases) {
    return is_refused([&] { laminate::parse_directions(text, "dirs.csv"); }, phrases);
  };
  EXPECT_TRUE(is_bad("1,1,0,0\r\n2,0,6,0,8,0\r\n", {"dirs.csv:2", "6 values"}));
  EXPECT_TRUE(is_bad("1,1,0,0\n2,1,O,0", {"dirs.csv:2", "'O'"}));
  EXPECT_TRUE(is_bad("1,1,0,0\n1,0,1,0", {"dirs.csv:2", "cell 1", "already"}));
  EXPECT_TRUE(is_bad("0.5,1,0,0", {"dirs.csv:1", "number of a cell"}));
  EXPECT_TRUE(is_bad("1,0,0,0", {"no direction"}));
  EXPECT_TRUE(is_bad("cell,x,y,z\n", {"no row"}));
}

TEST(Direction, EveryAnisotropicCellNeedsOneAlongIt) {
  const HostMesh mesh = box_of(Shape::quadrilateral, {1, 1}, {2, 1});
  const ScratchFolder folder(world());
  const auto from = [&](const std::string& name, const std::string& rows) {
    return Changes{fabric, "preforms.default.direction={file: " + folder.write(name, rows).string() + "}"};
  };
  EXPECT_TRUE(refuses(mesh, from("short.csv", "1,1,0,0\n"), {"direction.file", "no row for cell 2"}));
  EXPECT_TRUE(refuses(mesh, from("upright.csv", "1,1,0,0\n2,0,0,1\n"), {"normal to the cell 2"}));
  EXPECT_TRUE(
      refuses(mesh, {fabric, "preforms.default.direction={file: absent.csv}"}, {"direction.file", "absent.csv"}));
  EXPECT_TRUE(
      refuses(mesh, {fabric, "preforms.default.direction={path: [[0, 0, 0], [0, 0, 1]]}"}, {"normal to the cell"}));
  EXPECT_TRUE(refuses(mesh, {fabric, "preforms.default.direction={along: box}"}, {"direction.along", "no lines"}));
  EXPECT_TRUE(refuses(mesh, {fabric, "preforms.default.direction={}"}, {"exactly one"}));
  EXPECT_TRUE(refuses(mesh, {fabric, "preforms.default.direction={alng: xmin}"}, {"'along'"}));
}

}  // namespace
}  // namespace sprue::test
