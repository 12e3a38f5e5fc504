"""Collects *.case files, with a test for each claim."""

import functools
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from ._check import Claim, decide
from ._program import run, run_for_json


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("parseval_options", "Options of `parseval check`, for *.case files", type="args")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> "CaseFile | None":
    # The program passes over hidden files, and over the counterexamples of a report, which lie in a folder of its folder.
    if file_path.suffix.lower() != ".case":
        return None
    folder = file_path.parents[1 if file_path.parent.name == "counterexamples" else 0]
    if not parent.session.isinitpath(file_path) and file_path not in _cases_below(folder):
        return None
    file: CaseFile = CaseFile.from_parent(parent, path=file_path)
    return file


@functools.cache
def _cases_below(folder: Path) -> set[Path]:
    return set(map(Path, run("list", str(folder))[0].split("\n")))


class CaseFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        self.decided: dict[str, Claim] = {}
        self.problems: list[str] = []
        self.listed, _ = run_for_json("list", "--claims", str(self.path))
        # A file that cannot be read, or has no claim, is one test.
        for claim in self.listed or [{"label": self.path.name, "file": self.path, "line": 1}]:
            yield CaseClaim.from_parent(self, name=claim["label"], file=Path(claim["file"]).absolute(), line=claim["line"])

    def claim(self, label: str) -> Claim | None:
        """The claims share their definitions, so one run decides them all, if all are wanted."""
        if label not in self.decided:
            wanted = sum(item.parent is self for item in self.session.items)
            only = [] if wanted >= len(self.listed) else ["--only", label]
            report = decide(self.path, *self.config.getini("parseval_options"), *only)
            self.decided |= {claim.label: claim for claim in report.claims}
            self.problems = report.problems
        return self.decided.get(label)

    def take_problems(self) -> str:
        problems, self.problems = self.problems, []
        return "\n".join(problems)

    def teardown(self) -> None:
        if self.problems:
            pytest.fail(self.take_problems(), pytrace=False)


class CaseClaim(pytest.Item):
    def __init__(self, *, file: Path, line: int, **rest: Any) -> None:
        super().__init__(**rest)
        self.file, self.line = file, line

    def runtest(self) -> None:
        assert isinstance(self.parent, CaseFile)
        claim = self.parent.claim(self.name)
        if claim is None:
            pytest.fail(self.parent.take_problems() or "there is no claim to run", pytrace=False)
        elif not claim:
            pytest.fail(str(claim), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.file, self.line - 1, self.name
