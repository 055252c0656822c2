"""From a file to a DataFrame of numbers and labels, by line, with nothing judged yet."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from gran.errors import InputError
from gran.tables.names import find_column, quote
from gran.tables.reader import columns
from gran.tables.reader.formats import CODE_PAGE, read_rows
from gran.tables.reader.layout import arrange
from gran.tables.reader.options import Options
from gran.tables.screening import identifies_subjects


class File(NamedTuple):
    frame: pd.DataFrame
    targets: list[str]  # as the file spells them
    categorical: list[str]
    asked: dict[str, Any]  # the options that are for `prepare`
    notes: list[str]


def read_file(
    source: str | Path, targets: Sequence[str], task: str, options: Mapping[str, Any]
) -> File:
    """`task` is "regression", "classification" or "model", whose targets the file may lack."""
    how, notes, first = Options.of(options), list[str](), targets[0] if targets else ""
    text = read_rows(source, first, how, notes)
    cells = arrange(text, first, how, notes)

    def find(names: Sequence[str]) -> list[str]:
        return [find_column(name, list(cells)) for name in names]

    try:
        targets = [] if task == "model" else find(targets)
    except InputError as error:
        guessed = any(note.startswith(CODE_PAGE) for note in notes)
        cure = "--encoding" if guessed else "--header, --skip-rows or --separator"
        raise InputError(f"{error} If these are wrong, set {cure}.") from None
    ignored, categorical = find(how.ignore), find(how.categorical)
    group, keep = find([how.group])[0] if how.group else None, find(how.keep)
    numeric = targets if task == "regression" else []
    if clash := {*ignored} & {*targets} | {*categorical} & {*numeric}:
        option = "--ignore" if clash & {*ignored} else "--categorical"
        raise InputError(f"Column {quote(*clash)} is the target, so {option} cannot name it.")
    notes += (f"Left out column {quote(name)}, as --ignore asks." for name in ignored)
    cells = columns.without_markers(cells.drop(columns={*ignored} - {group}), how.missing, notes)
    verbatim = [n for n in cells if n in (*categorical, group, *text.nominal) and n not in numeric]
    labelled = [*verbatim, *(name for name in targets if name not in numeric)]
    if task == "model":  # it gets the values that it was written for
        labelled, verbatim = [], list(cells)
    frame = columns.read_columns(cells, numeric, labelled, verbatim, how, text.separator, notes)
    if empty := [name for name in targets if frame[name].isna().all()]:
        raise InputError(f"No row has a value of {quote(*empty)}. {' '.join(notes[:3])}".strip())
    keep = [name for name in keep if name not in ignored]
    # Labels are taken at their word, but subjects must still be held out together.
    for name in (name for name in categorical if name not in ignored):
        is_input = bool(targets) and name not in targets
        if not (is_input and identifies_subjects(frame[name], frame[targets[0]])):
            keep.append(name)
    asked = {"groups": group, "independent": how.independent, "keep": keep}
    return File(frame, targets, categorical, asked, notes)
