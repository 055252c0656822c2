"""Whole commands, from the start of Python to the answer, with every core."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import psutil
from sklearn.datasets import load_digits, make_classification, make_friedman1

from benchmarks.timing import Row, faster, race

GRAN = sys.executable, "-P", "-m", "gran"
PLAIN = sys.executable, str(Path(__file__).with_name("plain_scikit_learn.py"))
ON_THE_TABLE = "table.csv", "--target", "y"
ENVIRONMENT = dict(os.environ)  # a Dask cluster later adds a setting that slows malloc


class Run(NamedTuple):
    seconds: float
    memory: float  # of all its processes together at the peak, in GB
    output: bytes


def run(folder: str, *line: str, **variables: str) -> Run:
    start, peak = time.perf_counter(), 0
    options = {"cwd": folder, "env": ENVIRONMENT | variables, "stderr": subprocess.DEVNULL}
    with tempfile.TemporaryFile() as output:
        command = psutil.Popen(line, stdout=output, **options)
        while command.poll() is None:
            with suppress(psutil.NoSuchProcess, psutil.TimeoutExpired):
                family = command, *command.children(recursive=True)
                peak = max(peak, sum(process.memory_info().rss for process in family))
                command.wait(0.25)
        assert command.returncode == 0, line
        output.seek(0)
        return Run(time.perf_counter() - start, peak / 1e9, output.read())


def save(folder: str, X: np.ndarray, y: np.ndarray) -> None:
    table = pd.DataFrame(X).add_prefix("x").assign(y=y)
    table.to_csv(Path(folder, "table.csv"), index=False, float_format="%.6g")


def labelled(rows: int, columns: int, classes: int = 2) -> tuple[np.ndarray, np.ndarray]:
    return make_classification(rows, columns, n_informative=8, n_classes=classes, random_state=0)


def logged(rows: int, columns: int) -> tuple[np.ndarray, np.ndarray]:
    return make_friedman1(rows, columns, noise=0.5, random_state=0)


def difficulty() -> Iterator[Row]:
    """Ours also computes GC, a learning curve, each column's signal and the suspect labels."""
    tables = {
        "1,000 x 30": labelled(1000, 30),
        "1,000 x 30 in 4 classes": labelled(1000, 30, 4),
        "1,000 digits": [part[:1000] for part in load_digits(return_X_y=True)],
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, table in tables.items():
            save(folder, *table)
            (ours, answer), *peers = race(
                partial(run, folder, *GRAN, "complexity", *ON_THE_TABLE, "--json"),
                partial(run, folder, *PLAIN, "table.csv"),
                partial(run, folder, *PLAIN, "table.csv", OMP_NUM_THREADS="1"),  # often faster
                rounds=3,
            )
            theirs, expected = min(peers)
            score, plain = json.loads(answer.output)["score"], float(expected.output)
            assert score >= plain - 0.02
            check = f"accuracy {score:.1%} against {plain:.1%}"
            yield faster(f"gran complexity, {name}, against scikit-learn", ours, theirs, check)


def reports() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        for command, table in (("allocate", logged(500, 10)), ("complexity", labelled(1000, 30))):
            save(folder, *table)
            plain = partial(run, folder, *GRAN, command, *ON_THE_TABLE)
            (without, _), (ours, _) = race(plain, partial(plain, "--report", command), rounds=2)
            job = "gran {}, {:,} x {}, --report against none".format(command, *table[0].shape)
            yield job, f"{ours / without:.2f}x time", f"{ours:.1f} s against {without:.1f} s"


def large() -> Iterator[Row]:
    """Each against the same command on a hundredth of the rows."""
    with tempfile.TemporaryDirectory() as folder:
        for command, make in (("allocate", logged), ("complexity", labelled)):
            runs = []
            for rows in (1000, 100_000):
                save(folder, *make(rows, 30))
                runs.append(run(folder, *GRAN, command, *ON_THE_TABLE))
            few, many = runs
            yield (
                f"gran {command}, 100,000 x 30, against 1,000 rows",
                f"{many.seconds / few.seconds:.1f}x time",
                f"{many.seconds:.0f} s against {few.seconds:.0f} s; {many.memory:.1f} GB at most",
            )


def book() -> Iterator[Row]:
    """The first build compiles the kernels too, as after installing."""
    with tempfile.TemporaryDirectory() as folder:
        code = str(Path(folder, "code"))
        cold, warm = (run(folder, *GRAN, "build", NUMBA_CACHE_DIR=code) for _ in range(2))
    yield (
        "gran build, nothing changed, against cold",
        f"{100 * warm.seconds / cold.seconds:.1f} % of the time",
        f"{warm.seconds:.1f} s against {cold.seconds / 60:.1f} min; {cold.memory:.1f} GB at most",
    )
