#pragma once

#include "physics/laminate/structure.hpp"

namespace sprue::laminate {

/// Reads an entry of `materials`, or a preform without a layup. `dry_compaction` is the pressure on dry fibres, Pa.
Material read_material(const Entry& entry, double dry_compaction);

/// Warns of compaction tables that end well short of what the fill will ask of them.
void check_reach_of_tables(const Material& material, double dry_compaction, Log& log);

}  // namespace sprue::laminate
