"""Intervals that respect how few independent sources the 20 problems have."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

import numpy as np
import pandas as pd

from gran.errors import InputError
from gran.studies.seeds import stream

LEAST_FAMILIES = 3
LEAST_RESAMPLES = 20


def by_source(
    table: pd.DataFrame,
    statistic: Callable[[dict[str, np.ndarray]], float],
    *,
    resamples: int,
    seed: int,
) -> pd.Series:
    """A statistic of the columns, with a 95 % interval from resampling whole sources."""
    families = tuple(map(tuple, table.groupby("family").indices.values()))
    numbers = table.select_dtypes("number")
    names, columns = list(numbers), numbers.to_numpy(float).T

    def of(rows: np.ndarray) -> float:
        return statistic(dict(zip(names, columns.take(rows, axis=1), strict=True)))

    estimate = of(np.arange(len(table)))
    if len(families) < LEAST_FAMILIES:
        return pd.Series({"estimate": estimate, "low": -np.inf, "high": np.inf})
    if resamples < LEAST_RESAMPLES:
        raise InputError(f"a 95 % interval needs {LEAST_RESAMPLES} resamples or more")
    values: list[float] = []
    tried = 0
    while wanted := resamples - len(values):
        for rows in _resampled_rows(families, tried + resamples, seed)[tried : tried + wanted]:
            with suppress(InputError):  # sources with the same GC give no line
                values.append(of(rows))
        tried += wanted
    low, high = np.quantile(values, [0.025, 0.975])
    return pd.Series({"estimate": estimate, "low": low, "high": high})


@lru_cache(maxsize=8)
def _resampled_rows(
    families: tuple[tuple[int, ...], ...], count: int, seed: int
) -> list[np.ndarray]:
    """The first so many resamples. A chapter's many intervals all use the same."""
    rng, found = stream(seed, "resampling"), list[np.ndarray]()
    while len(found) < count:
        picked = rng.integers(len(families), size=len(families))
        if np.ptp(picked):  # one source alone may hold too few problems for a line
            found.append(np.array([row for k in picked for row in families[k]]))
    return found


def mean_by_source(
    table: pd.DataFrame, values: pd.Series, *, resamples: int, seed: int
) -> pd.Series:
    """`by_source` for the mean of one value for each problem."""
    by_problem = table[["family"]].assign(value=values.astype(float))
    return by_source(by_problem, lambda c: c["value"].mean(), resamples=resamples, seed=seed)


def means_by_source(
    table: pd.DataFrame, values: pd.DataFrame, *, resamples: int, seed: int
) -> pd.DataFrame:
    """`mean_by_source`, as a row for each column of `values`."""
    return values.apply(lambda one: mean_by_source(table, one, resamples=resamples, seed=seed)).T
