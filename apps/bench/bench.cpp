#include "apps/bench/bench.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "apps/bench/benchmarks.hpp"
#include "apps/driver/team.hpp"
#include "apps/predict/calibrate.hpp"
#include "core/base/files.hpp"
#include "core/base/words.hpp"
#include "core/device/limits.hpp"
#include "core/device/session.hpp"
#include "io/output/output_folder.hpp"

namespace sprue::bench {
namespace {

// Raise it when a key is renamed or changes its meaning.
constexpr int format_version = 1;

struct Benchmark {
  const char* name;
  const char* about;
  Table (*run)(Bench&);
};

constexpr std::array<Benchmark, 10> benchmarks{{
    {"bandwidth", "Plain loops over arrays far beyond the cache. The fastest is the machine's limit.", bandwidth},
    {"product", "A matrix times a vector, from memory. The bandwidth counts only the bytes that every format needs.",
     product},
    {"solvers", "From zero to a true residual of 1e-8, where they get there.", solvers},
    {"cholesky", "CHOLMOD on the full panel, where it is installed and there is one rank.", cholesky},
    {"kernels", "The costliest kernels of the large panel and die. A large launch moves 30 MB or more.", kernels},
    {"assembly", "The die's matrix from its faces' conductances.", assembly},
    {"elements",
     "Poisson's operator and assembly on distorted hexahedra. On one core, apps/bench/install-mfem adds MFEM.",
     elements},
    {"lu", "Many small matrices, factored with partial pivoting. LAPACK is timed where a rank has one thread.", lu},
    {"reacting", "A step of a reacting flow of hydrogen and air, and the nanoseconds of each part for a point.",
     reacting},
    {"machine", "The benchmark cases on these ranks, which tell sprue predict how each physics fares here.", machine},
}};

void refuse_unknown(const std::vector<std::string>& asked) {
  const std::vector<std::string> known = names();
  for (const std::string& name : asked) {
    if (std::find(known.begin(), known.end(), name) != known.end()) continue;
    const std::optional<std::string> meant = words::nearest(name, known);
    throw InputError({"sprue bench"}, "there is no benchmark '" + name + "'",
                     meant ? "Did you mean '" + *meant + "'?" : "They are " + words::list(known) + ".");
  }
}

}  // namespace

double Bench::bytes_beyond_cache() const {
  if (is_small) return 1e7;
  return runs_on_gpu ? 2e9 : std::max(6e8, 6 * machine.cache) / std::min(comm.size(), placement().ranks);
}

double Bench::measure_limit() const {
  return comm.sum(measure_bandwidth(comm, static_cast<std::size_t>(bytes_beyond_cache()), is_small ? 0.01 : 1).best());
}

std::vector<double> Bench::race(const std::vector<std::function<void()>>& runners) const {
  std::vector<double> least(runners.size(), HUGE_VAL);
  for (int round = 0; round < (is_small ? 1 : 3); ++round)
    for (std::size_t k = 0; k < runners.size(); ++k)
      least[k] = std::min(least[k], comm.max(time_of(comm, runners[k], is_small ? 0.002 : 0.1)));
  return least;
}

std::vector<std::string> names() {
  std::vector<std::string> all(benchmarks.size());
  std::transform(benchmarks.begin(), benchmarks.end(), all.begin(), [](const Benchmark& each) { return each.name; });
  return all;
}

void run(const Request& request, const std::vector<Physics>& offered, const Communicator& comm, Log& log) {
  refuse_unknown(request.names);
  comm.on_root([&] { io::make_output_folder(request.output); });
  Bench bench{comm, offered, request.is_small, Subjects(offered, comm, request.is_small),
              predict::measure_machine(comm, !request.is_small)};
  log.say(fmt::format("Sprue {} on {}: {}.", SPRUE_VERSION, bench.machine.name, driver::Team(comm).describe()));
  Row json{
      {"format", format_version},
      {"run",
       {{"version", SPRUE_VERSION}, {"backend", backend_name()}, {"ranks", comm.size()}, {"threads", thread_count()}}},
      {"small", request.is_small}};
  const std::filesystem::path file = request.output / "bench.json";
  for (const auto& [name, about, measure] : benchmarks) {
    const std::vector<std::string>& asked = request.names;
    if (!asked.empty() && std::find(asked.begin(), asked.end(), name) == asked.end()) continue;
    log.say(fmt::format("\n{}: {}", name, about));
    const Table table = measure(bench);
    log.say(text_of(table));
    json["benchmarks"][name] = table;
    json["machine"] = to_json(bench.machine);
    comm.on_root([&] { write_file(file, json.dump(2) + "\n"); });
  }
  log.say(fmt::format("\nThe figures are in {}.", file.string()));
}

}  // namespace sprue::bench
