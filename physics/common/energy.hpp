#pragma once

#include "linalg/krylov/anderson.hpp"
#include "physics/common/cell_matrix.hpp"
#include "physics/common/energy_fields.hpp"
#include "physics/common/march.hpp"

namespace sprue {

/// Solves the energy equation: the upwind, two-point matrix turns each residual into a correction, and Anderson's
/// method speeds that up. It borrows the mesh. Every function is collective.
class Energy : public Iteration {
 public:
  /// It starts from the hottest temperature that is given.
  Energy(const fv::Mesh& mesh, const CellPattern& pattern, EnergyFields fields, const linalg::Settings& linear,
         const linalg::Preconditioners& preconditioners);

  /// Takes a temperature for each owned cell.
  void start_from(const In<double>& temperatures);
  /// Borrows the flow through each face, in kg/s. `begin` and `resume` notice new values in it.
  void set_mass_flows(const In<double>& flows);
  /// Likewise for the heat that is released in each owned cell, in W. New values must not bring a new sign.
  void set_sources(const In<double>& sources, bool heats, bool cools);

  void begin(const std::optional<TimeStep>& step) override;
  /// Starts a new series within the same time step, after the flows, the sources or the temperatures were changed.
  void resume();
  Progress improve() override;
  /// The error of the energy balance. Near a good conductor, heat flows settle long after the temperatures.
  double defect() override;
  Vec3 busiest_place() const override;
  void keep(Archive& archive) override;

  const EnergyFields& fields() const { return fields_; }
  const linalg::Effort& effort() const { return solver_.effort(); }
  double residual() const;
  /// The difference of temperatures against which changes are relative, K.
  double scale() const { return scale_; }

 private:
  void bound(bool heats, bool cools);
  void measure_scale();
  void watch_for_stall(double change);

  const fv::Mesh& mesh_;
  EnergyFields fields_;
  CellMatrix matrix_;
  linalg::Solver solver_;
  linalg::Anderson anderson_;
  Out<double> step_;
  Out<double> last_enthalpy_;
  Interval given_;
  bool heats_ = false;
  bool cools_ = false;
  double scale_ = 0;
  double hottest_ = 0;
  double least_change_ = 1;
  int since_progress_ = 0;
};

}  // namespace sprue
