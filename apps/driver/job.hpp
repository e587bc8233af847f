#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "apps/driver/deck.hpp"
#include "apps/driver/kept_mesh.hpp"
#include "apps/driver/set_up.hpp"
#include "apps/driver/stage_times.hpp"

namespace sprue::driver {

/// What the runs of a study hand on to one another.
struct Kept {
  KeptMesh mesh;
  KeptGround ground;
};

/// A deck taken as far as it can go without solving. All of it is collective.
class Job {
 public:
  struct Setting {
    std::filesystem::path folder;  ///< the deck's
    StageTimes* times = nullptr;
    Kept* kept = nullptr;
    bool lists_groups = false;
    /// For a copy of the case on another mesh: a factor on its cells' length, and the refinements of that.
    double coarseness = 1;
    std::optional<int> refinements = {};
  };

  /// It borrows the deck.
  Job(const Deck& deck, const Setting& setting, const Communicator& comm, Log& log);

  const Deck& deck() const { return deck_; }
  /// The mesh that the fields are on; null if there are none.
  const Part* part() const { return set_up_ != nullptr ? &set_up_->part() : without_mesh_->own_part(); }
  /// Of the one that the deck's `mesh` gave, over all ranks.
  MeshSize given_size() const;
  Simulation& simulation() const { return set_up_ != nullptr ? set_up_->simulation() : *without_mesh_; }
  /// Tells the mesh as it was loaded from all others.
  const std::string& mesh_digest() const { return mesh_digest_; }
  std::vector<std::string> describe() const { return simulation().describe(); }

  /// The physics' results, with `warnings` and any `mesh`.
  Results solve(Recorder& recorder, Log& log);

 private:
  void set_up_on_mesh(const Setting& setting, Log& log);

  const Deck& deck_;
  Communicator comm_;
  std::unique_ptr<Model> model_;
  std::unique_ptr<SetUp> set_up_;
  std::unique_ptr<Simulation> without_mesh_;
  std::string mesh_digest_;
  GlobalIndex nodes_ = 0;
  GlobalIndex cells_ = 0;
};

}  // namespace sprue::driver
