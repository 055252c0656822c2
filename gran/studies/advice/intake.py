"""Getting a table in: the user's file or a shipped example, cut down if it is very long."""

from collections.abc import Mapping
from inspect import signature
from typing import Any, Literal

import numpy as np

from gran.datasets.sources import SOURCES, locate
from gran.datasets.tables import Table, load_table
from gran.errors import InputError
from gran.studies.seeds import stream

EXAMPLES: dict[str, tuple[str, dict[str, Any]]] = {
    "regression": ("auto_mpg", {"categorical": ["origin"]}),
    "classification": ("diabetes1", {}),
}


def read(
    file: str | None,
    target: str,
    task: Literal["regression", "classification"],
    options: Mapping[str, Any],
) -> Table:
    """The table in `file`, or the task's example if that is None."""
    known = list(signature(load_table).parameters)[3:]
    if unknown := set(options) - set(known):
        raise InputError(
            f"there is no reading option {min(unknown)!r}; there are {', '.join(known)}"
        )
    if file is None:
        name, preset = EXAMPLES[task]
        return load_table(locate(SOURCES[name]), target, task, **(preset | dict(options)))
    return load_table(file, target, task, **options)


def at_most(table: Table, rows: int, seed: int, who_uses: str) -> Table:
    """The table, or a random sample of it with a note that says so."""
    if len(table.target) <= rows:
        return table
    kept = np.sort(stream(seed, "sample").choice(len(table.target), rows, replace=False))
    note = f"{who_uses} a random sample of {rows:,} of the {len(table.target):,} rows."
    return Table(table.inputs.iloc[kept], table.target.iloc[kept], (*table.notes, note))
