"""Send pieces of work to a Dask cluster.

joblib's Dask backend will not do: it runs everything here if the cluster has just one thread.
"""

import logging
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from functools import partial
from typing import Any

from gran import installation
from gran.errors import InputError, RunError

CONNECT_SECONDS, WORKER_SECONDS, POLL_SECONDS = 4, 60, 0.05
INSTALL = 'run pip install -r requirements.txt -e ".[dask]"'
Call = tuple[Callable[[Any], Any], Any]  # a function, and the data to give it


def connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError(f"--scheduler needs Dask: {INSTALL} in a clone of gran") from error
    for name in ("distributed", "distributed.client"):  # each has a level of its own
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        with warnings.catch_warnings(action="ignore"):  # of versions, which `_check` judges
            return Client(address, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}") from error


def run(address: str, calls: list[Call]) -> Iterator[Any]:
    """Results as they come. Dask moves a dead worker's pieces to the others."""
    from distributed import KilledWorker
    from distributed.comm import CommClosedError

    lost = f"lost the cluster: no Dask scheduler answers at {address}"
    try:
        client = connect(address)
    except InputError as error:  # the address was good when the command began
        raise RunError(lost) from error
    with client:
        try:
            yield from _results(client, calls)
        except KilledWorker as error:
            raise RunError(f"a training keeps killing the workers at {address}") from error
        except Exception as error:  # Dask has no one error for a connection that has gone
            if isinstance(error, CancelledError | CommClosedError) or client.status != "running":
                raise RunError(lost) from error
            raise


def _results(client: Any, calls: list[Call]) -> Iterator[Any]:
    from distributed import as_completed

    ours = _makers_of_numbers()
    _await_a_worker(client)
    client.run(_check, ours)  # before any data is sent, which other libraries may fail to read
    # Each data set is a task, so the scheduler keeps it. Scattered copies, even if broadcast, are
    # soon thinned to one, which dies with its worker.
    data = {id(value): value for _, value in calls}
    with warnings.catch_warnings(action="ignore"):  # Dask advises to scatter large data
        sent = {
            key: client.submit(partial(_same, value), pure=False) for key, value in data.items()
        }
    arrivals = as_completed(
        client.submit(_checked_call, ours, call, sent[id(value)], pure=False)
        for call, value in calls
    )
    while not arrivals.is_empty():
        if arrivals.has_ready():
            yield next(arrivals).result()
        else:
            _await_a_worker(client)
            time.sleep(POLL_SECONDS)


def _await_a_worker(client: Any) -> None:
    try:
        client.wait_for_workers(1, timeout=WORKER_SECONDS)
    except TimeoutError as error:
        address = client.scheduler.address
        raise RunError(f"the Dask scheduler at {address} has no workers") from error


def _makers_of_numbers() -> dict[str, str]:
    """Results are saved under this machine's versions of these, so a worker's must be the same."""
    versions = installation.versions(installation.NUMERICAL_LIBRARIES)
    return (
        versions
        | {
            "Python": versions["Python"].rpartition(".")[0],  # a patch changes no number
            "gran's code": installation.package_digest()[:8],
        }
    )


def _check(ours: dict[str, str]) -> None:
    """Runs on a worker."""
    theirs = _makers_of_numbers()
    if other := [f"{k} {theirs.get(k)} for our {v}" for k, v in ours.items() if theirs.get(k) != v]:
        cure = f"on each machine, check out the same commit and {INSTALL}"
        raise RunError(f"a worker has {', '.join(other)}; {cure}")


def _checked_call(ours: dict[str, str], call: Callable[[Any], Any], data: Any) -> Any:
    _check(ours)  # this worker may have joined late
    return call(data)


def _same(value: Any) -> Any:
    return value
