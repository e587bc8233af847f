// Kokkos's profiling hooks see every copy, on any backend.

#include <cstring>

#include "core/device/device.hpp"
#include "tests/physics/infusion/run.hpp"

namespace sprue::test {
namespace {

namespace hooks = Kokkos::Tools::Experimental;

std::uint64_t largest_copy = 0;

// Sprue labels all its arrays on the device, and the host's vectors have no label.
void note_copy(Kokkos::Tools::SpaceHandle /*to*/, const char* to_label, const void* /*to*/,
               Kokkos::Tools::SpaceHandle /*from*/, const char* from_label, const void* /*from*/, std::uint64_t bytes) {
  const bool stays = std::strncmp(to_label, "sprue::", 7) == 0 &&
                     (std::strncmp(from_label, "sprue::", 7) == 0 || std::strcmp(from_label, "Scalar") == 0);
  if (!stays) largest_copy = std::max(largest_copy, bytes);
}

TEST(Residency, NoFieldReachesTheHostInsideTheFillLoop) {
  // A long strip has short borders between the ranks, so its ghosts are few beside a field.
  const HostMesh mesh = box_of(Shape::triangle, {10, 0.02}, {5000, 10});
  std::vector<std::uint64_t> largest_by_row;
  const auto on_row = [&] {
    hooks::set_begin_deep_copy_callback(note_copy);
    largest_by_row.push_back(largest_copy);
  };
  const Fill run =
      fill(mesh, {"gates.xmin={flow_rate: 1e-5}", "sensors.s=[3, 0.01]", "time.end=30"}, {0, world(), on_row});
  hooks::set_begin_deep_copy_callback(nullptr);

  // The fields are copied after the last row. Before it, one rank copies nothing larger than the coarsest level's
  // inverse, of at most 80 rows; several also send the rows of their ghosts.
  const std::uint64_t field = sizeof(double) * run.points.size();
  EXPECT_GE(largest_copy, field);
  EXPECT_GT(largest_by_row.back(), 0U);
  EXPECT_LE(largest_by_row.back(), world().size() == 1 ? sizeof(double) * 80 * 80 : field * 2 / 3);
}

}  // namespace
}  // namespace sprue::test
