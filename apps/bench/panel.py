#!/usr/bin/env python3
"""Measure the figures of docs/performance.md on the benchmark panel.

    apps/bench/panel.py [--program build/openmp/bin/sprue] [--repeats 3] [BENCHMARK]...

Times are run.seconds.solve, the least of the repeats. Runs that are compared take turns, so that a busy machine
slows them alike.
"""

from __future__ import annotations

import argparse
from dataclasses import replace

from runs import ROOT, Run, Summary, fastest_of, main, seconds

DECK = ROOT / "tests/cases/infusion-panel/deck.yaml"

# The cell sizes that give 1,302, 27,349 and 102,817 nodes.
TINY, MEDIUM, LARGE = "mesh.parameters.h=31", "mesh.parameters.h=6.3", "mesh.parameters.h=3.2"


def measure(runs: list[Run], repeats: int) -> list[Summary]:
    """Prints a line for each run, and returns the summary of its fastest repeat."""
    fastest = fastest_of(runs, repeats)
    for summary in fastest:
        run, solver = summary["run"], summary["solver"]
        print(
            f"  {summary['mesh']['nodes']:>9,} nodes {run['backend']:>6} {run['ranks']:2} x {run['threads']:2}"
            f" {seconds(summary):7.2f} s {solver['linear_solves']:5} solves {solver['linear_iterations']:7} iterations,"
            f" at most {solver['most_linear_iterations']:4} {run['peak_memory'] / 1e6:6.0f} MB"
            f"  fills in {summary['fill_time']:.6f} s",
            flush=True,
        )
    return fastest


def growth(run: Run, options: argparse.Namespace) -> None:
    """Time and memory against the number of nodes, on one core."""
    empty, medium, large = measure([run.on(TINY), run.on(MEDIUM), run.on(LARGE)], options.repeats)
    print(f"  The time grows {seconds(large) / seconds(medium):.2f}-fold.")
    for summary in (medium, large):
        nodes = summary["mesh"]["nodes"]
        extra = (summary["run"]["peak_memory"] - empty["run"]["peak_memory"]) / (nodes - empty["mesh"]["nodes"])
        print(f"  At {nodes:,} nodes each takes {extra:.0f} bytes.")


def ranks(run: Run, options: argparse.Namespace) -> None:
    """Iterations and answers on one to four ranks."""
    for size in (MEDIUM, LARGE):
        one, *others = measure([replace(run.on(size), ranks=count) for count in (1, 2, 3, 4)], options.repeats)
        pairs = [(one["fill_time"], other["fill_time"]) for other in others]
        pairs += [
            (sensor["arrival_time"], other["sensors"][name]["arrival_time"])
            for name, sensor in one["sensors"].items()
            for other in others
        ]
        print(f"  Fill and arrival times differ by {max(abs(b / a - 1) for a, b in pairs):.1e} at most.")


if __name__ == "__main__":
    main(__doc__, DECK, [growth, ranks], [])
