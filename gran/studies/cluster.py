"""Send pieces of work to a Dask cluster, through joblib's backend."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from typing import Any

import joblib

from gran.errors import InputError, RunError

CONNECT_SECONDS, WORKER_SECONDS, ATTEMPTS = 4, 60, 3


def connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError("--scheduler needs Dask: install gran with its extra, [dask]") from error
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        return Client(address, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}") from error


def run(address: str, unfinished: Callable[[], list[Any]], data: list[Any]) -> Iterator[Any]:
    """Results as they come. `data` is sent once, not with every piece that names it.

    Dask moves a dead worker's pieces to the others. Only if the last copy of the data dies
    too are they cancelled; then the data is sent again.
    """
    for _ in range(ATTEMPTS):
        with connect(address) as client:
            try:
                client.wait_for_workers(1, timeout=WORKER_SECONDS)
            except TimeoutError as error:
                raise RunError(f"the Dask scheduler at {address} has no workers") from error
            try:
                with joblib.parallel_config("dask", client=client, scatter=data):
                    parallel = joblib.Parallel(
                        -1, return_as="generator_unordered", batch_size=1, pre_dispatch="all"
                    )
                    yield from parallel(unfinished())
            except CancelledError:
                continue
            return
    raise RunError(f"the Dask cluster at {address} keeps losing its workers")
