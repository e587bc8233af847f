#include "physics/laminate/surface.hpp"

#include "physics/laminate/integrate.hpp"

namespace sprue::laminate {
namespace {

// The sums are weighted by area. `traces` is that of thickness times permeability.
template <Shape shape>
void add_block(const CellBlock& block, const fem::CellsAtNodes& at, const In<Vec3>& points, const Fabrics& fabrics,
               Index materials, const Surface& sums, const Out<double>& traces) {
  const In<Index> nodes = block.nodes;
  Kokkos::parallel_for(
      "sprue::laminate::measure_surface", Range(0, size_of(at.starts) - 1), KOKKOS_LAMBDA(Index node) {
        for (Offset c = at.starts(node); c < at.starts(node + 1); ++c) {
          const Index cell = at.cells(c);
          const Corner<shape> corner(nodes, points, cell, node);
          const Vec3& position = corner.centre.position;
          const double area = corner.measure();
          sums.area(node) += area;
          for (Index ply = fabrics.stack(cell).first_ply; ply < fabrics.stack(cell).end_ply; ++ply) {
            const DryPly dry = fabrics.dry(ply, position);
            const double trace = area * dry.thickness * (dry.permeability.along + dry.permeability.across);
            sums.thickness(node) += area * dry.thickness;
            traces(node) += trace;
            if (fabrics.soft(ply) == none) continue;
            SoftShare& share = sums.soft(static_cast<Offset>(node) * materials + fabrics.soft(ply));
            share.fibres += area * dry.thickness * (1 - dry.porosity);
            share.conductance += trace;
          }
          if (fabrics.layers == 0) continue;
          // Sheets that meet back to back would cancel, so the first cell's normal weighs a little more.
          sums.normals(node) += (norm(sums.normals(node)) > 0 ? area : area * (1 + 1e-6)) * corner.centre.dual[2];
          double height = 0;
          for (int layer = 0; layer < fabrics.layers; ++layer) {
            const Slab& slab = fabrics.slab(cell, layer);
            height += slab.share * fabrics.thickness(slab.ply, position);
            sums.heights(node * fabrics.layers + layer) += area * height;
          }
        }
      });
}

void take_means(const In<double>& traces, Index materials, int layers, const Surface& sums) {
  Kokkos::parallel_for(
      "sprue::laminate::surface_means", Range(0, size_of(traces)), KOKKOS_LAMBDA(Index node) {
        sums.thickness(node) /= sums.area(node);
        for (Index m = 0; m < materials; ++m)
          sums.soft(static_cast<Offset>(node) * materials + m).conductance /= traces(node);
        for (int layer = 0; layer < layers; ++layer) sums.heights(node * layers + layer) /= sums.area(node);
        if (layers > 0) sums.normals(node) = normalized(sums.normals(node));
      });
}

}  // namespace

Surface measure_surface(const Structure& structure, const Domain& domain, const fem::NodeGraph& graph,
                        const std::vector<Fabrics>& fabrics) {
  const Layout& layout = domain.nodes();
  const Offset size = layout.size();
  const Index materials = count_of(soft_materials(structure));
  const int layers = structure.layer_count();
  Surface surface{Out<double>("sprue::laminate::area", size), Out<double>("sprue::laminate::thickness", size),
                  Out<SoftShare>("sprue::laminate::soft_shares", size * materials),
                  Out<Vec3>("sprue::laminate::normals", layers > 0 ? size : 0),
                  Out<double>("sprue::laminate::heights", size * layers)};
  const Out<double> traces("sprue::laminate::traces", layout.owned());
  for (std::size_t b = 0; b < domain.blocks().size(); ++b) {
    const CellBlock& block = domain.blocks()[b];
    const auto add = block.shape == Shape::triangle ? add_block<Shape::triangle> : add_block<Shape::quadrilateral>;
    add(block, graph.blocks[b], domain.points(), fabrics[b], materials, surface, traces);
  }
  take_means(traces, materials, layers, surface);

  layout.update_ghosts(surface.area);
  layout.update_ghosts(surface.thickness);
  if (materials > 0) layout.update_ghosts(flat(surface.soft), materials * width_of<SoftShare>);
  if (layers > 0) {
    layout.update_ghost_records(surface.normals);
    layout.update_ghosts(surface.heights, layers);
  }
  return surface;
}

}  // namespace sprue::laminate
