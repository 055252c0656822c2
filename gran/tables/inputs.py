"""A table's inputs as a method takes them: no more rows than it can use, and all as numbers."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone


def sample_rows(
    rows: int,
    most: int,
    rng: np.random.Generator,
    notes: list[str],
    who_uses: str = "The answer rests on",
) -> np.ndarray | slice:
    """The positions of all the rows or, with a note, of a random `most` of them."""
    if rows <= most:
        return slice(None)
    notes.append(f"{who_uses} a random sample of {most:,} of the {rows:,} rows.")
    return np.sort(rng.choice(rows, most, replace=False))


def design_matrix(inputs: pd.DataFrame) -> np.ndarray:
    """For a network: the numeric columns, then the categories in one-hot coding."""
    labels = (column for _, column in inputs.select_dtypes("category").items())
    bits = [pd.get_dummies(column, drop_first=column.nunique() == 2) for column in labels]
    return np.hstack([inputs.select_dtypes("number").astype(float), *bits], dtype=float)


def codes(inputs: pd.DataFrame, y: np.ndarray, discretizer: Any) -> np.ndarray:
    """For GC: numbers are cut into intervals, and categories stay as they are."""
    numeric = inputs.select_dtypes("number").to_numpy()
    cut = []
    if numeric.size:
        discretizer = clone(discretizer, safe=False)  # it need not be scikit-learn's
        discretizer.fit(numeric, y)
        cut.append(discretizer.transform(numeric))
    categories = [column.cat.codes for _, column in inputs.select_dtypes("category").items()]
    return np.column_stack([*cut, *categories])
