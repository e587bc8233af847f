#pragma once

#include <memory>

#include "core/partition/part.hpp"
#include "physics/common/physics.hpp"

namespace sprue::driver {

struct Refinement {
  int levels = 0;
  Place place = {};
};

/// A Model taken through the stages between reading and solving: prepare, partition, refine, and onto the device.
class SetUp {
 public:
  /// Collective. Only the root's `mesh` counts. It borrows the Model.
  SetUp(const Model& model, HostMesh mesh, const Refinement& refinement, const Communicator& comm, Log& log);
  SetUp(const SetUp&) = delete;
  SetUp& operator=(const SetUp&) = delete;
  ~SetUp();

  /// The mesh that the simulation's fields are on.
  const Part& part() const { return simulation_->own_part() != nullptr ? *simulation_->own_part() : part_; }
  Simulation& simulation() { return *simulation_; }

 private:
  Part part_;
  std::unique_ptr<Domain> domain_;
  std::unique_ptr<Simulation> simulation_;
};

}  // namespace sprue::driver
