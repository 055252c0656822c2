"""Match names as people type them, and quote names and lines in messages."""

import difflib
import re
import unicodedata
from collections.abc import Sequence

import pandas as pd

from gran.errors import InputError

ID_NAME = re.compile(r"(?i:(.*[ _.-])?(id|uid|uuid)|id[ _.-].*|unnamed: 0)|.*[a-z](Id|ID)")


def fold(text: str) -> str:
    """Remove differences of case, spacing and Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def quote(*names: object) -> str:
    """List texts from a file on one line of bounded length, free of control characters."""
    shown = [repr(t if len(t) <= 60 else t[:57] + "...") for t in map(str, names[:10])]
    return ", ".join(shown) + (f" and {len(names) - 10:,} more" if len(names) > 10 else "")


def find_column(name: str, names: Sequence[str], what: str = "column") -> str:
    """Find a column by its name, else ignoring case and stray spaces, else by position from 1."""
    if name in names:
        return name
    key = fold(name)
    matches = [other for other in names if fold(other) == key]
    if len(matches) > 1:
        raise InputError(f"{quote(name)} fits the {what}s {quote(*matches)}; give the exact name.")
    if matches:
        return matches[0]
    if re.fullmatch(r"[0-9]{1,9}", key) and 1 <= int(key) <= len(names):
        return names[int(key) - 1]
    folded = {fold(other): other for other in names}
    close = difflib.get_close_matches(key, folded, n=1)
    hint = f"Did you mean {quote(folded[close[0]])}? " if close else ""
    raise InputError(f"There is no {what} {quote(name)}. {hint}The {what}s are {quote(*names)}.")


def cite(places: Sequence[object], noun: str = "line") -> str:
    """Name the first few of some lines, or other places, for a message."""
    more = f" and {len(places) - 5:,} more" if len(places) > 5 else ""
    return f"{noun}{'s' if len(places) > 1 else ''} {', '.join(map(str, places[:5]))}{more}"


def places(index: pd.Index) -> str:
    return cite(index.tolist(), "line" if index.name == "line" else "row")
