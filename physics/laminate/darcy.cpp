#include "physics/laminate/darcy.hpp"

#include "core/base/words.hpp"
#include "core/device/formula.hpp"
#include "core/device/sorted.hpp"
#include "core/fem/element.hpp"
#include "core/fem/graph.hpp"
#include "physics/laminate/prepare.hpp"

namespace sprue::laminate {
namespace {

// Permeability over viscosity: k2 I + (k1 - k2) d d + (k3 - k2) n n, in m^2/(Pa s).
struct Mobility {
  double k1;
  double k2;
  double k3;
  Vec3 direction;
  Vec3 normal;

  // On a shell, the direction is projected onto the cell, and nothing flows along the normal.
  KOKKOS_INLINE_FUNCTION Mobility on_shell(const Vec3& cell_normal) const {
    return {k1, k2, k2, k1 == k2 ? direction : normalized(perpendicular_part(direction, cell_normal)), cell_normal};
  }

  KOKKOS_INLINE_FUNCTION Vec3 operator*(const Vec3& gradient) const {
    return k2 * gradient + (k1 - k2) * dot(direction, gradient) * direction +
           (k3 - k2) * dot(normal, gradient) * normal;
  }
};

Mobility mobility_of(const Preform& preform, double viscosity, int dimension) {
  const auto [k1, k2, k3] = preform.principal();
  Mobility mobility{k1 / viscosity, k2 / viscosity, k3 / viscosity, preform.direction, preform.normal_or_z()};
  if (dimension == 3 && k1 != k2 && k2 != k3)
    mobility.direction = normalized(perpendicular_part(mobility.direction, mobility.normal));
  return mobility;
}

// The preforms, and the one that each cell of a block has.
struct Fabrics {
  In<Mobility> mobility;
  Formulas porosity;
  Formulas thickness;  // 1 in a solid
  In<Index> of_cell;
};

Fabrics fabrics_on_device(const Structure& structure, double viscosity, int dimension) {
  std::vector<Mobility> mobility;
  std::vector<Expression> porosity;
  std::vector<Expression> thickness;
  for (const Preform& preform : structure.preforms) {
    mobility.push_back(mobility_of(preform, viscosity, dimension));
    porosity.push_back(preform.porosity);
    thickness.push_back(dimension == 2 ? preform.thickness.value() : Expression(1));
  }
  return {to_device("sprue::laminate::mobility", mobility), Formulas(porosity), Formulas(thickness), {}};
}

enum Fault : Index { bad_porosity, bad_thickness, bad_direction, fault_count };

// The lowest of cell * fault_count + fault, or the largest number if all is well.
template <Shape shape>
GlobalIndex first_fault(const CellBlock& block, const In<Vec3>& points, const Fabrics& fabrics) {
  const In<Index> nodes = block.nodes;
  GlobalIndex first = 0;
  Kokkos::parallel_reduce(
      "sprue::laminate::check_cells", Range(0, block.owned),
      KOKKOS_LAMBDA(Index cell, GlobalIndex & lowest) {
        const auto centre = fem::Element<shape>(nodes, points, cell).sample(fem::Reference<shape>::centre());
        const Index fabric = fabrics.of_cell(cell);
        const double porosity = fabrics.porosity(fabric, centre.position);
        const double thickness = fabrics.thickness(fabric, centre.position);
        const Mobility& mobility = fabrics.mobility(fabric);
        const bool needs_direction = fem::Reference<shape>::dimension == 2 && mobility.k1 != mobility.k2;
        const GlobalIndex code = GlobalIndex{cell} * fault_count;
        if (!(porosity > 0 && porosity <= 1)) lowest = math::min(lowest, code + bad_porosity);
        if (!(thickness > 0 && thickness < 1e30)) lowest = math::min(lowest, code + bad_thickness);
        if (needs_direction && norm(perpendicular_part(mobility.direction, centre.dual[2])) < 1e-4)
          lowest = math::min(lowest, code + bad_direction);
      },
      Kokkos::Min<GlobalIndex>(first));
  return first;
}

[[noreturn]] void refuse(Index fault, const Preform& preform, const Vec3& centre) {
  const std::string at = " at " + words::position(centre);
  if (fault == bad_porosity)
    throw InputError(preform.where("porosity"), "the formula gives " + words::number(preform.porosity(centre)) + at,
                     "Keep it above 0 and at most 1 all over the preform. x, y and z are in metres.");
  if (fault == bad_thickness)
    throw InputError(preform.where("thickness"),
                     "the formula gives " + words::number(preform.thickness.value()(centre)) + at,
                     "Keep it above 0 all over the preform. It is in metres, as x, y and z are.");
  throw InputError(preform.where("direction"),
                   "the direction of K1 is normal to the cell" + at + ", so it has no projection there",
                   "Give a direction that lies along the shell, or give that wall a preform of its own.");
}

// In a cell that is stretched along one of its own axes, as the fabric sees it, Gauss's rule couples neighbours with
// the wrong sign, and the trapezoidal rule does not. The latter is exact for linear fields only in undistorted cells.
template <Shape shape>
KOKKOS_INLINE_FUNCTION bool wants_corner_rule(const fem::Element<shape>& element,
                                              const fem::Sample<corner_count(shape)>& centre,
                                              const Mobility& mobility) {
  using Reference = fem::Reference<shape>;
  if (Reference::is_simplex || shape == Shape::pyramid) return false;
  double stiffness[3] = {};
  for (int a = 0; a < Reference::dimension; ++a) stiffness[a] = dot(centre.dual[a], mobility * centre.dual[a]);
  bool is_stretched = false;
  for (int a = 1; a < Reference::dimension; ++a)
    for (int b = 0; b < a; ++b) {
      if (shape == Shape::prism && a == 1) continue;  // the two rules agree within the triangle
      const double softer = math::min(stiffness[a], stiffness[b]);
      if (std::fabs(dot(centre.dual[a], mobility * centre.dual[b])) > 0.6 * softer) return false;
      is_stretched = is_stretched || math::max(stiffness[a], stiffness[b]) > 2.1 * softer;
    }
  const double distortion = Reference::dimension == 2 ? 0.3 : 0.01;
  for (int q = 0; is_stretched && q < Reference::points; ++q)
    if (!(std::fabs(element.sample(Reference::corner_point(q).at).measure - centre.measure) <
          distortion * centre.measure))
      return false;
  return is_stretched;
}

// Adds the cell's share of one corner's row of K, and returns its share of that corner's pore volume.
template <Shape shape>
KOKKOS_INLINE_FUNCTION double integrate(const fem::Element<shape>& element, const Fabrics& fabrics, Index fabric,
                                        int corner, double* row) {
  using Reference = fem::Reference<shape>;
  const auto centre = element.sample(Reference::centre());
  const double thickness = fabrics.thickness(fabric, centre.position);
  const Mobility mobility =
      Reference::dimension == 2 ? fabrics.mobility(fabric).on_shell(centre.dual[2]) : fabrics.mobility(fabric);
  const bool at_corners = wants_corner_rule(element, centre, mobility);
  double volume = 0;
  for (int q = 0; q < Reference::points; ++q) {
    const fem::QuadraturePoint point = Reference::gauss_point(q);
    auto sample = Reference::is_simplex ? centre : element.sample(point.at);
    volume += point.weight * sample.measure * sample.value[corner];
    if (at_corners) sample = element.sample(Reference::corner_point(q).at);
    const Vec3 flux = thickness * point.weight * sample.measure * (mobility * sample.gradient[corner]);
    for (int k = 0; k < Reference::corners; ++k) row[k] += dot(flux, sample.gradient[k]);
  }
  return volume * thickness * fabrics.porosity(fabric, centre.position);
}

template <Shape shape>
void add_block(const CellBlock& block, const fem::CellsAtNodes& at, const In<Vec3>& points, const Fabrics& fabrics,
               const linalg::CsrDraft& matrix, const Out<double>& pore_volume) {
  const In<Index> nodes = block.nodes;
  Kokkos::parallel_for(
      "sprue::laminate::assemble", Range(0, size_of(at.starts) - 1), KOKKOS_LAMBDA(Index node) {
        constexpr int corners = corner_count(shape);
        const Offset start = matrix.starts(node);
        const auto length = static_cast<Index>(matrix.starts(node + 1) - start);
        for (Offset c = at.starts(node); c < at.starts(node + 1); ++c) {
          const fem::Element<shape> element(nodes, points, at.cells(c));
          int corner = 0;
          while (element.node[corner] != node) ++corner;
          double row[corners] = {};
          pore_volume(node) += integrate(element, fabrics, fabrics.of_cell(at.cells(c)), corner, row);
          for (int k = 0; k < corners; ++k)
            matrix.values(start + lower_bound(&matrix.columns(start), length, element.node[k])) += row[k];
        }
      });
}

}  // namespace

Darcy assemble_darcy(const Structure& structure, const Domain& domain, double viscosity) {
  const fem::NodeGraph graph = fem::make_node_graph(domain);
  const linalg::CsrDraft matrix{graph.starts, graph.neighbours,
                                Out<double>("sprue::laminate::conductance", graph.neighbours.size())};
  const Out<double> pore_volume("sprue::laminate::pore_volume", domain.nodes().size());

  domain.comm().agree_on([&] {
    const HostMesh& mesh = domain.part().mesh;
    const PerShape<std::vector<Index>> assigned = assign_preforms(structure, mesh, domain.dimension());
    Fabrics fabrics = fabrics_on_device(structure, viscosity, domain.dimension());
    for (std::size_t b = 0; b < domain.blocks().size(); ++b) {
      const CellBlock& block = domain.blocks()[b];
      fabrics.of_cell = to_device("sprue::laminate::preform", assigned[block.shape]);
      const GlobalIndex fault = fem::with_shape(block.shape, [&](auto shape) {
        return first_fault<decltype(shape)::value>(block, domain.points(), fabrics);
      });
      if (fault / fault_count < block.owned) {
        const auto cell = static_cast<Index>(fault / fault_count);
        refuse(static_cast<Index>(fault % fault_count), structure.preforms[assigned[block.shape][cell]],
               mesh.centre(block.shape, cell));
      }
      fem::with_shape(block.shape, [&](auto shape) {
        add_block<decltype(shape)::value>(block, graph.blocks[b], domain.points(), fabrics, matrix, pore_volume);
      });
    }
  });
  domain.nodes().update_ghosts(pore_volume);
  return {linalg::AssembledMatrix(domain.nodes(), matrix), pore_volume};
}

}  // namespace sprue::laminate
