import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import psutil

from benchmarks.timing import Row, race


def run_gran(folder: Path, *words: str) -> tuple[float, float]:
    """Seconds, and the peak memory of all its processes together, in GB.

    Machine code is kept in `folder`, so the first command that is given one compiles the kernels.
    """
    environment = os.environ | {"NUMBA_CACHE_DIR": str(folder / "code")}
    line = [sys.executable, "-P", "-m", "gran", *words]
    start, peak = time.perf_counter(), 0
    with psutil.Popen(line, cwd=folder, env=environment, stdout=subprocess.DEVNULL) as run:
        while run.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(p.memory_info().rss for p in (run, *run.children(True))))
            time.sleep(0.25)
    assert run.returncode == 0
    return time.perf_counter() - start, peak / 1e9


def book() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        (cold, memory), (warm, _) = (run_gran(Path(folder), "build") for _ in range(2))
    times = f"{warm:.1f} s against {cold / 60:.1f} minutes; {memory:.1f} GB at most"
    yield "the book, nothing changed, against cold", f"{100 * warm / cold:.1f} % of the time", times


def reports() -> Iterator[Row]:
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.uniform(1, 2, (500, 5)), columns=list("abcde"))
    table["y"] = table.eval("a * b + c / d") + rng.normal(0, 0.05, 500)
    tables = {"allocate": table, "complexity": table.assign(y=table["y"] > 3.3)}
    with tempfile.TemporaryDirectory() as name:
        for command, rows in tables.items():
            rows.to_csv(Path(name, "table.csv"), index=False)
            plain = partial(run_gran, Path(name), command, "table.csv", "--target", "y")
            (without, _), (ours, _) = race(plain, partial(plain, "--report", command), rounds=3)
            job = f"gran {command}, 500 rows, with --report against without"
            yield job, f"{ours / without:.2f}x time", f"{ours:.1f} s against {without:.1f} s"
