#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace sprue::mesher {

struct Parameter {
  std::string name;
  std::string value;
};

struct Job {
  std::string geometry;
  std::string output;
  bool is_step = false;
  bool is_draft = false;               ///< a coarse mesh to measure the part on
  bool fills_closed_skin = false;      ///< surfaces that enclose a volume stand for it
  bool allows_commands = false;        ///< a script may start other programs
  double unit = 1;                     ///< of the file, m; for messages
  double coarseness = 1;               ///< a factor on every size
  std::optional<double> size;          ///< of the largest cell
  std::optional<double> cells_a_turn;  ///< where a face or an edge is curved
  std::optional<std::string> sources;  ///< a file of packed SizeSources
  std::optional<double> merge;         ///< bodies that lie this close are meshed as one
  std::vector<Parameter> parameters;
};

/// The geometry cannot be meshed. `cause` is a clause without a full stop, and `fix` is a sentence.
class Refusal : public std::runtime_error {
 public:
  Refusal(const std::string& cause, const char* fix) : std::runtime_error(cause), fix_(fix) {}
  const char* fix() const { return fix_; }

 private:
  const char* fix_;
};

class WriteFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Meshes the geometry in the highest dimension that it has, and writes binary MSH 4.1. Once in a process.
void mesh(const Job& job);

}  // namespace sprue::mesher
