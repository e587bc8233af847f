#include "core/device/keeping.hpp"

namespace sprue {
namespace {

template <class T>
void keep_as_doubles(Archive& archive, const std::string& name, const Archive::Roll& roll, const Out<T>& array) {
  const std::vector<T> items = to_host(array);
  std::vector<double> values(items.begin(), items.end());
  archive.keep_rows(name, roll, 1, values);
  if (archive.is_loading()) upload(std::vector<T>(values.begin(), values.end()), array);
}

}  // namespace

void keep(Archive& archive, const std::string& name, const Archive::Roll& roll, const Out<double>& array, int width) {
  std::vector<double> values = to_host(array);
  archive.keep_rows(name, roll, width, values);
  if (archive.is_loading()) upload(values, array);
}

void keep(Archive& archive, const std::string& name, const Archive::Roll& roll, const Out<Index>& array) {
  keep_as_doubles(archive, name, roll, array);
}

void keep(Archive& archive, const std::string& name, const Archive::Roll& roll, const Out<Flag>& array) {
  keep_as_doubles(archive, name, roll, array);
}

void hint_bytes(Archive& archive, const std::string& name, const Out<char>& bytes) {
  if (!archive.has_hints()) return;
  using OnHost = Kokkos::View<char*, Kokkos::HostSpace, Kokkos::MemoryUnmanaged>;
  std::string copy(bytes.size(), '\0');
  if (!archive.is_loading()) Kokkos::deep_copy(OnHost(copy.data(), copy.size()), bytes);
  archive.hint_bytes(name, copy);
  if (archive.is_loading()) Kokkos::deep_copy(bytes, OnHost(copy.data(), copy.size()));
}

}  // namespace sprue
