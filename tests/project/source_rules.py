"""The rules of the source tree that no compiler checks. Each function returns one line for each breach."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

# A folder may use only those in the rows above its own. "physics/*" stands for every model, so none uses another.
LAYERS = [
    ["core/base"],
    ["core/input"],
    ["core/results"],
    ["core/mesh"],
    ["core/geometry", "core/partition"],
    ["core/device"],
    ["core/halo"],
    ["core/domain"],
    ["core/fem", "core/fv"],
    ["linalg/dense"],
    ["linalg/sparse"],
    ["linalg/krylov", "linalg/relax"],
    ["linalg/amg"],
    ["linalg/solver"],
    ["linalg/masked"],
    ["physics/common"],
    ["physics/chemistry", "physics/laminate"],
    ["physics/*"],
    ["physics"],
    ["io/deck", "io/folder", "io/matrix", "io/mesh"],
    ["io/output"],
    ["io/report"],
    ["apps/study"],
    ["apps/driver"],
    ["apps/predict", "apps/solve"],
    ["apps/bench"],
    ["apps/sprue", "apps/mesher"],
]
TOP_FOLDERS = ["core", "linalg", "physics", "io", "apps"]
TPETRA_FOLDERS = ["linalg/sparse"]

COMMENT_OR_LITERAL = re.compile(r"""//[^\n]*|/\*.*?\*/|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])')""", re.DOTALL)
INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*([<"])([^>"]+)', re.MULTILINE)
LAUNCH = re.compile(r"\bparallel_(?:for|reduce|scan)\s*\(\s*")
# A launcher that several kernels share takes the label from each.
LABEL = re.compile(r'(?:"sprue::[a-z0-9_]+::[a-z0-9_]+"|Kernel::label)\s*,')
# These pass on the label of their caller.
LAUNCHERS = [
    "core/device/wide.hpp",
    "linalg/masked/descent.cpp",
    "linalg/masked/marks.hpp",
    "linalg/masked/packs.hpp",
    "linalg/sparse/sweep.hpp",
]
# A loop within a team is no launch, and takes no label.
NESTED_RANGE = re.compile(r"(?:Kokkos::)?(?:TeamThread|TeamVector|ThreadVector)Range\b")


@dataclass(frozen=True)
class Source:
    name: str
    code: str  # without comments, but with all its line ends

    @property
    def folder(self) -> str:
        return self.name.rpartition("/")[0]

    def line_at(self, match: re.Match[str]) -> str:
        line = self.code.count("\n", 0, match.start()) + 1
        return f"{self.name}:{line}"

    def includes(self, bracket: str) -> Iterator[tuple[str, str]]:
        """The place and the header of each #include that opens with this bracket."""
        return ((self.line_at(match), match[2]) for match in INCLUDE.finditer(self.code) if match[1] == bracket)


@dataclass(frozen=True)
class Folder:
    uses: list[str]
    is_device: bool


def read_source(root: Path, path: Path) -> Source:
    code = COMMENT_OR_LITERAL.sub(lambda match: match[1] or "\n" * match[0].count("\n"), path.read_text("utf-8"))
    return Source(path.relative_to(root).as_posix(), code)


def read_folder(root: Path, name: str) -> Folder:
    lists = root / name / "CMakeLists.txt"
    text = re.sub(r"#.*", "", lists.read_text("utf-8")) if lists.is_file() else ""
    clauses = re.findall(r"\bUSES\b(.*?)(?=\b(?:DEVICE|SOURCES|HOST_SOURCES|LIBRARIES)\b|\))", text, re.DOTALL)
    uses = [word for word in " ".join(clauses).split() if "$" not in word]
    # A program links the targets of its folders by name.
    linked = re.findall(rf"\bsprue_({'|'.join(TOP_FOLDERS)})(?:_(\w+))?\b", text)
    uses += [used for top, rest in linked if (used := f"{top}/{rest}" if rest else top) != name]
    if name == "physics":
        uses += [f"physics/{model}" for model in re.findall(r"^\s*sprue_add_physics\((\w+)\)", text, re.MULTILINE)]
    return Folder(uses, re.search(r"\bDEVICE\b", text) is not None)


def layer_of(folder: str) -> int | None:
    for name in folder, re.sub(r"^physics/\w+$", "physics/*", folder):
        for layer, names in enumerate(LAYERS):
            if name in names:
                return layer
    return None


class Tree:
    """The C++ files of the product and of its tests, and what the CMakeLists.txt of each product folder declares."""

    def __init__(self, root: Path) -> None:
        def sources_in(tops: list[str]) -> list[Source]:
            return [read_source(root, path) for top in tops for path in sorted((root / top).rglob("*.[ch]pp"))]

        self.product = sources_in(TOP_FOLDERS)
        self.tests = sources_in(["tests"])
        self.by_name = {source.name: source for source in self.product}
        names = {source.folder for source in self.product} | {"physics"}
        self.folders = {name: read_folder(root, name) for name in sorted(names)}

    def usable_from(self, folder: str) -> set[str]:
        found, waiting = set(), [folder]
        while waiting:
            name = waiting.pop()
            if name not in found:
                found.add(name)
                waiting += self.folders[name].uses if name in self.folders else []
        return found

    def libraries_seen_by(self, source: Source) -> set[str]:
        """The headers in angle brackets that it includes, directly or through the product's own."""
        found, waiting = {source.name}, [source]
        libraries: set[str] = set()
        while waiting:
            file = waiting.pop()
            libraries |= {header for _, header in file.includes("<")}
            fresh = {header for _, header in file.includes('"') if header in self.by_name} - found
            found |= fresh
            waiting += [self.by_name[header] for header in fresh]
        return libraries


def folders_out_of_order(tree: Tree) -> Iterator[str]:
    for name, folder in tree.folders.items():
        layer = layer_of(name)
        if layer is None:
            yield f"{name} has no place in LAYERS"
            continue
        for used in folder.uses:
            used_layer = layer_of(used)
            if used_layer is None or used_layer >= layer:
                yield f"{name} uses {used}, which does not come before it in LAYERS"


def undeclared_includes(tree: Tree) -> Iterator[str]:
    for source in tree.product:
        usable = tree.usable_from(source.folder)
        in_brackets = [found for found in source.includes("<") if found[1] in tree.by_name]
        for place, header in [*source.includes('"'), *in_brackets]:
            if header.rpartition("/")[0] not in usable:
                yield f"{place}: {header} is not named from the root, in a folder that {source.folder} USES"


def stray_tpetra(tree: Tree) -> Iterator[str]:
    for source in tree.product + tree.tests:
        if source.folder not in TPETRA_FOLDERS or not source.name.endswith(".cpp"):
            for place, header in source.includes("<"):
                if header.startswith("Tpetra"):
                    yield f"{place}: Tpetra belongs in the .cpp files of {' and '.join(TPETRA_FOLDERS)}"


def stray_kokkos(tree: Tree) -> Iterator[str]:
    for source in tree.product:
        sees_kokkos = any(header.startswith(("Kokkos", "Tpetra")) for header in tree.libraries_seen_by(source))
        if sees_kokkos and not tree.folders[source.folder].is_device:
            yield f"{source.name} sees Kokkos, but {source.folder} is not declared DEVICE"


def stray_world_communicator(tree: Tree) -> Iterator[str]:
    for source in tree.product:
        if source.folder != "apps/sprue":
            for match in re.finditer(r"\bMPI_COMM_WORLD\b", source.code):
                yield f"{source.line_at(match)}: only apps/sprue names MPI_COMM_WORLD; take a Communicator"


def unlabelled_kernels(tree: Tree) -> Iterator[str]:
    for source in tree.product:
        for launch in LAUNCH.finditer(source.code):
            if source.name in LAUNCHERS and source.code.startswith("label,", launch.end()):
                continue
            if not LABEL.match(source.code, launch.end()) and not NESTED_RANGE.match(source.code, launch.end()):
                yield f'{source.line_at(launch)}: the first argument is not a label "sprue::area::action"'
