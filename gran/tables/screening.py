"""Choose the columns that can serve as inputs."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from gran.errors import InputError
from gran.tables.names import fold, quote
from gran.tables.reader.columns import YES_NO
from gran.tables.reader.numerals import evident_mark, to_numbers

MOST_LABELS = 100  # different ones in a column, be it an input or the target
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
TIME = r"\d{1,2}:\d\d(:\d\d([.,]\d+)?)? ?([ap]m|z|utc|[+-]\d\d:?\d\d)?"
DAY = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](\d\d){1,2}|(19|20)\d\d-[01]\d"
    rf"|(\d\d?[-. ]+)?{MONTH}[- ](\d\d?,? )?(\d\d){{1,2}}"
)
DATE = re.compile(rf"({DAY})([t ]{TIME})?|{TIME}", re.IGNORECASE)
DATE_NAME = re.compile(r"(.*[ _.-])?(date|datetime|timestamp)")
ID_NAME = re.compile(r"(?i:(.*[ _.-])?(id|uid|uuid)|id[ _.-].*|unnamed: 0)|.*[a-z](Id|ID)")
COUNTER_NAME = re.compile(
    r"(#|no|nr|num|number|idx|index|row|rownames?|obs|observation|record|sample|case|serial|run"
    r"|trial|subject|patient|s\.?no)([ _.-]*(#|no|nr|num|number))?\.?"
)


def key_kind(name: str, some: Sequence[str]) -> str | None:
    """Recognise dates and identifiers from a sample of their text, which may not be numbers."""
    if 2 * sum(DATE.fullmatch(cell) is not None for cell in some) > len(some):
        return "dates or times"
    # Serial days, seconds since 1970 and 20240131 are large numbers of one size, under such a name.
    values = pd.Series(to_numbers(some, evident_mark(some) or "."))
    if DATE_NAME.fullmatch(fold(name)) and max(10_000, values.max() / 3) <= values.min():
        return "dates or times"
    # A fraction means a measurement: ID is also an inner diameter.
    whole = not any(re.fullmatch(r"\d*[.,]0*[1-9]\d*", cell) for cell in some)
    coded = sum(re.fullmatch(r"[A-Z].*\d", cell) is not None for cell in some)  # as PC 17001
    mixed = values.notna().any() and coded >= max(2, len(some) / 20)
    if (ID_NAME.fullmatch(name) or mixed) and whole and 2 * len(set(some)) > len(some):
        return "identifiers"
    return None


def screen(
    columns: pd.DataFrame, headings: dict[str, str], labelled: set[str], notes: list[str]
) -> list[str]:
    """The useful columns. This comes before rows are dropped, so the others' gaps cost none."""
    kept = []
    for place, (name, values) in enumerate(columns.items()):
        reason = None
        if values.isna().mean() > 0.5:
            reason = "it is mostly empty" if values.notna().any() else "it is empty"
        elif values.nunique() == 1:
            reason = "it is constant"
        elif name not in labelled and _is_identifier(headings.get(name), values):
            reason = "it looks like an identifier"
        elif _counts_rows(values):
            if not headings and place == 0 and columns.shape[1] > 1:
                reason = "it looks like row numbers"
            else:
                notes.append(
                    f"Kept column {quote(name)}; if it only numbers the rows, --ignore it."
                )
        if reason:
            notes.append(f"Left out column {quote(name)}: {reason}.")
        else:
            kept.append(name)
    return kept


def _counts_rows(values: pd.Series) -> bool:
    """Whether a column runs 1, 2, 3... or 0, 1, 2... for too long to be a few chosen settings."""
    if values.dtype != np.float64 or len(values) < 20:
        return False
    numbers = values.to_numpy()
    return numbers[0] in (0, 1) and bool(np.all(numbers[1:] == numbers[:-1] + 1))


def _is_identifier(heading: str | None, values: pd.Series) -> bool:
    """Whether a column only tells the rows apart. `heading` is its name in the file, if any.

    Numbers never prove that by themselves: x = 1, 2, 3... is a fine input. The name must agree.
    """
    values = values.dropna()
    distinct = values.nunique() / len(values)
    if values.dtype != np.float64:
        if all(fold(label) in YES_NO for label in values.unique()):
            return False
        return distinct > (0.5 if values.nunique() > MOST_LABELS else 0.9)
    if heading is None or not (values % 1 == 0).all():
        return False
    if not heading:  # the index of a data frame, which may have been shuffled
        return distinct == 1
    is_counter = distinct == 1 and values.is_monotonic_increasing
    return is_counter and COUNTER_NAME.fullmatch(fold(heading)) is not None


def to_input(values: pd.Series) -> pd.Series:
    """Give a complete column its final type: text and yes/no columns become categories."""
    if values.dtype == np.float64:
        if not values.isin((0, 1)).all():
            return values
        values = values.map({0: "0", 1: "1"}).astype("str")
    levels = values.unique()
    if len(levels) > MOST_LABELS:
        raise InputError(
            f"Column {quote(str(values.name))} has {len(levels):,} different labels, and the "
            f"limit is {MOST_LABELS}; leave it out with --ignore."
        )
    if all(label.lower() in YES_NO for label in levels):
        values = values.str.lower()
    return values.astype("category")
