#include "io/folder/checkpoint_writer.hpp"

#include "io/folder/checkpoint_format.hpp"

namespace sprue::io {
namespace {

template <class T>
std::string_view bytes_of(const T* items, std::size_t count) {
  return {reinterpret_cast<const char*>(items), count * sizeof(T)};
}

}  // namespace

CheckpointWriter::CheckpointWriter(const std::filesystem::path& path, const std::string& footing,
                                   const Communicator& comm)
    : comm_(comm) {
  comm_.on_root([&] { file_.emplace(path); });
  write(checkpoint::magic);
  write_number(checkpoint::version);
  write_joined(checkpoint::footing_record, footing);
}

void CheckpointWriter::write(std::string_view bytes) {
  if (!file_ || failure_) return;
  digest_.add(bytes);
  try {
    file_->write(bytes);
  } catch (const MachineError& error) {
    failure_ = error;
  }
}

void CheckpointWriter::write_number(std::uint64_t number) { write(bytes_of(&number, 1)); }

void CheckpointWriter::write_heading(const std::string& name, std::uint64_t size) {
  write_number(name.size());
  write(name);
  write_number(size);
}

void CheckpointWriter::write_joined(const std::string& name, std::string_view mine) {
  write_heading(name, comm_.sum(static_cast<GlobalIndex>(mine.size())));
  if (!comm_.is_root()) return comm_.send_bytes(std::string(mine), 0);
  write(mine);
  for (int rank = 1; rank < comm_.size(); ++rank) write(comm_.receive_bytes(rank));
}

void CheckpointWriter::pass_shared(const std::string& name, std::string& bytes) {
  write_heading(name, bytes.size());
  write(bytes);
}

void CheckpointWriter::keep_rows(const std::string& name, const Roll& roll, int width, std::vector<double>& values) {
  if (rolls_.insert(roll.kind).second)
    write_joined(checkpoint::roll_record(roll.kind), bytes_of(roll.names.data(), roll.owned));
  write_joined(name, bytes_of(values.data(), Offset{1} * roll.owned * width));
}

void CheckpointWriter::hint_bytes(const std::string& name, std::string& bytes) {
  if (!comm_.is_root()) return comm_.send_bytes(bytes, 0);
  pass_shared(checkpoint::hint_record(0, name), bytes);
  for (int rank = 1; rank < comm_.size(); ++rank) {
    std::string theirs = comm_.receive_bytes(rank);
    pass_shared(checkpoint::hint_record(rank, name), theirs);
  }
}

void CheckpointWriter::commit() {
  comm_.on_root([&] {
    if (failure_) throw Error(*failure_);
    file_.value().write(digest_.text());
    file_.value().commit_durably();
  });
}

}  // namespace sprue::io
