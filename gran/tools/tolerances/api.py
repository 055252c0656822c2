"""`gran.tolerances`, and the steps from its arguments to its answer."""

import warnings
from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from gran.errors import InputError
from gran.frames import Rows, as_names
from gran.granularity.black_box import Model
from gran.granularity.granules import half_width
from gran.tools.display import Displayed, Parts
from gran.tools.tolerances import cautions, goals, rounding, words
from gran.tools.tolerances.budget import Budget, draw_up
from gran.tools.tolerances.calibration import Shares, Unknowns
from gran.tools.tolerances.catalogue import read_catalogue
from gran.tools.tolerances.model import of_model, of_rows
from gran.tools.tolerances.request import (
    ByInput,
    Request,
    Within,
    inputs_and_targets,
    varied_inputs,
)
from gran.tools.tolerances.result import Result
from gran.tools.tolerances.rows import prepared, without_gaps
from gran.tools.tolerances.sensor_choice import choose_sensors
from gran.tools.tolerances.sigmas import Inputs, unknowns
from gran.tools.tolerances.simulation import Noise

MUCH_WIDER = 1.5


class Tolerances(Result, Displayed):
    """The answer of `tolerances`. Printed, or shown in Jupyter, it is a short report.

    Attributes
    ----------
    inputs : DataFrame
        By input: `sigma`, whether it is a share `of_reading`, the ± `tolerance`, and whether
        `more_rows_help`. With uniform errors, also the rounding `step` and its `bits`.
    current : Budget or None
        For the present sensors: whether they `meets` the goals, their `goals` and their `table`.
    sensors : SensorChoice or None
        From the catalogue: the `choice`, its `price` and `budget`, and the `runners_up`.
        Both are None if a log explains too little of a target to judge sensors by.
    warnings, notes : list of str
        Reasons for doubt, and what was assumed.
    """

    def _parts(self) -> Parts:
        return words.report(self)


def tolerances(
    model: Model | Mapping[str, Model] | None,
    X: Rows | Mapping[str, Any],
    y: Any = None,
    *,
    within: Within = None,
    epsilon: float | None = None,
    confidence: float = 0.95,
    distribution: str = "normal",
    inputs: Sequence[Hashable] | None = None,
    relative: Sequence[Hashable] = (),
    lower: ByInput = None,
    upper: ByInput = None,
    fixed: ByInput = None,
    current: ByInput = None,
    sensors: str | Path | pd.DataFrame | None = None,
    recorded: ByInput = None,
    full_scale: Mapping[Any, float] | None = None,
    cap: bool = True,
    refits: int = 4,
    seed: int = 0,
    groups: Any = None,
    independent: bool = False,
    keep: Sequence[Hashable] = (),
) -> Tolerances:
    """The widest σ for each input with which noise moves each output by less than `within`.

    The tolerance is shared as the thesis shares it, but slopes and promise are simulated, so
    trees, kinks and flat points come out right. Any error may be a σ of 0.5, "1%" of the reading,
    "0.25%FS" of the full scale, or their sum; "±" makes it a limit. The answer's `warnings` are
    also issued as Python warnings.

    Parameters
    ----------
    model
        A function, a fitted regressor or classifier, or a mapping from each output's name to one.
        With None, a Gaussian process is fitted to `X` and `y`, and the promise allows for what
        those rows leave unknown.
    X
        The rows over which the promise is to hold; or a mapping from each input's name to a
        nominal value or a range, as (low, high).
    y
        The targets, or the names of their columns in `X`. With a model they give its error.
    within
        How far noise may move the output; for several, a mapping by name. The default is a tenth
        of each output's standard deviation over the rows. A classifier must by default keep its
        class, and otherwise `within` is on that class's probability.
    epsilon
        Instead, for one output: the total uncertainty Σ ln σ.
    confidence
        How often each goal must be met, on average over the rows.
    distribution
        Of the noise: "normal", "uniform" or "laplace".
    inputs
        The columns that have noise. The default is every numeric one but those of 0 and 1.
    relative
        Inputs whose σ is to be a share of the reading.
    lower, upper, fixed
        Bounds on σ, and σ that are given, by input.
    current
        The σ of the present sensors, by input, to learn whether they meet the goals.
    sensors
        A catalogue, as a file or a DataFrame, from which to choose the cheapest set that does.
        Its columns are input, sensor, price, either sigma or limit, and optionally full_scale.
    recorded
        Without a model: the σ of errors that are already in `X`, by input.
    full_scale
        The spans that "%FS" refers to, by input.
    cap
        Whether σ is at most the input's standard deviation over the rows. Ranges set no cap.
    refits
        Without a model: further splits of the rows, each with a fit of its own.
    seed
        Seeds splits, starts and noise.
    groups, independent
        Without a model: which rows belong together, as a column's name or a value for each row;
        or that none do.
    keep
        Columns to use as they stand, though they look like identifiers, hold fill codes or wild
        targets, or seem to repeat the target.
    """
    keep = as_names(keep)
    answer = answer_to(Request(**locals()))
    for warning in answer.warnings:
        warnings.warn(warning, stacklevel=2)
    return answer


def answer_to(request: Request) -> Tolerances:
    X, y, named = inputs_and_targets(request)
    log = prepared(X, y, request)
    table = without_gaps(log.inputs, request.seed) if request.model is None else log.inputs
    targets, notes = log.targets, list(log.notes)
    varied = varied_inputs(table, request, notes)

    # Everything that the user gave is read before any training.
    inputs = Inputs(table.reindex(columns=[*X, *targets]), varied, request)
    sought = unknowns(inputs, request)
    present = inputs.noises("current", request.current, zero=True)
    logged = inputs.sizes(inputs.noises("recorded", request.recorded, zero=True), of_reading=False)
    offers = {} if request.sensors is None else read_catalogue(request.sensors, inputs, notes)

    if request.model is None:
        process = of_rows(log, table, varied, logged, request)
        targets = targets.mask(np.column_stack([s.wild for s in process.surrogates.values()]))
    elif logged.isna().all():
        process = of_model(request, table, varied, named)
    else:
        raise InputError("corrects gran's own fit, so it cannot go with a model", option="recorded")
    simulator = process.simulator(request.confidence, request.seed)
    if not process.trusted:
        present, offers = {}, {}

    given = inputs.noises("fixed", request.fixed) | present
    in_use = [given.get(name, Noise(0)) for name in varied] if present else None
    shares = goals.share(request, process, simulator, sought, targets, in_use, notes)
    allowed = draw_up(process, simulator, sought.at(shares.sigma), shares.within)
    now = draw_up(process, simulator, in_use, shares.within) if in_use else None
    choice = choose_sensors(process, simulator, offers, given, shares.within) if offers else None

    budgets = {"chosen": choice.budget if choice else None, "current": now}
    judged = {whose: budget for whose, budget in budgets.items() if budget}
    by_input, rounded = _by_input(request, inputs, sought, shares, judged), None
    if request.distribution == "uniform":
        step, bits, rounded = rounding.steps(simulator, sought.at(shares.sigma), shares.within)
        by_input = by_input.assign(step=step, bits=bits)
    return Tolerances(
        rows=log.rows,
        confidence=request.confidence,
        distribution=request.distribution,
        classes=process.classes,
        trusted=process.trusted,
        allowed=allowed,
        current=now,
        sensors=choice,
        inputs=by_input,
        kept_when_rounded=rounded,
        fit=process.fit(targets),
        table=table,
        used=log.used,
        notes=notes,
        warnings=cautions.of_answer(
            request, process, table, judged | {"allowed": allowed}, logged, rounded
        ),
    )


def _by_input(
    request: Request, inputs: Inputs, sought: Unknowns, shares: Shares, judged: dict[str, Budget]
) -> pd.DataFrame:
    sigma, lower, upper = shares.sigma, sought.lower, sought.upper
    of_reading = pd.Series([guess.of_reading for guess in sought.guesses], inputs.rows.columns)
    on_bound = [lower == upper, np.isclose(sigma / upper, 1), np.isclose(lower / sigma, 1)]
    widths = [half_width(guess.distribution, request.confidence) for guess in sought.guesses]
    table = pd.DataFrame(
        {
            "a": shares.slopes.mean(axis=0)[0],
            "sigma": sigma,
            "of_reading": of_reading,
            "tolerance": widths * sigma,
            "relative": sigma / inputs.spread(of_reading),
            "sigma_min": np.minimum(sigma, shares.by_version.min(axis=0)),
            "sigma_max": np.maximum(sigma, shares.by_version.max(axis=0)),
            "more_rows_help": np.median(shares.by_version, axis=0) > MUCH_WIDER * sigma,
            "bound": np.select(on_bound, ["fixed", "upper", "lower"], ""),
        }
        | {whose: inputs.sizes(budget.noises, of_reading) for whose, budget in judged.items()}
    )
    if now := judged.get("current"):
        table["share"] = now.table["share"].to_numpy()[: len(table)]
    return table.rename_axis("name")
