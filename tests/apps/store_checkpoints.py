"""Adds a stopped run of each physics to checkpoints/, in the program's version of the format. It replaces none.

store_checkpoints.py PROGRAM
"""

import json
import shutil
import signal
import tarfile

from long_runs import OFTEN, STORED, TELLING, LongRunTest
from program import main


def without_owner(entry):
    entry.uid = entry.gid = entry.mtime = 0
    entry.uname = entry.gname = ""
    return entry


class Store(LongRunTest):
    def test_store(self):
        for name, (key, tolerance) in TELLING.items():
            self.use(name)
            if name == "kinetics":
                # Few different states make a small archive.
                rows = (f"{1200 + k % 4},1e5,2,1,3.76\n" for k in range(4000))
                (self.deck.parent / "table.csv").write_text("T,P,H2,O2,N2\n" + "".join(rows))
            answer = {"key": key, "value": self.unbroken_answer()[key], "tolerance": tolerance}
            process = self.start(OFTEN)
            self.wait_for_checkpoints(process, {"kinetics": 1, "infusion": 40, "study": 90}.get(name, 12))
            process.send_signal(signal.SIGUSR1)
            self.assertEqual(process.wait(), 5)
            version = int.from_bytes(self.checkpoint.read_bytes()[8:16], "little")
            (self.deck.parent / "answer.json").write_text(json.dumps(answer))
            (STORED / f"version-{version}").mkdir(parents=True, exist_ok=True)
            with tarfile.open(STORED / f"version-{version}/{name}.tar.xz", "x:xz") as archive:
                for file in *self.deck.parent.iterdir(), self.checkpoint, *self.output.glob("*.part"):
                    archive.add(file, file.name, filter=without_owner)
            shutil.rmtree(self.deck.parent)
            self.deck.parent.mkdir()


if __name__ == "__main__":
    main()
