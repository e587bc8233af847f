"""The program as a user meets it: commands, exit statuses and files.

test_command_line.py PROGRAM RANKS
"""

import unittest

from program import EXAMPLES, RANKS, ProgramTest, main


class CommandLine(ProgramTest):
    def test_a_run_says_the_answer_once_and_writes_it_beside_the_user(self):
        self.assertEqual(self.sprue("run", self.deck).count("fills in 2 min 36 s"), 1)
        summary = self.summary()
        self.assertAlmostEqual(summary["fill_time"], 156.25, 5)
        self.assertEqual((summary["format"], summary["converged"], summary["dry_spots"]), (1, True, []))
        self.assertEqual(summary["mesh"], {"nodes": 105, "cells": 80})
        self.assertEqual(summary["run"]["ranks"], RANKS)
        self.assertEqual(list(summary["run"]["seconds"]), ["mesh", "setup", "solve", "output", "report", "total"])
        self.assertTrue((self.output / ("fields.vtu" if RANKS == 1 else "fields.pvtu")).exists())
        self.assertEqual(float(self.rows("history.csv")[-1]["time"]), summary["fill_time"])

    def test_set_takes_lists_and_units_and_may_come_before_the_deck(self):
        self.sprue(
            "run",
            "--set",
            "mesh.box.size=[1 m, 10 cm]",
            self.deck,
            "--set=gates.xmin.pressure=4 bar",
            "--set",
            "mesh.refine=1",
        )
        self.assertAlmostEqual(self.summary()["fill_time"], 312.5, 5)
        self.assertEqual(self.summary()["mesh"]["cells"], 320)

    def test_check_describes_the_case_and_writes_nothing(self):
        printed = self.sprue("check", self.deck)
        for phrase in ("500 mm x 100 mm", "75 cm³", "Gate xmin, on 5 nodes: holds 2 bar", "ready to run"):
            self.assertIn(phrase, printed)
        self.assertFalse(self.output.exists())

    def test_info_lists_the_groups_of_a_mesh(self):
        nodes = "*Node\n1, 0, 0, 0\n2, 1, 0, 0\n3, 0, 1, 0\n"
        (self.folder / "part.inp").write_text(nodes + "*Element, type=S3, elset=skin\n1, 1, 2, 3\n")
        self.assertEqual(self.sprue("info", "part.inp").count("skin"), 1)

    def test_bad_input_gets_one_message_and_spares_the_last_results(self):
        self.sprue("run", self.deck)
        before = self.summary()
        for change, phrase in [
            ("resin.viscosity=1 bar", "resin.viscosity"),  # found by every rank
            ("mesh={file: absent.msh}", "cannot be read"),  # by the first alone
            ("preforms.box.porosity=1.1 - x", "the formula gives"),  # by some
            ("physics=infuson", "infuson"),
        ]:
            self.assertEqual(self.sprue("run", self.deck, "--set", change, status=2).count(phrase), 1, phrase)
        self.assertFalse((self.output / "summary.json").exists())
        self.assertTrue((self.output / "report.html").exists())
        self.output /= "previous"
        self.assertEqual(self.summary(), before)

    def test_a_command_line_that_makes_no_sense_is_bad_input(self):
        self.assertIn("Did you mean 'run'", self.sprue("rnu", self.deck, status=2))
        self.assertIn("--outptu", self.sprue("run", self.deck, "--outptu=x", status=2))
        self.assertIn("absent.yaml", self.sprue("run", "absent.yaml", status=2))

    def test_help_has_examples_and_the_version_names_the_libraries(self):
        self.assertIn("--restart", self.sprue("run", "--help"))
        self.assertIn("sprue run examples/", self.sprue("--help"))
        lines = self.sprue("--version").splitlines()
        self.assertRegex(lines[0], r"^Sprue \d+\.\d+\.\d+ on (Serial|OpenMP|Cuda)$")
        for line in lines[1:]:
            self.assertRegex(line, r" v?\d+\.\d+")
        self.assertLessEqual({"Trilinos", "Kokkos", "METIS"}, {line.split()[0] for line in lines})

    def test_a_solver_that_gives_up_still_writes_its_summary_and_names_the_worst_cell(self):
        printed = self.sprue(
            "run", self.deck, "--set", "solver.linear={preconditioner: none, max_iterations: 2}", status=3
        )
        self.assertIn("quality", printed)
        self.assertFalse(self.summary()["converged"])

    def test_the_sequential_example_fills(self):
        self.sprue(
            "run", EXAMPLES / "sequential/deck.yaml", "--set", "mesh.box.cells=[120, 8]", "--output", self.output
        )
        summary = self.summary()
        self.assertEqual(summary["stopped_by"], "full")
        self.assertAlmostEqual(summary["injected_volume"], 0.45 * 3 * 0.2 * 0.009, 8)

    @unittest.skipIf(RANKS > 1, "it stands for another MPI's launcher")
    def test_separate_copies_stop_before_they_write(self):
        self.assertIn(
            "another MPI", self.sprue("run", self.deck, status=2, environment={"PMI_SIZE": "4", "PMI_RANK": "1"})
        )
        self.assertFalse(self.output.exists())


if __name__ == "__main__":
    main()
