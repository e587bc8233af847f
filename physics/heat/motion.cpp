#include "physics/heat/motion.hpp"

#include "core/device/arrays.hpp"
#include "physics/common/labelled_mesh.hpp"

namespace sprue::heat {
namespace {

// Less of a velocity than this share along a face's normal is rounding.
constexpr double least_crossing = 1e-9;

void flow_inside(const fv::Grid& grid, const In<Index>& regions, const In<Vec3>& fluxes, const Out<double>& flows) {
  Kokkos::parallel_for(
      "sprue::heat::mass_flows", Range(0, grid.inner_faces), KOKKOS_LAMBDA(Index f) {
        const fv::Face& face = grid.faces(f);
        const double first = dot(fluxes(regions(face.first)), face.area);
        const double second = dot(fluxes(regions(face.second)), face.area);
        flows(f) = first * second > 0 ? (std::fabs(first) < std::fabs(second) ? first : second) : 0;
      });
}

// The facets of a curved wall lean both ways, and those of an opening one way.
void flow_outward(const fv::Mesh& mesh, const std::vector<Vec3>& fluxes, fv::FaceSpan span, const Out<double>& flows) {
  std::vector<double> outward(span.end - span.begin);
  std::vector<double> crossing(outward.size());
  double sums[2] = {};
  for (Index k = 0; k < count_of(outward); ++k) {
    const fv::Face& face = mesh.rim_face(span.begin + k);
    const Vec3& flux = fluxes[mesh.regions()[face.first]];
    outward[k] = dot(flux, face.area);
    crossing[k] = outward[k] == 0 ? 0 : std::abs(outward[k]) / (norm(flux) * norm(face.area));
    sums[0] += outward[k];
    sums[1] += std::abs(outward[k]);
  }
  mesh.comm().sum_each(sums, 2);
  const double least = std::abs(sums[0]) > 0.99 * sums[1] ? least_crossing : clear_crossing;
  for (Index k = 0; k < count_of(outward); ++k)
    if (crossing[k] < least) outward[k] = 0;
  upload(outward, span.of(flows));
}

}  // namespace

Out<double> mass_flows(const Case& setup, const fv::Mesh& mesh) {
  std::vector<Vec3> fluxes;
  fluxes.reserve(setup.regions.size());
  for (const Region& region : setup.regions) fluxes.push_back(region.material.density * region.velocity);
  Out<double> flows = uninitialized<double>("sprue::heat::mass_flows", mesh.grid().faces.size());
  flow_inside(mesh.grid(), to_device("sprue::heat::regions", mesh.regions()), to_device("sprue::heat::fluxes", fluxes),
              flows);
  for (Index label = none; label < count_of(setup.boundaries); ++label)
    flow_outward(mesh, fluxes, mesh.boundary(label), flows);
  return flows;
}

}  // namespace sprue::heat
