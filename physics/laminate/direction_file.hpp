#pragma once

#include <string>
#include <unordered_map>

#include "core/base/error.hpp"
#include "core/base/vec3.hpp"

namespace sprue::laminate {

/// Unit vectors, by the cell's number in the mesh file.
using CellDirections = std::unordered_map<GlobalIndex, Vec3>;

/// Reads the bytes of a CSV file with rows of cell, x, y and z. Commas, semicolons, tabs or spaces may part the values,
/// and with the last three the decimal mark may be a comma. Lines of words above the rows are skipped, but a header
/// that names those columns may put them in any order, and among others. `file` is for messages.
CellDirections parse_directions(const std::string& bytes, const std::string& file);

}  // namespace sprue::laminate
