#include "apps/predict/calibrate.hpp"

#include <algorithm>
#include <future>

#include <unistd.h>

#include "apps/predict/references.hpp"
#include "core/base/machine.hpp"
#include "core/device/limits.hpp"
#include "core/device/session.hpp"

namespace sprue::predict {
namespace {

// A GPU is busy from here on.
constexpr double enough_cells = 1e6;
constexpr double seconds_for_repeats = 2;

// Well beyond the cache, unless it is in a hurry: a core takes about a second to touch a gigabyte for the first time.
std::size_t bytes_to_stream(const Machine& machine, int cores, bool thorough) {
  const double wanted = thorough ? 20 * machine.cache : std::min(5 * machine.cache, 2e8 * cores);
  return static_cast<std::size_t>(std::min(std::max(wanted, 1.5e8), machine.memory / 8));
}

// Of a triad on so many cores, whichever of them Kokkos uses. Bytes a second.
double host_bandwidth(int cores, std::size_t bytes) {
  const auto stream = [length = bytes / (3 * sizeof(double) * cores)] {
    std::vector<double> a(length, 1);
    std::vector<double> b(length, 2);
    const std::vector<double> c(length, 3);
    constexpr int passes = 6;
    const Stopwatch watch;
    for (int pass = 0; pass < passes; ++pass, a.swap(b))
      std::transform(b.begin(), b.end(), c.begin(), a.begin(), [](double x, double y) { return x + 0.5 * y; });
    const volatile double kept = b[length / 2];
    static_cast<void>(kept);
    return static_cast<double>(passes * 3 * sizeof(double) * length) / watch.seconds();
  };
  std::vector<std::future<double>> others;
  for (int core = 1; core < cores; ++core) others.push_back(std::async(std::launch::async, stream));
  double sum = stream();
  for (std::future<double>& other : others) sum += other.get();
  return sum;
}

// The looser a flow's tolerance, the more of its time is multigrid's set-up, whose bytes are not counted. This one lies
// amid those in use.
std::vector<std::string> typical_settings(const std::string& physics) {
  if (physics == "flow") return {"solver.tolerance=1e-4"};
  return {};
}

// A sum passes one message for each level of its tree.
double message_time(const Communicator& comm) {
  return comm.max(time_of(
             comm, [&] { comm.sum(1.0); }, 0.05)) /
         std::ceil(std::log2(comm.size()));
}

}  // namespace

Machine measure_machine(const Communicator& comm, bool thorough) {
  const std::optional<Gpu> gpu = gpu_in_use();
  Machine machine{gpu ? gpu->name : processor_name(), placement().usable_cores, gpu ? gpu->count : 0};
  machine.has_threads = backend_name() == "OpenMP";
  machine.memory = static_cast<double>(memory_limit());
  machine.gpu_memory = gpu ? gpu->memory : 0;
  machine.idle_memory = static_cast<double>(peak_memory());
  machine.cache = static_cast<double>(std::max(sysconf(_SC_LEVEL3_CACHE_SIZE), sysconf(_SC_LEVEL2_CACHE_SIZE)));

  const std::size_t bytes = bytes_to_stream(machine, machine.cores, thorough);
  double core_bandwidth = 0;
  comm.on_root([&] { core_bandwidth = host_bandwidth(1, bytes_to_stream(machine, 1, thorough)); });
  machine.core_bandwidth = comm.max(core_bandwidth);
  const int ranks = std::min(comm.size(), placement().ranks);
  if (gpu)
    machine.bandwidth = gpu->ranks * measure_bandwidth(comm, 2'000'000'000, 0.1).triad;
  else if (ranks * thread_count() >= machine.cores)
    machine.bandwidth = ranks * measure_bandwidth(comm, bytes / ranks, thorough ? 1 : 0.1).triad;
  else
    comm.on_root([&] { machine.bandwidth = host_bandwidth(machine.cores, bytes); });
  machine.bandwidth = comm.gather_each(machine.bandwidth).front();

  const Overheads overheads = measure_overheads(comm);
  machine.launch = overheads.launch;
  machine.reduction = overheads.reduction;
  machine.timed_ranks = comm.size();
  if (comm.size() > 1) (ranks == comm.size() ? machine.message : machine.network_message) = message_time(comm);
  return machine;
}

Crew crew_of(const Communicator& comm) { return {comm.size(), comm.max(thread_count())}; }

double measure_first_launches(const std::vector<Physics>& offered, const Communicator& comm) {
  // Its solve is the shortest, so the least noise hides the difference.
  const Reference reference("heat", {}, offered);
  try {
    return time_first_launches(reference.deck(), reference.folder(), {}, comm);
  } catch (const SharedError& error) {
    if (error.status() != Status::bad_input) throw;
    return 0;
  }
}

std::optional<Calibration> calibrate(const std::string& physics, const std::vector<Physics>& offered,
                                     const Machine& machine, double patience, const Communicator& comm) {
  if (!Reference::exists_for(physics)) return std::nullopt;
  const Reference reference(physics, typical_settings(physics), offered);
  std::vector<Timed> times;
  const auto refine_and_time = [&] {
    Trial trial(reference.deck(), reference.folder(), {1, count_of(times)}, comm);
    trial.repeat_within(seconds_for_repeats);
    times.push_back(trial.timed());
  };
  try {
    refine_and_time();
  } catch (const SharedError& error) {
    if (error.status() != Status::bad_input) throw;
    return std::nullopt;
  }
  const double growth = 1.2 * (1 << times.front().load.size.dimension);
  while (times.back().load.size.cells < enough_cells && growth * times.back().seconds < patience) refine_and_time();
  return Calibration{fitness_for(times, crew_of(comm), machine), times};
}

}  // namespace sprue::predict
