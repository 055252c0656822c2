"""From a file to a DataFrame of numbers and labels, by line, with nothing judged yet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from shlex import quote as for_shell
from typing import Any

import pandas as pd

from gran.datasets.registry import DATA_SETS, locate
from gran.errors import InputError
from gran.tables.names import find_column, quote
from gran.tables.reader import columns
from gran.tables.reader.formats import CODE_PAGE, read_rows
from gran.tables.reader.layout import arrange
from gran.tables.reader.options import Options

EXAMPLES: dict[str, tuple[str, dict[str, Any]]] = {
    "regression": ("auto_mpg", {"categorical": ["origin"]}),
    "classification": ("diabetes1", {}),
}


@dataclass(frozen=True)
class File:
    frame: pd.DataFrame
    targets: list[str]  # as the file spells them
    categorical: list[str]
    asked: dict[str, Any]  # the options that are for `prepare`
    notes: list[str]
    warnings: list[str]


def read_file(
    source: str | Path | None, targets: Sequence[str], task: str, options: Mapping[str, Any]
) -> File:
    """With no `source`, this is the example for the task, "regression" or "classification".

    For the task "model", targets need not be in the file.
    """
    if source is None:
        name, preset = EXAMPLES[task]
        source, options = locate(DATA_SETS[name]), preset | dict(options)
    how, notes, first = Options.of(options), list[str](), targets[0] if targets else ""
    text = read_rows(source, first, how, notes)
    cells, headings = arrange(text, first, how, notes)

    def find(names: Sequence[str]) -> list[str]:
        return [find_column(name, list(cells)) for name in names]

    try:
        targets = [] if task == "model" else find(targets)
    except InputError as error:
        guessed = any(note.startswith(CODE_PAGE) for note in notes)
        cure = "--encoding" if guessed else "--header, --skip-rows or --separator"
        raise InputError(f"{error} If these are wrong, set {cure}.") from None
    ignored, categorical = find(how.ignore), find(how.categorical)
    group, keep = find([how.group] if how.group else []), find(how.keep) + categorical
    for name in targets:
        if list(headings.values()).count(name) > 1:
            raise InputError(f"Several columns are called {quote(name)}; rename all but one.")
        if name in ignored or (name in categorical and task == "regression"):
            option = "--ignore" if name in ignored else "--categorical"
            raise InputError(f"Column {quote(name)} is the target, so {option} cannot name it.")
    notes += (f"Left out column {quote(name)}, as --ignore asks." for name in ignored)
    if task != "model" and _is_index(index := cells.iloc[:, 0], headings, [*targets, *keep]):
        notes.append(f"Left out column {quote(index.name)}: it numbers the rows.")
        ignored.append(index.name)
    cells = columns.without_markers(
        cells.drop(columns=set(ignored) - set(group)), how.missing, notes
    )
    numeric = targets if task == "regression" else []
    verbatim = [n for n in cells if n in (*categorical, *group, *text.nominal) and n not in numeric]
    labelled = verbatim + targets * (task == "classification")
    if task == "model":  # it gets what it was written for
        labelled, verbatim = [], list(cells)
    frame = columns.read_columns(cells, numeric, labelled, verbatim, how, text.separator, notes)
    keep = [name for name in keep if name in frame]
    asked = {"groups": group[0] if group else None, "independent": how.independent, "keep": keep}
    warnings = _gaps_among_labels(frame, cells, notes)
    return File(frame, list(targets), categorical, asked, notes, warnings)


def _is_index(cells: pd.Series, headings: dict[str, str], wanted: list[str]) -> bool:
    """Whether a column with no name holds a data frame's index or, with no header, 1, 2, 3..."""
    if cells.name in wanted or headings.get(cells.name) or not cells.str.isdecimal().all():
        return False
    counts = len(cells) >= 20 and (cells.map(int).diff(-1) == -1).sum() == len(cells) - 1
    return cells.is_unique if headings else counts and int(cells.iloc[0]) < 2


def _gaps_among_labels(frame: pd.DataFrame, cells: pd.DataFrame, notes: list[str]) -> list[str]:
    """A label such as NA gets a note, or a warning if the file marks gaps in numbers so too."""
    warnings: list[str] = []
    for name, labels in frame.select_dtypes("category").items():
        for word in sorted(columns.MISSING_NUMBER.intersection(labels.unique())):
            marks_gaps = (cells[frame.select_dtypes("number").columns] == word).any(axis=None)
            why = ", though it marks gaps in other columns" if marks_gaps else ""
            (warnings if marks_gaps else notes).append(
                f"Kept {quote(word)} as a value of column {quote(name)}{why}; "
                f"--missing {for_shell(word)} makes it a gap."
            )
    return warnings
