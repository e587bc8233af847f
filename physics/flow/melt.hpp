#pragma once

#include "physics/flow/measures.hpp"
#include "physics/flow/warmth.hpp"

namespace sprue::flow {

/// A case on its mesh. It borrows both, and its functions are collective.
class Melt {
 public:
  Melt(const Case& setup, const Domain& domain);

  Outcome solve(Recorder& recorder, Log& log);

 private:
  const EnergyFields* energy() const { return warmth_ ? &warmth_->energy().fields() : nullptr; }
  Watch watch() const;
  std::vector<double> readings() const;

  const Case& setup_;
  fv::Mesh mesh_;
  CellPattern pattern_;
  CellProbes probes_;
  linalg::Preconditioners preconditioners_;
  Equations equations_;
  std::unique_ptr<Warmth> warmth_;
};

}  // namespace sprue::flow
