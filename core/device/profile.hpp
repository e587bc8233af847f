#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sprue {

/// All launches of the kernels that have one label.
struct KernelCost {
  std::string label;
  std::int64_t launches = 0;
  double seconds = 0;
  double bytes = 0;  ///< that the Meter was told of just before them
};

/// Times each kernel while it lives. The device is waited for at each, so a GPU is slower meanwhile. Only one Profile
/// or Census may live at a time.
class Profile {
 public:
  /// Launches that move at least so many bytes are counted apart as well.
  explicit Profile(double large_bytes);
  Profile(const Profile&) = delete;
  Profile& operator=(const Profile&) = delete;
  ~Profile();

  struct Entry {
    KernelCost all;
    KernelCost large;
  };
  /// The costliest first.
  std::vector<Entry> entries() const;
};

}  // namespace sprue
