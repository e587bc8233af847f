"""A run that is stopped goes on to the answer of an unbroken one, and only from its own checkpoint.

test_restart.py PROGRAM RANKS
"""

import json
import shutil
import signal
import unittest

from long_runs import DECKS, OFTEN, STORED, TELLING, LongRunTest, answer_in
from program import RANKS, launch_on, main


class Restart(LongRunTest):
    def stop(self, *arguments, by=signal.SIGUSR1, after=3):
        """mpirun hands SIGUSR1 on to its ranks. A run that was quicker than the signal is made again."""
        for _ in range(5):
            process = self.start(OFTEN, *arguments)
            self.wait_for_checkpoints(process, after)
            process.send_signal(by)
            printed = process.communicate(timeout=120)[0]
            if process.returncode != 0:
                break
            shutil.rmtree(self.output)
        self.assertEqual(process.returncode, 5, printed)
        self.assertEqual(printed.count(f"Stopped by {by.name}"), 1, printed)
        self.assertFalse((self.output / "summary.json").exists())

    def test_every_physics_goes_on_to_the_unbroken_answer_on_any_ranks(self):
        others = launch_on(3 if RANKS == 1 else 1)
        for name, (key, tolerance) in TELLING.items():
            with self.subTest(name):
                self.use(name)
                unbroken = self.unbroken_answer()
                self.stop(after=2 if name == "kinetics" or (name == "study" and RANKS > 1) else 12)
                copy = shutil.copytree(self.output, self.folder / name)
                self.sprue("run", self.deck, "--restart")
                self.assertEqual(self.summary()["run"]["restarts"], 1)
                self.assert_same_answer(unbroken)
                self.assertFalse(self.checkpoint.exists())

                process = self.start("--restart", "--output", copy, launch=others)
                printed = process.communicate(timeout=300)[0]
                self.assertEqual(process.returncode, 0, printed)
                self.assertAlmostEqual(answer_in(copy)[key] / unbroken[key], 1, delta=tolerance)

    @unittest.skipIf(RANKS > 1, "mpirun has a status of its own for the other signals")
    def test_each_signal_stops_it_with_a_checkpoint_in_any_method(self):
        self.use("poisson")
        for method, by in [("gmres", signal.SIGTERM), ("bicgstab", signal.SIGINT), ("cg", signal.SIGHUP)]:
            self.deck.write_text(DECKS["poisson"].replace("linear: {", f"linear: {{method: {method}, "))
            unbroken = self.unbroken_answer()
            self.stop(by=by)
            self.sprue("run", self.deck, "--restart")
            self.assert_same_answer(unbroken)

    def test_a_signal_alone_writes_a_checkpoint(self):
        self.use("heat")
        self.deck.write_text(DECKS["heat"].replace("step: 20,", "step: 0.001,"))
        for by in signal.SIGUSR1, signal.SIGTERM:
            shutil.rmtree(self.output, ignore_errors=True)
            process = self.start()
            while process.poll() is None and not (self.output / "history.csv").exists():
                pass
            self.assertFalse(self.checkpoint.exists())
            process.send_signal(by)
            process.communicate(timeout=120)
            self.assertTrue(self.checkpoint.exists(), by)

    def test_the_checkpoint_of_another_deck_or_a_damaged_one_is_refused_and_kept(self):
        self.use("infusion")
        self.stop()
        good = self.checkpoint.read_bytes()
        for change, phrase in [
            ("resin.viscosity=90 cP", "resin.viscosity was '100 cP', and is now '90 cP'"),
            ("mesh.refine=1", "it had no mesh.refine"),
            ("time=null", "it had time.step as well"),
        ]:
            self.assertEqual(self.sprue("run", self.deck, "--restart", "--set", change, status=2).count(phrase), 1)
        self.assertEqual(self.checkpoint.read_bytes(), good)
        for damaged in good[:-9], good[:999] + bytes([good[999] ^ 4]) + good[1000:], b"":
            self.checkpoint.write_bytes(damaged)
            self.assertEqual(self.sprue("run", self.deck, "--restart", status=2).count("is damaged"), 1)
        self.checkpoint.write_bytes(good)
        lines = DECKS["infusion"].splitlines(keepends=True)
        self.deck.write_text("# The same, in another order.\n" + "".join([*lines[-2:], *lines[:-2]]))
        self.assertIn("Going on", self.sprue("run", self.deck, "--restart"))

    def test_a_file_that_has_changed_is_noticed(self):
        self.use("reacting")
        self.stop()
        mechanism = self.deck.parent / "hydrogen.yaml"
        mechanism.write_text(mechanism.read_text() + "\n")
        self.assertIn("file that mechanism names has changed", self.sprue("run", self.deck, "--restart", status=2))

        self.use("poisson")
        square = "*Node\n1,0,0\n2,1,0\n3,1,{}\n4,0,1\n*Element, type=CPS4\n1,1,2,3,4\n"
        (self.deck.parent / "a.inp").write_text(square.format(1))
        self.stop("--set=mesh={file: a.inp, refine: 4}")
        (self.deck.parent / "a.inp").write_text(square.format(1.001))
        self.assertIn(
            "another mesh", self.sprue("run", self.deck, "--restart", "--set=mesh={file: a.inp, refine: 4}", status=2)
        )

    def test_a_script_may_always_ask_for_a_restart(self):
        self.assertIn("starts from the beginning", self.sprue("run", self.deck, "--restart"))
        before = self.summary()
        self.assertIn("has ended already", self.sprue("run", self.deck, "--restart"))
        self.assertEqual(self.summary(), before)
        self.sprue("run", self.deck, "--restart", "--set=resin.viscosity=200 cP")
        self.assertAlmostEqual(self.summary()["fill_time"], 2 * before["fill_time"], 4)

    def test_a_forgotten_restart_loses_nothing(self):
        self.use("infusion")
        unbroken = self.unbroken_answer()
        self.stop(after=20)
        self.checkpoint = self.output / "stopped/checkpoint.sprue"
        process = self.start("--set=time.step=1 ms")
        self.wait_for_checkpoints(process, 1)
        process.send_signal(signal.SIGUSR1)
        self.assertIn("--restart --output channel.out/stopped", process.communicate(timeout=120)[0])
        self.output /= "stopped"
        self.sprue("run", self.deck, "--restart", "--output", self.output)
        self.assertEqual(self.summary()["run"]["restarts"], 1)
        self.assertEqual(self.summary()["fill_time"], unbroken["fill_time"])

    def test_two_runs_cannot_share_a_folder(self):
        self.use("infusion")
        first = self.start(OFTEN, "--set=time.step=1 ms")
        self.wait_for_checkpoints(first, 1)
        self.assertIn("another run is using", self.sprue("run", self.deck, status=2))
        first.send_signal(signal.SIGUSR1)
        first.communicate(timeout=120)
        self.assertEqual(first.returncode, 5)

    def test_the_checkpoints_of_every_version_still_open(self):
        """Each archive has its own deck, and the answer of the release that wrote it."""
        archives = sorted(STORED.glob("version-*/*.tar.xz"))
        self.assertGreaterEqual(len(archives), len(DECKS))
        for number, archive in enumerate(archives):
            with self.subTest(archive):
                self.output = self.folder / str(number)
                shutil.unpack_archive(archive, self.output)
                wanted = json.loads((self.output / "answer.json").read_text())
                self.sprue("run", self.output / "channel.yaml", "--restart", "--output", self.output)
                self.assertEqual(self.summary()["run"]["restarts"], 1)
                found = answer_in(self.output)[wanted["key"]]
                self.assertAlmostEqual(found / wanted["value"], 1, delta=wanted["tolerance"])


if __name__ == "__main__":
    main()
