#include <ctime>
#include <random>
#include <string>

#include <fmt/format.h>

#include "tests/io/deck/sample_deck.hpp"

namespace sprue::test {
namespace {

// Processor time, which other work on the machine does not lengthen.
double seconds_used() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

std::string utf16(const std::u16string& text, bool little_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(little_endian ? unit & 0xFFU : unit >> 8U);
    bytes += static_cast<char>(little_endian ? unit >> 8U : unit & 0xFFU);
  }
  return bytes;
}

TEST(Yaml, EveryValueKnowsItsLineAndKey) {
  const Section deck = parse("# title\na:\n  b:\n    - 1\n    - {c: 2}\n  d:\n\ne: 3\n");
  EXPECT_EQ(outline(deck), "{a: {b: [1, {c: 2}], d: ~}, e: 3}");
  const Section& a = *deck.find("a");
  EXPECT_EQ(to_string(a.place), "hull.yaml:2: a");
  EXPECT_EQ(to_string(a.find("b")->children[1].find("c")->place), "hull.yaml:5: a.b.1.c");
  EXPECT_EQ(to_string(a.find("d")->place), "hull.yaml:6: a.d");
}

TEST(Yaml, EncodingsAndLineEndsGiveTheSameTree) {
  const std::u16string wide = u"a:\r\n  entrée haute: 190 °C\r\n";
  for (const std::string& bytes : {std::string("a:\n  entrée haute: 190 °C"),
                                   std::string("\xEF\xBB\xBF"
                                               "a:\r\n  entrée haute: 190 °C\r\n"),
                                   std::string("a:\r  entrée haute: 190 °C\r"), utf16(u"\uFEFF" + wide, true),
                                   utf16(u"\uFEFF" + wide, false), utf16(wide, true)}) {
    const Section deck = parse(bytes);
    EXPECT_EQ(outline(deck), "{a: {entrée haute: 190 °C}}");
    EXPECT_EQ(deck.children[0].children[0].place.line, 2);
  }
}

TEST(Yaml, WordsThatYamlWouldConvertStayNames) {
  for (const std::string name : {"NO", "on", "y", "1", "007", "1.50", "true", "null", "Null"}) {
    for (const std::string& vents : {fmt::format("vents: {{{0}: {{when_wet: {0}}}}}", name),
                                     fmt::format("vents:\n  {0}:\n    when_wet: {0}\n", name)}) {
      const Section deck = parse(sample_preforms + vents);
      const Entry vent = Entry::checked(deck, sample_keys())["vents"].entries().at(0);
      EXPECT_EQ(vent.name(), name);
      EXPECT_EQ(vent["when_wet"].text(), name);
    }
  }
}

TEST(Yaml, AMissingValueDoesNotBorrowTheNextKey) {
  const Section deck = parse("a:\nnull: 1\nb:\nnullable: 2\n");
  EXPECT_EQ(outline(deck), "{a: ~, null: 1, b: ~, nullable: 2}");
  EXPECT_EQ(deck.find("a")->text + deck.find("b")->text, "");
}

TEST(Yaml, ARepeatedKeyIsRefusedWithBothLines) {
  EXPECT_TRUE(refuses("a: 1\nb: 2\na: 3\n", {"hull.yaml:3: a: 'a' is given twice, on lines 1 and 3"}));
  EXPECT_TRUE(refuses("a:\n  - b:\n      c: 1\n      'c': 2\n", {"hull.yaml:4: a.0.b.c:", "lines 3 and 4"}));
  EXPECT_TRUE(refuses("a: {b: 1, b: 1}", {"hull.yaml:1: a.b:", "twice"}));
}

TEST(Yaml, ADecimalCommaIsRefusedWhereverItStands) {
  const std::string comma = "comma inside a number";
  EXPECT_TRUE(refuses("preforms:\n  a:\n    porosity: 0,5\n", {"hull.yaml:3: preforms.a.porosity: '0,5'", comma}));
  EXPECT_TRUE(refuses("preforms: {a: {porosity: 0,5, thickness: 2,5}}", {"preforms.a.porosity: '0,5'", comma}));
  EXPECT_TRUE(refuses("preforms: {a: {thickness: 2,5 mm}}", {"preforms.a.thickness: '2,5 mm'", comma}));
  EXPECT_TRUE(refuses("preforms: {a: {permeability: [2,5e-10]}}", {"'2,5e-10'", comma}));
  EXPECT_TRUE(refuses("sensors: {a: [0,5, 0]}", {"sensors.a.0: '0,5'", comma}));
  EXPECT_TRUE(refuses("sensors: {a: [1, -0,25 mm, 0,1]}", {"sensors.a.1: '-0,25 mm'", comma}));
}

TEST(Yaml, AListWithoutSpacesKeepsItsItems) {
  EXPECT_EQ(outline(parse("a: [1,0,0]\nb: [100,20]\nc: [0.5,1, 2]\nd: [[0,0], [1,1e-3,1]]\ne: [1,0.5]\nf: {1,2}")),
            "{a: [1, 0, 0], b: [100, 20], c: [0.5, 1, 2], d: [[0, 0], [1, 1e-3, 1]], e: [1, 0.5], f: {1: ~, 2: ~}}");
}

TEST(Yaml, OnlySpacesIndent) {
  EXPECT_TRUE(refuses("mesh:\n\trefine: 1\n", {"hull.yaml:2:", "tab", "spaces"}));
  EXPECT_TRUE(refuses("mesh:\n  unit: m\n  \trefine: 1\n", {"hull.yaml:3:", "tab"}));
  EXPECT_TRUE(refuses("mesh:\n\u00A0\u00A0refine: 1\n", {"hull.yaml:2:", "no-break"}));
  EXPECT_EQ(outline(parse("a:\t1\t# one\n\t\n\t# two\nb: 2\t\n")), "{a: 1, b: 2}");
}

TEST(Yaml, AnAliasIsACopyWithItsOwnKey) {
  const Section deck = parse("a: &glass {k: [1, 2]}\nb: *glass\n");
  EXPECT_EQ(outline(deck), "{a: {k: [1, 2]}, b: {k: [1, 2]}}");
  EXPECT_EQ(to_string(deck.find("b")->place), "hull.yaml:2: b");
  EXPECT_EQ(to_string(deck.find("b")->find("k")->children[1].place), "hull.yaml:1: b.k.1");
}

TEST(Yaml, AMergeKeyAddsWhatTheTableLacks) {
  const Section deck = parse("a: &a {p: 1, q: 1}\nb: &b {q: 2, r: 2}\nc: {<<: [*a, *b], p: 3}\nd: {<<: *b}");
  EXPECT_EQ(outline(*deck.find("c")), "{p: 3, q: 1, r: 2}");
  EXPECT_EQ(outline(*deck.find("d")), "{q: 2, r: 2}");
  EXPECT_EQ(deck.find("c")->find("r")->place.key, "c.r");
  EXPECT_TRUE(refuses("a: {<<: 1}", {"only tables can be merged"}));
}

TEST(Yaml, AliasesThatExpandWithoutBoundAreRefusedWithinASecond) {
  for (const std::string& seed :
       {std::string("x"), std::string(500'000, 'x'), "{? " + std::string(500'000, 'x') + ": 1}"}) {
    std::string yaml = "a0: &a0 " + seed + "\n";
    for (int k = 1; k < 30; ++k) yaml += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}]\n", k, k - 1);
    const double start = seconds_used();
    EXPECT_TRUE(refuses(yaml, {"limit of 100,000 values"}));
    EXPECT_LT(seconds_used() - start, 1);
  }
  EXPECT_TRUE(refuses("a: &a [1, *a]", {"its own anchor"}));
}

TEST(Yaml, DeepNestingIsRefusedWithinASecond) {
  const auto nested = [](int depth, const std::string& core) {
    return std::string(depth, '[') + core + std::string(depth, ']');
  };
  EXPECT_NO_THROW(parse("a: " + nested(31, "")));
  const double start = seconds_used();
  EXPECT_TRUE(refuses("a: " + nested(32, ""), {"hull.yaml:1: a: ", "limit of 32"}));
  EXPECT_TRUE(refuses("a: " + nested(100'000, ""), {"limit of 32"}));
  EXPECT_TRUE(refuses("a: &a " + nested(20, "") + "\nb: " + nested(20, "*a"), {"hull.yaml:2: b: ", "limit of 32"}));
  EXPECT_LT(seconds_used() - start, 1);
}

TEST(Yaml, WhatIsNoDeckIsRefused) {
  for (const char* nothing : {"", "\n\n", "# a comment\n", "---\n", "\xEF\xBB\xBF"})
    EXPECT_TRUE(refuses(nothing, {"hull.yaml: the deck is empty"}));
  EXPECT_TRUE(refuses("- 1\n- 2\n", {"a list, not a table"}));
  EXPECT_TRUE(refuses("$MeshFormat\n4.1 0 8\n$EndMeshFormat\n", {"plain text, not a table"}));
  EXPECT_TRUE(refuses(std::string("a: 1\nb: \0\1", 10), {"hull.yaml:2:", "not a text file"}));
  EXPECT_TRUE(refuses(std::string(1'000'001, '#'), {"limit of 1 MB"}));
  EXPECT_TRUE(refuses("a: 1\n---\nb: 2\n", {"hull.yaml:2:", "one deck to a file"}));
  EXPECT_EQ(outline(parse("---\na: 1\n...\n")), "{a: 1}");
}

TEST(Yaml, BadSyntaxIsRefusedWithItsLine) {
  EXPECT_TRUE(refuses("a: 1\nb: {c: 1\nd: 2\n", {"hull.yaml:2: b:", "'{' that opens here is not closed"}));
  EXPECT_TRUE(refuses("a: [1, 2\n", {"hull.yaml:1: a:", "'[' that opens here is not closed"}));
  EXPECT_TRUE(refuses("a: \"part.msh\nb: 2\n", {"quote"}));
  EXPECT_TRUE(refuses("a: \"C:\\meshes\\part.msh\"\n", {"hull.yaml:1", "backslash"}));
  EXPECT_TRUE(refuses("a: 1\n  b: 2\n", {"hull.yaml:2:", "not valid YAML"}));
  EXPECT_TRUE(refuses("a:\n    b: 1\n  c: 2\n", {"hull.yaml:3:", "Indent"}));
  EXPECT_TRUE(refuses("a: *b\n", {"no anchor"}));
  EXPECT_TRUE(refuses("a: !include b.yaml\n", {"'!include'"}));
  EXPECT_TRUE(refuses("a: {[1, 2]: 3}\n", {"stands as a key"}));
}

TEST(Yaml, ADamagedDeckIsReadOrRefused) {
  const std::string whole =
      "mesh:\n  box: {cells: [4,2]}\npreforms:\n  a: &a {permeability: [1, 2], porosity: '45 %'}\n  b: {<<: *a}\n"
      "vents: {null: ~}\nsensors:\n  s:\n    - 1 mm\n    - 2\n";
  const std::string signs = "{}[],:-?&*!|>'\"#%\n\t 0";
  std::mt19937 random(4);
  for (int trial = 0; trial < 3000; ++trial) {
    std::string yaml = whole;
    for (int k = trial % 3; k >= 0; --k) yaml[random() % yaml.size()] = signs[random() % signs.size()];
    try {
      Entry::checked(parse(yaml), sample_keys());
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), testing::StartsWith("hull.yaml"));
    }
  }
}

}  // namespace
}  // namespace sprue::test
