#include "apps/predict/timing.hpp"

#include <algorithm>
#include <cmath>

namespace sprue::predict {
namespace {

// A rank with one thread calls a kernel as it does a function, s.
constexpr double plain_call = 0.3e-6;
// Several threads must at least meet.
constexpr double least_meeting = 2e-6;
// Of the time that a core by itself would take for the bytes that miss the cache, this share is not hidden behind
// arithmetic. Where the cores together reach the machine's limit, none is hidden.
constexpr double exposed = 0.55;
// Half the bytes miss the cache once the arrays are this many times its size. A kernel uses only a few of them.
constexpr double caches_at_half = 3;
// What travels, over what the kernels move for as many cells.
constexpr double sent_share = 0.03;
// Ghosts are packed, and the rows beside them are a kernel more.
constexpr double launches_an_exchange = 2;

// The cells next to other ranks', as a share of a rank's own.
double border_share(const MeshSize& size, int ranks) {
  const double sides = 2.0 * size.dimension * (1 - std::pow(ranks, -1.0 / size.dimension));
  return 1.5 * sides / std::pow(1 + size.cells / ranks, 1.0 / size.dimension);
}

// The bytes of the busiest rank.
double bytes_of(const Load& load, int ranks) {
  const double imbalance = 1 + (load.cost.imbalance - 1) * std::min(1.0, std::log2(ranks) / 4);
  return load.cost.work.bytes / ranks * imbalance * (1 + border_share(load.size, ranks));
}

// At an efficiency of 1.
double busy_time(const Load& load, const Crew& crew, const Machine& machine) {
  return bytes_of(load, crew.ranks) / (machine.gpus > 0 ? machine.bandwidth : crew.threads * machine.core_bandwidth);
}

// What cores wait for their memory on top of that. A GPU hides it. The busiest rank has the bandwidth that the
// others leave, so the machine's limit holds only for their mean.
double memory_time(const Load& load, const Crew& crew, const Machine& machine) {
  if (machine.gpus > 0) return 0;
  const double on_a_machine = std::min(1.0, 1.0 * crew.ranks_a_machine(machine) / crew.ranks);
  const double arrays = load.cost.device_bytes * on_a_machine;
  const double missed = arrays / (arrays + caches_at_half * machine.cache);
  return missed *
         std::max(exposed * busy_time(load, crew, machine), load.cost.work.bytes * on_a_machine / machine.bandwidth);
}

// At an overhead of 1.
double launch_time(const Work& work, const Crew& crew, const Machine& machine) {
  if (machine.gpus == 0 && crew.threads == 1) return (work.launches + work.returns) * plain_call;
  return work.launches * std::max(machine.launch, least_meeting) +
         work.returns * std::max(machine.reduction, least_meeting);
}

double message_time(const Load& load, const Crew& crew, const Machine& machine) {
  if (crew.ranks == 1) return 0;
  const Work& work = load.cost.work;
  const bool is_networked = crew.machines(machine) > 1;
  const double message = is_networked ? std::max(machine.message, machine.network_message) : machine.message;
  const double neighbours = std::min(crew.ranks - 1, load.size.dimension == 2 ? 6 : 10);
  // From a GPU, the ghosts go to the host and back.
  const Work handling{0, launches_an_exchange, machine.gpus > 0 ? 2.0 : 0.0};
  const double exchange = message * (1 + neighbours / 2) + launch_time(handling, crew, machine);
  const double sum = message * std::ceil(std::log2(crew.ranks));
  const double sent = sent_share * border_share(load.size, crew.ranks) * work.bytes / crew.ranks;
  return work.exchanges * exchange + work.sums * sum +
         (is_networked ? sent * crew.ranks_a_machine(machine) / machine.network_bandwidth : 0);
}

}  // namespace

int Crew::ranks_a_machine(const Machine& machine) const {
  return machine.gpus > 0 ? machine.gpus : std::max(1, machine.cores / threads);
}

Timing timing_of(const Load& load, const Crew& crew, const Machine& machine, const Fitness& fitness) {
  return {busy_time(load, crew, machine) / fitness.efficiency + fitness.stalls * memory_time(load, crew, machine),
          fitness.overhead * launch_time(load.cost.work, crew, machine),
          fitness.waiting * message_time(load, crew, machine)};
}

Work as_on_one_rank(Work shared, int ranks) {
  if (ranks > 1) shared.launches = std::max(0.0, shared.launches - launches_an_exchange * shared.exchanges);
  return shared;
}

}  // namespace sprue::predict
