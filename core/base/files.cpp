#include "core/base/files.hpp"

#include <array>
#include <cerrno>
#include <memory>
#include <random>
#include <system_error>
#include <utility>

#include <fmt/format.h>

namespace sprue {
namespace {

std::string last_system_error() { return std::generic_category().message(errno); }

void append_utf8(std::string& text, char32_t code) {
  const int continuations = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr std::array<char32_t, 4> lead{0x00, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(lead[continuations] | code >> (6 * continuations));
  for (int k = continuations - 1; k >= 0; --k) text += static_cast<char>(0x80 | (code >> (6 * k) & 0x3F));
}

std::string from_utf16(std::string_view bytes, bool little_endian) {
  const auto unit = [&](std::size_t at) -> char32_t {
    const auto first = static_cast<unsigned char>(bytes[at]);
    const auto second = static_cast<unsigned char>(bytes[at + 1]);
    return little_endian ? second << 8 | first : first << 8 | second;
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if (code >= 0xD800 && code < 0xDC00 && at + 3 < bytes.size()) {
      at += 2;
      code = 0x10000 + ((code - 0xD800) << 10) + (unit(at) & 0x3FF);
    }
    append_utf8(text, code);
  }
  return text;
}

}  // namespace

std::string read_file(const std::filesystem::path& path, const Place& named_at) {
  const auto refusal = [&] {
    const char* fix = errno == ENOENT ? "Check the name. A path in a deck is relative to the deck's own folder."
                                      : "Name a file that you may read.";
    return InputError(named_at, fmt::format("'{}' cannot be read ({})", path.string(), last_system_error()), fix);
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!file) throw refusal();
  std::error_code unknown_size;
  const std::uintmax_t size = std::filesystem::file_size(path, unknown_size);
  std::string bytes;
  if (!unknown_size) bytes.reserve(size);
  std::array<char, 1 << 16> block{};
  while (const std::size_t got = std::fread(block.data(), 1, block.size(), file.get())) bytes.append(block.data(), got);
  if (std::ferror(file.get()) != 0) throw refusal();
  return bytes;
}

std::string to_utf8(std::string bytes) {
  const std::string_view view = bytes;
  if (view.substr(0, 3) == "\xEF\xBB\xBF") return bytes.erase(0, 3);
  if (view.substr(0, 2) == "\xFF\xFE") return from_utf16(view.substr(2), true);
  if (view.substr(0, 2) == "\xFE\xFF") return from_utf16(view.substr(2), false);
  // Without a mark, UTF-16 shows by a zero beside each of the first two letters.
  if (view.size() >= 4 && (view[0] == 0) == (view[2] == 0) && (view[1] == 0) == (view[3] == 0) &&
      (view[0] == 0) != (view[1] == 0))
    return from_utf16(view, view[1] == 0);
  return bytes;
}

WholeFile::WholeFile(std::filesystem::path path) : path_(std::move(path)), draft_(path_) {
  draft_ += fmt::format(".{:08x}.draft", std::random_device()());
  file_ = std::fopen(draft_.c_str(), "wb");
  if (file_ == nullptr) fail();
}

WholeFile::~WholeFile() {
  if (file_ != nullptr) static_cast<void>(std::fclose(file_));
  static_cast<void>(std::remove(draft_.c_str()));
}

void WholeFile::write(const void* bytes, std::size_t size) {
  if (size > 0 && std::fwrite(bytes, 1, size, file_) != size) fail();
}

void WholeFile::commit() {
  if (std::fclose(std::exchange(file_, nullptr)) != 0 || std::rename(draft_.c_str(), path_.c_str()) != 0) fail();
}

void WholeFile::fail() const {
  throw MachineError(fmt::format("'{}' cannot be written ({})", path_.string(), last_system_error()),
                     "Free some space there, or choose a folder that you may write to.");
}

void write_file(const std::filesystem::path& path, std::string_view text) {
  WholeFile file(path);
  file.write(text);
  file.commit();
}

}  // namespace sprue
