#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>

/// Marks an inline function that kernels may call, in headers that the host compiler reads too.
#ifdef __CUDACC__
#define SPRUE_PORTABLE __host__ __device__ inline
#else
#define SPRUE_PORTABLE inline
#endif

namespace sprue {

/// A place in one rank's arrays.
using Index = int;
/// A number that means the same on every rank.
using GlobalIndex = std::int64_t;
/// A place in one rank's list of matrix entries or connections.
using Offset = std::size_t;

/// The index of nothing.
inline constexpr Index none = -1;

inline constexpr double pi = 3.14159265358979323846;

template <class Container>
constexpr Index count_of(const Container& items) {
  return static_cast<Index>(std::size(items));
}

}  // namespace sprue
