"""Draws DIR/sizes.json, as campaign.py writes it, into DIR/speed.png."""

from __future__ import annotations

import json
import sys
from pathlib import Path

import matplotlib.pyplot as plt


def draw(folder: Path) -> None:
    times = json.loads((folder / "sizes.json").read_text())
    figure, all_axes = plt.subplots(1, len(times), figsize=(9, 3.6), sharey=True, layout="constrained")
    for axes, (name, lines) in zip(all_axes, times.items(), strict=True):
        for where, points in lines.items():
            axes.loglog(*zip(*points, strict=True), marker="o", label=where)
        axes.set(title=f"The {name}", xlabel="nodes" if name == "panel" else "cells")
        axes.grid(alpha=0.3)
    all_axes[0].set_ylabel("time to solve, s")
    all_axes[0].legend()
    figure.savefig(folder / "speed.png", dpi=100)


if __name__ == "__main__":
    draw(Path(sys.argv[1]))
