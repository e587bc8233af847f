#pragma once

#include <cstdint>

namespace sprue::linalg {

/// How multigrid goes through its levels if the matrix has convection. Each level then corrects only a part of the
/// error, so a V-cycle weakens with their number. A W-cycle does not, and has more launches and messages.
enum class CycleShape : std::uint8_t { v, w };

}  // namespace sprue::linalg
