#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/base/digest.hpp"
#include "core/results/archive.hpp"
#include "io/folder/claim.hpp"

namespace sprue::io {

inline constexpr const char* states_name = "states.csv";

/// A CSV table of numbered states that the ranks share. Each rank puts its own rows into words, and the first writes
/// them in order. It grows under another name, which outlasts a run that is stopped. All of it is collective.
class StatesFile {
 public:
  /// It borrows the claim. One that `goes_on` waits for `keep` to load it.
  StatesFile(Claim& claim, const std::vector<std::string>& columns, bool goes_on);

  /// As `Recorder::add_states`.
  void add(const std::vector<double>& rows);
  void commit();
  void keep(Archive& archive);

 private:
  void append(const std::string& text);
  void take_up(std::uint64_t size, const std::string& digest);

  Claim& claim_;
  Communicator comm_;
  std::size_t width_;
  std::filesystem::path growing_;
  // On the first rank only.
  GlobalIndex written_ = 0;
  std::optional<GrowingFile> file_;
  Digest digest_;
};

}  // namespace sprue::io
