"""A machine that fails gives the status 4, and what was there is kept.

test_failures.py PROGRAM
"""

import signal
import subprocess

from long_runs import OFTEN, LongRunTest
from program import ENVIRONMENT, PROGRAM, main


def limited(option, size):
    return ["bash", "-c", f'ulimit -{option} {size}; exec "$@"', "-", PROGRAM]


class Failures(LongRunTest):
    def fails(self, launch, *arguments):
        command = [*launch, "run", self.deck, *arguments]
        done = subprocess.run(
            command, cwd=self.folder, env=ENVIRONMENT, capture_output=True, text=True, timeout=120, check=False
        )
        self.assertEqual(done.returncode, 4, done.stdout + done.stderr)
        self.assertFalse((self.output / "summary.json").exists())
        return done.stdout + done.stderr

    def files(self, folder):
        return {file.name: file.read_bytes() for file in folder.glob("[!.]*") if file.is_file()}

    def test_a_full_disk_keeps_the_earlier_results_apart(self):
        self.sprue("run", self.deck)
        before = self.files(self.output)
        for kilobytes in 1, 20:
            printed = self.fails(limited("f", kilobytes))
            self.assertEqual(printed.count("cannot be written"), 1)
            self.assertEqual(self.files(self.output / "previous"), before)
            self.assertEqual(list(self.output.glob("*.draft")), [])

    def test_a_full_disk_keeps_the_last_checkpoint(self):
        self.use("infusion")
        unbroken = self.unbroken_answer()
        process = self.start(OFTEN)
        self.wait_for_checkpoints(process, 3)
        process.send_signal(signal.SIGTERM)
        process.communicate(timeout=60)
        before = self.checkpoint.read_bytes()
        self.assertIn("checkpoint.sprue' cannot be written", self.fails(limited("f", 16), "--restart", OFTEN))
        self.assertEqual(self.checkpoint.read_bytes(), before)
        self.sprue("run", self.deck, "--restart")
        self.assert_same_answer(unbroken)

    def test_exhausted_memory_keeps_the_earlier_results_apart(self):
        self.sprue("run", self.deck)
        before = self.summary()
        for kilobytes in 200_000, 400_000, 1_000_000:
            printed = self.fails(["env", "OMP_NUM_THREADS=2", *limited("v", kilobytes)], "--set=mesh.refine=7")
            self.assertEqual(printed.count("ran out of memory"), 1)
        self.output /= "previous"
        self.assertEqual(self.summary(), before)

    def test_one_rank_that_fails_ends_them_all_with_one_message(self):
        run = ["run", self.deck, "--set=mesh.refine=7"]
        launch = ["mpirun", "--oversubscribe", "-n", "1", PROGRAM, *run, ":", "-n", "1", *limited("v", 700_000)]
        self.assertEqual(self.fails(launch, "--set=mesh.refine=7").count("ran out of memory"), 1)


if __name__ == "__main__":
    main()
