import os
import tempfile
from collections.abc import Iterator, Sequence
from unittest.mock import patch

import pandas as pd
import psutil

from benchmarks.timing import Row, faster, race
from gran.studies.paper import problems, sweep


def swept(address: str, found: Sequence[problems.Problem], folds: int) -> pd.DataFrame:
    with (
        tempfile.TemporaryDirectory() as nothing_saved,
        patch.dict(os.environ, GRAN_SCHEDULER=address, GRAN_TRAININGS=nothing_saved),
    ):
        return sweep.run(found, sweep.Protocol(seeds=1), first_folds=folds)


def traffic(address: str, problem: problems.Problem, folds: int) -> int:
    """All bytes on the loopback interface, so other programs should be quiet."""

    def counted() -> int:
        interfaces = psutil.net_io_counters(pernic=True)
        return (interfaces.get("lo") or interfaces["lo0"]).bytes_sent

    before = counted()
    swept(address, [problem], folds)
    return counted() - before


def cluster() -> Iterator[Row]:
    from distributed import LocalCluster

    found, _ = problems.available()
    local = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, **local) as one, LocalCluster(n_workers=2, **local) as two:
        lone, pair = one.scheduler_address, two.scheduler_address
        for address in (lone, pair):  # workers load their libraries
            swept(address, found, 1)
        (slow, expected), (fast, trainings) = race(
            lambda: swept(lone, found, 4), lambda: swept(pair, found, 4), rounds=2
        )
        pd.testing.assert_frame_equal(trainings, expected)
        yield faster(f"{len(trainings):,} trainings, a second Dask worker", fast, slow, "same rows")

        two.close()  # its heartbeats would count
        for problem in problems.available(["f4", "f18"])[0]:
            size = problem.X.nbytes + problem.y.nbytes
            first, all_ten = (traffic(lone, problem, folds) for folds in (1, 10))
            yield (
                f"bytes sent for {problem.source}, ten batches, one worker",
                f"{all_ten / size:.2f}x its size",
                f"{all_ten / 1e6:.1f} MB; each further batch adds {(all_ten - first) / 9e3:.0f} kB",
            )
