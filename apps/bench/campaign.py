#!/usr/bin/env python3
"""Measure the table of targets in docs/performance.md, and draw its plot.

    apps/bench/campaign.py [--gpu-program build/cuda/bin/sprue] [--repeats 3] [--output DIR] [BENCHMARK]...

Times are run.seconds.solve, the least of the repeats, and both sides of a comparison take turns. The rows of the GPU
need --gpu-program. "published" takes about ten minutes, and "foam" installs OpenFOAM from conda-forge into Sprue's
cache, which needs micromamba. "sizes" adds this machine's times to DIR/sizes.json, and "plot" draws that file.
"""

from __future__ import annotations

import argparse
import json
import math
import os
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

import die
import panel
from runs import ROOT, Benchmark, Run, Summary, fastest_of, main, seconds

CORES = len(os.sched_getaffinity(0))
OPENFOAM = "2412"


def row(job: str, target: str, reached: str) -> None:
    print(f"  | {job} | {target} | {reached} |", flush=True)


def both_jobs(run: Run) -> dict[str, Run]:
    return {"panel": run.on(panel.LARGE), "die": replace(run, deck=die.DECK).on(die.LARGE, die.ROUGH)}


def size_of(name: str, summary: Summary) -> int:
    return int(summary["mesh"]["nodes" if name == "panel" else "cells"])


def bench(run: Run, name: str) -> list[Summary]:
    with tempfile.TemporaryDirectory() as folder:
        run.call("bench", name, "--output", folder)
        rows: list[Summary] = json.loads((Path(folder) / "bench.json").read_text())["benchmarks"][name]
    return rows


def published(run: Run, options: argparse.Namespace) -> None:
    """The panel against the published method, on one core."""
    large = run.on(panel.LARGE)
    before = panel.measure([large], options.repeats)
    (slow,) = panel.measure([large.on("solver.front=layer", "solver.linear.preconditioner=jacobi")], 1)
    ours = min(seconds(summary) for summary in before + panel.measure([large], options.repeats))
    row("panel against layer with Jacobi", "150 times", f"{seconds(slow) / ours:.0f} times")


def cholesky(run: Run, options: argparse.Namespace) -> None:
    """The panel against one factorisation and solve by CHOLMOD, on one core."""
    ours, theirs = [], []
    for _ in range(options.repeats):
        ours.append(seconds(run.on(panel.LARGE).execute()))
        theirs += [peer["seconds"] for peer in bench(run, "cholesky")]
    if not theirs:
        raise SystemExit("This build has no CHOLMOD. Run 'cmake/install-packages peers', and build again.")
    reached = f"{min(ours) / min(theirs):.1f} times: {min(ours):.2f} s against {min(theirs):.3f} s"
    row("panel against CHOLMOD", "at most 15 times", reached)


def growth(run: Run, options: argparse.Namespace) -> None:
    """The panel from 27k to 410k nodes, on one core."""
    small, large = panel.measure([run.on(panel.MEDIUM), run.on(panel.LARGE, "mesh.refine=1")], options.repeats)
    power = math.log(seconds(large) / seconds(small), size_of("panel", large) / size_of("panel", small))
    row("panel's growth", "N^1.15", f"N^{power:.3f}")


def openfoam_prefix() -> Path:
    default = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "sprue"
    prefix = Path(os.environ.get("SPRUE_CACHE", default)) / f"openfoam-{OPENFOAM}"
    subprocess.run([ROOT / "cmake/install-packages", "bench"], check=True)
    if not (prefix / "bin/simpleFoam").exists():
        package = f"openfoam={OPENFOAM}"
        subprocess.run(["micromamba", "create", "-qy", "-p", str(prefix), "-c", "conda-forge", package], check=True)
    return prefix


def foam(run: Run, options: argparse.Namespace) -> None:
    """The die against simpleFoam, until its inlet's pressure and its outlets' flows are within 0.1 %, on one core."""
    # Debian's Python is the one that has Debian's PyYAML.
    command = ["/usr/bin/python3", str(ROOT / "apps/bench/openfoam-baseline"), str(die.DECK), "--set", die.LARGE]
    command += ["--foam-prefix", str(openfoam_prefix())]
    job = both_jobs(run)["die"]
    ours, theirs = [seconds(die.show(job.execute()))], []
    for _ in range(options.repeats):
        peer = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        settled = peer["to_0.1_percent"]
        theirs.append(settled["seconds"])
        pressure = peer["boundaries"]["inlet"]["mean_pressure"]
        print(
            f"  {peer['cells']:>9,} cells     simpleFoam {settled['seconds']:7.2f} s {settled['iteration']:4}"
            f" iterations, relaxed by {peer['relaxation']}  {pressure / 1e3:.2f} kPa",
            flush=True,
        )
        ours.append(seconds(die.show(job.execute())))
    row("die against simpleFoam", "8 times", f"{min(theirs) / min(ours):.1f} times")


def threads(run: Run, options: argparse.Namespace) -> None:
    """Two threads against one."""
    for name, job in both_jobs(run).items():
        one, two = map(seconds, fastest_of([job, replace(job, threads=2)], options.repeats))
        row(f"{name} on two threads", "1.7 times", f"{one / two:.2f} times: {two:.2f} s against {one:.2f} s")


def kernels(run: Run, options: argparse.Namespace) -> None:
    """The three costliest kernels of each large job, on all cores and on the GPU."""
    crews = {f"{CORES} cores": replace(run, threads=CORES)}
    if options.gpu_program:
        crews["the GPU"] = replace(run, program=options.gpu_program)
    for where, crew in crews.items():
        rows = bench(crew, "kernels")
        for name in both_jobs(run):
            shares = [
                f"{each['kernel']} {each.get('share', 0):.0%} ({each.get('large_share', 0):.0%} of it when large;"
                f" {each['time_share']:.0%} of the time)"
                for each in rows
                if each["job"] == name
            ]
            row(f"{name}'s kernels on {where}", "70 % of the bandwidth", ", ".join(shares[:3]))


def overhead(run: Run, options: argparse.Namespace) -> None:
    """All but the solve, from a binary .msh file, on one core."""
    for (name, job), dimension, size in zip(both_jobs(run).items(), (2, 3), (panel.LARGE, die.LARGE), strict=True):
        with tempfile.TemporaryDirectory() as folder:
            mesh = Path(folder) / "mesh.msh"
            gmsh = ["gmsh", f"-{dimension}", "-bin", "-v", "0", "-setnumber", "h", size.partition("=")[2]]
            subprocess.run([*gmsh, job.deck.parent / f"{name}.geo", "-o", mesh], check=True)
            (summary,) = fastest_of([job.on(f"mesh={{file: {mesh}, unit: mm}}")], options.repeats)
        share = 1 - seconds(summary) / summary["run"]["seconds"]["total"]
        row(f"{name}'s reading, set-up and output", "under 25 %", f"{share:.0%}")


def gpu(run: Run, options: argparse.Namespace) -> None:
    """The GPU against all cores."""
    if not options.gpu_program:
        return
    jobs = both_jobs(replace(run, program=options.gpu_program))
    (small,) = panel.measure([jobs["panel"]], options.repeats)
    row("panel on the GPU", "1 s", f"{seconds(small):.2f} s")
    for name, refinements, target in (("panel", 2, "5 s, and 6 times"), ("die", 1, "4 s, and 10 times")):
        large = jobs[name].on(f"mesh.refine={refinements}")
        ours, cores = map(seconds, fastest_of([large, replace(large, program=run.program, threads=CORES)], 1))
        row(f"large {name} on the GPU", target, f"{ours:.2f} s, and {cores / ours:.1f} times {CORES} cores")


def largest(run: Run, options: argparse.Namespace) -> None:
    """26 million nodes and 16 million cells on the GPU."""
    if not options.gpu_program:
        return
    jobs = both_jobs(replace(run, program=options.gpu_program))
    for name, refinements in (("panel", 4), ("die", 2)):
        summary = jobs[name].on(f"mesh.refine={refinements}").execute()
        row(f"largest {name} on the GPU", "fits", f"{size_of(name, summary):,} in {seconds(summary):.1f} s")


def sizes(run: Run, options: argparse.Namespace) -> None:
    """Time against size: on one core, or with --gpu-program on the GPU and on all cores."""
    crews = {"one core": run}
    if options.gpu_program:
        crews = {"GPU": replace(run, program=options.gpu_program), f"{CORES} cores": replace(run, threads=CORES)}
    steps = {
        "panel": [(panel.MEDIUM,), (), ("mesh.refine=1",), ("mesh.refine=2",)],
        "die": [(die.SMALL,), (), ("mesh.refine=1",)],
    }
    file = options.output / "sizes.json"
    times = json.loads(file.read_text()) if file.exists() else {}
    for where, crew in crews.items():
        for name, job in both_jobs(crew).items():
            summaries = fastest_of([job.on(*settings) for settings in steps[name]], 1)
            times.setdefault(name, {})[where] = points = [(size_of(name, each), seconds(each)) for each in summaries]
            print(f"  {name}, {where}: " + ", ".join(f"{time:.3g} s at {size:,}" for size, time in points), flush=True)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(times))


def plot(_: Run, options: argparse.Namespace) -> None:
    """DIR/speed.png, from the times that "sizes" has gathered."""
    subprocess.run(["/usr/bin/python3", ROOT / "apps/bench/plot_sizes.py", options.output], check=True)


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--output", type=Path, default=Path("campaign"), metavar="DIR")


if __name__ == "__main__":
    usual: list[Benchmark] = [cholesky, growth, threads, overhead, kernels, foam, published, gpu, largest, sizes, plot]
    main(__doc__, panel.DECK, usual, [], add_options)
