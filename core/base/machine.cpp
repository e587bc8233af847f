#include "core/base/machine.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <limits>
#include <string>
#include <vector>

#include <sched.h>
#include <unistd.h>

namespace sprue {
namespace {

constexpr double unlimited = std::numeric_limits<double>::infinity();

// The control groups write "max" or -1 where there is no limit.
double read_limit(std::istream& file) {
  double value = 0;
  return file >> value && value > 0 ? value : unlimited;
}

double read_limit(const char* path) {
  std::ifstream file(path);
  return read_limit(file);
}

// The cores' worth of time that the container grants, by version 2 or version 1 of the control groups.
double core_quota() {
  std::ifstream both("/sys/fs/cgroup/cpu.max");
  const double quota = both ? read_limit(both) : read_limit("/sys/fs/cgroup/cpu/cpu.cfs_quota_us");
  if (quota == unlimited) return unlimited;
  const double period = both ? read_limit(both) : read_limit("/sys/fs/cgroup/cpu/cpu.cfs_period_us");
  return period == unlimited ? unlimited : quota / period;
}

// 1 for each core that this process may run on.
std::vector<int> allowed_cores() {
  cpu_set_t mask;
  CPU_ZERO(&mask);
  sched_getaffinity(0, sizeof mask, &mask);
  std::vector<int> allowed(CPU_SETSIZE);
  for (int core = 0; core < CPU_SETSIZE; ++core) allowed[core] = CPU_ISSET(core, &mask) ? 1 : 0;
  return allowed;
}

}  // namespace

std::int64_t peak_memory() {
  // getrusage would count what the parent held before it started this program.
  std::ifstream status("/proc/self/status");
  std::int64_t kilobytes = 0;
  for (std::string word; status >> word;)
    if (word == "VmHWM:") status >> kilobytes;
  return kilobytes * 1024;
}

std::int64_t memory_limit() {
  const auto installed = static_cast<double>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGE_SIZE));
  return static_cast<std::int64_t>(std::min(
      {installed, read_limit("/sys/fs/cgroup/memory.max"), read_limit("/sys/fs/cgroup/memory/memory.limit_in_bytes")}));
}

MachineShare share_of_machine(const Communicator& comm) {
  MPI_Comm handle = MPI_COMM_NULL;
  MPI_Comm_split_type(comm.handle(), MPI_COMM_TYPE_SHARED, comm.rank(), MPI_INFO_NULL, &handle);
  const Communicator machine(handle);
  const std::vector<int> mine = allowed_cores();
  std::vector<int> users = mine;
  machine.sum_each(users.data(), count_of(users));
  MPI_Comm_free(&handle);

  double cores = 0;
  for (int core = 0; core < count_of(mine); ++core)
    if (mine[core] == 1) cores += 1.0 / users[core];
  cores = std::min(cores, core_quota() / machine.size());
  return {machine.rank(), std::max(1, static_cast<int>(std::floor(cores + 1e-6)))};
}

}  // namespace sprue
