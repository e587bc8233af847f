#include <iostream>
#include <optional>

#include <unistd.h>

#include "apps/sprue/arguments.hpp"
#include "core/base/mpi_session.hpp"
#include "core/device/session.hpp"
#include "physics/registry.hpp"

namespace sprue::app {
namespace {

Status execute(const Arguments& arguments, const Communicator& everyone, std::optional<DeviceSession>& device,
               Log& log) {
  using Command = Arguments::Command;
  if (arguments.command == Command::print) {
    log.say(arguments.text);
    return Status::finished;
  }
  if (arguments.command == Command::info) {
    driver::info(arguments.mesh, everyone, log);
    return Status::finished;
  }
  if (arguments.command == Command::new_deck) {
    driver::new_deck(arguments.new_deck, all_physics(), everyone, log);
    return Status::finished;
  }
  refuse_foreign_launcher(everyone);
  device.emplace(everyone);
  if (arguments.command == Command::check) {
    driver::check(arguments.request, all_physics(), everyone, log);
    return Status::finished;
  }
  return driver::run(arguments.request, all_physics(), everyone, log).converged ? Status::finished
                                                                                : Status::not_converged;
}

// An error that every rank has is printed by the first. One that a rank has alone would leave the others waiting.
Status fail(const Error& error, bool is_shared, const Communicator& everyone, Log& log) {
  log.end_progress();
  if (!is_shared || everyone.is_root()) std::cerr << std::string(error.what()) + '\n';
  if (!is_shared && everyone.size() > 1) MPI_Abort(everyone.handle(), static_cast<int>(error.status()));
  return error.status();
}

Status main(int argc, char** argv) {
  const MpiSession mpi;
  const Communicator everyone(MPI_COMM_WORLD);
  Log log = everyone.is_root() ? Log(std::cout, isatty(STDOUT_FILENO) == 1) : Log();
  std::optional<DeviceSession> device;
  try {
    return execute(parse_arguments(argc, argv), everyone, device, log);
  } catch (const InputError& error) {
    return fail(error, true, everyone, log);
  } catch (const SharedError& error) {
    return fail(error, true, everyone, log);
  } catch (const std::exception&) {
    return fail(current_error(), false, everyone, log);
  }
}

}  // namespace
}  // namespace sprue::app

int main(int argc, char** argv) { return static_cast<int>(sprue::app::main(argc, argv)); }
