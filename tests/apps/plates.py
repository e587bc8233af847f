"""A plate of irregular cells as a MSH file, which can be numbered, placed and measured in any way."""

import math
import random
from dataclasses import dataclass

COLUMNS, ROWS, SPACING = 12, 6, 0.02  # m
UNITS = {"m": 1, "mm": 1e-3, "in": 0.0254}


def turned(vector, axis, angle):
    """By Rodrigues's formula."""
    along = sum(a * v for a, v in zip(axis, vector, strict=True)) * (1 - math.cos(angle))
    across = [axis[k - 2] * vector[k - 1] - axis[k - 1] * vector[k - 2] for k in range(3)]
    return [vector[k] * math.cos(angle) + across[k] * math.sin(angle) + axis[k] * along for k in range(3)]


@dataclass
class View:
    """How one and the same plate is written down."""

    axis: tuple = (0, 0, 1)
    angle: float = 0
    shift: tuple = (0, 0, 0)
    unit: str = "m"
    numbering: int | None = None  # a seed
    reverses_half: bool = False

    def vector(self, x, y):
        return turned([x, y, 0], self.axis, self.angle)

    def point(self, x, y):
        return [value + shift for value, shift in zip(self.vector(x, y), self.shift, strict=True)]


def msh_text(points, elements, names, numbering=None):
    """`elements` are pairs of a group's name and the places of their corners. `names` has each group's dimension."""
    tags, order = list(range(1, len(points) + 1)), list(range(len(points)))
    if numbering is not None:
        chance = random.Random(numbering)
        tags = chance.sample(range(1, 2**33), len(points))
        chance.shuffle(order)
        elements = chance.sample(elements, len(elements))
        starts = [chance.randrange(len(corners)) for _, corners in elements]
        elements = [(name, corners[k:] + corners[:k]) for (name, corners), k in zip(elements, starts, strict=True)]
    numbers = {name: number for number, name in enumerate(names, 1)}
    sections = {
        "PhysicalNames": [f'{dimension} {numbers[name]} "{name}"' for name, dimension in names.items()],
        "Nodes": [f"{tags[k]} " + " ".join(map(repr, points[k])) for k in order],
        "Elements": [
            f"{tag} {len(corners) - 1} 2 {numbers[name]} 1 " + " ".join(str(tags[corner]) for corner in corners)
            for tag, (name, corners) in enumerate(elements, 1)
        ],
    }
    lines = ["$MeshFormat", "2.2 0 8", "$EndMeshFormat"]
    for title, rows in sections.items():
        lines += [f"${title}", str(len(rows)), *rows, f"$End{title}"]
    return "\n".join(lines) + "\n"


def plate(view):
    """0.24 m by 0.12 m, with the edges left, right and sides. Its left half has triangles."""
    chance = random.Random(3)

    def place(index, count):
        return SPACING * (index + (chance.uniform(-0.2, 0.2) if 0 < index < count else 0))

    def node(i, j):
        return i * (ROWS + 1) + j

    flat = [(place(i, COLUMNS), place(j, ROWS)) for i in range(COLUMNS + 1) for j in range(ROWS + 1)]
    elements = [
        (name, [node(i, j), node(i, j + 1)]) for name, i in [("left", 0), ("right", COLUMNS)] for j in range(ROWS)
    ]
    elements += [("sides", [node(i, j), node(i + 1, j)]) for j in (0, ROWS) for i in range(COLUMNS)]
    for i in range(COLUMNS):
        for j in range(ROWS):
            a, b, c, d = node(i, j), node(i + 1, j), node(i + 1, j + 1), node(i, j + 1)
            cells = [[a, b, c], [a, c, d]] if i < COLUMNS / 2 else [[a, b, c, d]]
            elements += [("plate", cell[::-1] if view.reverses_half and j < ROWS / 2 else cell) for cell in cells]
    points = [[value / UNITS[view.unit] for value in view.point(*point)] for point in flat]
    return msh_text(points, elements, {"plate": 2, "left": 1, "right": 1, "sides": 1}, view.numbering)
