import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress

import psutil

from benchmarks.timing import Row


def build(out: str) -> tuple[float, float]:
    """Seconds, and the peak memory of all the build's processes together, in GB."""
    start, peak = time.perf_counter(), 0
    with psutil.Popen(
        [sys.executable, "-m", "gran", "build", "--out", out], stdout=subprocess.DEVNULL
    ) as run:
        while run.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(p.memory_info().rss for p in (run, *run.children(True))))
            time.sleep(0.25)
    assert run.returncode == 0
    return time.perf_counter() - start, peak / 1e9


def book() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as out:
        (cold, memory), (warm, _) = build(out), build(out)
    yield "the whole book, cold", f"{cold / 60:.1f} minutes", f"{memory:.1f} GB at most"
    yield "the book, nothing changed", f"{100 * warm / cold:.1f} % of cold", f"{warm:.1f} s"
