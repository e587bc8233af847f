#include "apps/bench/benchmarks.hpp"
#include "apps/predict/calibrate.hpp"
#include "core/device/limits.hpp"

namespace sprue::bench {

Table bandwidth(Bench& bench) {
  const auto bytes = static_cast<std::size_t>(bench.bytes_beyond_cache());
  const Bandwidth own = measure_bandwidth(bench.comm, bytes, bench.is_small ? 0.01 : 2);
  const Bandwidth all{bench.comm.sum(own.copy), bench.comm.sum(own.triad), bench.comm.sum(own.read)};
  const auto row = [&](const char* loop, double rate) {
    return Row{{"loop", loop}, {"bandwidth", rate}, {"share", rate / all.best()}};
  };
  return {row("copy", all.copy),
          row("triad", all.triad),
          row("read", all.read),
          {{"loop", "an empty kernel"}, {"seconds", bench.machine.launch}},
          {{"loop", "an empty reduction"}, {"seconds", bench.machine.reduction}}};
}

Table machine(Bench& bench) {
  constexpr double patience = 20;  // s, for a solve
  bench.machine.first_launches = predict::measure_first_launches(bench.offered, bench.comm);
  Table table;
  for (const Physics& physics : bench.offered) {
    const auto found =
        predict::calibrate(physics.name, bench.offered, bench.machine, bench.is_small ? 0 : patience, bench.comm);
    if (!found) continue;
    bench.machine.fitness[physics.name] = found->fitness;
    const predict::Crew crew = predict::crew_of(bench.comm);
    for (const auto& [load, seconds] : found->times)
      table.push_back({{"physics", physics.name},
                       {"cells", std::llround(load.size.cells)},
                       {"bytes", load.cost.work.bytes},
                       {"seconds", seconds},
                       {"model_seconds", timing_of(load, crew, bench.machine, found->fitness).total()}});
  }
  return table;
}

}  // namespace sprue::bench
