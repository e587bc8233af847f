#!/usr/bin/env python3
"""Measure the figures of docs/predicting.md: sprue predict against the run.

    apps/bench/predictions.py [--program build/openmp/bin/sprue] [--gpu-program build/cuda/bin/sprue] [BENCHMARK]...

A prediction rests on a timing of the machine, so it too is the fastest of the repeats.
"""

from __future__ import annotations

import argparse
import tempfile
from dataclasses import dataclass, replace

from runs import Run, Summary, main, seconds
from scaling import CASES, CORES, panel_and_die

# A parameter of the mesh, and its refinements. None had a part in the laws or in the fit of a machine.
MESHES = {
    "panel": [("h=3.8", 0), ("h=4.7", 1), ("h=6.5", 3)],
    "die": [("h=0.46", 0), ("h=0.59", 1), ("h=0.74", 2)],
    "calibrator": [("n=4.6", 0), ("n=4.9", 1), ("n=5.4", 2)],
}


@dataclass(frozen=True)
class Attempt:
    name: str
    predicted: Summary
    measured: Summary


def try_all(run: Run, *arguments: str) -> list[Attempt]:
    cases = panel_and_die(run) | {"calibrator": replace(run, deck=CASES / "heat-calibrator/deck.yaml")}
    attempts = []
    for name, meshes in MESHES.items():
        for size, refinements in meshes:
            case = cases[name].on(f"mesh.parameters.{size}", f"mesh.refine={refinements}")
            attempts.append(Attempt(name, case.predict(*arguments), case.execute()))
    return attempts


def try_all_by_file(run: Run) -> list[Attempt]:
    with tempfile.TemporaryDirectory() as folder:
        run.call("bench", "machine", "--output", folder)
        return try_all(run, f"--machine={folder}/bench.json")


def show(rounds: list[list[Attempt]]) -> None:
    """A line for each mesh. The errors of the single rounds show how steady the machine was."""
    for attempts in zip(*rounds, strict=True):
        best = min(attempts, key=lambda attempt: seconds(attempt.measured)).measured
        predicted = min((attempt.predicted for attempt in attempts), key=lambda each: float(each["seconds"]["solve"]))
        time = predicted["seconds"]["solve"] / seconds(best) - 1
        memory = predicted["peak_memory"] / best["run"]["peak_memory"] - 1
        singly = ", ".join(f"{one.predicted['seconds']['solve']:.3g}/{seconds(one.measured):.3g}" for one in attempts)
        print(
            f"  {attempts[0].name:10} {best['mesh']['cells']:>9,} cells {seconds(best):7.3g} s: time {time:+4.0%},"
            f" memory {memory:+4.0%}, in {predicted['wall_time']:.1f} s of {best['run']['seconds']['total']:.1f}"
            f" (predicted/run: {singly})",
            flush=True,
        )


def core(run: Run, options: argparse.Namespace) -> None:
    """On one core, which the prediction times."""
    show([try_all(run) for _ in range(options.repeats)])


def threads(run: Run, options: argparse.Namespace) -> None:
    """With a thread on each core, which the prediction times."""
    core(replace(run, threads=CORES), options)


def ranks(run: Run, options: argparse.Namespace) -> None:
    """With a rank on each core, and the file that sprue bench machine writes on as many."""
    show([try_all_by_file(replace(run, ranks=CORES)) for _ in range(options.repeats)])


def on_gpu(run: Run, options: argparse.Namespace) -> Run:
    if not options.gpu_program:
        raise SystemExit("This benchmark needs --gpu-program, such as build/cuda/bin/sprue.")
    return replace(run, program=options.gpu_program)


def gpu(run: Run, options: argparse.Namespace) -> None:
    """On the GPU, which the prediction times. The memory is the host's."""
    core(on_gpu(run, options), options)


def gpu_by_file(run: Run, options: argparse.Namespace) -> None:
    """On the GPU, with the file that sprue bench machine writes."""
    show([try_all_by_file(on_gpu(run, options)) for _ in range(options.repeats)])


if __name__ == "__main__":
    main(__doc__, CASES, [core, ranks], [threads, gpu, gpu_by_file])
