#include "io/folder/checkpoint_reader.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "core/base/digest.hpp"
#include "core/base/error.hpp"
#include "io/folder/checkpoint_format.hpp"

namespace sprue::io {
namespace {

using Name = Archive::Roll::Name;

constexpr std::uint64_t number_size = sizeof(std::uint64_t);
constexpr std::uint64_t first_record = checkpoint::magic.size() + number_size;
constexpr std::uint64_t rows_at_once = 1 << 18;

// On the same ranks the names come in their own order, and nothing is sorted.
class NameFinder {
 public:
  explicit NameFinder(const std::vector<Name>& names) : names_(names) {}

  Index find(const Name& name) {
    if (next_ < count_of(names_) && names_[next_] == name) return next_++;
    if (order_.size() != names_.size()) {
      order_.resize(names_.size());
      std::iota(order_.begin(), order_.end(), 0);
      std::sort(order_.begin(), order_.end(), [&](Index a, Index b) { return names_[a] < names_[b]; });
    }
    const auto found = std::partition_point(order_.begin(), order_.end(), [&](Index k) { return names_[k] < name; });
    return found != order_.end() && names_[*found] == name ? *found : none;
  }

 private:
  const std::vector<Name>& names_;
  Index next_ = 0;
  std::vector<Index> order_;
};

}  // namespace

CheckpointReader::CheckpointReader(std::filesystem::path path, const Communicator& comm)
    : path_(std::move(path)), comm_(comm) {
  comm_.on_root([&] { check_whole(); });
}

void CheckpointReader::refuse(const std::string& cause) const {
  throw InputError({path_.string()}, cause, "Put back a good copy if you have one, or run without --restart.");
}

std::string CheckpointReader::read(std::uint64_t start, std::uint64_t size) {
  std::string bytes(size, '\0');
  if (!file_.seekg(static_cast<std::streamoff>(start)).read(bytes.data(), static_cast<std::streamsize>(size)))
    throw MachineError(fmt::format("'{}' cannot be read to its end", path_.string()), "Check its disk.");
  return bytes;
}

std::uint64_t CheckpointReader::read_number(std::uint64_t start) {
  std::uint64_t number = 0;
  read(start, number_size).copy(reinterpret_cast<char*>(&number), number_size);
  return number;
}

// Every version ends in the same checksum, so damage to the version's number is not taken for a later release.
void CheckpointReader::check_whole() {
  std::error_code failure;
  const std::uint64_t size = std::filesystem::file_size(path_, failure);
  file_.open(path_, std::ios::binary);
  if (failure || !file_) refuse("the checkpoint cannot be read");
  if (size < first_record + checkpoint::checksum_size) refuse("the checkpoint is damaged: it has been cut short");
  if (read(0, checkpoint::magic.size()) != checkpoint::magic)
    refuse("this is not a checkpoint of Sprue's, or its start is damaged");
  const std::uint64_t end = size - checkpoint::checksum_size;
  Digest digest;
  digest.add_file(path_, end);
  if (digest.text() != read(end, checkpoint::checksum_size))
    refuse("the checkpoint is damaged: its checksum does not match, so it has been changed or cut short");
  if (const std::uint64_t version = read_number(checkpoint::magic.size()); version > checkpoint::version)
    throw InputError({path_.string()},
                     fmt::format("the checkpoint's format has the version {}, and this Sprue reads up to {}", version,
                                 checkpoint::version),
                     "Go on with the release that wrote it, or a later one.");
  list_records(end);
}

void CheckpointReader::list_records(std::uint64_t end) {
  std::uint64_t at = first_record;
  const auto next_piece = [&] {
    const std::uint64_t size = read_number(at);
    at += number_size;
    if (at > end || size > end - at) refuse("the checkpoint is damaged: a record runs beyond its end");
    return Record{std::exchange(at, at + size), size};
  };
  while (at < end) {
    const Record name = next_piece();
    const Record contents = next_piece();
    records_[read(name.start, name.size)] = contents;
  }
}

const CheckpointReader::Record& CheckpointReader::record(const std::string& name) const {
  const auto found = records_.find(name);
  if (found == records_.end()) refuse(fmt::format("the checkpoint has no '{}'", name));
  return found->second;
}

void CheckpointReader::pass_shared(const std::string& name, std::string& bytes) {
  comm_.on_root([&] { bytes = read(record(name).start, record(name).size); });
  bytes = comm_.broadcast(std::move(bytes));
}

void CheckpointReader::stand_on(const std::string& footing) {
  std::string then;
  pass_shared(checkpoint::footing_record, then);
  const std::vector<char> now = comm_.gather_all(std::vector<char>(footing.begin(), footing.end()));
  has_hints_ = std::equal(now.begin(), now.end(), then.begin(), then.end());
}

void CheckpointReader::hint_bytes(const std::string& name, std::string& bytes) {
  if (!has_hints_) return;
  comm_.on_root([&] {
    for (int rank = 0; rank < comm_.size(); ++rank) record(checkpoint::hint_record(rank, name));
  });
  if (!comm_.is_root()) return static_cast<void>(bytes = comm_.receive_bytes(0));
  for (int rank = comm_.size() - 1; rank >= 0; --rank) {
    const Record& own = record(checkpoint::hint_record(rank, name));
    bytes = read(own.start, own.size);
    if (rank > 0) comm_.send_bytes(bytes, rank);
  }
}

std::uint64_t CheckpointReader::for_each_run(const std::string& name, std::size_t row_size,
                                             const std::function<void(std::uint64_t, const std::string&)>& visit) {
  Record whole;
  comm_.on_root([&] { whole = record(name); });
  const std::uint64_t rows = comm_.max(static_cast<GlobalIndex>(whole.size / row_size));
  for (std::uint64_t first = 0; first < rows; first += rows_at_once) {
    std::string run;
    comm_.on_root([&] { run = read(whole.start + first * row_size, std::min(rows_at_once, rows - first) * row_size); });
    visit(first, comm_.broadcast(std::move(run)));
  }
  return rows;
}

const std::vector<CheckpointReader::Match>& CheckpointReader::matches_of(const Roll& roll) {
  const auto [known, is_new] = matches_.try_emplace(roll.kind);
  std::vector<Match>& matches = known->second;
  if (!is_new) return matches;
  NameFinder finder(roll.names);
  const std::uint64_t count =
      for_each_run(checkpoint::roll_record(roll.kind), sizeof(Name), [&](std::uint64_t first, const std::string& run) {
        for (std::size_t row = 0; row < run.size() / sizeof(Name); ++row) {
          Name name;
          run.copy(reinterpret_cast<char*>(name.data()), sizeof name, row * sizeof name);
          if (const Index here = finder.find(name); here != none) matches.push_back({first + row, here});
        }
      });
  const bool has_other_count = static_cast<GlobalIndex>(count) != comm_.sum<GlobalIndex>(roll.owned);
  if (comm_.any(matches.size() != roll.names.size()) || has_other_count)
    refuse(fmt::format("the checkpoint is of another mesh: it has other {}", roll.kind));
  return matches;
}

void CheckpointReader::keep_rows(const std::string& name, const Roll& roll, int width, std::vector<double>& values) {
  const std::vector<Match>& matches = matches_of(roll);
  const std::size_t row_size = width * sizeof(double);
  auto next = matches.begin();
  for_each_run(name, row_size, [&](std::uint64_t first, const std::string& run) {
    for (; next != matches.end() && next->in_file < first + run.size() / row_size; ++next)
      if (const Offset place = Offset{1} * next->here * width; place < values.size())
        run.copy(reinterpret_cast<char*>(&values[place]), row_size, (next->in_file - first) * row_size);
  });
  if (comm_.any(next != matches.end())) refuse(fmt::format("the checkpoint's '{}' is too short", name));
}

}  // namespace sprue::io
