"""Turning, renumbering, sharing out or measuring a part in other units changes no result beyond the solver's tolerance.

test_properties.py PROGRAM
"""

import math
import random
import re

from long_runs import answer_in
from plates import UNITS, View, plate
from program import EXAMPLES, ProgramTest, main

# Each "<VALUE KIND>" is an SI value, to be written in any unit of its kind.
KINDS = {
    "length": {"m": 1, "mm": 1e-3, "in": 0.0254, "µm": 1e-6},
    "pressure": {"Pa": 1, "bar": 1e5, "psi": 6894.757293168361, "atm": 101325},
    "viscosity": {"Pa*s": 1, "cP": 1e-3, "mPa.s": 1e-3},
    "area": {"m²": 1, "cm^2": 1e-4},
    "time": {"s": 1, "ms": 1e-3, "min": 60},
}
MESH = "mesh: {{file: plate.msh, unit: {unit}}}\n"
CASES = {
    "infusion": (
        MESH
        + """\
resin: {{viscosity: <0.1 viscosity>}}
preforms:
  plate: {{permeability: [<3e-10 area>, <1e-10 area>], direction: {askew}, porosity: 0.5, thickness: <0.003 length>}}
gates: {{left: {{pressure: <2e5 pressure>}}}}
sensors: {{a: {point}}}
""",
        {"fill_time": 1e-6, "injected_volume": 1e-7, "sensors.a.arrival_time": 1e-5},
    ),
    "flow": (
        MESH
        + """\
fluid:
  density: 900
  viscosity: {{model: carreau, zero_shear: <800 viscosity>, time_constant: <0.5 time>, index: 0.5}}
boundaries: {{left: {{type: inlet, pressure: <2e4 pressure>}}, right: {{type: outlet}}, sides: {{type: wall}}}}
probes: {{a: {point}}}
solver: {{tolerance: 1e-7}}
""",
        {"boundaries.right.flow_rate": 1e-6, "probes.a.pressure": 1e-6},
    ),
    "heat": (
        MESH
        + """\
regions: {{plate: {{conductivity: 20, density: 1000, specific_heat: 1000, velocity: {slow}}}}}
boundaries:
  left: {{temperature: {hot}}}
  right: {{type: outlet}}
  sides: {{heat_transfer: {{coefficient: 90, ambient: 300}}}}
probes: {{a: {point}}}
solver: {{tolerance: 1e-8}}
""",
        {"boundaries.sides.heat_flow": 1e-6, "probes.a.temperature": 1e-7},
    ),
    "poisson": (
        MESH
        + """\
order: 3
source: 100
boundaries: {{left: {{value: 1}}, sides: {{flux: 2}}}}
probes: {{a: {point}}}
solver: {{tolerance: 1e-11}}
""",
        {"integral": 1e-9, "probes.a.value": 1e-9},
    ),
    "kinetics": (
        """\
mechanism: {mechanism}
states: [{{temperature: {ignites}, pressure: <2e5 pressure>, mole_fractions: {gas}}}]
reactor: {{type: constant_volume, end: <1e-4 time>}}
""",
        {"states.0.ignition_delay": 1e-7, "states.0.final_pressure": 1e-7},
    ),
    "reacting_flow": (
        """\
mechanism: {mechanism}
grid: {{size: [<1e-3 length>, <1e-3 length>, <1e-3 length>], points: {row}}}
initial: {{temperature: 1300 + 50*sin(2*pi*{along}/0.001), pressure: <1e5 pressure>, mole_fractions: {gas}}}
time: {{end: <5e-7 time>}}
probes: {{a: [0.25 mm, 0.25 mm, 0.25 mm]}}
""",
        {"probes.a.temperature": 1e-8, "probes.a.pressure": 1e-8},
    ),
}


def random_view(chance, stays_flat):
    axis = [0, 0, 1] if stays_flat else [chance.gauss(0, 1) for _ in range(3)]
    shift = [chance.uniform(-1, 1), chance.uniform(-1, 1), 0 if stays_flat else chance.uniform(-1, 1)]
    axis = [value / math.hypot(*axis) for value in axis]
    return View(axis, chance.uniform(0, 2 * math.pi), shift, chance.choice(list(UNITS)), chance.randrange(999), True)


class Properties(ProgramTest):
    def answer(self, physics, view, chance, ranks):
        def in_any_unit(match):
            unit, size = chance.choice(list(KINDS[match[2]].items()))
            return f"{float(match[1]) / size!r} {unit}"

        def temperature(kelvin):
            return chance.choice([f"{kelvin} K", f"{kelvin - 273.15!r} °C", f"{kelvin * 1.8 - 459.67!r} degF"])

        axis = chance.randrange(3)
        scale = chance.choice([1, 10])
        gas = chance.sample([f"H2: {2 * scale}", f"O2: {scale}", f"N2: {3.76 * scale}"], 3)
        text = CASES[physics][0].format(
            unit=view.unit,
            askew=view.vector(2, 1),
            slow=view.vector(1e-4, 0),
            point=view.point(0.131, 0.047),
            hot=temperature(400),
            ignites=temperature(1300),
            mechanism=EXAMPLES / "hydrogen/hydrogen.yaml",
            gas="{" + ", ".join(gas) + "}",
            row=[24 if k == axis else 1 for k in range(3)],
            along="xyz"[axis],
        )
        self.deck.write_text(f"physics: {physics}\n" + re.sub(r"<(\S+) (\w+)>", in_any_unit, text))
        (self.deck.parent / "plate.msh").write_text(plate(view))
        self.sprue("run", self.deck, ranks=ranks)
        return answer_in(self.output)

    def test_no_result_depends_on_how_the_case_is_written_or_shared_out(self):
        chance = random.Random(7)
        for physics, (_, tolerances) in CASES.items():
            plain = self.answer(physics, View(), chance, 1)
            for ranks in 1, 2, 3:
                view = random_view(chance, stays_flat=physics == "poisson")
                found = self.answer(physics, view, chance, ranks)
                for key, tolerance in tolerances.items():
                    with self.subTest(physics, key=key, ranks=ranks, view=view):
                        self.assertAlmostEqual(found[key] / plain[key], 1, delta=tolerance)


if __name__ == "__main__":
    main()
