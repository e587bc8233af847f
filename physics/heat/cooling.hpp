#pragma once

#include "physics/common/cell_probes.hpp"
#include "physics/common/energy.hpp"
#include "physics/heat/case.hpp"
#include "physics/heat/outcome.hpp"

namespace sprue::heat {

/// A case on its mesh. It borrows both, and its functions are collective.
class Cooling {
 public:
  Cooling(const Case& setup, const Domain& domain);

  Outcome solve(Recorder& recorder, Log& log);

 private:
  void add_sources();
  void warn_of_probes_on_contacts(Log& log) const;
  Watch watch() const;
  std::vector<double> probe_temperatures() const;
  std::vector<CellField> cell_fields() const;
  Outcome measure() const;

  const Case& setup_;
  fv::Mesh mesh_;
  CellProbes probes_;
  Energy energy_;
};

}  // namespace sprue::heat
