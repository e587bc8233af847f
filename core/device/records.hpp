#pragma once

// An array of records that hold only doubles, such as Vec3, seen as an array of doubles, and back. Solvers work on
// doubles, and kernels read better with records. The result borrows the array's memory and does not keep it alive.

#include <type_traits>

#include "core/device/device.hpp"

namespace sprue {

/// The doubles in one record.
template <class T>
inline constexpr int width_of = sizeof(T) / sizeof(double);  // NOLINT(bugprone-sizeof-expression)

template <class T>
Out<T> as(const Out<double>& values) {
  return Out<T>(reinterpret_cast<T*>(values.data()), values.size() / width_of<T>);
}

template <class T>
In<T> as(const In<double>& values) {
  return In<T>(reinterpret_cast<const T*>(values.data()), values.size() / width_of<T>);
}

template <class T>
auto flat(const Kokkos::View<T*, Device>& records) {
  using Number = std::conditional_t<std::is_const_v<T>, const double, double>;
  return Kokkos::View<Number*, Device>(reinterpret_cast<Number*>(records.data()), records.size() * width_of<T>);
}

}  // namespace sprue
