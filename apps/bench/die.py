#!/usr/bin/env python3
"""Measure the figures of docs/performance.md on the benchmark die.

    apps/bench/die.py [--program build/openmp/bin/sprue] [--repeats 3] [BENCHMARK]...

Times are run.seconds.solve, the least of the repeats. The benchmark "peer" installs OpenFOAM from conda-forge into
Sprue's cache, which needs micromamba.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
from pathlib import Path

from runs import ROOT, Run, Summary, fastest_of, main, on_all_of_machine, seconds

DECK = ROOT / "tests/cases/flow-die/deck.yaml"

# The cell sizes that give about 30,000 and 255,000 tetrahedra.
SMALL, LARGE = "mesh.parameters.h=0.75", "mesh.parameters.h=0.36"
ROUGH = "solver.tolerance=1e-3"
OPENFOAM = "2412"


def show(summary: Summary) -> Summary:
    run, solver = summary["run"], summary["solver"]
    print(
        f"  {summary['mesh']['cells']:>9,} cells {run['backend']:>6} {run['ranks']:2} x {run['threads']:2}"
        f" {seconds(summary):7.2f} s {solver['iterations']:4} iterations {solver['linear_iterations']:4} linear"
        f" {run['peak_memory'] / 1e6:6.0f} MB  {summary['boundaries']['inlet']['mean_pressure'] / 1e3:.2f} kPa;"
        f" a page of {summary['page_bytes'] / 1e6:.1f} MB in {run['seconds']['report']:.2f} s"
        f" of {run['seconds']['total']:.1f}",
        flush=True,
    )
    return summary


def measure(runs: list[Run], repeats: int) -> list[Summary]:
    return [show(summary) for summary in fastest_of(runs, repeats)]


def distance(summary: Summary, settled: Summary) -> float:
    """The largest relative difference in the inlet's pressure and the outlets' flow rates."""
    keys = [("inlet", "mean_pressure")] + [(outlet, "flow_rate") for outlet in settled["balance"]]
    return max(float(abs(summary["boundaries"][a][b] / settled["boundaries"][a][b] - 1)) for a, b in keys)


def openfoam_prefix() -> Path:
    default = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "sprue"
    prefix = Path(os.environ.get("SPRUE_CACHE", default)) / f"openfoam-{OPENFOAM}"
    subprocess.run([ROOT / "cmake/install-packages", "bench"], check=True)
    if not (prefix / "bin/simpleFoam").exists():
        package = f"openfoam={OPENFOAM}"
        subprocess.run(["micromamba", "create", "-qy", "-p", str(prefix), "-c", "conda-forge", package], check=True)
    return prefix


def peer(run: Run, options: argparse.Namespace) -> None:
    """Against simpleFoam, until the inlet's pressure and the outlets' flow rates are within 0.1 %, on one core."""
    # Debian's Python is the one that has Debian's PyYAML.
    command = ["/usr/bin/python3", str(ROOT / "apps/bench/openfoam-baseline"), str(DECK), "--set", LARGE]
    command += ["--foam-prefix", str(openfoam_prefix())]
    ours, theirs = [], []
    for _ in range(options.repeats):
        ours.append(seconds(show(run.on(LARGE, ROUGH).execute())))
        foam = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        settled = foam["to_0.1_percent"]
        theirs.append(settled["seconds"])
        pressure = foam["boundaries"]["inlet"]["mean_pressure"]
        print(
            f"  {foam['cells']:>9,} cells     simpleFoam {settled['seconds']:7.2f} s {settled['iteration']:4}"
            f" iterations, relaxed by {foam['relaxation']}  {pressure / 1e3:.2f} kPa",
            flush=True,
        )
    print(f"  Sprue is {min(theirs) / min(ours):.1f} times as fast.")


def growth(run: Run, options: argparse.Namespace) -> None:
    """Iterations, time and memory against the number of cells, on one core."""
    small, large = measure([run.on(SMALL, ROUGH), run.on(LARGE, ROUGH)], options.repeats)
    factor = large["solver"]["linear_iterations"] / small["solver"]["linear_iterations"]
    print(f"  Linear iterations grow {factor:.2f}-fold.")
    print(f"  The whole process takes {large['run']['peak_memory'] / large['mesh']['cells']:.0f} bytes a cell.")


def agreement(run: Run, _: argparse.Namespace) -> None:
    """How far both algorithms are from the settled answer at a tolerance of 1e-3."""
    large = run.on(LARGE)
    runs = [large.on("solver.tolerance=1e-8"), large.on(ROUGH), large.on(ROUGH, "solver.algorithm=simple")]
    settled, coupled, simple = measure(runs, 1)
    print(
        f"  The coupled algorithm is {distance(coupled, settled):.1e} off, and SIMPLE {distance(simple, settled):.1e}."
    )


def machine(run: Run, options: argparse.Namespace) -> None:
    """All cores as threads and as ranks, and the GPU if --gpu-program is given."""
    runs = on_all_of_machine(run, options)
    measure([each.on(LARGE, ROUGH) for each in [run, *runs]], options.repeats)
    measure([each.on(LARGE, ROUGH, "mesh.refine=1") for each in runs], 1)


if __name__ == "__main__":
    main(__doc__, DECK, [growth, agreement], [peer, machine])
