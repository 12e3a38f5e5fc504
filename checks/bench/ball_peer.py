"""The peer for certified inequalities: python-flint's Arb, at the least precision that suffices.

Usage: ball_peer.py WORK MATRIX RIGHT_SIDE STEPS. Prints the CPU seconds of the one computation at that precision,
the precision, and the ends of a value to compare.
"""

import math
import sys
import time
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy
from flint import arb, arb_mat, ctx

Entries = dict[tuple[int, int], Fraction]


def read(path: Path) -> tuple[int, Entries]:
    if path.suffix == ".npy":
        dense = numpy.load(path)
        return len(dense), {place: Fraction(float(value)) for place, value in numpy.ndenumerate(dense)}
    banner, *lines = path.read_text().splitlines()
    size, *rows = [line.split() for line in lines if not line.startswith("%")]
    entries = {(int(i) - 1, int(j) - 1): Fraction(value) for i, j, value in rows}
    return int(size[0]), entries | ({(j, i): value for (i, j), value in entries.items()} if "symmetric" in banner else {})


class System:
    """The matrix is scaled to whole numbers, which are short and exact balls. That changes no claim."""

    def __init__(self, path: Path, right_side: Path) -> None:
        self.size, entries = read(path)
        self.unit = math.lcm(*(value.denominator for value in entries.values()))
        self.rows: list[list[tuple[int, Any]]] = [[] for _ in range(self.size)]
        for (i, j), value in entries.items():
            self.rows[i].append((j, arb(int(value * self.unit))))
        self.is_dense = 4 * len(entries) > self.size**2
        if self.size <= 500:
            self.dense = arb_mat([[int(entries.get((i, j), 0) * self.unit) for j in range(self.size)] for i in range(self.size)])
        self.b = arb_mat(numpy.load(right_side).tolist())

    def times(self, x: Any) -> Any:
        """Arb has no sparse matrices."""
        if self.is_dense:
            return self.dense * x
        entries = x.entries()
        return arb_mat(self.size, 1, [sum([value * entries[j] for j, value in row]) for row in self.rows])


def inner(x: Any, y: Any) -> Any:
    return (x.transpose() * y)[0, 0]


def conjugate_gradients(system: System, steps: int) -> list[tuple[Any, Any]]:
    """Each step's length and iterate, for as long as the length is positive for certain."""
    x, r, p, rho = system.b * 0, system.b, system.b, inner(system.b, system.b)
    taken = []
    for _ in range(steps):
        image = system.times(p)
        alpha = rho / inner(p, image)
        if not alpha > 0:
            break
        x, r = x + p * alpha, r - image * alpha
        earlier, rho = rho, inner(r, r)
        p = r + p * (rho / earlier)
        taken.append((alpha, x))
    return taken


def lengths(system: System, steps: int) -> Any:
    taken = conjugate_gradients(system, steps)
    return taken[-1][0] * system.unit if len(taken) == steps else None


def solve(system: System, _: int) -> Any:
    energy = inner(system.b, system.dense.solve(system.b, nonstop=True)) * system.unit
    return energy if energy > 0 else None


def condition(system: System, _: int) -> Any:
    values = [value.real for value in system.dense.eig(multiple=True, nonstop=True)]
    ratio = max(values, key=arb.mid) / min(values, key=arb.mid)
    return ratio if ratio > 0 else None


def bound(system: System, steps: int) -> Any:
    kappa = condition(system, 0)
    if kappa is None:
        return None
    solution = system.dense.solve(system.b, nonstop=True)
    iterates = [system.b * 0] + [x for _, x in conjugate_gradients(system, steps)]
    errors = [inner(solution - x, system.times(solution - x)).sqrt() for x in iterates]
    rate = (kappa.sqrt() - 1) / (kappa.sqrt() + 1)
    return kappa if len(errors) > steps and all(error <= 2 * rate**k * errors[0] for k, error in enumerate(errors)) else None


WORK: dict[str, Callable[[System, int], Any]] = {"lengths": lengths, "solve": solve, "cond": condition, "bound": bound}


def main() -> None:
    work, system, steps = WORK[sys.argv[1]], System(Path(sys.argv[2]), Path(sys.argv[3])), int(sys.argv[4])

    def timed(bits: int) -> tuple[float, Any]:
        ctx.prec, start = bits, time.process_time()
        value = work(system, steps)
        return time.process_time() - start, value

    too_few, enough = 0, 64
    while (best := timed(enough))[1] is None:
        too_few, enough = enough, 2 * enough
    while enough - too_few > max(64, enough // 8):
        middle = (too_few + enough) // 2
        if (result := timed(middle))[1] is None:
            too_few = middle
        else:
            best, enough = result, middle
    print(best[0], enough, float(best[1].lower()), float(best[1].upper()))


if __name__ == "__main__":
    main()
