"""What the benchmarks share: running a deck, taking turns, and the command line."""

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

Summary = dict[str, Any]


@dataclass(frozen=True)
class Run:
    program: str
    deck: Path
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
            command = [*launch, self.program, "run", str(self.deck), "--output", folder]
            command += [word for setting in self.settings for word in ("--set", setting)]
            subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)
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


def main(about: str | None, deck: Path, usual: list[Benchmark], others: list[Benchmark]) -> None:
    """Runs the benchmarks that the command line names, or else the usual ones."""
    benchmarks = {benchmark.__name__: benchmark for benchmark in usual + others}
    parser = argparse.ArgumentParser(description=about, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="BENCHMARK", help=", ".join(benchmarks))
    parser.add_argument("--program", default=str(ROOT / "build/openmp/bin/sprue"))
    parser.add_argument("--gpu-program", help="a cuda build, such as build/cuda/bin/sprue")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    if unknown := set(options.names) - set(benchmarks):
        parser.error(f"there is no benchmark {', '.join(sorted(unknown))}")
    for name in options.names or [benchmark.__name__ for benchmark in usual]:
        print(f"{name}: {benchmarks[name].__doc__}", flush=True)
        benchmarks[name](Run(options.program, deck), options)
