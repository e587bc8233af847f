#pragma once

#include "physics/common/energy.hpp"
#include "physics/flow/equations.hpp"

namespace sprue::flow {

/// The energy equation in a flow. As an Iteration, it settles the temperature of a flow that does not depend on it.
/// It borrows the equations, and its functions are collective.
class Warmth : public Iteration {
 public:
  Warmth(const Case& setup, const ThermalMaterial& material, const Equations& equations, const CellPattern& pattern,
         const linalg::Preconditioners& preconditioners);

  void begin(const std::optional<TimeStep>& step) override;
  Progress improve() override { return energy_.improve(); }
  double defect() override { return energy_.defect(); }
  Vec3 busiest_place() const override { return energy_.busiest_place(); }
  void keep(Archive& archive) override;

  /// Evaluates the energy equation for the equations' present state.
  void follow_flow();
  /// The change of the owned cells' temperatures that this state asks for, to about a digit. It leaves them as they
  /// are. Returns false if the iteration broke down.
  bool propose(int most_iterations, const Out<double>& step);
  /// Adds `share` times a step to the temperatures.
  void move(double share, const In<double>& step);

  const Energy& energy() const { return energy_; }
  /// The temperature's factor on the viscosity's times, for each face.
  In<double> shifts() const;

 private:
  const Equations& equations_;
  Energy energy_;
  Out<double> heating_;  ///< empty without viscous heating
  Out<double> shifts_;
};

}  // namespace sprue::flow
