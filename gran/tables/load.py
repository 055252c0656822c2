"""From a file to inputs and a target, with a note for everything that was left out."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from shlex import quote as for_shell
from typing import Any, Literal

import pandas as pd

from gran.datasets.registry import DATA_SETS, locate
from gran.errors import InputError
from gran.tables import screening
from gran.tables.names import cite, find_column, quote
from gran.tables.reader import columns
from gran.tables.reader.formats import CODE_PAGE, read_rows
from gran.tables.reader.layout import arrange
from gran.tables.reader.options import Options

EXAMPLES: dict[str, tuple[str, dict[str, Any]]] = {
    "regression": ("auto_mpg", {"categorical": ["origin"]}),
    "classification": ("diabetes1", {}),
}


@dataclass(frozen=True)
class Table:
    """The complete rows of a file, by line."""

    inputs: pd.DataFrame  # in file order: float64, or category for text and yes/no columns
    target: pd.Series  # float64 for regression, str for classification
    notes: tuple[str, ...]  # a sentence for everything that was dropped, left out or assumed
    warnings: tuple[str, ...] = ()
    further: Sequence[str] = ()  # further targets, which are among the inputs


def load_table(
    source: str | Path | None,
    target: str,
    task: Literal["regression", "classification"],
    further: Sequence[str] = (),
    **options: Any,
) -> Table:
    """Raises InputError if the file is unusable, or ambiguous without one of the `Options`.

    With no `source`, this is the task's example. `further` targets are read as numbers, and kept
    whatever they look like.
    """
    if source is None:
        name, preset = EXAMPLES[task]
        source, options = locate(DATA_SETS[name]), preset | options
    how, notes = Options.of(options), list[str]()
    text = read_rows(source, target, how, notes)
    cells, headings = arrange(text.rows, target, how, notes)
    try:
        target, *further = targets = [find_column(name, list(cells)) for name in (target, *further)]
    except InputError as error:
        guessed = any(note.startswith(CODE_PAGE) for note in notes)
        cure = "--encoding" if guessed else "--header, --skip-rows or --separator"
        raise InputError(f"{error} If these are wrong, set {cure}.") from None
    ignored = [find_column(name, list(cells)) for name in how.ignore]
    verbatim = {find_column(name, list(cells)) for name in how.categorical}
    for name in targets:
        if list(headings.values()).count(name) > 1:
            raise InputError(f"Several columns are called {quote(name)}; rename all but one.")
        if name in ignored or (name in verbatim and task == "regression"):
            option = "--ignore" if name in ignored else "--categorical"
            raise InputError(f"Column {quote(name)} is the target, so {option} cannot name it.")
    if len(set(targets)) < len(targets):
        raise InputError("A column is named twice by --target.")
    verbatim |= set(text.nominal) - (set(targets) if task == "regression" else set())
    labelled = verbatim | ({target} if task == "classification" else set())

    notes += (f"Left out column {quote(name)}, as --ignore asks." for name in ignored)
    cells = columns.without_markers(cells.drop(columns=ignored), how.missing, notes)
    for name in cells.columns.difference([*targets, *labelled], sort=False):
        if kind := screening.key_kind(name, columns.sample(cells[name])):
            notes.append(f"Left out column {quote(name)}: it holds {kind}.")
            del cells[name]
    labelled &= set(cells)
    read = columns.read_columns(
        cells, targets, list(labelled), verbatim, how.decimal, text.separator, notes
    )
    inputs = screening.screen(read.drop(columns=targets), headings, labelled, notes)
    table = _complete(read[inputs + targets], targets, notes)
    warnings = _gaps_among_labels(table, cells[read.select_dtypes("number").columns], notes)
    outcomes = table[targets]
    table = table.drop(columns=targets).apply(screening.to_input).join(outcomes[further])
    return Table(table, outcomes[target], tuple(notes), tuple(warnings), further)


def load_as_it_is(source: str, target: str, how: Options) -> tuple[pd.DataFrame, list[str]]:
    """Every column and row, with notes. `target` only helps to find the header."""
    notes: list[str] = []
    text = read_rows(source, target, how, notes)
    cells, _ = arrange(text.rows, target, how, notes)
    cells = cells.drop(columns=[find_column(name, list(cells)) for name in how.ignore])
    cells = columns.without_markers(cells, how.missing, notes)
    return columns.read_columns(cells, (), [], cells, how.decimal, text.separator, notes), notes


def _complete(table: pd.DataFrame, targets: list[str], notes: list[str]) -> pd.DataFrame:
    """The rows that have every value, and the inputs that still vary among them."""
    gaps = table.isna()
    if (dropped := gaps.any(axis=1)).any():
        worst = gaps.sum().sort_values(ascending=False, kind="stable")
        where = quote(*worst.index[worst > 0])
        if dropped.all():
            causes = " ".join(notes[:3])
            raise InputError(f"Every row lacks a value in {where}; see --ignore. {causes}".strip())
        notes.append(
            f"Dropped {dropped.sum():,} of {len(table):,} rows for missing values in {where}: "
            f"{cite(table.index[dropped].tolist())}."
        )
    table = table[~dropped]
    if (target := table[targets[0]]).dtype == "str" and target.nunique() > screening.MOST_LABELS:
        raise InputError(
            f"The target {quote(targets[0])} has {target.nunique():,} classes, and the limit "
            f"is {screening.MOST_LABELS}; check --target."
        )
    constant = [name for name in table if name not in targets and table[name].nunique() == 1]
    notes += (f"Left out column {quote(n)}: it is constant in the complete rows." for n in constant)
    if len(constant) + len(targets) == table.shape[1]:
        raise InputError(f"No column is left as an input. {' '.join(notes[-4:])}".strip())
    return table.drop(columns=constant)


def _gaps_among_labels(table: pd.DataFrame, numbers: pd.DataFrame, notes: list[str]) -> list[str]:
    """A label such as NA gets a note, or a warning if the file marks gaps in `numbers` so too."""
    warnings: list[str] = []
    for name, labels in table.select_dtypes("str").items():
        for word in sorted(columns.MISSING_NUMBER.intersection(labels.unique())):
            marks_gaps = (numbers == word).any(axis=None)
            why = ", though it marks gaps in other columns" if marks_gaps else ""
            (warnings if marks_gaps else notes).append(
                f"Kept {quote(word)} as a value of column {quote(name)}{why}; "
                f"--missing {for_shell(word)} drops such rows."
            )
    return warnings
