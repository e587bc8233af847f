#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <functional>
#include <string>
#include <type_traits>
#include <vector>

#include "core/results/packing.hpp"

namespace sprue {

/// The state of a run, on its way into a checkpoint or out of one. One function lists a state for both ways, under
/// names that are its own. All of it is collective.
///
/// What is *kept* comes back on any ranks and backend, and in every later release. A *hint* is what a solver has learnt
/// on its way, such as the last iterates. Hints come back only to the same program on the same parts of the mesh, and
/// there they let it go on to the last digit as if it had not stopped.
class Archive {
 public:
  using Listing = std::function<void(Archive&)>;

  /// Things that are spread over the ranks, such as nodes, by names that are the same on any ranks.
  struct Roll {
    using Name = std::array<std::uint64_t, 2>;

    std::string kind;
    Index owned = 0;
    std::vector<Name> names = {};  ///< of the owned ones, and then of any ghosts
  };

  Archive() = default;
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;
  virtual ~Archive() = default;

  virtual bool is_loading() const = 0;
  /// If not, hints are left as they are, and the state must be made whole from what was kept.
  virtual bool has_hints() const = 0;

  /// Values that are the same on every rank, of the types that `Packing` takes.
  template <class... Values>
  void keep(const std::string& name, Values&... values) {
    Packing packing(name, is_loading());
    if (is_loading()) pass_shared(name, packing.bytes());
    (packing.pass(values), ...);
    if (!is_loading()) pass_shared(name, packing.bytes());
  }

  /// `width` values for each owned one of the roll, and perhaps for its ghosts, which get their owners'.
  virtual void keep_rows(const std::string& name, const Roll& roll, int width, std::vector<double>& values) = 0;

  /// Plain values of this rank's own.
  template <class... Values>
  void hint(const std::string& name, Values&... values) {
    static_assert((std::is_trivially_copyable_v<Values> && ...));
    std::string bytes;
    (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
    hint_bytes(name, bytes);
    std::size_t at = 0;
    ((at += bytes.copy(reinterpret_cast<char*>(&values), sizeof values, at)), ...);
  }

  template <class T>
  void hint_list(const std::string& name, std::vector<T>& items) {
    static_assert(std::is_trivially_copyable_v<T>);
    std::string bytes(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T));
    hint_bytes(name, bytes);
    items.resize(bytes.size() / sizeof(T));
    bytes.copy(reinterpret_cast<char*>(items.data()), bytes.size());
  }

  virtual void hint_bytes(const std::string& name, std::string& bytes) = 0;

 protected:
  virtual void pass_shared(const std::string& name, std::string& bytes) = 0;
};

}  // namespace sprue
