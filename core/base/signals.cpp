#include "core/base/signals.hpp"

#include <atomic>
#include <cstring>
#include <string_view>

#include <unistd.h>

#include "core/base/error.hpp"

namespace sprue {
namespace {

// Any thread may take a signal.
std::atomic<bool> is_deferred = false;
std::atomic<bool> is_announced = false;
std::atomic<int> noted = 0;

void on_signal(int signal) {
  if (!is_deferred) {
    constexpr std::string_view message = "Stopped by a signal before the solve began, so there was nothing to save.\n";
    [[maybe_unused]] const bool was_told = is_announced && write(STDERR_FILENO, message.data(), message.size()) > 0;
    _exit(static_cast<int>(Status::stopped));
  }
  if (noted.exchange(signal) != SIGINT || signal != SIGINT) return;
  static_cast<void>(std::signal(SIGINT, SIG_DFL));
  static_cast<void>(std::raise(SIGINT));
}

}  // namespace

void catch_stop_signals() {
  for (const int signal : stop_signals) {
    struct sigaction action = {};
    sigaction(signal, nullptr, &action);
    if (signal == SIGHUP && action.sa_handler == SIG_IGN) continue;
    action.sa_handler = on_signal;
    action.sa_flags = SA_RESTART;
    sigaction(signal, &action, nullptr);
  }
  for (const int signal : {SIGXFSZ, SIGPIPE}) static_cast<void>(std::signal(signal, SIG_IGN));
}

void announce_stop(bool announces) { is_announced = announces; }

void defer_stop() { is_deferred = true; }

int stop_signal() { return noted; }

std::string name_of_signal(int signal) { return std::string("SIG") + sigabbrev_np(signal); }

}  // namespace sprue
