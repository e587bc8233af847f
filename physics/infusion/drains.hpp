#pragma once

#include "physics/infusion/conditions.hpp"

namespace sprue::infusion {

/// Collective. Stops dry nodes from being drained without end. True if it has changed the conductances.
///
/// A coupling of the wrong sign draws resin from a dry node. While all resin stays in the part, the front soon passes
/// and repays that. Once resin flows through to a vent or another gate, the front may stand still while the debt
/// grows. Where `part` shows that, the wrong couplings of the nodes concerned are moved to the diagonal. This conserves
/// resin and spreads the flow a little there. Done everywhere, it would distort an anisotropic front by a quarter.
bool stop_drains(Mould& mould, const Conditions& conditions, const Snapshot& part);

}  // namespace sprue::infusion
