"""Times `parseval check` beside the fastest peer, confirms that both got the same values, and prints the ratios.

Ratios are CPU time on one core: our whole process against the peer's computation alone, unless a row says otherwise.
Needs python-flint, NumPy and SciPy in this Python, and gp on the path.
"""

import argparse
import contextlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from unittest import mock

from timing import cpu_seconds, seconds_of  # First, since it keeps NumPy to one thread.

import numpy
import scipy.sparse.linalg
from sweep import sweep
from workloads import BALL_CASES, BALL_ROWS, CASES, DENSE_FLOATS, FLOAT_CG, HEREDITARY, LEMMA, OWN_CG, PREAMBLE, ROWS
from workloads import Row, sparse_system, system, write_matrix

HERE = Path(__file__).resolve().parent
DATA = Path(os.environ.get("PARSEVAL_DATA", HERE / "../../../shared/data")).resolve()
PATIENCE_FOR_BALLS = 120
REAL_MATRICES = ("mesh1e1_conv.mtx", "bcsstk01_conv.mtx")
PeerResult = tuple[float, list[str]]


class Bench:
    def __init__(self, program: Path, folder: Path, seed: int) -> None:
        self.program, self.folder, self.seed = program, folder, seed
        self.notes: list[str] = []
        best = subprocess.run([program, "--kernels"], capture_output=True, text=True, check=True).stdout.strip()
        self.levels = ["avx2", "avx512"] if best == "avx512" else [best]
        self.peer_results: dict[tuple[str, str, int], dict[str, PeerResult]] = {}

    def check(self, text: str, *options: str, jobs: int = 1, clock: Callable[[], float] = cpu_seconds, in_balls: bool = False) -> float:
        """The least seconds of a few runs. A claim that does not pass, or not in the way that it is timed for, ends the benchmark."""
        case = self.folder / "bench.case"
        case.write_text(text + "\n")

        def run() -> None:
            done = subprocess.run([self.program, "check", case, "--jobs", str(jobs), *options], capture_output=True, text=True)
            if done.returncode != 0 or (", decided " in done.stdout and not in_balls):
                sys.exit(f"Parseval and its peer disagree, or did different work:\n{done.stdout}{done.stderr}")

        return seconds_of(run, clock=clock)

    def at_each_level(self, text: str, *options: str, in_balls: bool = False) -> list[float]:
        def at(level: str) -> float:
            with mock.patch.dict(os.environ, PARSEVAL_KERNELS=level):
                return self.check(text, *options, in_balls=in_balls)

        return [at(level) for level in self.levels]

    def peer(self, name: str, work: str, first: str, second: str, patience: float | None = None) -> PeerResult:
        command = [sys.executable, str(HERE / "peers.py"), work, first, second]
        if name == "pari":
            command = ["gp", "-q", "-f", "-D", "nbthreads=1", "-D", "parisize=2G", "-D", "parisizemax=12G", str(HERE / "peer.gp")]
        environment = {**os.environ, "WORK": work, "A_MTX": first, "B_MTX": second}
        output = subprocess.run(
            command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=True, timeout=patience
        )
        seconds, *digests = output.stdout.split()
        return float(seconds), digests

    def peers(self, row: Row) -> dict[str, PeerResult]:
        """A peer is stopped once it has run clearly longer than the one before it, since it cannot be the fastest."""
        results: dict[str, PeerResult] = {}
        patience = None
        for name in row.peers:
            start = time.perf_counter()
            with contextlib.suppress(subprocess.TimeoutExpired):
                results[name] = self.peer(name, row.work, str(self.folder / "A.mtx"), str(self.folder / "b.mtx"), patience)
            patience = 1.1 * (time.perf_counter() - start) + 3
        return results

    def prepare(self, kind: str, size: int, entries_read: bool = False) -> None:
        n, a, b = system(kind, size, self.seed)
        write_matrix(self.folder / "A.mtx", n, n, a)
        write_matrix(self.folder / "b.mtx", n, 1, b)
        numpy.save(self.folder / "weights.npy", numpy.arange(1, (n * n if entries_read else n) + 1))
        # The peers' reading is not timed, so ours is of the format that takes least.
        with open(self.folder / "A.data", "wb") as file:
            if kind == "dense":
                numpy.save(file, numpy.array([[a[i, j] for j in range(n)] for i in range(n)]))
            else:
                file.write((self.folder / "A.mtx").read_bytes())

    def exact_row(self, row: Row, size: int) -> None:
        self.prepare(row.system, size, row.work in ("inv", "product"))
        key = (row.work, row.system, size)
        if key not in self.peer_results:
            self.peer_results[key] = self.peers(row)
        results = self.peer_results[key]
        fastest = min(results, key=lambda name: results[name][0])
        seconds, digests = results[fastest]
        if any(other != digests for _, other in results.values()):
            sys.exit(f"the peers disagree on {row.name}")
        text = PREAMBLE + f"m = {len(digests)}\n"
        for k, digest in enumerate(digests, 1):
            above, _, below = digest.partition("/")
            text += f"above[{k}] = {above}\nbelow[{k}] = {below or 1}\n"
        ours = self.at_each_level(text + CASES[row.case or row.work])
        if row.work == "gram":
            ours = [whole - run for whole, run in zip(ours, self.at_each_level(text + CASES["before-gram"]))]
        print_row(row.name, f"{row.system} {size}", ours, fastest, seconds, row.target)

    def matrix_for_balls(self, name: str) -> tuple[Path, int]:
        """With its size. The kernel is Gaussian, on points in space, with a jitter of 1e-6."""
        if name.endswith(".mtx"):
            path = DATA / "matrices" / name
            return path, int(next(line for line in path.read_text().splitlines() if line[0] != "%").split()[0])
        kind, size = name.split()
        if kind == "poisson":
            self.prepare(kind, int(size))
            return self.folder / "A.mtx", int(size) ** 2
        points = numpy.random.default_rng(self.seed).normal(size=(int(size), 3))
        squares = ((points[:, None] - points[None]) ** 2).sum(axis=2)
        numpy.save(self.folder / "A.npy", numpy.exp(-squares / 2) + 1e-6 * numpy.eye(int(size)))
        return self.folder / "A.npy", int(size)

    def ball_row(self, work: str, name: str, steps: int, target: float) -> None:
        if name.endswith(".mtx") and not DATA.is_dir():
            self.notes.append(f"SKIPPED: {work} on {name} needs the public data; set PARSEVAL_DATA")
            return
        matrix, size = self.matrix_for_balls(name)
        numpy.save(self.folder / "b.npy", numpy.random.default_rng(self.seed).integers(-9, 10, (size, 1)))
        text = f'A = load({quoted(matrix)})\nb = load("b.npy")\nm = {steps}\n{BALL_CASES[work]}\n'
        command = [sys.executable, str(HERE / "ball_peer.py"), work, str(matrix), str(self.folder / "b.npy"), str(steps)]
        try:
            output = subprocess.run(command, capture_output=True, text=True, check=True, timeout=PATIENCE_FOR_BALLS)
        except subprocess.TimeoutExpired:
            ours = self.check(text + "low = 1\nhigh = 1e99", in_balls=True)
            print(f"| {work} | {name} | {ours:.3f} | no answer in {PATIENCE_FOR_BALLS} arb | | |", flush=True)
            return
        seconds, bits, low, high = output.stdout.split()
        ours = self.check(text + f"low = {low} * (1 - 1e-6)\nhigh = {high} * (1 + 1e-6)", in_balls=True)
        print_row(work, name, [ours], f"arb, {bits} bits", float(seconds), target)

    def float_cg_row(self, kind: str) -> None:
        a, b = sparse_system(kind, self.seed)
        scipy.sparse.save_npz(self.folder / "A.npz", a, compressed=False)
        numpy.save(self.folder / "b.npy", b)
        ends = []
        seconds = seconds_of(lambda: ends.append(scipy.sparse.linalg.cg(a, b, maxiter=200, rtol=0, atol=0)[0]), patience=8)
        case = FLOAT_CG.format(expected=b @ ends[0])
        reading = self.check(case[: case.index("check")] + 'check "read": rows(A) == rows(b)')
        ours = self.at_each_level(case, "--memory", "1000")
        print_row("float64 cg", kind, [whole - reading for whole in ours], "scipy", seconds, 2)
        own = self.check(case.replace("cg(A, b, steps = 200).x", "x") + OWN_CG, "--memory", "1000")
        self.notes.append(f"float64 cg, {kind}: reading takes {reading:.2f} s more; as sequences {own / ours[-1]:.2f} times as long")

    def dense_float_rows(self) -> None:
        b = numpy.random.default_rng(self.seed).normal(size=(1500, 1500))
        names = {"B": b, "S": b + b.T + 200 * numpy.eye(1500)}
        for name, value in names.items():
            numpy.save(self.folder / f"{name}.npy", value)
        for work, (expression, peer) in DENSE_FLOATS.items():
            text = 'arithmetic float64\nB = load("B.npy")\nS = load("S.npy")\n'
            text += f'check "a": {expression} == {peer(**names)} within 1e-6'
            print_row(f"float64 {work}", "dense 1500", self.at_each_level(text), "openblas", seconds_of(lambda: peer(**names)), 0.2)

    def modular_row(self) -> None:
        """Two products for each of three primes."""
        seconds, _ = self.peer("flint", "modular", "800", "6")
        text = "arithmetic modular\nA = randint(800, 800, -99, 99, 1) / 7\nB = randint(800, 800, -99, 99, 2) / 11\n"
        print_row("modular product", "dense 800", self.at_each_level(text + "check \"a\": (A * B)' == B' * A'"), "flint", seconds, 1)

    def on_real_matrices(self) -> None:
        if not DATA.is_dir():
            return print("SKIPPED: the figures on real matrices need the public data; set PARSEVAL_DATA")
        mesh, stiffness = (f"A = load({quoted(DATA / 'matrices' / name)})\nb = ones(48, 1)\n" for name in REAL_MATRICES)
        one_run = self.check(mesh + 'check "a": A * cg(A, b).x[48] == b')
        print(f"matrix_solver on mesh1e1, every mean definite: {self.check(mesh + HEREDITARY, in_balls=True) / one_run:.1f} exact CG runs")
        five = quoted(HERE / "../../cases/systems/five-identities.inc")
        print(f"the five identities on bcsstk01: {self.check(f'{stiffness}include {five}', in_balls=True):.1f} s")

    def without_peer(self) -> None:
        trials = 100_000
        print(f"trials of the false lemma: {trials / self.check(LEMMA, '--trials', str(trials)):,.0f} a second")
        small = (HERE / "../../cases/systems/two-by-two.case").resolve()
        print(f"the 2×2, from start to exit: {1000 * self.check(f'include {quoted(small)}', clock=time.perf_counter):.1f} ms")
        modular = "arithmetic modular\nA = tridiag(10000, -1, 2, -1)\nb = randint(10000, 1, -9, 9, 1)\n"
        modular += 'check "solved": A * cg(A, b).x[10000] == b'
        print(f"modular CG to the end, chain 10000: {self.check(modular):.2f} s")
        self.prepare("dense", 80)
        one_run = PREAMBLE + "m = 80\nabove[1] = 0\nbelow[1] = 1\n" + CASES["before-gram"]
        for name, text, options in (("one exact run, dense 80", one_run, ()), ("trials", LEMMA, ("--trials", str(trials)))):
            one, two = (self.check(text, *options, jobs=jobs, clock=time.perf_counter) for jobs in (1, 2))
            print(f"two cores against one, {name}: {one / two:.2f}×")
        self.on_real_matrices()


def quoted(path: Path) -> str:
    return '"' + str(path).replace("\\", "\\\\").replace('"', '\\"') + '"'


def print_row(name: str, size: str, ours: list[float], peer: str, theirs: float, target: float) -> None:
    """The goal is for the first level, which is that of an ordinary processor."""
    times = "; ".join(f"{seconds:.3f}" for seconds in ours)
    ratios = "; ".join(f"{theirs / seconds:.{1 if theirs >= 2 * seconds else 2}f}×" for seconds in ours)
    goal = f"{target:g}×" + ("" if theirs / ours[0] >= target else ", missed")
    print(f"| {name} | {size} | {times} | {theirs:.3f} {peer} | {ratios} | {goal} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="the rows to run, such as cg, balls, float64, modular, other or sweep; all by default")
    parser.add_argument("--program", type=Path, default=HERE / "../../build/parseval")
    parser.add_argument("--quick", action="store_true", help="only the smallest size of each row")
    parser.add_argument("--seed", type=int, default=1, help="chooses the matrices")
    arguments = parser.parse_args()
    wanted = set(arguments.names) or {row.name for row in ROWS} | {"balls", "float64", "modular", "other", "sweep"}
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments.program.resolve(), Path(folder), arguments.seed)
        print(f"| Work | System | Parseval, s | Fastest peer, s | Ratio, with {'; '.join(bench.levels)} | Goal |\n{'| --- ' * 6}|")
        for row in ROWS:
            for size in row.sizes[: 1 if arguments.quick else None] if row.name in wanted else ():
                bench.exact_row(row, size)
        for ball_row in BALL_ROWS if "balls" in wanted else ():
            bench.ball_row(*ball_row)
        if "float64" in wanted:
            for kind in ("stencil", "varying diagonal", "scattered"):
                bench.float_cg_row(kind)
            bench.dense_float_rows()
        if "modular" in wanted:
            bench.modular_row()
        print("", *bench.notes, sep="\n")
        if "other" in wanted:
            bench.without_peer()
        if "sweep" in wanted:
            sweep(bench.program, bench.folder)


if __name__ == "__main__":
    main()
