#include "apps/mesher/confinement.hpp"

#include <cerrno>
#include <initializer_list>
#include <memory>

#include <sched.h>
#include <seccomp.h>
#include <sys/resource.h>

namespace sprue::mesher {

void forbid_commands() {
  const std::unique_ptr<void, void (*)(scmp_filter_ctx)> filter(seccomp_init(SCMP_ACT_ALLOW), seccomp_release);
  if (!filter) return;
  for (const int call : {SCMP_SYS(execve), SCMP_SYS(execveat), SCMP_SYS(fork), SCMP_SYS(vfork)})
    seccomp_rule_add_array(filter.get(), SCMP_ACT_KILL_PROCESS, call, 0, nullptr);
  // Threads stay allowed. A filter cannot read the flags of clone3, and the C library falls back from it to clone.
  const scmp_arg_cmp makes_process{0, SCMP_CMP_MASKED_EQ, CLONE_THREAD, 0};
  seccomp_rule_add_array(filter.get(), SCMP_ACT_KILL_PROCESS, SCMP_SYS(clone), 1, &makes_process);
  seccomp_rule_add_array(filter.get(), SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0, nullptr);
  const rlimit no_core_file{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_file);
  seccomp_load(filter.get());
}

}  // namespace sprue::mesher
