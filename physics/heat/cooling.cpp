#include "physics/heat/cooling.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "physics/common/energy_measures.hpp"
#include "physics/common/labelled_mesh.hpp"
#include "physics/common/sampling.hpp"
#include "physics/common/tallies.hpp"
#include "physics/heat/contacts.hpp"
#include "physics/heat/motion.hpp"

namespace sprue::heat {
namespace {

template <class Item, class Member>
std::vector<Member> each(const std::vector<Item>& items, Member Item::*member) {
  std::vector<Member> members(items.size());
  std::transform(items.begin(), items.end(), members.begin(), std::mem_fn(member));
  return members;
}

EnergyFields fields_of(const Case& setup, const fv::Mesh& mesh) {
  return {mesh, each(setup.regions, &Region::material),
          ThermalRim(mesh, each(setup.boundaries, &Boundary::condition), each(setup.contacts, &Contact::coefficient))};
}

void times_volumes(const In<double>& volumes, const Out<double>& values) {
  Kokkos::parallel_for(
      "sprue::heat::times_volumes", Range(0, size_of(values)),
      KOKKOS_LAMBDA(Index cell) { values(cell) *= volumes(cell); });
}

void volumes_in_region(const In<double>& volumes, const In<Index>& regions, Index region, const Out<double>& weights) {
  Kokkos::parallel_for(
      "sprue::heat::volumes_in_region", Range(0, size_of(weights)),
      KOKKOS_LAMBDA(Index cell) { weights(cell) = regions(cell) == region ? volumes(cell) : 0; });
}

std::vector<Spread> region_temperatures(const fv::Mesh& mesh, Index count, const In<double>& temperature) {
  const In<Index> regions = to_device("sprue::heat::regions", mesh.regions());
  const auto weights = uninitialized<double>("sprue::heat::weights", mesh.grid().cells);
  std::vector<Spread> spreads(count);
  for (Index region = 0; region < count; ++region) {
    volumes_in_region(mesh.volumes(), regions, region, weights);
    spreads[region] = spread_of(mesh.comm(), temperature, weights);
  }
  return spreads;
}

}  // namespace

Cooling::Cooling(const Case& setup, const Domain& domain)
    : setup_(setup),
      mesh_(domain, setup.groups()),
      probes_(mesh_, setup.probes),
      energy_(mesh_, CellPattern(mesh_), fields_of(setup, mesh_), setup.linear, {}) {
  if (setup.has_motion()) energy_.set_mass_flows(mass_flows(setup, mesh_));
  add_sources();
  if (setup.time)
    energy_.start_from(in_cells(mesh_, {setup.initial_temperature}, {top_level(setup.place, "initial_temperature")}));
}

void Cooling::add_sources() {
  std::vector<Place> places;
  places.reserve(setup_.regions.size());
  for (const Region& region : setup_.regions) places.push_back(place_within(region.group.place, "source"));
  const Out<double> sources = in_cells(mesh_, each(setup_.regions, &Region::source), places);
  times_volumes(mesh_.volumes(), sources);
  const Spread spread = spread_of(mesh_.comm(), sources, mesh_.volumes());
  energy_.set_sources(sources, spread.max > 0, spread.min < 0);
}

std::vector<double> Cooling::probe_temperatures() const {
  return each(probes_.read(energy_.fields().temperature, energy_.fields().gradient, 1), &PointValue::value);
}

Watch Cooling::watch() const {
  Watch watch{{"temperature"}, [this] { return std::vector{energy_.residual()}; }, {}, {}};
  for (const Probe& probe : setup_.probes) watch.quantities.push_back(probe.name + ".temperature");
  for (const Boundary& boundary : setup_.boundaries) watch.quantities.push_back(boundary.group.name + ".heat_flow");
  watch.readings = [this] {
    std::vector<double> readings = probe_temperatures();
    for (Index label = 0; label < count_of(setup_.boundaries); ++label)
      readings.push_back(boundary_heat_flow(mesh_, energy_.fields(), label));
    return readings;
  };
  watch.fields = [this] { return cell_fields(); };
  return watch;
}

// A cell's region is its place in the deck.
std::vector<CellField> Cooling::cell_fields() const {
  const Index cells = mesh_.grid().cells;
  return {{"temperature", 1, to_host(head(energy_.fields().temperature, cells))},
          {"region", 1, {mesh_.regions().begin(), mesh_.regions().begin() + cells}}};
}

Outcome Cooling::measure() const {
  const EnergyFields& fields = energy_.fields();
  Outcome outcome;
  for (Index label = 0; label < count_of(setup_.boundaries); ++label)
    outcome.boundaries.push_back(measure_boundary_heat(mesh_, fields, label));
  for (Index label = 0; label < count_of(setup_.contacts); ++label)
    outcome.contact_heat_flows.push_back(contact_heat_flow(mesh_, fields.conducted, label));
  outcome.region_temperatures = region_temperatures(mesh_, count_of(setup_.regions), fields.temperature);
  outcome.probe_temperatures = probe_temperatures();
  outcome.energy = measure_energy_balance(mesh_, fields);
  outcome.fields = cell_fields();
  return outcome;
}

void Cooling::warn_of_probes_on_contacts(Log& log) const {
  if (setup_.contacts.empty()) return;
  for (Index p = 0; p < count_of(setup_.probes); ++p)
    if (probes_.chosen_region(p) != none)
      log.warn(
          fmt::format("Probe {} lies on the border of two regions, and reads '{}'. Across a contact the temperature "
                      "jumps: move the probe a little into the region that you mean.",
                      setup_.probes[p].name, setup_.regions[probes_.chosen_region(p)].group.name));
}

Outcome Cooling::solve(Recorder& recorder, Log& log) {
  warn_of_probes_on_contacts(log);
  const Ending ending = march({&energy_}, watch(), setup_.limits, setup_.time, recorder, log);
  Outcome outcome = measure();
  outcome.ending = ending;
  const auto is_impossible = [](const Spread& spread) { return spread.min < 0; };
  if (std::any_of(outcome.region_temperatures.begin(), outcome.region_temperatures.end(), is_impossible))
    log.warn("The temperature falls below absolute zero. Check the signs and units of heat fluxes and sources.");
  outcome.ending.linear_solves = energy_.effort().solves;
  outcome.ending.linear_iterations = energy_.effort().iterations;
  return outcome;
}

}  // namespace sprue::heat
