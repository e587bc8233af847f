#include "io/mesh/mesher.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/files.hpp"
#include "core/base/signals.hpp"
#include "core/base/temporary_folder.hpp"
#include "io/mesh/commands.hpp"
#include "io/mesh/text.hpp"

namespace sprue::io {
namespace {

namespace fs = std::filesystem;

std::string system_error(int code) { return std::generic_category().message(code); }

// A Gmsh that is built with MPI would take the launcher's variables for its own, and try to join the job.
// One thread makes the mesh the same every time, and suits a rank that is bound to one core.
std::vector<std::string> mesher_environment() {
  constexpr std::array<std::string_view, 6> dropped{"OMPI_", "PMIX_", "PMI_", "ORTE_", "OMP_", "GOMP_"};
  std::vector<std::string> variables{"OMP_NUM_THREADS=1"};
  for (char** variable = environ; *variable != nullptr; ++variable)
    if (std::none_of(dropped.begin(), dropped.end(),
                     [&](std::string_view start) { return starts_with(*variable, start); }))
      variables.emplace_back(*variable);
  return variables;
}

std::vector<char*> c_strings(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1, nullptr);
  std::transform(texts.begin(), texts.end(), pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

// Returns the status that waitpid gives.
int run_quietly(std::vector<std::string> command, const fs::path& errors) {
  std::vector<std::string> environment = mesher_environment();
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, errors.c_str(), O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
  // A signal to the whole job is Sprue's to answer. The mesher ends when Sprue does.
  sigset_t blocked;
  sigemptyset(&blocked);
  for (const int signal : stop_signals) sigaddset(&blocked, signal);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &blocked);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  pid_t child = 0;
  const int failure = posix_spawn(&child, command[0].c_str(), &files, &attributes, c_strings(command).data(),
                                  c_strings(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (failure != 0)
    throw MachineError(fmt::format("'{}' cannot be started ({})", command[0], system_error(failure)),
                       "Build Sprue again.");
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

// Removes the last line from `text`, and returns it.
std::string take_last_line(std::string_view& text) {
  text = trimmed(text);
  const std::size_t start = text.rfind('\n') + 1;  // 0 if there is one line
  std::string line(text.substr(start));
  text = text.substr(0, start);
  return line;
}

// The mesher ends with Sprue's own exit statuses, and its last two lines are then a cause and a fix.
[[noreturn]] void report_failure(int status, std::string_view errors, const Place& geometry) {
  const std::string last = take_last_line(errors);
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL)
    throw MachineError(fmt::format("Gmsh was killed while it meshed {}, most likely for want of memory", geometry.file),
                       "Mesh it more coarsely, and refine it with mesh.refine.");
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGSYS)
    refuse_command(geometry, "it made Gmsh start another program, and Gmsh was stopped before it could");
  if (WIFSIGNALED(status))
    throw InputError(
        geometry, fmt::format("Gmsh crashed while meshing it ({})", strsignal(WTERMSIG(status))),
        "Open it in Gmsh to find the cause. Look for surfaces that cross, and for details far below the cell size.");
  if (WEXITSTATUS(status) == static_cast<int>(Status::bad_input))
    throw InputError(geometry, take_last_line(errors), last);
  if (WEXITSTATUS(status) == static_cast<int>(Status::machine_failed)) throw MachineError(take_last_line(errors), last);
  constexpr int cannot_be_loaded = 127;
  if (WEXITSTATUS(status) == cannot_be_loaded)
    throw MachineError(
        fmt::format("sprue-mesher cannot run on this machine ({})", last),
        "Install Gmsh's library, or run the deck once where it is and share the mesh cache, SPRUE_MESH_CACHE.");
  throw InputError(geometry, "Gmsh stopped without making a mesh",
                   "Remove any Exit or Abort from the script, or open it in Gmsh.");
}

}  // namespace

std::optional<fs::path> find_mesher() {
  std::error_code ignored;
  const char* named = std::getenv("SPRUE_MESHER");
  fs::path mesher = named != nullptr && *named != '\0'
                        ? fs::path(named)
                        : fs::read_symlink("/proc/self/exe", ignored).parent_path() / "sprue-mesher";
  if (access(mesher.c_str(), X_OK) != 0) return std::nullopt;
  return mesher;
}

std::string run_mesher(const fs::path& mesher, const fs::path& geometry, const std::vector<std::string>& options,
                       const std::string& sources) {
  const TemporaryFolder folder;
  const fs::path output = folder.path() / "mesh.msh";
  const fs::path errors = folder.path() / "errors";
  std::vector<std::string> command{mesher.string(), geometry.string(), output.string()};
  command.insert(command.end(), options.begin(), options.end());
  if (are_commands_allowed()) command.emplace_back("--commands");
  if (!sources.empty()) {
    write_file(folder.path() / "sources", sources);
    command.insert(command.end(), {"--sources", (folder.path() / "sources").string()});
  }
  const int status = run_quietly(command, errors);
  const Place place{geometry.filename().string()};
  if (status != 0 || !fs::exists(output)) report_failure(status, read_file(errors, place), place);
  return read_file(output, place);
}

}  // namespace sprue::io
