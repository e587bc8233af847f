#include "core/base/digest.hpp"

#include <algorithm>
#include <fstream>

#include <fmt/format.h>

// Only xxHash's header is used, so the program needs no library for it.
#define XXH_INLINE_ALL
#ifdef __SANITIZE_ADDRESS__
#define XXH_NO_INLINE_HINTS 1  // which the sanitize preset optimises too little to follow
#endif
#include <xxhash.h>

namespace sprue {

struct Digest::State : XXH3_state_t {};

Digest::Digest() : state_(std::make_unique<State>()) { XXH3_128bits_reset(state_.get()); }

Digest::~Digest() = default;

Digest& Digest::add(std::string_view bytes) {
  XXH3_128bits_update(state_.get(), bytes.data(), bytes.size());
  return *this;
}

std::uint64_t Digest::add_file(const std::filesystem::path& file, std::uint64_t most) {
  std::ifstream stream(file, std::ios::binary);
  std::string block(1 << 16, '\0');
  std::uint64_t total = 0;
  while (stream && total < most) {
    stream.read(block.data(), static_cast<std::streamsize>(std::min<std::uint64_t>(block.size(), most - total)));
    add({block.data(), static_cast<std::size_t>(stream.gcount())});
    total += stream.gcount();
  }
  return total;
}

std::string Digest::text() const {
  const XXH128_hash_t hash = XXH3_128bits_digest(state_.get());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::array<std::uint64_t, 2> digest_of(const void* bytes, std::size_t size) {
  const XXH128_hash_t hash = XXH3_128bits(bytes, size);
  return {hash.low64, hash.high64};
}

}  // namespace sprue
