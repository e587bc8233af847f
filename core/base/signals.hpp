#pragma once

// The signals by which a user or a scheduler asks a run to stop.

#include <array>
#include <csignal>
#include <string>

namespace sprue {

inline constexpr std::array<int, 4> stop_signals{SIGTERM, SIGINT, SIGUSR1, SIGHUP};

/// From now on they end the process at once, with the status `stopped`. SIGHUP stays ignored under nohup. A file that
/// grows too large, or a reader of the output that goes away, no longer ends it.
void catch_stop_signals();
/// Whether this process tells the user of such an end. Of several ranks, one should.
void announce_stop(bool announces);

/// From now on there is work to save, so a signal that is caught is only noted. A second SIGINT ends the process.
void defer_stop();

/// The last that was noted, or 0.
int stop_signal();
/// Such as "SIGTERM".
std::string name_of_signal(int signal);

}  // namespace sprue
