#pragma once

#include <filesystem>
#include <fstream>
#include <map>

#include "core/base/communicator.hpp"
#include "core/results/archive.hpp"

namespace sprue::io {

/// Reads a checkpoint of any version so far, on any ranks. All of it is collective.
class CheckpointReader : public Archive {
 public:
  /// Goes through the whole file, and refuses one that is damaged.
  CheckpointReader(std::filesystem::path path, const Communicator& comm);

  /// Lets the hints count if every rank has the footing that it had then.
  void stand_on(const std::string& footing);

  bool is_loading() const override { return true; }
  bool has_hints() const override { return has_hints_; }
  void keep_rows(const std::string& name, const Roll& roll, int width, std::vector<double>& values) override;
  void hint_bytes(const std::string& name, std::string& bytes) override;

  [[noreturn]] void refuse(const std::string& cause) const;

 private:
  struct Record {
    std::uint64_t start = 0;
    std::uint64_t size = 0;
  };
  /// Where the file has something of this rank's roll.
  struct Match {
    std::uint64_t in_file;
    Index here;
  };

  void check_whole();
  void list_records(std::uint64_t end);
  const Record& record(const std::string& name) const;
  std::string read(std::uint64_t start, std::uint64_t size);
  std::uint64_t read_number(std::uint64_t start);
  void pass_shared(const std::string& name, std::string& bytes) override;
  /// Shows every rank a record, a run of its rows at a time. Returns how many it has.
  std::uint64_t for_each_run(const std::string& name, std::size_t row_size,
                             const std::function<void(std::uint64_t first, const std::string& rows)>& visit);
  const std::vector<Match>& matches_of(const Roll& roll);

  std::filesystem::path path_;
  Communicator comm_;
  bool has_hints_ = false;
  std::map<std::string, std::vector<Match>> matches_;
  // On the first rank only.
  std::ifstream file_;
  std::map<std::string, Record> records_;
};

}  // namespace sprue::io
