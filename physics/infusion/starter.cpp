#include "physics/infusion/starter.hpp"

#include <fmt/format.h>

#include "physics/common/starter.hpp"

namespace sprue::infusion {

Starter start_deck(const HostMesh& mesh) {
  const std::optional<End> named = named_end(mesh, {"inlet", "gate", "inject", "feed"}, false);
  const End gate = named ? *named : guess_ends(mesh, {"inlet", "far"}).front();
  const std::string fabric =
      fmt::format("{{permeability: 2e-10 m^2, porosity: 50 %{}}}", mesh.dimension() == 2 ? ", thickness: 4 mm" : "");
  Starter starter = starter_with({gate});
  starter.text = fmt::format(R"(resin:    # round figures: put in your own
  viscosity: 200 mPa*s
  density: 1100 kg/m^3
  # gel_time: 60 min

preforms:
  default: {}
{}
gates:    # pressures are absolute, and the mould is under vacuum
  {}: {{pressure: 1 bar}}

# Without vents, air escapes everywhere, and the run says where one belongs. With them, it shows the dry spots.
# vents:
#   top: {{at: [0, 0, 0], radius: 10 mm, snap: true, pressure: 50 mbar}}
)",
                             fabric, suggest_regions(mesh, fabric), as_key(gate.name));
  return starter;
}

}  // namespace sprue::infusion
