"""The coefficients a_i of the thesis's (3.6), for any model."""

import warnings
from collections.abc import Hashable, Sequence
from functools import partial

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

from gran.errors import InputError
from gran.frames import Rows, has_names
from gran.granularity.black_box import BlackBox, Model
from gran.granularity.differences import slopes_along, slopes_by_row
from gran.text import listed

LEAVE_OUT = "leave codes for categories out of the inputs to vary"
MOST_INFLATION = 50  # the others explain 98 % of the input's variance


def sensitivity(
    model: Model, X: Rows, *, inputs: Sequence[Hashable] | None = None
) -> np.ndarray | pd.Series:
    """a_i, the mean over the rows of (∂g/∂x_i)²; a Series by name if `X` is a DataFrame.

    A model's own `gradient` is used if it has one, and finite differences if not. A model made
    of steps, such as a random forest, has no useful derivative: it gets a warning, and slopes
    over a span as wide as the input's standard deviation. Nearly collinear inputs of a
    fitted estimator get a warning too.

    Parameters
    ----------
    model
        One of gran's networks, anything with `predict`, or a function: of an (m, n) array, of
        one point, or with an argument named after each column.
    X
        The rows, as an array or a DataFrame. If the model fills in missing values, each a comes
        from the rows that have that input.
    inputs
        The columns to vary, by name or position. The default is every numeric column.
    """
    box = BlackBox.of(model, X, inputs)
    slopes = gradients(box)
    if (absent := np.isnan(slopes).all(axis=0)).any():
        raise InputError(f"{box.labels[absent.argmax()]} is missing in every row")
    caution = collinearity_warning(box.values[~np.isnan(box.values).any(axis=1)], box.labels)
    if caution and isinstance(model, BaseEstimator):
        warnings.warn(caution, stacklevel=2)
    a = mean_squares(slopes)
    return pd.Series(a, box.names, name="a") if has_names(X) else a


def mean_squares(slopes: np.ndarray) -> np.ndarray:
    """a, from slopes as (rows, inputs)."""
    return np.nanmean(slopes**2, axis=0)


def gradients(box: BlackBox, spans: np.ndarray | None = None) -> np.ndarray:
    """∂g/∂x as (rows, varied inputs), with NaN where a row lacks that input.

    Difference steps follow each input's spread over the rows, unless `spans` gives their scales.
    """
    if hasattr(box.model, "gradient"):
        slopes = np.asarray(box.model.gradient(box.rows(box.values)), float)
        return np.where(
            np.isnan(box.values), np.nan, slopes[:, box.columns_given.get_indexer(box.names)]
        )
    centre, found, rough = box.predict(box.values), np.full(box.values.shape, np.nan), []
    if not np.isfinite(centre).all():
        raise InputError("the model's output is not finite on every row")
    for i, (label, x) in enumerate(zip(box.labels, box.values.T, strict=True)):
        if not len(known := np.flatnonzero(~np.isnan(x))):
            continue
        along = partial(box.predict_along, i, known)
        if spans is None:
            slopes, smooth = slopes_along(along, x[known], centre[known])
        elif spans[i]:
            slopes, smooth = slopes_by_row(along, x[known], centre[known], spans[i])
        else:
            slopes, smooth = np.zeros(len(known)), True
        if not np.isfinite(slopes).all():
            raise InputError(f"the model refuses values near those of {label}; {LEAVE_OUT}")
        found[known, i] = slopes
        if not smooth:
            rough.append(label)
    if rough:
        message = f"the model is not smooth along {listed(rough)}, so slopes are only a rough guide"
        warnings.warn(f"{message}; {LEAVE_OUT}", stacklevel=3)
    return found


def collinearity_warning(X: np.ndarray, names: Sequence[Hashable]) -> str | None:
    """A fitted model can trade the slopes of inputs that nearly repeat each other.

    `names` are those of the first columns; later ones only serve to explain them.
    """
    varies = (X[:1] != X).any(axis=0)
    n = int(varies.sum())
    if n < 2 or len(X) < 2 * n + 2:  # with so few rows, any inputs look collinear
        return None
    inflation = np.diag(np.linalg.inv(np.corrcoef(X[:, varies].T) + 1e-10 * np.eye(n)))
    tied = [names[i] for i in np.flatnonzero(varies)[inflation > MOST_INFLATION] if i < len(names)]
    if not tied:
        return None
    return (
        f"Nearly collinear inputs: {listed(tied)}. Their sensitivities a cannot be told apart "
        "from those of the inputs they repeat; consider leaving one out."
    )
