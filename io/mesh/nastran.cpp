#include <map>

#include <fmt/format.h>

#include "io/mesh/frame.hpp"
#include "io/mesh/mesh_builder.hpp"
#include "io/mesh/nastran_sets.hpp"
#include "io/mesh/readers.hpp"
#include "io/mesh/text.hpp"

namespace sprue::io {
namespace {

using nastran::Card;

struct ElementCard {
  std::string_view name;
  Shape shape;
  bool may_have_midsides = false;
  bool has_property = true;
};

// clang-format off
constexpr std::array<ElementCard, 19> element_cards{{
    {"CTRIA3", Shape::triangle}, {"CTRIAR", Shape::triangle}, {"CTRIA6", Shape::triangle, true},
    {"CQUAD4", Shape::quadrilateral}, {"CQUADR", Shape::quadrilateral}, {"CSHEAR", Shape::quadrilateral},
    {"CQUAD8", Shape::quadrilateral, true}, {"CQUAD", Shape::quadrilateral, true},
    {"CTETRA", Shape::tetrahedron, true}, {"CPYRAM", Shape::pyramid, true}, {"CPYRA", Shape::pyramid, true},
    {"CPENTA", Shape::prism, true}, {"CHEXA", Shape::hexahedron, true},
    {"CROD", Shape::line}, {"CBAR", Shape::line}, {"CBEAM", Shape::line}, {"CTUBE", Shape::line},
    {"CONROD", Shape::line, false, false}, {"PLOTEL", Shape::line, false, false},
}};
// clang-format on

// Cards that start like these have an area or a volume, so passing over one would leave a hole.
constexpr std::array<std::string_view, 10> cell_families{"CTRI", "CQUAD", "CTETR", "CPYR",  "CPENT",
                                                         "CHEX", "CTRAX", "CPLST", "EGRID", "GRIDB"};

// The coordinate systems of CORD2R, CORD2C and CORD2S cards. Each is given in another, or in the basic one, 0.
class Systems {
 public:
  void read(const Card& card) {
    const System system{
        card.name.back(), card.integer_or(1, 0), {card.point(2), card.point(5), card.point(8)}, card.place};
    if (!systems_.emplace(card.integer(0), system).second)
      throw InputError(card.place, fmt::format("coordinate system {} is defined twice", card.integer(0)),
                       "Remove one.");
  }

  Vec3 to_basic(GlobalIndex number, const Vec3& point, const Place& used_at, int depth = 0) {
    constexpr int deepest = 100;
    if (number == 0) return point;
    const auto found = systems_.find(number);
    if (found == systems_.end())
      throw InputError(used_at,
                       fmt::format("coordinate system {} is not defined by a CORD2R, CORD2C or CORD2S card", number),
                       "Define it with one of those, or export the nodes in the basic system.");
    System& system = found->second;
    if (depth > deepest)
      throw InputError(system.place, fmt::format("coordinate system {} is defined in terms of itself", number),
                       "Give its points in the basic system.");
    if (!system.frame) {
      std::array<Vec3, 3> basic;
      for (int k = 0; k < 3; ++k) basic[k] = to_basic(system.parent, system.points[k], system.place, depth + 1);
      const std::optional<Frame> zxy = frame_through(basic[0], basic[1], basic[2]);
      if (!zxy)
        throw InputError(system.place, fmt::format("the three points of coordinate system {} are in line", number),
                         "Give its origin, a point on its z axis and a point in its xz plane.");
      system.frame = Frame{zxy->origin, zxy->y, zxy->z, zxy->x};
    }
    if (system.kind == 'R') return system.frame->to_global(point);
    return system.frame->to_global(system.kind == 'C' ? from_cylindrical(point) : from_spherical(point));
  }

 private:
  struct System {
    char kind;
    GlobalIndex parent;
    std::array<Vec3, 3> points;  // the origin, one on the z axis and one in the xz plane
    Place place;
    std::optional<Frame> frame = {};
  };

  std::map<GlobalIndex, System> systems_;
};

class NastranReader {
 public:
  MeshFile read(const std::filesystem::path& path, const Place& named_at, Log& log) && {
    Lines lines(path, named_at);
    nastran::scan(lines,
                  {[&](const Card& card) { read_card(card); },
                   [&](std::string_view statement, const Place& place) { sets_.read_statement(statement, place); },
                   [&](std::string_view comment) { sets_.read_comment(comment); }},
                  log);
    HostMesh& mesh = file_.mesh = std::move(builder_).finish(path.filename().string());
    for (Index node = 0; node < mesh.node_count(); ++node)
      if (const GlobalIndex system = node_systems_[node].value_or(default_system_); system != 0)
        mesh.points[node] = systems_.to_basic(system, mesh.points[node],
                                              {mesh.source, 0, fmt::format("GRID {}", mesh.node_tags[node])});
    sets_.add_groups(mesh, log);
    for (auto& [number, group] : properties_) {
      group.names = {fmt::format("pid_{}", number)};
      mesh.groups.push_back(std::move(group));
    }
    return std::move(file_);
  }

 private:
  void read_card(const Card& card) {
    if (card.name == "GRID") return read_node(card);
    for (const ElementCard& type : element_cards)
      if (card.name == type.name) return read_element(card, type);
    for (const std::string_view family : cell_families)
      if (starts_with(card.name, family))
        throw InputError(card.place, fmt::format("Sprue does not read {} cards", excerpt(card.name)),
                         "Export the mesh as GRID with CTRIA3, CQUAD4, CTETRA, CPYRAM, CPENTA or CHEXA.");
    if (card.name == "CORD2R" || card.name == "CORD2C" || card.name == "CORD2S") return systems_.read(card);
    if (card.name == "GRDSET") default_system_ = card.integer_or(1, 0);
    sets_.read_card(card);
  }

  void read_node(const Card& card) {
    const GlobalIndex tag = card.integer(0);
    node_systems_.push_back(card.is_blank(1) ? std::nullopt : std::optional(card.integer(1)));
    builder_.add_node(tag, card.point(2));
  }

  void read_element(const Card& card, const ElementCard& type) {
    const GlobalIndex tag = card.integer(0);
    const int first = type.has_property ? 2 : 1;
    const int count = corner_count(type.shape);
    CornerTags corners{};
    for (int k = 0; k < count; ++k) corners[k] = card.integer(first + k);
    const Element element = builder_.add_element(type.shape, tag, corners);
    if (type.may_have_midsides && !card.is_blank(first + count)) file_.has_higher_order = true;
    if (type.has_property && !card.is_blank(1))
      properties_[card.integer(1)].members[type.shape].push_back(element.index);
  }

  MeshFile file_;
  MeshBuilder builder_;
  nastran::Sets sets_;
  Systems systems_;
  std::vector<std::optional<GlobalIndex>> node_systems_;
  GlobalIndex default_system_ = 0;
  std::map<GlobalIndex, Group> properties_;
};

}  // namespace

MeshFile read_nastran(const std::filesystem::path& file, const Place& named_at, Log& log) {
  return NastranReader().read(file, named_at, log);
}

}  // namespace sprue::io
