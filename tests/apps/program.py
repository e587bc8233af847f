"""Runs the program for a test script that is called as: SCRIPT PROGRAM [RANKS]."""

import csv
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAM = str(Path(sys.argv[1]).resolve())
RANKS = int(sys.argv[2]) if len(sys.argv) > 2 else 1
EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
ENVIRONMENT = os.environ | {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1"}

# t = phi mu L^2 / (2 K dp) = 156.25 s
CHANNEL = """\
physics: infusion
mesh: {box: {size: [0.5, 0.1], cells: [20, 4]}}
resin: {viscosity: 100 cP}
preforms:
  box: {permeability: 2e-10, porosity: 0.5, thickness: 3 mm}
gates:
  xmin: {pressure: 2 bar}
"""
FILL_TIME = 156.25


def launch_on(ranks):
    return [*(["mpirun", "--oversubscribe", "-n", str(ranks)] if ranks > 1 else []), PROGRAM]


LAUNCH = launch_on(RANKS)


class ProgramTest(unittest.TestCase):
    """Each test has a folder of its own, with CHANNEL as its deck."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        (self.folder / "my décks").mkdir()
        self.deck = self.folder / "my décks" / "channel.yaml"
        self.deck.write_text(CHANNEL)
        self.output = self.folder / "channel.out"

    def sprue(self, *arguments, status=0, environment=None, ranks=RANKS):
        command = [*launch_on(ranks), *map(str, arguments)]
        environment = ENVIRONMENT | (environment or {})
        done = subprocess.run(
            command, cwd=self.folder, env=environment, capture_output=True, text=True, timeout=300, check=False
        )
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def run_with(self, *settings, status=0):
        return self.sprue("run", self.deck, *(f"--set={setting}" for setting in settings), status=status)

    def summary(self):
        return json.loads((self.output / "summary.json").read_text())

    def rows(self, name):
        return list(csv.DictReader((self.output / name).read_text().splitlines()))


def main():
    unittest.main(module="__main__", argv=sys.argv[:1])
