#include "core/device/session.hpp"

#include <cstdlib>

#include "core/base/error.hpp"
#include "core/base/machine.hpp"
#include "core/device/device.hpp"

namespace sprue {
namespace {

#ifdef KOKKOS_ENABLE_CUDA
// The ranks of a machine take its GPUs in turn.
std::string device_argument(const MachineShare& share) {
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status != cudaSuccess || count == 0)
    throw MachineError(std::string("No GPU can be used (") + cudaGetErrorString(status) + ")",
                       "Check that nvidia-smi shows one, or use the preset openmp.");
  return "--kokkos-device-id=" + std::to_string(share.local_rank % count);
}
#endif

}  // namespace

DeviceSession::DeviceSession(const Communicator& comm) {
  const MachineShare share = share_of_machine(comm);
  // Kokkos would warn on every rank that threads are not bound, which they must not be on a shared machine.
  std::vector<std::string> arguments{"sprue", "--kokkos-disable-warnings"};
  if (std::getenv("OMP_NUM_THREADS") == nullptr && std::getenv("KOKKOS_NUM_THREADS") == nullptr)
    arguments.push_back("--kokkos-threads=" + std::to_string(share.threads));
#ifdef KOKKOS_ENABLE_CUDA
  comm.agree_on([&] { arguments.push_back(device_argument(share)); });
#endif
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  int count = count_of(pointers);
  pointers.push_back(nullptr);
  Kokkos::initialize(count, pointers.data());
}

DeviceSession::~DeviceSession() { Kokkos::finalize(); }

std::string backend_name() { return Exec::name(); }

int thread_count() {
  return Kokkos::DefaultHostExecutionSpace().concurrency();
}  // NOLINT(readability-static-accessed-through-instance)

void wait_for_device() { Kokkos::fence(); }

}  // namespace sprue
