import json
import os
import re
import signal
import subprocess
import time
import unittest
from pathlib import Path

from support import PARSEVAL, SANITIZED, ProgramTest

# The claims share a definition, and so a worker.
RUNAWAY = """A = inv(hilbert(30))
orthogonal(c) = c.r[60]' * c.r[59] == 0
check "before": A == A'
check "runaway": orthogonal(steepest(A, ones(30, 1), steps = 60))
check "after": A == A'
"""


def is_running(process: int) -> bool:
    try:
        return Path(f"/proc/{process}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


class Limits(ProgramTest):
    def start_runaway(self) -> tuple["subprocess.Popen[str]", int]:
        """Returns once the second claim is under way, with its worker's process id."""
        command: list[str | Path] = [PARSEVAL, "check", self.write("a.case", RUNAWAY), "--json", "out.json"]
        process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        assert process.stdout is not None
        while "before" not in process.stdout.readline():
            self.assertIsNone(process.poll())
        return process, int(self.command("pgrep", "-P", str(process.pid)))

    def verdicts(self) -> list[str]:
        return [claim["verdict"] for claim in json.loads((self.folder / "out.json").read_text())["cases"][0]["claims"]]

    def test_a_timeout_is_undecided_and_says_what_grew(self) -> None:
        said = self.parseval("check", self.write("a.case", RUNAWAY), "--timeout", "3", "--json", "out.json", code=3)
        self.assertRegex(said, r"(?s)--timeout.*step \d+, numbers of \d+ bits.*modular.*steps = m")
        self.assertEqual(self.verdicts(), ["pass", "undecided", "pass"])
        self.parseval("eval", "steepest(hilbert(30), ones(30, 1)).steps", "--timeout", "0.2", code=3)

    def test_a_timeout_spares_the_files_that_share_its_process(self) -> None:
        for k in range(200):
            self.write(f"many/{k:03}.case", RUNAWAY if k == 1 else f'check "a": {k} != 2')
        verdicts = [claim["verdict"] for claim in self.claims("many", "--timeout", "1", "--jobs", "1", code=1)]
        self.assertEqual(verdicts, ["pass", "pass", "undecided", "pass", "fail"] + 197 * ["pass"])

    def test_a_timeout_advises_only_what_can_decide_the_claim(self) -> None:
        for zero, advice in (("== 0", "modular"), ("<= 0", "float(BITS)")):
            self.write("a.case", RUNAWAY.replace("== 0", zero))
            said = self.parseval("check", "a.case", "--timeout", "1", "--only", "runaway", code=3)
            self.assertEqual(re.findall(r"try arithmetic (\S+),", said), [advice])
            self.parseval("check", "a.case", "--only", "runaway", "--arithmetic", advice.replace("BITS", "4000"))

    def test_a_known_verdict_outlives_a_limit(self) -> None:
        runaway = "c = steepest(hilbert(30), ones(30, 1), steps = 60)\nzero = c.r[60]' * c.r[59]\n"
        for text, verdicts in (
            (runaway + 'arithmetic float64, exact\ncheck "in the first": zero == 0 within 1e-300', ["fail", "undecided"]),
            ('arithmetic float64\ncheck "before its worst instance": 0.5 * k == 0.75 for k in 1..10^12', ["fail"]),
        ):
            (claim,) = self.claims(self.write("a.case", text), "--timeout", "3", code=1)
            self.assertEqual([finding["verdict"] for finding in claim["findings"]], verdicts)
            self.assertIn("--timeout", json.dumps(claim))
            self.assertNotIn("pending", json.dumps(claim))

    @unittest.skipIf(SANITIZED, "the sanitizers need unlimited address space")
    def test_a_miss_outlives_its_diagnosis(self) -> None:
        self.write("a.case", 'arithmetic float64\nb = ones(10^6, 1) / 3\ncheck "x": norm(b) == 333 within 1e-9')
        said = self.parseval("check", "a.case", "--memory", "64", code=1)
        self.assertRegex(said, r"(?s)misses the tolerance.*no more detail: stopped at the limit of 64 MiB")

    @unittest.skipIf(SANITIZED, "the sanitizers need unlimited address space")
    def test_running_out_of_memory_is_undecided(self) -> None:
        for hog in ("ones(9000, 9000) == 0", "(2^(2^27) + 1) * ones(40, 1) + unit(40, 1) == 0"):
            text = RUNAWAY.replace("orthogonal(steepest(A, ones(30, 1), steps = 60))", "A == A' and " + hog)
            self.assertIn(
                "--memory", self.parseval("check", self.write("a.case", text), "--memory", "64", "--json", "out.json", code=3)
            )
            self.assertEqual(self.verdicts(), ["pass", "undecided", "pass"])

    def test_a_killed_worker_is_an_error(self) -> None:
        process, worker = self.start_runaway()
        os.kill(worker, signal.SIGKILL)
        self.assertEqual(process.wait(), 2)
        self.assertEqual(self.verdicts(), ["pass", "error", "pass"])

    def test_ctrl_c_keeps_the_verdicts_so_far(self) -> None:
        process, worker = self.start_runaway()
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), 130)
        self.assertEqual(self.verdicts(), ["pass", "undecided", "undecided"])
        self.assertFalse(is_running(worker))

    def test_no_worker_outlives_a_killed_run(self) -> None:
        process, worker = self.start_runaway()
        process.kill()
        for _ in range(200):
            if not is_running(worker):
                return
            time.sleep(0.05)
        self.fail("the worker is still running")

    @unittest.skipIf(SANITIZED, "the sanitizers need unlimited address space")
    def test_a_long_float_run_keeps_little_history(self) -> None:
        system = "arithmetic float64\nA = poisson2d({})\nb = ones(rows(A), 1)\n"
        own = "x[0] = 0 * b\nx[k] = (b - A * x[k-1]) / 4 + x[k-1]\n"
        for side, memory, text in (
            (1000, 600, 'c = cg(A, b, steps = 200)\ncheck "x": b - A * c.x[200] == c.r[200] within 1e-8'),
            (1000, 600, own + 'check "x": x[200][1] > 1 and all(x[k][1] > 0 for k in 1..200)'),
            (400, 300, 'check "x": condition(A, b, prior = I, policy = greedy, steps = 100).mu[100][1] < 1e9'),
        ):
            self.parseval("check", self.write("a.case", system.format(side) + text), "--memory", str(memory))
