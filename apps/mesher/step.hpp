#pragma once

#include "apps/mesher/meshing.hpp"

namespace sprue::mesher {

/// Reads the job's STEP file in millimetres, joins its bodies if asked to, and makes a group of each entity.
void open_step(const Job& job);

/// A section for the end of an MSH file, with a line for each entity: its name, dimension, exact measure and centre.
std::string entity_section();

}  // namespace sprue::mesher
