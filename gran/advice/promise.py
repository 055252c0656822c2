"""The promise "noise moves the prediction by less than ±w in so many cases", by Monte Carlo."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from math import ceil

import numpy as np
from scipy.optimize import brentq

from gran.errors import InputError
from gran.granularity.black_box import Model
from gran.granularity.model import GranularModel
from gran.studies.seeds import stream
from gran.text import number

DRAWS, LEAST_PER_ROW = 200_000, 400


@dataclass(frozen=True)
class Simulator:
    model: Model
    X: np.ndarray  # the inputs that vary come first
    distribution: str
    confidence: float
    seed: int

    def moves(self, sigma: np.ndarray, purpose: str, per_row: int) -> np.ndarray:
        """|g(x + noise) − g(x)| as (rows, draws)."""
        padded = np.pad(sigma, (0, self.X.shape[1] - len(sigma)))
        granular = GranularModel(self.model, padded, self.distribution)
        draws = granular.sample(self.X, per_row, stream(self.seed, purpose))
        return np.abs(draws - granular.predict(self.X)[:, None])

    def reach(self, sigma: np.ndarray) -> float:
        """The w that this σ can promise. The same draws serve every σ, so it is smooth in σ."""
        # Four standard errors of margin keep the promise on fresh draws too.
        level = self.confidence + 4 * np.sqrt(self.confidence * (1 - self.confidence) / DRAWS)
        moves = self.moves(sigma, "calibration", ceil(DRAWS / len(self.X)))
        return float(np.quantile(moves, min(level, 1)))

    def verify(self, sigma: np.ndarray, within: float) -> np.ndarray:
        """For each row, the share of fresh draws that keep the promise."""
        per_row = max(LEAST_PER_ROW, 2 * DRAWS // len(self.X))
        return np.mean(self.moves(sigma, "verification", per_row) <= within, axis=1)


def calibrate(
    reach_at: Callable[[float], float], within: float, least: float, most: float
) -> float:
    """The first-order output deviation, between `least` and `most`, whose reach is `within`."""
    reach = cache(lambda log_std: reach_at(float(np.clip(np.exp(log_std), least, most))))
    high = min(most, max(least, 1e3 * within))
    if high == 0:
        raise InputError("the fitted model ignores every numeric input")
    ends = np.log([max(least, min(1e-6 * within, high)), high])
    if not reach(ends[0]) <= within <= reach(ends[1]):
        lowest, highest = reach_at(least) if least else 0, reach_at(most if most < np.inf else high)
        limit = "the bounds on σ allow" if most < np.inf else "the model levels off, and allows"
        possible = f"{number(lowest)} to {number(highest)}"
        if highest < within and most < np.inf:
            possible += "; each σ is capped at its spread unless --no-cap"
        raise InputError(f"--within {within:g} is impossible: {limit} {possible}")
    root = brentq(lambda log_std: reach(log_std) - within, *ends, xtol=1e-4)
    return float(np.clip(np.exp(root), least, most))
