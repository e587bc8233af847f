#include "io/mesh/abaqus_model.hpp"

#include <fmt/format.h>

#include "core/mesh/description.hpp"
#include "core/mesh/groups.hpp"
#include "core/mesh/sides.hpp"
#include "io/mesh/text.hpp"

namespace sprue::io::abaqus {
namespace {

// How a scope's tags lead to places in the whole mesh.
struct Numbering {
  TagIndex nodes;
  ElementIndex elements;
  Index first_node;
  PerShape<Index> first_element = {};
};

Numbering append(HostMesh& whole, Scope& scope) {
  const HostMesh own = std::move(scope.mesh).finish(whole.source);
  Numbering numbering{TagIndex(own.node_tags), ElementIndex(own), whole.node_count()};
  for (const Vec3& point : own.points) whole.points.push_back(scope.placement.to_global(point));
  whole.node_tags.insert(whole.node_tags.end(), own.node_tags.begin(), own.node_tags.end());
  for (const Shape shape : all_shapes) {
    Block& block = whole.blocks[shape];
    numbering.first_element[shape] = block.size();
    for (const Index node : own.blocks[shape].nodes) block.nodes.push_back(numbering.first_node + node);
    block.tags.insert(block.tags.end(), own.blocks[shape].tags.begin(), own.blocks[shape].tags.end());
  }
  return numbering;
}

class Assembler {
 public:
  Assembler(Model& model, const std::string& source, Log& log) : model_(model), log_(log) {
    mesh_.source = source;
    for (Scope& instance : model.instances) numberings_.push_back(append(mesh_, instance));
    numberings_.push_back(append(mesh_, model.root));
    is_corner_.resize(mesh_.points.size());
    for (const Block& block : mesh_.blocks.values)
      for (const Index node : block.nodes) is_corner_[node] = true;
  }

  HostMesh finish() && {
    add_groups(model_.root, numberings_.back());
    for (Index k = 0; k < count_of(model_.instances); ++k) add_groups(model_.instances[k], numberings_[k]);
    return std::move(mesh_);
  }

 private:
  struct Contents {
    std::vector<Index> nodes;
    std::vector<Element> elements;
    std::vector<CellSide> sides;
  };

  // Returns whether any of them exist. Midside nodes are passed over.
  bool gather(const Set& set, const Members& members, const Numbering& numbering, Contents& contents) const {
    if (members.side == Members::as_nodes) {
      std::vector<Index> nodes;
      numbering.nodes.select(members.tags, nodes);
      for (const Index node : nodes)
        if (is_corner_[numbering.first_node + node]) contents.nodes.push_back(numbering.first_node + node);
      return !nodes.empty();
    }
    std::vector<Element> elements;
    numbering.elements.select(members.tags, elements);
    for (Element element : elements) {
      element.index += numbering.first_element[element.shape];
      if (members.side >= sides_of(element.shape).size())
        throw InputError(set.place, fmt::format("{} has no side {}", name_of(mesh_, element), members.side + 1),
                         "Correct the surface's face label.");
      if (members.side == Members::whole)
        contents.elements.push_back(element);
      else
        contents.sides.push_back({element.index, element.shape, static_cast<std::uint8_t>(members.side)});
    }
    return !elements.empty();
  }

  Group group_for(const Set& set, const Numbering& own) {
    Contents contents;
    std::vector<GlobalIndex> missing;
    for (const Members& members : set.members)
      if (!gather(set, members, members.instance == none ? own : numberings_[members.instance], contents))
        missing.push_back(members.tags.first);
    warn_of_missing_members(set.place, missing, log_);
    Group group = group_of(contents.elements);
    join(group, add_points(mesh_, contents.nodes));
    join(group, add_sides(mesh_, contents.sides));
    return group;
  }

  std::vector<std::string> names_in(const Scope& scope, const std::string& name) const {
    if (&scope == &model_.root) return {name};
    const auto rival = model_.root.sets.lower_bound({upper_case(name), SetKind::elements});
    if (rival != model_.root.sets.end() && rival->first.first == upper_case(name)) return {scope.name + "." + name};
    return {scope.name + "." + name, name};
  }

  // A face picked in Abaqus/CAE gives a node set on it and, under the same name, a set of the whole cells behind it.
  // Joining those two would turn a gate into a slab.
  void add_groups(const Scope& scope, const Numbering& own) {
    constexpr std::array<const char*, 3> prefixes{"elset_", "surface_", "nset_"};
    for (auto entry = scope.sets.begin(); entry != scope.sets.end();) {
      const std::string key = entry->first.first;
      std::vector<Group> namesakes;
      std::vector<std::string> distinct_names;
      for (; entry != scope.sets.end() && entry->first.first == key; ++entry) {
        const Set& set = entry->second;
        Group group = group_for(set, own);
        const auto has_same_nodes = [&](const Group& other) {
          return nodes_of(mesh_, other) == nodes_of(mesh_, group);
        };
        if (std::any_of(namesakes.begin(), namesakes.end(), has_same_nodes)) continue;
        group.names = names_in(scope, set.name);
        distinct_names.push_back(prefixes[static_cast<int>(entry->first.second)] + group.names.front());
        namesakes.push_back(std::move(group));
      }
      for (std::size_t k = 0; k < namesakes.size(); ++k) {
        if (namesakes.size() > 1) namesakes[k].names.push_back(distinct_names[k]);
        mesh_.groups.push_back(std::move(namesakes[k]));
      }
    }
  }

  const Model& model_;
  Log& log_;
  HostMesh mesh_;
  std::vector<Numbering> numberings_;  // of each instance, then of the root
  std::vector<bool> is_corner_;
};

}  // namespace

HostMesh assemble(Model model, const std::string& source, Log& log) { return Assembler(model, source, log).finish(); }

}  // namespace sprue::io::abaqus
