"""Saved trainings. An edit to this module, or to one that it imports, retrains them all."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.base import clone

from gran.studies import tasks


def trained(jobs: Sequence[tuple[Any, np.ndarray, np.ndarray]]) -> list[Any]:
    """`network.fit(X, y)` for each (network, X, y), on a copy, and saved for the next time."""
    pieces = [((np.array(X, order="C"), np.array(y, float)), clone(one)) for one, X, y in jobs]
    return tasks.run(_train, pieces, "training networks")


def _train(rows: tuple[np.ndarray, np.ndarray], network: Any) -> Any:
    return network.fit(*rows)
