"""Turn columns of text cells into numbers or labels. A column's index holds its lines."""

import re
import unicodedata
from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from gran.errors import InputError
from gran.tables.names import ID_NAME, fold, quote
from gran.tables.reader import numerals
from gran.tables.reader.numerals import is_number, to_number, to_numbers
from gran.tables.reader.options import Options

SHEET_ERRORS = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}
MISSING = {"", "?", "NaN", "nan", "NAN", "<NA>", "<null>"} | SHEET_ERRORS
# Among text these may be meant: a rash can be "None" and a region "NA".
MISSING_NUMBER = {
    spell(word)
    for word in ("na", "n/a", "n.a.", "null", "none", "missing", "\\n", "-", "--", "–", "—", ".")
    for spell in (str.lower, str.upper, str.title)
}
YES_NO = {"yes", "no", "true", "false"}


def is_word(cell: str) -> bool:
    return not (cell in MISSING or cell in MISSING_NUMBER or is_number(cell))


def sample(cells: pd.Series) -> list[str]:
    """A few hundred filled cells from all over a column: enough to tell what most are."""
    filled = cells[~cells.isin({"", *MISSING_NUMBER})]
    return filled.iloc[:: len(filled) // 200 + 1].tolist()


def without_markers(cells: pd.DataFrame, markers: Sequence[str], notes: list[str]) -> pd.DataFrame:
    """Empty the cells that mean "no value". A marker is VALUE, or COLUMN=VALUE for one column."""
    gaps = cells.isin(MISSING)
    for marker in markers:
        name, _, value = (part.strip() for part in marker.rpartition("="))
        if not (names := [column for column in cells if fold(column) == fold(name)]):
            names, value = list(cells), marker.strip()
        # The marker -999 stands for -999.0 and -999,0 too.
        code = np.nan_to_num(to_number(value, "."), nan=to_number(value, ","))
        hits = cells[names] == value
        for column in names if np.isfinite(code) else ():
            text = cells[column].tolist()
            hits[column] |= to_numbers(text, numerals.evident_mark(text) or ".") == code
        gaps[names] |= hits
        if not hits.any(axis=None):
            notes.append(f"--missing {quote(marker)} matches no cell.")
    return cells.mask(gaps, "")


def read_columns(
    cells: pd.DataFrame,
    targets: Collection[str],
    labelled: Collection[str],
    verbatim: Collection[str],
    how: Options,
    separator: str | None,
    notes: list[str],
) -> pd.DataFrame:
    """Each column as float64 or, if it is `labelled` or mostly text, as a category."""
    gap_words: set[str] = set()  # NA is a gap among labels too, if it is one among numbers
    numeric, codes = {}, {name for name in cells if _are_codes(cells[name])} - set(targets)
    for name, column in cells.drop(columns=[*labelled, *codes]).items():
        if unit := numerals.common_unit(sample(column)):
            notes.append(f"Read column {quote(name)} as numbers, without the unit {quote(unit)}.")
            column = column.map(numerals.strip_unit, unit=unit)
        some = sample(column)
        if name in targets or 2 * sum(map(is_number, some)) >= len(some):
            numeric[name] = column.mask(column.isin(MISSING_NUMBER), "")
            gap_words |= MISSING_NUMBER.intersection(column)
    evident = {mark for c in numeric.values() if (mark := numerals.evident_mark(c.tolist()))}
    read = {}
    for name, column in cells.items():
        if name in numeric:
            text = numeric[name].tolist()
            mark = how.decimal or numerals.choose_mark(name, text, evident, separator, notes)
            read[name] = _read_numbers(numeric[name], mark, name in targets, how)
        else:
            if name not in verbatim and (words := sorted(gap_words.intersection(column))):
                notes.append(f"Took {quote(*words)} for a gap in column {quote(name)} too.")
                column = column.mask(column.isin(words), "")
            read[name] = _read_labels(column, name in {*verbatim, *codes}, notes)
    return pd.DataFrame(read, cells.index)


def _are_codes(cells: pd.Series) -> bool:
    """Whether numbers stand among other codes, as 17000 beside PC 17001, or are too long."""
    if ID_NAME.fullmatch(str(cells.name)):
        return any((len(cell) > 15 and cell.isdigit()) or is_word(cell) for cell in set(cells))
    some = sample(cells)
    coded = sum(re.fullmatch(r"[A-Z].*\d", cell) is not None for cell in some)
    return coded >= max(2, len(some) / 20) and 2 * len(set(some)) > len(some)


def _read_numbers(cells: pd.Series, mark: str, is_target: bool, how: Options) -> pd.Series:
    """Anything but a number or a gap is an error."""
    values = pd.Series(to_numbers(cells.tolist(), mark), cells.index)
    for line, cell in cells[~np.isfinite(values) & (cells != "")].items():
        if not how.hints:
            cure = "Correct it, or make the column categorical."
        elif is_number(cell) and np.isnan(to_number(cell, mark)):
            cure = f"The column is read with the decimal mark {mark!r}; see --decimal."
        elif is_target:
            cure = "The target must be numeric: correct the cell or name it with --missing."
        else:
            cure = "Correct it, name it with --missing, or use --categorical or --ignore."
        raise InputError(
            f"{'Line' if how.hints else 'Row'} {line} has {quote(cell)} in column "
            f"{quote(cells.name)}, where a finite number belongs. {cure}"
        )
    return values


def _read_labels(cells: pd.Series, verbatim: bool, notes: list[str]) -> pd.Series:
    """Labels stay as written, but for 1.0 beside 1 and, unless `verbatim`, slips of case."""
    cells = cells.map(lambda cell: unicodedata.normalize("NFC", cell).replace("\xa0", " "))
    counts, name = cells[cells != ""].value_counts(), quote(cells.name)
    commonest: dict[str, str] = {}
    mended, alike = {}, []
    for label in counts.index:
        whole = re.fullmatch(r"([+-]?(?:0|[1-9]\d*))(?:[.,]0{1,2})?", label)
        key = whole[1].lstrip("+") if whole else fold(label).rstrip(".")
        if (usual := commonest.setdefault(key, label)) == label:
            continue
        # A slip is the rarer spelling of a word. In a code the case is the meaning: AaBb, m and M.
        words = len(key) > 2 and not re.search("[a-z][A-Z]", f"{label} {usual}")
        is_slip = key in YES_NO or (words and 2 * counts[label] <= counts[usual])
        if whole or (is_slip and not verbatim):
            mended[label] = usual
        elif not verbatim:
            alike += [usual, label]
    if mended:
        notes.append(
            f"Read {quote(*mended)} in column {name} as {quote(*mended.values())}; in a "
            "categorical column (--categorical), labels that differ in case stay apart."
        )
    if alike:
        notes.append(f"Kept {quote(*dict.fromkeys(alike))} in column {name} as different labels.")
    return cells.replace(mended).mask(cells == "").astype("category")
