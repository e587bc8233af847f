#pragma once

#include <string>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/vec3.hpp"
#include "core/mesh/shape.hpp"

namespace sprue {

/// The elements of one shape.
struct Block {
  std::vector<Index> nodes;       ///< the corners of each element in turn
  std::vector<GlobalIndex> tags;  ///< each element's number in the file, for messages

  Index size() const { return count_of(tags); }
};

/// A named set of elements, of any dimensions. A set of nodes is held as point elements. Groups may overlap.
struct Group {
  std::vector<std::string> names;        ///< all that it answers to, the most telling first: "patch1", "set_2"
  PerShape<std::vector<Index>> members;  ///< ascending places in each block
};

/// A mesh in the host's memory, in metres. Its cells are the elements of the highest dimension; the others are
/// there only to be members of groups.
struct HostMesh {
  std::string source;  ///< the file's name, for messages
  std::vector<Vec3> points;
  std::vector<GlobalIndex> node_tags;  ///< each node's number in the file, for messages
  PerShape<Block> blocks;
  std::vector<Group> groups;

  /// 2 for a shell, wherever it lies in space, and 3 for a solid.
  int dimension() const;
  /// The shapes that have the mesh's dimension, whether or not their blocks hold anything.
  std::vector<Shape> cell_shapes() const;
  Index node_count() const { return count_of(points); }
  Index cell_count() const;

  const Index* corners(Shape shape, Index element) const {
    return blocks[shape].nodes.data() + static_cast<Offset>(element) * corner_count(shape);
  }
  /// The mean of an element's corners.
  Vec3 centre(Shape shape, Index element) const;
};

/// The shapes of one dimension.
std::vector<Shape> shapes_of_dimension(int dimension);

/// A group as a deck names it.
struct GroupName {
  std::string name;
  Place place = {};
};

/// The group that answers to `name`. An unknown or ambiguous name is an InputError that lists the mesh's names, and
/// so is an empty group.
const Group& find_group(const HostMesh& mesh, const GroupName& name);
/// The same for one rank's part of a mesh, where a group may well have no members.
const Group& find_group_or_empty(const HostMesh& mesh, const GroupName& name);

/// The corners of all of a group's members, ascending and each once.
std::vector<Index> nodes_of(const HostMesh& mesh, const Group& group);

}  // namespace sprue
