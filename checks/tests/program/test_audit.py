"""The audit, through the Python package and the command line."""

import json
import re
import unittest
from typing import Any

from support import DATA, SOURCE, ProgramTest, is_there, needs

if is_there("scipy"):
    import numpy as np
    import parseval
    import scipy.io
    import scipy.sparse.linalg
    from solvers import bicgstab, by_callback, cg, from_scipy, pipelined_cg, stiff_matrix, tolerance


@needs("scipy")
class AuditTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.A, self.b = stiff_matrix(), np.linspace(1, 2, 60)
        self.M = np.diag(1 / np.diag(self.A))

    def expect(self, found: "parseval.Audit", verdict: str, step: int | None = None, words: str = "") -> None:
        self.assertEqual((found.verdict, found.step, bool(found)), (verdict, step, verdict == "pass"), found.reason)
        self.assertIn(words, found.reason)

    def scipy_passes(self, A: Any, b: Any, steps: int) -> None:
        diagonal = A.diagonal()
        jacobi: list[Any] = [{"M": scipy.sparse.diags(1 / diagonal)}] if (diagonal > 0).all() else []
        for method in ("gmres", "bicgstab", "lsqr", *(("cg", "minres") if abs(A - A.T).max() == 0 else ())):
            for options in [{}] + (jacobi if method != "lsqr" else []):
                with self.subTest(method=method, options=list(options)):
                    iterates = from_scipy(method, A, b, steps if method in ("gmres", "lsqr") else 10 * steps, **options)
                    if iterates:  # BiCGSTAB does not call back after half a step.
                        self.expect(parseval.audit(method, A, b, iterates, **options), "pass")


class RightSolvers(AuditTest):
    def test_scipy(self) -> None:
        for A in (self.A, stiff_matrix(drift=0.3), self.A - 50 * np.eye(60)):
            self.scipy_passes(A, self.b, 30)

    def test_from_a_start_that_is_given_or_comes_first(self) -> None:
        x0 = np.cos(np.arange(60.0))
        for method in ("cg", "gmres", "bicgstab", "lsqr"):
            iterates = from_scipy(method, self.A, self.b, 6, x0=x0.copy())
            self.assertEqual(parseval.audit(method, self.A, self.b, iterates, x0=x0).checked_through, 6)
            self.assertEqual(parseval.audit(method, self.A, self.b, [x0, *iterates], x0=x0).checked_through, 6)
            self.expect(parseval.audit(method, self.A, self.b, [x0, *iterates]), "pass", words="taken as the start")
            self.expect(parseval.audit(method, self.A, self.b, [x0, *iterates], x0=0 * x0), "fail", 1)

    def test_the_cycles_of_gmres(self) -> None:
        A = self.M @ stiff_matrix(drift=0.3) + np.eye(60) / 20
        ends = by_callback(scipy.sparse.linalg.gmres, A, self.b, maxiter=3, callback_type="x", atol=0, **tolerance(1e-13))
        self.expect(parseval.audit("gmres", A, self.b, ends, restart=20), "pass", words="end of a cycle")
        self.expect(parseval.audit("gmres", A, self.b, ends), "fail", 1, "give the restart length")
        self.expect(parseval.audit("gmres", A, self.b, ends, restart=19), "fail", 1)

    def test_gmres_with_a_preconditioner_from_the_right(self) -> None:
        iterates = [self.M @ y for y in from_scipy("gmres", self.A @ self.M, self.b, 12)]
        self.expect(parseval.audit("gmres", self.A, self.b, iterates, M=self.M), "pass", words="from the right")

    def test_pipelined_cg(self) -> None:
        A = 1 / (np.arange(10) + np.arange(1.0, 11)[:, None])
        iterates = pipelined_cg(A, np.ones(10), 20)
        self.expect(parseval.audit("pipelined-cg", A, np.ones(10), iterates), "pass")
        self.expect(parseval.audit("pipelined-cg", A, np.ones(10), cg(A, np.ones(10), "beta")), "fail", 2)

    def test_stopping_early_and_going_on(self) -> None:
        iterates = cg(self.A, self.b, steps=7)
        self.expect(parseval.audit("cg", self.A, self.b, iterates + iterates[-1:] * 3), "pass", words="stops at step 7")
        A = np.diag(np.arange(60) % 3 + 1.0)
        iterates = by_callback(scipy.sparse.linalg.cg, A, self.b, maxiter=9, atol=0, **tolerance(1e-99))
        self.assertEqual(parseval.audit("cg", A, self.b, iterates).checked_through, 3)
        self.expect(parseval.audit("cg", A, self.b, iterates), "pass")
        self.expect(parseval.audit("cg", A, self.b, [*iterates[:3], 0 * self.b]), "fail", 4, "had solved the system")
        self.expect(parseval.audit("cg", A, 0 * self.b, [0 * self.b]), "pass")
        self.expect(parseval.audit("cg", A, 0 * self.b, [self.b]), "fail", 1)

    def test_any_scale(self) -> None:
        for of_a, of_b in ((1e150, 1e-100), (1e-200, 1e-250), (1, 1e250)):
            for bug, step in (("", None), ("beta", 2)):
                iterates = np.array(cg(self.A, self.b, bug)) * (of_b / of_a)
                self.assertEqual(parseval.audit("cg", self.A * of_a, self.b * of_b, iterates).step, step)

    def test_a_matrix_that_is_symmetric_to_rounding(self) -> None:
        A = self.A * (1 + 1e-12 * np.eye(60, k=1))
        self.expect(parseval.audit("cg", A, self.b, cg(A, self.b)), "pass")
        with self.assertRaisesRegex(parseval.Error, "A must be symmetric"):
            parseval.audit("cg", stiff_matrix(drift=0.3), self.b, cg(A, self.b))


class WrongSolvers(AuditTest):
    def test_each_bug_is_named_at_its_step(self) -> None:
        for bug, step, words in (
            ("beta", 2, "is 1.000001 times"),
            ("restart", 11, "it is a restart"),
            ("length", 10, "only its length is wrong: it is 1.001 times"),
            ("stale", 11, ""),
        ):
            found = parseval.audit("cg", self.A, self.b, cg(self.A, self.b, bug))
            self.expect(found, "fail", step, words)
            self.assertEqual(found.checked_through, step - 1)

    def test_a_bug_cannot_creep_in_as_a_habit(self) -> None:
        self.assertLess(parseval.audit("cg", self.A, self.b, cg(self.A, self.b, "growing")).step or 99, 12)

    def test_in_the_other_methods(self) -> None:
        for method in ("minres", "gmres", "lsqr"):
            iterates = from_scipy(method, self.A, self.b, 20)
            iterates[14] = iterates[13] + 1.0001 * (iterates[14] - iterates[13])
            self.expect(parseval.audit(method, self.A, self.b, iterates), "fail", 15, "only its length")
        iterates = from_scipy("gmres", self.A, self.b, 5)
        iterates += from_scipy("gmres", self.A, self.b, 5, x0=iterates[-1].copy())
        self.expect(parseval.audit("gmres", self.A, self.b, iterates), "fail", 6, "give the restart length 5")
        self.expect(parseval.audit("gmres", self.A, self.b, iterates, restart=5), "pass")
        self.expect(parseval.audit("gmres", self.A, self.b, iterates, restart=4), "fail", 5)
        self.expect(parseval.audit("bicgstab", self.A, self.b, bicgstab(self.A, self.b, 4)), "fail", 5, "it is a restart")

    def test_the_right_steps_of_another_question(self) -> None:
        iterates = cg(self.A, self.b, M=self.M)
        self.expect(parseval.audit("cg", self.A, self.b, iterates, K=self.M), "fail", 1, "other convention")
        self.expect(parseval.audit("cg", self.A, self.b, iterates, M=np.linalg.inv(self.M)), "fail", 1, "other convention")
        self.expect(parseval.audit("cg", self.A, self.b, cg(self.A, self.b), M=self.M), "fail", 1, "no preconditioner")
        self.expect(parseval.audit("minres", self.A, self.b, cg(self.A, self.b)), "fail", 1, "right steps of CG")
        self.expect(parseval.audit("cg", self.A, self.b, iterates[-1:] * 5), "fail", 1, "must keep a copy")

    def test_a_wrong_first_step_is_not_taken_for_the_start_of_steepest_descent(self) -> None:
        iterates = [self.b]
        for _ in range(3):
            iterates += [iterates[-1] + cg(self.A, self.b - self.A @ iterates[-1], steps=1)[0]]
        self.expect(parseval.audit("steepest", self.A, self.b, iterates), "fail", 1)

    def test_nothing_to_tell_is_no_pass(self) -> None:
        self.expect(parseval.audit("cg", self.A, self.b, []), "undecided")
        self.expect(parseval.audit("cg", self.A, self.b, [0 * self.b] * 4), "undecided")
        self.expect(parseval.audit("cg", self.A, self.b, cg(self.A, self.b, "beta"), format="float16"), "undecided")


class CommandLine(AuditTest):
    def audit(self, iterates: str, *options: str, code: int = 0) -> Any:
        self.parseval("audit", "cg", "system.npz:A", "system.npz:b", iterates, "--json", "out.json", *options, code=code)
        return json.loads((self.folder / "out.json").read_text())

    def setUp(self) -> None:
        super().setUp()
        np.savez(self.folder / "system.npz", A=self.A, b=self.b)

    def test_columns_rows_and_text(self) -> None:
        for bug, code, step in (("", 0, None), ("restart", 1, 3)):
            for steps in (30, 60):
                rows = np.array(cg(self.A, self.b, bug, at=2, steps=steps))
                np.save(self.folder / "rows.npy", rows)
                np.save(self.folder / "columns.npy", np.vstack([0 * self.b, rows]).T)
                np.savetxt(self.folder / "x.csv.gz", rows.T, delimiter=",")
                np.savetxt(self.folder / "x.out", rows.T, fmt="%.8g")
                for name in ("rows.npy", "columns.npy", "x.csv.gz", "x.out"):
                    found = self.audit(name, code=code)
                    self.assertEqual((found["verdict"], found["step"], found["steps"]), (("pass", "fail")[code], step, steps))

    def test_a_nan_in_text_is_a_failure_at_its_step(self) -> None:
        example = SOURCE / "docs/examples/bug"
        rows = (example / "iterates.csv").read_text().split("\n", 1)[1]
        for word in ("nan", "-nan", "NaN", "Inf", "-inf"):
            self.write("x.csv", re.sub(r"(?m)^([^,]*,[^,]*),.*", rf"\1,{word},{word}", rows))
            self.assertRegex(self.parseval("audit", "cg", example / "A.csv", example / "b.csv", "x.csv", code=1), "step 3\n.*NaN")
        self.assertIn("line 1", self.parseval("audit", "cg", "x.csv", example / "b.csv", "x.csv", code=2))
        self.write("x.csv", "0,1\n1.5,2.0\n")
        self.assertIn("in a case", self.parseval("audit", "cg", example / "A.csv", example / "b.csv", "x.csv", code=2))

    def test_the_format_is_that_of_the_file(self) -> None:
        single = np.array(cg(self.A.astype("f4"), self.b.astype("f4"), steps=4))
        np.save(self.folder / "single.npy", single)
        np.save(self.folder / "double.npy", single.astype("f8"))
        self.assertIn("in float32", self.audit("single.npy")["reason"])
        self.assertIn("rounding in float32 could explain it", self.audit("double.npy", code=1)["reason"])
        self.assertEqual(self.audit("double.npy", "--format", "float32")["checked_through"], 4)
        self.assertEqual(self.audit("double.npy", "--format", "float16", code=3)["verdict"], "undecided")

    def test_mistakes(self) -> None:
        np.save(self.folder / "x.npy", np.ones((7, 9)))
        for words, cause in (
            (("cg", "system.npz:A", "system.npz:b", "x.npy"), "each must have 60 entries"),
            (("cgs", "system.npz:A", "system.npz:b", "x.npy"), "the method is one of"),
            (("cg", "system.npz", "system.npz:b", "x.npy"), "it holds A, b"),
            (("cg", "system.npz:A", "x.npy", "system.npz:b"), "b must be"),
            (("cg", "system.npz:A", "system.npz:b", "system.npz:b", "--format", "double"), "the format is"),
            (("cg", "system.npz:A", "system.npz:b", "system.npz:b", "--json", "x.npy"), "x.npy"),
        ):
            self.assertIn(cause, self.parseval("audit", *words, code=2))

    def test_in_a_case(self) -> None:
        np.save(self.folder / "bug.npy", np.array(cg(self.A, self.b, "restart")))
        self.write(
            "a.case",
            'A = load("system.npz", "A")\nb = load("system.npz", "b")\na = audit("cg", A, b, load("bug.npy"))\n'
            'check "1": a\nrefute "2": a\ncheck "3": a.step == 11\nrefute "4": audit("cg", A, b, load("bug.npy")[1..5, :])\n'
            'check "5": audit("cg", A, b, 0 * b)\nrefute "6": audit("cg", A, b, 0 * b)\nprove "7": a\ncheck "8": a or 1 == 2\n',
        )
        claims = self.claims("a.case", "--report", "out", "--arithmetic", "float32", code=2)
        self.assertEqual([claim["verdict"] for claim in claims], "fail pass pass fail undecided undecided error error".split())
        self.assertEqual(claims[0]["findings"][0]["audit"], {"step": 11, "checked_through": 10})
        self.assertIn("allowance", (self.folder / "out/figures/a--1.svg").read_text())


@unittest.skipUnless(DATA.is_dir(), "the public data is absent; set PARSEVAL_DATA")
class PublicData(AuditTest):
    def test_scipy_passes_and_a_small_bug_is_found(self) -> None:
        for path in sorted((DATA / "matrices").glob("*.mtx")):
            A = scipy.io.mmread(path).tocsr().astype(float)
            b = np.ones(A.shape[0])
            with self.subTest(path.name):
                self.scipy_passes(A, b, 15)
                if abs(A - A.T).max() == 0:
                    self.expect(parseval.audit("cg", A, b, cg(A, b, "beta")), "fail", 2)
