#pragma once

#include <memory>
#include <vector>

#include "core/base/communicator.hpp"
#include "core/device/arrays.hpp"
#include "core/device/records.hpp"

namespace sprue {

/// How an array is spread over the ranks: each holds its owned entries and then ghosts, copies of other ranks'.
/// Entries are numbered through, one rank after the other. Copies of a Layout share its plan and its buffers.
class Layout {
 public:
  /// Collective. `ghosts` are the ghosts' numbers, ascending.
  Layout(const Communicator& comm, Index owned, std::vector<GlobalIndex> ghosts);

  const Communicator& comm() const { return comm_; }
  Index owned() const { return owned_; }
  /// Owned entries and ghosts.
  Index size() const { return owned_ + count_of(ghosts()); }
  const std::vector<GlobalIndex>& ghosts() const;
  /// The number of this rank's first entry.
  GlobalIndex first() const { return first_; }
  GlobalIndex global_size() const { return global_size_; }

  /// The owned entries that other ranks hold as ghosts, once for each such rank.
  In<Index> sent() const;

  /// Collective. Brings the ghosts up to date. Only the values that travel pass through the host.
  template <class T>
  void update_ghosts(const Out<T>& array) const {
    if (comm_.size() == 1) return;
    const In<Index> places = sent();
    const Out<T> packed(static_cast<T*>(packing_room(places.size() * sizeof(T))), places.size());
    gather(In<T>(array), places, packed);
    exchange(packed.data(), array.data() + owned_, sizeof(T));
  }

  /// Collective. The same, for entries of `width` values side by side.
  void update_ghosts(const Out<double>& array, int width) const;

  /// Collective. The same, for records that hold only doubles.
  template <class T>
  void update_ghost_records(const Out<T>& array) const {
    update_ghosts(flat(array), width_of<T>);
  }

  /// Collective. Sends `bytes_each` bytes for each entry of `sent()`, and receives as many for each ghost.
  /// Both pointers are to the device's memory.
  void exchange(const void* outgoing, void* incoming, std::size_t bytes_each) const;

 private:
  struct Plan;

  void* packing_room(std::size_t bytes) const;

  Communicator comm_;
  Index owned_;
  GlobalIndex first_ = 0;
  GlobalIndex global_size_ = 0;
  std::shared_ptr<Plan> plan_;
};

}  // namespace sprue
