#!/usr/bin/env python3
"""Measure the figures of docs/scaling.md.

    apps/bench/scaling.py [--program build/openmp/bin/sprue] [--gpu-program build/cuda/bin/sprue] [BENCHMARK]...

Times are run.seconds.solve, the least of the repeats.
"""

from __future__ import annotations

import argparse
import json
import os
import tempfile
from dataclasses import replace
from pathlib import Path

from runs import ROOT, Run, Summary, fastest_of, main, seconds

CASES = ROOT / "tests/cases"
CORES = len(os.sched_getaffinity(0))


def panel_and_die(run: Run) -> dict[str, Run]:
    return {
        "panel": replace(run, deck=CASES / "infusion-panel/deck.yaml").on("mesh.parameters.h=3.2"),
        "die": replace(run, deck=CASES / "flow-die/deck.yaml").on("mesh.parameters.h=0.36", "solver.tolerance=1e-3"),
    }


def show(name: str, summary: Summary, note: str = "") -> None:
    run = summary["run"]
    print(
        f"  {name:10} {summary['mesh']['cells']:>9,} cells {run['backend']:>6} {run['ranks']:2} x {run['threads']:2}"
        f" {seconds(summary):7.2f} s {summary['solver']['linear_iterations']:5} linear iterations,"
        f" {run.get('waiting', 0):4.0%} waiting, {run['peak_memory'] / 1e6:6.0f} MB {note}",
        flush=True,
    )


def bandwidth(run: Run) -> float:
    """The machine's limit for these ranks, in bytes a second."""
    with tempfile.TemporaryDirectory() as folder:
        run.call("bench", "bandwidth", "--output", folder)
        rows = json.loads((Path(folder) / "bench.json").read_text())["benchmarks"]["bandwidth"]
    return max(float(row.get("bandwidth", 0)) for row in rows)


def ranks(run: Run, options: argparse.Namespace) -> None:
    """One rank, two, and so on up to one on each core, beside what the memory's bandwidth allows."""
    counts = [count for count in (1, 2, 4, 8, 16, 32, 64) if count < CORES] + [CORES]
    limits = [bandwidth(replace(run, ranks=count)) for count in counts]
    print("  " + ", ".join(f"{limit / 1e9:.1f} GB/s on {count}" for count, limit in zip(counts, limits, strict=True)))
    for name, case in panel_and_die(run).items():
        summaries = fastest_of([replace(case, ranks=count) for count in counts], options.repeats)
        for summary, limit in zip(summaries, limits, strict=True):
            gain = seconds(summaries[0]) / seconds(summary)
            show(name, summary, f"{gain:5.2f} times as fast, {gain * limits[0] / limit:.0%} of the bandwidth's gain")


def answer_of(summary: Summary) -> float:
    return float(summary.get("fill_time") or summary["boundaries"]["inlet"]["mean_pressure"])


def mixed(run: Run, options: argparse.Namespace) -> None:
    """A GPU's rank alone, and with a rank on the other cores."""
    for name, case in panel_and_die(run).items():
        alone = replace(case, program=options.gpu_program).on(*(["solver.tolerance=1e-6"] if name == "die" else []))
        one, two = fastest_of([alone, replace(alone, partner=run.program)], options.repeats)
        show(name, one)
        share, off = two["run"]["team"][1]["share"], answer_of(two) / answer_of(one) - 1
        show(name, two, f"the cores take {share:.1%}, and the answer differs by {abs(off):.1e}")


def published(run: Run, options: argparse.Namespace) -> None:
    """Poiseuille's flow, the cavity and the cylinder, at the sizes of the published benchmarks."""
    cases = {
        "poiseuille": ("flow-poiseuille/newtonian.yaml", "mesh.parameters.h=0.0358", "mesh.refine=4"),
        "cavity": ("flow-cavity/re100.yaml", "mesh.parameters.h=0.005525", "mesh.refine=2"),
        "cylinder": ("flow-cylinder/deck.yaml", "mesh.parameters.h=0.000943", "mesh.refine=2"),
    }
    crews = [replace(run, threads=CORES), replace(run, ranks=4, threads=max(1, CORES // 4)), run]
    for crew in [replace(run, program=options.gpu_program), *crews] if options.gpu_program else crews:
        for name, (deck, *settings) in cases.items():
            show(name, fastest_of([replace(crew, deck=CASES / deck).on(*settings)], options.repeats)[0])


if __name__ == "__main__":
    main(__doc__, CASES, [ranks], [mixed, published])
