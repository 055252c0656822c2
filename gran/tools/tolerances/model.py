"""What the tolerances are for: a user's model or formula, or the slopes that a log allows."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from gran.errors import InputError
from gran.granularity.black_box import BlackBox, classifies, where_defined
from gran.studies.seeds import stream
from gran.tables.inputs import design_matrix, filled
from gran.tables.preparation import Table
from gran.text import listed
from gran.tools.tolerances.gaussian_process import Log
from gran.tools.tolerances.jumps import resolutions_at_jumps
from gran.tools.tolerances.recorded_error import MOST_ERROR, blur, error_share, true_inputs
from gran.tools.tolerances.request import Request, columns_used
from gran.tools.tolerances.simulation import Simulator, Version
from gran.tools.tolerances.surrogate import Surrogate, fit_surrogate

WORTHLESS_R2 = 0.5


@dataclass(frozen=True)
class Process:
    rows: pd.DataFrame  # the inputs that have noise
    outputs: list[str]
    versions: Sequence[Version]
    predicted: pd.DataFrame  # at the rows, by a user's model
    resolutions: np.ndarray  # by input, and 0 unless rows lie on a jump in it
    classes: bool = False  # whether the output is the number of a class
    surrogates: dict[str, Surrogate] = field(default_factory=dict)  # by output, if gran fitted them
    X: np.ndarray | None = None  # the rows as those take them, the varied inputs first
    from_fit: bool = True  # rather than from a formula, which holds beyond the rows too

    @property
    def trusted(self) -> bool:
        """Whether sensors can be judged. A fit that has learnt nothing is flat, and passes all."""
        return all(one.r2_test >= WORTHLESS_R2 for one in self.surrogates.values())

    def simulator(self, confidence: float, seed: int) -> Simulator:
        X = self.rows.to_numpy()
        unseen = np.array([one.unseen[: X.shape[1]] for one in self.surrogates.values()] or 0)
        return Simulator(self.versions, X, confidence, seed, self.resolutions, self.classes, unseen)

    def spreads(self, targets: pd.DataFrame) -> dict[str, float]:
        """Each output's standard deviation over the rows, as observed if it was."""
        return {k: targets.get(k, self.predicted.get(k)).std(ddof=0) for k in self.outputs}

    def fit(self, targets: pd.DataFrame) -> pd.DataFrame:
        """By output, what is known of the model's own error."""
        rows: dict[str, tuple[float, ...]] = {}
        for name in self.outputs:
            if one := self.surrogates.get(name):
                rows[name] = one.error, one.r2_test, one.fits
            else:
                misses = self.predicted[name] - targets.get(name, np.nan)
                rows[name] = np.sqrt((misses**2).mean()), np.nan, np.nan
        return pd.DataFrame.from_dict(rows, "index", float, ["model_error", "r2_test", "fits"])


def of_model(
    request: Request, table: pd.DataFrame, varied: list[Hashable], wanted: list[str]
) -> Process:
    """`wanted` names the outputs, or is empty. A mapping of models has one for each output."""
    models = request.model if isinstance(request.model, Mapping) else {None: request.model}
    classes = classifies(request.model) and not request.goals and request.epsilon is None
    if not (request.goals or classifies(request.model)) and any(map(classifies, models.values())):
        raise InputError("is needed for a classifier among several models", option="within")
    parts = [_bound(one, name, table, varied, classes=classes) for name, one in models.items()]

    def outputs(values: np.ndarray, which: np.ndarray) -> dict[Hashable, np.ndarray]:
        return {name: y for part in parts for name, y in part(values, which).items()}

    rows, every = table[varied].astype(float), np.arange(len(table))
    try:
        with np.errstate(all="ignore"):
            at_rows = outputs(rows.to_numpy(), every)
    except (IndexError, KeyError, TypeError) as error:
        if not (whole := list(rows.columns[(rows % 1 == 0).all()])):
            raise
        raise InputError(
            f"the model fails ({error}); if {listed(whole)} must stay whole, leave that out of "
            "`inputs`, or name it with --categorical"
        ) from error
    keys = _match(list(at_rows), wanted)
    if classifies(request.model):
        subject = f"the predicted {wanted[0] if wanted else 'class'}"
        keys = {subject if classes else f"the probability of {subject}": 0}
    predicted = pd.DataFrame({name: at_rows[key] for name, key in keys.items()}, rows.index)
    if not (finite := np.isfinite(predicted).all(axis=1).to_numpy()).all():
        where = listed(f"{k} = {v:g}" for k, v in rows[~finite].iloc[0].items())
        raise InputError(f"the model has no finite value at {where}")

    def wanted_outputs(values: np.ndarray, which: np.ndarray) -> np.ndarray:
        found = outputs(values, which)
        return np.column_stack([found[key] for key in keys.values()])

    version = partial(where_defined, wanted_outputs, shape=(len(keys),))
    # What is negligible goes by the goal, or else by the output's spread, and not by its size.
    scale = np.fmin(min(request.goals, default=np.nan), predicted.std().replace(0, np.nan) / 10)
    scale = scale.fillna(1e-3 * predicted.abs().max()).to_numpy()
    twice = np.tile(every, 2)  # in one call too, since a model may seed its noise in each
    calls = np.array([np.split(version(rows.to_numpy()[twice], twice), 2) for _ in range(2)])
    if (np.ptp(calls, axis=(0, 1)) > scale / 100).any():
        raise InputError(
            "two calls of the model on one row differ, and its own noise would be taken for the "
            "inputs'; turn that noise off, or pass a log of its runs in its place"
        )
    resolutions = resolutions_at_jumps(version, rows.to_numpy(), scale / 10)
    nominal = rows.loc[:, (resolutions > 0) & (rows.nunique() == 1)].iloc[0]
    if request.gives_ranges and len(nominal):  # unlike a logged value, that is meant as exact
        where = listed(f"{k} = {v:g}" for k, v in nominal.items())
        raise InputError(f"the output jumps at {where}, so no error is small enough; give a range")
    from_fit = any(hasattr(one, "predict") for one in models.values())
    return Process(rows, list(keys), [version], predicted, resolutions, classes, from_fit=from_fit)


def _bound(
    model: Any, name: str | None, table: pd.DataFrame, varied: list[Hashable], *, classes: bool
) -> Callable[[np.ndarray, np.ndarray], dict[Hashable, np.ndarray]]:
    """One model's outputs. A classifier gives its class, or the probability of the row's own."""
    own = table[columns_used(model, table)]
    places = [i for i, column in enumerate(varied) if column in own]
    box = BlackBox.of(model, own, [varied[i] for i in places], may_classify=True)
    if classifies(model):
        if not (classes or hasattr(model, "predict_proba")):
            raise InputError("the classifier gives no probabilities, so leave out the goal")
        if np.shape(at_rows := model.predict(box.rows(box.values)))[1:] not in ((), (1,)):
            raise InputError("the classifier must give one label a row; pass one for each label")
        numbers = pd.Index(model.classes_).get_indexer
        own_class = numbers(np.ravel(at_rows))

    def outputs(values: np.ndarray, which: np.ndarray) -> dict[Hashable, np.ndarray]:
        x = values if len(places) == len(varied) else values[:, places]
        if classes:
            return {0: numbers(np.ravel(model.predict(box.rows(x, which))))}
        if classifies(model):
            chances = model.predict_proba(box.rows(x, which))
            return {name or 0: chances[np.arange(len(x)), own_class[which]]}
        return box.outputs(x, which) if name is None else {name: box.predict(x, which)}

    return outputs


def of_rows(
    log: Table, table: pd.DataFrame, varied: list[Hashable], recorded: pd.Series, request: Request
) -> Process:
    """Slopes are learnt from the `log`, and taken at `table`, which has values in its gaps.

    `recorded` holds the σ of the error that each varied input was logged with, or NaN.
    """
    if constant := [name for name, y in log.targets.items() if y.nunique() < 2]:
        raise InputError(f"the target {constant[0]!r} is constant, so no input affects it")
    if constant := [name for name in varied if table[name].nunique() < 2]:
        raise InputError(f"the input {constant[0]!r} is constant, so its effect cannot be learnt")
    X = filled(design_matrix(log.inputs[[*varied, *table.columns.drop(varied)]]))
    at = as_logged = np.hstack([table[varied].to_numpy(float), X[:, len(varied) :]])
    offsets = None
    if (errors := np.pad(recorded.fillna(0).to_numpy(), (0, X.shape[1] - len(varied)))).any():
        if error_share(at, errors) > MOST_ERROR:
            raise InputError(
                "declares nearly as much error as the inputs have variation of their own, so the "
                "rows say nothing of their slopes; check the values and their units",
                option="recorded",
            )
        # Logged rows scatter more than the true ones, and the best guesses less.
        shifts = true_inputs(at, errors) - at
        offsets = blur(at, errors, stream(request.seed, "blur"))
        X, at = X + shifts, at + shifts / 2
    gaps = log.inputs.loc[:, log.inputs.isna().any()].isna()
    flags = np.column_stack([np.ones(len(X)), gaps.to_numpy(float)])
    surrogates = {
        name: fit_surrogate(
            Log(X, y.to_numpy(float), flags, log.groups),
            at,
            offsets,
            refits=request.refits,
            seed=request.seed,
            in_order=log.in_order,
            seek_wild=name not in request.keep,
        )
        for name, y in log.targets.items()
    }
    rows = pd.DataFrame(at[:, : len(varied)], table.index, varied)
    each = zip(*(one.versions for one in surrogates.values()), strict=True)
    versions = [partial(_side_by_side, outputs) for outputs in each]
    smooth = np.zeros(len(varied))
    return Process(rows, [*surrogates], versions, rows[[]], smooth, False, surrogates, as_logged)


def _side_by_side(outputs: Sequence[Version], values: np.ndarray, which: np.ndarray) -> np.ndarray:
    return np.column_stack([output(values, which) for output in outputs])


def _match(keys: list[Hashable], wanted: list[str]) -> dict[str, Hashable]:
    """Each output's name, and its key among what the model returns."""
    if all(isinstance(key, str) for key in keys):
        if unknown := [name for name in wanted if name not in keys]:
            raise InputError(f"the model has no output {unknown[0]!r}; it gives {listed(keys)}")
        return {str(name): name for name in wanted or keys}
    usual = [f"output {k + 1}" for k in range(len(keys))] if len(keys) > 1 else ["the output"]
    if wanted and len(wanted) != len(keys):
        raise InputError(f"{len(wanted)} outputs are named, but the model gives {len(keys)}")
    return dict(zip(wanted or usual, keys, strict=True))
