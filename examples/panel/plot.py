#!/usr/bin/python3
"""Draw the arrival times of a flat part that was filled on one rank.

    examples/panel/plot.py deck.out docs/images/panel.png

Needs Debian's python3-vtk9 and python3-matplotlib.
"""

import json
import math
import sys
from pathlib import Path

import matplotlib.pyplot as plt
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOXML import vtkXMLUnstructuredGridReader

SECONDS_BETWEEN_FRONTS = 20


def main(results: Path, picture: Path) -> None:
    summary = json.loads((results / "summary.json").read_text())
    reader = vtkXMLUnstructuredGridReader()
    reader.SetFileName(str(results / "fields.vtu"))
    reader.Update()
    grid = reader.GetOutput()
    x, y, _ = vtk_to_numpy(grid.GetPoints().GetData()).T
    triangles = vtk_to_numpy(grid.GetCells().GetConnectivityArray()).reshape(-1, 3)
    arrival = vtk_to_numpy(grid.GetPointData().GetArray("arrival_time"))

    figure, axes = plt.subplots(figsize=(8, 4.9), layout="constrained")
    fronts = range(0, math.ceil(summary["fill_time"]) + SECONDS_BETWEEN_FRONTS, SECONDS_BETWEEN_FRONTS)
    bands = axes.tricontourf(x, y, triangles, arrival, levels=fronts, cmap="viridis")
    axes.tricontour(x, y, triangles, arrival, levels=fronts, colors="white", linewidths=0.4)
    last = summary["last_filled"][:2]
    axes.plot(*last, "o", color="crimson", clip_on=False)
    axes.annotate("fills last", last, xytext=(-6, -14), textcoords="offset points", ha="right", color="crimson")
    axes.set(aspect="equal", xlabel="x, m", ylabel="y, m")
    figure.colorbar(bands, label="the resin arrives, s")
    figure.savefig(picture, dpi=110)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
