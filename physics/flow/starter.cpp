#include "physics/flow/starter.hpp"

#include <fmt/format.h>

#include "physics/common/starter.hpp"

namespace sprue::flow {

Starter start_deck(const HostMesh& mesh) {
  constexpr double density = 800;      // kg/m^3
  constexpr double line_speed = 0.02;  // m/s
  const auto [inlet, outlet] = inlet_and_outlet(mesh, {"inlet", "exit"});
  Starter starter = starter_with({inlet, outlet});
  starter.text =
      fmt::format(R"(fluid:    # round figures for a polyolefin melt: put in your grade's
  density: {} kg/m^3
  viscosity: {{model: carreau, zero_shear: 5000 Pa*s, time_constant: 0.4 s, index: 0.45}}
  # viscosity: {{data: rheometer.csv, fit: carreau}}    # or have it fitted to a table

boundaries:    # of the melt: the part is the channel, not the steel round it
  {}: {{type: inlet, mass_flow: {:.3g} kg/h}}
  {}: {{type: outlet}}    # with zones, it tells which limb runs fast
  default: {{type: wall}}
)",
                  density, as_key(inlet.name), 3600 * density * line_speed * outlet.measure, as_key(outlet.name));
  return starter;
}

}  // namespace sprue::flow
