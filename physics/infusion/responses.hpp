#pragma once

#include "core/results/archive.hpp"
#include "physics/infusion/snapshot.hpp"
#include "physics/infusion/supply.hpp"

namespace sprue::infusion {

/// The few values that a solve does not know beforehand: those of the floating gates, and then of the pockets. Each
/// has a response, the field with it at 1 and all others at 0. This finds the values, on the host.
class Responses {
 public:
  /// `floating` are ports. Each list of `outflows` is of one response, from every port and then every pocket.
  Responses(const std::vector<Index>& floating, Index ports, const std::vector<std::vector<double>>& outflows);

  /// The place of each value among the ports and pockets.
  const std::vector<Index>& sets() const { return sets_; }
  /// What the `outflows` of all ports and pockets would be for the floating ones, with their `values` set to 0.
  std::vector<double> without(const std::vector<double>& values, std::vector<double> outflows) const;
  /// The size of all that these changes of the values set flowing.
  double flow_of(const std::vector<double>& changes) const;

  /// The impulses of a step. `rooms` is what each port and pocket would have left with all of them at 0. It sets
  /// whether each of `end`'s pumps is full, and the pressures of its pockets.
  std::vector<double> of_step(const Span& span, const std::vector<Drive>& drives, const Snapshot& start,
                              const std::vector<double>& rooms, const std::vector<double>& port_volumes,
                              Snapshot& end) const;

  /// The pressures of the floating gates at the end of a span. `outflows` are those with all of them at 0.
  std::vector<double> of_instant(const Span& span, const std::vector<double>& outflows, const Snapshot& end) const;

  /// How far each pocket's pressure would have to rise to stop the flows into them all, Pa.
  std::vector<double> rises_to_rest(const Span& span, const Snapshot& end) const;

  void keep(Archive& archive) { archive.hint_list("responses", couplings_); }

 private:
  Index size() const { return count_of(sets_); }
  /// Gates that are not full stay at 0, and so do the pockets if `diagonal` has nothing for them.
  std::vector<double> solve(const std::vector<PortState>& ports, const std::vector<double>& diagonal,
                            const std::vector<double>& sides) const;
  std::vector<double> hoses(const Span& span) const;
  double effect_on(Index unknown, const std::vector<double>& values) const;
  std::vector<double> compress(const Span& span, const Snapshot& start, const std::vector<double>& shortfalls,
                               Snapshot& end) const;

  std::vector<Index> sets_;
  Index gates_;
  std::vector<double> couplings_;
};

}  // namespace sprue::infusion
