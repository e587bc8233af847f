#include "apps/study/crew.hpp"

#include <algorithm>

#include "core/base/stopwatch.hpp"

namespace sprue::study {
namespace {

Outcome attempt(const Design& design, const Communicator& group, const Solve& solve) {
  try {
    return Outcome::of(solve(design, group));
  } catch (const InputError& error) {
    return {error.status(), error.what()};
  } catch (const Halt&) {
    throw;
  } catch (const SharedError& error) {
    return {error.status(), error.what()};
  } catch (const std::exception&) {
    if (group.size() > 1) throw;  // the others of the group may be waiting for this rank
    const Error error = current_error();
    return {error.status(), error.what()};
  }
}

}  // namespace

Crew::Crew(const Communicator& everyone, int ranks_per_run)
    : everyone_(everyone), most_groups_(std::max(everyone.size() / ranks_per_run, 1)) {}

Crew::~Crew() {
  for (auto& [count, group] : groups_) MPI_Comm_free(&group);
}

std::vector<Outcome> Crew::run(const std::vector<Design>& designs, const Solve& solve) {
  const int count = count_of(designs);
  // Neighbouring ranks are apt to share a machine.
  const auto mine = static_cast<int>(std::int64_t{everyone_.rank()} * count / everyone_.size());
  if (count > 1 && groups_.count(count) == 0) MPI_Comm_split(everyone_.handle(), mine, 0, &groups_[count]);
  const Communicator group = count > 1 ? Communicator(groups_[count]) : everyone_;

  const Stopwatch stopwatch;
  Outcome outcome = attempt(designs[mine], group, solve);
  outcome.seconds = stopwatch.seconds();
  const std::string bytes = group.is_root() ? pack(outcome) : "";
  return unpack(everyone_.gather_all(std::vector<char>(bytes.begin(), bytes.end())));
}

}  // namespace sprue::study
