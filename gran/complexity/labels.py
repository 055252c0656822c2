"""Class labels of any kind, as numbers."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from gran.errors import InputError


def class_numbers(y: ArrayLike, rows: int) -> np.ndarray:
    """0, 1, ... in order of appearance, so that the names of the classes cannot matter."""
    labels = np.asarray(y)
    if labels.shape not in ((rows,), (rows, 1)):
        raise InputError(f"y must hold one label for each of {rows} rows, not shape {labels.shape}")
    numbers, classes = pd.factorize(labels.ravel())
    if (numbers < 0).any():
        raise InputError(f"the label of row {numbers.argmin() + 1} is missing")
    if len(classes) < 2:
        raise InputError("y holds one class only, so there is nothing to compare")
    return numbers
