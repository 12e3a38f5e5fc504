"""Tries a solver on generated systems, and shrinks the first that it fails on."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from ._audit import Audit, audit

if TYPE_CHECKING:
    from ._systems import System

MOST_ITERATES = 1000


class SolverFailed(AssertionError):
    """`A` and `b` are the smallest system that was found to fail. `audit` is None if the solver raised an exception."""

    def __init__(self, message: str, A: Any = None, b: Any = None, audit: Audit | None = None) -> None:
        super().__init__(message)
        self.A, self.b, self.audit = A, b, audit


@dataclass(frozen=True)
class _Trial:
    system: System
    audit: Audit | None = None
    fault: str = ""
    """Its kind, which shrinking keeps; empty if there is none."""
    reason: str = ""
    exception: Exception | None = None
    moves: bool = False


def assert_solver(
    solver: Callable[[Any, Any], Any], method: str, *, restart: int | None = None, dtype: Any = "float64", seed: int = 1
) -> None:
    """Raises SolverFailed unless `solver(A, b)` returns the iterates of `method`, from zero, on systems that break solvers.

    A and b are dense arrays of `dtype`. An exception fails it too, as does taking no step just because b is tiny.
    """
    __tracebackhide__ = True
    from ._systems import smaller_than, systems_for

    most_checked = 0
    for system in systems_for(method, dtype, seed):
        trial = _try(solver, method, restart, system)
        most_checked = max(most_checked, trial.audit.checked_through if trial.audit is not None else 0)
        if not trial.fault:
            continue
        while True:
            candidates = (_try(solver, method, restart, smaller) for smaller in smaller_than(trial.system))
            found = next((candidate for candidate in candidates if candidate.fault == trial.fault), None)
            if found is None:
                break
            trial = found
        rows, cols = trial.system.A.shape
        message = f"the solver fails on a {rows}×{cols} system ({system.kind}): {trial.reason}\n{trial.system}"
        raise SolverFailed(message, trial.system.A, trial.system.b, trial.audit) from trial.exception
    if most_checked < 2:
        raise SolverFailed(f"on no system could two steps be checked, which is too little to tell {method} from other methods")


def _try(solver: Callable[[Any, Any], Any], method: str, restart: int | None, system: System) -> _Trial:
    import numpy as np

    from ._files import as_columns

    try:
        with np.errstate(all="ignore"):  # The audit finds the NaN, and names its step.
            given = solver(system.A.copy(), system.b.copy())
            iterates = as_columns(given if hasattr(given, "shape") else itertools.islice(given, MOST_ITERATES))
    except Exception as exception:
        return _Trial(system, None, type(exception).__name__, f"it raised {exception!r}", exception)
    found = audit(method, system.A, system.b, iterates, x0=np.zeros(system.A.shape[1]), restart=restart)
    if found.verdict == "fail":
        return _Trial(system, found, "wrong" if np.isfinite(iterates).all() else "not finite", f"it {found.reason}")
    moves = bool(np.any(iterates))
    if not moves and system.scale != 1 and _try(solver, method, restart, replace(system, b=system.b / system.scale, scale=1)).moves:
        return _Trial(system, found, "no step", "it takes no step, as it does for a multiple of b: its tolerance is not relative to b")
    return _Trial(system, found, moves=moves)
