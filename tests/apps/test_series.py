"""VTK's readers open the time series and the Tecplot files, and find the closed form in them.

test_series.py PROGRAM RANKS
"""

import math
from xml.etree import ElementTree

from program import FILL_TIME, RANKS, ProgramTest, main
from vtkmodules.vtkFiltersCore import vtkCellCenters
from vtkmodules.vtkFiltersVerdict import vtkCellSizeFilter
from vtkmodules.vtkIOGeometry import vtkTecplotReader
from vtkmodules.vtkIOXML import vtkXMLGenericDataObjectReader

# With a diffusivity of 1e-6 m²/s, the temperature is 300 K + 100 K sin(pi x / 0.1 m) exp(-t / 1013 s).
SLAB = """\
physics: heat
mesh: {box: {size: [0.1, 0.02, 0.01], cells: [40, 2, 2]}}
regions:
  box: {conductivity: 1, density: 1000, specific_heat: 1000}
initial_temperature: 300 + 100*sin(pi*x/0.1)
boundaries:
  xmin: {temperature: 300}
  xmax: {temperature: 300}
time: {step: 10 s, end: 500 s}
"""


def read(reader, path):
    reader.SetFileName(str(path))
    reader.Update()
    return reader.GetOutputDataObject(0)


def filtered(kind, grid):
    tool = kind()
    tool.SetInputData(grid)
    tool.Update()
    return tool.GetOutput()


def along_x(grid, name):
    """Pairs of x and the field's value, at the points or else at the cells' centres."""
    if not grid.GetPointData().HasArray(name):
        grid = filtered(vtkCellCenters, grid)
    values = grid.GetPointData().GetArray(name)
    return [(grid.GetPoint(point)[0], values.GetValue(point)) for point in range(grid.GetNumberOfPoints())]


class Series(ProgramTest):
    def frames(self):
        listed = ElementTree.parse(self.output / "fields.pvd").iter("DataSet")
        return {
            float(entry.get("timestep")): read(vtkXMLGenericDataObjectReader(), self.output / entry.get("file"))
            for entry in listed
        }

    def zones(self, name):
        blocks = read(vtkTecplotReader(), self.output / name)
        return [blocks.GetBlock(k) for k in range(blocks.GetNumberOfBlocks())]

    def assert_slab(self, grid, time):
        for x, temperature in along_x(grid, "temperature"):
            expected = 300 + 100 * math.sin(math.pi * x / 0.1) * math.exp(-time * 1e-6 * (math.pi / 0.1) ** 2)
            self.assertAlmostEqual(temperature, expected, delta=0.1)

    def test_the_front_of_each_frame_is_where_it_should_be(self):
        self.run_with("output.every=1 min")
        frames = self.frames()
        self.assertEqual([round(time, 5) for time in frames], [0, 60, 120, FILL_TIME])
        for time, grid in frames.items():
            front = 0.5 * math.sqrt(time / FILL_TIME)
            for x, fill in along_x(grid, "fill"):
                if abs(x - front) > 0.025:
                    self.assertAlmostEqual(fill, x < front, 6)

    def test_a_transient_run_has_its_cell_fields_in_each_frame(self):
        self.deck.write_text(SLAB)
        self.run_with("output.every=200 s")
        frames = self.frames()
        self.assertEqual(list(frames), [0, 200, 400, 500])
        for time, grid in frames.items():
            self.assertEqual(grid.GetNumberOfCells(), 160)
            self.assert_slab(grid, time)

    def test_a_later_run_leaves_no_frame_of_an_earlier_one(self):
        self.run_with("output={every: 1 min, format: tecplot}")
        self.run_with()
        left = [path.name for path in self.output.iterdir() if path.suffix in ("", ".pvd", ".dat")]
        self.assertEqual(left, [".sprue"])

    def test_a_steady_run_says_that_it_has_no_series(self):
        self.deck.write_text(SLAB)
        self.assertIn("the run is steady", self.run_with("output.every=1 s", "time=null", "initial_temperature=null"))

    def test_tecplot_has_the_values_at_the_nodes(self):
        self.run_with("output.format=tecplot")
        zones = self.zones("fields.dat")
        self.assertEqual((len(zones), sum(zone.GetNumberOfCells() for zone in zones)), (RANKS, 80))
        for zone in zones:
            for x, arrival in along_x(zone, "arrival_time"):
                # The field places the front to half a cell.
                self.assertAlmostEqual(0.5 * math.sqrt(arrival / FILL_TIME), x, delta=0.0125)

    def test_tecplot_has_the_values_in_the_cells_of_each_frame(self):
        self.deck.write_text(SLAB)
        self.run_with("output={every: 200 s, format: tecplot}")
        volume = 0
        for zone in self.zones("series/frame0001.dat"):
            self.assert_slab(zone, 200)
            sizes = filtered(vtkCellSizeFilter, zone).GetCellData().GetArray("Volume")
            volume += sum(sizes.GetValue(cell) for cell in range(zone.GetNumberOfCells()))
        self.assertAlmostEqual(volume, 0.1 * 0.02 * 0.01, delta=1e-10)


if __name__ == "__main__":
    main()
