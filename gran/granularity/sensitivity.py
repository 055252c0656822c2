"""The coefficients a_i of the thesis's (3.6), for any model."""

import warnings
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

from gran.errors import InputError
from gran.granularity.black_box import BlackBox
from gran.granularity.collinearity import collinearity_warning
from gran.granularity.differences import slopes_along


def sensitivity(model: Any, X: Any, *, inputs: Sequence[Any] | None = None) -> Any:
    """a_i, the mean over the rows of (∂g/∂x_i)².

    A model's own `gradient` is used if it has one, and finite differences if not. A model made
    of steps, such as a random forest, has no useful derivative: it gets a warning, and slopes
    over a span as wide as the input's standard deviation. Nearly collinear inputs of a
    fitted estimator get a warning too.

    Parameters
    ----------
    model
        One of gran's networks, anything with `predict`, or a function of an (m, n) array.
    X
        The rows, as an array or a DataFrame.
    inputs
        The columns to vary, by name or position. The default is every numeric column.

    Returns
    -------
    ndarray or Series
        A Series by input name if `X` is a DataFrame.
    """
    box = BlackBox.of(model, X, inputs)
    slopes, rough = gradients(box)
    if rough:
        warnings.warn(
            f"the model is not smooth along {rough}: these inputs' a comes from wide steps "
            "and is only a rough guide",
            stacklevel=2,
        )
    names = list(box.names) if isinstance(X, pd.DataFrame) else [f"x{i + 1}" for i in box.varied]
    if isinstance(model, BaseEstimator) and (caution := collinearity_warning(box.values, names)):
        warnings.warn(caution, stacklevel=2)
    a = np.mean(slopes**2, axis=0)
    return pd.Series(a, box.names, name="a") if isinstance(X, pd.DataFrame) else a


def gradients(box: BlackBox) -> tuple[np.ndarray, list[Any]]:
    """∂g/∂x as (rows, varied inputs), and the inputs along which the model is not smooth."""
    if hasattr(box.model, "gradient"):
        slopes = np.asarray(box.model.gradient(box.rows(box.values)), float)[:, box.varied]
        rough = []
    else:
        centre = box.predict(box.values)
        if not np.isfinite(centre).all():
            raise InputError("the model's output is not finite on every row")
        found = [
            slopes_along(partial(box.predict_along, i), x, centre)
            for i, x in enumerate(box.values.T)
        ]
        slopes = np.column_stack([column for column, _ in found])
        rough = [name for name, (_, smooth) in zip(box.names, found, strict=True) if not smooth]
    if not np.isfinite(slopes).all():
        raise InputError("the model's slope is not finite on every row")
    return slopes, rough
