"""What the benchmarks share: running a deck, taking turns, and the command line."""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]

Summary = dict[str, Any]


@dataclass(frozen=True)
class Run:
    program: str
    deck: Path
    settings: tuple[str, ...] = ()
    ranks: int = 1
    threads: int = 1
    partner: str | None = None  # a program that runs a second rank, on all the cores that are left

    def on(self, *settings: str) -> Run:
        return replace(self, settings=self.settings + settings)

    def call(self, *arguments: str) -> str:
        """Starts the program on its ranks, and returns what it prints."""
        # CHOLMOD starts four threads whatever the first says.
        environment = os.environ | dict.fromkeys(("OMP_NUM_THREADS", "OMP_THREAD_LIMIT"), str(self.threads))
        command = [self.program, *arguments]
        as_root = ["--allow-run-as-root"] if os.geteuid() == 0 else []
        # Sprue binds its own threads.
        launch = ["mpirun", *as_root, "--oversubscribe", "--use-hwthread-cpus", "--bind-to", "none"]
        if self.partner:
            command = [*launch, "-n", "1", *command, ":", "-n", "1", self.partner, *arguments]
            del environment["OMP_NUM_THREADS"], environment["OMP_THREAD_LIMIT"]
        elif self.ranks > 1:
            command = [*launch, "-n", str(self.ranks), *command]
        return subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout

    def deck_arguments(self) -> list[str]:
        return [str(self.deck), *(word for setting in self.settings for word in ("--set", setting))]

    def predict(self, *arguments: str) -> Summary:
        start = time.monotonic()
        printed = replace(self, ranks=1).call("predict", *self.deck_arguments(), f"--ranks={self.ranks}", *arguments)
        predicted: Summary = json.loads(printed)
        return predicted | {"wall_time": time.monotonic() - start}

    def execute(self) -> Summary:
        with tempfile.TemporaryDirectory() as folder:
            self.call("run", *self.deck_arguments(), "--output", folder)
            summary: Summary = json.loads((Path(folder) / "summary.json").read_text())
            summary["page_bytes"] = (Path(folder) / "report.html").stat().st_size
        return summary


def seconds(summary: Summary) -> float:
    return float(summary["run"]["seconds"]["solve"])


def fastest_of(runs: list[Run], repeats: int) -> list[Summary]:
    """The runs take turns, so that a busy machine slows them alike."""
    rounds = [[run.execute() for run in runs] for _ in range(repeats)]
    return [min(summaries, key=seconds) for summaries in zip(*rounds, strict=True)]


def on_all_of_machine(run: Run, options: argparse.Namespace) -> list[Run]:
    """All cores as threads and as ranks, and the GPU if --gpu-program is given."""
    cores = len(os.sched_getaffinity(0))
    runs = [replace(run, threads=cores), replace(run, ranks=cores)]
    return [*runs, replace(run, program=options.gpu_program)] if options.gpu_program else runs


Benchmark = Callable[[Run, argparse.Namespace], None]


def main(
    about: str | None,
    deck: Path,
    usual: list[Benchmark],
    others: list[Benchmark],
    add_options: Callable[[argparse.ArgumentParser], None] = lambda _: None,
) -> None:
    """Runs the benchmarks that the command line names, or else the usual ones."""
    benchmarks = {benchmark.__name__: benchmark for benchmark in usual + others}
    parser = argparse.ArgumentParser(description=about, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="BENCHMARK", help=", ".join(benchmarks))
    parser.add_argument("--program", default=str(ROOT / "build/openmp/bin/sprue"))
    parser.add_argument("--gpu-program", help="a cuda build, such as build/cuda/bin/sprue")
    parser.add_argument("--repeats", type=int, default=3)
    add_options(parser)
    options = parser.parse_args()
    if unknown := set(options.names) - set(benchmarks):
        parser.error(f"there is no benchmark {', '.join(sorted(unknown))}")
    for name in options.names or [benchmark.__name__ for benchmark in usual]:
        print(f"{name}: {benchmarks[name].__doc__}", flush=True)
        benchmarks[name](Run(options.program, deck), options)
