#pragma once

#include <filesystem>
#include <optional>
#include <set>

#include "core/base/communicator.hpp"
#include "core/base/digest.hpp"
#include "core/base/files.hpp"
#include "core/results/archive.hpp"

namespace sprue::io {

/// Writes a checkpoint, which appears whole or not at all. An array passes through the first rank, one rank's share at
/// a time. All of it is collective.
class CheckpointWriter : public Archive {
 public:
  /// `footing` tells this rank's program and its part of the mesh from others.
  CheckpointWriter(const std::filesystem::path& path, const std::string& footing, const Communicator& comm);

  bool is_loading() const override { return false; }
  bool has_hints() const override { return true; }
  void keep_rows(const std::string& name, const Roll& roll, int width, std::vector<double>& values) override;
  void hint_bytes(const std::string& name, std::string& bytes) override;

  void commit();

 private:
  void pass_shared(const std::string& name, std::string& bytes) override;
  /// One record, of every rank's bytes in turn.
  void write_joined(const std::string& name, std::string_view mine);
  void write_heading(const std::string& name, std::uint64_t size);
  void write_number(std::uint64_t number);
  void write(std::string_view bytes);

  Communicator comm_;
  std::set<std::string> rolls_;
  // On the first rank only.
  std::optional<WholeFile> file_;
  Digest digest_;
  std::optional<Error> failure_;  ///< it waits for `commit`, since the other ranks go on sending
};

}  // namespace sprue::io
