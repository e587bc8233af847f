#pragma once

// What the operating system gives this process.

#include <cstdint>

#include "core/base/communicator.hpp"

namespace sprue {

/// The most memory that this process has held so far, in bytes.
std::int64_t peak_memory();

/// The machine's memory in bytes, or the container's limit if that is lower.
std::int64_t memory_limit();

/// How one rank stands among those on its machine.
struct MachineShare {
  int local_rank = 0;
  /// The cores that it may use, each divided among the ranks that may use it, within the container's quota.
  int threads = 1;
};

/// Collective.
MachineShare share_of_machine(const Communicator& comm);

}  // namespace sprue
