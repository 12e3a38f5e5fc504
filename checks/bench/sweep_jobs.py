"""What the sweep times: a claim for every built-in, and case files that grow."""

from collections.abc import Callable
from dataclasses import dataclass

EXACT, MODULAR, FLOAT = "exact", "modular", "float64"
ALL = (EXACT, MODULAR, FLOAT)
ORDERED = (EXACT, FLOAT)

PREAMBLE = """B = randint(n, n, -9, 9, 1)
S = B + B' + 20 * n * I
T = tridiag(n, -1, 3, -1)
v = randint(n, 1, 1, 9, 2)
made(X) = 0 * rows(vec(X)) == 0
"""


@dataclass(frozen=True)
class Job:
    claim: str
    size: int
    """The larger n; the other is a tenth of it."""
    power: float
    """Of n, in the work that the claim needs. Exact numbers add their length to it."""
    arithmetics: tuple[str, ...] = ALL
    peer: str = ""
    """The same in NumPy, for float64."""


def made(expression: str, size: int, power: float, arithmetics: tuple[str, ...] = ALL, peer: str = "") -> Job:
    return Job(f"made({expression})", size, power, arithmetics, peer)


LONG = 200_000
JOBS = (
    *(made(one, 10 * LONG, 1) for one in ("eye(n) * v", "zeros(n, n) * v", "ones(n, 1)", "unit(n, 1)", "diag(v) * v", "T * v")),
    made("randn(n, 1, 1)", 5 * LONG, 1),
    made("poisson2d(floor(sqrt(n)))[1, :]", 5 * LONG, 1, ORDERED),
    made("hilbert(n)", 1500, 2, (MODULAR, FLOAT), "1 / (np.arange(n) + np.arange(1, n + 1)[:, None])"),
    made("hilbert(n)", 500, 3, (EXACT,)),
    *(made(one, 1500, 2) for one in ("S", "tril(B)", "triu(B)", "trace(B) + cols(B)", "kron(B, [1, 2])")),
    made("symkron(S, S)", 30, 4),
    made("B * B", 1000, 3, ALL, "B @ B"),
    made("B \\ v", 1000, 3, (MODULAR, FLOAT), "np.linalg.solve(B, v)"),
    made("inv(B)", 700, 3, (MODULAR, FLOAT), "np.linalg.inv(B)"),
    made("det(S / (20 * n))", 1000, 3, (MODULAR, FLOAT), "np.linalg.det(S / (20 * n))"),
    made("ldl(S).L", 1000, 3, (MODULAR, FLOAT), "np.linalg.cholesky(S)"),
    made("chol(S).L", 1000, 3, (FLOAT,), "np.linalg.cholesky(S)"),
    made("pinv(B[:, 1..floor(n / 2)])", 400, 3, (MODULAR, FLOAT), "np.linalg.pinv(B[:, : n // 2])"),
    made("B \\ v", 400, 3, (EXACT,)),
    made("det(B)", 400, 4, (EXACT,)),
    made("inv(B)", 200, 4, (EXACT,)),
    made("ldl(S).L", 100, 5, (EXACT,)),
    made("chol(S).L", 100, 5, (EXACT,)),
    made("pinv(B[:, 1..floor(n / 2)])", 200, 4, (EXACT,)),
    Job("rank(B) == n and isinvertible(B) and samespan(B, B')", 500, 3, (EXACT, MODULAR)),
    Job("rank(B[:, 1..5] * B[1..5, :]) == 5", 500, 2, (EXACT, MODULAR)),
    made("T \\ v", LONG, 1, (MODULAR, FLOAT)),
    made("T \\ v", 2000, 3, (EXACT,)),
    made("norm(v) + norm(v, T) + frobenius(T) + relerr(v, 2 * v)", 5 * LONG, 1, ORDERED),
    made("eigvals(S)", 1000, 3, (FLOAT,), "np.linalg.eigvalsh(S)"),
    made("svdvals(B)", 500, 3, (FLOAT,), "np.linalg.svd(B, compute_uv=False)"),
    made("opnorm(B) + cond(B)", 500, 3, (FLOAT,), "np.linalg.norm(B, 2) + np.linalg.cond(B)"),
    made("sqrtm(S) + logm(S)", 500, 3, (FLOAT,), "[np.linalg.eigh(S) for _ in 'ab']"),
    made("logdet(S)", 1000, 3, (FLOAT,), "np.linalg.slogdet(S)"),
    Job("eigvals(S)[2] > 0 and svdvals(B)[2] > 0", 100, 3, (EXACT,)),
    Job("opnorm(S) > 1 and cond(S) > 1 and logdet(S) > 0", 200, 3, (EXACT,)),
    Job("sqrtm(S)[1, 1] > logm(S)[1, 1]", 60, 3, (EXACT,)),
    Job("cond(T) < 5", 20_000, 1, ORDERED),
    *(made(one, 5 * LONG, 1, ORDERED) for one in ("abs(v)", "floor(v / 2) + ceil(v / 2) + mod(v, 2)")),
    Job("sqrt(k) + exp(1 / k) + log(k) + log10(k) + sin(k) + cos(k) < k + 2 * pi for k in 1..n", 10_000, 1, ORDERED),
    Job("chi2quantile(1 / 2, k) < k for k in 1..n", 1000, 1.5, (FLOAT,)),
    Job("issymmetric(T) and isdiag(diag(v)) and istriu(triu(T)) and istril(tril(T))", LONG, 1),
    Job("isposdef(T) and ispossemidef(T)", LONG, 1, ORDERED),
    Job("isposdef(S) and ispossemidef(S)", 600, 3, ORDERED),
    Job("all(isdefined(1 / k) and ifelse(k > 1, true, not false) for k in 1..n) and any(k == n for k in 1..n)", LONG, 1, (EXACT,)),
    made("sum(v) + mean(v) + first(v)", LONG, 1),
    made("prod(v)", 10_000, 2, (EXACT, MODULAR)),
    made("min(v) + max(v)", LONG, 1, ORDERED),
    made("hcat(B[:, k] for k in 1..n) + vcat(B[k, :] for k in 1..n)", 1000, 2),
    made("[i + j for i in 1..n, j in 1..n]", 500, 2),
    Job("(v - v)[k] == 0 for k in 1..10", 5 * LONG, 1),
    *(
        job
        for run in (
            "cg(T, v, steps = 10).x[10]",
            "steepest(T, v, steps = 4).x[4]",
            "minres(T, v, steps = 10).x[10]",
            "gmres(T, v, steps = 10).x[10]",
            "lsqr(T, v, steps = 10).x[10]",
            "bicgstab(T, v, steps = 4).x[4]",
            "lanczos(T, v, steps = 10).V",
            "arnoldi(T, v, steps = 10).V",
            "condition(T, v, prior = I, policy = greedy, steps = 5).mu[5]",
            "condition(T, v, prior = I, policy = coordinate, steps = 5).mu[5]",
            "condition(T, v, prior = I, policy = random, steps = 5).mu[5]",
            "infer(v, T * v, mean = I, W = T).mean * v",
            "matrix_solver(T, v, model = matrix, mean = I, W = T, steps = 5).x[5]",
            "matrix_solver(T, v, model = inverse, mean = I, W = I, steps = 4).x[4]",
        )
        for job in (made(run, 10_000, 1, (EXACT,)), made(run, LONG, 1, (MODULAR, FLOAT)))
    ),
    made("gaussian(v, S, B[1..5, :], v[1..5]).mean", 1000, 2),
    made("float64(v) + float32(v)", LONG, 1, (EXACT,)),
    Job('audit("cg", T, v, hcat(cg(T, v, steps = 10).x[k] for k in 1..10))', LONG, 1, (FLOAT,)),
)


def lines(line: Callable[[int], str], head: str = "", foot: str = "") -> Callable[[int], str]:
    return lambda n: head + "".join(line(k) + "\n" for k in range(1, n + 1)) + foot


CHAIN = lines(lambda k: f'a{k} = a{k - 1} + 1\ncheck "{k}": a{k} == {k}', "a0 = 0\n")
PLOT = 'line("l", [k, 1 / k] for k in 1..{0}), points("p", [k, k] for k in 1..{0}), band("b", [k, 0, k] for k in 1..{0})'
SAMPLED = "given n in 2..3\ngiven A in spd(n)\ngiven b in vectors(n)\nc = cg(A, b)\n"

# Each is a name, the larger count, and the text of a case. Its work is in proportion to the count, and its report is written.
FILES: tuple[tuple[str, int, Callable[[int], str]], ...] = (
    ("claims on chained definitions", 20_000, CHAIN),
    ("the same in float64", 20_000, lambda n: "arithmetic float64\n" + CHAIN(n).replace("+ 1", "+ 1/2 + 1/2")),
    ("claims that each call det", 5000, lines(lambda k: f'd{k} = det([{k}, 1; 1, 2])\ncheck "{k}": d{k} == {2 * k - 1}')),
    ("failing claims", 5000, lines(lambda k: f'check "{k}": [{k}, 1] == [1, {k + 1}]')),
    ("sequence rules", 20_000, lines(lambda k: f"s{k}[0] = 1\ns{k}[i] = s{k}[i-1] + 1", foot='check "a": s1[3] == 4')),
    ("unknown names", 5000, lines(lambda k: f'known{k} = 1\ncheck "{k}": unknown{k} == 1')),
    ("terms of a sequence", LONG, lambda n: f's[0] = 0\ns[k] = s[k-1] + 1\ncheck "a": s[{n}] == {n}'),
    ("w[k] == 0 in float64", 50_000, lambda n: f'arithmetic float64\nu = ones({n}, 1)\nw = u - u\ncheck "a": w[k] == 0 for k in 1..{n}'),
    ("calls of run", 2000, lambda n: f'check "a": run("part.inc", x = k).y == k + 1 for k in 1..{n}'),
    ("sampled claims", 20, lines(lambda k: f"check \"{k}\": {k} * A * c.x[c.steps] == {k} * b", SAMPLED)),
    ("proofs", 20, lines(lambda k: f"prove \"{k}\": {k} * c.r[i]' * c.r[i+1] == 0 for i in 0..c.steps-1", SAMPLED)),
    ("shown entries", LONG, lambda n: f'show "v": randint({n}, 1, 1, 99, 1) / 7\ncheck "a": 1 == 1'),
    (
        "points of a plot",
        50_000,
        lambda n: f'plot "p": axes("x", "y"), ellipse("e", [0; 0], eye(2)), {PLOT.format(n)}\ncheck "a": 1 == 1',
    ),
)
