#include "physics/common/labelled_mesh.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/mesh/description.hpp"
#include "core/mesh/groups.hpp"
#include "core/mesh/unions.hpp"

namespace sprue {
namespace {

std::string name_of_face(const HostMesh& mesh, CellSide side) {
  return "the face at " + words::position(centre_of(mesh, side));
}

const char* faces_are(const HostMesh& mesh) { return mesh.dimension() == 2 ? "curves" : "surfaces"; }

template <class Distance>
Vec3 furthest(const std::vector<Vec3>& points, const Distance& distance) {
  return *std::max_element(points.begin(), points.end(),
                           [&](const Vec3& a, const Vec3& b) { return distance(a) < distance(b); });
}

Vec3 normal_of_flat_mesh(const HostMesh& mesh, const Place& deck) {
  // Some formats give a coordinate only five digits.
  constexpr double flatness = 1e-4;
  const Vec3 origin = mesh.points.front();
  const Vec3 along = furthest(mesh.points, [&](const Vec3& p) { return norm(p - origin); }) - origin;
  const Vec3 across = furthest(mesh.points, [&](const Vec3& p) { return norm(cross(p - origin, along)); }) - origin;
  const Vec3 normal = normalized(cross(along, across));
  const auto height = [&](const Vec3& p) { return std::abs(dot(p - origin, normal)); };
  const Vec3 highest = furthest(mesh.points, height);
  if (height(highest) > flatness * norm(along))
    throw InputError(top_level(deck, "mesh"),
                     fmt::format("{} is a surface that is not flat: {} is {} off its plane", mesh.source,
                                 words::position(highest), words::length(height(highest))),
                     "Mesh the volume, or a flat section through it. In Gmsh, put the volume in a physical group.");
  return normal;
}

void check_regions(const HostMesh& mesh, const std::vector<GroupName>& names, const PerCell<Index>& labels) {
  for (Index label = 0; label < count_of(names); ++label) {
    if (label == default_label(names)) continue;
    const GroupName& name = names[label];
    const Group& group = find_group(mesh, name);
    bool has_cells = false;
    for (const Shape shape : mesh.cell_shapes())
      for (const Index cell : group.members[shape]) {
        has_cells = true;
        if (const Index other = labels[{shape, cell}]; other != label)
          throw InputError(name.place,
                           fmt::format("{} is in both the regions '{}' and '{}'",
                                       name_and_position(mesh, {shape, cell}), names[other].name, name.name),
                           "A cell has one material. If one group holds the other, call the larger region 'default'.");
      }
    if (!has_cells)
      throw InputError(name.place,
                       fmt::format("the group '{}' holds no cells, but {}", name.name, describe_members(group)),
                       fmt::format("A region is a group of {}.", mesh.dimension() == 2 ? "surfaces" : "volumes"));
  }
}

// The boundaries or the contacts of a deck, each by itself, so that a face in two of them shows.
class FaceGroups {
 public:
  FaceGroups(const HostMesh& mesh, const std::vector<GroupName>& names, const char* plural)
      : mesh_(mesh), names_(names), plural_(plural), all_(mesh, mesh.dimension(), names), is_used_(names.size()) {
    each_.reserve(names.size());
    for (const GroupName& name : names) each_.emplace_back(mesh, mesh.dimension(), std::vector{name});
  }

  // The label of a face that is of the right kind for these groups.
  Index take(CellSide side) {
    const Index label = all_(side);
    if (label == none) return none;
    is_used_[label] = true;
    for (Index other = label + 1; other < count_of(each_); ++other)
      if (each_[other](side) != none)
        throw InputError(names_[other].place,
                         fmt::format("{} is in both the {} '{}' and '{}'", name_of_face(mesh_, side), plural_,
                                     names_[label].name, names_[other].name),
                         "A face has one condition. List only one of the two; a boundary called 'default' takes all "
                         "outer faces that no other has.");
    return label;
  }

  // The group that holds a face of the wrong kind, or null.
  const GroupName* holder_of(CellSide side) const {
    const Index label = all_.by_element(side);
    return label == none ? nullptr : &names_[label];
  }

  // The first group, other than the label `spared`, that has taken no face; or null.
  const GroupName* unused(Index spared) const {
    for (Index label = 0; label < count_of(names_); ++label)
      if (!is_used_[label] && label != spared) return &names_[label];
    return nullptr;
  }

 private:
  const HostMesh& mesh_;
  const std::vector<GroupName>& names_;
  const char* plural_;
  SideLabels all_;
  std::vector<SideLabels> each_;
  std::vector<bool> is_used_;
};

[[noreturn]] void refuse_junction(const HostMesh& mesh, const std::vector<CellSide>& cells, const Place& deck) {
  throw InputError(
      top_level(deck, "mesh"),
      fmt::format("{} cells of {} share {}", cells.size(), mesh.source, name_of_face(mesh, cells.front())),
      "A face may have one cell on each side. Remove the sheets that branch off or overlap, or mesh the volume.");
}

[[noreturn]] void refuse_boundary(const HostMesh& mesh, const GroupName& name, const std::string& fault) {
  throw InputError(name.place, fmt::format("the group '{}' {}", name.name, fault),
                   fmt::format("A boundary is a group of {} on the outside of the mesh.", faces_are(mesh)));
}

[[noreturn]] void refuse_contact(const HostMesh& mesh, const GroupName& name, const std::string& fault) {
  throw InputError(
      name.place, fmt::format("the group '{}' {}", name.name, fault),
      fmt::format("A contact is a group of inner {}, whose nodes the cells on both sides share.", faces_are(mesh)));
}

void label_faces(const HostMesh& mesh, const LabelledGroups& groups, const Place& deck, LabelledMesh& labelled,
                 Unions& unions) {
  FaceGroups boundaries(mesh, groups.boundaries, "boundaries");
  FaceGroups contacts(mesh, groups.contacts, "contacts");
  const Index rest = default_label(groups.boundaries);
  for_each_side(mesh, [&](const std::vector<CellSide>& cells) {
    const CellSide side = cells.front();
    if (cells.size() > 2) refuse_junction(mesh, cells, deck);
    if (cells.size() == 1) {
      if (const GroupName* contact = contacts.holder_of(side))
        refuse_contact(mesh, *contact, "holds " + name_of_face(mesh, side) + ", which is on the outside of the mesh");
      const Index label = boundaries.take(side);
      labelled.outer_faces.push_back({side, label == none ? rest : label});
      return;
    }
    if (const GroupName* boundary = boundaries.holder_of(side))
      refuse_boundary(mesh, *boundary, "holds " + name_of_face(mesh, side) + ", which is inside the mesh");
    contacts.take(side);
    unions.join(side.cell(), cells[1].cell());
    if (labelled.regions[side.cell()] != labelled.regions[cells[1].cell()])
      labelled.region_borders.push_back({side, cells[1]});
  });
  if (const GroupName* boundary = boundaries.unused(rest))
    refuse_boundary(mesh, *boundary,
                    "holds no boundary faces, but " + describe_members(find_group_or_empty(mesh, *boundary)));
  if (const GroupName* contact = contacts.unused(none)) refuse_contact(mesh, *contact, "holds no inner faces");
}

void number_pieces(Unions& unions, LabelledMesh& labelled) {
  std::map<Index, Index> piece_of_root;
  for (OuterFace& face : labelled.outer_faces) {
    const auto [entry, is_new] = piece_of_root.try_emplace(unions.root(face.side.cell()), count_of(labelled.pieces));
    if (is_new) labelled.pieces.push_back(face.side.cell());
    face.piece = entry->second;
  }
}

}  // namespace

LabelledMesh label_mesh(const HostMesh& mesh, const LabelledGroups& groups, const Place& deck, Log& log) {
  if (mesh.dimension() < 2)
    throw InputError(top_level(deck, "mesh"), mesh.source + " has no surface or volume cells",
                     "Mesh the volume, or a flat section through it.");
  LabelledMesh labelled{label_cells(mesh, mesh.dimension(), groups.regions)};
  if (mesh.dimension() == 2) labelled.plane_normal = normal_of_flat_mesh(mesh, deck);
  check_regions(mesh, groups.regions, labelled.regions);
  Unions unions(mesh);
  label_faces(mesh, groups, deck, labelled, unions);
  number_pieces(unions, labelled);
  if (labelled.plane_normal) log.notice("The mesh is flat, and is taken to be one metre deep.");
  return labelled;
}

std::string name_of_piece(const HostMesh& mesh, const LabelledMesh& labelled, Index piece) {
  if (labelled.pieces.size() == 1) return "the mesh";
  return "the piece of the mesh with " + name_and_position(mesh, labelled.pieces[piece]);
}

void refuse_floating_temperature(const HostMesh& mesh, const LabelledMesh& labelled,
                                 const std::vector<ThermalCondition>& conditions, const Place& deck) {
  std::vector<bool> is_held(labelled.pieces.size());
  for (const OuterFace& face : labelled.outer_faces) {
    if (face.boundary == none) continue;
    const ThermalCondition& condition = conditions[face.boundary];
    if (condition.kind == ThermalCondition::Kind::temperature || condition.coefficient > 0) is_held[face.piece] = true;
  }
  for (Index piece = 0; piece < count_of(is_held); ++piece)
    if (!is_held[piece])
      throw InputError(
          top_level(deck, "boundaries"),
          fmt::format("nothing sets the steady temperature of {}", name_of_piece(mesh, labelled, piece)),
          "Give one of its boundaries a temperature or heat_transfer, or make the run transient with time.");
}

}  // namespace sprue
