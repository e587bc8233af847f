#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace sprue {

/// The 128-bit XXH3 of bytes that come in pieces. It tells damage and mix-ups, and is no defence against forgery.
class Digest {
 public:
  Digest();
  Digest(const Digest&) = delete;
  Digest& operator=(const Digest&) = delete;
  ~Digest();

  Digest& add(std::string_view bytes);
  /// Its length too, so that where one list ends and the next begins makes a difference.
  template <class T>
  Digest& add_list(const std::vector<T>& items) {
    add(std::to_string(items.size()));
    return add({reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T)});
  }
  /// Up to `most` bytes from its start. Returns how many could be read.
  std::uint64_t add_file(const std::filesystem::path& file,
                         std::uint64_t most = std::numeric_limits<std::uint64_t>::max());

  /// Of all so far, as 32 hexadecimal digits.
  std::string text() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The same of one piece, as its low and its high half.
std::array<std::uint64_t, 2> digest_of(const void* bytes, std::size_t size);

}  // namespace sprue
