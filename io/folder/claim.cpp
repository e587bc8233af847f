#include "io/folder/claim.hpp"

#include <cerrno>
#include <system_error>
#include <utility>

#include <fmt/format.h>
#include <unistd.h>

namespace sprue::io {
namespace {

namespace fs = std::filesystem;

// Where the files of a finished run wait, and those of one that could go on.
const std::string of_finished = "previous/";
const std::string of_stopped = "stopped/";

// The ranks of an mpirun that was killed take a second or two to notice.
constexpr double patience_of_restart = 5;  // s

bool is_there(const fs::path& path) {
  std::error_code unknown;
  return fs::exists(fs::symlink_status(path, unknown));
}

void rename_within(const fs::path& folder, const std::string& from, const std::string& to) {
  std::error_code failure;
  fs::create_directories((folder / to).parent_path(), failure);
  if (!failure) fs::rename(folder / from, folder / to, failure);
  if (!failure) return;
  errno = failure.value();
  if (is_out_of_space(errno)) fail_to_write(folder / to);
  refuse_folder(folder, fmt::format("its '{}' cannot be moved to '{}' ({})", from, to, failure.message()));
}

}  // namespace

void make_output_folder(const fs::path& folder) {
  std::error_code failure;
  if (fs::exists(folder, failure) && !fs::is_directory(folder, failure)) refuse_folder(folder, "it is a file");
  fs::create_directories(folder, failure);
  if (!failure && access(folder.c_str(), R_OK | W_OK | X_OK) != 0) failure.assign(errno, std::generic_category());
  if (!failure) return;
  if (is_out_of_space(failure.value()))
    throw MachineError(fmt::format("'{}' cannot be made ({})", folder.string(), failure.message()),
                       "Free some space there, or name another folder with --output.");
  refuse_folder(folder, fmt::format("it cannot be made or written to ({})", failure.message()));
}

Claim::Claim(const Communicator& comm, fs::path folder, Log& log, bool restarts)
    : comm_(comm), folder_(std::move(folder)), log_(log), restarts_(restarts) {
  comm_.on_root([&] {
    if (is_there(folder_ / Register::file_name)) open();
  });
}

Claim::~Claim() {
  if (!moved_.empty())
    log_.notice("The earlier run's " + moved_ + " kept in " + (folder_ / of_finished).string() + ".");
}

void Claim::open() {
  Register& own = register_.emplace(folder_, restarts_ ? patience_of_restart : 0);
  if (!own.is_locked())
    log_.notice("This file system has no locks. Take care that no other run uses the output folder.");
  if (!own.has(summary_name)) return;
  if (own.mark().empty()) own.set_mark(unknown_run);  // it was killed at its very end
  remove(names_in(of_finished));
  move({summary_name}, of_finished);
  moved_ = "summary is";
}

// With no subfolder, those of the latest run.
std::vector<std::string> Claim::names_in(const std::string& subfolder) const {
  std::vector<std::string> names;
  for (const std::string& name : register_.value().names()) {
    const auto is_in = [&](const std::string& start) { return name.rfind(start, 0) == 0; };
    if (subfolder.empty() ? !is_in(of_finished) && !is_in(of_stopped) : is_in(subfolder)) names.push_back(name);
  }
  return names;
}

void Claim::make_way(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    if (register_.value().has(name) || !is_there(folder_ / name)) continue;
    fs::path other = name;
    for (int number = 1; is_there(folder_ / other); ++number)
      other = fs::path(name).replace_extension(fmt::format("kept{}{}", number, fs::path(name).extension().string()));
    rename_within(folder_, name, other);
    log_.notice(fmt::format("Sprue did not write {}, and needs its name. It is now {}.", (folder_ / name).string(),
                            other.string()));
  }
}

void Claim::move(const std::vector<std::string>& names, const std::string& subfolder) {
  std::vector<std::string> moved = names;
  for (std::string& name : moved) name.insert(0, subfolder);
  make_way(moved);
  register_.value().add(moved);
  for (std::size_t k = 0; k < names.size(); ++k) rename_within(folder_, names[k], moved[k]);
  forget_gone(names);
}

void Claim::remove(const std::vector<std::string>& names) {
  for (const std::string& name : names)
    if (unlink((folder_ / name).c_str()) != 0 && errno != ENOENT) {
      const std::string reason = std::generic_category().message(errno);
      refuse_folder(folder_, fmt::format("its '{}' cannot be replaced ({})", name, reason));
    }
  forget_gone(names);
}

// rmdir leaves a subfolder that holds anything else.
void Claim::forget_gone(const std::vector<std::string>& names) {
  for (const std::string& name : names)
    for (fs::path subfolder = fs::path(name).parent_path(); !subfolder.empty(); subfolder = subfolder.parent_path())
      rmdir((folder_ / subfolder).c_str());
  register_.value().forget(names);
}

void Claim::set_aside() {
  const std::vector<std::string> names = names_in("");
  if (!register_.value().mark().empty()) {
    move(names, of_finished);
    moved_ = "results are";
  } else if (register_.value().has(checkpoint_name)) {
    remove(names_in(of_stopped));
    move(names, of_stopped);
    log_.notice(
        fmt::format("This run starts afresh. The one that was stopped here is kept until it ends: to go on with "
                    "that instead, give --restart --output {}.",
                    (folder_ / of_stopped).string()));
  } else {
    remove(names);
  }
}

bool Claim::reinstate(const std::string& mark) {
  bool has_finished = false;
  comm_.on_root([&] {
    const std::string kept = of_finished + summary_name;
    has_finished = register_ && register_->mark() == mark && register_->has(kept) && !is_there(folder_ / summary_name);
    if (!has_finished) return;
    register_.value().add({summary_name});
    rename_within(folder_, kept, summary_name);
    forget_gone({kept});
    moved_.clear();
  });
  return comm_.any(has_finished);
}

void Claim::spare(const fs::path& input) {
  comm_.on_root([&] {
    std::error_code unrelated;
    const std::string name = fs::relative(input, folder_, unrelated);
    if (register_ && register_->has(name)) register_->forget({name});
  });
}

void Claim::begin(bool goes_on) {
  if (std::exchange(has_begun_, true)) return;
  comm_.on_root([&] {
    make_output_folder(folder_);
    if (!register_) open();
    if (!goes_on) set_aside();
    register_.value().set_mark("");
    make_way({summary_name});
  });
  if (goes_on) adopt(checkpoint_name);
  // A rank on another machine may see another disk, and should say so before the run and not after it.
  comm_.agree_on([&] { make_output_folder(folder_); });
}

void Claim::take(const std::vector<std::string>& names) {
  comm_.on_root([&] {
    make_way(names);
    register_.value().add(names);
  });
}

fs::path Claim::take(const std::string& name) {
  take(std::vector{name});
  return folder_ / name;
}

fs::path Claim::adopt(const std::string& name) {
  comm_.on_root([&] { register_.value().add({name}); });
  return folder_ / name;
}

void Claim::finish(const std::string& mark) {
  comm_.on_root([&] {
    Register& own = register_.value();
    own.set_mark(mark);
    moved_.clear();
    if (own.has(checkpoint_name)) remove({checkpoint_name});
    for (const std::string& subfolder : {of_finished, of_stopped}) remove(names_in(subfolder));
  });
}

}  // namespace sprue::io
