"""The closed form against a population search (CMA-ES) on the Monte Carlo objective."""

import warnings
from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from gran.granularity.allocation import allocate
from gran.studies import tasks
from gran.studies.seeds import stream
from gran.studies.thesis.allocations import in_proportion
from gran.studies.thesis.fits import Fit

ROWS, DRAWS, FRESH_DRAWS = 64, 24, 1000
Model = Callable[[np.ndarray], np.ndarray]


def on_networks(
    fits: Sequence[Fit], levels: Sequence[float], effort: int, seed: int
) -> pd.DataFrame:
    """A contest for each network and noise level: the optimum's √I over the target's deviation."""
    cases = [(fit, level) for fit in fits for level in levels]
    data = {
        id(fit): (fit.model, fit.inputs(fit.train), fit.target(fit.train).std()) for fit in fits
    }
    pieces = [(data[id(fit)], level, effort, seed, fit.repeat) for fit, level in cases]
    found = tasks.run(_network_contest, pieces, "searches")
    return pd.DataFrame(
        [fit.key | {"level": level} | row for (fit, level), row in zip(cases, found, strict=True)]
    )


def as_inputs_grow(counts: Sequence[int], repeats: int, effort: int, seed: int) -> pd.DataFrame:
    """Contests at small noise on Σ sin(w_i x_i), whose w_i run from 1 to 10."""
    cases = [(n, repeat) for n in counts for repeat in range(repeats)]
    pieces = [(np.geomspace(1, 10, n), effort, seed, repeat) for n, repeat in cases]
    found = tasks.run(_waves_contest, pieces, "searches")
    return pd.DataFrame(
        [{"inputs": n, "repeat": r} | row for (n, r), row in zip(cases, found, strict=True)]
    )


def _network_contest(data: tuple, level: float, effort: int, seed: int, repeat: int) -> dict:
    model, X, std = data
    sigma = allocate(np.mean(model.gradient(X[:ROWS]) ** 2, axis=0), output_std=level * std).sigma
    return contest(
        model.predict, X[:ROWS], sigma, X.std(axis=0), effort, stream(seed, "search", repeat)
    )


def _waves_contest(w: np.ndarray, effort: int, seed: int, repeat: int) -> dict:
    def waves(X: np.ndarray) -> np.ndarray:
        return np.sin((X * w).astype(np.float32)).sum(
            axis=1, dtype=float
        )  # float32 sines are far faster

    rng = stream(seed, "waves", repeat)
    X = rng.uniform(-np.pi, np.pi, (ROWS, len(w)))
    sigma = allocate(np.mean((w * np.cos(X * w)) ** 2, axis=0), output_std=0.05).sigma
    return contest(waves, X, sigma, X.std(axis=0), effort, rng)


def contest(
    g: Model,
    X: np.ndarray,
    formula: np.ndarray,
    spread: np.ndarray,
    effort: int,
    rng: np.random.Generator,
) -> dict[str, float]:
    """Search on the formula's budget from σ ∝ spread, for up to `effort` trials an input.

    The search sees one fixed set of draws; both answers are then judged on fresh ones.
    """
    with warnings.catch_warnings(action="ignore"):  # cma warns of optional plotting on import
        import cma

    epsilon, n = np.log(formula).sum(), len(formula)

    def variance(sigma: np.ndarray, noise: np.ndarray) -> float:
        return g((X + sigma * noise).reshape(-1, n)).reshape(len(noise), -1).var(axis=0).mean()

    def sigma_at(point: np.ndarray) -> np.ndarray:
        return in_proportion(spread * np.exp(point), epsilon)

    seen, fresh = (rng.normal(size=(draws, *X.shape)) for draws in (DRAWS, FRESH_DRAWS))
    options = {"maxfevals": effort * n, "verbose": -9, "tolfun": 1e-4, "seed": np.nan}
    strategy = cma.CMAEvolutionStrategy(
        np.zeros(n), 0.5, options | {"randn": lambda *shape: rng.normal(size=shape)}
    )
    goal, trials = np.log(1.01 * variance(formula, seen)), list[float]()
    while not strategy.stop():
        points = strategy.ask()
        strategy.tell(points, values := [np.log(variance(sigma_at(p), seen)) for p in points])
        trials += values
    found, matched = sigma_at(strategy.result.xbest), np.flatnonzero(np.array(trials) <= goal)
    return {
        "epsilon": epsilon,
        "ratio": variance(found, fresh) / variance(formula, fresh),
        "passes": DRAWS * (matched[0] + 1) if len(matched) else np.nan,
        "widest": (found / spread).max(),
    }
