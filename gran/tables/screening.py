"""What a column is: a number, a category, or an identifier of rows or of subjects."""

import re

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_any_real_numeric_dtype

from gran.errors import InputError
from gran.tables.groups import MANY
from gran.tables.names import ID_NAME, fold, quote
from gran.tables.reader import columns
from gran.tables.reader.options import Unchangeable

MOST_LABELS, LEAST_POOLED_ROWS, POOLED = 100, 5, "(rare labels)"
NUMBERED = r"([ _.-]*(#|no|nr|num|number|id|code|name))?\.?"
PERSON = r"id|subj(ect)?|patient|participant|person|individual"
SUBJECT = rf"{PERSON}|customer|user|animal|batch|lot"
COUNTER = rf"{SUBJECT}|#|no|nr|num|number|idx|index|row|rownames?|obs(ervation)?|record|sample|case"
PERSON_NAME, SUBJECT_NAME, COUNTER_NAME = (
    re.compile(f"({words}){NUMBERED}")
    for words in (PERSON, SUBJECT, rf"{COUNTER}|serial|run|trial|s\.?no")
)


def typed(values: pd.Series, notes: list[str], *, labels: bool = False) -> pd.Series:
    """A column of a DataFrame as float64 or a category. Text is read as it would be in a file."""
    if values.dtype.kind == "m":
        values = values.dt.total_seconds()
    if is_any_real_numeric_dtype(values) and not labels:
        if np.isinf(values := values.astype(float)).any():
            raise InputError(f"Column {quote(values.name)} has infinite values.")
        return values
    if values.dtype == "category" or (labels and infer_dtype(values) != "string"):
        return values.astype("category")
    text = values.astype(object).map(str).str.strip().mask(values.isna(), "")
    digits = text.str.fullmatch(r"\d*").all()  # are codes if they are few, or like 007
    codes = bool(digits and (text.nunique() <= MOST_LABELS or text.str.match("0.").any()))
    cells = text.astype(object).to_frame(name := str(values.name))
    cells = columns.without_markers(cells, (), notes)
    read = columns.read_columns(
        cells, (), [name] * (labels or codes), [name] * codes, Unchangeable(), ",", notes
    )
    return read[name].rename(values.name)


def identifies_rows(values: pd.Series) -> bool:
    """Numbers never prove that by themselves: x = 1, 2, 3... is a fine input."""
    if not _may_be_codes(values):
        return False
    if ID_NAME.fullmatch(str(values.name)):
        return values.nunique() > values.count() / 2
    counts = values.dtype == float and (values := values.dropna()).is_unique
    counts = counts and (values.is_monotonic_increasing or np.ptp(values) == len(values) - 1)
    return counts and COUNTER_NAME.fullmatch(fold(str(values.name))) is not None


def identifies_subjects(values: pd.Series, target: pd.Series) -> bool:
    """Whether a column's values repeat, and its name or the target makes them subjects."""
    name, count = str(values.name), values.nunique()
    if not _may_be_codes(values) or not 1 < values.value_counts().max() <= len(values) / 2:
        return False
    if count < MANY:
        return count >= 4 and PERSON_NAME.fullmatch(fold(name)) is not None
    in_runs = (values != values.shift()).sum() == count
    if ID_NAME.fullmatch(name) or (COUNTER_NAME if in_runs else SUBJECT_NAME).fullmatch(fold(name)):
        return True
    # Under any other name, the target must be fixed for each value, and not rise as with a dose.
    pairs = pd.DataFrame({"x": values.to_numpy(), "y": pd.factorize(target)[0]}).dropna()
    pairs = pairs.sample(frac=1, random_state=0).sort_values("x", kind="stable")
    same, differs = pairs["x"] == pairs["x"].shift(), pairs["y"].diff() != 0
    by_chance = 1 - np.sum(target.value_counts(normalize=True) ** 2)
    if differs[same].mean() > 0.05 * by_chance or same.sum() * by_chance < 10:
        return False
    no_trend = target.dtype != float and (in_runs or differs[~same].mean() > by_chance / 2)
    return bool(values.dtype != float or no_trend)


def as_input(values: pd.Series, notes: list[str], *, kept: bool) -> pd.Series:
    """Yes and no become a category, and where labels are very many the rare ones are pooled."""
    if values.dtype == float:
        is_flag = values.dropna().isin((0, 1)).all() or values.nunique() < 2
        return values.astype("category") if is_flag and not kept else values
    counts = values.value_counts()[lambda counts: counts > 0]
    if len(counts) > MOST_LABELS or (len(counts) > max(2, 0.9 * counts.sum()) and not kept):
        common = counts.index[counts >= LEAST_POOLED_ROWS][: MOST_LABELS - 1]
        values = values.astype("str").where(values.isin(common) | values.isna(), POOLED)
        notes.append(
            f"Pooled the {len(counts) - len(common):,} rarest of the {len(counts):,} labels in "
            f"column {quote(values.name)}."
        )
    return values.astype("category").cat.remove_unused_categories()


def _may_be_codes(values: pd.Series) -> bool:
    """A fraction means a measurement: ID is also an inner diameter."""
    return values.count() > 0 and (values.dtype != float or not (values % 1 > 0).any())
