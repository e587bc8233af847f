"""What Sprue knows of a machine: sprue bench, sprue predict, and ranks of two kinds. No time is held to a bound.

test_machine.py PROGRAM
"""

import json
import subprocess

from program import ENVIRONMENT, FILL_TIME, PROGRAM, ProgramTest, main

GPU_MACHINE = {
    "name": "an imagined GPU",
    "has_threads": False,
    "cores": 8,
    "gpus": 1,
    "memory": 64e9,
    "gpu_memory": 16e9,
    "idle_memory": 5e8,
    "cache": 3e7,
    "bandwidth": 1e12,
    "core_bandwidth": 1e10,
    "launch": 4e-6,
    "reduction": 1e-5,
    "message": 1e-6,
    "network_message": 2e-6,
    "network_bandwidth": 1e10,
    "timed_ranks": 1,
    "physics": {"infusion": {"efficiency": 0.5, "overhead": 1, "stalls": 1, "waiting": 1}},
}


class Machine(ProgramTest):
    def predict(self, *arguments, status=0, **edits):
        (self.folder / "machine.json").write_text(json.dumps({"machine": GPU_MACHINE | edits}))
        printed = self.sprue("predict", self.deck, "--machine", "machine.json", *arguments, status=status)
        return json.loads(printed) if status == 0 else printed

    def test_the_time_is_the_bytes_over_the_bandwidth_of_the_file(self):
        for bandwidth in 1e12, 3e11:
            found = self.predict(bandwidth=bandwidth, launch=5e-6, reduction=5e-6)
            work = found["work"]
            expected = work["bytes"] / (0.5 * bandwidth) + work["launches"] * 5e-6
            self.assertAlmostEqual(found["seconds"]["solve"] / expected, 1, 3)

    def test_the_first_launches_are_paid_once(self):
        plain, loading = self.predict()["seconds"], self.predict(first_launches=0.02)["seconds"]
        for part in "launches", "solve":
            self.assertAlmostEqual(loading[part] - plain[part], 0.02)

    def test_a_mesh_too_large_for_one_gpu_is_refused_by_run_and_fits_on_many(self):
        self.deck.write_text(self.deck.read_text().replace("[20, 4]}", "[50, 10]}, refine: 11"))
        one, many = self.predict(), self.predict("--ranks", 1000)
        self.assertEqual(one["mesh"]["cells"], 500 * 4**11)
        self.assertEqual((one["fits"], many["fits"], many["machines"]), (False, True, 1000))
        self.assertGreater(many["seconds"]["messages"], 0)
        self.assertGreater(many["seconds"]["solve"], one["seconds"]["solve"] / 1000)
        self.assertIn("of memory", self.sprue("run", self.deck, status=2))
        self.assertFalse(self.output.exists())

    def test_a_mesh_too_large_for_this_machine_is_predicted_from_copies_that_fit(self):
        self.deck.write_text(self.deck.read_text().replace("[20, 4]}", "[50, 10]}, refine: 11"))
        found = json.loads(self.sprue("predict", self.deck))
        self.assertEqual((found["fits"], found["basis"], found["notes"]), (False, "copy", []))
        self.assertLess(found["copy"]["cells"], found["mesh"]["cells"] / 100)

    def test_a_gate_that_has_nodes_only_after_refinement_keeps_its_copy(self):
        mesh = "mesh={box: {size: [0.5, 0.1], cells: [2, 1]}, refine: 5}"
        gates = "gates={a: {pressure: 2 bar, at: [0.125, 0.05], radius: 1 cm}}"
        found = json.loads(self.sprue("predict", self.deck, "--set", mesh, "--set", gates))
        self.assertEqual((found["basis"], found["copy"]["cells"], found["notes"]), ("copy", 2048, []))

    def test_a_slip_in_the_machines_file_is_named(self):
        self.assertIn("Did you mean 'bandwidth'", self.predict(bandwith=1e12, status=2))
        self.assertIn("machine.launch", self.predict(launch="4 us", status=2))

    def test_bench_writes_a_machine_that_predict_takes(self):
        printed = self.sprue("bench", "--small", "--output", "measured")
        found = json.loads((self.folder / "measured/bench.json").read_text())["benchmarks"]
        names = "bandwidth product solvers cholesky kernels assembly elements lu reacting machine"
        self.assertEqual(list(found), names.split())
        for row in found["cholesky"]:
            self.assertLess(row["residual"], 1e-9, row)
        for job in ("panel", "die"):
            shares = [row["time_share"] for row in found["kernels"] if row["job"] == job]
            self.assertEqual(shares, sorted(shares, reverse=True))
            self.assertTrue(0 < sum(shares) <= 1, shares)
        self.assertIn("Kokkos Kernels", printed)
        for row in found["solvers"]:
            if "amg" in row["solver"].lower():
                self.assertLess(row["residual"], 1.01e-8, row)
        predicted = json.loads(self.sprue("predict", self.deck, "--machine", "measured/bench.json"))
        self.assertEqual((predicted["basis"], predicted["notes"]), ("copy", []))
        self.assertIn("Did you mean 'product'", self.sprue("bench", "products", status=2))

    def test_a_machine_is_timed_on_the_ranks_that_start_it(self):
        self.assertIn("timed on one rank", self.predict("--ranks", 8)["notes"][0])
        rows = {}
        for ranks in 1, 3:
            self.sprue("bench", "machine", "--small", "--output", "measured", ranks=ranks)
            found = json.loads((self.folder / "measured/bench.json").read_text())
            self.assertEqual(found["machine"]["timed_ranks"], ranks)
            rows[ranks] = {row["physics"]: row for row in found["benchmarks"]["machine"]}
        self.assertEqual(rows[3].keys(), {"infusion", "flow", "heat"})
        # A prediction counts on one rank, so what ranks are fitted to must be the same but for the iterations' scatter.
        for physics, shared in rows[3].items():
            alone = rows[1][physics]
            self.assertEqual(shared["cells"], alone["cells"])
            self.assertAlmostEqual(shared["bytes"] / alone["bytes"], 1, delta=0.15, msg=physics)
        predicted = json.loads(self.sprue("predict", self.deck, "--machine", "measured/bench.json", "--ranks", 8))
        self.assertEqual(predicted["notes"], [])

    def test_ranks_of_two_kinds_share_the_mesh_and_give_the_same_answer(self):
        def rank(threads):
            return ["-n", "1", "env", f"OMP_NUM_THREADS={threads}", PROGRAM, "run", self.deck]

        command = ["mpirun", "--oversubscribe", "--bind-to", "none", *rank(2), ":", *rank(1)]
        environment = ENVIRONMENT | {"OMP_WAIT_POLICY": "passive"}
        subprocess.run(command, cwd=self.folder, env=environment, check=True, timeout=300, stdout=subprocess.DEVNULL)
        self.assertAlmostEqual(self.summary()["fill_time"], FILL_TIME, 5)
        run = self.summary()["run"]
        if run["backend"] == "OpenMP":
            self.assertEqual([member["threads"] for member in run["team"]], [2, 1])
            self.assertAlmostEqual(sum(member["share"] for member in run["team"]), 1)


if __name__ == "__main__":
    main()
