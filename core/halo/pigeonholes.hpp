#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/base/communicator.hpp"

namespace sprue {

/// Shared memory through which the ranks of one machine pass short messages. MPI takes over a microsecond to match
/// each, and a coarse level of multigrid has a dozen neighbours and next to no work.
///
/// Between two ranks, messages must be expected in the order in which they are put, and at most four may be on their
/// way.
class Pigeonholes {
 public:
  /// Collective. Those of this communicator, which last as long as it does. They take nothing if there is no shared
  /// memory to be had, or unless all ranks on the machine send `from_host` memory.
  static Pigeonholes& of(const Communicator& comm, bool from_host);

  Pigeonholes(const Communicator& comm, bool from_host);

  /// Both ends of a message answer alike.
  bool take(int rank, std::size_t bytes) const {
    return memory_ && places_[rank] >= 0 && bytes > 0 && bytes <= most_bytes_;
  }

  void put(int to, const void* data, std::size_t bytes);
  /// Returns the ticket of the next message from that rank.
  std::uint64_t expect(int from) { return expected_[places_[from]]++; }
  /// Waits for it.
  void fetch(int from, std::uint64_t ticket, void* data, std::size_t bytes);

 private:
  char* hole(int from_place, int to_place, std::uint64_t ticket) const;
  void await(const char* hole, bool is_full) const;

  MPI_Comm comm_;
  std::vector<int> places_;  ///< of each rank among those of this machine, or -1
  int own_place_ = 0;
  std::size_t hole_bytes_ = 0;
  std::size_t most_bytes_ = 0;
  std::shared_ptr<char> memory_;
  std::vector<std::uint64_t> sent_;  ///< to each place, so far
  std::vector<std::uint64_t> expected_;
};

}  // namespace sprue
