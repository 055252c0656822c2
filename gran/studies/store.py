"""Finished pieces of work, kept in a joblib `Memory`. It is a cache: a fault only costs time.

GRAN_TRAININGS   folders of saved pieces, the first also written (default: the user's cache)
GRAN_NOT_BEFORE  pieces saved before this Unix time are run again
"""

import os
import pickle
import warnings
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import joblib

from gran import installation
from gran.datasets.registry import user_cache
from gran.studies.fingerprint import fingerprint


def keys(function: Callable[..., Any], pieces: Sequence[tuple[Any, ...]]) -> list[str | None]:
    """A key for each piece, or None if there is something in reach that cannot be hashed."""
    try:
        code = fingerprint((function, installation.versions(installation.NUMERICAL_LIBRARIES)))
        data = {id(piece[0]): piece[0] for piece in pieces}  # many pieces share theirs
        known: dict[tuple[Any, ...], str] = {}  # and their classes
        hashed = {identity: fingerprint(value, known) for identity, value in data.items()}
        return [code + hashed[id(piece[0])] + fingerprint(piece[1:], known) for piece in pieces]
    except Exception as error:  # objects refuse to be pickled in every way there is
        warnings.warn(f"these results will not be saved: {error}", stacklevel=3)
        return [None] * len(pieces)


def _piece(key: str, content: bytes = b"") -> bytes:
    """Memory saves what a function returns, and a cluster's workers have no disk of ours."""
    return content


class Store:
    def __init__(self) -> None:
        folders = os.environ.get("GRAN_TRAININGS", str(user_cache() / "trainings"))
        not_before = float(os.environ.get("GRAN_NOT_BEFORE", 0))
        self.memories = []
        for folder in folders.split(os.pathsep):
            with suppress(OSError), warnings.catch_warnings(action="ignore"):
                memory = joblib.Memory(folder, verbose=0).cache(
                    _piece,
                    ignore=["content"],
                    cache_validation_callback=lambda saved: saved.get("time", 0) >= not_before,
                )
                try:
                    memory.check_call_in_cache("")  # this also reads Memory's own record
                except ValueError:
                    memory.clear(warn=False)
                self.memories.append(memory)

    def load(self, keys: Sequence[str | None]) -> dict[int, Any]:
        """The results that are saved and whole, by their position among the keys."""
        found = {}
        for index, key in enumerate(keys):
            for memory in self.memories:
                with suppress(Exception):  # damaged pickles fail in every way there is
                    if key and memory.check_call_in_cache(key):
                        content = memory.call_and_shelve(key).get()
                        found[index] = pickle.loads(zlib.decompress(content))
                        break
        return found

    def save(self, key: str | None, result: object) -> None:
        if key and self.memories:
            # zlib adds a checksum. A full disk, or a result with no pickle, goes unsaved.
            with suppress(Exception), warnings.catch_warnings(action="ignore"):
                self.memories[0].call(key, zlib.compress(pickle.dumps(result)))
