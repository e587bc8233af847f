#include "io/output/states_file.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fstream>
#include <iterator>
#include <string_view>

#include <fmt/compile.h>
#include <fmt/format.h>

#include "io/output/escape.hpp"

namespace sprue::io {
namespace {

constexpr const char* growing_name = "states.csv.part";
constexpr std::string_view first_column = "sprue_state,";

std::string text_of(const std::vector<double>& rows, std::size_t width) {
  fmt::memory_buffer text;
  for (std::size_t k = 0; k < rows.size(); ++k) {
    if (k % width == 0)
      fmt::format_to(fmt::appender(text), FMT_COMPILE("{}"), static_cast<GlobalIndex>(rows[k]));
    else if (std::isfinite(rows[k]))
      fmt::format_to(fmt::appender(text), FMT_COMPILE("{}"), rows[k] + 0.0);  // adding zero turns -0 into 0
    text.push_back((k + 1) % width == 0 ? '\n' : ',');
  }
  return fmt::to_string(text);
}

// The lines of all the shares, by their numbers from `first` on.
std::vector<std::string_view> in_order(const std::vector<std::string>& shares, GlobalIndex first) {
  std::vector<std::string_view> lines;
  for (std::string_view rest : shares)
    while (!rest.empty()) {
      const std::string_view line = rest.substr(0, rest.find('\n') + 1);
      rest.remove_prefix(line.size());
      GlobalIndex number = 0;
      std::from_chars(line.begin(), line.end(), number);
      const auto place = static_cast<std::size_t>(number - first);
      lines.resize(std::max(lines.size(), place + 1));
      lines[place] = line;
    }
  return lines;
}

// A user's own table of states is apt to have the same name.
bool is_users_table(const std::filesystem::path& file) {
  if (std::error_code unknown; !std::filesystem::exists(file, unknown)) return false;
  std::string start(first_column.size(), ' ');
  std::ifstream(file).read(start.data(), static_cast<std::streamsize>(start.size()));
  return start != first_column;
}

}  // namespace

StatesFile::StatesFile(Claim& claim, const std::vector<std::string>& columns, bool goes_on)
    : claim_(claim), comm_(claim.comm()), width_(columns.size() + 1) {
  comm_.on_root([&] {
    if (is_users_table(claim.folder() / states_name))
      refuse_folder(claim.folder(),
                    fmt::format("the results would replace its '{}', which Sprue did not write", states_name));
  });
  growing_ = goes_on ? claim.adopt(growing_name) : claim.take(growing_name);
  if (goes_on) return;
  comm_.on_root([&] {
    std::vector<std::string> cells(columns.size());
    std::transform(columns.begin(), columns.end(), cells.begin(), csv_cell);
    file_.emplace(growing_, 0);
    append(fmt::format("{}{}\n", first_column, fmt::join(cells, ",")));
  });
}

void StatesFile::append(const std::string& text) {
  file_.value().append(text);
  digest_.add(text);
}

void StatesFile::add(const std::vector<double>& rows) {
  std::vector<std::string> shares{text_of(rows, width_)};
  if (!comm_.is_root()) comm_.send_bytes(shares.front(), 0);
  for (int rank = 1; comm_.is_root() && rank < comm_.size(); ++rank) shares.push_back(comm_.receive_bytes(rank));
  comm_.on_root([&] {
    const std::vector<std::string_view> lines = in_order(shares, written_);
    std::string text;
    for (const std::string_view line : lines) text += line;
    append(text);
    written_ += count_of(lines);
  });
}

void StatesFile::commit() {
  const std::filesystem::path whole = claim_.take(states_name);
  comm_.on_root([&] {
    if (std::rename(growing_.c_str(), whole.c_str()) != 0) fail_to_write(whole);
  });
}

void StatesFile::keep(Archive& archive) {
  std::uint64_t size = file_ ? file_->size() : 0;
  std::string digest = digest_.text();
  archive.keep("output.states", written_, size, digest);
  comm_.on_root([&] { archive.is_loading() ? take_up(size, digest) : file_.value().make_durable(); });
}

void StatesFile::take_up(std::uint64_t size, const std::string& digest) {
  // The run may have been killed after it gave the table its name.
  if (std::error_code absent; !std::filesystem::exists(growing_, absent))
    std::filesystem::rename(claim_.folder() / states_name, growing_, absent);
  if (digest_.add_file(growing_, size) != size || digest_.text() != digest)
    throw InputError({growing_.string()}, "the states that the checkpoint counts as done are missing here, or damaged",
                     "Put back a good copy if you have one, or run without --restart.");
  file_.emplace(growing_, size);
}

}  // namespace sprue::io
