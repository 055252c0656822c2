"""Numbers as different countries write them."""

import math
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from statistics import mode

import numpy as np
from numpy.typing import NDArray

from gran.errors import InputError
from gran.tables.names import quote

OTHER_MARK = {".": ",", ",": "."}
GROUPING = {mark: f"[{other} '’]" for mark, other in OTHER_MARK.items()}
NUMBER = {
    mark: re.compile(
        # Groups of two digits are Indian: 12,34,567.
        rf"[+-]?(([0-9]+|[1-9][0-9]{{0,2}}((,[0-9]{{2}})+,[0-9]{{3}}|({group}[0-9]{{3}})+))"
        rf"([{mark}][0-9]*)?|[{mark}][0-9]+)([eE][+-]?[0-9]+)?"
    )
    for mark, group in GROUPING.items()
}
EITHER_WAY = re.compile(r"[+-]?[1-9][0-9]{0,2}([.,])[0-9]{3}")  # about one, or about a thousand
ACCOUNTANTS_MINUS = re.compile(r"\(([0-9.,]+)\)|([0-9.,]+)-")
WITH_UNIT = re.compile(r"(-?)([$€£¥]?) ?([+-]?[0-9](?:[0-9.,]*[0-9])?)\s?((?:[^\W\d_]|[%°/$€£¥])*)")


def to_number(cell: str, mark: str) -> float:
    """The value of a cell with the given decimal mark, or NaN if it is not a number."""
    if not cell.isascii():  # no-break spaces, full-width digits, the typographic minus
        wide = (
            unicodedata.normalize("NFKC", c) if c.isspace() or c > "\uff00" else c for c in cell
        )
        cell = "".join(wide).replace("−", "-")
    if negative := ACCOUNTANTS_MINUS.fullmatch(cell):
        cell = "-" + (negative[1] or negative[2])
    if not NUMBER[mark].fullmatch(cell):
        return math.nan
    try:
        return float(re.sub(GROUPING[mark], "", cell).replace(mark, "."))
    except ValueError:  # Indian groups, where the comma is the decimal mark
        return math.nan


def is_number(cell: str) -> bool:
    return any(not math.isnan(to_number(cell, mark)) for mark in OTHER_MARK)


def to_numbers(cells: Sequence[str], mark: str) -> NDArray[np.float64]:
    # Plain columns are the rule, and `float` reads them ten times faster than the patterns do.
    if re.fullmatch(rf"[0-9eE+{mark}-]*", "".join(cells)):
        with suppress(ValueError):
            plain = cells if mark == "." else [cell.replace(mark, ".") for cell in cells]
            return np.array([float(cell or "nan") for cell in plain])
    values = {cell: to_number(cell, mark) for cell in set(cells)}
    return np.array([values[cell] for cell in cells])


def common_unit(cells: Sequence[str]) -> str | None:
    """The unit or currency sign of cells such as 5 kg, 12% or $3, if nearly all share one."""
    matches = [match for match in map(WITH_UNIT.fullmatch, cells) if match]
    unit = mode([match[2] + match[4] for match in matches] or [""])
    values = [match[3] for match in matches if match[2] + match[4] == unit]
    # Exceptions among few values suggest codes: 3rd, 3rd, 3rd, 1st.
    nearly_all = len(values) >= 0.8 * len(cells) and len(set(values)) > 3
    return unit if unit and (nearly_all or len(values) == len(cells)) else None


def strip_unit(cell: str, unit: str) -> str:
    match = WITH_UNIT.fullmatch(cell)
    return match[1] + match[3] if match and match[2] + match[4] == unit else cell


def evident_mark(cells: Sequence[str]) -> str | None:
    """The decimal mark of the cells that can be read in only one way, if there are any."""
    marked = (cell for cell in cells if ("." in cell or "," in cell))
    telling = (cell for cell in marked if not EITHER_WAY.fullmatch(cell))
    votes = [
        mark
        for cell in islice(telling, 100)
        for mark in OTHER_MARK
        if not math.isnan(to_number(cell, mark))
    ]
    return mode(votes) if votes else None


def choose_mark(
    name: str, cells: Sequence[str], evident: set[str], separator: str | None, notes: list[str]
) -> str:
    """Choose a column's decimal mark. `evident` holds the marks that the file's columns show."""
    own = evident_mark(cells)
    doubtful = next(filter(None, (EITHER_WAY.fullmatch(c) for c in cells if 4 < len(c) < 9)), None)
    if doubtful is None:
        return own or "."
    example, written = doubtful[0], doubtful[1]
    if own:
        mark = own
    elif written == "." and separator in (",", None):
        mark = "."
    elif len(evident) == 1 and separator is not None:  # a workbook's true numbers tell nothing
        (mark,) = evident
    elif written == "." and not evident and not any(re.fullmatch(r"-?\d{3}", c) for c in cells):
        mark = "."  # 950 beside 1.234 would have suggested thousands
    else:
        raise InputError(
            f"In column {quote(name)}, {quote(example)} may have a decimal mark or a thousands "
            "separator; settle it with --decimal '.' or --decimal ','."
        )
    # Countries where a point groups thousands do not part their cells with commas.
    if mark != written or (separator not in (",", None) and not evident):
        value = to_number(example, mark)
        notes.append(
            f"Read {example} in column {quote(name)} as {value:g}; --decimal changes that."
        )
    return mark
