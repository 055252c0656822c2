"""Run independent pieces of work through joblib, saving each as it finishes.

A piece is `function(data, *arguments)`. Its seed is among its arguments, so its result depends
on nothing else: not on the worker, the order, or the other pieces.

    GRAN_JOBS        processes to use (default: every core)
    GRAN_SCHEDULER   a Dask scheduler to use instead
    GRAN_TRAININGS   folders of saved pieces, the first also written (default: the user's cache)
    GRAN_NOT_BEFORE  pieces saved before this Unix time are run again
"""

import os
import pickle
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import joblib
from threadpoolctl import threadpool_limits

from gran import fingerprint
from gran.datasets.sources import user_cache
from gran.errors import RunError
from gran.files import write_atomically
from gran.studies import cluster
from gran.studies.progress import progress

T = TypeVar("T")
Piece = tuple[Any, ...]  # the data, then the other arguments


def run(
    function: Callable[..., T], pieces: Sequence[Piece], label: str, *, parallel: bool = False
) -> list[T]:
    """Results in the order of `pieces`. Only `parallel` work is worth starting processes for."""
    folders = os.environ.get("GRAN_TRAININGS", str(user_cache() / "trainings")).split(os.pathsep)
    code, libraries = _code_key(function), fingerprint.versions()
    data = {id(piece[0]): piece[0] for piece in pieces}
    data_keys = {key: joblib.hash(value) for key, value in data.items()}
    files = [fingerprint.digest(code, libraries, data_keys[id(p[0])], p[1:]) for p in pieces]
    results = {}
    for index, file in enumerate(files):
        for folder in folders:
            # A piece that is absent or damaged is simply run again.
            with suppress(OSError, EOFError, pickle.UnpicklingError, ValueError):
                path = Path(folder, file)
                if path.stat().st_mtime >= float(os.environ.get("GRAN_NOT_BEFORE", 0)):
                    results[index] = pickle.loads(path.read_bytes())

    def unfinished() -> list[Any]:
        call = joblib.delayed(_call)
        return [call(i, code, function, *p) for i, p in enumerate(pieces) if i not in results]

    if calls := unfinished():
        if address := os.environ.get("GRAN_SCHEDULER"):
            finished = cluster.run(address, unfinished, list(data.values()))
        else:
            finished = _run_here(calls, int(os.environ.get("GRAN_JOBS", -1)) if parallel else 1)
        for index, result in progress(finished, label, len(calls)):
            results[index] = result
            with suppress(OSError):  # a full or read-only disk costs only the cache
                write_atomically(Path(folders[0], files[index]), pickle.dumps(result))
    return [results[index] for index in range(len(pieces))]


def _code_key(function: Callable[..., Any]) -> str:
    return fingerprint.of_code(f"from {function.__module__} import {function.__name__}")


def _run_here(calls: list[Any], jobs: int) -> Iterator[Any]:
    with joblib.parallel_config("loky", inner_max_num_threads=1):
        parallel = joblib.Parallel(
            jobs, return_as="generator_unordered", batch_size=1, initializer=_follow_parent
        )
    return parallel(calls)


def _follow_parent() -> None:
    """Workers would outlive a killed parent by minutes."""
    parent = os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@cache
def _use_one_blas_thread() -> None:
    """More threads change the last bits of a sum."""
    threadpool_limits(1)


def _call(index: int, code: str, function: Callable[..., T], *piece: Any) -> tuple[int, T]:
    if _code_key(function) != code:
        raise RunError("a worker runs another version of gran or of Python; install the same")
    _use_one_blas_thread()
    return index, function(*piece)
