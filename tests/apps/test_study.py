"""Studies of a channel, whose fill time is known in closed form.

test_study.py PROGRAM RANKS
"""

import math
import signal
import subprocess
import time

from program import ENVIRONMENT, FILL_TIME, LAUNCH, ProgramTest, main

STRIP = """\
DefineConstant[length = 0.5];
Point(1) = {0, 0, 0}; Point(2) = {0, 0.1, 0}; Line(1) = {1, 2}; Transfinite Curve{1} = 3;
made[] = Extrude {length, 0, 0} { Curve{1}; Layers{10}; Recombine; };
Physical Surface("box") = {made[1]}; Physical Curve("xmin") = {1};
"""
PRESSURES = "study.vary.p={key: gates.xmin.pressure, values: [1 bar, 2 bar, 4 bar, 5 bar]}"
SCATTER = "study.scatter.k={key: preforms.box.permeability, deviation: 20 %}"


class Study(ProgramTest):
    def assert_column(self, name, expected):
        for row, value in zip(self.rows("study.csv"), expected, strict=True):
            self.assertAlmostEqual(float(row[name]), value, delta=1e-6 * value)

    def test_a_sweep_has_a_row_for_each_run_and_the_results_of_the_best(self):
        printed = self.run_with(
            PRESSURES, "study.minimize=fill_time", "study.limits={gates.xmin.peak_pressure: 4.5 bar}"
        )
        self.assert_column("p", [1e5, 2e5, 4e5, 5e5])
        self.assert_column("fill_time", [2 * FILL_TIME / bar for bar in (1, 2, 4, 5)])
        self.assertEqual([row["status"] for row in self.rows("study.csv")], ["ok", "ok", "ok", "unfit"])
        summary = self.summary()
        self.assertEqual((summary["study"]["runs"], summary["study"]["best"]["p"]), (4, 4e5))
        self.assertAlmostEqual(summary["fill_time"], FILL_TIME / 2, 5)
        self.assertEqual(printed.count("--set 'gates.xmin.pressure=4 bar'"), 1)

    def test_a_mesh_that_changes_is_not_reused(self):
        self.run_with(
            "study.vary.p={key: gates.xmin.pressure, values: [2 bar, 4 bar]}",
            "study.vary.length={key: mesh.box.size.0, values: [0.5, 1]}",
            "study.vary.levels={key: mesh.refine, values: [0, 1]}",
            "study.watch=mesh.cells",
        )
        self.assert_column("fill_time", [FILL_TIME * factor for factor in (1, 0.5, 4, 2)] * 2)
        self.assert_column("mesh.cells", [80] * 4 + [320] * 4)

    def test_a_search_finds_the_length_of_a_geo_file_that_fills_on_time(self):
        (self.deck.parent / "strip.geo").write_text(STRIP)
        self.run_with(
            "mesh={file: strip.geo}",
            "study.vary.length={key: mesh.parameters.length, min: 0.2, max: 1.5}",
            "study.target={fill_time: 10 min}",
            "study.good_enough=0.2 %",
        )
        self.assertAlmostEqual(self.summary()["study"]["best"]["length"], 0.5 * math.sqrt(600 / FILL_TIME), delta=1e-3)

    def test_a_failed_run_is_a_row_with_its_cause(self):
        self.run_with(
            "gates={spot: {pressure: 2 bar, at: [0.1, 0.05, 0], radius: 30 mm}}",
            "study.vary.x={key: gates.spot.at.0, values: [0.9, 0.1, 0.25]}",
            "study.minimize=fill_time",
        )
        rows = self.rows("study.csv")
        self.assertEqual([row["status"] for row in rows], ["failed", "ok", "ok"])
        self.assertIn("gates.spot", rows[0]["cause"])
        summary = self.summary()
        self.assertEqual((summary["study"]["failed"], summary["study"]["best"]["x"]), (1, 0.25))
        self.assertTrue(any("1 of the study's 3 runs failed" in warning for warning in summary["warnings"]))

    def test_scatter_gives_the_percentiles_and_the_chance_of_a_short_shot(self):
        # The fill time goes as 1/K, so it is log-normal too. A share of 15.9 % is one deviation slow, or slower.
        sigma = math.sqrt(math.log(1.04))
        self.run_with(SCATTER, "study.samples=100", f"resin.gel_time={FILL_TIME * math.exp(sigma)}")
        study = self.summary()["study"]
        self.assertAlmostEqual(study["p50"]["fill_time"] / FILL_TIME, 1, delta=0.005)
        self.assertAlmostEqual(study["p10"]["fill_time"] / FILL_TIME, math.exp(-1.28155 * sigma), delta=0.01)
        self.assertIsNone(study["p90"]["fill_time"])
        self.assertAlmostEqual(study["chances"]["short_shot"], 0.159, delta=0.011)

    def test_scatter_gives_the_chance_of_a_dry_spot(self):
        # The front is straight, so air is trapped if and only if the vent is clamped before the resin arrives.
        self.run_with(
            "cavity_pressure=1 bar",
            "gates.xmin.pressure=3 bar",
            "vents={xmax: {close: {at: 100 s}}}",
            f"study.scatter.clamp={{key: vents.xmax.close.at, min: {FILL_TIME - 30}, max: {FILL_TIME + 70}}}",
            "study.samples=20",
        )
        self.assertAlmostEqual(self.summary()["study"]["chances"]["dry_spot"], 0.3, delta=0.051)

    def test_bad_input_is_told_once_and_writes_nothing(self):
        for change, phrase in [("study.minimize=fill_tme", "'fill_time'"), ("gates.xmn={pressure: 1 bar}", "'xmn'")]:
            self.assertEqual(self.run_with(PRESSURES, change, status=2).count(phrase), 1)
            self.assertFalse(self.output.exists())

    def test_a_study_of_short_shots_has_no_best_design(self):
        self.run_with(PRESSURES, "study.minimize=fill_time", "resin.gel_time=1 s")
        self.assertNotIn("best", self.summary()["study"])
        self.assertIn("no best design", self.summary()["warnings"][0])
        self.assertEqual(len(self.rows("study.csv")), 4)

    def test_a_study_that_never_converges_has_not_converged(self):
        self.run_with(PRESSURES, "solver.linear={preconditioner: none, max_iterations: 1}", status=3)
        self.assertFalse(self.summary()["converged"])

    def test_a_goal_that_is_missed_is_a_warning(self):
        self.run_with(PRESSURES, "study.minimize=fill_time", "study.good_enough=1 s")
        self.assertIn("No run is good enough", self.summary()["warnings"][0])

    def test_slips_that_would_spoil_every_run_are_refused(self):
        for study, phrase in [
            ("vary: {p: {key: gates.xminn.pressure, values: [1 bar]}}", "Did you mean 'xmin'"),
            ("vary: {d: {key: preforms.box.direction.1, values: [1]}}", "Give that list"),
            ("scatter: {s: {key: mesh.box.size, min: 0.4, max: 0.5}}", "mesh.box.size.0"),
            ("vary: {p: {key: gates.xmin.pressure, values: [1 bar]}}, minimize: dry_spots.0.volume", "dry_volume"),
            ("vary: {p: {key: gates.xmin.pressure, values: [1 bar]}}, limits: {fill_tme: 1 min}", "spelling"),
        ]:
            self.assertIn(phrase, self.run_with(f"study={{{study}}}", status=2))

    def test_a_parameter_that_the_geo_file_lacks_is_found_early(self):
        (self.deck.parent / "strip.geo").write_text(STRIP)
        study = "study={vary: {l: {key: mesh.parameters.lenght, min: 0.2, max: 1}}, minimize: fill_time}"
        self.assertLess(self.run_with("mesh={file: strip.geo}", study, status=2).count("it failed"), 8)
        self.assertIn(
            "first run will fail", self.sprue("check", self.deck, "--set=mesh={file: strip.geo}", "--set", study)
        )

    def test_check_describes_the_study(self):
        self.assertIn("The study makes 4 runs", self.sprue("check", self.deck, "--set", PRESSURES))

    def test_finished_rows_survive_an_interruption(self):
        command = [*LAUNCH, "run", self.deck, "--set", SCATTER, "--set", "study.samples=100000"]
        table = self.output / "study.csv"
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, cwd=self.folder, env=ENVIRONMENT, **quiet) as process:
            while process.poll() is None and not (table.exists() and table.read_text().count("\n") > 5):
                time.sleep(0.05)
            process.send_signal(signal.SIGTERM)
        rows = self.rows("study.csv")
        self.assertGreaterEqual(len(rows), 5)
        self.assert_column("fill_time", [FILL_TIME * 2e-10 / float(row["k"]) for row in rows])
        self.assertFalse((self.output / "summary.json").exists())


if __name__ == "__main__":
    main()
