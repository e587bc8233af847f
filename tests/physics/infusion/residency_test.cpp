#include "tests/physics/copies.hpp"
#include "tests/physics/infusion/run.hpp"

namespace sprue::test {
namespace {

TEST(Residency, NoFieldReachesTheHostInsideTheFillLoop) {
  // A long strip has short borders between the ranks, so its ghosts are few beside a field.
  const HostMesh mesh = box_of(Shape::triangle, {10, 0.02}, {5000, 10});
  std::uint64_t field = 0;
  const Copies copies = copies_during([&](const Options& options) {
    const Fill run = fill(mesh, {"gates.xmin={flow_rate: 1e-5}", "sensors.s=[3, 0.01]", "time.end=30"}, options);
    field = sizeof(double) * run.points.size();
  });

  // The fields are copied after the last row. Before it, one rank copies nothing larger than the coarsest level's
  // inverse, of at most 80 rows; several also send the rows of their ghosts.
  EXPECT_GE(copies.overall, field);
  EXPECT_GT(copies.in_loop, 0U);
  EXPECT_LE(copies.in_loop, world().size() == 1 ? sizeof(double) * 80 * 80 : field * 2 / 3);
}

}  // namespace
}  // namespace sprue::test
