"""Find the header and the data among titles, units, totals and footnotes."""

import re
from collections import Counter
from itertools import takewhile
from statistics import mode

import pandas as pd

from gran.errors import InputError
from gran.frames import default_names
from gran.tables.names import ID_NAME, cite, fold, quote
from gran.tables.reader.columns import is_word
from gran.tables.reader.numerals import is_number
from gran.tables.reader.options import Options
from gran.tables.reader.text_rows import HEAD_ROWS, Row, TextRows, check_limit

SUMMARY = re.compile(r"((grand )?totals?|sum|summe|gesamt|mean|average):?")
COMMENT = re.compile(r"(comment|note|remark)s?")
INDEX = "Unnamed: 0"  # as pandas calls a nameless first column
COUNTING = [[str(k) for k in range(start, start + 19)] for start in (1, 2)]  # from the second row


def arrange(text: TextRows, target: str, how: Options, notes: list[str]) -> pd.DataFrame:
    """The table's cells, by line."""
    rows, titles = text.rows, how.skip_rows is None  # otherwise the table begins at once
    if not rows:
        raise InputError("The file holds no rows" + ("." if titles else " below --skip-rows."))
    head = rows[:HEAD_ROWS]
    body = head[len(head) // 2 :]  # surely data, whatever stands above
    width = mode(len(row.cells) for row in body)
    for row in head:  # "# x y", as NumPy and gnuplot write a header, or "Data: x y"
        if re.fullmatch("#|[A-Za-z]+:", row.cells[0]) and 1 < row.filled == width + 1:
            del row.cells[0]
    numeric = _numeric_columns(body, width)

    start, header = _find_start(head, width, numeric, target, how.header, titles)
    if start:
        notes.append(f"Skipped {cite([row.line for row in rows[:start]])} above the table.")
    names = rows[start].cells if header else None
    data = rows[start + header :]
    if units := [row.line for row in takewhile(lambda row: _is_units(row, numeric), data[:3])]:
        notes.append(f"Skipped {cite(units)}: units, or more of the header.")
    data = data[len(units) :]
    data = _drop_footer(data, notes)
    if names and len(names) == width - 1 and _has_row_names(data, names):
        names = ["", *names]
    data = _drop_ragged(data, names, width, text.separator == " ", notes)
    check_limit(len(data), "rows")
    if not data:
        raise InputError("The file holds no rows of data.")

    lines = pd.Index([row.line for row in data], name="line")
    cells = pd.DataFrame([row.cells for row in data], lines, dtype=object)
    # Stray separators and a sheet's margins give empty, nameless columns at the edges.
    used = [k for k, column in cells.items() if column.any() or (names and names[k])]
    cells = cells.loc[:, used[0] : used[-1]]
    if (count := cells.shape[1]) < 2:
        raise InputError("The file has only one column; if it should have more, set --separator.")
    if names is None:
        notes.append(f"Named the columns x1 to x{count}, as the file has no header.")
        names = default_names(count)
        if len(data) >= 20 and cells.iloc[1:20, 0].tolist() in COUNTING and count > 2:
            names[0] = INDEX
    elif [*map(fold, names)].count(fold(target)) > 1 and names.count(target) != 1:
        raise InputError(f"Several columns are called {quote(target)}; rename all but one.")
    else:
        names = _own_names(names[used[0] : used[-1] + 1], notes)
    return cells.set_axis(names, axis=1)


def _own_names(header: list[str], notes: list[str]) -> list[str]:
    """Each heading under a name of its own, on one line."""
    names: list[str] = []
    for place, heading in enumerate(header, 1):
        name = written = " ".join(heading.splitlines())
        while not name or name in names or (name != written and name in header):
            name = f"{name}_{place}" if name else f"x{place}" if names else INDEX
        if name != written:
            reason = "its name is taken" if written else "it has no name"
            notes.append(f"Named column {place} {quote(name)}, as {reason}.")
        names.append(name)
    return names


def _numeric_columns(body: list[Row], width: int) -> list[int]:
    columns = zip(*(row.cells for row in body if len(row.cells) == width), strict=True)
    return [
        k
        for k, cells in enumerate(columns)
        if sum(map(is_number, cells)) > sum(map(is_word, cells))
    ]


def _count(row: Row, numeric: list[int]) -> tuple[int, int]:
    """How many numbers and how many words a row has in the columns of numbers."""
    cells = [row.cells[k] for k in numeric if k < len(row.cells)]
    return sum(map(is_number, cells)), sum(map(is_word, cells))


def _is_units(row: Row, numeric: list[int]) -> bool:
    numbers, words = _count(row, numeric)
    # In a table's only column of numbers, a word may be a mistake, and is reported as such.
    return numbers == 0 and words > 0 and len(numeric) > 1


def _find_start(
    head: list[Row], width: int, numeric: list[int], target: str, header: bool | None, titles: bool
) -> tuple[int, bool]:
    """Return the index of the table's first row, and whether that row is a header."""
    usual = mode(row.filled for row in head[len(head) // 2 :])
    seen = Counter(place for row in head for place in enumerate(row.cells))

    def repeats(row: Row) -> int:
        return sum(seen[k, cell] > 1 for k, cell in enumerate(row.cells) if cell)

    def is_data(row: Row) -> bool:
        numbers, words = _count(row, numeric)
        return words == 0 and numbers > 0 if numeric else repeats(row) > row.filled / 2

    def names_target(i: int) -> bool:
        places = [place for place in enumerate(head[i].cells) if fold(place[1]) == fold(target)]
        if not places or is_number(target) or not (i in full or head[i].filled > 1):
            return False
        # Names may be numbers, as in "0,1,2,label"; but then the target's is not also a value.
        return not is_data(head[i]) or (i == full[0] and seen[places[0]] == 1)

    rows = range(len(head) if titles else 1)
    full = [i for i in rows if head[i].filled > usual / 2 and _fits(head[i], width)] or [0]
    if header is False:
        return full[0], False
    if named := [i for i in rows if names_target(i)]:
        return max(named, key=lambda i: (i in full, head[i].filled)), True
    # The header is the fullest row above the data; a blank line parts it from an equal title.
    above = takewhile(lambda i: not is_data(head[i]), full)
    gaps = {i for i in rows[1:] if head[i].line > head[i - 1].line + 1}
    start = max(above, key=lambda i: (head[i].filled, i in gaps), default=full[0])
    if header:
        return start, True

    first = head[start]
    numbers, words = _count(first, numeric)
    counts_up = first.cells[:3] == ["0", "1", "2"]  # the names that pandas gives by default
    if (numbers and words) or counts_up or (not numeric and repeats(first) and not is_data(first)):
        raise InputError(
            f"Line {first.line} may be a header or data, and does not name {quote(target)}; "
            "settle it with --header, --no-header or --skip-rows."
        )
    return start, words > 0 if numeric else not is_data(first)


def _fits(row: Row, width: int) -> bool:
    """Whether a row has the table's width, give or take separators at its end."""
    return len(row.cells) >= width - 1 and not any(row.cells[width:]) and row.cells[0][:2] != "# "


def _drop_footer(data: list[Row], notes: list[str]) -> list[Row]:
    end = len(data)
    while end > max(1, len(data) - HEAD_ROWS):
        row = data[end - 1]
        k, label = next((k, cell) for k, cell in enumerate(row.cells) if cell)
        is_footnote = row.filled == 1 and is_word(label)
        # "Average" may be a category, but then it occurs in other rows too.
        is_summary = SUMMARY.fullmatch(fold(label)) and not any(
            other.cells[k : k + 1] == [label] for other in data[: end - 1]
        )
        if not (is_footnote or is_summary):
            break
        end -= 1
    if end < len(data):
        notes.append(f"Skipped {cite([row.line for row in data[end:]])}: totals or footnotes.")
    return data[:end]


def _has_row_names(data: list[Row], names: list[str]) -> bool:
    """As R writes a table. If the first column had a name, it would be that of an identifier."""
    first = {row.cells[0] for row in data if len(row.cells) > len(names) and row.cells[-1]}
    unnamed = not ID_NAME.fullmatch(names[0]) and all(map(is_word, names))
    is_key = all(map(is_word, first)) or (all(map(str.isdigit, first)) and len(first) > 9)
    return unnamed and is_key and len(first) == len(data)


def _drop_ragged(
    data: list[Row], names: list[str] | None, width: int, spaced: bool, notes: list[str]
) -> list[Row]:
    """Drop short rows, in which no one can tell which cell is absent, and refuse long ones."""
    most = len(names) if names else width
    least = max(k + 1 for k, name in enumerate(names) if name) if names else width
    # Last columns may go unfilled. But where spaces part the cells, a name may have become two.
    if names and (COMMENT.fullmatch(fold(names[least - 1])) or (width < least and not spaced)):
        least = min(width, least - 1)
    for row in data:
        if any(row.cells[most:]) or len(row.cells) == width < least:
            raise InputError(
                f"Line {row.line} has {len(row.cells)} cells, but the header or first rows have "
                f"{most}; give each column one name, quote cells that hold the separator, or set "
                "--separator or --skip-rows."
            )
        if len(row.cells) >= least:
            row.cells[most:] = []
            row.cells.extend([""] * (most - len(row.cells)))
    if short := [row.line for row in data if len(row.cells) < least]:
        notes.append(f"Dropped {cite(short)} for having fewer than {least} cells.")
    return [row for row in data if len(row.cells) >= least]
