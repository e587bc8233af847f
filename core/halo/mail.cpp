#include "core/halo/mail.hpp"

#include <limits>
#include <stdexcept>

#include "core/base/meter.hpp"
#include "core/base/stopwatch.hpp"

namespace sprue {
namespace {

constexpr int halo_tag = 4712;

int checked_count(std::size_t bytes) {
  if (bytes > std::numeric_limits<int>::max()) throw std::length_error("a message of ghosts is longer than 2 GB");
  return static_cast<int>(bytes);
}

}  // namespace

Mail::Mail(const Communicator& comm, const std::vector<int>& sent_counts, const std::vector<int>& received_counts,
           bool is_on_host)
    : comm_(comm.handle()),
      holes_(&Pigeonholes::of(comm, is_on_host)),
      to_(neighbours_of(sent_counts)),
      from_(neighbours_of(received_counts)) {}

std::vector<Mail::Neighbour> Mail::neighbours_of(const std::vector<int>& counts) {
  std::vector<Neighbour> neighbours;
  std::size_t first = 0;
  for (int rank = 0; rank < count_of(counts); first += counts[rank++])
    if (counts[rank] > 0) neighbours.push_back({rank, first, static_cast<std::size_t>(counts[rank])});
  return neighbours;
}

void Mail::post(const void* outgoing, void* incoming, std::size_t bytes_each) {
  for (const auto& [rank, first, count] : from_) {
    char* const data = static_cast<char*>(incoming) + first * bytes_each;
    const std::size_t bytes = count * bytes_each;
    if (holes_->take(rank, bytes))
      expected_.push_back({rank, holes_->expect(rank), data, bytes});
    else
      MPI_Irecv(data, checked_count(bytes), MPI_BYTE, rank, halo_tag, comm_, &requests_.emplace_back());
  }
  for (const auto& [rank, first, count] : to_) {
    const char* const data = static_cast<const char*>(outgoing) + first * bytes_each;
    const std::size_t bytes = count * bytes_each;
    if (holes_->take(rank, bytes))
      holes_->put(rank, data, bytes);
    else
      MPI_Isend(data, checked_count(bytes), MPI_BYTE, rank, halo_tag, comm_, &requests_.emplace_back());
  }
}

void Mail::wait() {
  const Stopwatch waiting;
  for (const auto& [rank, ticket, data, bytes] : expected_) holes_->fetch(rank, ticket, data, bytes);
  if (!requests_.empty()) MPI_Waitall(count_of(requests_), requests_.data(), MPI_STATUSES_IGNORE);
  expected_.clear();
  requests_.clear();
  meter().waiting += waiting.seconds();
}

}  // namespace sprue
