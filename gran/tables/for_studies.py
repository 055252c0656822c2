"""A user's table in a study's experiment, which splits its rows at random as the study does."""

from dataclasses import replace

import numpy as np

from gran.datasets.measured import Dataset
from gran.errors import InputError
from gran.tables.dependence import copy_groups, drifts
from gran.tables.fill_codes import fill_codes
from gran.tables.inputs import sample_rows
from gran.tables.load import Table
from gran.text import listed

LEAST_SPLIT_ROWS, LEAST_SWEEP_ROWS = 20, 30


def as_data_set(table: Table, title: str) -> tuple[Dataset, list[str]]:
    """The numeric inputs and the target, for the thesis's experiment, and what was left out."""
    X, notes = table.inputs.select_dtypes("number"), list(table.notes)
    if labels := list(table.inputs.select_dtypes("category")):
        notes.append(
            f"Left out {listed(labels)}: the experiment gives every input a σ, which means "
            "nothing for a category. 'gran allocate' keeps such columns in its model."
        )
    if X.shape[1] < 2:
        raise InputError("the experiment shares a budget, so it needs two numeric inputs or more")
    if len(X) < LEAST_SPLIT_ROWS:
        raise InputError(f"the experiment needs {LEAST_SPLIT_ROWS} rows or more, not {len(X)}")
    if table.target.nunique() < 2:
        raise InputError(f"the target {table.target.name!r} is constant")
    data = Dataset(title, X.reset_index(drop=True), table.target.reset_index(drop=True))
    return data, notes + doubts(table)


def at_most(table: Table, rows: int, rng: np.random.Generator, who_uses: str) -> Table:
    """The table, or a random sample of it with a note that says so."""
    notes = list(table.notes)
    kept = sample_rows(len(table.target), rows, rng, notes, who_uses)
    inputs, target = table.inputs.iloc[kept], table.target.iloc[kept]
    return replace(table, inputs=inputs, target=target, notes=tuple(notes))


def doubts(table: Table) -> list[str]:
    groups = copy_groups(table.inputs)
    found = [*table.warnings, *fill_codes(table.inputs.join(table.target))]
    if count := len(groups) - groups.max() - 1:
        found.append(
            f"{count:,} of the {len(groups):,} rows repeat the inputs of another. This experiment "
            "parts such copies when it splits the rows, so its test scores flatter."
        )
    if drifts(table.inputs, table.target):
        found.append(
            "Neighbouring rows are alike. If they are in time order, this experiment's test "
            "scores flatter, since it splits the rows at random."
        )
    return found
