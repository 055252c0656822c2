"""A user's table in a study's experiment, which splits its rows at random as the study does."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from gran.datasets.measured import Dataset
from gran.errors import InputError, as_flag
from gran.tables.inputs import filled
from gran.tables.load import read_file
from gran.tables.preparation import Table, prepare
from gran.text import listed

LEAST_SPLIT_ROWS = 20


def load_table(
    source: str, target: str, task: str, reading: Mapping[str, Any], most_rows: int, rng: Any
) -> Table:
    file = read_file(source, [target], task, reading)
    inputs, targets = file.frame.drop(columns=file.targets), file.frame[file.targets]
    table = prepare(inputs, targets, most_rows=most_rows, rng=rng, spell=as_flag, **file.asked)
    notes = [*file.notes, *file.warnings, *table.notes]
    if table.in_order or table.groups.max() + 1 < len(table.groups):
        notes.append(
            "Some rows belong together or follow each other in time. This experiment splits the "
            "rows at random all the same, so its test scores flatter."
        )
    return replace(table, notes=notes)


def as_data_set(table: Table, title: str) -> tuple[Dataset, list[str]]:
    """The numeric inputs and the target, for the thesis's experiment, and what was left out."""
    X, y, notes = table.inputs.select_dtypes("number"), table.targets.iloc[:, 0], list(table.notes)
    if labels := list(table.inputs.select_dtypes("category")):
        notes.append(
            f"Left out {listed(labels)}: the experiment gives every input a σ, which means "
            "nothing for a category. 'gran allocate' keeps such columns in its model."
        )
    if X.shape[1] < 2:
        raise InputError("the experiment shares a budget, so it needs two numeric inputs or more")
    if len(X) < LEAST_SPLIT_ROWS:
        raise InputError(f"the experiment needs {LEAST_SPLIT_ROWS} rows or more, not {len(X)}")
    return Dataset(title, pd.DataFrame(filled(X), None, X.columns), y.reset_index(drop=True)), notes
