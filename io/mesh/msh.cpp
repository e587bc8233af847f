#include <map>
#include <set>

#include <fmt/format.h>

#include "core/mesh/groups.hpp"
#include "io/mesh/mesh_builder.hpp"
#include "io/mesh/msh_cursor.hpp"
#include "io/mesh/readers.hpp"
#include "io/mesh/text.hpp"

namespace sprue::io {
namespace {

struct ElementType {
  int code;
  Shape shape;
  int nodes;  // the corners come first
};

// clang-format off
constexpr std::array<ElementType, 35> element_types{{
    {2, Shape::triangle, 3}, {4, Shape::tetrahedron, 4}, {3, Shape::quadrilateral, 4}, {5, Shape::hexahedron, 8},
    {6, Shape::prism, 6}, {7, Shape::pyramid, 5}, {1, Shape::line, 2}, {15, Shape::point, 1},
    {8, Shape::line, 3}, {26, Shape::line, 4}, {27, Shape::line, 5}, {28, Shape::line, 6},
    {9, Shape::triangle, 6}, {20, Shape::triangle, 9}, {21, Shape::triangle, 10}, {22, Shape::triangle, 12},
    {23, Shape::triangle, 15}, {24, Shape::triangle, 15}, {25, Shape::triangle, 21},
    {16, Shape::quadrilateral, 8}, {10, Shape::quadrilateral, 9}, {36, Shape::quadrilateral, 16},
    {37, Shape::quadrilateral, 25},
    {11, Shape::tetrahedron, 10}, {29, Shape::tetrahedron, 20}, {30, Shape::tetrahedron, 35},
    {31, Shape::tetrahedron, 56},
    {19, Shape::pyramid, 13}, {14, Shape::pyramid, 14}, {18, Shape::prism, 15}, {13, Shape::prism, 18},
    {17, Shape::hexahedron, 20}, {12, Shape::hexahedron, 27}, {92, Shape::hexahedron, 64}, {93, Shape::hexahedron, 125},
}};
// clang-format on

// Gmsh numbers its entities and its physical groups afresh in each dimension: this is a dimension and a number.
using Id = std::pair<int, std::int64_t>;

// The elements of one block of a version 4 file, which all belong to one entity.
struct Run {
  Id entity;
  Shape shape;
  Index first;
  Index count;
};

// A minus only says which way round an entity is taken.
std::int64_t physical_number(std::int64_t listed) { return listed < 0 ? -std::max(listed, -INT64_MAX) : listed; }

// Groups of one name are joined. Each also answers to its number, unless that is another's name; where a number alone
// cannot tell a nameless group from others, it is called "curve_3" or the like as well.
std::vector<Group> named_groups(std::map<Id, Group>& physicals, const std::map<Id, std::string>& names) {
  constexpr std::array<const char*, 4> kinds{"point", "curve", "surface", "volume"};
  std::set<std::string> taken;
  for (const auto& [id, name] : names) {
    taken.insert(name);
    physicals.try_emplace(id);
  }
  std::map<std::int64_t, int> uses;
  for (const auto& [id, group] : physicals) ++uses[id.second];

  std::vector<Group> groups;
  std::map<std::string, std::size_t> places;
  for (auto& [id, members] : physicals) {
    const std::string number = std::to_string(id.second);
    std::string name = number;
    if (names.count(id) > 0)
      name = names.at(id);
    else if (uses[id.second] > 1 || taken.count(number) > 0)
      name = fmt::format("{}_{}", kinds[id.first], number);
    const auto [place, is_new] = places.try_emplace(name, groups.size());
    if (is_new) groups.push_back({{name}, {}});
    Group& group = groups[place->second];
    join(group, members);
    if (taken.count(number) == 0 && std::count(group.names.begin(), group.names.end(), number) == 0)
      group.names.push_back(number);
  }
  return groups;
}

class MshReader {
 public:
  MshReader(std::string_view bytes, const std::string& source) : in_(bytes, source), source_(source) {}

  MeshFile read() && {
    for (std::string_view name = in_.begin_section(); !name.empty(); name = in_.begin_section()) {
      if (read_section(name))
        in_.end_section();
      else
        in_.skip_section();
    }
    if (!has_elements_)
      throw InputError({source_}, "the file has no $Elements section",
                       "It was cut short, or saved before meshing. Mesh the part and save it again.");
    for (const Run& run : runs_)
      for (const std::int64_t number : entities_[run.entity]) {
        std::vector<Index>& members = physicals_[{run.entity.first, number}].members[run.shape];
        for (Index k = 0; k < run.count; ++k) members.push_back(run.first + k);
      }
    file_.mesh = std::move(builder_).finish(source_);
    file_.mesh.groups = named_groups(physicals_, names_);
    return std::move(file_);
  }

 private:
  // Returns whether it is one that matters.
  bool read_section(std::string_view name) {
    if (name == "$PartitionedEntities" || name == "$ParametricNodes")
      in_.refuse(fmt::format("Sprue does not read files with {}", name),
                 "Save the mesh whole and without parametric coordinates. Sprue partitions it by itself.");
    if (name == "$MeshFormat")
      read_format();
    else if (version_ == 0 && name != "$Comments")
      in_.refuse("the file does not start with $MeshFormat", "Save the mesh as MSH version 2.2 or 4.1.");
    else if (name == "$PhysicalNames")
      read_names();
    else if (name == "$Entities")
      read_entities();
    else if (name == "$Nodes")
      version_ == 2 ? read_node_list() : read_node_blocks();
    else if (name == "$Elements")
      version_ == 2 ? read_element_list() : read_element_blocks();
    else
      return false;
    has_elements_ = has_elements_ || name == "$Elements";
    return true;
  }

  void read_format() {
    const std::string_view version = in_.word();
    if (version != "4.1" && version != "2" && !starts_with(version, "2."))
      in_.refuse(fmt::format("this is MSH version {}", excerpt(version)), "Save the mesh as version 2.2 or 4.1.");
    version_ = version[0] - '0';
    const bool is_binary = in_.text_integer() != 0;
    const std::int64_t size_bytes = in_.text_integer();
    if (!is_binary) return;
    in_.rest_of_line();
    in_.set_binary(size_bytes == 4 ? 4 : 8);
    if (in_.integer() != 1 || (size_bytes != 8 && (size_bytes != 4 || version_ == 2)))
      in_.refuse("its binary numbers have another byte order or size than this machine's", "Save the mesh as text.");
  }

  int checked_dimension(std::int64_t dimension) const {
    if (dimension < 0 || dimension > 3) in_.refuse(fmt::format("{} is not a dimension", dimension));
    return static_cast<int>(dimension);
  }

  void read_names() {
    for (Index left = in_.checked_count(in_.text_integer(), 1, "names"); left > 0; --left) {
      const int dimension = checked_dimension(in_.text_integer());
      const std::int64_t number = physical_number(in_.text_integer());
      const std::string_view name = unquoted(in_.rest_of_line());
      if (!name.empty()) names_[{dimension, number}] = name;
      file_.names_a_volume = file_.names_a_volume || dimension == 3;
    }
  }

  void read_entities() {
    std::array<Index, 4> counts{};
    for (Index& count : counts) count = in_.checked_count(in_.size(), 5, "entities");
    file_.names_a_volume = file_.names_a_volume || counts[3] > 0;
    for (int dimension = 0; dimension <= 3; ++dimension)
      for (Index k = 0; k < counts[dimension]; ++k) read_entity(dimension);
  }

  void read_entity(int dimension) {
    std::set<std::int64_t>& physicals = entities_[{dimension, in_.integer()}];
    skip_reals(dimension == 0 ? 3 : 6);
    for (Index left = in_.checked_count(in_.size(), 1, "groups"); left > 0; --left)
      physicals.insert(physical_number(in_.integer()));
    if (dimension == 0) return;
    for (Index left = in_.checked_count(in_.size(), 1, "bounding entities"); left > 0; --left) in_.integer();
  }

  // Gmsh writes the box of an entity that has no extent as numbers that overflow, so these are not parsed.
  void skip_reals(int count) {
    for (int k = 0; k < count; ++k) {
      if (in_.is_binary())
        in_.real();
      else
        in_.word();
    }
  }

  Index read_list_length(const char* things) {
    const std::int64_t count = in_.text_integer();
    if (in_.is_binary()) in_.rest_of_line();
    return in_.checked_count(count, 2, things);
  }

  void read_node_list() {
    for (Index left = read_list_length("nodes"); left > 0; --left) {
      const GlobalIndex tag = in_.integer();
      builder_.add_node(tag, in_.point());
    }
  }

  Index read_block_count(const char* things) {
    const Index blocks = in_.checked_count(in_.size(), 4, "blocks");
    in_.checked_count(in_.size(), 2, things);
    in_.size();  // the least tag
    in_.size();  // the greatest
    return blocks;
  }

  void read_node_blocks() {
    std::vector<GlobalIndex> tags;
    for (Index left = read_block_count("nodes"); left > 0; --left) {
      const int dimension = checked_dimension(in_.integer());
      in_.integer();  // the entity
      const int parameters = in_.integer() != 0 ? dimension : 0;
      tags.resize(in_.checked_count(in_.size(), 4, "nodes"));
      for (GlobalIndex& tag : tags) tag = in_.size();
      for (const GlobalIndex tag : tags) {
        builder_.add_node(tag, in_.point());
        skip_reals(parameters);
      }
    }
  }

  const ElementType& read_type() {
    const std::int64_t code = in_.integer();
    for (const ElementType& type : element_types)
      if (type.code == code) return type;
    in_.refuse(fmt::format("Sprue does not know elements of type {}", code),
               "Save the mesh with elements of first or second order.");
  }

  Element read_corners(const ElementType& type, GlobalIndex tag) {
    CornerTags corners{};
    for (int k = 0; k < type.nodes; ++k) {
      const GlobalIndex node = version_ == 2 ? in_.integer() : in_.size();
      if (k < corner_count(type.shape)) corners[k] = node;
    }
    file_.has_higher_order = file_.has_higher_order || type.nodes > corner_count(type.shape);
    return builder_.add_element(type.shape, tag, corners);
  }

  // The first label is the physical group, or 0 for none.
  void read_labelled_element(const ElementType& type, GlobalIndex tag, Index labels) {
    const std::int64_t number = labels > 0 ? physical_number(in_.integer()) : 0;
    for (Index k = 1; k < labels; ++k) in_.integer();
    const Element element = read_corners(type, tag);
    if (number != 0) physicals_[{dimension_of(type.shape), number}].members[type.shape].push_back(element.index);
  }

  void read_element_list() {
    for (Index left = read_list_length("elements"); left > 0;) {
      if (!in_.is_binary()) {
        const GlobalIndex tag = in_.integer();
        const ElementType& type = read_type();
        read_labelled_element(type, tag, in_.checked_count(in_.integer(), 1, "labels"));
        --left;
        continue;
      }
      const ElementType& type = read_type();
      const Index count = in_.checked_count(in_.integer(), 1 + type.nodes, "elements");
      const Index labels = in_.checked_count(in_.integer(), 1, "labels");
      for (Index k = 0; k < count; ++k) read_labelled_element(type, in_.integer(), labels);
      left -= count;
    }
  }

  void read_element_blocks() {
    for (Index left = read_block_count("elements"); left > 0; --left) {
      const int dimension = checked_dimension(in_.integer());
      const std::int64_t entity = in_.integer();
      const ElementType& type = read_type();
      const Index count = in_.checked_count(in_.size(), 1 + type.nodes, "elements");
      for (Index k = 0; k < count; ++k) {
        const Element element = read_corners(type, in_.size());
        if (k == 0) runs_.push_back({{dimension, entity}, type.shape, element.index, count});
      }
    }
  }

  MshCursor in_;
  std::string source_;
  int version_ = 0;
  bool has_elements_ = false;
  MeshBuilder builder_;
  MeshFile file_;
  std::map<Id, std::string> names_;
  std::map<Id, Group> physicals_;
  std::map<Id, std::set<std::int64_t>> entities_;  // the physical groups of each
  std::vector<Run> runs_;
};

}  // namespace

MeshFile read_msh(std::string_view bytes, const std::string& source) { return MshReader(bytes, source).read(); }

}  // namespace sprue::io
