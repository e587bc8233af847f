#pragma once

#include <cstdint>
#include <vector>

#include "physics/infusion/air.hpp"
#include "physics/infusion/spill.hpp"

namespace sprue::infusion {

/// The search for the nodes that are wet at the end of one step. With u the impulse, the room left is
///
///     room = load + K u,     u >= floor,   room >= 0,   (u - floor) room = 0.
///
/// The load is the room at the start, and all that does not depend on u. The floor is 0 but in a pocket.
/// Each solve gives the u that fills a trial set exactly; nodes with negative room must join it, and nodes with a
/// u below the floor must leave. Nodes that were wet at the start stay wet. Everything here is collective.
class WetSet {
 public:
  WetSet(const Mould& mould, const Air& air, Front front);

  /// Starts a search from `guess`. The conditions and `start` must outlive it, and the floor may change on the way.
  void begin(const Conditions& conditions, const Snapshot& start, const In<double>& load, const In<double>& floor,
             const In<Flag>& guess);

  /// Moves to the set that `impulse` calls for. False if the present set has been solved for and is the answer.
  bool revise(const In<double>& impulse);

  /// Covers the ghosts too, and lasts until the next revision.
  In<Flag> wet() const { return wet_; }
  /// While the set is still moving, a rough solve tells enough. The answer always rests on an exact one.
  bool is_rough() const { return method_ == Method::rough_spill; }
  GlobalIndex fingerprint() const { return tried_.back(); }

 private:
  // Couplings of the wrong sign might let a search go round in circles. When a set comes up again, the next and more
  // cautious of these takes over; the last cannot circle.
  enum class Method : std::uint8_t { rough_spill, spill, add_and_remove, add_only };

  void set_room(const In<double>& impulse, const In<Flag>& wet, const Out<double>& room) const;
  In<double> present_room(const In<double>& impulse);
  bool is_settled(const In<double>& impulse);
  bool polish();
  void propose(const In<double>& impulse);
  void leave_one_dry(const SealedCircuit& circuit, const In<double>& room);

  const Mould& mould_;
  const Air& air_;
  Front front_;
  Spill spill_;
  const Conditions* conditions_ = nullptr;
  const Snapshot* start_ = nullptr;
  In<double> load_;
  In<double> floor_;
  Method method_ = Method::spill;
  std::vector<GlobalIndex> tried_;
  Out<Flag> wet_;
  Out<Flag> proposed_;
  Out<double> room_;
  bool has_room_ = false;  ///< whether `room_` is that of the impulse under revision
  Out<double> spilt_room_;
  Out<double> clipped_;
};

}  // namespace sprue::infusion
