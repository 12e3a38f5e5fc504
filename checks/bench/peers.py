"""The peer python-flint, in exact and in modular arithmetic.

Usage: peers.py WORK A.mtx b.mtx. Prints the CPU seconds of the computation alone, and then one line
for each row of the result: the sum of i times its entry i.
"""

import random
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from flint import fmpq, fmpq_mat, fmpz, fmpz_mat, nmod_mat

Rows = Sequence[Sequence[Any]]
# What is timed returns a function that lists the result, since listing it is no part of the work.
Listing = Callable[[], Rows]


def read_integers(path: str) -> Any:
    """Reads the coordinate files that bench.py writes."""
    _, size, *entries = Path(path).read_text().splitlines()
    rows, cols, _ = map(int, size.split())
    matrix = fmpz_mat(rows, cols)
    for entry in entries:
        i, j, value = map(int, entry.split())
        matrix[i - 1, j - 1] = value
    return matrix


def inner(x: Any, y: Any) -> Any:
    return (x.transpose() * y)[0, 0]


def iterates_and_directions(a: Any, b: Any) -> tuple[list[Any], list[Any]]:
    residual = fmpq_mat(b)
    iterates, directions, rho = [residual * 0], [residual], inner(residual, residual)
    while rho != 0:
        image = a * directions[-1]
        length = rho / inner(directions[-1], image)
        iterates.append(iterates[-1] + directions[-1] * length)
        residual -= image * length
        earlier, rho = rho, inner(residual, residual)
        directions.append(residual + directions[-1] * (rho / earlier))
    return iterates[1:], directions[:-1]


def cg(a: Any, b: Any) -> Listing:
    iterates, _ = iterates_and_directions(a, b)
    return lambda: [x.entries() for x in iterates]


def fraction_free_cg(a: Any, b: Any) -> Listing:
    """The denominators are Hankel determinants known in advance, so no gcd is taken."""
    x, residual, direction = b * 0, b, b
    hankel, shifted = fmpz(1), inner(b, b)
    iterates = []
    while shifted != 0:
        image = a * direction
        next_hankel = inner(direction, image) // hankel
        x = (x * next_hankel + direction * shifted) / hankel
        residual = (residual * next_hankel - image * shifted) / hankel
        next_shifted = inner(residual, residual) // shifted
        direction = (residual * next_hankel + direction * next_shifted) / shifted
        hankel, shifted = next_hankel, next_shifted
        iterates.append((x, hankel))
    return lambda: [[fmpq(entry, below) for entry in x.entries()] for x, below in iterates]


def conditioning(a: Any, b: Any) -> Listing:
    size = a.nrows()
    pattern = [(i, j, a[i, j]) for i in range(size) for j in range(size) if a[i, j] != 0]
    right_side, covariance = fmpq_mat(b), a.inv()
    means = [right_side * 0]
    for iterate in iterates_and_directions(a, b)[0]:
        action = right_side - a * means[-1]
        observed = a * action
        update = covariance * observed
        gain = update / inner(observed, update)
        means.append(means[-1] + gain * (inner(action, right_side) - inner(observed, means[-1])))
        covariance -= gain * update.transpose()
        trace = sum(value * covariance[j, i] for i, j, value in pattern)
        if means[-1] != iterate or trace != size + 1 - len(means):
            raise ArithmeticError("conditioning and CG disagree")
    return lambda: [mean.entries() for mean in means[1:]]


def gram(a: Any, directions: list[Any]) -> Listing:
    stacked = fmpq_mat([p.entries() for p in directions])
    product = stacked * (a * stacked.transpose())
    count = len(directions)
    if any(product[i, j] != 0 for i in range(count) for j in range(count) if i != j):
        raise ArithmeticError("the directions are not conjugate")
    return lambda: [[product[k, k]] for k in range(count)]


def definite(a: Any, _: Any) -> Listing:
    swaps, _, _, upper = a.fflu()
    answer = swaps.is_one() and all(upper[k, k] > 0 for k in range(a.nrows()))
    return lambda: [[int(answer)]]


def all_entries(matrix: Any) -> Listing:
    return lambda: [matrix.transpose().entries()]


def single(value: Any) -> Listing:
    return lambda: [[value]]


WORK: dict[str, Callable[[Any, Any], Listing]] = {
    "cg": cg,
    "expert": fraction_free_cg,
    "cond": conditioning,
    "gram": gram,
    "pd": definite,
    "inv": lambda a, _: all_entries(a.inv()),
    "det": lambda a, _: single(a.det()),
    "rank": lambda a, _: single(a.rank()),
    "solve": lambda a, b: all_entries(a.solve(b)),
    "product": lambda a, _: all_entries(a * a),
}


def modular_products(size: int, count: int) -> tuple[float, Rows]:
    prime = 2**62 - 57
    a = nmod_mat(size, size, [random.randrange(prime) for _ in range(size * size)], prime)
    start = time.process_time()
    products = [a * a for _ in range(count)]
    return time.process_time() - start, [[len(products)]]


def exact_work(work: str, a_path: str, b_path: str) -> tuple[float, Rows]:
    a, b = read_integers(a_path), read_integers(b_path)
    given = iterates_and_directions(a, b)[1] if work == "gram" else b
    start = time.process_time()
    listing = WORK[work](a, given)
    return time.process_time() - start, listing()


def main() -> None:
    work, first, second = sys.argv[1:]
    seconds, rows = modular_products(int(first), int(second)) if work == "modular" else exact_work(work, first, second)
    print(seconds)
    for row in rows:
        print(sum(i * entry for i, entry in enumerate(row, 1)))


if __name__ == "__main__":
    main()
