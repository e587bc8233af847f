#include "core/base/log.hpp"

#include <algorithm>

namespace sprue {
namespace {

constexpr const char* wipe_line = "\r\033[K";
constexpr double seconds_between_redraws = 0.1;
constexpr double seconds_between_lines = 5;

}  // namespace

void Log::say(const std::string& text) {
  if (stream_ == nullptr) return;
  end_progress();
  *stream_ << text << '\n' << std::flush;
}

void Log::notice(const std::string& text) { say("Note: " + text); }

void Log::warn(const std::string& text) {
  if (std::find(warnings_.begin(), warnings_.end(), text) != warnings_.end()) return;
  warnings_.push_back(text);
  say("Warning: " + text);
}

void Log::progress(const std::string& text) {
  if (stream_ == nullptr) return;
  if (since_progress_.seconds() < (is_terminal_ ? seconds_between_redraws : seconds_between_lines)) return;
  since_progress_.lap();
  *stream_ << (is_terminal_ ? wipe_line + text : text + '\n') << std::flush;
  progress_shown_ = is_terminal_;
}

void Log::end_progress() {
  if (progress_shown_) *stream_ << wipe_line << std::flush;
  progress_shown_ = false;
}

}  // namespace sprue
