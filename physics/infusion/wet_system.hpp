#pragma once

#include <optional>
#include <stdexcept>
#include <vector>

#include "linalg/solver/solver.hpp"
#include "linalg/sparse/submatrix.hpp"
#include "physics/infusion/conditions.hpp"

namespace sprue::infusion {

/// Ends a fill whose solver gave up. Every rank throws it, and the fill turns it into its result.
class NotConverged : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Darcy's law on one wet set. Only the wet nodes are unknowns, so a solve costs in proportion to what is filled.
///
/// The nodes of a port are given values. A pump's value is found by superposition: one more solve, with the pump at 1
/// and all else at 0, says how the flows answer to it. So the matrix never couples a gate's nodes across the ranks.
/// Everything here is collective.
class WetSystem {
 public:
  WetSystem(const Mould& mould, const linalg::Settings& settings);

  /// Starts afresh under new conditions, which must outlive their use.
  void set_conditions(const Conditions& conditions);
  /// `fingerprint` tells one wet set from another, so that the same one is not set up twice.
  void set_wet(const In<Flag>& wet, GlobalIndex fingerprint);

  /// The impulse that exactly fills the wet set in `dt` from `start`. On entry `impulse` and the ports' impulses are
  /// a guess. Sets the ports' impulses, and whether each pump's own nodes are full. A rough solve gains only
  /// two digits on the guess.
  void solve_impulse(const Snapshot& start, double dt, bool is_rough, const Out<double>& impulse,
                     std::vector<PortState>& ports);
  /// The pressure of the instant, and that of the open ports.
  void solve_pressure(const Out<double>& pressure, std::vector<PortState>& ports);

  const linalg::Effort& effort() const { return solver_.effort(); }

 private:
  // Bounds on the flow that a solve's residual is measured against, and the gain at which a rough one ends.
  struct Aim {
    double least_scale = 0;
    double most_scale = forever;
    double reduction = 0;
  };

  std::vector<double> held_pressures(double factor) const;
  std::vector<double> solve(const std::vector<double>& port_values, const In<double>& room, const Aim& aim,
                            const Out<double>& x);
  std::vector<double> pump_values(const std::vector<double>& shortfalls, const std::vector<PortState>& ports) const;
  std::vector<double> pump_impulses(const Snapshot& start, double dt, const std::vector<double>& outflows,
                                    std::vector<PortState>& ports) const;
  void add_pumps(const std::vector<double>& values, const Out<double>& x) const;

  const Mould& mould_;
  const Conditions* conditions_ = nullptr;
  std::optional<GlobalIndex> fingerprint_;
  Out<Flag> is_unknown_;
  linalg::Submatrix submatrix_;
  Index packed_size_ = 0;
  linalg::Solver solver_;
  Out<Index> set_up_rows_;  ///< the row of each node in the last matrix that was set up in full
  Out<Index> old_rows_;

  // Each solution is the guess for the next of its kind.
  Out<double> held_pressure_;                       ///< with every pump at 0
  std::vector<Out<double>> pump_response_;          ///< with one pump at 1 and all else at 0
  std::vector<std::vector<double>> pump_outflows_;  ///< from each port, in that response

  Out<double> load_;
  Out<double> packed_;
  Scratch<double> port_values_{"sprue::infusion::port_values"};
};

}  // namespace sprue::infusion
