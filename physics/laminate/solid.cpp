#include "physics/laminate/assembly.hpp"
#include "physics/laminate/integrate.hpp"

namespace sprue::laminate {
namespace {

KOKKOS_INLINE_FUNCTION Mat3 permeability_of(const Sheet& sheet, Vec3 direction, const Vec3& normal) {
  if (sheet.k1 != sheet.k2 && sheet.k2 != sheet.k3) direction = normalized(perpendicular_part(direction, normal));
  return identity_times(sheet.k2) + (sheet.k1 - sheet.k2) * outer(direction, direction) +
         (sheet.k3 - sheet.k2) * outer(normal, normal);
}

// The footprint is left with its sign: by Gauss's theorem it sums to the node's share of the boundary's area vector.
template <Shape shape>
void add_block(const CellBlock& block, const fem::CellsAtNodes& at, const In<Vec3>& points, const Fabrics& fabrics,
               const Assembly& sums) {
  const In<Index> nodes = block.nodes;
  Kokkos::parallel_for(
      "sprue::laminate::assemble_solid", Range(0, size_of(sums.footprint)), KOKKOS_LAMBDA(Index node) {
        for (Offset c = at.starts(node); c < at.starts(node + 1); ++c) {
          const Index cell = at.cells(c);
          const Corner<shape> corner(nodes, points, cell, node);
          const Stack& stack = fabrics.stack(cell);
          const Mat3 permeability =
              permeability_of(fabrics.sheets(stack.first_ply), fabrics.direction(cell), stack.normal);
          double values[fem::Reference<shape>::corners] = {};
          corner.add_stiffness(1 / sums.viscosity * permeability, values);
          for (int k = 0; k < fem::Reference<shape>::corners; ++k) sums.add(node, corner.element.node[k], values[k]);
          Vec3 slope;
          sums.pore_volume(node) += corner.measure(&slope) * fabrics.porosity(stack.first_ply, corner.centre.position);
          sums.footprint(node) += dot(slope, sums.clamp_direction);
        }
      });
}

// The part shows each area twice, once to each half of the mould.
void halve_footprint(const Out<double>& footprint) {
  Kokkos::parallel_for(
      "sprue::laminate::halve_footprint", Range(0, size_of(footprint)),
      KOKKOS_LAMBDA(Index node) { footprint(node) = std::fabs(footprint(node)) / 2; });
}

}  // namespace

void add_solid(const Domain& domain, const fem::NodeGraph& graph, const std::vector<Fabrics>& fabrics,
               const Assembly& sums) {
  for (std::size_t b = 0; b < domain.blocks().size(); ++b)
    fem::with_shape(domain.blocks()[b].shape, [&](auto shape) {
      if constexpr (dimension_of(decltype(shape)::value) == 3)
        add_block<decltype(shape)::value>(domain.blocks()[b], graph.blocks[b], domain.points(), fabrics[b], sums);
    });
  halve_footprint(sums.footprint);
}

}  // namespace sprue::laminate
