#pragma once

#include "physics/infusion/air.hpp"

namespace sprue::infusion {

/// Whether resin flows through while dry nodes are drained. If not, there is no need to stop them.
bool may_drain_without_end(const Snapshot& part);

/// Collective. Stops dry nodes from being drained without end. True if it has changed the conductances' `values`.
///
/// A coupling of the wrong sign draws resin from a dry node. While all resin stays in the part, the front soon passes
/// and repays that. Once resin flows through to a vent or another gate, the front may stand still while the debt
/// grows. Where `part` shows that, the wrong couplings of the nodes concerned are moved to the diagonal. This conserves
/// resin and spreads the flow a little there. Done everywhere, it would distort an anisotropic front by a quarter.
bool stop_drains(const Mould& mould, const Conditions& conditions, const Air& air, const Snapshot& part,
                 const Out<double>& values);

}  // namespace sprue::infusion
