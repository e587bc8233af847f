"""Runs that are killed at random moments restart to the unbroken answer.

[SPRUE_KILLS=100] test_kills.py PROGRAM RANKS
"""

import itertools
import json
import os
import random
import shutil
import signal
import subprocess
import time
import xml.dom.minidom

from long_runs import DECKS, OFTEN, LongRunTest
from program import main

KILLS = int(os.environ.get("SPRUE_KILLS", len(DECKS)))


class Kills(LongRunTest):
    def kill(self, process):
        """mpirun puts each rank into a group of its own, within the session that the test began."""
        subprocess.run(["pkill", "--signal", "KILL", "--session", str(process.pid)], check=False)
        process.communicate(timeout=60)
        return process.returncode == -signal.SIGKILL

    def assert_files_are_whole(self):
        for file in self.output.rglob("*"):
            if file.suffix == ".json":
                json.loads(file.read_text())
            elif file.suffix in {".pvd", ".pvtu"}:
                xml.dom.minidom.parse(str(file))
            elif file.suffix in {".vtu", ".html", ".csv"}:
                end = {".vtu": b"</VTKFile>\n", ".html": b"</html>\n", ".csv": b"\n"}[file.suffix]
                self.assertTrue(file.read_bytes().endswith(end), file)

    def test_killed_runs_restart_to_the_unbroken_answer(self):
        chance = random.Random(11)
        turns = list(itertools.islice(itertools.cycle(DECKS), KILLS))
        from_checkpoints = 0
        for name in DECKS:
            self.use(name)
            unbroken = self.unbroken_answer()
            began = time.monotonic()
            self.sprue("run", self.deck, OFTEN)
            length = time.monotonic() - began
            left = turns.count(name)
            while left > 0:
                shutil.rmtree(self.output, ignore_errors=True)
                process = self.start(OFTEN)
                time.sleep(chance.uniform(0, length))
                if not self.kill(process):
                    length *= 0.9
                    continue
                left -= 1
                with self.subTest(name, left=left):
                    self.assert_files_are_whole()
                    self.sprue("run", self.deck, "--restart")
                    self.assert_same_answer(unbroken)
                    self.assertEqual(list(self.output.rglob("*.draft")), [])
                    from_checkpoints += self.summary()["run"]["restarts"]
        print(f"Of {KILLS} runs that were killed, {from_checkpoints} went on from a checkpoint.")


if __name__ == "__main__":
    main()
