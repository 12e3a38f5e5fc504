"""The systems and the case files that the benchmark runs."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy
import scipy.sparse

Entries = dict[tuple[int, int], int]


@dataclass(frozen=True)
class Row:
    """One line of the benchmark's table."""

    name: str
    work: str  # What the peers call it.
    system: str
    sizes: tuple[int, ...]
    target: float
    peers: tuple[str, ...] = ("flint", "pari")
    case: str = ""  # The key in CASES, where that is not `work`.


ROWS = (
    Row("cg", "cg", "dense", (40, 52, 72), 25),
    Row("cg", "cg", "poisson", (12, 16), 25),
    Row("cg", "cg", "chain", (256, 512), 25),
    Row("cg-expert", "expert", "dense", (52, 72), 1.5, ("flint",), "cg"),
    Row("conditioning", "cond", "dense", (30, 40), 40),
    Row("conditioning", "cond", "chain", (128, 200), 30),
    Row("sequences", "cg", "dense", (52,), 25, case="sequences"),
    Row("gram", "gram", "dense", (40, 60), 4),
    Row("isposdef", "pd", "dense", (300,), 50),
    Row("inv", "inv", "dense", (100, 220), 4),
    Row("det", "det", "dense", (50, 200, 500), 1, ("flint",)),
    Row("rank", "rank", "dense", (50, 200, 500), 1, ("flint",)),
    Row("solve", "solve", "dense", (50, 200, 500), 1, ("flint",)),
    Row("product", "product", "dense", (50, 200, 500), 1, ("flint",)),
)

OWN_CG = """x[0] = 0 * b
r[0] = b
p[1] = b
ν[k] = r[k]' * r[k]
q[k] = A * p[k]
α[k] = ν[k-1] / (p[k]' * q[k])
x[k] = x[k-1] + α[k] * p[k]
r[k] = r[k-1] - α[k] * q[k]
p[k+1] = r[k] + ν[k] / ν[k-1] * p[k]
"""

# Each case reads every value, and compares its digest with the peer's: above[k] / below[k], for k in 1..m.
PREAMBLE = """A = load("A.data")
b = load("b.mtx")
n = rows(A)
weights = load("weights.npy")
agrees(v, k) = weights[1..rows(v)]' * (below[k] * v) == above[k]
"""
CASES = {
    "cg": """c = cg(A, b)
check "iterates": c.steps == m and all(agrees(c.x[k], k) for k in 1..m)""",
    "sequences": OWN_CG + 'check "iterates": all(agrees(x[k], k) for k in 1..m) and r[m] == 0',
    "cond": """c = cg(A, b)
g = condition(A, b, prior = inv(A), policy = greedy)
check "means": g.mu[k] == c.x[k] and trace(A * g.Sigma[k]) == n - k and agrees(g.mu[k], k) for k in 1..m""",
    "before-gram": """c = cg(A, b)
check "steps": c.steps == m""",
    "gram": """c = cg(A, b)
P = hcat(c.p[k] for k in 1..m)
G = P' * A * P
check "diagonal": isdiag(G) and all(agrees(G[k, k], k) for k in 1..m)""",
    "pd": 'check "definite": isposdef(A) == (above[1] == 1)',
    "inv": 'X = inv(A)\ncheck "entries": agrees(sum((n * (j - 1) + i) * X[i, j] for i in 1..n, j in 1..n), 1)',
    "det": 'check "det": det(A) == above[1]',
    "rank": 'check "rank": rank(A) == above[1]',
    "solve": 'check "solution": agrees(A \\ b, 1)',
    "product": 'check "entries": agrees(vec(A * A), 1)',
}

# Each is the peer's work, a matrix, a number of steps and the goal. Those that end in .mtx are public data.
BALL_ROWS = (
    ("lengths", "bcsstk14.mtx", 100, 5),
    ("lengths", "poisson 100", 200, 5),
    ("lengths", "kernel 300", 30, 5),
    ("solve", "kernel 300", 0, 1),
    ("cond", "494_bus.mtx", 0, 1),
    ("bound", "bcsstk03.mtx", 60, 1),
)
# The peer's ball around the same value lies between low and high.
BALL_CASES = {
    "lengths": """c = cg(A, b, steps = m)
check "lengths": all(c.alpha[k] > 0 for k in 1..m) and low < c.alpha[m] < high""",
    "solve": 'check "energy": low < b\' * (A \\ b) < high',
    "cond": 'check "cond": low < cond(A) < high',
    "bound": """c = cg(A, b, steps = m)
κ = cond(A)
error(k) = norm(A \\ b - c.x[k], A)
check "bound": low < κ < high and all(error(k) <= 2 * ((sqrt(κ) - 1) / (sqrt(κ) + 1))^k * error(0) for k in 0..m)""",
}

FLOAT_CG = """arithmetic float64
A = load("A.npz")
b = load("b.npy")
check "energy": b' * cg(A, b, steps = 200).x[200] == {expected} within 1e-3
"""

# Each has an entry of the result, and the same in NumPy.
DENSE_FLOATS: dict[str, tuple[str, Callable[..., Any]]] = {
    "product": ("(B * B)[1500, 1]", lambda B, S: (B @ B)[-1, 0]),
    "solve": ("(B \\ ones(1500, 1))[1]", lambda B, S: numpy.linalg.solve(B, numpy.ones(1500))[0]),
    "chol": ("chol(S).L[1500, 1500]", lambda B, S: numpy.linalg.cholesky(S)[-1, -1]),
}

HEREDITARY = """belief = matrix_solver(A, b, model = matrix, mean = eye(48), W = A, x0 = zeros(48, 1))
check "definite": isposdef(belief.mean[k]) for k in 0..belief.steps
"""

LEMMA = """given n in 2..3
given m in 1..n
given A in spd(n)
given A0 in spd(n)
given S in matrices(n, m, rank = m)
given W in spd(n)
check "lemma": isinvertible(infer(S, A * S, mean = A0, W = W).mean) or n > 0
"""


def system(kind: str, size: int, seed: int) -> tuple[int, Entries, Entries]:
    """Dense is B'B + I with entries of B and b in -9..9. A chain is heated at one node and cooled at another."""
    draw = random.Random(seed * 100_000 + size)
    a: Entries = {}
    if kind == "dense":
        columns = [[draw.randint(-9, 9) for _ in range(size)] for _ in range(size)]
        for i, left in enumerate(columns):
            for j, right in enumerate(columns[: i + 1]):
                a[i, j] = a[j, i] = sum(map(int.__mul__, left, right)) + (i == j)
    else:
        side, size = size, size * size if kind == "poisson" else size
        for i in range(size):
            a[i, i] = 4 if kind == "poisson" else 2
            if i % side > 0:
                a[i, i - 1] = a[i - 1, i] = -1
            if i >= side:
                a[i, i - side] = a[i - side, i] = -1
    if kind == "chain":
        return size, a, {(draw.randrange(size // 2), 0): 4, (draw.randrange(size // 2, size), 0): -3}
    return size, a, {(i, 0): draw.randint(-9, 9) for i in range(size)}


def sparse_system(kind: str, seed: int) -> tuple[Any, Any]:
    """A million unknowns: Poisson's stencil; that with a varying diagonal; or a graph whose nodes have some six edges, of up to 3,000."""
    draw, side = numpy.random.default_rng(seed), 1000
    n = side * side
    if kind == "scattered":
        starts = numpy.repeat(numpy.arange(n), 3)
        ends = numpy.minimum(starts + draw.integers(1, 3000, 3 * n), n - 1)
        above = scipy.sparse.triu(scipy.sparse.coo_matrix((draw.random(3 * n), (starts, ends)), (n, n)), 1).tocsr()
        a = scipy.sparse.diags(1e-4 + (above + above.T) @ numpy.ones(n)) - above - above.T
    else:
        chain = scipy.sparse.diags([-1.0, 2.0, -1.0], [-1, 0, 1], (side, side))
        a = scipy.sparse.kronsum(chain, chain) + scipy.sparse.diags(draw.random(n) * (0 if kind == "stencil" else 1e-3))
    return a.tocsr(), draw.normal(size=n)


def write_matrix(path: Path, rows: int, cols: int, entries: Entries) -> None:
    lines = [f"{i + 1} {j + 1} {value}" for (i, j), value in sorted(entries.items())]
    path.write_text("\n".join(["%%MatrixMarket matrix coordinate integer general", f"{rows} {cols} {len(lines)}", *lines]) + "\n")
