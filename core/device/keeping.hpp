#pragma once

// Arrays of the device in an Archive. All of it is collective.

#include "core/device/device.hpp"
#include "core/results/archive.hpp"

namespace sprue {

/// As `Archive::keep_rows`.
void keep(Archive& archive, const std::string& name, const Archive::Roll& roll, const Out<double>& array,
          int width = 1);
void keep(Archive& archive, const std::string& name, const Archive::Roll& roll, const Out<Index>& array);
void keep(Archive& archive, const std::string& name, const Archive::Roll& roll, const Out<Flag>& array);

/// The same, for an array that must not change. One that is loaded takes its place.
template <class T>
void keep_anew(Archive& archive, const std::string& name, const Archive::Roll& roll, In<T>& array) {
  const Out<T> copy = uninitialized<T>("sprue::device::kept", array.size());
  Kokkos::deep_copy(copy, array);
  keep(archive, name, roll, copy);
  if (archive.is_loading()) array = copy;
}

void hint_bytes(Archive& archive, const std::string& name, const Out<char>& bytes);

/// As `Archive::hint`.
template <class... T>
void hint(Archive& archive, const std::string& name, const Out<T>&... arrays) {
  int number = 0;
  (hint_bytes(archive, name + "." + std::to_string(number++),
              Out<char>(reinterpret_cast<char*>(arrays.data()), arrays.size() * sizeof(T))),
   ...);
}

}  // namespace sprue
