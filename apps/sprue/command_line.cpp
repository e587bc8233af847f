#include "apps/sprue/command_line.hpp"

#include <cstdlib>
#include <string_view>

#include <unistd.h>

#include "apps/sprue/arguments.hpp"
#include "apps/sprue/program.hpp"
#include "core/base/signals.hpp"
#include "io/mesh/commands.hpp"

namespace sprue::app {
namespace {

using Command = Arguments::Command;

// The benchmarks link other people's solvers, so they are a program of their own. This returns only if it is missing.
void hand_over_to_bench(char** arguments_from_bench) {
  std::error_code ignored;
  const auto bench = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path() / "sprue-bench";
  execv(bench.c_str(), arguments_from_bench);
}

Status status_of(const Results& results) { return results.converged ? Status::finished : Status::not_converged; }

Status execute(const Arguments& arguments, const std::vector<Physics>& offered, Program& program) {
  const Communicator& everyone = program.everyone();
  Log& log = program.log();
  announce_stop(everyone.is_root());
  if (arguments.allows_commands) setenv(io::allow_commands_variable, "1", 1);
  if (arguments.needs_device()) program.start_device();
  switch (arguments.command) {
    case Command::run:
      return status_of(driver::run(arguments.request, offered, everyone, log));
    case Command::solve:
      return status_of(solve::solve(arguments.solve, everyone, log));
    case Command::check:
      driver::check(arguments.request, offered, everyone, log);
      break;
    case Command::predict:
      log.say(predict::predict(arguments.predict, offered, everyone));
      break;
    case Command::info:
      driver::info(arguments.mesh, everyone, log);
      break;
    case Command::new_deck:
      driver::new_deck(arguments.new_deck, offered, everyone, log);
      break;
    case Command::schema:
      log.say(driver::deck_schema(offered));
      break;
    case Command::bench:
      throw MachineError("sprue-bench is not beside this program", "Run ./sprue bench, which builds it.");
    case Command::print:
      log.say(arguments.text);
  }
  return Status::finished;
}

}  // namespace
}  // namespace sprue::app

int sprue::run_command_line(int argc, char** argv, const std::vector<Physics>& offered) {
  const std::string_view command = argc > 1 ? argv[1] : "";
  if (command == "bench") app::hand_over_to_bench(argv + 1);
  if (command == "run") catch_stop_signals();
  return app::Program::run(
      [&](app::Program& program) { return app::execute(app::parse_arguments(argc, argv), offered, program); });
}
