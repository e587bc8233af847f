#pragma once

#include <vector>

#include "core/mesh/sides.hpp"

namespace sprue::report {

/// The faces of a solid that only one cell has. It looks closely at the surface alone, and so is several times as fast
/// as `for_each_side`.
std::vector<CellSide> outer_faces(const HostMesh& mesh);

/// A number whose bits all depend on all of `value`'s (SplitMix64).
inline std::uint64_t scrambled(std::uint64_t value) {
  value += 0x9e3779b97f4a7c15U;
  value = (value ^ value >> 30U) * 0xbf58476d1ce4e5b9U;
  value = (value ^ value >> 27U) * 0x94d049bb133111ebU;
  return value ^ value >> 31U;
}

}  // namespace sprue::report
