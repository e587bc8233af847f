#!/usr/bin/env python3
"""Measure the figures of docs/performance.md on the benchmark panel.

    apps/bench/panel.py [--program build/openmp/bin/sprue] [--repeats 3] [BENCHMARK]...

Times are run.seconds.solve, the least of the repeats. Runs that are compared take turns, so that a busy machine
slows them alike.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
DECK = ROOT / "tests/cases/infusion-panel/deck.yaml"

# The cell sizes that give 1,302, 27,349 and 102,817 nodes.
TINY, MEDIUM, LARGE = "mesh.parameters.h=31", "mesh.parameters.h=6.3", "mesh.parameters.h=3.2"
BASELINE = ("solver.front=layer", "solver.linear.preconditioner=jacobi")

Summary = dict[str, Any]


@dataclass(frozen=True)
class Run:
    program: str
    settings: tuple[str, ...] = ()
    ranks: int = 1
    threads: int = 1

    def on(self, *settings: str) -> Run:
        return replace(self, settings=self.settings + settings)

    def execute(self) -> Summary:
        environment = os.environ | {"OMP_NUM_THREADS": str(self.threads)}
        launch = []
        if self.ranks > 1:
            as_root = ["--allow-run-as-root"] if os.geteuid() == 0 else []
            launch = ["mpirun", *as_root, "--oversubscribe", "--use-hwthread-cpus", "-n", str(self.ranks)]
        with tempfile.TemporaryDirectory() as folder:
            command = [*launch, self.program, "run", str(DECK), "--output", folder]
            command += [word for setting in self.settings for word in ("--set", setting)]
            subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)
            summary: Summary = json.loads((Path(folder) / "summary.json").read_text())
        return summary


def seconds(summary: Summary) -> float:
    return float(summary["run"]["seconds"]["solve"])


def measure(runs: list[Run], repeats: int) -> list[Summary]:
    """Prints a line for each run, and returns the summary of its fastest repeat."""
    rounds = [[run.execute() for run in runs] for _ in range(repeats)]
    fastest = [min(summaries, key=seconds) for summaries in zip(*rounds, strict=True)]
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


def baseline(run: Run, options: argparse.Namespace) -> None:
    """The default against the published method, on one core."""
    default, published = measure([run.on(MEDIUM), run.on(MEDIUM, *BASELINE)], options.repeats)
    print(f"  The default is {seconds(published) / seconds(default):.1f} times as fast.")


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


def machine(run: Run, options: argparse.Namespace) -> None:
    """All cores as threads and as ranks, and the GPU if --gpu-program is given."""
    cores = len(os.sched_getaffinity(0))
    runs = [replace(run, threads=cores), replace(run, ranks=cores)]
    if options.gpu_program:
        runs.append(Run(options.gpu_program))
    measure([each.on(LARGE) for each in [run, *runs]], options.repeats)
    measure([each.on(LARGE, "mesh.refine=2") for each in runs], 1)


BENCHMARKS: dict[str, Callable[[Run, argparse.Namespace], None]] = {
    benchmark.__name__: benchmark for benchmark in (baseline, growth, ranks, machine)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="BENCHMARK", help=", ".join(BENCHMARKS))
    parser.add_argument("--program", default=str(ROOT / "build/openmp/bin/sprue"))
    parser.add_argument("--gpu-program", help="a cuda build, such as build/cuda/bin/sprue")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    if unknown := set(options.names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark {', '.join(sorted(unknown))}")
    for name in options.names or ["baseline", "growth", "ranks"]:
        print(f"{name}: {BENCHMARKS[name].__doc__}", flush=True)
        BENCHMARKS[name](Run(options.program), options)


if __name__ == "__main__":
    main()
