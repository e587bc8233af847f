#include "core/base/files.hpp"

#include <array>
#include <cerrno>
#include <memory>
#include <random>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "core/base/machine.hpp"
#include "core/base/words.hpp"

namespace sprue {
namespace {

std::string last_system_error() { return std::generic_category().message(errno); }

// Some file systems cannot be asked.
bool is_synced(int descriptor) { return fsync(descriptor) == 0 || errno == EINVAL; }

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
  const auto most = static_cast<std::size_t>(memory_limit() / 2);
  std::error_code unknown;
  if (std::filesystem::is_character_file(path, unknown) || std::filesystem::is_block_file(path, unknown))
    throw InputError(named_at, fmt::format("'{}' is a device", path.string()), "Name a file.");
  if (const std::uintmax_t size = std::filesystem::file_size(path, unknown); unknown || size <= most)
    if (std::string bytes = read_file_up_to(path, named_at, most); bytes.size() <= most) return bytes;
  throw InputError(named_at,
                   fmt::format("'{}' is larger than the limit of half this machine's memory, {}", path.string(),
                               words::memory(static_cast<double>(most))),
                   "Check that it is the right file. For a fine mesh, give a coarse one and mesh.refine.");
}

std::string read_file_up_to(const std::filesystem::path& path, const Place& named_at, std::size_t most) {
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
  if (!unknown_size) bytes.reserve(std::min<std::uintmax_t>(size, most));
  std::array<char, 1 << 16> block{};
  for (std::size_t got = 0; bytes.size() <= most && (got = std::fread(block.data(), 1, block.size(), file.get())) > 0;)
    bytes.append(block.data(), got);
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
  if (file_ == nullptr) fail_to_write(path_);
}

WholeFile::~WholeFile() {
  if (file_ != nullptr) static_cast<void>(std::fclose(file_));
  static_cast<void>(std::remove(draft_.c_str()));
}

void WholeFile::write(const void* bytes, std::size_t size) {
  if (size > 0 && std::fwrite(bytes, 1, size, file_) != size) fail_to_write(path_);
}

void WholeFile::commit() {
  if (std::fclose(std::exchange(file_, nullptr)) != 0 || std::rename(draft_.c_str(), path_.c_str()) != 0)
    fail_to_write(path_);
}

void WholeFile::commit_durably() {
  if (std::fflush(file_) != 0 || !is_synced(fileno(file_))) fail_to_write(path_);
  commit();
  // The new name is the folder's to keep.
  const int folder = open(std::filesystem::absolute(path_).parent_path().c_str(), O_RDONLY | O_CLOEXEC);
  if (folder < 0) return;
  fsync(folder);
  close(folder);
}

GrowingFile::GrowingFile(std::filesystem::path path, std::uint64_t size)
    : path_(std::move(path)), size_(size), descriptor_(open(path_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666)) {
  if (descriptor_ >= 0 && ftruncate(descriptor_, static_cast<off_t>(size_)) == 0) return;
  if (descriptor_ >= 0) close(descriptor_);
  fail_to_write(path_);
}

GrowingFile::~GrowingFile() { close(descriptor_); }

void GrowingFile::append(std::string_view piece) {
  for (std::size_t done = 0; done < piece.size();) {
    const ssize_t written = pwrite(descriptor_, &piece[done], piece.size() - done, static_cast<off_t>(size_ + done));
    if (written < 0) {
      const int cause = errno;
      if (ftruncate(descriptor_, static_cast<off_t>(size_)) != 0) errno = cause;
      fail_to_write(path_);
    }
    done += written;
  }
  size_ += piece.size();
}

void GrowingFile::make_durable() const {
  if (!is_synced(descriptor_)) fail_to_write(path_);
}

void fail_to_write(const std::filesystem::path& path) {
  throw MachineError(fmt::format("'{}' cannot be written ({})", path.string(), last_system_error()),
                     "Free some space there, or choose a folder that you may write to.");
}

void write_file(const std::filesystem::path& path, std::string_view text) {
  WholeFile file(path);
  file.write(text);
  file.commit();
}

}  // namespace sprue
