"""Rows in order of time. Neighbours are alike, so a random split flatters a model."""

import re
import warnings
from functools import partial

import numpy as np
import pandas as pd

from gran.tables.groups import measurements
from gran.tables.names import fold

MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
TIME = r"\d{1,2}:\d\d(:\d\d([.,]\d+)?)? ?([ap]m|z|utc|[+-]\d\d:?\d\d)?"
DAY = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](\d\d){1,2}|(19|20)\d\d-[01]\d"
    rf"|(\d\d?[-. ]+)?{MONTH}[- ](\d\d?,? )?(\d\d){{1,2}}"
)
DATE = re.compile(rf"([a-z]+day,? |[a-z]{{3}},? )?({DAY})([t ]{TIME})?|{TIME}", re.IGNORECASE)
DATE_NAME = re.compile(r"(.*[ _.-])?((date|datetime|timestamp)|time|day)")
ALIKE = 0.5  # the correlation of neighbouring rows


def as_dates(values: pd.Series) -> pd.Series | None:
    """Something to sort by, if the column holds dates or times."""
    if values.dtype == float:  # serial days, seconds since 1970 and 20240131 are all of one size
        name = DATE_NAME.fullmatch(fold(str(values.name)))
        least = max(1e4 if name and name[3] else 1e7, values.max() / 3)  # a time may be a duration
        return values if name and values.min() >= least else None
    some = values.dropna().iloc[:: len(values) // 200 + 1].astype(str)
    if 2 * sum(DATE.fullmatch(cell) is not None for cell in some) <= len(some):
        return None
    text = values.astype("str").replace(
        r"^(\d\d?[-/.]\d\d?[-/.])(\d\d)\b", r"\g<1>20\2", regex=True
    )
    read = partial(pd.to_datetime, text, errors="coerce", utc=True)
    with warnings.catch_warnings(action="ignore"):  # that a format was guessed
        readings = [read(format="ISO8601"), read(dayfirst=True), read(dayfirst=False)]
        if max(dates.count() for dates in readings) < 0.99 * text.count():
            readings.append(read(format="mixed"))  # which is slow
    # Days taken for months give impossible dates, or else scatter them over the year.
    return min(readings, key=lambda dates: (-dates.count(), dates.max() - dates.min()))


def by_date(dates: pd.DataFrame, inputs: pd.DataFrame) -> tuple[np.ndarray, str]:
    """The rows' positions in order, and by which column: the one that makes neighbours most alike.

    It may have to be told from a date of birth. The other columns break ties.
    """
    dates = dates.reset_index(drop=True)
    orders = {k: dates.sort_values([k, *dates.columns.drop(k)]).index.to_numpy() for k in dates}
    name = max(orders, key=lambda k: _likeness(measurements(inputs).iloc[orders[k]]).sum())
    return orders[name], name


def drifts(inputs: pd.DataFrame, target: pd.Series) -> bool:
    """Whether the target and some input both wander, which a table that is merely sorted lacks."""
    measured, target = measurements(inputs).reset_index(drop=True), target.reset_index(drop=True)
    unsorted = (measured.diff() > 0).any() & (measured.diff() < 0).any()
    measured = measured.loc[:, unsorted]
    if not unsorted.all():  # a column that follows the sorted one has a trend, but does not wander
        measured -= measured.rolling(len(target) // 8 + 3, center=True, min_periods=1).mean()
    if target.dtype == "category":  # rows are often sorted by class, so look within each
        measured -= measured.groupby(target).transform("mean")
    elif target.diff().min() * target.diff().max() >= 0 or _likeness(target) < ALIKE:
        return False
    return bool((_likeness(measured) > ALIKE).any())


def on_stretches(score: str, at_random: str, in_stretches: str) -> str:
    return (
        f"Neighbouring rows are alike, as when they are in order of time, place or batch. {score} "
        f"is {at_random} on rows held out at random, but {in_stretches} on held-out stretches of "
        "rows. The answer rests on the second, which is the score for a new period, place or batch."
    )


def _likeness(values: pd.DataFrame | pd.Series) -> pd.Series:
    """For independent rows, the mean squared step is twice the variance (von Neumann's ratio)."""
    return 1 - (values.diff() ** 2).mean() / (2 * values.var())
