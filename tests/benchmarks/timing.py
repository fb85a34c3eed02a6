"""Clocks and made-up data for the benchmarks."""

import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.datasets import make_classification

TRACER = str(Path(sys.executable).with_name("tracer"))
# A child inherits its parent's peak memory, so a bare Python starts each command and measures it.
_LAUNCHER = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0), (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print(time.perf_counter() - start, usage.ru_maxrss / 1024, os.waitstatus_to_exitcode(status))
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def process(*command, runs=5):
    """The median over whole processes."""
    costs = []
    for _ in range(runs):
        report = subprocess.check_output([sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)], text=True)
        seconds, megabytes, status = map(float, report.split())
        if status not in (0, 1):
            raise RuntimeError(f"{command} failed")
        costs.append((seconds, megabytes))
    return Cost(*map(statistics.median, zip(*costs)))


def command(line, runs=5):
    return process(TRACER, *line.split(), runs=runs)


def call(job, runs=5):
    """The median in this process, after one call to warm up."""
    times = []
    for _ in range(runs + 1):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])


def data(rows, columns, seed=2027):
    return make_classification(
        rows, columns, n_informative=max(2, columns // 2), n_redundant=0, flip_y=0.05, random_state=seed
    )


def table(rows, columns, digits=6):
    x, y = data(rows, columns)
    name = f"{rows}x{columns}.csv"
    header = ",".join([*(f"f{i}" for i in range(columns)), "class"])
    np.savetxt(name, np.column_stack([x, y]), f"%.{digits}g", ",", header=header, comments="")
    return name


def shown(seconds):
    return (
        f"{seconds * 1000:.0f} ms"
        if 0.01 <= seconds < 1
        else f"{seconds * 1000:.1f} ms"
        if seconds < 1
        else f"{seconds:.1f} s"
    )
