"""Share the tolerance by simulated slopes, then scale it until the goals are just met."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np
from scipy.optimize import Bounds, brentq, minimize
from scipy.special import logsumexp, softmax

from gran.errors import InputError
from gran.granularity.allocation import allocate
from gran.granularity.granules import half_width
from gran.tools.tolerances.simulation import SURE, Noise, Simulator

ROUNDS, LONGEST_STEP, SETTLED_STEP = 40, 10.0, 1.05
UNBOUNDED = 1e9  # times the first guess; a σ that grows past this has no effect


@dataclass(frozen=True)
class Unknowns:
    """The σ that are sought. `guesses` give each one's kind, and a size to start from."""

    labels: Sequence[str]
    guesses: Sequence[Noise]
    lower: np.ndarray
    upper: np.ndarray

    def at(self, sigma: np.ndarray) -> list[Noise]:
        return [replace(guess, sigma=s) for guess, s in zip(self.guesses, sigma, strict=True)]

    @property
    def start(self) -> np.ndarray:
        return np.clip([guess.sigma for guess in self.guesses], self.lower, self.upper)


@dataclass(frozen=True)
class Shares:
    within: np.ndarray  # by output
    sigma: np.ndarray
    slopes: np.ndarray  # (versions, outputs, inputs)
    by_version: np.ndarray  # the σ that each version's slopes would give


# From slopes, and bounds, to σ.
Rule = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]


def for_budget(simulator: Simulator, unknowns: Unknowns, epsilon: float) -> Shares:
    """The thesis's σ* for one output."""

    def rule(a: np.ndarray, lower: np.ndarray, upper: np.ndarray) -> np.ndarray:
        reachable = np.clip(epsilon, np.log(lower).sum(), np.log(upper).sum())
        return np.asarray(allocate(a[0], reachable, lower=lower, upper=upper).sigma)

    slopes = _settled_slopes(simulator, unknowns, lambda a, *bounds: rule(a.mean(axis=0), *bounds))
    sigma, *by_version = (
        np.array(allocate(a[0], epsilon, lower=unknowns.lower, upper=unknowns.upper).sigma)
        for a in (slopes.mean(axis=0), *slopes)
    )
    return Shares(simulator.reach(unknowns.at(sigma)), sigma, slopes, np.array(by_version))


def for_goals(simulator: Simulator, unknowns: Unknowns, within: np.ndarray) -> Shares:
    """The widest σ whose reach is `within`, or as near as the bounds allow."""
    stds = within / half_width("normal", simulator.confidence)
    wary = partial(simulator.wary, noises=unknowns.guesses)
    # A miss is a miss, however far. By its variance, a rare jump would get next to no tolerance.
    slopes = _settled_slopes(
        simulator, unknowns, lambda a, *bounds: widest(wary(a), stds, *bounds), 2 * within
    )
    a, bounds = wary(slopes), (unknowns.lower, unknowns.upper)

    # An output's reach is not quite z standard deviations, and each has a factor of its own.
    if len(within) > 1:
        sigma = widest(a, stds, *bounds)
        reach, std = simulator.reach(unknowns.at(sigma)), np.sqrt(a @ sigma**2)
        known = (reach > 0) & np.isfinite(reach) & (std > 0)
        stds = np.where(known, within * std / np.where(known, reach, 1), stds)

    @cache
    def excess(log_scale: float) -> float:
        sigma = widest(a, stds * np.exp(log_scale), *bounds)
        ratio = np.max(simulator.reach(unknowns.at(sigma)) / within)
        return float(np.log(np.clip(ratio, 1e-3, 1e3)))

    sigma = widest(a, stds * np.exp(_last_below_zero(excess)), *bounds)
    stds = np.sqrt(np.quantile(slopes @ sigma**2, SURE, axis=0))
    each = [widest(own, stds, *bounds) for own in slopes if len(slopes) > 1]
    return Shares(within, sigma, simulator.slopes(unknowns.at(sigma)), np.array(each or [sigma]))


def widest(a: np.ndarray, stds: np.ndarray, lower: np.ndarray, upper: np.ndarray) -> np.ndarray:
    """The largest Σ ln σ_i for which every output k keeps Σ_i a_ki σ_i² within `stds`[k]².

    In t = ln σ each constraint is ln Σ_i exp(ln a_ki + 2 t_i) ≤ 2 ln std_k, which is convex. This
    is a geometric programme, so a local solver finds the one optimum. A limit beyond what the
    bounds allow counts as that limit.
    """
    with np.errstate(invalid="ignore"):  # an unused input may have no upper bound
        least, most = (np.sqrt(np.nansum(a * bound**2, axis=1)) for bound in (lower, upper))
    binds = stds < most
    if not binds.any():
        return upper
    a, stds = a[binds], np.maximum(stds, least)[binds]
    if len(a) == 1:
        return np.asarray(allocate(a[0], output_std=stds[0], lower=lower, upper=upper).sigma)

    with np.errstate(divide="ignore"):
        log_a = np.log(a) - 2 * np.log(stds)[:, None]
        low, high = np.log(lower), np.log(upper)
    start = np.clip(-(log_a.max(axis=0) + np.log(a.shape[1])) / 2, low, high)
    within_limits = {
        "type": "ineq",
        "fun": lambda t: -logsumexp(log_a + 2 * t, axis=1),
        "jac": lambda t: -2 * softmax(log_a + 2 * t, axis=1),
    }
    found = minimize(
        lambda t: (-t.sum(), -np.ones_like(t)),
        start,
        jac=True,
        method="SLSQP",
        bounds=Bounds(low, high),
        constraints=within_limits,
        options={"ftol": 1e-12, "maxiter": 500},
    )
    return np.clip(np.exp(found.x), lower, upper)


def _settled_slopes(
    simulator: Simulator, unknowns: Unknowns, rule: Rule, most: np.ndarray | float = np.inf
) -> np.ndarray:
    """Slopes depend on σ unless the process is a plane, so find the σ that its own slopes give."""
    sigma = unknowns.start
    damping, last_step = np.ones(len(sigma)), np.zeros(len(sigma))
    for _ in range(ROUNDS):
        slopes = simulator.slopes(unknowns.at(sigma), most)
        if np.isnan(slopes).any():  # every draw left the model's domain
            sigma = np.maximum(sigma / LONGEST_STEP, unknowns.lower)
            continue
        lower = np.maximum(unknowns.lower, sigma / LONGEST_STEP)
        upper = np.minimum(unknowns.upper, sigma * LONGEST_STEP)
        step = np.log(rule(slopes, lower, upper) / sigma)
        # At a flat point a grows with σ², and full steps would swing to and fro for ever.
        damping[step * last_step < 0] /= 2
        if np.abs(damping * step).max() < np.log(SETTLED_STEP):
            break
        sigma, last_step = sigma * np.exp(damping * step), step
        if (np.isinf(unknowns.upper) & (sigma > UNBOUNDED * unknowns.start)).any():
            break
    if np.isnan(slopes).any():
        raise InputError(
            "the model refuses values near its inputs'; are some codes for categories?"
        )
    free = np.isinf(unknowns.upper) & (
        (sigma > UNBOUNDED * unknowns.start) | ~slopes.any(axis=(0, 1))
    )
    if free.any():
        raise InputError(
            f"no error in {unknowns.labels[free.argmax()]} is large enough to matter: "
            "give its σ an upper bound, or leave it out"
        )
    return slopes


def _last_below_zero(excess: Callable[[float], float]) -> float:
    """The root of a rising function, from its safe side, which matters where it has steps."""
    tried = [0.0]
    # The reach is nearly in proportion to the scale, so this first step is nearly right.
    step = -1.05 * np.clip(excess(0.0), -1, 1)
    while excess(tried[-1]) * excess(0.0) > 0 and abs(tried[-1]) < np.log(UNBOUNDED):
        tried.append(tried[-1] + step)
        step *= 3

    def noted(log_scale: float) -> float:
        tried.append(log_scale)
        return excess(log_scale)

    if excess(tried[-1]) * excess(0.0) < 0:
        brentq(noted, tried[-2], tried[-1], xtol=5e-4)
    return max((x for x in tried if excess(x) <= 0), default=min(tried))
