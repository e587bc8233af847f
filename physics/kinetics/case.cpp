#include "physics/kinetics/case.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <numeric>

#include <fmt/format.h>

#include "physics/chemistry/keys.hpp"

namespace sprue::kinetics {
namespace {

// For each precision. Below these the rates' own rounding passes for the error of a step, and the steps stall.
constexpr std::array least_relative_tolerances{1e-13, 1e-5, 1e-4};
constexpr std::array least_absolute_tolerances{1e-30, 1e-20, 1e-20};

Key state_key() {
  return key::table("state", "A gas at rest, or as file a table of them.",
                    {key::quantity("temperature", dim::temperature, "Its temperature.").above(0),
                     key::quantity("pressure", dim::pressure, "Its absolute pressure.").above(0),
                     key::named("mole_fractions", "Its species, in any total.",
                                key::quantity("species", dim::number, "Its moles.").at_least(0)),
                     key::file("file", "A CSV file with the columns T, P and the species' mole fractions, in SI.")});
}

void read_state(const Entry& entry, Case& setup) {
  if (entry["file"].given())
    throw InputError(entry["file"].place(), "a file stands beside other states or keys",
                     "Write 'states: {file: states.csv}' alone.");
  for (const char* name : {"temperature", "pressure", "mole_fractions"})
    if (!entry[name].given())
      throw InputError(entry.place(), fmt::format("'{}' is missing", name),
                       "Write a state as {temperature: 1200 K, pressure: 1 atm, mole_fractions: {H2: 2, O2: 1}}.");
  Rows row(setup.state_width());
  row[state::temperature] = entry["temperature"].number();
  row[state::pressure] = entry["pressure"].number();
  for (const Entry& moles : entry["mole_fractions"].entries())
    row[state::mole_fractions + setup.mechanism.species_named(moles.name(), moles.place())] = moles.number();
  normalize(row.data(), setup.species(), entry["mole_fractions"].place());
  setup.states.insert(setup.states.end(), row.begin(), row.end());
}

double read_tolerance(const Entry& entry, double usual, double least, chemistry::Precision precision, Log& log) {
  if (!entry.given()) return std::max(usual, least);
  if (entry.number() < least)
    log.warn(fmt::format("{} is raised from {:g} to {:g}, the least that {} precision can hold.", entry.place().key,
                         entry.number(), least, name_of(precision)));
  return std::max(entry.number(), least);
}

Reactor read_reactor(const Entry& deck, chemistry::Precision precision, Log& log) {
  for (const char* name : {"type", "end"})
    if (!deck["reactor"][name].given())
      throw InputError(deck["reactor"].place(), fmt::format("'{}' is missing", name),
                       "Write it as 'reactor: {type: constant_pressure, end: 10 ms}'.");
  const Entry solver = deck["solver"];
  const auto level = static_cast<std::size_t>(precision);
  const Reactor usual;
  return {deck["reactor"]["type"].text() == "constant_pressure", deck["reactor"]["end"].number(),
          read_tolerance(solver["relative_tolerance"], usual.relative_tolerance, least_relative_tolerances.at(level),
                         precision, log),
          read_tolerance(solver["absolute_tolerance"], usual.absolute_tolerance, least_absolute_tolerances.at(level),
                         precision, log),
          solver["max_steps"].given() ? solver["max_steps"].integer() : usual.most_steps};
}

}  // namespace

std::vector<Key> deck_keys() {
  return {chemistry::mechanism_key(),
          key::tables("states", state_key(), 1, 100'000, "The states of the gas.").required(),
          key::table("reactor", "An adiabatic reactor for each state. Without it, only the rates are found.",
                     {key::choice("type", {"constant_pressure", "constant_volume"}, "What it holds."),
                      key::quantity("end", dim::time, "How long it runs.").above(0)}),
          chemistry::precision_key(),
          key::table("solver", "The reactors' steps.",
                     {key::quantity("relative_tolerance", dim::number, "The error of a step.").above(0).at_most(0.1),
                      key::quantity("absolute_tolerance", dim::number, "The same, for traces of a mass fraction.")
                          .above(0)
                          .at_most(1e-3),
                      key::integer("max_steps", "The most that one reactor may try.").at_least(1)})};
}

Case read_case(const Entry& deck, const Premises& premises, Log& log) {
  const std::filesystem::path folder = std::filesystem::path(deck.place().file).parent_path();
  const Entry named = deck["mechanism"];
  Case setup{chemistry::read_mechanism(premises.read_yaml(folder / named.text(), named.place()), log),
             chemistry::read_precision(deck["precision"])};
  if (deck["reactor"].given()) setup.reactor = read_reactor(deck, setup.precision, log);
  const std::vector<Entry> states = deck["states"].entries();
  if (states.size() == 1 && states.front().given_keys() == std::vector<std::string>{"file"}) {
    setup.states_file = folder / states.front()["file"].text();
    setup.states_place = states.front()["file"].place();
  } else {
    for (const Entry& entry : states) read_state(entry, setup);
  }
  return setup;
}

void normalize(double* state, int species, const Place& place) {
  double* fractions = state + state::mole_fractions;
  const double sum = std::accumulate(fractions, fractions + species, 0.0);
  if (!(sum > 0) || !std::isfinite(sum))
    throw InputError(place, fmt::format("the mole fractions add up to {:g}", sum), "Give some of a species.");
  for (int k = 0; k < species; ++k) fractions[k] /= sum;
}

}  // namespace sprue::kinetics
