#!/usr/bin/env python3
"""Measure the figures of docs/performance.md on studies.

    apps/bench/study.py [--program build/openmp/bin/sprue] [--repeats 3] [BENCHMARK]...

Times are wall time, from the start of the program to its end.
"""

from __future__ import annotations

import argparse
import os
import time
from dataclasses import replace

import panel
from runs import ROOT, Run, Summary, main

SAMPLES = 200
SCATTER = ("study.scatter.k={key: preforms.skin.permeability, deviation: 20 %}", f"study.samples={SAMPLES}")


def timed(run: Run) -> tuple[float, Summary]:
    start = time.monotonic()
    summary = run.execute()
    return time.monotonic() - start, summary


def scatter(run: Run, options: argparse.Namespace) -> None:
    """Samples of the small panel in one study, against as many separate runs, on one core."""
    small = run.on(panel.TINY)
    nodes = small.execute()["mesh"]["nodes"]  # which puts the mesh into the cache for both
    together, apart = [], []
    for _ in range(options.repeats):
        together.append(timed(small.on(*SCATTER))[0])
        apart.append(sum(timed(small)[0] for _ in range(SAMPLES)))
        print(f"  {nodes:,} nodes: {together[-1]:.1f} s in a study, and {apart[-1]:.1f} s apart", flush=True)
    print(f"  The study takes {min(together) / min(apart):.2f} of the time.")


def examples(run: Run, _: argparse.Namespace) -> None:
    """The examples that search for a design, with all cores as threads."""
    for name in ("two-gates", "balanced-die"):
        deck = ROOT / "examples" / name / "deck.yaml"
        seconds, summary = timed(replace(run, deck=deck, threads=len(os.sched_getaffinity(0))))
        print(
            f"  {name}: {summary['study']['runs']} runs in {seconds:.0f} s find {summary['study']['best']}", flush=True
        )


if __name__ == "__main__":
    main(__doc__, panel.DECK, [scatter, examples], [])
