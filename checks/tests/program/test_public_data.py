"""Runs on public data that the project does not ship, and is skipped without it. docs/development.md says where it comes from."""

import json
import os
import unittest
from fractions import Fraction
from pathlib import Path

from support import DATA, SOURCE, ProgramTest


def loaded(path: Path) -> str:
    return f"load({json.dumps(str(path))})"


def plain_reading(path: Path) -> dict[tuple[int, int], Fraction]:
    """The nonzero entries of a Matrix Market file, by a reader that shares nothing with Parseval's."""
    banner, *lines = path.read_text().lower().splitlines()
    size, *rows = [line.split() for line in lines if line.strip() and not line.startswith("%")]
    mirror = 0 if "general" in banner else -1 if "skew" in banner else 1
    if "array" in banner:
        places = [(i, j) for j in range(int(size[1])) for i in range(int(size[0])) if mirror == 0 or i >= j + (mirror < 0)]
        entries = {place: Fraction(row[0]) for place, row in zip(places, rows, strict=True)}
    else:
        entries = {(int(row[0]) - 1, int(row[1]) - 1): Fraction((row + ["1"])[2]) for row in rows}
    entries |= {(j, i): mirror * value for (i, j), value in entries.items() if mirror != 0 and i != j}
    return {place: value for place, value in entries.items() if value != 0}


@unittest.skipUnless(DATA.is_dir(), "the public data is absent; set PARSEVAL_DATA")
class PublicData(ProgramTest):
    def test_valid_files_read_right(self) -> None:
        for path in sorted((DATA / "matrix-market/valid").iterdir()):
            with self.subTest(path.name):
                if "complex" in path.read_text().splitlines()[0]:
                    self.assertIn("complex", self.parseval("eval", loaded(path), code=2).replace(path.name, ""))
                    continue
                rows = json.loads(self.parseval("eval", loaded(path), "--format", "json"))
                rows = rows if isinstance(rows, list) else [[rows]]
                ours = {(i, j): Fraction(value) for i, row in enumerate(rows) for j, value in enumerate(row) if value != "0"}
                self.assertEqual(ours, plain_reading(path))

    def test_invalid_files_are_refused_with_their_line(self) -> None:
        for path in sorted((DATA / "matrix-market/invalid").iterdir()):
            self.assertRegex(self.parseval("eval", loaded(path), code=2), r"\.mtx: line \d+: ")

    def test_the_five_identities_on_a_beam_model(self) -> None:
        system = ("--set", "A=" + loaded(DATA / "matrices/LFAT5.mtx"), "--set", "b=ones(rows(A), 1)")
        self.parseval("check", SOURCE / "cases/systems/any-system.case", *system)
        drift = "relerr(float64(cg(A, b).x[6]), cg(A, b).x[6])"
        self.assertAlmostEqual(float(self.parseval("eval", drift, *system, "--digits", "3")), 0.85, delta=0.1)

    def test_a_true_identity_is_never_called_false(self) -> None:
        """PARSEVAL_ALL_MATRICES=1 takes every positive definite matrix, in some minutes."""
        paths = sorted((DATA / "matrices").glob("*.mtx" if os.environ.get("PARSEVAL_ALL_MATRICES") else "LF*.mtx"))
        for path in paths:
            if self.parseval("eval", f"isposdef({loaded(path)})") != "true\n":
                continue
            for claim in self.claims(SOURCE / "cases/large/poisson-1024.case", "--set", "A=" + loaded(path), code=None):
                for finding in claim["findings"]:
                    self.assertTrue(
                        finding["verdict"] == "pass" or finding.get("diagnosis") == "rounding",
                        (path.name, claim["label"], finding),
                    )

    def test_chen_and_carsons_figures_for_nos4(self) -> None:
        self.parseval("check", SOURCE / "docs/examples/chen-carson.case", "--set", "A=" + loaded(DATA / "matrices/nos4.mtx"))
