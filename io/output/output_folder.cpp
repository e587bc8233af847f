#include "io/output/output_folder.hpp"

#include <cmath>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/base/words.hpp"
#include "io/output/summary.hpp"
#include "io/output/system_files.hpp"
#include "io/output/tecplot.hpp"

namespace sprue::io {
namespace {

namespace fs = std::filesystem;

constexpr const char* history_name = "history.csv";
constexpr const char* collection_name = "fields.pvd";
constexpr const char* matrix_name = "matrix.mtx";
constexpr const char* load_name = "load.mtx";
constexpr const char* series_name = "series";

// A slip in output.every must not fill the disk.
constexpr std::size_t most_frames = 2000;

std::string piece_name(const std::string& stem, int rank) { return fmt::format("{}.rank{}.vtu", stem, rank); }

}  // namespace

OutputFolder::OutputFolder(Claim& claim, OutputOptions options)
    : claim_(claim), comm_(claim.comm()), folder_(claim.folder()), options_(options) {}

void OutputFolder::keep(Archive& archive) {
  std::vector<std::string> columns = thinned_.columns();
  archive.keep("output", columns, rows_, frames_);
  if (states_) states_->keep(archive);
  awaits_checkpoint_ = false;
  if (archive.is_loading() && !columns.empty()) {
    const std::vector<double> rows = std::exchange(rows_, {});
    begin_history(columns);
    for (std::size_t at = 0; at + columns.size() <= rows.size(); at += columns.size())
      add_row({&rows[at], &rows[at] + columns.size()});
  }
}

void OutputFolder::begin_history(const std::vector<std::string>& columns) {
  if (awaits_checkpoint_) return;
  const fs::path path = claim_.take(history_name);
  comm_.on_root([&] { history_.emplace(path, columns); });
  thinned_ = ThinnedHistory(columns);
}

void OutputFolder::add_row(const std::vector<double>& values) {
  if (!comm_.is_root() || awaits_checkpoint_) return;
  if (!history_) throw std::logic_error("a row is added before the history has begun");
  history_->add_row({values.begin(), values.end()});
  rows_.insert(rows_.end(), values.begin(), values.end());
  thinned_.add_row(values);
}

void OutputFolder::begin_series(const Part& part) {
  if (options_.every) series_part_ = &part;
}

double OutputFolder::next_frame_time() const {
  if (series_part_ == nullptr || awaits_checkpoint_ || frames_.size() >= most_frames)
    return Recorder::next_frame_time();
  const double every = options_.every.value();
  return frames_.empty() ? 0 : every * (std::floor(frames_.back().time / every * (1 + 1e-9)) + 1);
}

void OutputFolder::add_frame(double time, const std::vector<NodeField>& fields,
                             const std::vector<CellField>& cell_fields) {
  comm_.agree_on([&] { make_output_folder(folder_ / series_name); });
  const std::string stem = fmt::format("{}/frame{:04}", series_name, frames_.size());
  frames_.push_back({time, write_set(stem, *series_part_, fields, cell_fields, time)});
  const fs::path collection = claim_.take(collection_name);
  comm_.on_root([&] { write_pvd(collection, frames_); });
}

void OutputFolder::end_series(const Results& results, Log& log) {
  if (!options_.every) return;
  if (series_part_ == nullptr) return log.warn("output.every is not used, since the run has no fields.");
  if (!results.time) return log.warn("output.every is not used, since the run is steady.");
  if (!frames_.empty() && *results.time <= frames_.back().time * (1 + 1e-10)) return;
  if (frames_.size() >= most_frames)
    log.warn(fmt::format("The time series reached its limit of {} after {}. Give a longer output.every.",
                         words::count(most_frames, "frame"), words::duration(frames_.back().time)));
  add_frame(*results.time, results.fields, results.cell_fields);
}

void OutputFolder::add_system(const SymmetricSystem& system) {
  claim_.take(std::vector<std::string>{matrix_name, load_name});
  write_system(folder_ / matrix_name, folder_ / load_name, system, comm_);
}

void OutputFolder::begin_states(const std::vector<std::string>& columns) {
  states_.emplace(claim_, columns, awaits_checkpoint_);
}

void OutputFolder::add_states(const std::vector<double>& rows) { states_.value().add(rows); }

void OutputFolder::end_states() { states_.value().commit(); }

std::string OutputFolder::write_fields(const Part& part, const std::vector<NodeField>& fields,
                                       const std::vector<CellField>& cell_fields,
                                       const std::optional<LagrangeField>& high_order) const {
  return write_set("fields", part, fields, cell_fields, {}, high_order);
}

std::string OutputFolder::write_set(const std::string& stem, const Part& part, const std::vector<NodeField>& fields,
                                    const std::vector<CellField>& cell_fields, std::optional<double> time,
                                    const std::optional<LagrangeField>& high_order) const {
  const bool is_whole = comm_.size() == 1;
  std::string name = stem + (is_whole ? ".vtu" : ".pvtu");
  std::vector<std::string> names{name};
  for (int rank = 0; !is_whole && rank < comm_.size(); ++rank) names.push_back(piece_name(stem, rank));
  if (options_.with_tecplot) names.push_back(stem + ".dat");
  claim_.take(names);
  comm_.agree_on([&] {
    if (history_) history_->check();
    const fs::path path = folder_ / (is_whole ? name : piece_name(stem, comm_.rank()));
    if (high_order)
      write_vtu(path, part, *high_order);
    else
      write_vtu(path, part, fields, cell_fields);
  });
  if (!is_whole)
    comm_.on_root([&] {
      std::vector<std::string> pieces(comm_.size());
      for (int rank = 0; rank < comm_.size(); ++rank) pieces[rank] = piece_name(fs::path(stem).filename(), rank);
      if (high_order)
        write_pvtu(folder_ / name, pieces, {{high_order->name, {}}}, {});
      else
        write_pvtu(folder_ / name, pieces, fields, cell_fields);
    });
  if (options_.with_tecplot) write_tecplot(folder_ / (stem + ".dat"), part, fields, cell_fields, time, comm_);
  return name;
}

void OutputFolder::write_summary(const Results& results) const {
  const fs::path path = claim_.take(summary_name);
  comm_.on_root([&] {
    if (history_) history_->check();
    write_file(path, summary_json(results));
  });
}

}  // namespace sprue::io
