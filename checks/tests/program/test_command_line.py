import json
import os
import pty
import re
import subprocess
from fractions import Fraction

from support import PARSEVAL, SOURCE, ProgramTest

PASS, FAIL, UNDECIDED, ERROR = (
    f'check "{name}": {claim}\n'
    for name, claim in (("pass", "1 == 1"), ("fail", "1 == 2"), ("undecided", "chi2quantile(0.5, 2) == 2"), ("error", "[1, 2] .* 3 == 1"))
)


class CommandLine(ProgramTest):
    def test_exit_codes_rank_error_over_fail_over_undecided(self) -> None:
        for text, code in (
            (PASS, 0),
            (PASS + UNDECIDED, 3),
            (UNDECIDED + FAIL, 1),
            (FAIL + ERROR, 2),
            ("", 2),
            ('show "x": 1', 2),
        ):
            self.parseval("check", self.write("a.case", text), code=code)

    def test_one_bad_claim_or_file_stops_no_other(self) -> None:
        self.write("cases/a.case", ERROR + PASS)
        self.write("cases/b.case", "A = [1, 2\n" + PASS)
        self.write("cases/deep/c.case", FAIL)
        self.write("cases/part.inc", FAIL)
        self.assertEqual([claim["verdict"] for claim in self.claims("cases", "missing.case", code=2)], ["error", "pass", "fail"])

    def test_bad_arguments_are_errors(self) -> None:
        self.write("a.case", "size = 1\n" + PASS)
        for words, says in (
            (("--set", "sizes=2"), "did you mean size?"),
            (("--set", "size"), "--set"),
            (("--only", "zzz"), "no claim"),
            (("--arithmetic", "quad"), "float(BITS)"),
            (("--jobs", "0"), "--jobs"),
            (("--seed", "-1"), "--seed"),
            (("--frobnicate",), "--frobnicate"),
            (("--set", "size=2", "--set", "size=3"), "twice"),
        ):
            self.assertIn(says, self.parseval("check", "a.case", *words, code=2))

    def test_paths_are_relative_to_the_file_or_to_the_working_directory(self) -> None:
        self.write("cases/a.case", 'include "parts/p.inc"\ncheck "x": A == run("parts/q.inc", y = 3).twice')
        self.write("cases/parts/p.inc", 'A = load("v.csv")')
        self.write("cases/parts/q.inc", "y = 1\ntwice = 2 * y")
        self.write("cases/parts/v.csv", "6")
        self.write("v.csv", "7")
        self.parseval("check", "cases")
        self.parseval("check", "cases", "--set", 'A=load("v.csv")', code=1)
        self.assertIn("circle", self.parseval("check", self.write("loop.case", 'include "./loop.case"'), code=2))
        self.assertIn("neither defines nor uses z", self.parseval("eval", 'run("cases/parts/q.inc", z = 3).twice', code=2))

    def test_the_catalogue_runs_on_a_users_matrix(self) -> None:
        self.write("mine.csv", "4,1,0\n1,3.5,1\n0,1,2\n")
        settings = ("--set", 'A=load("mine.csv")', "--set", "b=ones(rows(A), 1)", "--trials", "100")
        self.parseval(
            "check", *(SOURCE / "cases" / name for name in ("solution", "algorithms", "systems/any-system.case")), *settings
        )

    def test_json_holds_long_fractions_whole(self) -> None:
        self.write("a.case", 'check "x": [1; 1/3^90] == [1; 0]')
        done = subprocess.run(
            [PARSEVAL, "check", "a.case", "--json", "-"], cwd=self.folder, capture_output=True, text=True, check=False
        )
        mismatch = json.loads(done.stdout)["cases"][0]["claims"][0]["findings"][0]["mismatch"]
        self.assertEqual((mismatch["entry"], Fraction(mismatch["left"])), ("[2, 1]", Fraction(1, 3**90)))
        self.assertIn("left ≈1.14574e-43, right 0", done.stderr)

    def test_a_case_as_people_save_it(self) -> None:
        text = 'title "t"\nA = [3, 2\n 2, 6]\ncheck "x":\n A\' - A == 0\n'
        clean = self.parseval("check", self.write("a.case", text).name)
        pasted = text.replace("'", "′").replace("-", "−").replace('"x"', "“x”")
        for saved in (
            "\ufeff" + text,
            text.replace("\n", "\r\n"),
            text.replace("\n", "\r"),
            text.replace(" ", "\t"),
            text.rstrip(),
            pasted,
        ):
            self.assertEqual(self.parseval("check", self.write("a.case", saved).name), clean)
        self.assertIn("UTF-16", self.parseval("check", self.write("a.case", text.encode("utf-16")), code=2))
        self.assertIn("UTF-8", self.parseval("check", self.write("a.case", 'check "é": 1 == 1'.encode("latin-1")), code=2))

    def test_eval_exports_what_load_reads(self) -> None:
        for kind in ("mtx", "csv", "npy"):
            self.write(f"x.{kind}", subprocess.check_output([PARSEVAL, "eval", "[1, 2; 3, 5] / 8", "--format", kind]))
            self.assertEqual(self.parseval("eval", f'load("x.{kind}") * 8', "--format", "json"), '[["1","2"],["3","5"]]\n')
        self.assertEqual(self.parseval("eval", "-2/3", "--digits", "3"), "-0.667\n")
        self.assertEqual(self.parseval("eval", "-hilbert(1)"), "-1\n")
        self.assertIn("expression:1:1", self.parseval("eval", "1 / 0", code=2))
        self.parseval("eval", "chi2quantile(0.5, 2)", code=3)

    def test_eval_prints_only_certain_digits(self) -> None:
        self.assertEqual(self.parseval("eval", "exp(1)"), "≈2.7182818284590452354\n")
        self.assertEqual(self.parseval("eval", "pi", "--digits", "40"), "3.141592653589793238462643383279502884197\n")
        self.assertEqual(self.parseval("eval", "exp(-20)", "--format", "latex"), "\\approx 2.061153622438557828 \\times 10^{-9}\n")
        # Its exact numbers would be 3⁶⁰ bits long. The value is that of float(2000).
        length = "steepest(hilbert(30), ones(30, 1), steps = 60).alpha[60]"
        self.assertEqual(self.parseval("eval", length, "--digits", "30"), "1.16256655671991527405480831849\n")

    def test_load_settles_a_doubt(self) -> None:
        self.write("x.csv", "0,1\n4.0,1.0\n1.0,3.0\n")
        self.assertIn("load(…, header = true)", self.parseval("eval", 'load("x.csv")', code=2))
        sizes = '[rows(load("x.csv", header = true)), rows(load("x.csv", header = false))]'
        self.assertEqual(self.parseval("eval", sizes), "2  3\n")

    def test_colour_needs_a_terminal_and_consent(self) -> None:
        self.write("a.case", PASS)
        self.assertNotIn("\x1b", self.parseval("check", "a.case"))
        for refusal in ("", "1"):
            reader, terminal = pty.openpty()
            environment = {**os.environ, "TERM": "xterm", "NO_COLOR": refusal}
            subprocess.run([PARSEVAL, "check", "a.case"], cwd=self.folder, stdout=terminal, env=environment, check=True)
            self.assertEqual(b"\x1b[" in os.read(reader, 4096), not refusal)
            os.close(reader)
            os.close(terminal)

    def test_help_and_the_manual_name_every_option(self) -> None:
        self.assertRegex(self.parseval("--version"), r"^parseval \d+\.\d+\.\d+\n$")
        self.assertIn("did you mean condition?", self.parseval("help", "conditon", code=2))
        self.assertEqual(self.parseval("help", "--markdown"), (SOURCE / "docs/builtins.md").read_text())
        for page in ("parseval.1", "command-line.md"):
            manual = (SOURCE / "docs" / page).read_text().replace("\\-", "-")
            for option in re.findall(r"--[a-z]+", self.parseval("check", "--help") + self.parseval("eval", "--help")):
                self.assertIn(option, manual, page)
