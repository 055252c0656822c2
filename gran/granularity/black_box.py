"""Any model on any table, as a function of the numeric inputs that are to vary."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from pandas.api.types import is_float_dtype
from sklearn.base import BaseEstimator, is_classifier

from gran.errors import InputError
from gran.frames import Rows, as_table, default_names, has_names, numeric_columns
from gran.granularity.user_function import OnRows, Outputs, as_numbers, on_rows, outputs_of


class Predictor(Protocol):
    def predict(self, X: Any, /) -> ArrayLike: ...


Model = Predictor | Callable[..., Any]
FOR_TORCH = "lambda X: net(torch.as_tensor(X, dtype=torch.float32)).detach().numpy()"
PATIENCE, HOPELESS = 200, 0.9  # so many failed draws, and this share of those tried, fail a batch


@dataclass(frozen=True)
class BlackBox:
    model: Any
    table: pd.DataFrame
    varied: np.ndarray  # positions of the varied columns
    values: np.ndarray  # those columns, with NaN where the model is to fill a gap
    as_frame: bool

    @classmethod
    def of(
        cls,
        model: Model,
        X: Rows,
        inputs: Sequence[Hashable] | None = None,
        *,
        may_classify: bool = False,
    ) -> "BlackBox":
        if not hasattr(model, "predict") and not callable(model):
            raise InputError("the model must have a predict method or be a function")
        if hasattr(model, "forward") and not hasattr(model, "predict"):
            raise InputError(
                f"a PyTorch module takes tensors; call net.eval(), and pass {FOR_TORCH}"
            )
        if classifies(model) and not may_classify:
            raise InputError("a classifier has no slope; pass a function giving one probability")
        table = as_table(X)
        numeric = numeric_columns(table)
        names = numeric if inputs is None else list(inputs)
        if not names:
            raise InputError("X has no numeric column to vary")
        if unknown := [name for name in names if name not in numeric]:
            raise InputError(f"{unknown[0]!r} is not one of X's numeric columns, {numeric}")
        if len(set(names)) < len(names):
            raise InputError("an input is named twice")
        # An estimator gets what it was fitted on, and a plain function an array.
        if isinstance(model, BaseEstimator):
            as_frame = hasattr(model, "feature_names_in_") and has_names(X)
        else:
            as_frame = hasattr(model, "predict") and has_names(X)
        values = table[names].to_numpy(float, na_value=np.nan)
        box = cls(model, table, table.columns.get_indexer(names), values, as_frame)
        if not (np.isfinite(values).all() or classifies(model)):
            box._check_gaps()
        return box

    @property
    def names(self) -> pd.Index:
        return self.table.columns[self.varied]

    @property
    def labels(self) -> list[str]:
        """The varied inputs as messages call them."""
        names, usual = self.table.columns, default_names(self.table.shape[1])
        return [names[i] if isinstance(names[i], str) else usual[i] for i in self.varied]

    @cached_property
    def columns_given(self) -> pd.Index:
        """The table's columns in the order of the model's fit; not every model checks it."""
        fitted = getattr(self.model, "feature_names_in_", None)
        if fitted is None or not self.as_frame or not set(fitted) <= set(self.table):
            return self.table.columns
        return pd.Index([*fitted, *self.table.columns.drop(fitted)])

    def rows(self, values: np.ndarray, which: np.ndarray | None = None) -> Any:
        """The table with `values` in its varied columns: rows `which`, or all, over and over."""
        if not self.as_frame and np.array_equal(self.varied, np.arange(self.table.shape[1])):
            return values
        which = np.arange(len(values)) % len(self.table) if which is None else which
        if self.as_frame:
            table = self.table.iloc[which].reset_index(drop=True)
            table[list(self.names)] = values
            return table[self.columns_given]
        cells = self._cells[which]
        cells[:, self.varied] = values
        return as_numbers(cells) if hasattr(self.model, "predict") else cells

    def outputs(self, values: np.ndarray, which: np.ndarray | None = None) -> Outputs:
        rows = self.rows(values.copy(), which)
        if hasattr(self.model, "predict"):
            return outputs_of(self.model.predict(rows), len(values))
        return self._function(rows)

    def predict(self, values: np.ndarray, which: np.ndarray | None = None) -> np.ndarray:
        only, *others = self.outputs(values, which).values()
        if others:
            raise InputError(f"the model must give one number a row, not {1 + len(others)}")
        return only

    def predict_along(self, i: int, which: np.ndarray, x: np.ndarray) -> np.ndarray:
        """Predictions for those rows with input i set to x; NaN where the model refuses that."""
        values = self.values[which]
        values[:, i] = x
        return where_defined(self.predict, values, which, ())

    @cached_property
    def _cells(self) -> np.ndarray:
        """An exact whole or complex number stays one, since a function may rely on that."""
        exact = self.table.dtypes.drop(self.names)
        table = self.table.astype(dict.fromkeys(self.names, float))
        return table.to_numpy(float if all(map(is_float_dtype, exact)) else object)

    @cached_property
    def _function(self) -> OnRows:
        return on_rows(self.model, self.rows(self.values), list(self.table.columns), self.varied)

    def _check_gaps(self) -> None:
        """A model that imputes may be given rows with gaps."""
        refusal = "X has missing or infinite values"
        if np.isinf(self.values).any():
            raise InputError(refusal)
        try:
            filled = bool(np.isfinite([*self.outputs(self.values).values()]).all())
        except ValueError:
            filled = False
        if not filled:
            raise InputError(f"{refusal}, and the model does not fill them in")


def classifies(model: object) -> bool:
    return is_classifier(model) if isinstance(model, BaseEstimator) else hasattr(model, "classes_")


def where_defined(
    function: Callable[[np.ndarray, np.ndarray], np.ndarray],
    values: np.ndarray,
    which: np.ndarray,
    shape: tuple[int, ...],
) -> np.ndarray:
    """A result of that `shape` for each row, and NaN for just those on which the function raises.

    A batch that raises is halved until they are found.
    """
    found, batches = np.full((len(values), *shape), np.nan), [slice(0, None, 1)]
    failed = passed = 0
    while batches and (failed < PATIENCE or failed < HOPELESS * (failed + passed)):
        rows = batches.pop()
        try:
            with np.errstate(all="ignore"):
                found[rows] = function(values[rows], which[rows])
            passed += len(which[rows])
        except Exception:  # outside its domain, a model fails in any way at all
            if len(which[rows]) == 1:
                failed += 1
            else:  # by turns, so that the first rows tried are a fair sample
                batches += [slice(rows.start + k * rows.step, None, 2 * rows.step) for k in (0, 1)]
    return found
