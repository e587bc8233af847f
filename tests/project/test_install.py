"""An installed Sprue works away from its checkout, and another project can build on it.

test_install.py BUILD
"""

import json
import math
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BUILD = Path(sys.argv[1]).resolve()
ROOT = Path(__file__).resolve().parents[2]


class Installed(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def call(self, *command):
        environment = os.environ | {"SPRUE_MESH_CACHE": str(self.folder / "meshes")}
        done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def summary_of(self, program, deck, *more):
        self.call(program, "run", deck, "--output", "out", *more)
        return json.loads((self.folder / "out/summary.json").read_text())

    def assert_example_runs(self, prefix):
        deck = prefix / "share/sprue/examples/panel/deck.yaml"
        summary = self.summary_of(prefix / "bin/sprue", deck, "--set=mesh.parameters.h=30")
        self.assertEqual(summary["stopped_by"], "full")
        self.assertAlmostEqual(summary["injected_volume"] / summary["pore_volume"], 1, 6)

    def test_a_prefix_runs_the_example_and_builds_a_physics_after_it_has_been_moved(self):
        self.call("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        prefix = (self.folder / "first").rename(self.folder / "moved")
        self.assert_example_runs(prefix)
        self.assertIn("allOf", json.loads((prefix / "share/sprue/deck.schema.json").read_text()))
        self.assertNotIn(str(ROOT), (prefix / "lib/cmake/Sprue/SprueConfig.cmake").read_text())
        for header in (prefix / "include/sprue").rglob("*.hpp"):
            for included in re.findall(r'#include "(.*)"', header.read_text()):
                self.assertTrue((prefix / "include/sprue" / included).exists(), f"{header} needs {included}")

        project = shutil.copytree(prefix / "share/sprue/examples/own-physics", self.folder / "project")
        strict = "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror"
        self.call("cmake", "-G", "Ninja", "-S", project, "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}", strict)
        self.call("cmake", "--build", "build")
        summary = self.summary_of("build/sprue-cure", project / "deck.yaml", "--set=checkpoint.every=1 ms")
        # Of the order 1.5, (1 - cure)^-0.5 grows at half the rate. The coolest end is at 100 degC.
        rate = 2e6 * math.exp(-8000 / 373.15)
        self.assertAlmostEqual(summary["least_cure"], 1 - (1 + rate * 3600 / 2) ** -2, 4)
        self.assertIn(
            "ready to run", self.call("build/sprue-cure", "check", prefix / "share/sprue/examples/torsion/deck.yaml")
        )

    def test_the_debian_package_runs_the_example_and_names_what_it_needs(self):
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder / "packed")
        (package,) = (self.folder / "packed").glob("sprue_*.deb")
        self.call("dpkg-deb", "--extract", package, "root")
        self.assert_example_runs(self.folder / "root/usr")
        named = set(re.findall(r"[a-z][\w.+-]+", self.call("dpkg-deb", "--field", package, "Depends")))
        for program in (self.folder / "root/usr/bin").iterdir():
            for library in re.findall(r"NEEDED\s+(\S+)", self.call("objdump", "-p", program)):
                owners = {
                    line.split(":")[0] for line in self.call("dpkg-query", "--search", f"*/{library}").splitlines()
                }
                self.assertTrue(owners & named, f"{program.name} needs {library}")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
