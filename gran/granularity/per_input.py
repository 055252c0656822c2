"""Arguments that hold one number for each input."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from gran.errors import InputError

PerInput = ArrayLike | Mapping[Any, float] | None


def per_input(name: str, given: PerInput, inputs: Sequence[Any], default: float) -> np.ndarray:
    """From one number, a sequence, or a mapping by input. None and NaN mean `default`."""
    if isinstance(given, Mapping | pd.Series):
        if unknown := [key for key in dict(given) if key not in inputs]:
            raise InputError(f"{name} names {unknown[0]!r}, but the inputs are {list(inputs)}")
        given = [given.get(key, np.nan) for key in inputs]
    try:
        values = np.broadcast_to(np.asarray(given, float), len(inputs))
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must be one number, or {len(inputs)}: one an input") from error
    if (values < 0).any():
        raise InputError(f"{name} must not be negative")
    return np.where(np.isnan(values), default, values)
