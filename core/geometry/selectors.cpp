#include "core/geometry/selectors.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/geometry/skin.hpp"
#include "core/mesh/groups.hpp"
#include "core/mesh/unions.hpp"

namespace sprue {
namespace {

// Shares of the part's size. Some formats give a coordinate only five digits.
constexpr double same_place = 2e-5;
constexpr double doubtful_distance = 0.1;
constexpr double hopeless_distance = 1;
// A side is in a plane only if its corners are off it by less than this share of its own size too.
constexpr double flatness = 0.05;

constexpr const char* about_units = "A position is in metres unless it carries a unit.";

char axis_name(int axis) { return static_cast<char>('x' + axis); }

Bounds bounds_of(const HostMesh& mesh, CellSide side) { return sprue::bounds_of(positions_of(mesh, side)); }

double coordinate_of(const Plane& plane, const Bounds& part) {
  if (plane.level == Plane::Level::coordinate) return plane.coordinate;
  return (plane.level == Plane::Level::min ? part.low : part.high)[plane.axis];
}

class Finder {
 public:
  Finder(HostMesh& mesh, bool has_entities, Log& log)
      : mesh_(mesh),
        has_entities_(has_entities),
        log_(log),
        bounds_(sprue::bounds_of(mesh.points)),
        boundary_(boundary_of(mesh)) {}

  Group find(const Selector& selector) {
    using Kind = Selector::Kind;
    if (selector.kind == Kind::plane) return in_plane(selector);
    if (selector.kind == Kind::box) return in_box(selector);
    const int dimension = selector.kind == Kind::solid_at ? 3 : selector.kind == Kind::face_at ? 2 : 1;
    const Vec3& point = selector.points.front();
    Group found = selector.kind == Kind::edge_between               ? edge_through(selector)
                  : has_entities_ && dimension <= mesh_.dimension() ? entity_at(selector, dimension)
                  : dimension == 3                                  ? piece_at(point)
                  : dimension == 2                                  ? skin().patch_at(point)
                                                                    : skin().edge_at(point);
    if (is_empty(found))
      throw InputError(selector.place, mesh_.source + " is smooth and closed, so it has no edge",
                       "Place it with a box, or by 'at' and 'radius'.");
    for (const Vec3& given : selector.points) check_distance(selector, given, nearest_in(mesh_, found, given));
    return found;
  }

 private:
  Skin& skin() { return skin_ ? *skin_ : skin_.emplace(mesh_); }
  const char* sides_are() const { return mesh_.dimension() == 2 ? "free edge" : "outer face"; }

  Group in_plane(const Selector& selector) {
    std::vector<CellSide> sides = sides_in(mesh_, boundary_, selector.plane);
    if (!sides.empty() && bounds_.size()[selector.plane.axis] <= same_place * bounds_.longest_side())
      log_.warn(
          fmt::format("{}: all of {} lies in this plane, so it takes the whole rim. For one edge, name another axis.",
                      to_string(selector.place), mesh_.source));
    if (!sides.empty()) return add_sides(mesh_, sides);
    const PerCell<Index> kinds = kinds_of_cells(mesh_);
    for_each_side(mesh_, [&](const std::vector<CellSide>& both) {
      if (kinds[both.front().cell()] != kinds[both.back().cell()]) sides.push_back(both.front());
    });
    sides = sides_in(mesh_, sides, selector.plane);
    if (sides.empty()) refuse_plane(selector);
    return add_sides(mesh_, sides);
  }

  [[noreturn]] void refuse_plane(const Selector& selector) const {
    const int axis = selector.plane.axis;
    const double wanted = coordinate_of(selector.plane, bounds_);
    double nearest = Bounds::far;
    for (const CellSide side : boundary_)
      if (const Bounds own = bounds_of(mesh_, side); own.size()[axis] <= same_place * own.longest_side() &&
                                                     std::abs(own.low[axis] - wanted) < std::abs(nearest - wanted))
        nearest = own.low[axis];
    const auto in_words = [&](double coordinate) {
      return fmt::format("{} = {}", axis_name(axis), words::length(coordinate));
    };
    const std::string cause =
        fmt::format("no {} of {} lies in the plane {}", sides_are(), mesh_.source, in_words(wanted));
    if (nearest < Bounds::far)
      throw InputError(selector.place, fmt::format("{}; the nearest that has one is {}", cause, in_words(nearest)),
                       fmt::format("Give that coordinate, or min or max. {}", about_units));
    throw InputError(selector.place,
                     fmt::format("{}, nor in any like it from {} to {}", cause, in_words(bounds_.low[axis]),
                                 in_words(bounds_.high[axis])),
                     fmt::format("Take another axis, or place a curved or slanting one with {}.",
                                 mesh_.dimension() == 2 ? "edge_at" : "face_at"));
  }

  // The boundary in the box comes with its cells, so that the group may serve as either. A thin box has only that.
  Group in_box(const Selector& selector) {
    const Bounds box = sprue::bounds_of(selector.points);
    const auto holds = [&](const Vec3& point) { return box.distance_to(point) <= 1e-9 * bounds_.longest_side(); };
    Group found;
    for_each_cell(mesh_, [&](Element cell) {
      if (holds(mesh_.centre(cell.shape, cell.index))) found.members[cell.shape].push_back(cell.index);
    });
    std::vector<CellSide> sides;
    for (const CellSide side : boundary_)
      if (holds(centre_of(mesh_, side)) && (is_empty(found) || contains(found, side.cell()))) sides.push_back(side);
    join(found, add_sides(mesh_, sides));
    if (!is_empty(found)) return found;
    const Element cell = nearest_in(mesh_, all_cells(mesh_), (box.low + box.high) / 2).element;
    const Vec3 centre = mesh_.centre(cell.shape, cell.index);
    throw InputError(selector.place,
                     fmt::format("no cell has its centre in the box; the nearest is at {}, {} outside it",
                                 words::position(centre), words::length(box.distance_to(centre))),
                     fmt::format("Move or widen the box, or make the cells finer. {}", about_units));
  }

  Group entity_at(const Selector& selector, int dimension) {
    std::vector<std::pair<double, const Group*>> ranked;
    for (const Group& group : mesh_.groups)
      if (entity_dimension(group) == dimension && !is_empty(group))
        ranked.emplace_back(nearest_in(mesh_, group, selector.points.front()).distance, &group);
    if (ranked.empty()) return {};
    std::sort(ranked.begin(), ranked.end());
    const std::string& name = ranked[0].second->names.front();
    if (ranked.size() > 1 && ranked[1].first - ranked[0].first <= 1e-9 * bounds_.longest_side() &&
        ranked[0].first <= hopeless_distance * bounds_.longest_side())
      log_.warn(
          fmt::format("{} is as near to {} as to {}, which it takes. Move it to the middle of the one that you mean.",
                      to_string(selector.place), ranked[1].second->names.front(), name));
    return {{}, ranked[0].second->members};
  }

  Group piece_at(const Vec3& point) const {
    Unions pieces(mesh_);
    const PerCell<Index> kinds = kinds_of_cells(mesh_);
    for_each_side(mesh_, [&](const std::vector<CellSide>& sides) {
      for (const CellSide side : sides)
        if (kinds[side.cell()] == kinds[sides.front().cell()]) pieces.join(side.cell(), sides.front().cell());
    });
    const Index wanted = pieces.root(nearest_in(mesh_, all_cells(mesh_), point).element);
    Group found;
    for_each_cell(mesh_, [&](Element cell) {
      if (pieces.root(cell) == wanted) found.members[cell.shape].push_back(cell.index);
    });
    return found;
  }

  Group edge_through(const Selector& selector) {
    Group found = skin().edge_through(selector.points);
    if (!is_empty(found)) return found;
    std::vector<std::string> nearest;
    for (const Vec3& point : {selector.points.front(), selector.points.back()})
      if (const Group edge = skin().edge_at(point); !is_empty(edge))
        nearest.push_back(words::position(nearest_in(mesh_, edge, point).position));
    if (nearest.empty()) return {};
    throw InputError(selector.place,
                     fmt::format("no stretch of a {} edge joins the points; the edges nearest to them pass {}",
                                 mesh_.dimension() == 2 ? "free" : "sharp", words::list(nearest)),
                     fmt::format("Put them on one outline, and more than a cell apart. {}", about_units));
  }

  void check_distance(const Selector& selector, const Vec3& point, const Nearest& nearest) const {
    if (nearest.distance <= doubtful_distance * bounds_.longest_side()) return;
    const std::string cause = fmt::format("{} is {} from the nearest that it could mean, at {}", words::position(point),
                                          words::length(nearest.distance), words::position(nearest.position));
    if (nearest.distance > hopeless_distance * bounds_.longest_side())
      throw InputError(selector.place, cause, fmt::format("Move it onto the part. {}", about_units));
    log_.warn(fmt::format("{}: {}.", to_string(selector.place), cause));
  }

  HostMesh& mesh_;
  bool has_entities_;
  Log& log_;
  Bounds bounds_;
  std::vector<CellSide> boundary_;
  std::optional<Skin> skin_;
};

}  // namespace

std::vector<CellSide> sides_in(const HostMesh& mesh, const std::vector<CellSide>& sides, const Plane& plane) {
  const Bounds part = sprue::bounds_of(mesh.points);
  const double coordinate = coordinate_of(plane, part);
  std::vector<CellSide> found;
  for (const CellSide side : sides) {
    const Bounds own = bounds_of(mesh, side);
    const double off = std::max(own.high[plane.axis] - coordinate, coordinate - own.low[plane.axis]);
    if (off <= std::min(same_place * part.longest_side(), flatness * own.longest_side())) found.push_back(side);
  }
  return found;
}

std::optional<int> entity_dimension(const Group& group) {
  constexpr std::array<std::string_view, 3> kinds{"edge_", "face_", "solid_"};
  const std::string& name = group.names.front();
  for (std::size_t k = 0; k < kinds.size(); ++k)
    if (name.rfind(kinds[k], 0) == 0 && name.find_first_not_of("0123456789", kinds[k].size()) == std::string::npos)
      return static_cast<int>(k) + 1;
  return {};
}

// They are all found before any is added, so that none depends on another.
void add_placed_groups(HostMesh& mesh, const std::vector<PlacedGroup>& groups, bool has_entities, Log& log) {
  if (groups.empty()) return;
  Finder finder(mesh, has_entities, log);
  std::vector<Group> found;
  for (const auto& [name, selectors] : groups) {
    if (name.name == "default" || has_group(mesh, name.name))
      throw InputError(name.place,
                       name.name == "default" ? "'default' stands for all that no group has"
                                              : fmt::format("{} has a group '{}' already", mesh.source, name.name),
                       "Give this one another name.");
    Group& group = found.emplace_back(Group{{name.name}, {}});
    for (const Selector& selector : selectors) join(group, finder.find(selector));
  }
  mesh.groups.insert(mesh.groups.end(), found.begin(), found.end());
}

}  // namespace sprue
