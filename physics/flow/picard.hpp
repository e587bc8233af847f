#pragma once

#include "physics/flow/algorithm.hpp"
#include "physics/flow/gauges.hpp"
#include "physics/flow/warmth.hpp"

namespace sprue::flow {

/// The outer iteration of flow: it solves the equations with the coefficients of the last state, and Anderson's method
/// speeds that up. It borrows all that it is given.
class Picard : public Iteration {
 public:
  /// With `warmth`, which may be null, the temperature is a part of the state.
  Picard(const Case& setup, Equations& equations, Algorithm& algorithm, Warmth* warmth);

  void begin(const std::optional<TimeStep>& step) override;
  Progress improve() override;
  double defect() override;
  Vec3 busiest_place() const override { return place_; }
  void keep(Archive& archive) override;

  /// Collective.
  double mass_error() const { return mass_error_of(equations_, least_flow()); }

 private:
  bool propose();
  double accelerate();
  void take_step();
  void linearise();
  double least_flow() const;

  const Case& setup_;
  Equations& equations_;
  Algorithm& algorithm_;
  Warmth* warmth_;
  linalg::Anderson anderson_;
  Out<Motion> step_;
  Out<double> temperature_step_;
  Out<double> relative_step_;  ///< both steps, over `units_`
  Scales scales_;
  struct Units {
    double velocity = 0;
    double pressure = 0;
    double temperature = 0;
  } units_;
  std::vector<Opening> openings_;
  Vec3 place_;
};

}  // namespace sprue::flow
