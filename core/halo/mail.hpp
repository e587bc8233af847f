#pragma once

#include <vector>

#include "core/halo/pigeonholes.hpp"

namespace sprue {

/// The messages of one exchange between neighbours: records that lie in one array, sorted by the rank at the other end.
/// It waits for nobody but those ranks.
class Mail {
 public:
  /// Collective the first time for a communicator. Of the records that go to each rank, and that come from each.
  /// `is_on_host` says where they will lie.
  Mail(const Communicator& comm, const std::vector<int>& sent_counts, const std::vector<int>& received_counts,
       bool is_on_host);

  bool is_empty() const { return to_.empty() && from_.empty(); }

  /// Both arrays are in use until `wait` returns.
  void post(const void* outgoing, void* incoming, std::size_t bytes_each);
  void wait();

 private:
  struct Neighbour {
    int rank;
    std::size_t first;
    std::size_t count;
  };

  struct Expected {
    int rank;
    std::uint64_t ticket;
    char* data;
    std::size_t bytes;
  };

  static std::vector<Neighbour> neighbours_of(const std::vector<int>& counts);

  MPI_Comm comm_;
  Pigeonholes* holes_;
  std::vector<Neighbour> to_;
  std::vector<Neighbour> from_;
  std::vector<MPI_Request> requests_;
  std::vector<Expected> expected_;
};

}  // namespace sprue
