"""What the tolerances are for: a user's model or formula, or networks fitted to logged rows."""

from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from gran.errors import InputError
from gran.granularity.black_box import BlackBox
from gran.tables.inputs import design_matrix, filled
from gran.tables.preparation import Table
from gran.text import listed
from gran.tools.tolerances.recorded_error import MOST_ERROR, error_share, true_inputs
from gran.tools.tolerances.request import Request, columns_used
from gran.tools.tolerances.simulation import Version
from gran.tools.tolerances.surrogate import RippledNetwork, Surrogate, fit_surrogate


@dataclass(frozen=True)
class Process:
    rows: pd.DataFrame  # the inputs that have noise
    outputs: list[str]
    versions: Sequence[Version]
    surrogates: dict[str, Surrogate] = field(default_factory=dict)  # by output, if gran fitted them
    X: np.ndarray | None = None  # the rows as those take them, the varied inputs first
    from_fit: bool = True  # rather than from a formula, which holds beyond the rows too

    def predictions(self) -> pd.DataFrame:
        at_rows = self.versions[0](self.rows.to_numpy(), np.arange(len(self.rows)))
        return pd.DataFrame(at_rows, self.rows.index, self.outputs)

    def spreads(self, targets: pd.DataFrame) -> dict[str, float]:
        """Each output's standard deviation over the rows, as observed if it was."""
        predicted = self.predictions()
        return {name: targets.get(name, predicted[name]).std(ddof=0) for name in self.outputs}

    def fit(self, targets: pd.DataFrame) -> pd.DataFrame:
        """By output, what is known of the model's own error."""
        predicted = self.predictions()
        rows: dict[str, tuple[float, ...]] = {}
        for name in self.outputs:
            if one := self.surrogates.get(name):
                rows[name] = one.error, one.r2_test, one.hidden, one.fits
            else:
                misses = predicted[name] - targets.get(name, np.nan)
                rows[name] = np.sqrt((misses**2).mean()), np.nan, np.nan, np.nan
        columns = ["model_error", "r2_test", "hidden_units", "fits"]
        return pd.DataFrame.from_dict(rows, "index", float, columns)


def of_model(model: Any, table: pd.DataFrame, varied: list[Hashable], wanted: list[str]) -> Process:
    """`wanted` names the outputs, or is empty. A mapping of models has one for each output."""
    models = model if isinstance(model, Mapping) else {None: model}
    parts = []
    for name, one in models.items():
        own = table[columns_used(one, table)]
        places = [i for i, column in enumerate(varied) if column in own]
        parts.append((name, BlackBox.of(one, own, [varied[i] for i in places]), places))

    def outputs(values: np.ndarray, which: np.ndarray) -> dict[Hashable, np.ndarray]:
        found: dict[Hashable, np.ndarray] = {}
        for name, box, places in parts:
            x = values if len(places) == len(varied) else values[:, places]
            found |= box.outputs(x, which) if name is None else {name: box.predict(x, which)}
        return found

    rows = table[varied].astype(float)
    with np.errstate(all="ignore"):
        at_rows = outputs(rows.to_numpy(), np.arange(len(rows)))
    keys = _match(list(at_rows), wanted)
    if not (finite := np.isfinite([at_rows[key] for key in keys.values()]).all(axis=0)).all():
        where = rows[~finite].iloc[0].items()
        raise InputError(
            f"the model has no finite value at {listed(f'{k} = {v:g}' for k, v in where)}"
        )

    def version(values: np.ndarray, which: np.ndarray) -> np.ndarray:
        with np.errstate(all="ignore"), suppress(ValueError):  # noise may leave the model's domain
            found = outputs(values, which)
            return np.column_stack([found[key] for key in keys.values()])
        return np.full((len(values), len(keys)), np.nan)

    from_fit = any(hasattr(one, "predict") for one in models.values())
    return Process(rows, list(keys), [version], from_fit=from_fit)


def of_rows(
    log: Table, table: pd.DataFrame, varied: list[Hashable], recorded: pd.Series, request: Request
) -> Process:
    """Networks learn from the `log`, and are then run on `table`, which has values in its gaps.

    `recorded` holds the σ of the error that each varied input was logged with, or NaN.
    """
    if constant := [name for name, y in log.targets.items() if y.nunique() < 2]:
        raise InputError(f"the target {constant[0]!r} is constant, so no input affects it")
    if constant := [name for name in varied if table[name].nunique() < 2]:
        raise InputError(f"the input {constant[0]!r} is constant, so its effect cannot be learnt")
    logged = design_matrix(log.inputs[[*varied, *table.columns.drop(varied)]])
    X = np.hstack([table[varied].to_numpy(float), filled(logged)[:, len(varied) :]])
    errors = np.pad(recorded.fillna(0).to_numpy(), (0, X.shape[1] - len(varied)))
    if errors.any() and error_share(X, errors) > MOST_ERROR:
        raise InputError(
            "declares nearly as much error as the inputs have variation of their own, so the rows "
            "say nothing of their slopes; check the values and their units",
            option="recorded",
        )
    surrogates = {
        name: fit_surrogate(
            logged.to_numpy(),
            y.to_numpy(float),
            log.groups,
            refits=request.refits,
            seed=request.seed,
            errors=errors,
            in_order=log.in_order,
            seek_wild=name not in request.keep,
        )
        for name, y in log.targets.items()
    }
    pools, as_logged = [surrogate.pool for surrogate in surrogates.values()], X
    if errors.any():  # logged rows scatter more than the true ones, and the best guesses less
        X = (X + true_inputs(X, errors, np.arange(len(X)))) / 2
    versions = [
        partial(_predict, [pool[k % len(pool)] for pool in pools], X[:, len(varied) :])
        for k in range(max(map(len, pools)))
    ]
    rows = pd.DataFrame(X[:, : len(varied)], table.index, varied)
    return Process(rows, list(surrogates), versions, surrogates, as_logged)


def _predict(
    networks: list[RippledNetwork], exact: np.ndarray, values: np.ndarray, which: np.ndarray
) -> np.ndarray:
    X = np.hstack([values, exact[which]]) if exact.size else values
    return np.column_stack([network.predict(X) for network in networks])


def _match(keys: list[Hashable], wanted: list[str]) -> dict[str, Hashable]:
    """Each output's name, and its key among what the model returns."""
    named = all(isinstance(key, str) for key in keys)
    if not wanted:
        if named:
            return {str(key): key for key in keys}
        if len(keys) == 1:
            return {"the output": keys[0]}
        return {f"output {k + 1}": key for k, key in enumerate(keys)}
    if named:
        if unknown := [name for name in wanted if name not in keys]:
            raise InputError(f"the model has no output {unknown[0]!r}; it gives {listed(keys)}")
        return {name: name for name in wanted}
    if len(wanted) != len(keys):
        raise InputError(f"{len(wanted)} outputs are named, but the model gives {len(keys)}")
    return dict(zip(wanted, keys, strict=True))
