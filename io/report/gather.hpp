#pragma once

#include "core/base/communicator.hpp"
#include "core/results/results.hpp"
#include "io/report/picture.hpp"

namespace sprue::report {

/// Of a vector, its length.
double value_in_cell(const CellField& field, Index cell);

/// Collective. Makes one picture of at most `bytes` from those that `portray` gave the ranks, with the fields' values
/// in its tables. Each rank coarsens its own before it sends it. Only the root's result holds anything.
Picture gather(Picture mine, const std::vector<NodeField>& fields, const std::vector<const CellField*>& cell_fields,
               double bytes, const Communicator& comm);

}  // namespace sprue::report
