"""`parseval audit`, on values."""

import os
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from ._program import run_for_json


@dataclass(frozen=True)
class Audit:
    """It is true only for a pass, so `assert audit(…)` is a test."""

    verdict: Literal["pass", "fail", "undecided"]
    step: int | None
    """The first iterate that deviates."""
    checked_through: int
    reason: str
    steps: int = field(repr=False)
    misses: list[float | None] = field(repr=False)
    """From step 1: its distance from the right step, over the length of that."""
    allowances: list[float | None] = field(repr=False)

    def __bool__(self) -> bool:
        return self.verdict == "pass"

    def __str__(self) -> str:
        return f"{self.verdict}: {self.reason}"


def audit(
    method: str,
    A: Any,
    b: Any,
    iterates: Any,
    *,
    M: Any = None,
    K: Any = None,
    x0: Any = None,
    restart: int | None = None,
    format: Any = None,
) -> Audit:
    """Tells whether the iterates are those of cg, pipelined-cg, steepest, minres, gmres, lsqr or bicgstab, up to rounding.

    `iterates` is a sequence of vectors, or an array of them. The preconditioner is `M`, which stands for A⁻¹ as in SciPy, or
    `K`, which stands for A. `format` is the type that the solver computed in, by default that of the iterates. A path stands
    for its file. Raises Error for a mistake in the request.
    """
    from ._files import as_columns, format_name, save

    with tempfile.TemporaryDirectory() as folder:

        def file(name: str, value: Any) -> str:
            if isinstance(value, (str, os.PathLike)):
                return os.path.abspath(value)
            if name == "iterates":
                value = as_columns(value)
            return str(save(value, Path(folder, name), A.shape[1] if hasattr(A, "shape") else len(b)))

        options = [
            f"--{option}={file(name, value)}"
            for option, name, value in (("precond-inverse", "M", M), ("precond", "K", K), ("x0", "x0", x0))
            if value is not None
        ]
        options += [] if restart is None else [f"--restart={restart}"]
        options += [] if format is None else [f"--format={format_name(format)}"]
        found, _ = run_for_json("audit", "--json=-", *options, "--", method, file("A", A), file("b", b), file("iterates", iterates))
    return Audit(**{name: found[name] for name in Audit.__dataclass_fields__})
