"""Run independent pieces of work through joblib or Dask, saving each as it finishes.

A piece is `function(data, *arguments)`. Its seed is among its arguments, so its result depends
on nothing else: not on the worker, the order, or the other pieces.

    GRAN_JOBS        processes to use (default: every core)
    GRAN_SCHEDULER   a Dask scheduler to use instead
"""

import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Any, TypeVar

import joblib
import psutil
from threadpoolctl import threadpool_limits

from gran.studies import cluster, store
from gran.studies.progress import progress

Result = TypeVar("Result")


def run(
    function: Callable[..., Result],
    pieces: Sequence[tuple[Any, ...]],
    label: str,
    *,
    parallel: bool = False,
) -> list[Result]:
    """Results in the order of `pieces`. Only `parallel` work is worth starting processes for."""
    keys = store.keys(function, pieces)
    results = store.load(keys)
    calls: list[cluster.Call] = [
        (partial(_call, index, function, piece[1:]), piece[0])
        for index, piece in enumerate(pieces)
        if index not in results
    ]
    if calls:
        if address := os.environ.get("GRAN_SCHEDULER"):
            finished = cluster.run(address, calls)
        else:
            finished = _run_here(calls, int(os.environ.get("GRAN_JOBS", -1)) if parallel else 1)
        for index, result in progress(finished, label, len(calls)):
            results[index] = result
            if keys:
                store.save(keys[index], result)
    return [results[index] for index in range(len(pieces))]


def _run_here(calls: list[cluster.Call], jobs: int) -> Iterator[Any]:
    with joblib.parallel_config("loky", inner_max_num_threads=1):
        parallel = joblib.Parallel(
            jobs,
            return_as="generator_unordered",
            batch_size=1,
            initializer=_follow_parent,
            initargs=(os.getpid(),),
        )
    return parallel([joblib.delayed(call)(data) for call, data in calls])


def _follow_parent(pid: int) -> None:
    """Workers would outlive a killed parent by minutes. On Windows `getppid` never changes."""

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(pid)
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@cache
def _use_one_blas_thread() -> None:
    """More threads change the last bits of a sum."""
    threadpool_limits(1)


def _call(
    index: int, function: Callable[..., Result], arguments: tuple, data: Any
) -> tuple[int, Result]:
    _use_one_blas_thread()
    return index, function(data, *arguments)
