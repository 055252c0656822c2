"""The rows over which the promise is to hold."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics.pairwise import nan_euclidean_distances

from gran.errors import InputError
from gran.frames import numeric_columns
from gran.studies.seeds import stream
from gran.tables.fill_codes import without_codes
from gran.tables.names import quote
from gran.tables.preparation import Table, prepare
from gran.tables.screening import typed
from gran.tools.tolerances.request import Request

MOST_ROWS, MOST_FITTED_ROWS, MOST_DONORS = 6000, 4000, 500


def prepared(X: pd.DataFrame, y: pd.DataFrame, request: Request) -> Table:
    """A model of the user's knows its own columns, so only their fill codes are judged."""
    rng, keep, spell = stream(request.seed, "sample"), request.keep, request.spell
    notes: list[str] = []
    if request.model is None:
        y = pd.concat([typed(values, notes) for _, values in y.items()], axis=1)
        if labels := list(y.select_dtypes("category")):
            raise InputError(f"the target {labels[0]!r} must be numbers")
        asked = {"groups": request.groups, "independent": request.independent, "keep": keep}
        return prepare(X, y, most_rows=MOST_FITTED_ROWS, rng=rng, spell=spell, **asked)
    if request.groups is not None:
        raise InputError("groups of rows matter only when gran learns from them, not to a model")
    if not request.gives_ranges:
        X = X.dropna(axis=1, how="all")
        X, y = (without_codes(table, keep, notes, spell, any_value=False) for table in (X, y))
    kept = np.sort(rng.choice(len(X), min(len(X), MOST_ROWS), replace=False))
    if len(kept) < len(X):
        notes.append(f"Took a random sample of {len(kept):,} of the {len(X):,} rows.")
    rows = X.iloc[kept]
    if (gaps := list(rows.columns[rows.isna().any()])) and not _takes_gaps(request.model, rows):
        notes.append(f"Gaps in {quote(*gaps)} are given the values of the most similar rows.")
        rows = without_gaps(rows, request.seed)
    used = dict.fromkeys([*X, *y], True)
    return Table(rows, y.iloc[kept], np.arange(len(kept)), False, len(X), [], used, notes)


def _takes_gaps(model: Any, rows: pd.DataFrame) -> bool:
    """A fitted model may have learnt what a gap means. A formula that runs on one has not."""
    if isinstance(model, Mapping):
        return all(_takes_gaps(one, rows) for one in model.values())
    names = getattr(model, "feature_names_in_", None)
    try:
        return not pd.isna(model.predict(rows.to_numpy() if names is None else rows[names])).any()
    except Exception:  # each library refuses in its own way
        return False


def without_gaps(table: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Each gap takes the value of the nearest row that has one.

    A median would crowd the rows into the middle, away from where the process may be steepest.
    """
    table, rng = table.copy(), stream(seed, "gaps")
    ranks = table[numeric_columns(table)].rank(pct=True).to_numpy(float, na_value=np.nan)
    ranks = np.column_stack([ranks, 1e-3 * rng.random(len(table))])  # which breaks ties
    for k in np.flatnonzero(table.isna().any()):
        gaps = table.iloc[:, k].isna().to_numpy()
        donors = rng.permutation(np.flatnonzero(~gaps))[:MOST_DONORS]
        nearest = nan_euclidean_distances(ranks[gaps], ranks[donors]).argmin(axis=1)
        table.iloc[gaps, k] = table.iloc[donors[nearest], k].to_numpy()
    return table
