#include "physics/common/starter.hpp"

#include <cctype>
#include <iomanip>
#include <sstream>

#include <fmt/format.h>

#include "core/geometry/listing.hpp"
#include "physics/common/labelled_mesh.hpp"

namespace sprue {

std::string as_key(const std::string& name) {
  if (std::all_of(name.begin(), name.end(), [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; }))
    return name;
  std::ostringstream quoted;
  quoted << std::quoted(name);
  return quoted.str();
}

Starter starter_with(const std::vector<End>& ends) {
  Starter starter;
  for (const End& end : ends)
    if (!end.selector.empty()) starter.groups.push_back(end.name + ": " + end.selector);
  return starter;
}

std::string suggest_regions(const HostMesh& mesh, const std::string& entry) {
  constexpr int most_suggested = 12;
  const double whole = extent_of(mesh, all_cells(mesh)).measure;
  std::string text;
  int count = 0;
  for (const Group& group : mesh.groups)
    if (const Extent extent = extent_of(mesh, group);
        extent.dimension == mesh.dimension() && extent.measure < (1 - 1e-9) * whole && ++count <= most_suggested)
      text += fmt::format("  # {}: {}    # {}\n", as_key(group.names.front()), entry, describe(extent));
  return text;
}

std::array<End, 2> inlet_and_outlet(const HostMesh& mesh, const std::array<std::string, 2>& names) {
  Log quiet;
  label_mesh(mesh, {}, {mesh.source}, quiet);  // refuses a surface that is not flat
  const std::optional<End> inlet = named_end(mesh, {"inlet", "inflow", "entr"}, true);
  const std::optional<End> outlet = named_end(mesh, {"outlet", "outflow", "exit"}, true);
  if (inlet && outlet && inlet->name != outlet->name) return {*inlet, *outlet};
  return guess_ends(mesh, names);
}

}  // namespace sprue
