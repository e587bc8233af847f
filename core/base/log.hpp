#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "core/base/stopwatch.hpp"

namespace sprue {

/// What a run tells its user along the way. Every rank has one, and only the first rank's has a stream.
class Log {
 public:
  /// A log that prints nothing, and still keeps its warnings.
  Log() = default;
  /// On a terminal the progress line is rewritten in place; elsewhere it is printed every few seconds.
  Log(std::ostream& stream, bool is_terminal) : stream_(&stream), is_terminal_(is_terminal) {}

  void say(const std::string& text);
  /// Something that Sprue did in the user's stead, and that does no harm.
  void notice(const std::string& text);
  /// Something that may make the answer differ from what the user meant. Repeats are dropped.
  void warn(const std::string& text);
  void progress(const std::string& text);
  /// Wipes the progress line, so that something else may be printed.
  void end_progress();

  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  std::ostream* stream_ = nullptr;
  bool is_terminal_ = false;
  bool progress_shown_ = false;
  Stopwatch since_progress_;
  std::vector<std::string> warnings_;
};

}  // namespace sprue
