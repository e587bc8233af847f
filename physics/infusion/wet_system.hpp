#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <vector>

#include "linalg/masked/solver.hpp"
#include "physics/infusion/air.hpp"
#include "physics/infusion/responses.hpp"

namespace sprue::infusion {

/// Ends a fill whose solver gave up. Every rank throws it, and the fill turns it into its result.
class NotConverged : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Darcy's law on one wet set. Only the wet nodes are unknowns, so a solve costs in proportion to what is filled.
///
/// The nodes of a port or a pocket are given values. Those that are not known beforehand are guessed, and corrected
/// by adding their responses, so the matrix never couples their nodes across the ranks. The corrections are small, so
/// the responses may be rough, and cost far less than a solve each. Everything here is collective.
class WetSystem {
 public:
  using Load = std::optional<In<double>>;

  WetSystem(const Mould& mould, const Air& air, const linalg::Settings& settings);

  /// Starts afresh under new conditions, which must outlive their use, or with other pockets.
  void set_conditions(const Conditions& conditions);
  /// To be called when the conductances have changed.
  void forget_matrix() { fingerprint_.reset(); }
  /// `fingerprint` tells one wet set from another, so that the same one is not set up twice.
  void set_wet(const In<Flag>& wet, GlobalIndex fingerprint);

  /// The impulse that exactly fills the wet set's `load` in a span from `start`. On entry `impulse` and `end`'s are a
  /// guess. It sets `end`'s port impulses, its pockets' pressures and whether its pumps are full, and the `floor`: the
  /// impulse of the air on each node that was dry. A rough solve gains only two digits on the guess.
  void solve_impulse(const Span& span, const Snapshot& start, const In<double>& load, bool is_rough,
                     const Out<double>& impulse, const Out<double>& floor, Snapshot& end);
  /// The pressure of the instant, and that of `end`'s open ports. `load` is its drift times its fluidity. The
  /// `tolerance` counts if it is above the settings'.
  void solve_pressure(const Span& span, const Load& load, double tolerance, const Out<double>& pressure, Snapshot& end);

  /// Those of the last impulse.
  const Responses& responses() const { return *responses_; }
  const linalg::Effort& effort() const { return solver_.effort(); }

  /// Comes after `set_conditions`. Its guesses and its wet set are hints.
  void keep(Archive& archive);

 private:
  struct Aim {
    // Bounds on the flow that the residual is measured against.
    double least_scale = 0;
    double most_scale = forever;
    double reduction = 0;  // the gain at which a rough solve ends
    double tolerance = 0;  // if it is above the settings'

    double scale_of(const std::vector<double>& flows) const;
  };
  // The floating values, from what would flow out of the ports and pockets with all of those at 0.
  using Balance = std::function<std::vector<double>(const std::vector<double>&)>;

  std::vector<double> held_values(const Span& span, double Supply::*member) const;
  std::vector<double> sums(const In<double>& load) const;
  std::vector<double> outflows(const In<double>& x) const;
  std::vector<double> solve(const std::vector<double>& given, const Load& load, const Aim& aim, const Out<double>& x);
  void forget_pressure();
  bool may_have_undriven(const Span& span, const Snapshot& part) const;
  void solve_responses(double tolerance);
  void solve_floating(const Load& load, const Aim& aim, const Balance& balance, std::vector<double>& given,
                      const Out<double>& x);

  const Mould& mould_;
  const Air& air_;
  const Conditions* conditions_ = nullptr;
  std::optional<GlobalIndex> fingerprint_;
  Out<Flag> is_unknown_;
  double tolerance_;
  linalg::MaskedSolver solver_;

  // Each solution is the guess for the next of its kind.
  Out<double> pressure_;
  std::vector<double> floating_pressures_;
  std::vector<Out<double>> response_fields_;
  std::optional<Responses> responses_;
  double response_error_ = forever;  ///< their tolerance, if they are of this wet set
  bool needs_exact_responses_ = false;
  Scratch<double> given_{"sprue::infusion::given_values"};
};

}  // namespace sprue::infusion
