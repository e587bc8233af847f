#pragma once

#include <memory>
#include <vector>

#include "core/base/communicator.hpp"
#include "core/device/arrays.hpp"
#include "core/device/records.hpp"

namespace sprue {

class Mail;

/// The number of each rank's first entry, and then the count of all.
using Firsts = std::vector<GlobalIndex>;

/// Collective.
Firsts number_through(const Communicator& comm, Index owned);

/// How an array is spread over the ranks: each holds its owned entries and then ghosts, copies of other ranks'.
/// Entries are numbered through, one rank after the other. Copies of a Layout share its plan and its buffers.
class Layout {
 public:
  /// Collective. `ghosts` are the ghosts' numbers, ascending.
  Layout(const Communicator& comm, Index owned, std::vector<GlobalIndex> ghosts)
      : Layout(comm, number_through(comm, owned), std::move(ghosts)) {}
  /// Collective. The same, where every rank knows what the others own.
  Layout(const Communicator& comm, Firsts firsts, std::vector<GlobalIndex> ghosts);

  const Communicator& comm() const { return comm_; }
  Index owned() const { return owned_; }
  /// Owned entries and ghosts.
  Index size() const { return owned_ + count_of(ghosts()); }
  const std::vector<GlobalIndex>& ghosts() const;
  const Firsts& firsts() const;
  /// The number of this rank's first entry.
  GlobalIndex first() const { return firsts()[comm_.rank()]; }
  GlobalIndex global_size() const { return firsts().back(); }

  /// The owned entries that other ranks hold as ghosts, once for each such rank.
  In<Index> sent() const;

  /// Collective. Brings the ghosts up to date. Only the values that travel pass through the host, and not even those
  /// if MPI can read a GPU's memory.
  template <class T>
  void update_ghosts(const Out<T>& array) const {
    const In<Index> places = sent();
    const Out<T> packed(static_cast<T*>(packing_room(places.size() * sizeof(T))), places.size());
    if (places.size() > 0) gather(In<T>(array), places, packed);
    exchange(packed.data(), array.data() + owned_, sizeof(T));
  }

  /// Collective. The same, for entries of `width` values side by side.
  void update_ghosts(const Out<double>& array, int width) const {
    begin_update(array, width);
    end_update();
  }

  /// Collective. The same, for records that hold only doubles.
  template <class T>
  void update_ghost_records(const Out<T>& array) const {
    update_ghosts(flat(array), width_of<T>);
  }

  /// Collective. The same in two halves, between which kernels may use all of the array but its ghosts.
  void begin_update(const Out<double>& array, int width) const;
  void end_update() const;

  /// Collective. The other way: adds a value for each ghost to its entry at the owner, in the order of the ranks.
  void add_to_owners(const In<double>& of_ghosts, const Out<double>& owned) const;

  /// Collective. Sends `bytes_each` bytes for each entry of `sent()`, and receives as many for each ghost.
  /// Both pointers are to the device's memory.
  void exchange(const void* outgoing, void* incoming, std::size_t bytes_each) const {
    begin_exchange(outgoing, incoming, bytes_each);
    end_update();
  }
  /// Collective. Its first half. `end_update` is the second.
  void begin_exchange(const void* outgoing, void* incoming, std::size_t bytes_each) const;

 private:
  struct Plan;

  void post(Mail& mail, const In<char>& outgoing, const Out<char>& incoming, std::size_t bytes_each) const;
  void wait(Mail& mail) const;
  void* packing_room(std::size_t bytes) const;

  Communicator comm_;
  Index owned_;
  std::shared_ptr<Plan> plan_;
};

}  // namespace sprue
