#include "core/mesh/groups.hpp"

#include <cctype>

#include <fmt/format.h>

#include "core/base/words.hpp"

namespace sprue {
namespace {

using SameName = bool (*)(const std::string&, const std::string&);

bool same_exactly(const std::string& a, const std::string& b) { return a == b; }

bool same_but_for_case(const std::string& a, const std::string& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

std::vector<const Group*> groups_called(const HostMesh& mesh, const std::string& name, SameName same) {
  std::vector<const Group*> found;
  for (const Group& group : mesh.groups)
    if (std::any_of(group.names.begin(), group.names.end(), [&](const std::string& own) { return same(own, name); }))
      found.push_back(&group);
  return found;
}

InputError unknown_name(const HostMesh& mesh, const GroupName& name) {
  const std::string cause = fmt::format("{} has no group '{}'", mesh.source, name.name);
  if (mesh.groups.empty())
    return {name.place, cause, "It has no groups at all. Name some in the program that made it."};
  std::vector<std::string> labels;
  std::vector<std::string> known;
  for (const Group& group : mesh.groups) {
    labels.push_back(label_of(group));
    known.insert(known.end(), group.names.begin(), group.names.end());
  }
  const std::optional<std::string> nearest = words::nearest(name.name, known);
  return {name.place, cause,
          (nearest ? fmt::format("Did you mean '{}'? ", *nearest) : "") + "It has " + words::list(labels) + "."};
}

InputError ambiguous_name(const HostMesh& mesh, const GroupName& name, const std::vector<const Group*>& groups) {
  std::vector<std::string> choices;
  for (const Group* group : groups) {
    const auto own = std::find_if(group->names.begin(), group->names.end(), [&](const std::string& candidate) {
      return groups_called(mesh, candidate, same_exactly).size() == 1;
    });
    choices.push_back(own == group->names.end() ? label_of(*group) : *own);
  }
  return {name.place, fmt::format("{} groups of {} answer to '{}'", groups.size(), mesh.source, name.name),
          "Say which one: " + words::list(choices, "or") + "."};
}

}  // namespace

bool contains(const Group& group, Element element) {
  const std::vector<Index>& members = group.members[element.shape];
  return std::binary_search(members.begin(), members.end(), element.index);
}

bool is_empty(const Group& group) {
  return std::all_of(all_shapes.begin(), all_shapes.end(), [&](Shape shape) { return group.members[shape].empty(); });
}

void join(Group& group, const Group& other) {
  for (const Shape shape : all_shapes) {
    std::vector<Index>& members = group.members[shape];
    members.insert(members.end(), other.members[shape].begin(), other.members[shape].end());
    sort_unique(members);
  }
}

std::string label_of(const Group& group) {
  if (group.names.size() < 2) return words::list(group.names);
  return fmt::format("{} ({})", group.names.front(), fmt::join(group.names.begin() + 1, group.names.end(), ", "));
}

bool has_group(const HostMesh& mesh, const std::string& name) {
  return !groups_called(mesh, name, same_but_for_case).empty();
}

const Group& find_group_or_empty(const HostMesh& mesh, const GroupName& name) {
  std::vector<const Group*> found = groups_called(mesh, name.name, same_exactly);
  if (found.empty()) found = groups_called(mesh, name.name, same_but_for_case);
  if (found.empty()) throw unknown_name(mesh, name);
  if (found.size() > 1) throw ambiguous_name(mesh, name, found);
  return *found.front();
}

const Group& find_group(const HostMesh& mesh, const GroupName& name) {
  const Group& group = find_group_or_empty(mesh, name);
  if (is_empty(group))
    throw InputError(name.place,
                     fmt::format("the group '{}' of {} holds nothing that is on a cell", name.name, mesh.source),
                     "Make it share its nodes with the cells: in Gmsh, embed the point or curve in the surface.");
  return group;
}

}  // namespace sprue
