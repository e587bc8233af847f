"""ParaView's own readers open what write_samples.cpp writes, and find in it what was put there.

test_vtk_reader.py FILE_NAME COMMAND...
"""

from __future__ import annotations

import math
import subprocess
import sys
import tempfile
import unittest
from collections import Counter
from pathlib import Path

from vtkmodules.vtkCommonCore import vtkOutputWindow, vtkStringOutputWindow
from vtkmodules.vtkCommonDataModel import (
    VTK_HEXAHEDRON,
    VTK_PYRAMID,
    VTK_QUAD,
    VTK_TETRA,
    VTK_TRIANGLE,
    VTK_WEDGE,
    vtkUnstructuredGrid,
)
from vtkmodules.vtkFiltersVerdict import vtkCellSizeFilter
from vtkmodules.vtkIOXML import vtkXMLPUnstructuredGridReader, vtkXMLUnstructuredGridReader

CELLS_OF_EACH_SHAPE = 3000
AREAS = {VTK_TRIANGLE: 1 / 2, VTK_QUAD: 1.0}
VOLUMES = {VTK_TETRA: 1 / 6, VTK_PYRAMID: 1 / 3, VTK_WEDGE: 1 / 2, VTK_HEXAHEDRON: 1.0}


def read(path: Path) -> vtkUnstructuredGrid:
    """The grid, with the signed size of each cell."""
    reader = vtkXMLPUnstructuredGridReader() if path.suffix == ".pvtu" else vtkXMLUnstructuredGridReader()
    reader.SetFileName(str(path))
    sizes = vtkCellSizeFilter()
    sizes.SetInputConnection(reader.GetOutputPort())
    sizes.Update()
    return sizes.GetOutput()


class VtkReader(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        file_name, *command = sys.argv[1:]
        cls.complaints = vtkStringOutputWindow()
        vtkOutputWindow.SetInstance(cls.complaints)
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([*command, folder], check=True)
            cls.shell = read(Path(folder, "shell", file_name))
            cls.solid = read(Path(folder, "solid", file_name))

    def test_the_reader_has_no_complaint(self) -> None:
        self.assertEqual(self.complaints.GetOutput(), "")

    def test_each_owned_cell_is_there_once_with_only_its_own_points(self) -> None:
        for grid, shapes, corners in (self.shell, AREAS, 3 + 4), (self.solid, VOLUMES, 4 + 5 + 6 + 8):
            found = Counter(
                (grid.GetCellType(cell), grid.GetCell(cell).GetBounds()[0]) for cell in range(grid.GetNumberOfCells())
            )
            self.assertTrue(found == Counter((shape, 2 * n) for shape in shapes for n in range(CELLS_OF_EACH_SHAPE)))
            self.assertEqual(grid.GetNumberOfPoints(), corners * CELLS_OF_EACH_SHAPE)

    def test_every_shape_has_its_size_and_is_not_inside_out(self) -> None:
        for grid, measure, expected in (self.shell, "Area", AREAS), (self.solid, "Volume", VOLUMES):
            sizes = grid.GetCellData().GetArray(measure)
            for cell in range(grid.GetNumberOfCells()):
                self.assertAlmostEqual(sizes.GetValue(cell), expected[grid.GetCellType(cell)])

    def test_values_belong_to_their_points_and_any_name_stays_text(self) -> None:
        for grid in self.shell, self.solid:
            linear = grid.GetPointData().GetArray("linear")
            partial = grid.GetPointData().GetArray("<script>\"café\" & 'co'")
            for point in range(grid.GetNumberOfPoints()):
                x, y, z = grid.GetPoint(point)
                self.assertEqual(linear.GetValue(point), x + y / 2 + z / 4)
                self.assertEqual(math.isnan(partial.GetValue(point)), x >= 100)

    def test_scalars_and_vectors_belong_to_their_cells(self) -> None:
        for grid in self.shell, self.solid:
            origin = grid.GetCellData().GetArray("origin")
            number = grid.GetCellData().GetArray("number & <more>")
            for cell in range(grid.GetNumberOfCells()):
                x, y, z = grid.GetCell(cell).GetBounds()[::2]
                self.assertEqual(origin.GetTuple(cell), (x, y, z))
                self.assertEqual(number.GetTuple(cell), (x / 2,))

    def test_the_first_scalar_and_the_first_vector_in_the_cells_are_shown(self) -> None:
        for grid in self.shell, self.solid:
            self.assertEqual(grid.GetCellData().GetScalars().GetName(), "number & <more>")
            self.assertEqual(grid.GetCellData().GetVectors().GetName(), "origin")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
