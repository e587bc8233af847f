#include "io/mesh/sizing.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/geometry/gaps.hpp"
#include "core/mesh/groups.hpp"
#include "core/mesh/tidy.hpp"

namespace sprue::io {
namespace {

// Unless the deck gives a size, a part without gaps gets about so many cells, and so many round a circle.
constexpr double plain_cells = 25000;
constexpr double cells_a_turn = 32;
// Its gaps get no more than this, which take about a minute to mesh and to solve.
constexpr double most_cells_in_gaps = 300000;
// Gmsh would need hours, and more memory than most machines have.
constexpr double most_cells_of_group = 5e7;

constexpr double cells_a_radius = 4;
constexpr double cells_along_stretch = 20;
// A draft's facets may be off a curved face by this share of their size.
constexpr double sag = 0.04;

// About how many cells of a size Gmsh puts into a length, an area or a volume.
double cells_in(double measure, int dimension, double size) {
  constexpr std::array<double, 4> of_unit_cell{1, 1, 0.433, 0.21};
  return measure / (of_unit_cell[dimension] * std::pow(size, dimension));
}

// Two digits are enough, and easy to copy into a deck.
double rounded(double size) {
  const double place = std::pow(10, std::floor(std::log10(size)) - 1);
  return std::round(size / place) * place;
}

class Planner {
 public:
  Planner(const Entry& mesh, const MeshNeeds& needs, MeshRequest& request, Log& log)
      : mesh_(mesh),
        needs_(needs),
        request_(request),
        log_(log),
        groups_(read_placed_groups(mesh["groups"])),
        is_step_(format_of(request.file, request.named_at) == Format::step) {}

  void plan() {
    const Entry size = mesh_["size"];
    if (!size.given() && !is_step_) return;
    if (size.given() && !size.is_table()) request_.size = size.number();
    const std::vector<Entry> by_group = size.entries();
    for (const Entry& entry : by_group)
      if (entry.name() == "default") request_.size = entry.number();
    if (!request_.size && is_step_) follow_geometry();
    for (const Entry& entry : by_group)
      if (entry.name() != "default") follow_group(entry);
    for (const MeshNeeds::Spot& spot : needs_.spots) follow_spot(spot);
    for (const PlacedGroup& group : groups_)
      for (const Selector& selector : group.selectors)
        if (selector.kind == Selector::Kind::edge_between) mark_ends(selector.points);
  }

 private:
  HostMesh& draft() {
    if (draft_) return *draft_;
    MeshRequest request = request_;
    request.is_draft = true;
    request.size = request.cells_a_turn = {};
    request.sources = {};
    Log quiet;
    MeshFile file = read_mesh(request, quiet);
    require_cells(file);
    tidy(file.mesh);
    return draft_.emplace(std::move(file.mesh));
  }

  bool is_finer(double size) const { return size < request_.size.value_or(Bounds::far); }
  void add(const Simplices& simplices, double size, double reach = 0) {
    for (const Simplex& simplex : simplices)
      if (is_finer(size)) request_.sources.push_back({simplex, size, reach});
  }
  void add(const Vec3& point, double size, double reach) { add({1, {Simplex{1, {point}}}}, size, reach); }
  // Each refinement halves the cells afterwards.
  double before_refining(double size) const { return std::ldexp(size, mesh_["refine"].integer()); }

  void follow_geometry() {
    const Extent whole = extent_of(draft(), all_cells(draft()));
    request_.size = rounded(std::pow(cells_in(whole.measure, whole.dimension, 1) / plain_cells, 1.0 / whole.dimension));
    request_.cells_a_turn = cells_a_turn;
    const std::vector<Gap> gaps = find_gaps(draft(), needs_.has_regions);
    const double across = affordable_cells_across(gaps, whole.dimension);
    double thinnest = Bounds::far;
    for (const Gap& gap : gaps) {
      add(simplices_of(draft(), gap.wall), gap.width / across, gap.width / 2);
      thinnest = std::min(thinnest, gap.width);
    }
    const std::string in_gaps = is_finer(thinnest / across) ? fmt::format(", and {} in the thinnest gap, of {}",
                                                                          words::length(rounded(thinnest / across)),
                                                                          words::length(rounded(thinnest)))
                                                            : "";
    log_.notice(
        fmt::format("With no mesh.size for the whole, cells are up to {}{}.", words::length(*request_.size), in_gaps));
  }

  double affordable_cells_across(const std::vector<Gap>& gaps, int dimension) const {
    double cells = 0;
    for (const Gap& gap : gaps)
      if (const double size = gap.width / needs_.cells_across; is_finer(size))
        cells += cells_in(measure_of(*draft_, {gap.wall}) * gap.width / 2, dimension, size);
    return needs_.cells_across * std::min(1.0, std::pow(most_cells_in_gaps / cells, 1.0 / dimension));
  }

  // A box may be too small to hold a cell of the draft, so it is a source itself.
  void follow_group(const Entry& entry) {
    if (entry.number() > request_.size.value_or(Bounds::far))
      log_.notice(to_string(entry.place()) + " is not used: no cell is larger than the default.");
    const auto placed = std::find_if(groups_.begin(), groups_.end(),
                                     [&](const PlacedGroup& group) { return group.name.name == entry.name(); });
    if (placed != groups_.end()) {
      PlacedGroup rest{placed->name, {}};
      for (const Selector& selector : placed->selectors)
        if (selector.kind == Selector::Kind::box)
          follow_box(bounds_of(selector.points), entry);
        else
          rest.selectors.push_back(selector);
      if (rest.selectors.empty()) return;
      Log quiet;  // the mesh itself will give the same warnings
      add_placed_groups(draft(), {rest}, is_step_, quiet);
    } else {
      for (const PlacedGroup& group : groups_)
        if (words::nearest(entry.name(), {group.name.name}) && !has_group(draft(), entry.name()))
          throw InputError(entry.place(), fmt::format("there is no group '{}'", entry.name()),
                           fmt::format("Did you mean '{}'?", group.name.name));
    }
    const Group& group = find_group(draft(), {entry.name(), entry.place()});
    refuse_hopeless(extent_of(draft(), group), entry);
    for_each_member(group, [&](Element element) { add(simplices_of(draft(), element), entry.number()); });
  }

  void follow_box(Bounds box, const Entry& entry) {
    const Bounds part = bounds_of(draft().points);
    const double margin = sag * part.longest_side();
    for (int axis = 0; axis < 3; ++axis) {
      box.low[axis] = std::max(box.low[axis], part.low[axis] - margin);
      box.high[axis] = std::min(box.high[axis], part.high[axis] + margin);
    }
    Group inside;
    for_each_cell(draft(), [&](Element cell) {
      if (box.distance_to(draft().centre(cell.shape, cell.index)) == 0)
        inside.members[cell.shape].push_back(cell.index);
    });
    refuse_hopeless(extent_of(draft(), inside), entry);
    if (box.meets(box)) add(simplices_of(box), entry.number());
  }

  static void refuse_hopeless(const Extent& extent, const Entry& size) {
    if (const double cells = cells_in(extent.measure, extent.dimension, size.number()); cells > most_cells_of_group)
      throw InputError(
          size.place(),
          fmt::format("a size of {} would give the group about {} cells, above the limit of {}",
                      words::length(size.number()), words::number(rounded(cells)), words::number(most_cells_of_group)),
          "Give a larger size, and go on from there with mesh.refine.");
  }

  void follow_spot(const MeshNeeds::Spot& spot) {
    const double size = before_refining(spot.radius / cells_a_radius);
    if (!is_finer(size)) return;
    if (!spot.snaps) return add(spot.centre, size, spot.radius + size);
    const Nearest nearest = nearest_in(draft(), all_cells(draft()), spot.centre);
    const Simplex facet = simplices_of(draft(), nearest.element)[0];
    // The facet leans, so the further the spot is from it, the further its true place may be from this one.
    const double doubt = sag * norm(facet.corners[1] - facet.corners[0]) + 4 * sag * nearest.distance;
    add(nearest.position, size, spot.radius + size + std::min(doubt, 4 * spot.radius));
  }

  // A stretch ends at a node.
  void mark_ends(const std::vector<Vec3>& points) {
    double length = 0;
    for (std::size_t k = 1; k < points.size(); ++k) length += norm(points[k] - points[k - 1]);
    const double size = before_refining(length / cells_along_stretch);
    for (const Vec3& end : {points.front(), points.back()})
      if (size > 0) add(end, size, size);
  }

  const Entry& mesh_;
  const MeshNeeds& needs_;
  MeshRequest& request_;
  Log& log_;
  std::vector<PlacedGroup> groups_;
  bool is_step_;
  std::optional<HostMesh> draft_;
};

}  // namespace

void plan_sizes(const Entry& mesh, const MeshNeeds& needs, MeshRequest& request, Log& log) {
  Planner(mesh, needs, request, log).plan();
}

}  // namespace sprue::io
