"""Small systems that break solvers, and smaller ones that are like them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

SIZES = (1, 2, 3, 5, 8, 13)
LONG_RUNS = (30, 70)


@dataclass(frozen=True)
class System:
    kind: str
    A: Any
    b: Any
    can_shrink: bool = True
    """Each principal submatrix is of the same sort, and so is the diagonal."""
    scale: float = 1
    """Of a tiny b. A solver that takes a step for b / scale must take one for b."""

    def __str__(self) -> str:
        return f"A = np.array({self.A.tolist()}, dtype=np.{self.A.dtype})\nb = np.array({self.b.tolist()}, dtype=np.{self.b.dtype})"


def systems_for(method: str, dtype: Any, seed: int) -> Iterator[System]:
    """From the smallest to the largest."""
    random = np.random.default_rng(seed)
    for n in (*SIZES, *LONG_RUNS):
        for system in _of_size(n, method, np.finfo(dtype), random):
            yield replace(system, A=system.A.astype(dtype), b=system.b.astype(dtype))


def _of_size(n: int, method: str, number: Any, random: Any) -> Iterator[System]:
    is_general = method in ("gmres", "bicgstab", "lsqr")
    b = random.integers(1, 6, n) * random.choice([-1.0, 1.0], n)
    if n in LONG_RUNS:
        yield System("a long run", 2 * np.eye(n) - np.eye(n, k=1) - np.eye(n, k=-1) * (0.875 if is_general else 1), b)
        return
    beside = random.integers(1, 4, (n, n)) * random.choice([-1.0, 1.0], (n, n)) * (1 - np.eye(n))
    beside = beside if is_general else np.triu(beside) + np.triu(beside).T
    A = beside + np.diag(np.maximum(abs(beside).sum(axis=0), abs(beside).sum(axis=1)) + random.permutation(n) + 1)
    yield System("an ordinary one", A, b)
    yield System("a zero right side", A, 0 * b)
    yield System("a tiny right side", A, b * 8 * number.eps, scale=8 * float(number.eps))
    # Their squares stay well inside the range. A guard against underflow may still stop a solver at once.
    extreme = 2.0 ** (number.maxexp // 6)
    yield System("a very tiny right side", A, b / extreme)
    yield System("a huge right side", A, b * extreme)
    yield System("convergence in one step", 2 * np.eye(n), b)
    yield System("a right side that is an eigenvector", np.diag(np.arange(n) + 1.0), np.eye(n)[-1], can_shrink=False)
    yield System("repeated eigenvalues", n * np.eye(n) + 1, b)
    yield System("repeated eigenvalues", np.diag(np.arange(n) % 3 + 1.0), b)
    scales = 2.0 ** np.round(np.linspace(0, number.nmant // 8, n))
    yield System("bad scaling", scales[:, None] * A * scales, b)
    yield System("a small matrix", A * 2.0 ** -(number.nmant // 3), b)
    yield System("a large matrix", A * 2.0 ** (number.nmant // 3), b)
    if method in ("minres", "gmres") and n > 1:
        yield System("an indefinite matrix", A - 2 * np.diag(np.diag(A) * (np.arange(n) % 2)), b)
    if method in ("minres", "gmres") and n in (2, 8):
        half = np.diag(np.arange(n // 2) + 1.0)
        yield System("stagnation", np.kron([[0, 1], [1, 0]], half), b * (np.arange(n) < n // 2), can_shrink=False)
    if method == "lsqr" and n > 1:
        yield System("more equations than unknowns", A[:, : n // 2 + n % 2], b, can_shrink=False)
        yield System("more unknowns than equations", A[: n // 2], b[: n // 2], can_shrink=False)
        yield System("a right side with A'b = 0", np.eye(n, n - 1), np.eye(n)[-1], can_shrink=False)


def smaller_than(system: System) -> Iterator[System]:
    """First with fewer unknowns, by large cuts and then by small ones; then with plainer numbers."""
    if not system.can_shrink:
        return
    A, b, n = system.A, system.b, len(system.b)
    cut = n // 2
    while cut > 0:
        for first in range(0, n, cut):
            kept = np.r_[0:first, min(first + cut, n):n]
            yield replace(system, A=A[np.ix_(kept, kept)], b=b[kept])
        cut //= 2
    if (A != np.diag(np.diag(A))).any():
        yield replace(system, A=np.diag(np.diag(A)))
    if (b != abs(b).min()).any():
        yield replace(system, b=np.full_like(b, abs(b).min()))
