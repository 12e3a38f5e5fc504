"""Solvers to audit: SciPy's, and plain ones with a bug that can be planted."""

from collections.abc import Callable
from typing import Any

import numpy as np
import scipy.sparse.linalg

# SciPy 1.12 replaced its solvers in Fortran.
IS_REWRITTEN = tuple(map(int, scipy.__version__.split(".")[:2])) >= (1, 12)


def by_callback(solver: Callable[..., Any], A: Any, b: Any, **options: Any) -> list[Any]:
    iterates: list[Any] = []
    solver(A, b, callback=lambda x: iterates.append(x.copy()), **options)
    return iterates


def tolerance(value: float) -> dict[str, float]:
    return {"rtol" if IS_REWRITTEN else "tol": value}


def from_scipy(method: str, A: Any, b: Any, steps: int = 60, **options: Any) -> list[Any]:
    solver = getattr(scipy.sparse.linalg, method)
    counts = range(1, min(steps, A.shape[1]) + 1)
    if method == "lsqr":
        return [solver(A, b, iter_lim=k, atol=0, btol=0, conlim=0, **options)[0] for k in counts]
    options |= tolerance(1e-13) | ({} if method == "minres" else {"atol": 0})
    if method == "gmres":
        return [solver(A, b, restart=k, maxiter=1, **options)[0] for k in counts]
    return by_callback(solver, A, b, maxiter=steps, **options)


def cg(A: Any, b: Any, bug: str = "", at: int = 10, steps: int = 30, M: Any = None) -> list[Any]:
    x, r, p, rho_before = 0 * b, b, 0 * b, 1
    iterates = []
    for k in range(1, steps + 1):
        if np.linalg.norm(r) <= 1e-14 * np.linalg.norm(b):
            break
        z = r if M is None else M @ r
        rho = r @ z
        growing = 1 + 1e-16 * 10.0**k
        beta = {"beta": 1 + 1e-6, "restart": k != at + 1, "growing": growing}.get(bug, 1) * rho / rho_before
        p = z + beta * p
        q = A @ p
        alpha = rho / (p @ q) * (1.001 if bug == "length" and k == at else 1)
        x, rho_before = x + alpha * p, rho
        r = r if bug == "stale" and k == at else r - alpha * q
        iterates.append(x)
    return iterates


def pipelined_cg(A: Any, b: Any, steps: int) -> list[Any]:
    x, r, w = 0 * b, b, A @ b
    p = s = z = x
    alpha = rho_before = 1
    iterates = []
    for k in range(steps):
        rho = r @ r
        beta = rho / rho_before if k else 0
        alpha, rho_before = rho / (w @ r - beta * rho / alpha), rho
        z, s, p = A @ w + beta * z, w + beta * s, r + beta * p
        x, r, w = x + alpha * p, r - alpha * s, w - alpha * z
        iterates.append(x)
    return iterates


def bicgstab(A: Any, b: Any, restart_at: int) -> list[Any]:
    x, r, p = 0 * b, b, b
    iterates = []
    for k in range(1, 9):
        v = A @ p
        alpha = (b @ r) / (b @ v)
        s = r - alpha * v
        t = A @ s
        omega = (t @ s) / (t @ t)
        x, r, r_before = x + alpha * p + omega * s, s - omega * t, r
        p = r + (k != restart_at) * (b @ r) / (b @ r_before) * alpha / omega * (p - omega * v)
        iterates.append(x)
    return iterates


def stiff_matrix(n: int = 60, drift: float = 0) -> Any:
    """Its condition number is about 10⁷, so that float64 CG soon leaves exact CG."""
    scales = np.geomspace(1, 1000, n)
    return scales[:, None] * (2.1 * np.eye(n) - (1 + drift) * np.eye(n, k=1) - (1 - drift) * np.eye(n, k=-1)) * scales
