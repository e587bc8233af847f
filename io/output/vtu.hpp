#pragma once

// VTK's XML files for unstructured grids, with raw binary data appended.

#include <filesystem>
#include <string>
#include <tuple>
#include <vector>

#include "core/partition/part.hpp"
#include "core/results/results.hpp"

namespace sprue::io {

/// The cells that `part` owns, which may be none, with the nodes that they use and the fields on both.
void write_vtu(const std::filesystem::path& path, const Part& part, const std::vector<NodeField>& fields,
               const std::vector<CellField>& cell_fields);

/// The same as VTK's Lagrange cells.
void write_vtu(const std::filesystem::path& path, const Part& part, const LagrangeField& field);

/// The file that joins `pieces`, which are named relative to it. The fields' values are not used.
void write_pvtu(const std::filesystem::path& path, const std::vector<std::string>& pieces,
                const std::vector<NodeField>& fields, const std::vector<CellField>& cell_fields);

struct Frame {
  double time = 0;   ///< s
  std::string file;  ///< relative to the collection

  auto members() { return std::tie(time, file); }
};

/// The file that ParaView plays as a series in time.
void write_pvd(const std::filesystem::path& path, const std::vector<Frame>& frames);

}  // namespace sprue::io
