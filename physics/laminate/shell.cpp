// A shell's matrix. With layers it is the product of the shell's cell matrices and the plies' nominal thicknesses, so
// it has the averaged shell's pore volume exactly, and folds and joints cannot turn its cells inside out.

#include "physics/laminate/assembly.hpp"
#include "physics/laminate/integrate.hpp"

namespace sprue::laminate {
namespace {

template <Shape shape>
KOKKOS_INLINE_FUNCTION void add_cell(const Corner<shape>& corner, const Fabrics& fabrics, Index cell, int level,
                                     const Assembly& sums) {
  const Index row = corner.element.node[corner.own] * sums.levels + level;
  const Stack& stack = fabrics.stack(cell);
  const Vec3& position = corner.centre.position;
  const Vec3& up = corner.centre.dual[2];
  const Vec3 along = stack.needs_direction ? normalized(perpendicular_part(fabrics.direction(cell), up)) : Vec3{};
  const double area = corner.measure();
  double values[fem::Reference<shape>::corners] = {};

  if (fabrics.layers == 0) {
    PlaneTensor sum;
    for (Index ply = stack.first_ply; ply < stack.end_ply; ++ply) {
      const DryPly dry = fabrics.dry(ply, position);
      sum.add(dry.thickness / sums.viscosity, dry.permeability);
      sums.pore_volume(row) += area * dry.thickness * dry.porosity;
    }
    corner.add_stiffness(sum.in_space(along, up), values);
  }
  // A level has half of the layer below it and half of that above.
  for (int layer = math::max(level - 1, 0); layer <= level && layer < fabrics.layers; ++layer) {
    const Slab& slab = fabrics.slab(cell, layer);
    const DryPly dry = fabrics.dry(slab.ply, position);
    const double height = slab.share * dry.thickness;
    corner.add_stiffness(height / 2 / sums.viscosity * dry.permeability.in_space(along, up), values);
    sums.pore_volume(row) += area * height / 2 * dry.porosity;
    const double through = dry.k3 * area / (height * sums.viscosity);
    sums.add(row, row, through);
    sums.add(row, layer < level ? row - 1 : row + 1, -through);
  }
  for (int k = 0; k < fem::Reference<shape>::corners; ++k)
    sums.add(row, corner.element.node[k] * sums.levels + level, values[k]);
  if (level == 0) sums.footprint(row) += area * std::fabs(dot(up, sums.clamp_direction));
}

template <Shape shape>
void add_block(const CellBlock& block, const fem::CellsAtNodes& at, const In<Vec3>& points, const Fabrics& fabrics,
               const Assembly& sums) {
  const In<Index> nodes = block.nodes;
  Kokkos::parallel_for(
      "sprue::laminate::assemble_shell", Range(0, size_of(sums.footprint)), KOKKOS_LAMBDA(Index row) {
        const Index node = row / sums.levels;
        for (Offset c = at.starts(node); c < at.starts(node + 1); ++c)
          add_cell(Corner<shape>(nodes, points, at.cells(c), node), fabrics, at.cells(c), row % sums.levels, sums);
      });
}

}  // namespace

void add_shell(const Domain& domain, const fem::NodeGraph& graph, const std::vector<Fabrics>& fabrics,
               const Assembly& sums) {
  for (std::size_t b = 0; b < domain.blocks().size(); ++b) {
    const CellBlock& block = domain.blocks()[b];
    const auto add = block.shape == Shape::triangle ? add_block<Shape::triangle> : add_block<Shape::quadrilateral>;
    add(block, graph.blocks[b], domain.points(), fabrics[b], sums);
  }
}

}  // namespace sprue::laminate
