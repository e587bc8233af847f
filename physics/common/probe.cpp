#include "physics/common/probe.hpp"

#include "core/base/words.hpp"

namespace sprue {

fem::Location place_probe(const Domain& domain, const Vec3& position, const Place& place,
                          const std::string& other_fix) {
  const fem::Location location = fem::locate(domain, position);
  if (location.distance > location.cell_size / 2)
    throw InputError(
        place,
        words::position(position) + " is " + words::length(location.distance) +
            " from the mesh, whose closest point is " + words::position(location.position),
        "Move it onto the part. A position is in metres unless it carries a unit, whatever mesh.unit is." + other_fix);
  return location;
}

}  // namespace sprue
