#include "physics/laminate/fabrics.hpp"

#include <algorithm>

#include "core/base/words.hpp"
#include "core/fem/element.hpp"
#include "physics/laminate/directions.hpp"
#include "physics/laminate/prepare.hpp"

namespace sprue::laminate {
namespace {

Index place_among(const std::vector<const Material*>& materials, const Material& material) {
  for (Index m = 0; m < count_of(materials); ++m)
    if (materials[m]->place.key == material.place.key) return m;
  return none;
}

// The cells that the preform does not ask for go to its thickest ply.
void add_slabs(const Preform& preform, Index first_ply, int layers, std::vector<Slab>& slabs) {
  const std::vector<Ply>& plies = preform.plies;
  const auto is_thinner = [](const Ply& a, const Ply& b) { return a.thickness.value()({}) < b.thickness.value()({}); };
  const auto thickest = std::max_element(plies.begin(), plies.end(), is_thinner) - plies.begin();
  const int each = std::max(preform.layers, 1);
  for (Index ply = 0; ply < count_of(plies); ++ply) {
    const int cells = each + (ply == thickest ? layers - each * count_of(plies) : 0);
    slabs.insert(slabs.end(), cells, {first_ply + ply, 1.0 / cells});
  }
}

Fabrics tables_on_device(const Structure& structure, int dimension) {
  const std::vector<const Material*> materials = soft_materials(structure);
  const int layers = structure.layer_count();
  std::vector<Stack> stacks;
  std::vector<Sheet> sheets;
  std::vector<Expression> porosity;
  std::vector<Expression> thickness;
  std::vector<Index> soft;
  std::vector<Slab> slabs;
  for (const Preform& preform : structure.preforms) {
    const Index first = count_of(sheets);
    stacks.push_back({first, first + count_of(preform.plies), preform.needs_direction(), preform.direction.fixed,
                      preform.normal_or_z()});
    if (layers > 0) add_slabs(preform, first, layers, slabs);
    for (const Ply& ply : preform.plies) {
      sheets.push_back(sheet_of(ply));
      porosity.push_back(ply.material.porosity);
      thickness.push_back(dimension == 2 ? ply.thickness.value() : Expression(1));
      soft.push_back(place_among(materials, ply.material));
    }
  }
  return {to_device("sprue::laminate::stacks", stacks),
          to_device("sprue::laminate::sheets", sheets),
          Formulas(porosity),
          Formulas(thickness),
          to_device("sprue::laminate::soft", soft),
          layers,
          to_device("sprue::laminate::slabs", slabs)};
}

enum Fault : Index { bad_porosity, bad_thickness, bad_direction, fault_count };

// The lowest of cell * fault_count + fault, or the largest number if all is well. Only a lone ply has formulas.
template <Shape shape>
GlobalIndex first_fault(const CellBlock& block, const In<Vec3>& points, const Fabrics& fabrics) {
  const In<Index> nodes = block.nodes;
  GlobalIndex first = 0;
  Kokkos::parallel_reduce(
      "sprue::laminate::check_cells", Range(0, block.owned),
      KOKKOS_LAMBDA(Index cell, GlobalIndex & lowest) {
        const auto centre = fem::Element<shape>(nodes, points, cell).sample(fem::Reference<shape>::centre());
        const Stack& stack = fabrics.stack(cell);
        const Sheet& sheet = fabrics.sheets(stack.first_ply);
        const double porosity = fabrics.porosity(stack.first_ply, centre.position);
        const double thickness = fabrics.thickness(stack.first_ply, centre.position);
        const bool is_shell = fem::Reference<shape>::dimension == 2;
        const bool is_projected = stack.needs_direction && (is_shell || sheet.k2 != sheet.k3);
        const double projection =
            norm(perpendicular_part(fabrics.direction(cell), is_shell ? centre.dual[2] : stack.normal));
        const GlobalIndex code = GlobalIndex{cell} * fault_count;
        if (!(porosity > 0 && porosity <= 1) || (porosity == 1 && sheet.dry_fraction > 0))
          lowest = math::min(lowest, code + bad_porosity);
        if (!(thickness > 0 && thickness < 1e30)) lowest = math::min(lowest, code + bad_thickness);
        if (is_projected && !(projection >= 1e-4)) lowest = math::min(lowest, code + bad_direction);
      },
      Kokkos::Min<GlobalIndex>(first));
  return first;
}

[[noreturn]] void refuse(Index fault, const Preform& preform, const HostMesh& mesh, Shape shape, Index cell) {
  const Vec3 centre = mesh.centre(shape, cell);
  const std::string at = " at " + words::position(centre);
  const Ply& ply = preform.plies.front();
  const double porosity = ply.material.porosity(centre);
  if (fault == bad_porosity && ply.material.is_given_by_fibre)
    throw InputError(preform.where("fibre_fraction"), "the formula gives " + words::number(1 - porosity) + at,
                     "Keep it between 0 and 1 all over the preform. x, y and z are in metres.");
  if (fault == bad_porosity)
    throw InputError(preform.where("porosity"), "the formula gives " + words::number(porosity) + at,
                     std::string("Keep it above 0 and ") + (ply.material.compaction ? "below" : "at most") +
                         " 1 all over the preform. x, y and z are in metres.");
  if (fault == bad_thickness)
    throw InputError(preform.where("thickness"),
                     "the formula gives " + words::number(ply.thickness.value()(centre)) + at,
                     "Keep it above 0 all over the preform. It is in metres, as x, y and z are.");
  const std::string which = "the cell " + std::to_string(mesh.blocks[shape].tags[cell]) + at;
  if (dimension_of(shape) == 3)
    throw InputError(preform.where("direction"), "the direction of K1 is the normal, along which K3 lies, in " + which,
                     "Give a direction in the plane of the fabric, or another normal.");
  throw InputError(preform.where("direction"),
                   "the direction of K1 is normal to " + which + ", so it has no projection there",
                   "Give a direction that lies along the shell, or give that wall a preform of its own.");
}

}  // namespace

std::vector<const Material*> soft_materials(const Structure& structure) {
  std::vector<const Material*> materials;
  for (const Preform& preform : structure.preforms)
    for (const Ply& ply : preform.plies)
      if (ply.material.compaction && place_among(materials, ply.material) == none) materials.push_back(&ply.material);
  return materials;
}

std::vector<Fabrics> fabrics_on_device(const Structure& structure, const Domain& domain) {
  const HostMesh& mesh = domain.part().mesh;
  const Directions directions(structure, domain);
  std::vector<Fabrics> by_block;
  domain.comm().agree_on([&] {
    const PerShape<std::vector<Index>> assigned = assign_preforms(structure, mesh, domain.dimension());
    Fabrics fabrics = tables_on_device(structure, domain.dimension());
    for (const CellBlock& block : domain.blocks()) {
      fabrics.of_cell = to_device("sprue::laminate::preform", assigned[block.shape]);
      fabrics.directions = directions.of_cells(block, assigned[block.shape], fabrics.of_cell);
      const GlobalIndex fault = fem::with_shape(block.shape, [&](auto shape) {
        return first_fault<decltype(shape)::value>(block, domain.points(), fabrics);
      });
      if (fault / fault_count < block.owned) {
        const auto cell = static_cast<Index>(fault / fault_count);
        refuse(static_cast<Index>(fault % fault_count), structure.preforms[assigned[block.shape][cell]], mesh,
               block.shape, cell);
      }
      by_block.push_back(fabrics);
    }
  });
  return by_block;
}

}  // namespace sprue::laminate
