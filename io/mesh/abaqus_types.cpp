#include "io/mesh/abaqus_types.hpp"

#include <array>
#include <utility>

#include "io/mesh/text.hpp"

namespace sprue::io::abaqus {
namespace {

// A name is a family, a number of nodes, and letters that only matter to Abaqus's own solver.
struct Family {
  std::string_view prefix;
  int dimension;
};

// clang-format off
constexpr std::array<Family, 21> families{{
    {"C3D", 3}, {"DC3D", 3}, {"DCC3D", 3}, {"AC3D", 3}, {"COH3D", 3}, {"SC", 3}, {"CSS", 3},
    {"S", 2}, {"DS", 2}, {"M3D", 2}, {"R3D", 2}, {"SFM3D", 2}, {"CPS", 2}, {"CPE", 2}, {"CPEG", 2}, {"DC2D", 2},
    {"AC2D", 2},
    {"T2D", 1}, {"T3D", 1}, {"DC1D", 1}, {"R2D", 1},
}};

constexpr std::array<ElementType, 16> types{{
    {Shape::line, 2}, {Shape::line, 3}, {Shape::triangle, 3}, {Shape::triangle, 6},
    {Shape::quadrilateral, 4}, {Shape::quadrilateral, 8}, {Shape::quadrilateral, 9},
    {Shape::tetrahedron, 4}, {Shape::tetrahedron, 10}, {Shape::pyramid, 5}, {Shape::pyramid, 13},
    {Shape::prism, 6}, {Shape::prism, 15}, {Shape::hexahedron, 8}, {Shape::hexahedron, 20}, {Shape::hexahedron, 27},
}};

// These are numbered by another rule.
constexpr std::array<std::pair<std::string_view, ElementType>, 8> irregular_types{{
    {"STRI3", {Shape::triangle, 3}}, {"STRI65", {Shape::triangle, 6}},
    {"B21", {Shape::line, 2}}, {"B22", {Shape::line, 3}}, {"B23", {Shape::line, 2}},
    {"B31", {Shape::line, 2}}, {"B32", {Shape::line, 3}}, {"B33", {Shape::line, 2}},
}};
// clang-format on

constexpr std::array<std::string_view, 8> without_extent{"MASS",    "ROTARYI", "HEATCAP", "SPRING",
                                                         "DASHPOT", "CONN",    "DCOUP",   "GAP"};

}  // namespace

std::optional<ElementType> element_type(const std::string& name, const Place& place) {
  const std::string upper = upper_case(name);
  for (const auto& [prefix, type] : irregular_types)
    if (starts_with(upper, prefix)) return type;
  for (const Family& family : families) {
    if (!starts_with(upper, family.prefix)) continue;
    const std::string_view rest = std::string_view(upper).substr(family.prefix.size());
    const std::optional<std::int64_t> nodes = to_integer(rest.substr(0, rest.find_first_not_of("0123456789")));
    for (const ElementType& type : types)
      if (dimension_of(type.shape) == family.dimension && nodes == type.nodes) return type;
  }
  for (const std::string_view prefix : without_extent)
    if (starts_with(upper, prefix)) return std::nullopt;
  throw InputError(place, "Sprue does not read elements of type " + excerpt(name),
                   "Export the mesh with shell, plane or solid elements, such as S3, S4, C3D4 or C3D8.");
}

}  // namespace sprue::io::abaqus
