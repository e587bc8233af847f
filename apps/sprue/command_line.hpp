#pragma once

#include <vector>

#include "physics/common/physics.hpp"

namespace sprue {

/// All of the program `sprue`, with these physics on offer: it starts MPI and the device, does what the command line
/// says, and returns the exit status. Call it once, from `main`.
int run_command_line(int argc, char** argv, const std::vector<Physics>& offered);

}  // namespace sprue
