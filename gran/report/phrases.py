"""A verdict's cases in words, from a table of `estimate`, `low` and `high`, or from passes."""

from math import isclose, isfinite
from typing import Any

import pandas as pd

from gran.report.style import name
from gran.text import listed, number, shown

MOST_NAMED, MOST_QUOTED = 6, 3


def count(surely: pd.Series, possibly: pd.Series) -> str:
    text = f"The criterion is met in {so_many(surely)}"
    for words, chosen in {"fails": ~possibly, "is undecided": possibly & ~surely}.items():
        if len(surely) > chosen.sum() > 0 and chosen.sum() <= MOST_NAMED:
            text += f"; it {words} for {listed(map(case_name, chosen.index[chosen]))}"
        elif chosen.any() and (possibly & ~surely).any():
            text += f"; it {words} in {chosen.sum()}"
    return f"{text}."


def so_many(passed: pd.Series) -> str:
    if len(passed) == 1:
        return "the one case" if passed.all() else "no case"
    return f"{passed.sum()} of {len(passed)} cases"


def summarised(rows: pd.DataFrame, unit: str) -> str:
    if len(rows) <= MOST_QUOTED:
        return quoted(rows, unit)
    least, most = (amount(number(v, 2), unit) for v in rows["estimate"].agg(["min", "max"]))
    return f"between {least} and {most}"


def quoted(rows: pd.DataFrame, unit: str) -> str:
    found = []
    for key, (value, low, high) in rows.iterrows():
        phrase = amount(_plain(value), unit)
        if not isfinite(high - low):
            phrase += " (too few sources for an interval)"
        elif not isclose(low, high):
            phrase += f" ({_plain(low)} to {_plain(high)})"
        found.append(f"{phrase} for {case_name(key)}" if key != "" else phrase)
    return listed(found)


def _plain(value: float) -> str:
    """Counts and ranks get no decimals."""
    return shown(int(value)) if float(value).is_integer() and abs(value) < 1e7 else number(value)


def amount(digits: str, unit: str) -> str:
    return f"{digits}\N{NO-BREAK SPACE}{unit}" if unit else digits


def case_name(key: Any) -> str:
    return " with ".join(map(name, key)) if isinstance(key, tuple) else name(key)
