#include "tests/io/deck/sample_deck.hpp"

namespace sprue::test {

const Key& sample_keys() {
  static const Key preform =
      key::table("preform", "",
                 {key::quantities("permeability", dim::area, 1, 3, "Its principal values.").required().above(0),
                  key::quantity("porosity", dim::number, "")
                      .required()
                      .above(0)
                      .at_most(1)
                      .advising("Give the open share of the volume as a fraction: 0.45 for 45 %."),
                  key::quantities("direction", dim::number, 3, 3, "").defaults_to("1, 0, 0"),
                  key::quantity("thickness", dim::length, "").above(0).at_most(1)});
  static const Key mesh =
      key::table("mesh", "",
                 {key::unit("unit", dim::length, "").defaults_to("m"),
                  key::integer("refine", "").defaults_to("0").at_least(0).at_most(10),
                  key::table("box", "", {key::integers("cells", 2, 3, "").required().at_least(1)})});
  static const Key deck = key::table("", "",
                                     {key::choice("physics", {"infusion", "flow"}, "").defaults_to("infusion"), mesh,
                                      key::named("preforms", "", preform).required(),
                                      key::named("vents", "", key::table("vent", "", {key::text("when_wet", "")})),
                                      key::named("sensors", "", key::position("sensor", "")),
                                      key::expression("source", dim::pressure, "").defaults_to("1 bar").at_least(0)});
  return deck;
}

Section parse(const std::string& yaml, const std::vector<std::string>& overrides) {
  Section deck = io::parse_deck(yaml, "hull.yaml");
  for (const std::string& assignment : overrides) io::apply_override(deck, assignment);
  return deck;
}

std::string outline(const Section& section) {
  if (section.kind == Section::Kind::empty) return "~";
  if (section.kind == Section::Kind::scalar) return section.text;
  const bool is_table = section.kind == Section::Kind::table;
  std::string items;
  for (const Section& child : section.children)
    items += (items.empty() ? "" : ", ") + (is_table ? child.name + ": " : "") + outline(child);
  return is_table ? "{" + items + "}" : "[" + items + "]";
}

testing::AssertionResult refuses(const std::string& yaml, const std::vector<std::string>& phrases) {
  return is_refused([&] { Entry::checked(parse(yaml), sample_keys()); }, phrases) << "\n" << yaml.substr(0, 200);
}

}  // namespace sprue::test
