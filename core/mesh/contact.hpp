#pragma once

#include <vector>

#include "core/mesh/sides.hpp"

namespace sprue {

/// A side that is on the boundary by its nodes, and yet lies on or in another cell.
struct Contact {
  CellSide side;
  Element other;
};

/// The contacts of the `boundary` sides. A side touches a cell if its centre is no further from it than a small share
/// of its own cell's size. That finds seams whether or not their nodes pair up, and a rib that stands on a sheet; it
/// passes over a thin gap between thin cells, and over parts that meet only at a corner, where nothing could flow.
std::vector<Contact> find_contacts(const HostMesh& mesh, const std::vector<CellSide>& boundary);

}  // namespace sprue
