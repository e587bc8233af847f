#include "core/halo/pigeonholes.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <random>
#include <string>

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace sprue {
namespace {

// A hole starts with whether it is full.
using State = std::atomic<std::uint64_t>;
static_assert(State::is_always_lock_free);

constexpr std::size_t holes_a_pair = 4;
constexpr std::size_t bytes_a_rank = std::size_t{1} << 20;
// Beyond this, copying a message twice costs more than MPI's matching.
constexpr std::size_t largest_hole = std::size_t{32} << 10;
constexpr std::size_t cache_line = 64;
constexpr int tries_before_mpi = 200;
constexpr int unused_tag = 4713;

// Null if it fails. Its pages are set aside at once, since a full /dev/shm would otherwise end the run by a signal.
std::shared_ptr<char> map_shared(const std::string& name, std::size_t bytes, bool creates) {
  const int file = shm_open(name.c_str(), creates ? O_RDWR | O_CREAT | O_EXCL : O_RDWR, S_IRUSR | S_IWUSR);
  if (file < 0) return nullptr;
  const bool has_room = !creates || posix_fallocate(file, 0, static_cast<off_t>(bytes)) == 0;
  void* start = has_room ? mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0) : MAP_FAILED;
  close(file);
  if (start == MAP_FAILED) return nullptr;
  return {static_cast<char*>(start), [bytes](char* memory) { munmap(memory, bytes); }};
}

// Collective. Zeros that all of `machine` share, or null on all. It has a name only until they have opened it.
std::shared_ptr<char> share_memory(const Communicator& machine, std::size_t bytes) {
  const std::string name = "/sprue-" + std::to_string(machine.gather_each(getpid()).front()) + "-" +
                           std::to_string(machine.gather_each(std::random_device()()).front());
  std::shared_ptr<char> memory = machine.is_root() ? map_shared(name, bytes, true) : nullptr;
  if (machine.any(memory != nullptr) && !machine.is_root()) memory = map_shared(name, bytes, false);
  const bool has_failed = machine.any(memory == nullptr);
  if (machine.is_root()) shm_unlink(name.c_str());
  return has_failed ? nullptr : memory;
}

int delete_with_communicator(MPI_Comm /*comm*/, int /*key*/, void* holes, void* /*extra*/) {
  delete static_cast<Pigeonholes*>(holes);
  return MPI_SUCCESS;
}

}  // namespace

Pigeonholes& Pigeonholes::of(const Communicator& comm, bool from_host) {
  static int key = MPI_KEYVAL_INVALID;
  if (key == MPI_KEYVAL_INVALID) MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, delete_with_communicator, &key, nullptr);
  void* holes = nullptr;
  int is_there = 0;
  MPI_Comm_get_attr(comm.handle(), key, static_cast<void*>(&holes), &is_there);
  if (is_there == 0) {
    holes = new Pigeonholes(comm, from_host);
    MPI_Comm_set_attr(comm.handle(), key, holes);
  }
  return *static_cast<Pigeonholes*>(holes);
}

Pigeonholes::Pigeonholes(const Communicator& comm, bool from_host) : comm_(comm.handle()), places_(comm.size(), -1) {
  if (comm.size() == 1) return;
  MPI_Comm handle = MPI_COMM_NULL;
  MPI_Comm_split_type(comm_, MPI_COMM_TYPE_SHARED, comm.rank(), MPI_INFO_NULL, &handle);
  const Communicator machine(handle);
  const std::vector<int> ranks = machine.gather_each(comm.rank());
  for (int place = 0; place < machine.size(); ++place) places_[ranks[place]] = place;
  own_place_ = machine.rank();
  sent_.resize(ranks.size());
  expected_.resize(ranks.size());
  hole_bytes_ =
      std::clamp(bytes_a_rank / holes_a_pair / ranks.size() / cache_line * cache_line, cache_line, largest_hole);
  most_bytes_ = hole_bytes_ - sizeof(State);
  if (ranks.size() > 1 && !machine.any(!from_host))
    memory_ = share_memory(machine, ranks.size() * ranks.size() * holes_a_pair * hole_bytes_);
  MPI_Comm_free(&handle);
}

char* Pigeonholes::hole(int from_place, int to_place, std::uint64_t ticket) const {
  return memory_.get() + ((to_place * sent_.size() + from_place) * holes_a_pair + ticket % holes_a_pair) * hole_bytes_;
}

// MPI moves its own messages on only while it is called, and lets others have the core if there are too few.
void Pigeonholes::await(const char* hole, bool is_full) const {
  const State& state = *reinterpret_cast<const State*>(hole);
  for (int tries = 0; (state.load(std::memory_order_acquire) != 0) != is_full;) {
    int is_there = 0;
    if (tries < tries_before_mpi)
      ++tries;
    else
      MPI_Iprobe(MPI_ANY_SOURCE, unused_tag, comm_, &is_there, MPI_STATUS_IGNORE);
  }
}

void Pigeonholes::put(int to, const void* data, std::size_t bytes) {
  char* const next = hole(own_place_, places_[to], sent_[places_[to]]++);
  await(next, false);
  std::memcpy(next + sizeof(State), data, bytes);
  reinterpret_cast<State*>(next)->store(1, std::memory_order_release);
}

void Pigeonholes::fetch(int from, std::uint64_t ticket, void* data, std::size_t bytes) {
  char* const filled = hole(places_[from], own_place_, ticket);
  await(filled, true);
  std::memcpy(data, filled + sizeof(State), bytes);
  reinterpret_cast<State*>(filled)->store(0, std::memory_order_release);
}

}  // namespace sprue
