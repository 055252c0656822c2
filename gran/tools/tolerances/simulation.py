"""What noise in the inputs does to a process's outputs, by Monte Carlo.

The same random numbers serve every σ, so each result is a function of σ that a solver can follow.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil
from typing import Any

import numpy as np

from gran.granularity.granules import unit_granule

# From rows of inputs, and the numbers of the table's rows that they stand for, to (rows, outputs).
Version = Callable[[np.ndarray, np.ndarray], np.ndarray]

DRAWS, FEW_DRAWS = 200_000, 20_000
ROWS_AT_ONCE = 20_000
SURE = 0.9  # the share of the versions for which a goal must be met


@dataclass(frozen=True)
class Noise:
    """An input's error. If it is `of_reading`, then `sigma` is a share of the input's value."""

    sigma: float
    of_reading: bool = False
    distribution: str = "normal"

    def size(self, x: np.ndarray) -> np.ndarray | float:
        """The standard deviation at each reading."""
        return self.sigma * np.nan_to_num(np.abs(x)) if self.of_reading else self.sigma


@dataclass(frozen=True)
class Simulator:
    versions: Sequence[Version]  # equally plausible; a known model is its own only version
    X: np.ndarray  # the inputs that have noise
    confidence: float
    seed: int
    _reaches: dict[tuple[Noise, ...], np.ndarray] = field(default_factory=dict)
    _units: dict[tuple[Any, ...], np.ndarray] = field(default_factory=dict)

    def reach(self, noises: Sequence[Noise]) -> np.ndarray:
        """For each output, the ±w that can be promised with these errors."""
        if (key := tuple(noises)) in self._reaches:
            return self._reaches[key]
        # Four standard errors of margin keep the promise on fresh draws too.
        level = self.confidence + 4 * np.sqrt(self.confidence * (1 - self.confidence) / DRAWS)
        moves = self.moves(noises, DRAWS).reshape(-1, self.outputs)
        sizes = np.where(np.isnan(moves), np.inf, np.abs(moves))  # no output is a miss
        usual = np.quantile(sizes, min(level, 1), axis=0, method="higher")
        return self._reaches.setdefault(key, usual * self.margin(noises))

    def margin(self, noises: Sequence[Noise]) -> np.ndarray:
        """How much further a steep version moves than the average one does."""
        if len(self.versions) == 1:
            return np.ones(self.outputs)
        which, x, (errors, _) = self._sample(noises)
        squares = [
            np.mean((g(x + errors, which) - g(x, which)) ** 2, axis=0) for g in self.versions
        ]
        steep, usual = np.quantile(squares, SURE, axis=0), np.mean(squares, axis=0)
        return np.sqrt(np.divide(steep, usual, out=np.ones_like(usual), where=steep > usual))

    def moves(
        self, noises: Sequence[Noise], draws: int, stream: int = 0, rows: np.ndarray | None = None
    ) -> np.ndarray:
        """g(x + error) − g(x), as (draws for each row, rows, outputs). The versions take turns.

        Stream 0 chooses σ, so any other gives fresh draws.
        """
        rows = np.arange(len(self.X)) if rows is None else rows
        passes = ceil(draws / len(rows) / len(self.versions))
        at_once = min(passes, max(1, ROWS_AT_ONCE // len(rows)))
        repeated = np.tile(rows, at_once)
        inputs = self._columns(repeated)
        parts: list[np.ndarray] = []
        for version in self.versions:
            centre = version(self.X[rows], rows)
            for done in range(0, passes, at_once):
                size = len(rows) * min(at_once, passes - done)
                x, which = inputs[:size], repeated[:size]
                moved = version(x + self._errors(noises, x, stream, 2 + len(parts)), which)
                parts.append(moved.reshape(-1, *centre.shape) - centre)
        return np.concatenate(parts)

    def slopes(self, noises: Sequence[Noise]) -> np.ndarray:
        """The output variance that each input causes, over its σ², as (versions, outputs, inputs).

        For small σ this is the thesis's a. It is Jansen's estimate, half the mean squared change
        when that input's error is drawn again, so it also sees steps and flat points.
        """
        which, x, (errors, others) = self._sample(noises)
        # Dividing by the draws' own scatter makes the estimate exact for a plane.
        scatters = np.zeros(len(noises))
        for i, noise in enumerate(noises):
            if (sizes := np.broadcast_to(noise.size(x[:, i]), len(x))).any():
                known = sizes > 0
                drawn = (others[known, i] - errors[known, i]) / sizes[known]
                scatters[i] = np.mean(drawn**2) * noise.sigma**2
        found = np.zeros((len(self.versions), self.outputs, len(noises)))
        for version, a in zip(self.versions, found, strict=True):
            noisy = x + errors
            centre = version(noisy, which)
            for i in np.flatnonzero(scatters).tolist():
                noisy[:, i] = x[:, i] + others[:, i]
                squares = (version(noisy, which) - centre) ** 2
                noisy[:, i] = x[:, i] + errors[:, i]
                usable = squares[np.isfinite(squares).all(axis=1)]
                a[:, i] = usable.mean(axis=0) / scatters[i] if len(usable) else np.nan
        return found

    @cached_property
    def outputs(self) -> int:
        return self.versions[0](self.X[:1], np.zeros(1, int)).shape[1]

    def _columns(self, which: np.ndarray) -> np.ndarray:
        """Those rows, stored column by column: NumPy is slow along a row of a few inputs."""
        return self.X.T.take(which, axis=1).T

    def _sample(self, noises: Sequence[Noise]) -> tuple[np.ndarray, np.ndarray, list[np.ndarray]]:
        """Rows and two errors for each, which all versions share so that they can be compared."""
        count = max(FEW_DRAWS // len(self.versions), 2000)
        which = np.resize(np.random.default_rng(self.seed).permutation(len(self.X)), count)
        x = self._columns(which)
        return which, x, [self._errors(noises, x, 0, batch) for batch in (0, 1)]

    def _errors(
        self, noises: Sequence[Noise], x: np.ndarray, stream: int, batch: int
    ) -> np.ndarray:
        """Each input has draws of its own. Those of stream 0 are needed again, and so are kept."""
        errors = np.zeros(x.shape, order="F")
        for i, noise in enumerate(noises):
            if not noise.sigma:
                continue
            key = (stream, batch, i, noise.distribution, len(x))
            if (unit := self._units.get(key)) is None:
                rng = np.random.default_rng([self.seed, 1 + stream, batch, i])
                unit = unit_granule(noise.distribution).rvs(len(x), random_state=rng).astype("f4")
                if stream == 0:
                    self._units[key] = unit
            errors[:, i] = unit
            errors[:, i] *= noise.size(x[:, i])
        return errors
