"""A small deck of each physics with many waypoints, and the means to stop its run and to compare its results."""

import csv
import json
import math
import shutil
import subprocess
import time
from pathlib import Path

from program import ENVIRONMENT, EXAMPLES, LAUNCH, ProgramTest

STORED = Path(__file__).with_name("checkpoints")
OFTEN = "--set=checkpoint.every=1e-6"

# A gate opens on a sensor, and the front passes the vent and traps air.
FILL = """\
physics: infusion
mesh: {box: {size: [1, 0.2], cells: [40, 8]}}
resin: {viscosity: 100 cP}
preforms: {box: {permeability: 2e-10, porosity: 0.5, thickness: 3 mm}}
gates:
  xmin: {flow_rate: 1 cm^3/s, max_pressure: 2 bar}
  late: {pressure: 2 bar, at: [0.4, 0.1], radius: 3 cm, open: {when_wet: s}}
vents: {side: {at: [0.7, 0.2], radius: 3 cm}}
cavity_pressure: 0.3 bar
sensors: {s: [0.45, 0.1]}
time: {step: 10 s}
output: {every: 100 s}
"""
DECKS = {
    "infusion": FILL,
    "flow": """\
physics: flow
mesh: {box: {size: [5 mm, 1 mm], cells: [12, 6]}}
fluid:
  density: 800
  viscosity: {model: power_law, consistency: 2e4, index: 0.5}
  conductivity: 0.2
  specific_heat: 2000
boundaries:
  xmin: {type: inlet, pressure: 5 bar, temperature: 470}
  xmax: {type: outlet}
  ymax: {type: wall, temperature: 450}
  ymin: {type: symmetry}
initial_temperature: 460
time: {step: 0.05, end: 0.5}
solver: {tolerance: 1e-7}
""",
    "heat": """\
physics: heat
mesh: {box: {size: [1, 0.2], cells: [16, 4]}}
regions: {box: {conductivity: 50, density: 1000, specific_heat: 1000, velocity: [1 mm/s, 0]}}
boundaries: {xmin: {temperature: 400}, xmax: {type: outlet}, ymax: {heat_transfer: {coefficient: 50, ambient: 300}}}
initial_temperature: 300
time: {step: 20, end: 600}
probes: {a: [0.5, 0.1]}
solver: {tolerance: 1e-8}
""",
    "poisson": """\
physics: poisson
mesh: {box: {size: [1, 1], cells: [12, 12]}}
order: 4
source: 1 + x
boundaries: {all: {value: 0}}
solver: {tolerance: 1e-9, linear: {preconditioner: jacobi}}
""",
    "kinetics": """\
physics: kinetics
mechanism: hydrogen.yaml
states: {file: table.csv}
reactor: {type: constant_pressure, end: 20 us}
solver: {relative_tolerance: 1e-4, absolute_tolerance: 1e-10}
""",
    "reacting": """\
physics: reacting_flow
mechanism: hydrogen.yaml
grid: {size: [1 mm, 1 mm, 1 mm], points: [24, 1, 1]}
initial:
  temperature: 1300 + 50*sin(2*pi*x/0.001)
  pressure: 1 atm
  mole_fractions: {H2: 2, O2: 1, N2: 3.76, H: 0.001}
time: {end: 3 us}
probes: {a: [0.25 mm, 0, 0]}
""",
    "study": FILL.replace("time: {step: 10 s}\n", "")
    + """\
study:
  vary: {x: {key: gates.late.at.0, min: 0.2, max: 0.42}}
  minimize: fill_time
  max_runs: 7
""",
}
# A result of each, and how closely two unbroken runs on different ranks agree in it.
TELLING = {
    "infusion": ("dry_spots.0.volume", 5e-3),
    "flow": ("boundaries.ymax.heat_flow", 1e-5),
    "heat": ("probes.a.temperature", 1e-7),
    "poisson": ("integral", 1e-8),
    "kinetics": ("states.999.final_temperature", 1e-9),
    "reacting": ("probes.a.temperature", 1e-8),
    "study": ("study.best.objective", 5e-3),
}


def flattened(value, key=""):
    if not isinstance(value, dict | list):
        return {key[1:]: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {name: leaf for part, child in items for name, leaf in flattened(child, f"{key}.{part}").items()}


def answer_in(folder):
    """All that a run found, without its timings. What is left of a balance is only rounding."""
    found = flattened(json.loads((folder / "summary.json").read_text()))
    for table in sorted(folder.glob("*.csv")):
        for number, row in enumerate(csv.DictReader(table.read_text().splitlines())):
            found |= {f"{table.name}.{number}.{column}": cell for column, cell in row.items()}
    found["frames"] = len(list(folder.glob("series/frame????.*vtu")))
    return {
        key: value
        for key, value in found.items()
        if not key.startswith(("run.", "conservation.", "drift.")) and "seconds" not in key
    }


class LongRunTest(ProgramTest):
    def use(self, name):
        self.deck.write_text(DECKS[name])
        if "mechanism" in DECKS[name]:
            shutil.copy(EXAMPLES / "hydrogen/hydrogen.yaml", self.deck.parent)
        if name == "kinetics":
            # A checkpoint comes between two batches, and a GPU's are far larger.
            count = 140_000 if "on Cuda" in self.sprue("--version", ranks=1) else 12_000
            rows = (f"{1200 + k % 12_000 / 50},1e5,2,1,3.76\n" for k in range(count))
            (self.deck.parent / "table.csv").write_text("T,P,H2,O2,N2\n" + "".join(rows))
        shutil.rmtree(self.output, ignore_errors=True)
        self.checkpoint = self.output / "checkpoint.sprue"

    def unbroken_answer(self):
        self.sprue("run", self.deck, "--output", "unbroken")
        return answer_in(self.folder / "unbroken")

    def start(self, *arguments, launch=LAUNCH):
        command = [*launch, "run", self.deck, *arguments]
        merged = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        process = subprocess.Popen(command, cwd=self.folder, env=ENVIRONMENT, start_new_session=True, **merged)
        self.addCleanup(lambda: (process.kill(), process.communicate()))
        return process

    def wait_for_checkpoints(self, process, count):
        """Each takes the place of the last, and so has another inode or another time."""
        seen = set()
        while process.poll() is None and len(seen) < count:
            if self.checkpoint.exists():
                status = self.checkpoint.stat()
                seen.add((status.st_ino, status.st_mtime_ns))
            time.sleep(0.0002)

    def assert_same_answer(self, wanted):
        found = answer_in(self.output)
        self.assertEqual(found.keys(), wanted.keys())
        for key, value in wanted.items():
            if found[key] != value:
                self.assertTrue(math.isclose(float(found[key]), float(value), rel_tol=1e-10), (key, found[key], value))
