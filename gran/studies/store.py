"""Finished pieces of work, a file for each. It is a cache: a fault only costs time.

GRAN_TRAININGS   folders of saved pieces, the first also written (default: the user's cache)
GRAN_NOT_BEFORE  pieces saved before this Unix time are run again
"""

import os
import pickle
import warnings
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from gran import cache_keys
from gran.files import write_atomically
from gran.installation import NUMERICAL_LIBRARIES, user_cache, versions


def keys(function: Callable[..., Any], pieces: Sequence[tuple[Any, ...]]) -> list[str]:
    """A key for each piece; none if the work reaches something whose changes would go unseen."""
    try:
        work, reached = cache_keys.of_value((function, versions(NUMERICAL_LIBRARIES)))
        shared = {id(piece[0]): piece[0] for piece in pieces}  # many pieces have the same data
        data = {identity: cache_keys.of_value(value) for identity, value in shared.items()}
        code: dict[frozenset[str], str] = {}
        found = []
        for piece in pieces:
            rows, of_rows = data[id(piece[0])]
            arguments, of_arguments = cache_keys.of_value(piece[1:])
            if (modules := frozenset(reached | of_rows | of_arguments)) not in code:
                code[modules] = _of_modules(modules)
            found.append(cache_keys.digest(work, rows, arguments, code[modules]))
    except Exception as error:  # objects refuse to be pickled in every way there is
        warnings.warn(f"these results will not be saved: {error}", stacklevel=3)
        return []
    return found


def load(keys: Sequence[str]) -> dict[int, Any]:
    """The results that are saved and whole, by their position among the keys."""
    not_before = float(os.environ.get("GRAN_NOT_BEFORE", 0))
    found = {}
    for folder in _folders():
        for index, key in enumerate(keys):
            with suppress(Exception):  # damaged pickles fail in every way there is
                if index not in found and (folder / key).stat().st_mtime >= not_before:
                    found[index] = pickle.loads(zlib.decompress((folder / key).read_bytes()))
    return found


def save(key: str, result: object) -> None:
    with suppress(Exception):  # a full disk, or a result with no pickle
        write_atomically(_folders()[0] / key, zlib.compress(pickle.dumps(result)))  # checksummed


def _of_modules(modules: frozenset[str]) -> str:
    sources = cache_keys.sources(modules)
    if edited := cache_keys.edited(sources):
        raise ValueError(f"{edited[0].name} has changed since this process or kernel started")
    return cache_keys.of_sources(sources) + cache_keys.of_globals(sources)


def _folders() -> list[Path]:
    folders = os.environ.get("GRAN_TRAININGS", str(user_cache() / "trainings"))
    return [Path(folder) for folder in folders.split(os.pathsep)]
