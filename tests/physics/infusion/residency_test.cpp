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
  fill(mesh, {"gates.xmin={flow_rate: 1e-5}", "sensors.s=[3, 0.01]", "time.end=30"}, {0, world(), on_row});
  hooks::set_begin_deep_copy_callback(nullptr);

  // The largest is the coarsest level's inverse, of at most 80 rows. The fields are copied after the last row.
  const std::uint64_t coarsest_inverse = sizeof(double) * 80 * 80;
  EXPECT_GT(largest_by_row.back(), 0U);
  EXPECT_LE(largest_by_row.back(), coarsest_inverse);
  EXPECT_GT(largest_copy, 2 * coarsest_inverse);
}

}  // namespace
}  // namespace sprue::test
