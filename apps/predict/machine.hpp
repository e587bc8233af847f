#pragma once

#include <filesystem>
#include <map>
#include <string>

#include <nlohmann/json_fwd.hpp>

namespace sprue::predict {

/// How the kernels of one physics fare on a machine.
struct Fitness {
  /// The share of a GPU's bandwidth that they reach, or of a core's while their data is in its cache.
  double efficiency = 0.3;
  /// What one with little to do costs, over what an empty one does.
  double overhead = 1.5;
  /// What cores wait for the bytes that miss their cache, over what the bandwidth suggests. It is 0.5 to 1 on
  /// a quiet machine, and up to 2 where other programs use the memory.
  double stalls = 0.55;
  /// What a meeting of ranks costs, over its messages alone. Each waits there for the slowest.
  double waiting = 1;
};

/// One machine of a cluster, as one build of Sprue sees it. Times are in s, and bandwidths in bytes a second.
struct Machine {
  std::string name;
  int cores = 1;
  int gpus = 0;               ///< that the kernels run on; 0 if they run on the cores
  bool has_threads = true;    ///< whether a rank can use several cores
  double memory = 0;          ///< bytes
  double gpu_memory = 0;      ///< of each
  double idle_memory = 0;     ///< that a rank takes to start
  double cache = 0;           ///< bytes of the cores' last level
  double bandwidth = 0;       ///< of all cores together, or of one GPU
  double core_bandwidth = 0;  ///< of one core while the others rest
  double launch = 0;          ///< of an empty kernel, on a GPU or on several threads
  double reduction = 0;       ///< the same, with its result returned to the host
  double first_launches = 0;  ///< what a run's first launch of each kernel takes beyond a later one, in all
  double message = 1e-6;      ///< a short one between two of its ranks
  /// Between machines. They are those of a usual InfiniBand network, unless they are edited.
  double network_message = 2e-6;
  double network_bandwidth = 12e9;
  int timed_ranks = 1;                          ///< that the fitness was measured on
  std::map<std::string, Fitness> fitness = {};  ///< by physics
};

nlohmann::ordered_json to_json(const Machine& machine);

/// From the `machine` of a bench.json, or from a file that holds only that.
Machine read_machine(const std::filesystem::path& file);

}  // namespace sprue::predict
