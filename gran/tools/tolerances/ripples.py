"""Fine structure that a network has smoothed over, as a draw from its posterior.

A small, fast wave in the target adds little to the error of a fit, so a network that stops early
misses it. Yet it can be most of an input's slope. We therefore look for waves in the residuals r:

    r = Σ_k w_k cos(π k u) + noise,   k = 1 … K,   w_k ~ N(0, τ² · noise variance)

with the input u scaled to [0, 1]. K and τ are unknown too, and τ = 0 means that there is no wave.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

WAVE_COUNTS = (4, 8, 16, 32)
STRENGTHS = np.geomspace(1, 1000, 7)  # of τ² times the rows: from barely visible to plain
CHANCE_OF_WAVES = 0.2  # beforehand, for any one input
GRID = np.linspace(0, 1, 513)


@dataclass(frozen=True)
class Ripple:
    """A curve through evenly spaced points of one input's range, and level beyond it."""

    x: np.ndarray
    y: np.ndarray

    def __call__(self, x: np.ndarray) -> np.ndarray:
        """As `np.interp`, which would search for each point's place."""
        steps = len(self.x) - 1
        place = ((x - self.x[0]) * (steps / (self.x[-1] - self.x[0]))).clip(0, steps)
        below = place.astype(int)
        return self.y[below] + (place - below) * np.diff(self.y, append=0)[below]


def draw_ripple(x: np.ndarray, residuals: np.ndarray, rng: np.random.Generator) -> Ripple | None:
    """One plausible curve through the residuals along x, or None for no curve."""
    rows, r = len(x), residuals - residuals.mean()
    # Between few distinct values the rows can show no wave.
    counts = [K for K in WAVE_COUNTS if min(len(np.unique(x)), rows / 4) >= 2 * K]
    if not counts or not r.any():
        return None
    waves = _waves((x - x.min()) / np.ptp(x), counts[-1])
    waves -= waves.mean(axis=0)

    candidates, log_odds = [], []
    prior_odds = CHANCE_OF_WAVES / (1 - CHANCE_OF_WAVES) / len(counts) / len(STRENGTHS)
    for K in counts:
        eigenvalues, axes = np.linalg.eigh(waves[:, :K].T @ waves[:, :K])
        along = axes.T @ (waves[:, :K].T @ r)
        for tau2 in STRENGTHS / rows:
            precision = eigenvalues + 1 / tau2
            left = r @ r - along**2 @ (1 / precision)
            # The evidence against τ = 0, with the noise variance integrated out.
            evidence = -(np.log(tau2 * precision).sum() + rows * np.log(left / (r @ r))) / 2
            log_odds.append(np.log(prior_odds) + evidence)
            candidates.append((axes, along / precision, np.sqrt(left / rows / precision)))

    chosen = rng.choice(len(candidates) + 1, p=softmax([*log_odds, 0]))
    if chosen == len(candidates):
        return None
    axes, mean, deviation = candidates[chosen]
    curve = _waves(GRID, len(mean)) @ axes @ rng.normal(mean, deviation)
    return Ripple(x.min() + np.ptp(x) * GRID, curve - curve.mean())


def _waves(u: np.ndarray, count: int) -> np.ndarray:
    return np.cos(np.pi * np.outer(u, np.arange(1, count + 1)))
