#include "physics/heat/case.hpp"

#include <algorithm>

#include "physics/common/control_keys.hpp"
#include "physics/common/deck_rules.hpp"
#include "physics/common/thermal_keys.hpp"

namespace sprue::heat {
namespace {

Region read_region(const Entry& entry, bool is_transient, Log& log) {
  Region region{{entry.name(), entry.place()}, read_material(entry, log)};
  if (entry["velocity"].given()) region.velocity = entry["velocity"].vec3();
  if (entry["source"].given()) region.source = entry["source"].expression();
  if (is_transient || norm(region.velocity) > 0)
    require_all(entry, {"density", "specific_heat"}, is_transient ? "a transient run" : "a moving region");
  return region;
}

Boundary read_boundary(const Entry& entry, Log& log) {
  const bool is_outlet = entry["type"].given();
  if (is_outlet) allow_only(entry, "type", {}, "an outlet conducts no heat, and");
  return {{entry.name(), entry.place()}, read_thermal_condition(entry, log), is_outlet};
}

template <class Item>
std::vector<GroupName> groups_of(const std::vector<Item>& items) {
  std::vector<GroupName> names;
  names.reserve(items.size());
  for (const Item& item : items) names.push_back(item.group);
  return names;
}

}  // namespace

LabelledGroups Case::groups() const { return {groups_of(regions), groups_of(boundaries), groups_of(contacts)}; }

bool Case::has_motion() const {
  return std::any_of(regions.begin(), regions.end(), [](const Region& region) { return norm(region.velocity) > 0; });
}

Case read_case(const Entry& deck, Log& log) {
  Case setup;
  setup.place = deck.place();
  setup.time = read_time(deck["time"]);
  setup.initial_temperature = read_initial_temperature(deck, log);
  for (const Entry& entry : deck["regions"].entries())
    setup.regions.push_back(read_region(entry, setup.time.has_value(), log));
  for (const Entry& entry : deck["contacts"].entries())
    setup.contacts.push_back({{entry.name(), entry.place()}, entry["coefficient"].number()});
  for (const Entry& entry : deck["boundaries"].entries()) setup.boundaries.push_back(read_boundary(entry, log));
  setup.probes = read_probes(deck["probes"]);
  setup.limits = read_limits(deck["solver"], setup.limits);
  setup.linear = linalg::read_settings(deck["solver"]["linear"], setup.linear);
  return setup;
}

}  // namespace sprue::heat
