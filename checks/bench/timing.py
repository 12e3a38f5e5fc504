"""CPU seconds on one core."""

import os
import resource
import time
from collections.abc import Callable

# Before NumPy is imported, here or in a peer.
os.environ |= {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


def cpu_seconds() -> float:
    """Of this process, and of those that it has waited for."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def seconds_of(work: Callable[[], object], patience: float = 3, clock: Callable[[], float] = cpu_seconds) -> float:
    """The least of up to seven runs, which end once they have taken `patience` seconds together."""
    runs: list[float] = []
    while not runs or (len(runs) < 7 and sum(runs) < patience):
        start = clock()
        work()
        runs.append(clock() - start)
    return min(runs)
