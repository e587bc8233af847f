#pragma once

// This header does not show Kokkos, so programs can start the device without the device compiler.

#include <string>

#include "core/base/communicator.hpp"

namespace sprue {

/// Starts Kokkos, and ends it when destroyed. No array on the device may outlive it.
class DeviceSession {
 public:
  /// Collective. Unless OMP_NUM_THREADS says otherwise, each rank takes its share of its machine's cores.
  /// The ranks of a machine take its GPUs in turn.
  explicit DeviceSession(const Communicator& comm);
  DeviceSession(const DeviceSession&) = delete;
  DeviceSession& operator=(const DeviceSession&) = delete;
  ~DeviceSession();
};

/// "Serial", "OpenMP" or "Cuda".
std::string backend_name();
/// The host threads that run this rank's kernels.
int thread_count();
/// Returns once every kernel that was launched has ended.
void wait_for_device();

}  // namespace sprue
