#pragma once

#include <optional>

#include "apps/predict/trial.hpp"

namespace sprue::predict {

/// Collective. This machine, without any fitness. `thorough` takes a few seconds in place of half of one.
Machine measure_machine(const Communicator& comm, bool thorough);

/// These ranks, with their threads.
Crew crew_of(const Communicator& comm);

/// Collective. The machine's `first_launches`, before any other solve. It is 0 if no benchmark case can be meshed here.
double measure_first_launches(const std::vector<Physics>& offered, const Communicator& comm);

struct Calibration {
  Fitness fitness;
  std::vector<Timed> times;  ///< from the smallest mesh to the largest
};

/// Collective. Times the benchmark case of a physics: on its own mesh, and refined for as long as a solve should
/// take no more than `patience` seconds. Nothing, if the physics has no such case or it cannot be meshed here.
std::optional<Calibration> calibrate(const std::string& physics, const std::vector<Physics>& offered,
                                     const Machine& machine, double patience, const Communicator& comm);

}  // namespace sprue::predict
