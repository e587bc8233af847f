// The file has a line "+ NAME" for each name. The last line "= MARK" gives the mark.

#include "io/folder/register.hpp"

#include <cerrno>
#include <regex>
#include <sstream>
#include <thread>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include "core/base/stopwatch.hpp"

namespace sprue::io {
namespace {

namespace fs = std::filesystem;

// Sprue's names are plain, so a list that someone has edited cannot lead out of the folder.
bool is_plain(const std::string& name) {
  constexpr std::size_t longest = 200;
  static const std::regex plain(R"((\w+/)*\w[\w.]*)");
  return name.size() <= longest && std::regex_match(name, plain);
}

}  // namespace

bool is_out_of_space(int error) { return error == ENOSPC || error == EDQUOT; }

void refuse_folder(const fs::path& folder, const std::string& cause) {
  throw InputError({}, fmt::format("'{}' cannot be the output folder: {}", folder.string(), cause),
                   "Name another with --output.");
}

Register::Lock::Lock(const fs::path& folder, double patience)
    : descriptor(open((folder / file_name).c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666)) {
  if (descriptor < 0 && is_out_of_space(errno)) fail_to_write(folder / file_name);
  if (descriptor < 0)
    refuse_folder(folder, fmt::format("it cannot be written to ({})", std::generic_category().message(errno)));
  for (const Stopwatch waiting; flock(descriptor, LOCK_EX | LOCK_NB) != 0;) {
    holds = errno == EWOULDBLOCK;
    if (!holds) return;
    if (waiting.seconds() >= patience) {
      close(descriptor);
      throw InputError({}, fmt::format("another run is using the output folder '{}'", folder.string()),
                       "Wait until it has ended, or name another folder with --output.");
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
}

Register::Lock::~Lock() { close(descriptor); }

Register::Register(fs::path folder, double patience) : folder_(std::move(folder)), lock_(folder_, patience) {
  read();
  remove_drafts();
  // A subfolder that has been given as the output of a run is that run's.
  std::vector<std::string> gone;
  for (const std::string& name : names_) {
    std::error_code unknown;
    const fs::path top = *fs::path(name).begin();
    if (!fs::exists(fs::symlink_status(folder_ / name, unknown)) || fs::exists(folder_ / top / file_name, unknown))
      gone.push_back(name);
  }
  forget(gone);
}

void Register::read() {
  const std::string text = read_file(folder_ / file_name, {});
  const std::size_t whole_lines = text.rfind('\n') + 1;
  std::istringstream lines(text.substr(0, whole_lines));
  for (std::string line; std::getline(lines, line);) {
    if (line.rfind("= ", 0) == 0) mark_ = line.substr(2);
    if (line.rfind("+ ", 0) == 0 && is_plain(line.substr(2))) names_.insert(line.substr(2));
  }
  file_.emplace(folder_ / file_name, whole_lines);
}

void Register::remove_drafts() const {
  static const std::regex draft(R"((.*)\.[0-9a-f]{8}\.draft)");
  std::set<fs::path> subfolders;
  for (const std::string& name : names_) subfolders.insert(fs::path(name).parent_path());
  std::error_code ignored;
  for (const fs::path& subfolder : subfolders)
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_ / subfolder, ignored)) {
      const std::string name = subfolder / entry.path().filename();
      if (std::smatch match; std::regex_match(name, match, draft) && has(match[1])) unlink(entry.path().c_str());
    }
}

void Register::add(const std::vector<std::string>& names) {
  std::string lines;
  for (const std::string& name : names)
    if (!has(name)) lines += "+ " + name + "\n";
  file_.value().append(lines);
  names_.insert(names.begin(), names.end());
}

void Register::forget(const std::vector<std::string>& names) {
  for (const std::string& name : names) names_.erase(name);
  if (!names.empty()) rewrite();
}

void Register::set_mark(const std::string& mark) {
  if (mark != mark_) file_.value().append("= " + mark + "\n");
  mark_ = mark;
}

// In its place, since the lock is on this very file. A copy at the end keeps the list whole if the run is killed here.
void Register::rewrite() {
  std::string lines = "= " + mark_ + "\n";
  for (const std::string& name : names_) lines += "+ " + name + "\n";
  file_.value().append(lines);
  if (pwrite(lock_.descriptor, lines.data(), lines.size(), 0) != static_cast<ssize_t>(lines.size()))
    fail_to_write(folder_ / file_name);
  file_.emplace(folder_ / file_name, lines.size());
}

}  // namespace sprue::io
