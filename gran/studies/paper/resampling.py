"""Intervals that respect how few independent sources the 20 problems have."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from gran.errors import InputError
from gran.studies.seeds import stream

LEAST_FAMILIES = 3


def by_source(
    table: pd.DataFrame,
    statistic: Callable[[dict[str, np.ndarray]], float],
    *,
    resamples: int,
    seed: int,
) -> pd.Series:
    """A statistic of the columns, with a 95 % interval from resampling whole sources."""
    families = list(table.groupby("family").indices.values())
    if len(families) < LEAST_FAMILIES:
        raise InputError(f"this needs problems from {LEAST_FAMILIES} sources or more")
    columns = {name: column.to_numpy() for name, column in table.select_dtypes("number").items()}
    rng = stream(seed, "resampling")
    values: list[float] = []
    while len(values) < resamples:
        picked = rng.integers(len(families), size=len(families))
        if np.ptp(picked):  # one source alone may hold too few problems for a line
            rows = np.concatenate([families[k] for k in picked])
            values.append(statistic({name: column[rows] for name, column in columns.items()}))
    low, high = np.quantile(values, [0.025, 0.975])
    return pd.Series({"estimate": statistic(columns), "low": low, "high": high})
