#include "tests/support/support.hpp"

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <iostream>

#include "core/base/files.hpp"

namespace sprue::test {
namespace {

class FailurePrinter : public testing::EmptyTestEventListener {
  void OnTestPartResult(const testing::TestPartResult& result) override {
    if (result.failed()) std::cerr << "rank " << world().rank() << ": " << result;
  }
};

}  // namespace

Communicator world() { return Communicator(MPI_COMM_WORLD); }
Communicator self() { return Communicator(MPI_COMM_SELF); }

int run_tests(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  if (!world().is_root()) {
    testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
    delete listeners.Release(listeners.default_result_printer());
    listeners.Append(new FailurePrinter);
  }
  return world().max(RUN_ALL_TESTS());
}

testing::AssertionResult is_refused(const std::function<void()>& action, const std::vector<std::string>& phrases) {
  try {
    action();
  } catch (const Error& error) {
    const std::string message = error.what();
    if (error.status() != Status::bad_input) return testing::AssertionFailure() << "it failed otherwise: " << message;
    for (const std::string& phrase : phrases)
      if (message.find(phrase) == std::string::npos)
        return testing::AssertionFailure() << "the message lacks '" << phrase << "': " << message;
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "it was accepted";
}

std::string shared_failure(const std::function<void()>& action) {
  try {
    action();
  } catch (const SharedError& error) {
    if (error.status() == Status::machine_failed) return error.what();
  }
  return {};
}

FileSizeLimit::FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
  getrlimit(RLIMIT_FSIZE, &before_);
  const rlimit limit{std::min(bytes, before_.rlim_cur), before_.rlim_max};
  setrlimit(RLIMIT_FSIZE, &limit);
}

FileSizeLimit::~FileSizeLimit() {
  setrlimit(RLIMIT_FSIZE, &before_);
  static_cast<void>(std::signal(SIGXFSZ, handler_));
}

std::set<std::string> files_in(const std::filesystem::path& folder) {
  std::set<std::string> names;
  for (const std::filesystem::directory_entry& entry : std::filesystem::recursive_directory_iterator(folder))
    if (!entry.is_directory()) names.insert(entry.path().lexically_relative(folder));
  return names;
}

ScratchFolder::ScratchFolder(const Communicator& comm) : comm_(comm) {
  std::string name = (std::filesystem::temp_directory_path() / "sprue-test-XXXXXX").string();
  comm.on_root([&] {
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  });
  path_ = comm.broadcast(name);
}

ScratchFolder::~ScratchFolder() {
  MPI_Barrier(comm_.handle());
  std::error_code ignored;
  if (comm_.is_root()) std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(const std::string& name, const std::string& bytes) const {
  std::filesystem::path file = path_ / name;
  comm_.on_root([&] {
    std::filesystem::create_directories(file.parent_path());
    write_file(file, bytes);
  });
  return file;
}

}  // namespace sprue::test
