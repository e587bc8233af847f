#include <stdexcept>
#include <string>

#include "tests/io/deck/sample_deck.hpp"

namespace sprue::test {
namespace {

using testing::ElementsAre;

std::string with_preforms(const std::string& yaml) { return sample_preforms + yaml; }

TEST(Keys, ValuesComeOutInSi) {
  const Section section = parse(
      "mesh: {unit: mm, refine: '2', box: {cells: [4, 2]}}\n"
      "preforms: {skin: {permeability: [2 cm2, 1e-10], porosity: 45 %, thickness: \"3 mm\"}}\n"
      "sensors: {s: [5 cm, 1/4]}\nsource: x^2 bar\nphysics: flow\n");
  const Entry deck = Entry::checked(section, sample_keys());
  EXPECT_EQ(deck["physics"].text(), "flow");
  EXPECT_EQ(deck["mesh"]["unit"].number(), 1e-3);
  EXPECT_EQ(deck["mesh"]["refine"].integer(), 2);
  EXPECT_THAT(deck["mesh"]["box"]["cells"].integers(), ElementsAre(4, 2));
  const Entry skin = deck["preforms"].entries().at(0);
  EXPECT_THAT(skin["permeability"].numbers(), ElementsAre(2e-4, 1e-10));
  EXPECT_EQ(skin["porosity"].number(), 0.45);
  EXPECT_EQ(skin["thickness"].number_if_given(), 0.003);
  EXPECT_EQ(norm(deck["sensors"].entries().at(0).vec3() - Vec3{0.05, 0.25, 0}), 0);
  EXPECT_EQ(deck["source"].expression()({3, 0, 0}), 9e5);
}

TEST(Keys, WhatIsLeftOutHasItsDefaultAndAPlace) {
  const Section section = parse(sample_preforms);
  const Entry deck = Entry::checked(section, sample_keys());
  const Entry skin = deck["preforms"].entries().at(0);
  EXPECT_FALSE(deck["mesh"].given());
  EXPECT_EQ(deck["mesh"]["unit"].number(), 1);
  EXPECT_EQ(deck["source"].expression()({}), 1e5);
  EXPECT_TRUE(deck["vents"].entries().empty());
  EXPECT_THAT(skin["permeability"].numbers(), ElementsAre(1e-10));
  EXPECT_THAT(skin["direction"].numbers(), ElementsAre(1, 0, 0));
  EXPECT_EQ(skin["thickness"].number_if_given(), std::nullopt);
  EXPECT_EQ(to_string(skin["thickness"].place()), "hull.yaml:1: preforms.skin.thickness");
}

TEST(Keys, ReadingAgainstTheDeclarationIsALogicError) {
  const Section section = parse(sample_preforms);
  const Entry deck = Entry::checked(section, sample_keys());
  EXPECT_THROW(deck["undeclared"], std::logic_error);
  EXPECT_THROW(deck["physics"].number(), std::logic_error);
  EXPECT_THROW(deck["mesh"]["box"]["cells"].integers(), std::logic_error);
}

TEST(Keys, TheOrderOfKeysDoesNotMatterAndEntriesKeepTheirs) {
  const Section section = parse("preforms: {z: {porosity: 0.1, permeability: 1}, a: {permeability: 1, porosity: 0.2}}");
  const std::vector<Entry> preforms = Entry::checked(section, sample_keys())["preforms"].entries();
  EXPECT_EQ(preforms.at(0).name() + preforms.at(1).name(), "za");
  EXPECT_EQ(preforms[0]["porosity"].number(), 0.1);
  EXPECT_EQ(preforms[1]["porosity"].number(), 0.2);
}

TEST(Keys, AnEmptyValueIsAnEmptyTable) {
  const Section section = parse(with_preforms("mesh:\nvents:\n  a:\n  b: null\n  c: {}\n"));
  const Entry deck = Entry::checked(section, sample_keys());
  EXPECT_EQ(deck["mesh"]["refine"].integer(), 0);
  EXPECT_EQ(deck["vents"].entries().size(), 3U);
}

TEST(Keys, OneValueCanBeCheckedAlone) {
  const Section section = parse("physics: infuson\nunknown: 1");
  const Key physics = key::choice("physics", {"infusion", "flow"}, "");
  EXPECT_TRUE(is_refused([&] { Entry::checked(*section.find("physics"), physics); },
                         {"hull.yaml:1: physics: 'infuson' is not infusion or flow.\nDid you mean 'infusion'?"}));
}

TEST(Keys, ASlipIsReportedRatherThanTheKeyThatItLeavesMissing) {
  EXPECT_TRUE(refuses(
      "preforms:\n  a: {permeabilty: 1, porosity: 0.5}",
      {"hull.yaml:2: preforms.a.permeabilty: 'permeabilty' is not a known key.\nDid you mean 'permeability'?"}));
  EXPECT_TRUE(refuses("preforms:\n  a:\n    permeability: 1\nporosity: 0.5",
                      {"hull.yaml:4: porosity:", "belongs in preforms.NAME"}));
  EXPECT_TRUE(refuses("preforms: {a: {permeability: 1, porosity:0.5}}", {"colon and then a space"}));
  EXPECT_TRUE(refuses(with_preforms("mesh: {colour: red}"), {"mesh.colour", "unit, refine and box"}));
}

TEST(Keys, AMissingKeyIsRefusedWithItsMeaning) {
  EXPECT_TRUE(refuses("preforms:\n  a: {porosity: 0.5}",
                      {"hull.yaml:2: preforms.a.permeability: this key is missing.", "Its principal values."}));
  EXPECT_TRUE(refuses("mesh: {}", {"hull.yaml: preforms: this key is missing."}));
  EXPECT_TRUE(refuses(with_preforms("mesh:\n  box:\n"), {"hull.yaml:3: mesh.box.cells: this key is missing."}));
  for (const char* yaml : {"preforms:", "preforms: {}"}) EXPECT_TRUE(refuses(yaml, {"there is no preform"}));
}

TEST(Keys, AWrongKindIsRefusedWithBothKinds) {
  EXPECT_TRUE(refuses("mesh: part.msh", {"mesh: 'part.msh' is given, where a table is wanted."}));
  EXPECT_TRUE(refuses("vents: [a, b]", {"a list of 2 values is given, where a table", "a name for each vent"}));
  EXPECT_TRUE(refuses("mesh: {refine: [1]}", {"a list of 1 value is given, where a single value"}));
  EXPECT_TRUE(refuses("mesh:\n  refine:\n", {"hull.yaml:2: mesh.refine: no value is given"}));
  EXPECT_TRUE(refuses("mesh: {refine: null}", {"no value is given"}));
  EXPECT_TRUE(refuses("sensors: {a: [1, 2, 3, 4]}", {"a list of 4 values is given, where a list of 2 or 3"}));
  EXPECT_TRUE(refuses("sensors: {a: [1, [2]]}", {"sensors.a.1"}));
  EXPECT_TRUE(refuses("sensors:\n  a: 1, 2, 3", {"square brackets"}));
  EXPECT_TRUE(refuses("preforms:\n  a:\n    permeability: 1, 2", {"square brackets"}));
}

TEST(Keys, BadValuesAreRefusedWhereTheyStand) {
  EXPECT_TRUE(refuses("mesh: {unit: kg}", {"mesh.unit: 'kg' is a mass, where a length is wanted."}));
  EXPECT_TRUE(refuses("sensors: {a: [1, 2 s]}", {"sensors.a.1: '2 s' is a time"}));
  EXPECT_TRUE(refuses("preforms: {a: {porosity: .nan}}", {"preforms.a.porosity: '.nan' is not a finite number."}));
  EXPECT_TRUE(refuses("mesh: {refine: 1.5}", {"not a whole number"}));
}

TEST(Keys, BoundsHoldInSiAndForEveryItem) {
  EXPECT_TRUE(refuses("preforms:\n  skin:\n    porosity: 45",
                      {"hull.yaml:3: preforms.skin.porosity: 45 is not above 0 and at most 1.\n"
                       "Give the open share of the volume as a fraction: 0.45 for 45 %."}));
  EXPECT_TRUE(refuses("preforms: {a: {permeability: [1, 0]}}", {"permeability.1: 0 is not above 0."}));
  EXPECT_TRUE(refuses("preforms: {a: {thickness: 3}}", {"at most 1 m.", "A bare number is in m."}));
  EXPECT_TRUE(refuses("mesh: {refine: 30}", {"30 is not at least 0 and at most 10."}));
  EXPECT_TRUE(refuses("source: -1 bar", {"-1 bar is not at least 0."}));
  const Section at_the_bounds = parse("mesh: {refine: 0}\npreforms: {a: {permeability: 1, porosity: 100 %}}");
  EXPECT_NO_THROW(Entry::checked(at_the_bounds, sample_keys()));
}

}  // namespace
}  // namespace sprue::test
