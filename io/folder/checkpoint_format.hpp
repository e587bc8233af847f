#pragma once

// What the writer and the reader of checkpoints share. docs/checkpoints.md describes the format.

#include <cstdint>
#include <string>
#include <string_view>

namespace sprue::io::checkpoint {

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are written as they lie in the memory");

inline constexpr std::string_view magic = "SPRUECKP";
/// Raise it with every change to what a release keeps. The reader must still take all earlier ones.
inline constexpr std::uint64_t version = 1;
inline constexpr std::size_t checksum_size = 32;

inline std::string roll_record(const std::string& kind) { return "roll/" + kind; }
inline std::string hint_record(int rank, const std::string& name) {
  return "hint/" + std::to_string(rank) + "/" + name;
}
/// The record of what each rank's hints were made on.
inline constexpr const char* footing_record = "footing";

}  // namespace sprue::io::checkpoint
