#include "apps/mesher/step.hpp"

#include <array>

#include <fmt/format.h>

#include "apps/mesher/session.hpp"
#include "core/base/vec3.hpp"

namespace sprue::mesher {
namespace {

namespace occ = gmsh::model::occ;

std::string name_of(int dimension, int tag) {
  constexpr std::array<const char*, 4> kinds{"vertex", "edge", "face", "solid"};
  return fmt::format("{}_{}", kinds[dimension], tag);
}

// Cuts bodies where they touch, so that they share the faces and edges there, and hence the nodes.
void join_bodies(double tolerance) {
  const gmsh::vectorpair bodies = entities_of(gmsh::model::getDimension());
  if (bodies.size() < 2) return;
  gmsh::option::setNumber("Geometry.ToleranceBoolean", tolerance);
  gmsh::vectorpair fragments;
  std::vector<gmsh::vectorpair> origins;
  occ::fragment({bodies.front()}, {bodies.begin() + 1, bodies.end()}, fragments, origins);
  occ::synchronize();
}

void fill_closed_skin() {
  if (gmsh::model::getDimension() != 2) return;
  const gmsh::vectorpair faces = entities_of(2);
  gmsh::vectorpair free_edges;
  gmsh::model::getBoundary(faces, free_edges, true, false);
  for (const auto& [dimension, tag] : free_edges) {
    double length = 0;
    occ::getMass(dimension, tag, length);
    if (length > 0) return;  // the pole of a sphere has none
  }
  gmsh::vectorpair solids;
  occ::healShapes(solids, {}, 1e-7, false, false, false, true, true);
  occ::synchronize();
}

}  // namespace

void open_step(const Job& job) {
  gmsh::option::setString("Geometry.OCCTargetUnit", "MM");
  gmsh::vectorpair bodies;
  occ::importShapes(job.geometry, bodies, false, "step");
  occ::synchronize();
  if (job.merge) join_bodies(*job.merge);
  if (job.fills_closed_skin) fill_closed_skin();
  for (int dimension = gmsh::model::getDimension(); dimension >= 1; --dimension)
    for (const auto& entity : entities_of(dimension)) {
      const int group = gmsh::model::addPhysicalGroup(dimension, {entity.second});
      gmsh::model::setPhysicalName(dimension, group, name_of(dimension, entity.second));
    }
}

std::string entity_section() {
  std::string text = "$SprueEntities\n";
  for (int dimension = gmsh::model::getDimension(); dimension >= 1; --dimension)
    for (const auto& entity : entities_of(dimension)) {
      double measure = 0;
      Vec3 centre;
      occ::getMass(dimension, entity.second, measure);
      if (!(std::abs(measure) > 0)) continue;
      occ::getCenterOfMass(dimension, entity.second, centre.x, centre.y, centre.z);
      text += fmt::format("{} {} {} {} {} {}\n", name_of(dimension, entity.second), dimension, std::abs(measure),
                          centre.x, centre.y, centre.z);
    }
  return text + "$EndSprueEntities\n";
}

}  // namespace sprue::mesher
