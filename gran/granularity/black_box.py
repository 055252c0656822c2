"""Any model on any table, as a function of the numeric inputs that are to vary."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from pandas.api.types import is_any_real_numeric_dtype, is_numeric_dtype
from sklearn.base import BaseEstimator, is_classifier

from gran.errors import InputError


class Predictor(Protocol):
    def predict(self, X: Any, /) -> ArrayLike: ...


Model = Predictor | Callable[[np.ndarray], ArrayLike]
Rows: TypeAlias = ArrayLike | pd.DataFrame


@dataclass(frozen=True)
class BlackBox:
    model: Any
    table: pd.DataFrame
    varied: np.ndarray  # positions of the varied columns
    values: np.ndarray  # those columns
    as_frame: bool

    @classmethod
    def of(cls, model: Model, X: Rows, inputs: Sequence[Hashable] | None = None) -> "BlackBox":
        if not hasattr(model, "predict") and not callable(model):
            raise InputError("the model must have a predict method or be a function")
        if isinstance(model, BaseEstimator) and is_classifier(model):
            raise InputError("a classifier has no slope; pass a function giving one probability")
        if np.ndim(X) != 2 or 0 in np.shape(X):
            raise InputError(f"X must be a table of (rows, inputs), not shape {np.shape(X)}")
        table = pd.DataFrame(X).infer_objects()
        if not table.columns.is_unique:
            raise InputError("two of X's columns have the same name")
        numeric = [name for name, kind in table.dtypes.items() if is_any_real_numeric_dtype(kind)]
        names = numeric if inputs is None else list(inputs)
        if not names:
            raise InputError("X has no numeric column to vary")
        if unknown := [name for name in names if name not in numeric]:
            raise InputError(f"{unknown[0]!r} is not one of X's numeric columns, {numeric}")
        if len(set(names)) < len(names):
            raise InputError("an input is named twice")
        values = table[names].to_numpy(float)
        if not np.isfinite(values).all():
            raise InputError("X has missing or infinite values")
        # An estimator gets what it was fitted on, and a plain function an array.
        if isinstance(model, BaseEstimator):
            as_frame = hasattr(model, "feature_names_in_")
        else:
            as_frame = hasattr(model, "predict")
        as_frame &= isinstance(X, pd.DataFrame)
        return cls(model, table, table.columns.get_indexer(names), values, as_frame)

    @property
    def names(self) -> pd.Index:
        return self.table.columns[self.varied]

    @property
    def labels(self) -> list[str]:
        """The varied inputs as messages call them."""
        pairs = zip(self.names, self.varied, strict=True)
        return [name if isinstance(name, str) else f"x{i + 1}" for name, i in pairs]

    def rows(self, values: np.ndarray) -> Any:
        """The table with `values` in its varied columns, repeated to their length."""
        if not self.as_frame and np.array_equal(self.varied, np.arange(self.table.shape[1])):
            return values
        table = self.table.iloc[np.arange(len(values)) % len(self.table)].reset_index(drop=True)
        table[list(self.names)] = values
        if self.as_frame:
            return table
        return table.to_numpy(float if all(map(is_numeric_dtype, table.dtypes)) else object)

    def predict(self, values: np.ndarray) -> np.ndarray:
        function = getattr(self.model, "predict", self.model)
        output = np.array(function(self.rows(values.copy())), float)
        if output.shape not in ((len(values),), (len(values), 1)):
            raise InputError(f"the model must give one number a row, not shape {output.shape}")
        return output.ravel()

    def predict_along(self, i: int, x: np.ndarray) -> np.ndarray:
        """Predictions with input i set to x; NaN if the model refuses those values."""
        values = self.values.copy()
        values[:, i] = x
        try:
            with np.errstate(all="ignore"):
                return self.predict(values)
        except ValueError:
            return np.full(len(x), np.nan)
