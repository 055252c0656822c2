"""Progress with a time estimate: to a build's terminal from inside a cell, or to standard error."""

import os
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from gran.files import write_atomically

Item = TypeVar("Item")
tqdm.set_lock(threading.RLock())  # its own is a semaphore, which a killed worker leaves behind


class _StatusFile:
    """A stream that keeps only the latest line, where the build reads it."""

    def __init__(self, path: str) -> None:
        self.path = Path(path)

    def write(self, text: str) -> None:
        if text.strip():
            # Windows cannot replace a file that is being read. Another line soon follows.
            with suppress(OSError):
                write_atomically(self.path, text.strip().encode())

    def flush(self) -> None:
        pass


def progress(items: Iterable[Item], label: str, total: int | None = None) -> Iterator[Item]:
    status = os.environ.get("GRAN_STATUS_FILE")
    yield from tqdm(
        items,
        label,
        total,
        file=_StatusFile(status) if status else sys.stderr,
        bar_format="{desc} |{bar:12}| {n_fmt}/{total_fmt}, {remaining} left",
        leave=False,
        position=0,  # a bar within another takes its line, and sends no code to move the cursor
        delay=2,
        mininterval=0.5,
        smoothing=0,
    )
