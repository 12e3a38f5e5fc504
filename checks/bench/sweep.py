"""Times everything at two sizes, ten times apart: through the command line, the library and Python.

A row is out of line if it grows far faster than its work, or is far slower than NumPy.
"""

import gzip
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import scipy.io
import scipy.sparse.linalg
from sweep_jobs import EXACT, FILES, FLOAT, JOBS, PREAMBLE, Job
from timing import seconds_of

# The smaller size fits the caches and the larger does not, so even linear work may take so many times its share.
LEEWAY = 4
SLOWEST_BESIDE_A_PEER = 10
TOO_SHORT_TO_JUDGE = 0.005  # Starting a process varies by as much.
Timer = Callable[[int], float]


class Sweep:
    def __init__(self, program: Path, folder: Path) -> None:
        self.program, self.folder = program, folder
        self.start_up = 0.0
        self.start_up = self.case('check "a": 1 == 1')
        self.out_of_line = 0

    def command(self, *words: str, codes: tuple[int, ...] = (0,), only_exact_numbers: bool = False) -> float:
        def run() -> None:
            done = subprocess.run([self.program, *words, "--jobs", "1"], cwd=self.folder, capture_output=True, text=True)
            if done.returncode not in codes or (only_exact_numbers and ", decided " in done.stdout):
                sys.exit(f"{words} did not do the work that it is timed for:\n{done.stdout[:2000]}{done.stderr[:2000]}")

        return max(seconds_of(run, patience=0.5) - self.start_up, 0)

    def case(self, text: str, *options: str, **expected: Any) -> float:
        (self.folder / "sweep.case").write_text(text + "\n")
        return self.command("check", "sweep.case", *options, **expected)

    def row(self, name: str, way: str, size: int, power: float, timer: Timer, peer: float | None = None) -> None:
        small, large = timer(size // 10), timer(size)
        is_steep = large > LEEWAY * 10**power * max(small, TOO_SHORT_TO_JUDGE)
        is_slow = peer is not None and large > SLOWEST_BESIDE_A_PEER * max(peer, TOO_SHORT_TO_JUDGE)
        self.out_of_line += is_steep or is_slow
        cells = (name, way, f"{size:,}", f"{small:.3f}", f"{large:.3f}", f"n^{power:g}", "" if peer is None else f"{peer:.3f}")
        print("|", " | ".join(cells), "| out of line |" if is_steep or is_slow else "| |", flush=True)

    def built_ins(self, wanted: str) -> None:
        listed = subprocess.run([self.program, "help", "--markdown"], capture_output=True, text=True, check=True).stdout
        used = " ".join([PREAMBLE, "load", *(job.claim for job in JOBS), *(text(1) for _, _, text in FILES)])
        if missing := set(re.findall(r"(?m)^\| `(\w+)", listed)) - set(re.findall(r"\w+", used)):
            sys.exit(f"the sweep has no job for {sorted(missing)}")
        for job in JOBS:
            for arithmetic in job.arithmetics if wanted in job.claim else ():
                peer = numpy_seconds(job) if job.peer and arithmetic == FLOAT else None
                self.row(f"`{job.claim}`", arithmetic, job.size, job.power, partial(self.claim, job, arithmetic), peer)

    def claim(self, job: Job, arithmetic: str, n: int) -> float:
        text = f'arithmetic {arithmetic}\nn = {n}\n{PREAMBLE}check "a": {job.claim}'
        return self.case(text, only_exact_numbers=arithmetic == EXACT and job.claim.startswith("made("))

    def files(self) -> None:
        (self.folder / "part.inc").write_text("y = x + 1\n")
        for name, size, text in FILES:
            codes = (1,) if name.startswith("failing") else (2,) if name.startswith("unknown") else (0,)
            self.row(name, "with a report", size, 1, lambda n: self.case(text(n), "--report", f"{name} {n}", codes=codes))

        def small_files(n: int) -> float:
            (self.folder / str(n)).mkdir()
            for k in range(n):
                (self.folder / f"{n}/{k}.case").write_text(f'check "a": det([{k}, 1; 1, 2]) == {2 * k - 1}\n')
            return self.command("check", str(n), "--report", f"report {n}")

        self.row("small files", "with a report", 3000, 1, small_files)

    def readers(self) -> None:
        def read(name: str, write: Callable[[Path, Any], Any], arithmetic: str, n: int) -> float:
            write(self.folder / name, np.random.default_rng(1).normal(size=(n // 100, 100)))
            return self.case(f'arithmetic {arithmetic}\ncheck "a": cols(load("{name}")) == 100')

        for name, write in writers():
            for arithmetic in (EXACT, FLOAT):
                self.row(f"entries of {name}", arithmetic, 10**6, 1, partial(read, name, write, arithmetic))

    def python(self) -> None:
        sys.path.insert(0, str(self.program.parent / "python"))
        import parseval

        def audit(n: int) -> float:
            A, b, iterates = chain(n, 2), np.random.default_rng(1).normal(size=n), []
            scipy.sparse.linalg.cg(A, b, maxiter=200, callback=lambda x: iterates.append(x.copy()))
            return seconds_of(lambda: parseval.audit("cg", A, b, iterates), patience=0.5)

        def check(n: int) -> float:
            (self.folder / "values.case").write_text("check \"a\": (A * b)' == b' * A\n")
            return seconds_of(partial(parseval.check, self.folder / "values.case", A=chain(n, 3), b=np.ones(n)), patience=0.5)

        self.row("`audit`, 200 steps of CG", "Python", 10**5, 1, audit)
        self.row("`check`, with a sparse matrix", "Python", 10**6, 1, check)

    def library(self) -> None:
        def run(*words: str) -> str:
            return subprocess.run([self.program.parent / "library_bench", *words], capture_output=True, text=True, check=True).stdout

        for line in run().splitlines():
            size, power, name = line.split(" ", 2)
            self.row(name, "library", int(size), float(power), lambda n: float(run(name, str(n))))


def chain(n: int, diagonal: float) -> Any:
    return scipy.sparse.diags([-1.0, diagonal, -1.0], [-1, 0, 1], (n, n), "csr")


def writers() -> Iterator[tuple[str, Callable[[Path, Any], Any]]]:
    def packed(path: Path, x: Any) -> None:
        with gzip.open(path, "wb", compresslevel=1) as file:
            scipy.io.mmwrite(file, x)

    yield "x.mtx", lambda path, x: scipy.io.mmwrite(path, scipy.sparse.coo_matrix(x))
    yield "x.mtx.gz", packed
    yield "x.csv", partial(np.savetxt, delimiter=",")
    yield "x.npy", np.save
    yield "x.npz", lambda path, x: scipy.sparse.save_npz(path, scipy.sparse.csc_matrix(x))
    yield "x.mat", lambda path, x: scipy.io.savemat(path, {"x": x})


def numpy_seconds(job: Job) -> float:
    n = job.size
    B = np.random.default_rng(1).integers(-9, 10, (n, n)).astype(float)
    names = {"np": np, "n": n, "B": B, "S": B + B.T + 20 * n * np.eye(n), "v": np.ones(n)}
    return seconds_of(lambda: eval(job.peer, names), patience=0.5)


def sweep(program: Path, folder: Path) -> None:
    """PARSEVAL_SWEEP keeps only the built-ins' claims that hold its text."""
    print("\n| What | Way | n | At n / 10, s | At n, s | Work | NumPy, s | |\n| --- | --- | --- | --- | --- | --- | --- | --- |")
    timed = Sweep(program, folder)
    wanted = os.environ.get("PARSEVAL_SWEEP", "")
    timed.built_ins(wanted)
    for part in () if wanted else (timed.files, timed.readers, timed.python, timed.library):
        part()
    print(f"\n{timed.out_of_line} rows are out of line")
