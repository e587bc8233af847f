#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "core/partition/part.hpp"
#include "core/results/results.hpp"

namespace sprue::io {

/// Collective. One file in Tecplot's ASCII format, with a zone for each rank that owns cells. A vector becomes three
/// variables, and what is not finite becomes 1e30, since the format has no word for it.
void write_tecplot(const std::filesystem::path& path, const Part& part, const std::vector<NodeField>& fields,
                   const std::vector<CellField>& cell_fields, std::optional<double> time, const Communicator& comm);

}  // namespace sprue::io
