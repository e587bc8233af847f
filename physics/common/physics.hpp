#pragma once

// What the driver knows of a physics. It passes through three states: declared, read from a deck, set up on a mesh.
// One that needs no mesh leaves out the second.

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/communicator.hpp"
#include "core/base/log.hpp"
#include "core/geometry/needs.hpp"
#include "core/input/entry.hpp"
#include "core/mesh/host_mesh.hpp"
#include "core/partition/bands.hpp"
#include "core/results/recorder.hpp"
#include "core/results/results.hpp"
#include "physics/common/cost.hpp"

namespace sprue {

class Domain;
struct Part;

/// What a case without a mesh would take on the ranks that it is set up on, from a short trial of it.
struct Forecast {
  double seconds = 0;        ///< of its kernels
  double host_seconds = 0;   ///< of work that more ranks shorten, and more threads do not
  double device_bytes = 0;   ///< that more ranks share
  double bytes_of_each = 0;  ///< on the host of every rank
  double pieces = 1;         ///< of work: more cores than this do not help
};

/// A case on its mesh, checked in full and ready to solve.
class Simulation {
 public:
  virtual ~Simulation() = default;

  /// The case in words, a line each.
  virtual std::vector<std::string> describe() const = 0;
  /// Collective. A solver that fails returns what it has, with `converged` false.
  virtual Results solve(Recorder& recorder, Log& log) = 0;
  /// The mesh that the fields are on, if it made one of its own.
  virtual const Part* own_part() const { return nullptr; }
  /// Collective. For `sprue predict`, where there is no Model to tell the cost.
  virtual std::optional<Forecast> forecast() { return std::nullopt; }
};

/// A case as the deck gives it, in SI.
class Model {
 public:
  virtual ~Model() = default;

  /// The balls that a mesh which is made for it must resolve.
  virtual std::vector<MeshNeeds::Spot> spots() const { return {}; }
  /// For `sprue predict`, and to refuse what cannot fit.
  virtual Cost cost(const MeshSize& size) const = 0;
  /// On the root alone, before the mesh is cut: checks the case against the mesh, and may improve the mesh.
  virtual void prepare(HostMesh& mesh, Log& log) const = 0;
  /// On the root alone: the classes of cells that every rank should have a share of.
  virtual Bands bands(const HostMesh& /*mesh*/) const { return {}; }
  /// Collective. The Simulation borrows this Model and the Domain.
  virtual std::unique_ptr<Simulation> set_up(const Domain& domain, Log& log) const = 0;
};

/// A physics' part of a first deck, in YAML with comments.
struct Starter {
  std::vector<std::string> groups = {};  ///< a line for each entry of `mesh.groups`
  std::string text = {};                 ///< all but `physics` and `mesh`
};

/// What a physics without a mesh is handed.
struct Premises {
  Communicator comm;
  double speed = 1;  ///< of this rank, beside the others'
  /// Reads a YAML file that the deck names.
  Section (*read_yaml)(const std::string& file, const Place& named_at) = nullptr;
};

struct Physics {
  std::string name;
  /// The deck's top-level keys, apart from `physics`, `mesh`, `output`, `checkpoint` and `study`.
  std::vector<Key> keys;
  std::unique_ptr<Model> (*read)(const Entry& deck, Log& log);
  /// Those of all its cases.
  MeshNeeds mesh_needs = {};
  /// For `sprue new`; it may be null.
  Starter (*start_deck)(const HostMesh& mesh) = nullptr;
  /// Collective. It takes the place of `read` where the deck has no `mesh`.
  std::unique_ptr<Simulation> (*set_up)(const Entry& deck, const Premises& premises, Log& log) = nullptr;

  bool has_mesh() const { return set_up == nullptr; }
};

}  // namespace sprue
