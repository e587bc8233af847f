#include "io/output/output_folder.hpp"

#include <cerrno>
#include <stdexcept>
#include <string_view>
#include <system_error>
#include <utility>

#include <fmt/format.h>
#include <unistd.h>

#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "io/output/summary.hpp"
#include "io/output/vtu.hpp"

namespace sprue::io {
namespace {

namespace fs = std::filesystem;

constexpr const char* summary_name = "summary.json";
constexpr const char* history_name = "history.csv";
constexpr const char* whole_fields_name = "fields.vtu";
constexpr const char* joined_fields_name = "fields.pvtu";
constexpr std::string_view piece_prefix = "fields.rank";

std::string piece_name(int rank) { return fmt::format("{}{}.vtu", piece_prefix, rank); }

bool is_piece_name(const fs::path& name) {
  const std::string stem = name.stem().string();
  return name.extension() == ".vtu" && stem.size() > piece_prefix.size() && stem.rfind(piece_prefix, 0) == 0 &&
         stem.find_first_not_of("0123456789", piece_prefix.size()) == std::string::npos;
}

bool is_written_by_a_run(fs::path name) {
  // A run that was killed may have left the draft of a WholeFile, NAME.TAG.draft.
  if (name.extension() == ".draft") name = name.stem().stem();
  return name == summary_name || name == history_name || name == whole_fields_name || name == joined_fields_name ||
         is_piece_name(name);
}

[[noreturn]] void refuse_folder(const fs::path& folder, const std::string& cause) {
  throw InputError({}, fmt::format("'{}' cannot be the output folder: {}", folder.string(), cause),
                   "Name another with --output.");
}

void make_folder(const fs::path& folder) {
  std::error_code failure;
  if (fs::exists(folder, failure) && !fs::is_directory(folder, failure)) refuse_folder(folder, "it is a file");
  fs::create_directories(folder, failure);
  if (!failure && access(folder.c_str(), R_OK | W_OK | X_OK) != 0) failure.assign(errno, std::generic_category());
  if (!failure) return;
  if (failure == std::errc::no_space_on_device || failure.value() == EDQUOT)
    throw MachineError(fmt::format("'{}' cannot be made ({})", folder.string(), failure.message()),
                       "Free some space there, or name another folder with --output.");
  refuse_folder(folder, fmt::format("it cannot be made or written to ({})", failure.message()));
}

void clear_earlier_run(const fs::path& folder) {
  std::vector<fs::path> earlier;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder))
    if (is_written_by_a_run(entry.path().filename())) earlier.push_back(entry.path());
  for (const fs::path& file : earlier)
    if (unlink(file.c_str()) != 0 && errno != ENOENT) {
      const std::string reason = std::generic_category().message(errno);
      refuse_folder(folder, fmt::format("its '{}' cannot be replaced ({})", file.filename().string(), reason));
    }
}

}  // namespace

OutputFolder::OutputFolder(const Communicator& comm, fs::path folder) : comm_(comm), folder_(std::move(folder)) {
  comm_.on_root([&] {
    make_folder(folder_);
    clear_earlier_run(folder_);
  });
  // A rank on another machine may see another disk, and should say so before the run and not after it.
  comm_.agree_on([&] { make_folder(folder_); });
}

void OutputFolder::begin_history(const std::vector<std::string>& columns) {
  comm_.on_root([&] { history_.emplace(folder_ / history_name, columns); });
}

void OutputFolder::add_row(const std::vector<double>& values) {
  if (!comm_.is_root()) return;
  if (!history_) throw std::logic_error("a row is added before the history has begun");
  history_->add_row(values);
}

std::string OutputFolder::write_fields(const Part& part, const std::vector<NodeField>& fields,
                                       const std::vector<CellField>& cell_fields) const {
  const bool is_whole = comm_.size() == 1;
  comm_.agree_on([&] {
    if (history_) history_->check();
    write_vtu(folder_ / (is_whole ? whole_fields_name : piece_name(comm_.rank())), part, fields, cell_fields);
  });
  if (is_whole) return whole_fields_name;
  comm_.on_root([&] {
    std::vector<std::string> pieces(comm_.size());
    for (int rank = 0; rank < comm_.size(); ++rank) pieces[rank] = piece_name(rank);
    write_pvtu(folder_ / joined_fields_name, pieces, fields, cell_fields);
  });
  return joined_fields_name;
}

void OutputFolder::write_summary(const Results& results) const {
  comm_.on_root([&] {
    if (history_) history_->check();
    write_file(folder_ / summary_name, summary_json(results));
  });
}

}  // namespace sprue::io
