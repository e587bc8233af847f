"""The JSON Schema takes the decks that Sprue takes, and finds the slips that Sprue finds in their form.

test_schema.py PROGRAM
"""

import copy
import json
import random
import re
import subprocess

import jsonschema
import yaml
from long_runs import DECKS, LongRunTest
from program import EXAMPLES, PROGRAM, main

# What Sprue says of a fault in the form of a deck, as against one of units, or between its keys.
OF_FORM = re.compile(r"is not a known key|is given, where|is not (above|at least|at most)")


def places_in(node, path=()):
    children = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    for key, child in children:
        yield (*path, key)
        yield from places_in(child, (*path, key))


def spoilt(deck, chance):
    deck = copy.deepcopy(deck)
    *path, last = chance.choice(list(places_in(deck)))
    parent = deck
    for key in path:
        parent = parent[key]
    value = parent.pop(last)
    if chance.random() < 0.2:
        return deck
    new = chance.choice([-1, [value], {"slip": value}, [[1]] * 4, value])
    if isinstance(parent, list):
        parent.insert(last, new)
    else:
        parent[last + "x" if new is value else last] = new
    return deck


class Schema(LongRunTest):
    def setUp(self):
        super().setUp()
        schema = json.loads(self.sprue("schema"))
        jsonschema.Draft7Validator.check_schema(schema)
        self.validator = jsonschema.Draft7Validator(schema)

    def test_every_example_and_case_fits(self):
        files = [*EXAMPLES.glob("*/*.yaml"), *EXAMPLES.parent.glob("tests/cases/*/*.yaml")]
        decks = {
            file: yaml.safe_load(file.read_text()) for file in files if re.search("^physics:", file.read_text(), re.M)
        }
        self.assertGreater(len(decks), 30)
        for file, deck in decks.items():
            if not self.validator.is_valid(deck):
                with self.subTest(file):
                    self.assertRegex(self.sprue("check", file, status=2), f"{OF_FORM.pattern}|is not infusion|missing")

    def test_it_judges_a_spoilt_deck_as_sprue_does(self):
        chance = random.Random(5)
        refused = 0
        for name, text in DECKS.items():
            self.use(name)
            self.assertTrue(self.validator.is_valid(yaml.safe_load(text)))
            for _ in range(20):
                deck = spoilt(yaml.safe_load(text), chance)
                self.deck.write_text(yaml.safe_dump(deck, sort_keys=False))
                done = subprocess.run([PROGRAM, "check", self.deck], capture_output=True, text=True, check=False)
                with self.subTest(deck=deck, said=done.stderr):
                    self.assertIn(done.returncode, {0, 2})
                    if self.validator.is_valid(deck):
                        self.assertNotRegex(done.stderr, OF_FORM)
                    else:
                        self.assertEqual(done.returncode, 2)
                        refused += 1
        self.assertGreater(refused, 70)


if __name__ == "__main__":
    main()
