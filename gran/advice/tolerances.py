"""How precise must each input of this table be?"""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from gran import checks
from gran.advice import promise
from gran.advice.intake import at_most, outliers
from gran.advice.reader import Table, find_column
from gran.advice.surrogate import Surrogate, design_matrix, fit_surrogate
from gran.errors import InputError
from gran.granularity.allocation import Allocation, allocate
from gran.granularity.collinearity import collinearity_warning
from gran.granularity.granules import half_width
from gran.granularity.sensitivity import mean_squares
from gran.text import listed, number

MOST_FITTED_ROWS, FEW_ROWS, POOR_R2 = 6000, 50, 0.7
DEFAULT_SHARE = 0.1  # of the target's standard deviation


@dataclass(frozen=True, kw_only=True)
class Request:
    within: float | None = None
    epsilon: float | None = None
    confidence: float = 0.95
    distribution: str = "normal"
    lower: Mapping[str, float] = field(default_factory=dict)
    upper: Mapping[str, float] = field(default_factory=dict)
    fixed: Mapping[str, float] = field(default_factory=dict)
    current: Mapping[str, float] = field(default_factory=dict)
    cap: bool = True
    refits: int = 4
    seed: int = 0


@dataclass(frozen=True)
class Tolerances:
    request: Request
    rows: int
    target: str
    inputs: pd.DataFrame  # a row for each numeric input
    surrogate: Surrogate
    allocation: Allocation
    within: float
    kept: np.ndarray  # for each row, the share of fresh draws that stayed within
    notes: list[str]
    warnings: list[str]


def advise(table: Table, request: Request) -> Tolerances:
    if request.within is not None and request.epsilon is not None:
        raise InputError("give --within or --epsilon, not both")
    if request.within is not None:
        checks.between("--within", request.within, 0)
    checks.between("--confidence", request.confidence, 0.01, 0.9999)
    z = half_width(request.distribution, request.confidence)
    spread = table.inputs.select_dtypes("number").std(ddof=0)
    if spread.empty:
        raise InputError("no input is numeric, so there is nothing to give a tolerance to")
    lower, upper = _bounds(table, spread, request)
    current = _by_input("--current", request.current, table)
    if request.epsilon is not None:  # refuse an impossible budget before any training
        allocate(1 / spread**2, request.epsilon, lower=lower, upper=upper)

    used = at_most(table, MOST_FITTED_ROWS, request.seed, "The network and the simulation use")
    X = design_matrix(used.inputs)
    notes = list(used.notes)
    if labels := list(table.inputs.select_dtypes("category")):
        notes.append(f"In the model as categories, with no tolerance: {listed(labels)}.")
    surrogate = fit_surrogate(X, used.target.to_numpy(), request.refits, request.seed)
    a, *refitted = (
        pd.Series(mean_squares(network.gradient(X))[: len(spread)], spread.index)
        for network in surrogate.networks
    )
    simulator = promise.Simulator(
        surrogate.networks[0], X, request.distribution, request.confidence, request.seed
    )
    if request.epsilon is not None or (request.within is None and (lower == upper).all()):
        epsilon = np.log(lower).sum() if request.epsilon is None else request.epsilon
        best = allocate(a, epsilon, lower=lower, upper=upper)
        within = simulator.reach(np.asarray(best.sigma))
    else:
        within = request.within or _default_within(table, simulator, lower, upper, notes)
        best = _calibrated(a, lower, upper, within, simulator, surrogate)

    others = (allocate(other, best.epsilon, lower=lower, upper=upper).sigma for other in refitted)
    sigmas = pd.concat([best.sigma, *others], axis=1)
    bounds = [lower == upper, np.isclose(best.sigma / upper, 1), np.isclose(lower / best.sigma, 1)]
    inputs = pd.DataFrame(
        {
            "a": a,
            "sigma": best.sigma,
            "tolerance": z * best.sigma,
            "relative": best.sigma / spread,
            "sigma_min": sigmas.min(axis=1),
            "sigma_max": sigmas.max(axis=1),
            "bound": np.select(bounds, ["fixed", "upper", "lower"], ""),
        }
    ).rename_axis("name")
    if current.notna().any():
        variances = a * current.fillna(0) ** 2
        inputs = inputs.assign(current=current.fillna(0), share=variances / (variances.sum() or 1))
    kept = simulator.verify(np.asarray(best.sigma), within)
    warnings = _warnings(X, list(spread.index), surrogate)
    return Tolerances(
        request=request,
        rows=len(table.target),
        target=str(table.target.name),
        inputs=inputs,
        surrogate=surrogate,
        allocation=best,
        within=within,
        kept=kept,
        notes=notes,
        warnings=warnings + outliers(table.inputs.join(table.target)),
    )


def _by_input(option: str, given: Mapping[str, float], table: Table) -> pd.Series:
    values = pd.Series(np.nan, table.inputs.select_dtypes("number").columns)
    for name, sigma in given.items():
        if (column := find_column(name, [*table.inputs, str(table.target.name)])) not in values:
            raise InputError(f"{option} names {column!r}, which is not a numeric input")
        if sigma != 0 or option not in ("--lower", "--current"):
            checks.between(f"{option} for {column!r}", sigma, 0)
        values[column] = sigma
    return values


def _bounds(table: Table, spread: pd.Series, request: Request) -> tuple[pd.Series, pd.Series]:
    fixed, least, most = (
        _by_input(f"--{n}", getattr(request, n), table) for n in ("fixed", "lower", "upper")
    )
    if (clash := (least > most) | (least > fixed) | (fixed > most)).any():
        raise InputError(
            f"--lower, --upper and --fixed contradict each other for {clash.idxmax()!r}"
        )
    lower = fixed.fillna(least).fillna(0)
    cap = np.maximum(spread, lower) if request.cap else np.inf  # a default yields to a wish
    return lower, fixed.fillna(most).fillna(cap)


def _default_within(
    table: Table, simulator: promise.Simulator, lower: pd.Series, upper: pd.Series, notes: list[str]
) -> float:
    within = DEFAULT_SHARE * table.target.std(ddof=0)
    why = "a tenth of the target's standard deviation"
    least = simulator.reach(lower.to_numpy())
    most = simulator.reach(upper.to_numpy()) if np.isfinite(upper).all() else np.inf
    if within <= least:
        within = min(1.25 * least, (least + most) / 2)
        why = "a little more than the lower bounds on σ cause"
    elif within >= most:
        within = most - 0.001 * (most - least)
        why = "about the most that the bounds on σ allow"
    notes.append(f"With no --within or --epsilon, the goal is ±{number(within)}: {why}.")
    return float(within)


def _calibrated(
    a: pd.Series,
    lower: pd.Series,
    upper: pd.Series,
    within: float,
    simulator: promise.Simulator,
    surrogate: Surrogate,
) -> Allocation:
    def at(std: float) -> Allocation:
        return allocate(a, output_std=std, lower=lower, upper=upper)

    least, most = (float(np.sqrt((a * bound**2).sum())) for bound in (lower, upper))
    try:
        return at(
            promise.calibrate(
                lambda std: simulator.reach(np.asarray(at(std).sigma)), within, least, most
            )
        )
    except InputError as error:
        raise InputError(
            f"{error} (the model's held-out R² is {number(surrogate.r2_test, 2)})"
        ) from None


def _warnings(X: np.ndarray, names: list[str], surrogate: Surrogate) -> list[str]:
    found = [collinearity_warning(X, names)]
    if not surrogate.r2_test >= POOR_R2:
        found.append(
            f"The model is too poor to trust: held-out R² is {number(surrogate.r2_test, 2)}. "
            "The tolerances describe this model, and may say little about the real process."
        )
    if len(X) < FEW_ROWS:
        found.append(f"With only {len(X)} rows, both R² and the tolerances are rough.")
    return [warning for warning in found if warning]
