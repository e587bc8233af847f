#!/usr/bin/env python3
"""Measure how the time and the memory of reading grow, for docs/limits.md.

    apps/bench/reading.py [--program build/openmp/bin/sprue]

Each kind of input is read at its usual size and at ten times that, by a command that solves nothing. The time and the
memory are those beyond a tiny input of the same kind.
"""

from __future__ import annotations

import argparse
import math
import os
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from runs import ROOT, Run, main

FILL = "physics: infusion\nresin: {viscosity: 0.1}\ngates: {all: {pressure: 1e5}}\n"
FABRIC = "permeability: [2e-10, 1e-10], porosity: 0.5, thickness: 0.003"


def write(file: Path, *parts: str | Iterable[str]) -> str:
    with file.open("w") as text:
        for part in parts:
            text.writelines([part] if isinstance(part, str) else part)
    return str(file)


def sheet(cells: int, node: str, cell: str) -> tuple[list[str], list[str]]:
    """The lines of a square of quadrilaterals, in these forms."""
    side = math.isqrt(cells)
    nodes = [node.format(k + 1, k % (side + 1) / side, k // (side + 1) / side) for k in range((side + 1) ** 2)]
    firsts = (k + k // side + 1 for k in range(side**2))
    return nodes, [cell.format(k, a, a + 1, a + side + 2, a + side + 1) for k, a in enumerate(firsts, 1)]


def msh(folder: Path, count: int) -> list[str]:
    nodes, cells = sheet(count, "{} {:.6f} {:.6f} 0\n", "{} 3 2 1 1 {} {} {} {}\n")
    head = f"$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n{len(nodes)}\n"
    return [
        "info",
        write(folder / "a.msh", head, nodes, f"$EndNodes\n$Elements\n{len(cells)}\n", cells, "$EndElements\n"),
    ]


def nastran(folder: Path, count: int) -> list[str]:
    nodes, cells = sheet(count, "GRID,{},,{:.6f},{:.6f},0.\n", "CQUAD4,{},1,{},{},{},{}\n")
    return ["info", write(folder / "a.bdf", "BEGIN BULK\n", nodes, cells, "ENDDATA\n")]


def abaqus(folder: Path, count: int) -> list[str]:
    nodes, cells = sheet(count, "{}, {:.6f}, {:.6f}, 0\n", "{}, {}, {}, {}, {}\n")
    return ["info", write(folder / "a.inp", "*Node\n", nodes, "*Element, type=S4, elset=a\n", cells)]


def directions(folder: Path, count: int) -> list[str]:
    msh(folder, count)
    write(folder / "a.csv", (f"{k + 1},1,0.5,0\n" for k in range(math.isqrt(count) ** 2)))
    preform = f"preforms: {{default: {{{FABRIC}, direction: {{file: a.csv}}}}}}\n"
    return ["check", write(folder / "a.yaml", FILL, "mesh: {file: a.msh}\n", preform)]


def states(folder: Path, count: int) -> list[str]:
    write(folder / "a.csv", "T,P,H2,O2,N2\n", (f"{1000 + k / count},101325,2,1,3.76\n" for k in range(count)))
    deck = f"physics: kinetics\nmechanism: {ROOT}/examples/hydrogen/hydrogen.yaml\nstates: {{file: a.csv}}\n"
    return ["check", write(folder / "a.yaml", deck)]


def deck(folder: Path, count: int) -> list[str]:
    head = f"mesh: {{box: {{size: [1, 1], cells: [2, 2]}}}}\npreforms: {{box: {{{FABRIC}}}}}\nsensors:\n"
    return ["check", write(folder / "a.yaml", FILL, head, (f"  s{k}: [0.5, {k / count:.4f}]\n" for k in range(count)))]


def rheometer(folder: Path, count: int) -> list[str]:
    rates = (10 ** (4 * k / count) for k in range(count))
    write(folder / "a.csv", "shear rate [1/s],viscosity [Pa s]\n", (f"{r},{1e4 / (1 + r**0.6)}\n" for r in rates))
    fluid = "physics: flow\nfluid: {density: 1000, viscosity: {data: a.csv, fit: cross}}\n"
    rest = "mesh: {box: {size: [1, 1], cells: [2, 2]}}\nboundaries: {all: {type: wall}}\n"
    return ["check", write(folder / "a.yaml", fluid, rest)]


KINDS: list[tuple[Callable[[Path, int], list[str]], int, str]] = [
    (msh, 200_000, "cells"),
    (nastran, 200_000, "cells"),
    (abaqus, 200_000, "cells"),
    (directions, 100_000, "cells"),
    (states, 1_000_000, "rows"),
    (deck, 2_000, "sensors"),
    (rheometer, 2_000, "rows"),
]


def cost_of(command: list[str]) -> tuple[float, float]:
    """Seconds of the processor, and bytes."""
    timed = ["/usr/bin/time", "--format", "%U %S %M", *command]
    quiet = os.environ | {"OMP_NUM_THREADS": "1"}
    done = subprocess.run(timed, env=quiet, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=True)
    user, system, kilobytes = map(float, done.stderr.splitlines()[-1].split())
    return user + system, 1024 * kilobytes


def growth(run: Run, options: argparse.Namespace) -> None:
    """The usual size, and ten times that."""
    for make, usual, things in KINDS:
        costs = []
        for count in 16, usual, 10 * usual:
            with tempfile.TemporaryDirectory() as folder:
                command = [run.program, *make(Path(folder), count)]
                costs.append(min(cost_of(command) for _ in range(options.repeats)))
        (idle, bare), *others = costs
        found = " and ".join(f"{time - idle:.2f} s, {(memory - bare) / 1e6:.0f} MB" for time, memory in others)
        print(f"  {make.__name__:10} {usual:>9,} {things}: {found}", flush=True)


if __name__ == "__main__":
    main(__doc__, ROOT, [growth], [])
