#!/usr/bin/env python3
"""Measure the figures of docs/performance.md on the example hull.

    apps/bench/hull.py [--program build/openmp/bin/sprue] [--repeats 3] [BENCHMARK]...

Times are run.seconds.solve, the least of the repeats.
"""

from __future__ import annotations

import argparse
from dataclasses import replace

import panel
from runs import ROOT, Run, main, on_all_of_machine, seconds

DECKS = [ROOT / "examples/hull/dry-spot.yaml", ROOT / "examples/hull/vented.yaml"]

# The cell size that gives 100,000 nodes.
LARGE = "mesh.parameters.h=0.022"


def against_panel(run: Run, options: argparse.Namespace) -> None:
    """Both decks against the benchmark panel with as many nodes, on one core."""
    runs = [replace(run, deck=panel.DECK).on(panel.LARGE)] + [replace(run, deck=deck).on(LARGE) for deck in DECKS]
    plain, *hulls = panel.measure(runs, options.repeats)
    for deck, hull in zip(DECKS, hulls, strict=True):
        print(f"  {deck.name} takes {seconds(hull) / seconds(plain):.1f} times as long as the panel.")


def machine(run: Run, options: argparse.Namespace) -> None:
    """All cores as threads and as ranks, and the GPU if --gpu-program is given."""
    panel.measure([each.on(LARGE) for each in on_all_of_machine(run, options)], options.repeats)


if __name__ == "__main__":
    main(__doc__, DECKS[0], [against_panel], [machine])
