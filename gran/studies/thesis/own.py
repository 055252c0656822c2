"""A user's function to experiment on, or regressor to experiment with."""

import json
from collections.abc import Sequence

import numpy as np
import pandas as pd

from gran import user_code
from gran.datasets.synthetic import Function
from gran.errors import InputError
from gran.frames import default_names
from gran.granularity.black_box import BlackBox
from gran.granularity.sensitivity import gradients
from gran.granularity.user_function import arguments
from gran.studies.thesis.fits import THESIS_NETWORKS, Network, check_network
from gran.text import listed


def regressor(address: str) -> dict[str, Network]:
    """The unfitted regressor at `address`, under its name there."""
    name, model = address.rpartition(":")[2], user_code.value_at(address)
    if name in THESIS_NETWORKS:
        raise InputError(f"{name} is the name of one of the thesis's networks; choose another")
    check_network(name, model)
    # Not check_is_fitted, which passes a Gaussian process for being able to predict from its prior.
    if hasattr(model, "n_features_in_"):
        raise InputError(
            f"{name} is already fitted, but the experiment trains it on each split: leave out the "
            "call to fit, or give the fitted model to gran allocate --model"
        )
    return {name: model}


def function_on_box(address: str, box: Sequence[Sequence[float]] | str) -> Function:
    """The function at `address`, with slopes by finite differences."""
    try:
        # papermill's -p hands a list over as text.
        ends = np.array(json.loads(box) if isinstance(box, str) else box, float)
    except (TypeError, ValueError):
        ends = np.empty(0)
    if ends.shape[1:] != (2,) or not (ends[:, 0] < ends[:, 1]).all():
        raise InputError("box needs a lower and a higher end for each input, as [[0, 1], [2, 5]]")
    model = user_code.load(address)
    names = list(getattr(model, "feature_names_in_", ())) or arguments(
        getattr(model, "predict", model)
    )
    if len(names) < 2:
        names = default_names(len(ends))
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
