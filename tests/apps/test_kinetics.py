"""Tables of states go in as people save them, and come out whole and in order.

test_kinetics.py PROGRAM [RANKS]
"""

import json
import shutil

from program import EXAMPLES, RANKS, ProgramTest, main

REACTOR = "reactor={type: constant_pressure, end: 1 ms}"
TABLE = "T,P,H2,O2,N2,H\n1200,101325,2,1,3.76,0.001\n1500.5,2e5,1,1,3.760,0\n"


class Kinetics(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copy(EXAMPLES / "hydrogen/hydrogen.yaml", self.deck.parent)
        self.deck.write_text("physics: kinetics\nmechanism: hydrogen.yaml\nstates: {file: states.csv}\n")
        self.table = self.deck.parent / "states.csv"
        self.table.write_text(TABLE)

    def test_a_long_table_is_streamed_in_order_and_the_summary_has_its_start(self):
        count = 110_000
        self.table.write_text("P,T,H2,O2,H\r\n" + "".join(f"1e5,{900 + k / 100},2,1,0.01\r\n" for k in range(count)))
        self.run_with()
        summary, rows = self.summary(), self.rows("states.csv")
        self.assertEqual((summary["state_count"], len(summary["states"])), (count, 1000))
        self.assertEqual([float(row["temperature"]) for row in rows], [900 + k / 100 for k in range(count)])
        self.assertEqual(float(rows[999]["production_rates.OH"]), summary["states"][999]["production_rates"]["OH"])
        branching = [float(row["production_rates.O"]) for row in rows]
        self.assertEqual(branching, sorted(branching))

    def test_a_table_reads_the_same_however_it_was_saved(self):
        self.run_with()
        plain = self.summary()["states"]
        german = TABLE.replace(",", ";").replace(".", ",")
        for saved in (
            ("sep=;\n" + german + ";;;\n").encode("utf-8-sig"),
            TABLE.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
            ("Ignition, run 7\n,,,\nP 2 of the plan\n" + TABLE).encode(),
            ("# a note\n\n" + TABLE.replace("T,P", '"T [K]", p')).replace("\n", "\r").rstrip().encode(),
        ):
            self.table.write_bytes(saved)
            self.run_with()
            self.assertEqual(self.summary()["states"], plain)

    def test_a_bad_row_is_refused_by_its_line_before_anything_is_lost(self):
        self.run_with()
        for old, new, phrase in (
            ("1500.5", "hot", "states.csv:3: T: 'hot' is not a number"),
            ("2e5,1,1", "2e5,-1,1", "states.csv:3: H2: -1 is negative"),
            (",0.001", "", "states.csv:2: the row has 5 values for 6 columns"),
            ("1,1,3.760", "0,0,0", "states.csv:3: the mole fractions add up to 0"),
            ("N2", "CH4", "states.csv:1: 'CH4' is no species"),
            ("T,P", "T,H2O", "there is no column for P"),
            (TABLE, "T,P,H2\n", "has no states"),
        ):
            self.table.write_text(TABLE.replace(old, new))
            self.assertEqual(self.run_with(status=2).count(phrase), 1, phrase)
        self.assertEqual(len(self.rows("states.csv")), 2)

    def test_the_users_own_table_is_never_replaced(self):
        self.assertIn("did not write", self.sprue("run", self.deck, "--output", self.deck.parent, status=2))
        self.assertEqual(self.table.read_text(), TABLE)

    def test_a_reactor_that_fails_is_named_and_the_rest_finish(self):
        self.table.write_text("T,P,H2,O2\n400,1e5,2,1\n1300,1e5,2,1\n450,1e5,2,1\n")
        self.assertIn("State 1 ran out of steps", self.run_with(REACTOR, "solver.max_steps=30", status=3))
        summary = self.summary()
        self.assertEqual((summary["converged"], summary["solver"]["failed"]), (False, 1))
        self.assertEqual([row["final_temperature"][:3] for row in self.rows("states.csv")], ["400", "", "450"])

    def test_the_history_follows_the_first_state_to_its_end(self):
        self.run_with(REACTOR)
        first, history = self.summary()["states"][0], self.rows("history.csv")
        self.assertEqual((float(history[0]["temperature"]), float(history[-1]["time"])), (1200, 1e-3))
        self.assertEqual(float(history[-1]["mole_fractions.H2O"]), first["final_mole_fractions"]["H2O"])

    def test_a_lower_precision_is_checked_against_double(self):
        self.run_with(REACTOR, "precision=mixed")
        summary = self.summary()
        self.assertEqual(summary["warnings"], [])
        self.assertTrue(0 < summary["precision_check"]["ignition_delay"] < 1e-4)

        # At equilibrium a net rate is all rounding.
        self.run_with(REACTOR, "reactor.end=1")
        burnt = self.summary()["states"][0]
        state = {"temperature": burnt["final_temperature"], "pressure": 101325}
        state["mole_fractions"] = burnt["final_mole_fractions"]
        self.run_with("precision=single", f"states={json.dumps(state)}")
        self.assertIn("production_rates of state 0", self.summary()["warnings"][0])

    def test_a_study_sweeps_a_state_and_a_run_can_be_predicted(self):
        state = "states=[{temperature: 1100, pressure: 1 atm, mole_fractions: {H2: 2, O2: 1, N2: 3.76}}]"
        self.run_with(REACTOR, state, "study.vary.t={key: states.0.temperature, values: [1100, 1200, 1300]}")
        delays = [float(row["states.0.ignition_delay"]) for row in self.rows("study.csv")]
        self.assertTrue(delays[0] > delays[1] > delays[2] > 0)
        predicted = json.loads(self.sprue("predict", self.deck, "--set", REACTOR))
        self.assertEqual(predicted["ranks"], RANKS)
        self.assertGreater(predicted["seconds"]["solve"], 0)


if __name__ == "__main__":
    main()
