"""How coarse may each input be? Rounding to a step is a uniform error with σ = step / √12."""

from collections.abc import Sequence

import numpy as np

from gran.tools.tolerances.simulation import Noise, Simulator

FINER = 0.98 ** np.arange(35)


def steps(
    simulator: Simulator, noises: Sequence[Noise], within: np.ndarray
) -> tuple[np.ndarray, np.ndarray, float | None]:
    """Each input's step and bits, and how often really rounded rows meet the tightest goal.

    Rows need not fall evenly between the steps, so these are made finer until the rows pass, but
    by no more than half. A single row is no test.
    """
    X, rows = simulator.X, np.arange(len(simulator.X))
    coarsest = np.sqrt(12) * np.array([noise.sigma for noise in noises])
    of_reading = np.array([noise.of_reading for noise in noises])
    if len(X) == 1:
        return coarsest, np.full(len(noises), np.nan), None
    exact = np.array([g(X, rows) for g in simulator.versions])
    for scale in (*FINER, 1):
        coarse = rounded(X, scale * coarsest, of_reading)
        moves = simulator.change(np.array([g(coarse, rows) for g in simulator.versions]), exact)
        kept = float(np.mean(np.abs(moves) <= within, axis=(0, 1)).min())
        if kept >= simulator.confidence:
            break
    levels = 1 + np.round((np.nanmax(coarse, 0) - np.nanmin(coarse, 0)) / (scale * coarsest))
    bits = np.where(of_reading | (np.ptp(X, axis=0) == 0), np.nan, np.ceil(np.log2(levels)))
    return scale * coarsest, bits, kept


def rounded(X: np.ndarray, step: np.ndarray, of_reading: np.ndarray) -> np.ndarray:
    """To multiples of the step; or, where it is a share of the reading, in the logarithm."""
    logs = np.log(np.abs(X), out=np.zeros_like(X), where=of_reading & (X != 0))
    by_ratio = np.sign(X) * np.exp(np.round(logs / step) * step)
    return np.where(of_reading, by_ratio, np.round(X / step) * step)
