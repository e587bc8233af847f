#!/usr/bin/env python3
"""Measure the figures of docs/performance.md on the benchmark die.

    apps/bench/die.py [--program build/openmp/bin/sprue] [--repeats 3] [BENCHMARK]...

Times are run.seconds.solve, the least of the repeats.
"""

from __future__ import annotations

import argparse

from runs import ROOT, Run, Summary, fastest_of, main, seconds

DECK = ROOT / "tests/cases/flow-die/deck.yaml"

# The cell sizes that give about 30,000 and 255,000 tetrahedra.
SMALL, LARGE = "mesh.parameters.h=0.75", "mesh.parameters.h=0.36"
ROUGH = "solver.tolerance=1e-3"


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


if __name__ == "__main__":
    main(__doc__, DECK, [growth, agreement], [])
