#pragma once

namespace sprue::mesher {

/// From now on, the system ends this process with SIGSYS if it tries to start another. That holds however a script
/// hides the statement. It does nothing on a system without seccomp.
void forbid_commands();

}  // namespace sprue::mesher
