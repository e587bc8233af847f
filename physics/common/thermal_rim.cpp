#include "physics/common/thermal_rim.hpp"

#include "physics/common/sampling.hpp"

namespace sprue {
namespace {

using Kind = ThermalCondition::Kind;

std::vector<Surroundings> surroundings_of(const fv::Mesh& mesh, const std::vector<ThermalCondition>& conditions) {
  std::vector<Surroundings> all(mesh.grid().boundary_faces());
  for (Index label = 0; label < count_of(conditions); ++label) {
    const ThermalCondition& condition = conditions[label];
    if (condition.kind == Kind::insulated) continue;
    const fv::FaceSpan span = mesh.boundary(label);
    for (Index face = span.begin; face < span.end; ++face) {
      const double area = norm(mesh.rim_face(face).area);
      const double value = mean_on_face(mesh, face, condition.value, condition.place);
      all[face - mesh.grid().inner_faces] = {condition.kind, condition.kind == Kind::heat_flux ? value * area : value,
                                             condition.coefficient * area};
    }
  }
  return all;
}

std::vector<double> resistances_of(const fv::Mesh& mesh, const std::vector<double>& contacts) {
  const fv::Grid& grid = mesh.grid();
  std::vector<double> all(grid.inner_faces - grid.smooth_faces);
  for (Index label = 0; label < count_of(contacts); ++label) {
    const fv::FaceSpan span = mesh.contact(label);
    for (Index face = span.begin; face < span.end; ++face)
      all[face - grid.smooth_faces] = 1 / (contacts[label] * norm(mesh.rim_face(face).area));
  }
  return all;
}

}  // namespace

ThermalRim::ThermalRim(const fv::Mesh& mesh, const std::vector<ThermalCondition>& conditions,
                       const std::vector<double>& contacts)
    : resistances(to_device("sprue::energy::resistances", resistances_of(mesh, contacts))) {
  const Communicator& comm = mesh.comm();
  std::vector<Surroundings> all;
  comm.agree_on([&] { all = surroundings_of(mesh, conditions); });
  surroundings = to_device("sprue::energy::surroundings", all);
  for (const Surroundings& beyond : all) {
    if (beyond.kind == Kind::temperature || beyond.kind == Kind::heat_transfer) given.include(beyond.value);
    is_heated = is_heated || (beyond.kind == Kind::heat_flux && beyond.value > 0);
    is_cooled = is_cooled || (beyond.kind == Kind::heat_flux && beyond.value < 0);
  }
  given = {comm.min(given.low), comm.max(given.high)};
  is_heated = comm.any(is_heated);
  is_cooled = comm.any(is_cooled);
  has_interfaces = comm.any(resistances.size() > 0);
}

}  // namespace sprue
