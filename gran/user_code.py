"""A function or model that a command names as file.py:name."""

import json
import runpy
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from gran.datasets.synthetic import Function
from gran.errors import InputError
from gran.granularity.black_box import BlackBox
from gran.granularity.formula import arguments
from gran.granularity.sensitivity import gradients
from gran.text import listed


def load(address: str) -> Any:
    """Run the file, as Python would import it, and return what it calls by that name."""
    file, _, name = address.rpartition(":")
    if not file or not name.isidentifier():
        raise InputError(f"{address!r} is not like my.py:f, a file and a name that it defines")
    if not (path := Path(file)).is_file():
        raise InputError(f"there is no file {file!r}")
    sys.path.append(str(path.resolve().parent))  # for the modules beside it
    try:
        defined = runpy.run_path(file)
    except (Exception, SystemExit) as error:
        raise InputError(f"{path.name} fails to run: {type(error).__name__}: {error}") from error
    if name not in defined:
        public = [key for key in defined if not key.startswith("_")]
        raise InputError(f"{path.name} does not define {name!r}; it has {listed(public)}")
    if not callable(defined[name]) and not hasattr(defined[name], "predict"):
        raise InputError(f"{name} in {path.name} is neither a function nor a fitted model")
    return defined[name]


def function_on_box(address: str, box: Sequence[Sequence[float]] | str) -> Function:
    """The function at `address`, with slopes by finite differences."""
    try:
        # papermill's -p hands a list over as text.
        ends = np.array(json.loads(box) if isinstance(box, str) else box, float)
    except (TypeError, ValueError):
        ends = np.empty(0)
    if ends.shape[1:] != (2,) or not (ends[:, 0] < ends[:, 1]).all():
        raise InputError("box needs a lower and a higher end for each input, as [[0, 1], [2, 5]]")
    model = load(address)
    names = list(getattr(model, "feature_names_in_", ())) or arguments(
        getattr(model, "predict", model)
    )
    if len(names) < 2:
        names = [f"x{i + 1}" for i in range(len(ends))]
    if len(names) != len(ends):
        raise InputError(f"the function takes {listed(names)}, but box has {len(ends)} ranges")

    def bound(columns: Sequence[np.ndarray]) -> BlackBox:
        return BlackBox.of(model, pd.DataFrame(dict(zip(names, columns, strict=True))))

    def value(*columns: np.ndarray) -> np.ndarray:
        try:
            with np.errstate(all="ignore"):
                return bound(columns).predict(np.column_stack(columns))
        except Exception as error:
            raise InputError(f"{address} fails: {type(error).__name__}: {error}") from error

    def slopes(*columns: np.ndarray) -> Sequence[np.ndarray]:
        found = gradients(bound(columns)).T
        if unused := [name for name, along in zip(names, found, strict=True) if not along.any()]:
            raise InputError(f"{address} ignores {listed(unused)}, so σ* is infinite; leave it out")
        return list(found)

    return Function(address.rpartition(":")[2], [*map(tuple, ends)], value, slopes, names)
