#include "tests/physics/decks/sample_cases.hpp"

#include "core/mesh/box.hpp"
#include "io/deck/deck.hpp"
#include "physics/flow/prepare.hpp"
#include "physics/heat/prepare.hpp"

namespace sprue::test {
namespace {

constexpr const char* flow_deck = R"(fluid:
  density: 800
  viscosity: 1000 Pa*s
boundaries:
  xmin: {type: inlet, flow_rate: 2 cm^3/s}
  xmax: {type: outlet}
  default: {type: wall}
)";

constexpr const char* heat_deck = R"(regions:
  default: {conductivity: 0.2}
boundaries:
  xmin: {temperature: 400 K}
)";

Section changed(const std::string& yaml, const std::string& file, const Changes& changes) {
  Section deck = io::parse_deck(yaml, file);
  for (const std::string& change : changes) io::apply_override(deck, change);
  return deck;
}

}  // namespace

HostMesh slab() {
  HostMesh mesh = make_box({4, 2}, {4, 2, 0});
  add_cell_group(mesh, "left", [](const Vec3& p) { return p.x < 2; });
  add_cell_group(mesh, "right", [](const Vec3& p) { return p.x > 2; });
  add_cell_group(mesh, "lower", [](const Vec3& p) { return p.y < 1; });
  add_cell_group(mesh, "upper", [](const Vec3& p) { return p.y > 1; });
  std::vector<CellSide> seam;
  for_each_side(mesh, [&](const std::vector<CellSide>& cells) {
    if (centre_of(mesh, cells.front()).x == 2) seam.push_back(cells.front());
  });
  mesh.groups.push_back(add_sides(mesh, seam));
  mesh.groups.back().names = {"seam"};
  return mesh;
}

flow::Case flow_case(const Changes& changes, Transcript& transcript) {
  const Section deck = changed(flow_deck, "die.yaml", changes);
  const Key key = key::table("deck", "", flow::deck_keys());
  return flow::read_case(Entry::checked(deck, key), transcript.log);
}

flow::Case flow_case(const Changes& changes, Transcript&& transcript) { return flow_case(changes, transcript); }

Changes with_energy(const Changes& changes) {
  Changes all{"fluid.conductivity=0.2", "fluid.specific_heat=2 kJ/(kg K)", "boundaries.xmin.temperature=200 degC"};
  all.insert(all.end(), changes.begin(), changes.end());
  return all;
}

heat::Case heat_case(const Changes& changes, Transcript& transcript) {
  const Section deck = changed(heat_deck, "cooling.yaml", changes);
  const Key key = key::table("deck", "", heat::deck_keys());
  return heat::read_case(Entry::checked(deck, key), transcript.log);
}

heat::Case heat_case(const Changes& changes, Transcript&& transcript) { return heat_case(changes, transcript); }

std::string moving(const std::string& velocity, int density) {
  return "{conductivity: 0.2, specific_heat: 2000, density: " + std::to_string(density) + ", velocity: " + velocity +
         "}";
}

std::string check_flow(const Changes& changes, const HostMesh& mesh) {
  Transcript transcript;
  flow::prepare(flow_case(changes, transcript), mesh, transcript.log);
  return transcript.text.str();
}

std::string check_heat(const Changes& changes, const HostMesh& mesh) {
  Transcript transcript;
  heat::prepare(heat_case(changes, transcript), mesh, transcript.log);
  return transcript.text.str();
}

testing::AssertionResult flow_refuses(const Changes& changes, const Phrases& phrases, const HostMesh& mesh) {
  return is_refused([&] { check_flow(changes, mesh); }, phrases);
}

testing::AssertionResult heat_refuses(const Changes& changes, const Phrases& phrases, const HostMesh& mesh) {
  return is_refused([&] { check_heat(changes, mesh); }, phrases);
}

testing::AssertionResult says(const std::vector<std::string>& lines, const Phrases& phrases) {
  std::string text;
  for (const std::string& line : lines) text += "\n" + line;
  for (const std::string& phrase : phrases)
    if (text.find(phrase) == std::string::npos)
      return testing::AssertionFailure() << "no '" << phrase << "' in" << text;
  return testing::AssertionSuccess();
}

}  // namespace sprue::test
