#pragma once

#include <filesystem>

#include "apps/driver/deck.hpp"
#include "apps/predict/fit.hpp"

namespace sprue::predict {

/// A deck's case on another mesh than its own.
struct Variant {
  double coarseness = 1;  ///< a factor on the length of its cells
  int refinements = 0;    ///< of that mesh, in place of the deck's
};

/// The physics' laws for the deck's case on a mesh of this size.
Load load_by_law(const driver::Deck& deck, const MeshSize& size);

struct Trial {
  Timed timed;  ///< with the work and the arrays as they were counted
  bool converged = false;
};

/// Collective. Solves it, and writes nothing. `folder` is the deck's.
Trial run_trial(const driver::Deck& deck, const std::filesystem::path& folder, const Variant& variant,
                const Communicator& comm);

}  // namespace sprue::predict
