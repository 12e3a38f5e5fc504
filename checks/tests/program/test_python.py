"""The Python package, but for its audit, and its installation."""

import sys
from fractions import Fraction
from typing import Any

from support import ProgramTest, is_there, needs

if is_there("scipy"):
    import numpy as np
    import parseval
    import scipy.sparse.linalg
    from solvers import IS_REWRITTEN, cg, from_scipy, stiff_matrix


@needs("scipy")
class AssertSolver(ProgramTest):
    def failure(self, solver: Any) -> "parseval.SolverFailed":
        with self.assertRaises(parseval.SolverFailed) as raised:
            parseval.assert_solver(solver, "cg")
        return raised.exception

    def test_right_solvers_pass(self) -> None:
        parseval.assert_solver(cg, "cg")
        # The old GMRES really is wrong: for diag(5, 4) and a right side of 1e-51, its second iterate is near 1e-30.
        for method in ("cg", "minres", "lsqr", "bicgstab", *(["gmres"] if IS_REWRITTEN else [])):
            parseval.assert_solver(lambda A, b: from_scipy(method, A, b, 12), method)

    def test_a_failure_is_shrunk(self) -> None:
        self.assertEqual(self.failure(lambda A, b: cg(A, b, "beta")).A.shape, (2, 2))
        late = self.failure(lambda A, b: cg(A, b, "restart", at=20))
        self.assertLess(len(late.b), 30)
        self.assertEqual(parseval.audit("cg", late.A, late.b, cg(late.A, late.b, "restart", at=20)).step, 21)

    def test_the_systems_that_break_solvers(self) -> None:
        def divides_by_b(A: Any, b: Any) -> list[Any]:
            return [x * np.linalg.norm(b) for x in cg(A, b / np.linalg.norm(b))]

        self.assertIn("a zero right side", str(self.failure(divides_by_b)))
        self.assertIn("not relative to b", str(self.failure(lambda A, b: cg(A, b) if np.linalg.norm(b) > 1e-10 else [])))
        self.assertIsInstance(self.failure(lambda A, b: 1 // 0).__cause__, ZeroDivisionError)
        self.assertIn("too little", str(self.failure(lambda A, b: cg(A, b, steps=1))))


@needs("scipy")
class Values(ProgramTest):
    def test_each_kind_arrives_whole(self) -> None:
        case = self.write("a.case", 'check "equal": X == Y')
        dense = np.array([[0.1, 0], [2, 1 / 3]])
        exact = [[Fraction(entry) for entry in row] for row in dense]
        for X in (dense, dense.tolist(), scipy.sparse.coo_matrix(dense), scipy.sparse.linalg.aslinearoperator(dense)):
            self.assertTrue(parseval.check(case, X=X, Y=exact))
        parseval.check(case, X=10**30, Y=Fraction(10**30))
        parseval.check(case, X=np.arange(2), Y=self.write('a "b".csv', "0\n1"))
        self.assertEqual(parseval.decide(case, X=0.1, Y=Fraction(1, 10)).verdict, "fail")
        with self.assertRaises(TypeError):
            parseval.check(case, X="1 + 1", Y=2)

    def test_nothing_but_a_pass_goes_quietly(self) -> None:
        case = self.write("a.case", 'check "good": x == 1\ncheck "other": sqrt(y) == 2')
        for y, options, verdict in ((5, (), "fail"), (-1, (), "error"), (5, ("--arithmetic", "modular"), "undecided")):
            with self.assertRaises(parseval.ClaimsFailed) as raised:
                parseval.check(case, *options, x=1, y=y)
            self.assertEqual([claim.verdict for claim in raised.exception.report.claims], ["pass", verdict])
        with self.assertRaisesRegex(parseval.Error, "no claim to run"):
            parseval.decide(case, "--only", "none such", x=1, y=4)
        with self.assertRaisesRegex(parseval.Error, "which no file has"):
            parseval.check(case, x=1, y=4, z=0)

    def test_operators_and_generators_in_an_audit(self) -> None:
        A, b = stiff_matrix(), np.ones(60)

        def in_place() -> Any:
            x = 0 * b
            for x[:] in cg(A, b, M=np.diag(1 / np.diag(A))):
                yield x

        found = parseval.audit("cg", scipy.sparse.linalg.aslinearoperator(A), b, in_place(), M=lambda r: r / np.diag(A))
        self.assertEqual((found.verdict, found.checked_through), ("pass", 30))


@needs("pytest")
class Plugin(ProgramTest):
    def pytest(self, *words: str, code: int) -> str:
        return self.command(sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "-rA", *words, code=code)

    def test_a_test_for_each_claim(self) -> None:
        self.write("a.case", 'given x in scalars\ncheck "true": x == x\ncheck "true or not": x == 2\ncheck "--open": exp(1) != pi within 0')
        self.parseval("check", "a.case", "--report", "out", code=None)
        said = self.pytest(code=1)
        for line in ("PASSED a.case::true\n", "FAILED a.case::true or not", "a.case:3:1: fail", "collected 3 items"):
            self.assertIn(line, said)
        self.assertIn("1 passed in", self.pytest("a.case::true", code=0))

    def test_a_mistake_outside_the_claims_is_seen(self) -> None:
        for text in ("check 1 ==", "x = 1", 'check "a": 1 == 1\nshow "b": 1 / 0', 'check "a": 1 == 1\nx = y'):
            self.write("a.case", text)
            self.assertIn("a.case:", self.pytest(code=1))

    def test_options(self) -> None:
        self.write("a.case", 'check "a": x == 1')
        self.write("pytest.ini", "[pytest]\nparseval_options = --set x=1")
        self.pytest(code=0)
