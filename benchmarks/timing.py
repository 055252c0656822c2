import time
from collections.abc import Callable
from typing import Any

Row = tuple[str, str, str]  # what is compared, the ratio, and what was measured


def race(*jobs: Callable[[], Any], rounds: int = 5) -> list[tuple[float, Any]]:
    """Each job's best time and its result. Jobs take turns, so a busy spell hits them alike."""
    times: list[list[float]] = [[] for _ in jobs]
    results = [None] * len(jobs)
    for _ in range(rounds):
        for k, job in enumerate(jobs):
            start = time.perf_counter()
            results[k] = job()
            times[k].append(time.perf_counter() - start)
    return list(zip(map(min, times), results, strict=True))


def faster(name: str, ours: float, theirs: float, check: str) -> Row:
    return name, f"{theirs / ours:.1f}x faster", f"{ours:.3g} s against {theirs:.3g} s; {check}"
