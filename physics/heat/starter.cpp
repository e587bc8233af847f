#include "physics/heat/starter.hpp"

#include <fmt/format.h>

#include "physics/common/starter.hpp"

namespace sprue::heat {

Starter start_deck(const HostMesh& mesh) {
  const End hot = inlet_and_outlet(mesh, {"hot", "far"}).front();
  Starter starter = starter_with({hot});
  starter.text = fmt::format(
      R"(regions:    # round figures for a polyolefin: put in your own. A profile that moves also has a velocity
  default: {{conductivity: 0.2 W/(m*K), density: 850 kg/m^3, specific_heat: 2300 J/(kg*K)}}
{}
boundaries:
  {}: {{temperature: 200 degC}}
  default: {{heat_transfer: {{coefficient: 10 W/(m^2*K), ambient: 20 degC}}}}    # still air
)",
      suggest_regions(mesh, "{conductivity: 25}"), as_key(hot.name));
  return starter;
}

}  // namespace sprue::heat
