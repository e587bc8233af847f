// Kokkos's profiling hooks see every copy, on any backend.

#include "tests/physics/copies.hpp"

#include <cstring>

#include "core/device/device.hpp"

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

}  // namespace

Copies copies_during(const std::function<void(const Options&)>& run) {
  Copies copies;
  largest_copy = 0;
  run({0, world(), [&] {
         hooks::set_begin_deep_copy_callback(note_copy);
         copies.in_loop = largest_copy;
       }});
  hooks::set_begin_deep_copy_callback(nullptr);
  copies.overall = largest_copy;
  return copies;
}

}  // namespace sprue::test
