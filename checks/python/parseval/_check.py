"""`parseval check`, with values for the names of a case."""

import json
import numbers
import os
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from ._program import run_for_json

Verdict = Literal["pass", "fail", "undecided", "error"]


@dataclass(frozen=True)
class Claim:
    label: str
    verdict: Verdict
    position: str
    """file:line:column"""
    statement: str
    findings: list[Any] = field(repr=False)
    """As in the JSON report."""

    def __bool__(self) -> bool:
        return self.verdict == "pass"

    def __str__(self) -> str:
        lines = [f"{self.position}: {self.verdict}: {self.label}", f"  {self.statement}"]
        for finding in self.findings:
            lines.append("  " + ": ".join(filter(None, (finding.get("arithmetic"), finding.get("summary")))))
            lines += [f"    {detail}" for detail in finding.get("details", [])]
            lines += [f"    {_problem_text(finding['problem'])}"] if "problem" in finding else []
        return "\n".join(lines)


@dataclass(frozen=True)
class Report:
    """It is true only if all its claims pass."""

    verdict: Verdict
    claims: list[Claim]
    problems: list[str]
    """Mistakes that belong to no claim."""
    text: str = field(repr=False)
    """What the program prints."""

    def __bool__(self) -> bool:
        return self.verdict == "pass"

    def __str__(self) -> str:
        return self.text


class ClaimsFailed(AssertionError):
    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.report = report


def decide(path: str | os.PathLike[str], /, *options: str, **values: Any) -> Report:
    """Decides the claims of a case file or a folder. `options` are those of `parseval check`, and `values` replace names.

    A float counts as the fraction that it is, and a pathlib.Path as the matrix in its file.
    """
    with tempfile.TemporaryDirectory() as folder:
        settings = [f"--set={name}={_expression(name, value, Path(folder))}" for name, value in values.items()]
        found, text = run_for_json("check", "--json=-", *options, *settings, "--", os.fspath(path))
    cases = found["cases"]
    claims = [_claim(item) for case in cases for item in case["claims"]]
    problems = [_problem_text(problem) for case in cases for problem in case["problems"]]
    problems += [str(_claim(item)) for case in cases for item in case["displays"] if item["verdict"] != "pass"]
    ranking: list[Verdict] = ["error", "fail", "undecided", "pass"]
    return Report(next((verdict for verdict in ranking if found["summary"][verdict]), "error"), claims, problems, text)


def check(path: str | os.PathLike[str], /, *options: str, **values: Any) -> Report:
    """As decide(), but it raises ClaimsFailed unless every claim passes."""
    __tracebackhide__ = True
    report = decide(path, *options, **values)
    if not report:
        raise ClaimsFailed(report)
    return report


def _claim(item: Any) -> Claim:
    return Claim(**{name: item[name] for name in Claim.__dataclass_fields__})


def _problem_text(problem: Any) -> str:
    return ": ".join(filter(None, (problem.get("position"), problem["cause"])))


def _expression(name: str, value: Any, folder: Path) -> str:
    from ._files import save

    if not name.isidentifier() or isinstance(value, str):
        raise TypeError(f"{name!r} must be a name, and its value a number, a matrix or a pathlib.Path")
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, numbers.Integral):
        return str(value)
    file = value if isinstance(value, os.PathLike) else save(value, folder / name)
    return f"load({json.dumps(os.path.abspath(file), ensure_ascii=False)})"
