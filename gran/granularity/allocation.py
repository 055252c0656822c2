"""How much uncertainty each input may have: the thesis's σ*, with bounds or with correlations."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from gran import checks
from gran.errors import InputError
from gran.granularity import water_filling

PerInput = ArrayLike | Mapping[Any, float] | None
SLACK = 1e-12  # a budget that misses its limit only by rounding is on the limit


@dataclass(frozen=True, eq=False)
class Allocation:
    """Each input's `sigma`, the output `variance` I = Σ a_i σ_i², and `epsilon` = Σ ln σ_i."""

    sigma: np.ndarray | pd.Series  # a Series if `a` was one
    variance: float
    epsilon: float


def allocate(
    a: ArrayLike | Mapping[str, float],
    epsilon: float | None = None,
    *,
    output_std: float | None = None,
    lower: PerInput = None,
    upper: PerInput = None,
    fixed: PerInput = None,
) -> Allocation:
    """The σ that minimises I = Σ a_i σ_i² under Σ ln σ_i = ε.

    Without bounds, ln σ_i = ε/n + (mean ln a − ln a_i) / 2, the thesis's formula. Bounds are
    met exactly, by water-filling.

    Parameters
    ----------
    a
        Each input's mean squared slope, from `sensitivity`. A Series keeps its names.
    epsilon
        The total uncertainty Σ ln σ_i.
    output_std
        Instead of `epsilon`: the √I to reach, with as much total uncertainty as that allows.
    lower, upper
        Bounds on σ: one number, one for each input, or a mapping by name or index from 0.
    fixed
        Inputs whose σ is given, in the same forms. These override the bounds.
    """
    a = pd.Series(a) if isinstance(a, Mapping) else a
    slopes = np.asarray(a, float)
    if slopes.ndim != 1 or not slopes.size or not (np.isfinite(slopes) & (slopes >= 0)).all():
        raise InputError("a must be a list of finite numbers, none negative")
    names = a.index if isinstance(a, pd.Series) else pd.RangeIndex(len(slopes))
    pinned = per_input("fixed", fixed, names, np.nan)
    least = np.where(np.isnan(pinned), per_input("lower", lower, names, 0), pinned)
    most = np.where(np.isnan(pinned), per_input("upper", upper, names, np.inf), pinned)
    _refuse(names, least > most, "has its lower bound above its upper bound")
    _refuse(names, (most == 0) | np.isinf(least), "needs a σ that is above 0 and finite")
    _refuse(
        names,
        (slopes == 0) & np.isinf(most),
        "has a = 0 and would take the whole budget: give it an upper bound, or leave it out",
    )

    with np.errstate(divide="ignore", over="ignore"):
        logs = np.log(slopes), np.log(least), np.log(most)
        if epsilon is not None and output_std is None:
            log_sigma = _spend_entropy(*logs, epsilon)
        elif output_std is not None and epsilon is None:
            log_sigma = _reach_std(*logs, output_std)
        else:
            raise InputError("give either epsilon or output_std")
        sigma = np.clip(np.exp(log_sigma), least, most)
        variance = float(np.exp(logs[0] + 2 * log_sigma).sum())
    if not (sigma.min() > 0 and np.isfinite([sigma.max(), variance]).all()):
        raise InputError("this budget puts σ or the output variance beyond floating point")
    sigma.flags.writeable = False
    named = pd.Series(sigma, names, name="sigma") if isinstance(a, pd.Series) else sigma
    return Allocation(named, variance, float(log_sigma.sum()))


def allocate_covariance(
    gradients: ArrayLike, epsilon: float, *, upper: ArrayLike | None = None, floor: float = 1e-6
) -> np.ndarray:
    """The covariance Σ that minimises I = tr(AΣ) under ½ ln det Σ = ε, where A = mean ∇g ∇gᵀ.

    Along A's eigenvectors this is the problem that `allocate` solves. Without bounds, Σ is
    proportional to A⁻¹.

    Parameters
    ----------
    gradients
        ∂g/∂x as (rows, inputs), from a network's `gradient`.
    upper
        Keeps Σ inside the ellipsoid with these half-axes, so that no input's σ exceeds its
        bound. Needed when A is singular, as with fewer hidden units than inputs.
    floor
        With `upper`: Σ contains that ellipsoid shrunk by this factor, or the ignored directions
        could squeeze the others to nothing.
    """
    G = np.asarray(gradients, float)
    if G.ndim != 2 or not G.size or not np.isfinite(G).all():
        raise InputError("gradients must be a table of finite numbers, as (rows, inputs)")
    rows, n = G.shape
    if upper is None:  # any unit gives the same Σ; this one gives the best-conditioned A
        unit = 1 / np.where(G.any(axis=0), np.linalg.norm(G, axis=0), 1)
    else:
        unit = per_input("upper", upper, range(n), np.inf)
        if not (np.isfinite(unit) & (unit > 0)).all():
            raise InputError("upper must give every input a finite bound above 0")
        checks.between("floor", floor, 0, 1)
        most = np.log(unit).sum()
        if not (least := most + n * np.log(floor)) <= epsilon <= most:
            raise InputError(
                f"epsilon = {epsilon:g} is impossible: the bounds allow {least:.6g} to {most:.6g}"
            )
    scaled = G * unit
    a, axes = np.linalg.eigh(scaled.T @ scaled / rows)
    a[a <= n * np.finfo(float).eps * a.max()] = 0
    if upper is None and not a.all():
        raise InputError("the output ignores some direction of the inputs: give upper bounds")
    lowest, highest = (None, None) if upper is None else (floor, 1)
    along = allocate(a, epsilon - np.log(unit).sum(), lower=lowest, upper=highest).sigma
    root = unit[:, None] * axes * along
    return root @ root.T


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


def _refuse(names: pd.Index, faulty: np.ndarray, fault: str) -> None:
    if faulty.any():
        i = int(faulty.argmax())
        label = repr(names[i]) if isinstance(names[i], str) else f"{i + 1} (index {i})"
        raise InputError(f"input {label} {fault}")


def _spend_entropy(
    log_a: np.ndarray, low: np.ndarray, high: np.ndarray, epsilon: float
) -> np.ndarray:
    checks.between("epsilon", epsilon, -np.inf)
    _within_reach("epsilon", epsilon, low.sum(), high.sum(), SLACK * (1 + abs(epsilon)))
    # Unused inputs cost nothing, so they fill up first and give way last.
    used, log_sigma = np.isfinite(log_a), high.copy()
    for_used = max(epsilon - high[~used].sum(), low[used].sum())
    log_sigma[used] = water_filling.for_entropy(log_a[used], low[used], high[used], for_used)
    if for_used == low[used].sum():
        alike = np.zeros(np.count_nonzero(~used))
        rest = epsilon - for_used
        log_sigma[~used] = water_filling.for_entropy(alike, low[~used], high[~used], rest)
    return log_sigma


def _reach_std(log_a: np.ndarray, low: np.ndarray, high: np.ndarray, std: float) -> np.ndarray:
    checks.between("output_std", std, 0)
    used, log_sigma = np.isfinite(log_a), high.copy()
    least, most = (np.sqrt(np.exp(log_a + 2 * bound).sum()) for bound in (low, high))
    _within_reach("output_std", std, least, most, SLACK * std)
    log_variance = 2 * np.log(std)
    log_sigma[used] = water_filling.for_variance(log_a[used], low[used], high[used], log_variance)
    return log_sigma


def _within_reach(name: str, budget: float, least: float, most: float, slack: float) -> None:
    if not least - slack <= budget <= most + slack:
        raise InputError(
            f"{name} = {budget:g} is impossible: the bounds on σ allow {least:.6g} to {most:.6g}"
        )
