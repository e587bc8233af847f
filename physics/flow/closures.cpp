#include "physics/flow/closures.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "physics/common/labelled_mesh.hpp"
#include "physics/common/sampling.hpp"
#include "physics/common/tallies.hpp"

namespace sprue::flow {
namespace {

using Kind = Closure::Kind;

// Up to this share of the flow may be missing in a sealed mesh: the facets of a curved boundary account for that.
constexpr double most_mismatch = 0.01;

Kind kind_of(const Boundary& boundary) {
  if (boundary.pressure) return Kind::open;
  if (boundary.type == Boundary::Type::inlet) return Kind::fed;
  if (boundary.type == Boundary::Type::symmetry) return Kind::symmetry;
  return boundary.slip ? Kind::slip : Kind::wall;
}

bool is_uniform(const Boundary& boundary) {
  const Kind kind = kind_of(boundary);
  if (!boundary.velocity) return kind == Kind::wall;
  return kind != Kind::slip &&
         std::all_of(boundary.velocity->begin(), boundary.velocity->end(), std::mem_fn(&Expression::is_constant));
}

Closure closure_of(const Boundary& boundary, double area, const fv::Mesh& mesh, Index face) {
  Closure closure{
      kind_of(boundary), is_uniform(boundary), {}, boundary.pressure.value_or(0), boundary.slip.value_or(Slip())};
  const Vec3 normal = normalized(mesh.rim_face(face).area);
  if (boundary.flow_rate) closure.velocity = -*boundary.flow_rate / area * normal;
  if (!boundary.velocity) return closure;
  const Place place = place_within(boundary.group.place, "velocity");
  for (int axis = 0; axis < 3; ++axis)
    closure.velocity[axis] = mean_on_face(mesh, face, (*boundary.velocity)[axis], place);
  if (closure.kind != Kind::fed) closure.velocity = perpendicular_part(closure.velocity, normal);
  return closure;
}

const Vec3& area_of(const fv::Mesh& mesh, Index outer_face) {
  return mesh.rim_face(mesh.grid().inner_faces + outer_face).area;
}

// Scales what leaves a sealed mesh to what enters.
void match_flows(const fv::Mesh& mesh, const Place& deck, std::vector<Closure>& closures) {
  const auto outflow = [&](Index k) {
    return closures[k].kind == Kind::fed ? dot(closures[k].velocity, area_of(mesh, k)) : 0;
  };
  double in = 0;
  double out = 0;
  for (Index k = 0; k < count_of(closures); ++k) (outflow(k) > 0 ? out : in) += std::abs(outflow(k));
  in = mesh.comm().sum(in);
  out = mesh.comm().sum(out);
  if (std::abs(in - out) > most_mismatch * std::max(in, out))
    throw InputError(top_level(deck, "boundaries"),
                     fmt::format("the given velocities bring {} in and take {} out, and the rest has no way out or in",
                                 words::flow_rate(in), words::flow_rate(out)),
                     "Give the boundary where the melt leaves 'type: outlet'.");
  for (Index k = 0; k < count_of(closures); ++k)
    if (outflow(k) > 0) closures[k].velocity = in / out * closures[k].velocity;
}

void take_stock(const fv::Mesh& mesh, const std::vector<Closure>& all, Closures& closures) {
  double push = 0;
  double sweep = 0;
  double moving = 0;
  double walls = 0;
  double whole = 0;
  for (Index k = 0; k < count_of(all); ++k) {
    const double area = norm(area_of(mesh, k));
    if (all[k].kind == Kind::open) push += area * (all[k].pressure - closures.pressure_level);
    if (all[k].kind == Kind::wall || all[k].kind == Kind::slip) walls += area;
    if (norm(all[k].velocity) > 0) moving += area;
    sweep += area * norm(all[k].velocity);
    whole += area;
  }
  for (double* sum : {&push, &sweep, &moving, &walls, &whole}) *sum = mesh.comm().sum(*sum);
  closures.pressure_push = push;
  closures.speed = moving > 0 ? sweep / moving : 0;
  closures.wall_area = walls > 0 ? walls : whole;
}

}  // namespace

Closures::Closures(const Case& setup, const fv::Mesh& mesh) {
  std::vector<Closure> all(mesh.grid().boundary_faces());
  std::optional<double> lowest;
  for (Index label = 0; label < count_of(setup.boundaries); ++label) {
    const Boundary& boundary = setup.boundaries[label];
    const fv::FaceSpan span = mesh.boundary(label);
    const double area = sum_of(mesh.comm(), mesh.areas(span));
    mesh.comm().agree_on([&] {
      for (Index face = span.begin; face < span.end; ++face)
        all[face - mesh.grid().inner_faces] = closure_of(boundary, area, mesh, face);
    });
    if (boundary.pressure) lowest = std::min(*boundary.pressure, lowest.value_or(*boundary.pressure));
    has_slip = has_slip || boundary.slip;
    has_sliding = has_sliding || has_slip || boundary.type == Boundary::Type::symmetry;
  }
  is_sealed = !lowest;
  pressure_level = lowest.value_or(0);
  if (is_sealed) match_flows(mesh, setup.place, all);
  take_stock(mesh, all, *this);
  faces = to_device("sprue::flow::closures", all);
}

}  // namespace sprue::flow
