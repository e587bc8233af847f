"""Run clang-tidy on C++ files, except those that have passed before just as they are.

A pass is remembered under a hash of the linter, its configuration, the compile command, and the contents of the file
and of the project's headers that it includes. Paths are taken relative to the checkout, so all clones share the cache.
A header is checked through a source file that includes it.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import re
import shlex
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
QUOTED_INCLUDE = re.compile(rb'^\s*#\s*include\s*"([^"]+)"', re.MULTILINE)
GCC_HEADERS = subprocess.check_output(["g++", "-print-file-name=include"], text=True).strip()
# The commands are those of g++, which is also the judge of compiler warnings. Its omp.h serves too, once the
# attribute __malloc__ has lost the argument that clang does not take.
CLANG_FLAGS = ["-w", "-Wno-unknown-warning-option", f"-idirafter{GCC_HEADERS}", "-D__malloc__(...)=__malloc__"]
TIDY = ["clang-tidy-22", "--quiet", *(f"--extra-arg={flag}" for flag in CLANG_FLAGS)]


@dataclass(frozen=True)
class Unit:
    """A source file as the build compiles it."""

    source: Path
    command: list[str]
    inputs: frozenset[Path]


def reachable_files(source: Path, include_folders: list[Path]) -> frozenset[Path]:
    """The source and all that it includes in quotes, whatever #if stands around the line."""
    found = {source}
    waiting = [source]
    while waiting:
        file = waiting.pop()
        for name in QUOTED_INCLUDE.findall(file.read_bytes()):
            candidates = ((folder / name.decode()).resolve() for folder in [file.parent, *include_folders])
            header = next((path for path in candidates if path.is_file()), None)
            if header is not None and header not in found:
                found.add(header)
                waiting.append(header)
    return frozenset(found)


def read_units(build: Path) -> dict[Path, Unit]:
    units = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"]).resolve()
        if source.is_file() and not source.is_relative_to(build):
            command = [word for word in shlex.split(entry["command"]) if word != "-Werror"]
            include_folders = [Path(word[2:]) for word in command if word.startswith("-I")]
            units[source] = Unit(source, command, reachable_files(source, include_folders))
    return units


def choose_units(files: list[Path], units: dict[Path, Unit]) -> list[Unit]:
    """The sources among the files, and one more for each header that none of those includes."""
    chosen = [units[file] for file in files if file in units]
    for file in files:
        if any(file in unit.inputs for unit in chosen):
            continue
        users = [unit for unit in units.values() if file in unit.inputs]
        if users:
            chosen.append(min(users, key=lambda unit: len(unit.inputs)))
        else:
            print(f"{file.relative_to(ROOT)} is no part of this build, and is not checked.")
    return chosen


def fingerprint(unit: Unit, build: Path, version: str) -> str:
    def portable(text: object) -> str:
        return str(text).replace(str(build), "BUILD").replace(str(ROOT), "ROOT")

    configurations = [folder / ".clang-tidy" for folder in unit.source.parents if folder.is_relative_to(ROOT)]
    contents = {
        portable(file): hashlib.sha256(file.read_bytes()).hexdigest()
        for file in [*unit.inputs, *configurations]
        if file.is_file()
    }
    facts = [version, TIDY, [portable(word) for word in unit.command], sorted(contents.items())]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()


def passes(unit: Unit, build: Path, mark: Path) -> bool:
    """Runs the linter, prints what it finds, and leaves the mark if that is nothing."""
    start = time.monotonic()
    command = [*TIDY, "-p", str(build), str(unit.source)]
    run = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    # A configuration that cannot be parsed is only mentioned, and the default checks are run in its place.
    is_clean = run.returncode == 0 and "Error parsing" not in run.stderr
    report = f"{'ok  ' if is_clean else 'FAIL'} {unit.source.relative_to(ROOT)} ({time.monotonic() - start:.0f} s)\n"
    print(report if is_clean else report + run.stdout + run.stderr, end="", flush=True)
    if is_clean:
        mark.touch()
    return is_clean


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--build", required=True, type=Path, help="a folder that CMake has configured")
    parser.add_argument("--cache", required=True, type=Path, help="where passes are remembered")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()

    build = options.build.resolve()
    if not (build / "compile_commands.json").is_file():
        print(f"{build} has no compile commands. Run 'cmake --preset openmp' first.", file=sys.stderr)
        return 2
    options.cache.mkdir(parents=True, exist_ok=True)
    # The later lines name this machine's processor.
    version = subprocess.check_output([TIDY[0], "--version"], text=True).partition("Default target")[0]

    units = choose_units([file.resolve() for file in options.files], read_units(build))
    marks = {unit.source: options.cache / fingerprint(unit, build, version) for unit in units}
    due = [unit for unit in units if not marks[unit.source].exists()]
    print(f"{len(due)} to check, and {len(units) - len(due)} unchanged since they passed.", flush=True)
    with ThreadPoolExecutor(options.jobs) as pool:
        outcomes = list(pool.map(lambda unit: passes(unit, build, marks[unit.source]), due))
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
