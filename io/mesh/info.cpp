#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/geometry/listing.hpp"
#include "core/mesh/description.hpp"
#include "core/mesh/merge.hpp"
#include "core/mesh/quality.hpp"
#include "core/mesh/survey.hpp"
#include "core/mesh/tidy.hpp"
#include "io/mesh/formats.hpp"
#include "io/mesh/load.hpp"

namespace sprue::io {
namespace {

constexpr Index most_listed = 5;

std::string describe_place(const HostMesh& mesh, Format format) {
  const Bounds bounds = bounds_of(mesh.points);
  std::string text = fmt::format("It reaches from {} to {}", words::position(bounds.low), words::position(bounds.high));
  if (format == Format::step) return text + ".\n";
  text += ", with its coordinates taken as metres.\n";
  if (is_implausible_size(bounds.longest_side(), false))
    text += "That size is unlikely: a deck should give their unit as mesh.unit.\n";
  return text;
}

std::string describe_groups(const HostMesh& mesh) {
  if (mesh.groups.empty()) return "\nGroups: none\n";
  return fmt::format("\nGroups:\n{}\n", fmt::join(list_groups(mesh, true), "\n"));
}

std::string describe_entities(const std::vector<Entity>& entities) {
  std::vector<std::array<std::string, 2>> rows;
  rows.reserve(entities.size());
  for (const auto& [name, extent] : entities) rows.push_back({name, describe(extent)});
  return fmt::format("\nCAD entities, each of which is a group:\n{}\n", fmt::join(aligned(rows), "\n"));
}

std::string describe_thinnest_gap(const HostMesh& mesh) {
  const std::vector<Gap> gaps = find_gaps(mesh, false);
  if (gaps.empty()) return "";
  const Gap& gap =
      *std::min_element(gaps.begin(), gaps.end(), [](const Gap& a, const Gap& b) { return a.width < b.width; });
  return fmt::format("Thinnest gap: about {}, at {}\n", words::length(gap.width), words::position(gap.middle));
}

std::string describe_pieces(const std::vector<Piece>& pieces) {
  std::string text = fmt::format("\nSeparate pieces: {}\n", words::count(count_of(pieces)));
  if (pieces.size() == 1) return text;
  for (Index k = 0; k < std::min(count_of(pieces), most_listed); ++k)
    text += fmt::format("  {} from {} to {}\n", words::count(pieces[k].cell_count, "cell"),
                        words::position(pieces[k].bounds.low), words::position(pieces[k].bounds.high));
  if (count_of(pieces) > most_listed)
    text += fmt::format("  and {} more\n", words::count(count_of(pieces) - most_listed));
  return text;
}

std::string describe_unmerged_nodes(const HostMesh& mesh) {
  constexpr double same_place = 1e-7;  // of the part's size
  const Index count = count_coincident_nodes(mesh, same_place * bounds_of(mesh.points).longest_side());
  return fmt::format("Unmerged nodes: {}\n", count == 0 ? "none" : words::count(count));
}

std::string describe_worst_cells(const HostMesh& mesh) {
  std::string text = "\nWorst cells (1 is regular, 0 is flat):\n";
  for (const Assessment& worst : worst_cells(mesh, most_listed))
    text += fmt::format("  {:.3f}  {}\n", worst.quality, name_and_position(mesh, worst.cell));
  return text;
}

std::string describe_faults(const MeshFile& file, const Survey& found) {
  std::string text;
  try {
    require_cells(file);
  } catch (const InputError& refusal) {
    text += fmt::format("\nA run would refuse {}\n", refusal.what());
  }
  if (found.fault)
    text += fmt::format("\nA run would refuse {}: {}.\n{}\n", file.mesh.source, found.fault->cause, found.fault->fix);
  if (found.slit) text += fmt::format("\nThere is a slit: {}.\n{}\n", found.slit->cause, found.slit->fix);
  return text;
}

}  // namespace

std::string describe_mesh_file(const std::filesystem::path& file, Log& log) {
  MeshRequest request{file};
  request.is_draft = format_of(file, {}) == Format::step;
  MeshFile read = read_mesh(request, log);
  HostMesh& mesh = read.mesh;
  if (mesh.dimension() < 2)
    return fmt::format("{}: {} and no cells\n", mesh.source, words::count(mesh.node_count(), "node")) +
           describe_groups(mesh) + describe_faults(read, {});
  const Index listed_nodes = mesh.node_count();
  const Tidied tidied = tidy(mesh);
  const Survey found = survey(mesh);
  if (request.is_draft)
    return fmt::format("{}: a {} of {}\n", mesh.source, mesh.dimension() == 2 ? "shell" : "solid",
                       describe_extent(bounds_of(mesh.points))) +
           describe_place(mesh, Format::step) + describe_entities(read.entities) +
           fmt::format("\nSeparate pieces: {}\n", found.pieces.size()) + describe_thinnest_gap(mesh) +
           describe_faults(read, found);

  std::string text =
      fmt::format("{}: {}\n", mesh.source, describe_size(mesh)) + describe_place(mesh, format_of(file, {}));
  const auto mention = [&](const char* what, Index count) {
    if (count > 0) text += fmt::format("{}: {}\n", what, words::count(count));
  };
  text += describe_groups(mesh) + describe_pieces(found.pieces) + describe_unmerged_nodes(mesh) +
          describe_thinnest_gap(mesh);
  mention("Nodes left out, since they are no cell's corner", listed_nodes - mesh.node_count());
  mention("Collapsed cells taken as simpler shapes", tidied.collapsed_cells);
  mention("Cells turned right side out", tidied.turned_cells);
  return text + describe_worst_cells(mesh) + describe_faults(read, found);
}

}  // namespace sprue::io
