#include "io/mesh/lines.hpp"

#include <algorithm>

#include "core/base/files.hpp"
#include "io/mesh/text.hpp"

namespace sprue::io {

Lines::Lines(const std::filesystem::path& file, const Place& named_at) { open(file, named_at); }

void Lines::open(const std::filesystem::path& file, const Place& named_at) {
  open_.push_back({file, to_utf8(read_file(file, named_at)), {file.filename().string()}});
}

std::optional<std::string_view> Lines::next() {
  while (open_.back().at >= open_.back().text.size()) {
    if (open_.size() == 1) return std::nullopt;
    open_.pop_back();
  }
  File& file = open_.back();
  std::string_view line = peek();
  file.at += line.size() + 1;
  ++file.place.line;
  if (!line.empty() && line.back() == '\r') line.remove_suffix(1);
  return line;
}

std::string_view Lines::peek() const {
  const File& file = open_.back();
  const std::string_view rest = std::string_view(file.text).substr(std::min(file.at, file.text.size()));
  return rest.substr(0, rest.find('\n'));
}

void Lines::include(std::string_view name) {
  // A few small files that each include the next twice would never end.
  constexpr std::size_t deepest = 32;
  constexpr int most = 10'000;
  if (open_.size() > deepest || ++included_ > most)
    throw InputError(place(), "this is beyond the limit of 10,000 included files, and of 32 within one another",
                     "Export the mesh as one file.");
  std::string portable(name);
  std::replace(portable.begin(), portable.end(), '\\', '/');
  std::error_code ignored;
  std::filesystem::path file = open_.back().path.parent_path() / portable;
  if (!std::filesystem::exists(file, ignored)) file = open_.front().path.parent_path() / portable;
  if (!std::filesystem::exists(file, ignored))
    throw InputError(place(), "the included file '" + std::string(name) + "' does not exist",
                     "Check the name. It is relative to the file that includes it.");
  for (const File& parent : open_)
    if (std::filesystem::equivalent(file, parent.path, ignored))
      throw InputError(place(), excerpt(name) + " includes itself", "Remove this line.");
  open(file, place());
}

}  // namespace sprue::io
