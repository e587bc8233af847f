"""What is beyond a limit is refused with little work: each run has 1 GB of addresses and 2 s of a processor.

test_limits.py PROGRAM
"""

import subprocess

from program import CHANNEL, PROGRAM, ProgramTest, main

TRIANGLE = "*Node\n1,0,0\n2,1,0\n3,0,1\n*Element, type=S3\n1,1,2,3\n"
BULK = "BEGIN BULK\nGRID,1,,0.,0.,0.\nGRID,2,,1.,0.,0.\nGRID,3,,0.,1.,0.\nCTRIA3,1,1,1,2,3\n{}ENDDATA\n"


class Limits(ProgramTest):
    def capped(self, *arguments, status=2):
        command = ["bash", "-c", 'ulimit -v 1000000 -t 2; exec "$@"', "-", PROGRAM, *map(str, arguments)]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=120, check=False)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def file(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def hollow(self, name, size):
        """It takes no room on the disk."""
        with (self.folder / name).open("wb") as file:
            file.truncate(size)
        return self.folder / name

    def test_decks(self):
        aliases = "a0: &a0 [1, 1]\n" + "".join(f"a{k + 1}: &a{k + 1} [*a{k}, *a{k}]\n" for k in range(60))
        for deck, phrase in [
            (self.file("aliases.yaml", aliases), "100,000"),
            (self.file("deep.yaml", "a: " + "[" * 400_000), "32"),
            (self.hollow("large.yaml", 10**10), "1 MB"),
            ("/dev/zero", "1 MB"),
        ]:
            self.assertIn(phrase, self.capped("check", deck))

    def test_values(self):
        for change, phrase in [
            ("mesh.refine=30", "2^36"),
            ("mesh.refine=12", "memory"),
            ("mesh.box.cells=[2e9, 2e9]", "2^31"),
            ("resin.viscosity=" + "(" * 5000 + "1" + ")" * 5000, "64"),
            ("time.step=1e-9", "million"),
        ]:
            self.assertIn(phrase, self.capped("check", self.deck, "--set", change))

    def test_files_that_a_deck_names(self):
        self.deck.write_text(CHANNEL)
        for name in "large.msh", "large.bdf", "large.step":
            self.assertIn("limit", self.capped("check", self.deck, f"--set=mesh={{file: {self.hollow(name, 10**13)}}}"))
        self.deck.write_text("physics: kinetics\nstates: {file: /dev/zero}\nmechanism: /dev/zero\n")
        self.assertIn("30 MB", self.capped("check", self.deck))

    def test_counts_that_a_file_cannot_hold(self):
        nodes = "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n2000000000\n1 0 0 0\n$EndNodes\n"
        self.assertIn("count.msh", self.capped("info", self.file("count.msh", nodes)))
        for sizes in "3 3 2000000000", "2000000000 2000000000 1":
            matrix = f"%%MatrixMarket matrix coordinate real general\n{sizes}\n1 1 1\n"
            self.assertIn("count.mtx", self.capped("solve", self.file("count.mtx", matrix)))

    def test_includes_that_multiply(self):
        for k in range(30):
            self.file(f"{k}.inp", f"*Include, input={k + 1}.inp\n" * 2)
        self.file("30.inp", "** nothing\n")
        self.assertIn("10,000 included files", self.capped("info", "0.inp"))

    def test_a_range_costs_no_more_than_the_mesh_that_it_covers(self):
        doubling = "".join(f"*Elset, elset=s{k + 1}\ns{k}, s{k}\n" for k in range(60))
        for file in (
            self.file("range.inp", TRIANGLE + "*Elset, elset=s, generate\n1, 2000000000, 1\n"),
            self.file("sets.inp", TRIANGLE + "*Elset, elset=s0\n1\n" + doubling),
            self.file("range.bdf", BULK.format("SET3,1,ELEM,1,THRU,99999999\n")),
        ):
            self.assertIn("1 triangle", self.capped("info", file, status=0))


if __name__ == "__main__":
    main()
