"""Rows as callers pass them, in an array or any data frame, and the names of their columns."""

from collections.abc import Hashable
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from pandas.api.types import is_any_real_numeric_dtype

from gran.errors import InputError

Rows: TypeAlias = ArrayLike | pd.DataFrame


def default_names(count: int) -> list[str]:
    """For columns that have none of their own."""
    return [f"x{i + 1}" for i in range(count)]


def as_names(given: Any) -> list[Hashable]:
    """From one name, several or None."""
    return [given] if isinstance(given, str | int) else [] if given is None else list(given)


def numeric_columns(table: pd.DataFrame) -> list[Hashable]:
    return [name for name, kind in table.dtypes.items() if is_any_real_numeric_dtype(kind)]


def has_names(X: Rows) -> bool:
    """Whether X is a data frame, of pandas or of a library like it."""
    return hasattr(X, "columns")


def check_same_order(X: Rows, y: object, name: str = "y") -> None:
    """Rows and targets pair up by position, which pandas users may not expect."""
    if isinstance(X, pd.DataFrame) and isinstance(y, pd.Series | pd.DataFrame):
        reordered = len(X) == len(y) and X.index.isin(y.index).all()
        if reordered and not X.index.equals(y.index):
            raise InputError(
                f"X and {name} have the same index in different orders; pass {name}.loc[X.index] "
                f"to pair them by index, or {name}.to_numpy() to pair them by position"
            )


def as_table(X: Rows) -> pd.DataFrame:
    if np.ndim(X) != 2 or 0 in np.shape(X):
        raise InputError(f"X must be a table of (rows, inputs), not shape {np.shape(X)}")
    frame: Any = X
    if has_names(X) and not isinstance(X, pd.DataFrame):
        frame = {name: np.asarray(frame[name]) for name in frame.columns}
    table = pd.DataFrame(frame).infer_objects()
    if not table.columns.is_unique:
        raise InputError("two of X's columns have the same name")
    return table
