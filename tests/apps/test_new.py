"""A part goes from its file to a result with no deck written by hand.

test_new.py PROGRAM
"""

import json
from pathlib import Path

from program import ProgramTest, main

CASES = Path(__file__).resolve().parents[1] / "cases"

# 40 mm by 10 mm, with a name for the inlet alone.
SHEET = """\
*Node
1, 0, 0, 0
2, 20, 0, 0
3, 40, 0, 0
4, 0, 10, 0
5, 20, 10, 0
6, 40, 10, 0
*Element, type=S4, elset=my skin
1, 1, 2, 5, 4
2, 2, 3, 6, 5
*Nset, nset=Resin-Inlet
3, 6
"""


class FirstDeck(ProgramTest):
    def start(self, physics, part):
        self.sprue("new", physics, part, "--output", "deck.yaml")
        self.sprue("run", "deck.yaml")
        return json.loads((self.folder / "deck.out/summary.json").read_text())

    def test_loose_patches_are_sewn_and_fill_as_a_channel(self):
        summary = self.start("infusion", CASES / "cad-plate/plate.step")
        self.assertAlmostEqual(summary["fill_time"] / (0.5 * 0.2 * 0.5**2 / (2 * 2e-10 * 1e5)), 1, 3)

    def test_a_pipe_gets_an_inlet_and_an_outlet_at_its_ends(self):
        boundaries = self.start("flow", CASES / "cad-pipe/pipe.step")["boundaries"]
        self.assertAlmostEqual(boundaries["exit"]["mean_velocity"] / 0.02, 1, 1)
        self.assertAlmostEqual(boundaries["inlet"]["area"] / boundaries["exit"]["area"], 1, 2)

    def test_a_rod_loses_the_heat_that_its_hot_end_gives(self):
        boundaries = self.start("heat", CASES / "cad-pipe/pipe.step")["boundaries"]
        self.assertLess(boundaries["hot"]["heat_flow"], 0)
        self.assertAlmostEqual(boundaries["default"]["heat_flow"] / boundaries["hot"]["heat_flow"], -1, 4)

    def test_a_mesh_file_gives_its_own_inlet_and_its_unit_is_guessed(self):
        (self.folder / "my: sheet.inp").write_text(SHEET)
        summary = self.start("infusion", "my: sheet.inp")
        self.assertEqual(list(summary["gates"]), ["Resin-Inlet"])
        self.assertAlmostEqual(summary["pore_volume"], 0.5 * 0.04 * 0.01 * 0.004, 12)

    def test_a_deck_is_never_overwritten(self):
        (self.folder / "plate.yaml").write_text("mine")
        self.assertIn("--output", self.sprue("new", "infusion", CASES / "cad-plate/plate.step", status=2))
        self.assertEqual((self.folder / "plate.yaml").read_text(), "mine")

    def test_an_unknown_physics_or_an_absent_part_leaves_no_file(self):
        self.assertIn("infusion", self.sprue("new", "infuse", CASES / "cad-plate/plate.step", status=2))
        self.assertIn("absent.step", self.sprue("new", "flow", "absent.step", status=2))
        self.assertEqual(list(self.folder.iterdir()), [self.deck.parent])

    def test_info_lists_each_entity_with_its_size_and_centre(self):
        printed = self.sprue("info", CASES / "cad-pipe/pipe.step")
        self.assertRegex(printed, r"solid_1 .*201\.1 mm³.*\(0, 0, 0\.008\)")
        self.assertRegex(printed, r"face_\d .*12\.57 mm².*\(0, 0, 0\.016\)")

    def test_check_lists_the_groups_and_the_fewest_cells_across(self):
        printed = self.sprue("check", CASES / "cad-plate/deck.yaml")
        self.assertRegex(printed, r"pad .*triangles.*\(0\.4, 0\.05, 0\)")
        self.assertRegex(printed, r"[\d.]+ cells across 100 mm")


if __name__ == "__main__":
    main()
