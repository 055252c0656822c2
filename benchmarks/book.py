import io
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import psutil

from benchmarks.timing import Row

ROOT = Path(__file__).parents[1]
FIRST_RELEASE = "a6878c0"


def run_gran(sources: Path, folder: Path, *words: str) -> tuple[float, float]:
    """Seconds, and the peak memory of all its processes together, in GB.

    Machine code is kept in `folder`, so the first command that is given one compiles the kernels.
    """
    environment = os.environ | {"PYTHONPATH": str(sources), "NUMBA_CACHE_DIR": str(folder / "code")}
    line = [sys.executable, "-P", "-m", "gran", *words]
    start, peak = time.perf_counter(), 0
    with psutil.Popen(line, cwd=folder, env=environment, stdout=subprocess.DEVNULL) as run:
        while run.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(p.memory_info().rss for p in (run, *run.children(True))))
            time.sleep(0.25)
    assert run.returncode == 0
    return time.perf_counter() - start, peak / 1e9


def first_release(folder: Path) -> Path:
    packed = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
        archive.extractall(folder / "sources", filter="data")
    return folder / "sources"


def book() -> Iterator[Row]:
    """Beside gran 1.0, whose book has 32 chapters and fewer experiments in them."""
    with tempfile.TemporaryDirectory() as new, tempfile.TemporaryDirectory() as old:
        (cold, memory), (warm, _) = (run_gran(ROOT, Path(new), "build") for _ in range(2))
        before, _ = run_gran(first_release(Path(old)), Path(old), "build")
    times = f"{cold / 60:.1f} against {before / 60:.1f} minutes; {memory:.1f} GB at most"
    yield "the whole book, cold, against gran 1.0's", f"{cold / before:.2f}x time", times
    yield "the book, nothing changed", f"{100 * warm / cold:.1f} % of cold", f"{warm:.1f} s"


def reports() -> Iterator[Row]:
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.uniform(1, 2, (500, 5)), columns=list("abcde"))
    table["y"] = table.eval("a * b + c / d") + rng.normal(0, 0.05, 500)
    tables = {"allocate": table, "complexity": table.assign(y=table["y"] > 3.3)}
    with tempfile.TemporaryDirectory() as new, tempfile.TemporaryDirectory() as old:
        sides = {Path(new): ROOT, Path(old): first_release(Path(old))}
        for command, rows in tables.items():
            rows.to_csv(file := Path(new, f"{command}.csv"), index=False)
            words = command, str(file), "--target", "y", "--report"
            ours, before = np.min(
                [
                    [run_gran(code, at, *words, f"{command}{k}")[0] for at, code in sides.items()]
                    for k in range(3)
                ],
                axis=0,
            )
            name = f"gran {command} --report, 500 rows, against gran 1.0's"
            yield name, f"{ours / before:.2f}x time", f"{ours:.1f} s against {before:.1f} s"
