#include "core/base/mpi_session.hpp"

#include <cstdlib>
#include <string_view>

#include <fmt/format.h>
#ifdef OPEN_MPI
#include <mpi-ext.h>
#endif

#include "core/base/error.hpp"

namespace sprue {
namespace {

bool is_set(const char* variable) { return std::getenv(variable) != nullptr; }

}  // namespace

MpiSession::MpiSession() {
  // Started alone, Open MPI would spawn a daemon and probe the network, which takes longer than a small run.
  if (!is_set("OMPI_COMM_WORLD_SIZE") && !is_set("PMIX_RANK") && !is_set("PMI_RANK") && !is_set("SLURM_STEP_ID")) {
    setenv("OMPI_MCA_ess_singleton_isolated", "1", 0);
    setenv("OMPI_MCA_pml", "ob1", 0);
    setenv("OMPI_MCA_btl", "self", 0);
    // It would also load the GPUs' drivers to map the machine, which takes 76 MB where there is one.
    setenv("HWLOC_COMPONENTS", "-opencl,-cuda,-nvml,-gl,-rsmi,-levelzero", 0);
  }
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
}

MpiSession::~MpiSession() { MPI_Finalize(); }

void refuse_foreign_launcher(const Communicator& everyone) {
  if (everyone.size() > 1) return;
  for (const char* variable : {"PMI_SIZE", "OMPI_COMM_WORLD_SIZE", "MV2_COMM_WORLD_SIZE"}) {
    const char* text = std::getenv(variable);
    const long copies = text == nullptr ? 1 : std::strtol(text, nullptr, 10);
    if (copies > 1)
      throw InputError(
          {"", 0, variable},
          fmt::format("the launcher started {} separate copies of Sprue, not {} ranks of one run", copies, copies),
          "It belongs to another MPI. Use the mpirun of the MPI that Sprue was built with, such as "
          "mpirun.openmpi.");
  }
}

bool mpi_is_gpu_aware() {
  if (const char* told = std::getenv("SPRUE_GPU_AWARE_MPI")) return std::string_view(told) == "1";
#ifdef MPIX_CUDA_AWARE_SUPPORT  // defined, though as 0, where the MPI that runs it may yet have the support
  return MPIX_Query_cuda_support() == 1;
#else
  return false;
#endif
}

}  // namespace sprue
