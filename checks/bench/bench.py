"""Times `parseval check` beside the fastest peer, confirms that both got the same values, and prints the ratios.

Ratios are CPU time on one core: our whole process against the peer's computation alone.
Needs python-flint, NumPy and SciPy in this Python, and gp on the path.
"""

import argparse
import contextlib
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

import numpy
from workloads import BALL_CASES, BALL_ROWS, CASES, FACTORIZATIONS, FLOAT_CG, FLOAT_DENSE, FLOAT_OWN_CG, LEMMA, PREAMBLE, ROWS
from workloads import Row, system, write_matrix

HERE = Path(__file__).resolve().parent
ONE_THREAD = {**os.environ, "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
DATA = Path(os.environ.get("PARSEVAL_DATA", HERE / "../../../shared/data")).resolve()
PATIENCE_FOR_BALLS = 120
LEVELS = ("plain", "avx2", "avx512")
PeerResult = tuple[float, list[str]]


class Bench:
    def __init__(self, program: Path, folder: Path, seed: int) -> None:
        self.program, self.folder, self.seed = program, folder, seed
        self.notes: list[str] = []
        self.peer_results: dict[tuple[str, str, int], dict[str, PeerResult]] = {}

    def check(self, text: str, *options: str, jobs: int = 1) -> tuple[float, float]:
        """The least CPU and wall seconds of a few runs. A claim that does not pass ends the benchmark."""
        case = self.folder / "bench.case"
        case.write_text(text + "\n")
        runs: list[tuple[float, float]] = []
        while len(runs) < 2 or (len(runs) < 7 and sum(wall for _, wall in runs) < 2):
            before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
            run = subprocess.run([self.program, "check", case, "--jobs", str(jobs), *options], capture_output=True, text=True)
            wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
            if run.returncode != 0:
                sys.exit(f"Parseval and its peer disagree:\n{run.stdout}{run.stderr}")
            runs.append((after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, wall))
        return min(cpu for cpu, _ in runs), min(wall for _, wall in runs)

    def peer(self, name: str, work: str, first: str, second: str, patience: float | None = None) -> PeerResult:
        command = [sys.executable, str(HERE / "peers.py"), work, first, second]
        if name == "pari":
            command = ["gp", "-q", "-f", "-D", "nbthreads=1", "-D", "parisize=2G", "-D", "parisizemax=12G", str(HERE / "peer.gp")]
        environment = {**ONE_THREAD, "WORK": work, "A_MTX": first, "B_MTX": second}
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
        ours = self.check(text + CASES[row.case or row.work])[0]
        if row.work == "gram":
            ours -= self.check(text + CASES["before-gram"])[0]
        print_row(row.name, f"{row.system} {size}", ours, fastest, seconds, row.target)
        if row.target == 1:  # These take so little that starting and reading the files weigh on them.
            self.notes.append(
                f"{row.name} {size}: of that, starting and reading take {self.check(text + CASES['reading'])[0]:.3f} s"
            )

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
            output = subprocess.run(command, env=ONE_THREAD, capture_output=True, text=True, check=True, timeout=PATIENCE_FOR_BALLS)
        except subprocess.TimeoutExpired:
            ours = self.check(text + "low = 1\nhigh = 1e99")[0]
            print(f"| {work} | {name} | {ours:.3f} | no answer in {PATIENCE_FOR_BALLS} arb | | |", flush=True)
            return
        seconds, bits, low, high = output.stdout.split()
        ours = self.check(text + f"low = {low} * (1 - 1e-6)\nhigh = {high} * (1 + 1e-6)")[0]
        print_row(work, name, ours, f"arb, {bits} bits", float(seconds), target)

    def float_row(self) -> None:
        seconds, (residual,) = min(self.peer("flint", "scipy", "1000", "200") for _ in range(2))
        built_in, own = (self.check(case.format(expected=residual), "--memory", "600")[0] for case in (FLOAT_CG, FLOAT_OWN_CG))
        print_row("float64", "poisson 1000", built_in, "scipy", seconds, 2)
        self.notes.append(f"float64 CG as a user's sequences, in 600 MiB: {own:.3f} s, {own / built_in:.2f} times the built-in's")

    def kernel_levels(self) -> None:
        """Every level up to the one in use."""
        best = subprocess.run([self.program, "--kernels"], capture_output=True, text=True, check=True).stdout.strip()
        self.prepare("dense", 60)
        exact = PREAMBLE + "m = 60\nabove[1] = 0\nbelow[1] = 1\n" + CASES["before-gram"]
        floats = FLOAT_CG.replace("== {expected} within 1e-6", "< 1e9")
        for level in LEVELS[: LEVELS.index(best) + 1]:
            with mock.patch.dict(os.environ, PARSEVAL_KERNELS=level):
                print(f"{level}: exact CG, dense 60, {self.check(exact)[0]:.3f} s; float64 CG {self.check(floats)[0]:.3f} s")

    def without_peer(self) -> None:
        trials = 100_000
        print(f"trials of the false lemma: {trials / self.check(LEMMA, '--trials', str(trials))[0]:,.0f} a second")
        small = (HERE / "../../cases/systems/two-by-two.case").resolve()
        print(f"the 2×2, from start to exit: {1000 * self.check(f'include {quoted(small)}')[1]:.1f} ms")
        definite = 'B = randint(1000, 1000, -9, 9, 1)\ncheck "definite": isposdef(B\' * B + I)'
        print(f"isposdef, dense 1000, with making the matrix: {self.check(definite)[0]:.2f} s")
        for name, claim in FACTORIZATIONS.items():
            print(f"float64 {name}, dense 1500, with making the matrix: {self.check(FLOAT_DENSE + claim)[0]:.2f} s")
        modular = "arithmetic modular\nA = tridiag(10000, -1, 2, -1)\nb = randint(10000, 1, -9, 9, 1)\n"
        modular += 'check "solved": A * cg(A, b).x[10000] == b'
        print(f"modular CG to the end, chain 10000: {self.check(modular)[0]:.2f} s")
        self.prepare("dense", 80)
        one_run = PREAMBLE + "m = 80\nabove[1] = 0\nbelow[1] = 1\n" + CASES["before-gram"]
        for name, text, options in (
            ("one exact run, dense 80", one_run, ()),
            ("trials", LEMMA, ("--trials", str(trials))),
            ("the shipped cases", 'check "one": 1 == 1', (str(HERE / "../../cases"),)),
        ):
            print(f"two cores against one, {name}: {self.check(text, *options)[1] / self.check(text, *options, jobs=2)[1]:.2f}×")


def quoted(path: Path) -> str:
    return '"' + str(path).replace("\\", "\\\\").replace('"', '\\"') + '"'


def print_row(name: str, size: str, ours: float, peer: str, theirs: float, target: float) -> None:
    ratio = theirs / ours
    goal = f"{target:g}×" + ("" if ratio >= target else ", missed")
    print(f"| {name} | {size} | {ours:.3f} | {theirs:.3f} {peer} | {ratio:.{1 if ratio >= 2 else 2}f}× | {goal} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="the rows to run, such as cg, balls, float64, kernels or other; all by default")
    parser.add_argument("--program", type=Path, default=HERE / "../../build/parseval")
    parser.add_argument("--quick", action="store_true", help="only the smallest size of each row")
    parser.add_argument("--seed", type=int, default=1, help="chooses the matrices")
    arguments = parser.parse_args()
    wanted = set(arguments.names) or {row.name for row in ROWS} | {"balls", "float64", "kernels", "other"}
    print("| Work | System | Parseval, s | Fastest peer, s | Ratio | Goal |\n| --- | --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments.program.resolve(), Path(folder), arguments.seed)
        for row in ROWS:
            for size in row.sizes[: 1 if arguments.quick else None] if row.name in wanted else ():
                bench.exact_row(row, size)
        for ball_row in BALL_ROWS if "balls" in wanted else ():
            bench.ball_row(*ball_row)
        if "float64" in wanted:
            bench.float_row()
        print("", *bench.notes, sep="\n")
        if "kernels" in wanted:
            bench.kernel_levels()
        if "other" in wanted:
            bench.without_peer()


if __name__ == "__main__":
    main()
