"""Odd meshes and names pass through a whole run. The readers' own tests have the faults of each format.

test_untidy.py PROGRAM
"""

import json
import math

from plates import msh_text
from program import CHANNEL, FILL_TIME, ProgramTest, main
from vtkmodules.vtkIOXML import vtkXMLPUnstructuredGridReader


class Untidy(ProgramTest):
    def fill(self, points, elements):
        (self.deck.parent / "part.msh").write_text(msh_text(points, elements, {"box": 2, "xmin": 1}))
        self.run_with("mesh={file: part.msh}")
        self.assertEqual(self.summary()["stopped_by"], "full")
        return self.summary()

    def test_forty_triangles_at_one_node_fill_from_their_rim(self):
        rim = [[math.cos(k * math.pi / 20), math.sin(k * math.pi / 20), 0] for k in range(40)]
        edges = [[k, (k + 1) % 40] for k in range(40)]
        summary = self.fill(
            [*rim, [0, 0, 0]], [("xmin", edge) for edge in edges] + [("box", [*edge, 40]) for edge in edges]
        )
        self.assertAlmostEqual(summary["injected_volume"], 0.5 * 0.003 * 20 * math.sin(math.pi / 20), 10)

    def test_three_sheets_at_one_edge_each_fill_as_a_channel(self):
        points, elements = [[0, 0, 0], [0, 0, 0.1]], [("xmin", [0, 1])]
        for angle in 0, 2, 4:
            last = [0, 1]
            for step in range(1, 11):
                points += [[0.05 * step * math.cos(angle), 0.05 * step * math.sin(angle), z] for z in (0, 0.1)]
                elements.append(("box", [last[0], len(points) - 2, len(points) - 1, last[1]]))
                last = [len(points) - 2, len(points) - 1]
        self.assertAlmostEqual(self.fill(points, elements)["fill_time"], FILL_TIME, 4)

    def test_more_ranks_than_cells_give_the_answer_and_fields_that_open(self):
        self.sprue("run", self.deck, "--set=mesh.box.cells=[2, 1]", ranks=4)
        self.assertAlmostEqual(self.summary()["fill_time"], FILL_TIME, 4)
        reader = vtkXMLPUnstructuredGridReader()
        reader.SetFileName(str(self.output / "fields.pvtu"))
        reader.Update()
        self.assertEqual(reader.GetOutput().GetNumberOfCells(), 2)

    def test_a_deck_reads_the_same_however_an_editor_saved_it(self):
        text = CHANNEL + "sensors: {NO: [0.25, 0.05], Düse 1: [0.1, 0.05]}\n"
        for saved in (
            text.replace("\n", "\r\n").encode("utf-8-sig"),
            text.encode("utf-16"),
            text.rstrip().replace("\n", " \r").encode("utf-16-be"),
        ):
            self.deck.write_bytes(saved)
            self.run_with("sensors.on=[0.4, 0.05]")
            self.assertAlmostEqual(self.summary()["fill_time"], FILL_TIME, 4)
            self.assertEqual(list(self.summary()["sensors"]), ["NO", "Düse 1", "on"])

    def test_a_name_stays_text_in_every_file(self):
        name = '=<script>alert("x")</script>'
        self.deck.write_text(CHANNEL + f"sensors: {{{json.dumps(name)}: [0.25, 0.05]}}\n")
        self.run_with()
        self.assertEqual(list(self.summary()["sensors"]), [name])
        self.assertIn(f"'{name}.pressure", self.rows("history.csv")[0])
        self.assertNotIn("<script>alert", (self.output / "report.html").read_text())


if __name__ == "__main__":
    main()
