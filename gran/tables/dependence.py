"""Rows that are not independent: copies, and neighbours in time.

A random split leaves such rows on both sides, so a model is tested on what it has learnt.
"""

from math import prod

import numpy as np
import pandas as pd

MOST_LEVELS = 10  # a numeric column with more values is a measurement
ALIKE = 0.5  # the correlation of neighbouring rows


def identical(inputs: pd.DataFrame) -> np.ndarray:
    """A number for each row, from 0, which it shares with the rows that have the same inputs."""
    plain = inputs.reset_index(drop=True)  # the index may have a column's name
    return plain.groupby(list(plain), sort=False, dropna=False).ngroup().to_numpy()


def copy_groups(inputs: pd.DataFrame) -> np.ndarray:
    """Numbers for rows that a split must keep together.

    Coarse inputs may allow so few rows that separate observations must coincide. Those are no
    copies, and holding all of them out would hide a whole combination from the model.
    """
    groups, rows = identical(inputs), len(inputs)
    coarse = (inputs.select_dtypes("number").nunique() <= MOST_LEVELS).all()
    possible, seen = prod(inputs.nunique().tolist()), groups.max() + 1
    if possible <= rows / 10 or (coarse and (possible <= rows / 3 or seen <= max(8, rows / 10))):
        return np.arange(rows)
    return groups


def about_copies(groups: np.ndarray) -> list[str]:
    if not (count := len(groups) - len(np.unique(groups))):
        return []
    return [
        f"{count:,} of the {len(groups):,} rows repeat{'s' if count == 1 else ''} the inputs of an "
        "earlier row. Copies stay together in every split."
    ]


def drifts(inputs: pd.DataFrame, target: pd.Series) -> bool:
    """Whether the target and some input both wander, which a table that is merely sorted lacks."""
    measured = inputs.select_dtypes("number").astype(float).reset_index(drop=True)
    measured = measured.loc[:, measured.nunique() > MOST_LEVELS]  # a design lists settings in turn
    target = target.reset_index(drop=True)
    if pd.api.types.is_numeric_dtype(target):
        target_drifts = _wanders(target)
    else:  # rows are often sorted by class, so look within each
        measured -= measured.groupby(target).transform("mean")
        target_drifts = True
    return target_drifts and any(_wanders(column) for _, column in measured.items())


def in_time_order(score: str, at_random: str, in_blocks: str) -> str:
    return (
        f"Neighbouring rows are alike, as when they are in order of time, place or batch. {score} "
        f"is {at_random} on rows held out at random, but {in_blocks} on held-out blocks of rows. "
        "For a new period, place or batch, go by the second score."
    )


def _wanders(values: pd.Series) -> bool:
    if values.is_monotonic_increasing or values.is_monotonic_decreasing:
        return False
    # For independent rows, the mean squared step is twice the variance (von Neumann's ratio).
    return bool(1 - (values.diff() ** 2).mean() / (2 * values.var()) > ALIKE)
