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
DOUBT = 2  # standard deviations of a, over the versions, that are added to its mean
SAME_CLASS = 0.5  # as a goal on the move


@dataclass(frozen=True)
class Noise:
    """An input's error. At the reading x, its standard deviation is sigma (flat + rising |x|)."""

    sigma: float
    distribution: str = "normal"
    flat: float = 1
    rising: float = 0

    @property
    def of_reading(self) -> bool:
        return not self.flat

    def size(self, x: np.ndarray) -> np.ndarray | float:
        return self.sigma * (
            self.flat + self.rising * np.nan_to_num(np.abs(x)) if self.rising else 1
        )


@dataclass(frozen=True)
class Simulator:
    versions: Sequence[Version]  # equally plausible; a known model is its own only version
    X: np.ndarray  # the inputs that have noise
    confidence: float
    seed: int
    resolutions: np.ndarray | float = 0  # within which each row's true inputs are spread
    classes: bool = False  # whether the output is a class, so that any change is a move of 1
    unseen: np.ndarray | float = 0  # by output and input, a squared slope that a log could miss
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
        if self.classes:  # that quantile is 0 or 1; this passes when it does, and varies smoothly
            usual = SAME_CLASS * np.sqrt(np.mean(sizes > 0, axis=0) / (1 - level))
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
            centres = np.tile(version(self.X[rows], rows), (at_once, 1))
            for done in range(0, passes, at_once):
                size, batch = len(rows) * min(at_once, passes - done), 2 + len(parts)
                x, which = self._spread(inputs[:size], stream, batch), repeated[:size]
                centre = version(x, which) if np.any(self.resolutions) else centres[:size]
                moved = version(x + self._errors(noises, x, stream, batch), which)
                parts.append(self.change(moved, centre).reshape(-1, len(rows), self.outputs))
        return np.concatenate(parts)

    def change(self, new: np.ndarray, old: np.ndarray) -> np.ndarray:
        return np.sign(new - old) if self.classes else new - old

    def slopes(self, noises: Sequence[Noise], most: np.ndarray | float = np.inf) -> np.ndarray:
        """The output variance that each input causes, over its σ², as (versions, outputs, inputs).

        For small σ this is the thesis's a. It is Jansen's estimate, half the mean squared change
        when that input's error is drawn again, so it also sees steps and flat points. A change
        counts as no more than `most`.
        """
        which, x, (errors, others) = self._sample(noises)
        scatters = _scatters(noises, x, others - errors)
        found = np.zeros((len(self.versions), self.outputs, len(noises)))
        for version, a in zip(self.versions, found, strict=True):
            noisy = x + errors
            centre = version(noisy, which)
            for i in np.flatnonzero(scatters).tolist():
                noisy[:, i] = x[:, i] + others[:, i]
                squares = np.minimum(np.abs(self.change(version(noisy, which), centre)), most) ** 2
                noisy[:, i] = x[:, i] + errors[:, i]
                a[:, i] = _mean(squares) / scatters[i] / noises[i].sigma ** 2
        return found

    def wary(self, slopes: np.ndarray, noises: Sequence[Noise]) -> np.ndarray:
        """An input whose slope is in doubt pays for that itself, and spares the others a margin."""
        sizes = [np.mean((n.size(x) / n.sigma) ** 2) for n, x in zip(noises, self.X.T, strict=True)]
        return slopes.mean(axis=0) + DOUBT * slopes.std(axis=0) + self.unseen * np.array(sizes)

    def variances(self, noises: Sequence[Noise]) -> np.ndarray:
        """What each input's error causes alone, and last what they add only together, as
        (outputs, inputs + 1). The last is exactly 0 if the inputs' effects add up."""
        which, x, (errors, others) = self._sample(noises)
        scatters, found = _scatters(noises, x, others - errors), []
        for g in self.versions:
            *alone, at_once = (
                self.change(g(x + others * noisy, which), g(x + errors * noisy, which))
                for noisy in (*np.eye(len(noises)), 1)
            )
            squares = [*np.square(alone), at_once**2 - sum(alone) ** 2]
            found.append([_mean(square) for square in squares])
        return np.mean(found, axis=0).T / [*np.where(scatters > 0, scatters, 1), 2]

    @cached_property
    def outputs(self) -> int:
        return self.versions[0](self.X[:1], np.zeros(1, int)).shape[1]

    def _columns(self, which: np.ndarray) -> np.ndarray:
        """Those rows, stored column by column: NumPy is slow along a row of a few inputs."""
        return self.X.T.take(which, axis=1).T

    def _spread(self, x: np.ndarray, stream: int, batch: int) -> np.ndarray:
        if not np.any(self.resolutions):
            return x
        rng = np.random.default_rng([self.seed, 0, stream, batch])
        return x + self.resolutions * rng.uniform(-0.5, 0.5, x.shape)

    def _sample(self, noises: Sequence[Noise]) -> tuple[np.ndarray, np.ndarray, list[np.ndarray]]:
        """Rows and two errors for each, which all versions share so that they can be compared."""
        count = max(FEW_DRAWS // len(self.versions), 2000)
        which = np.resize(np.random.default_rng(self.seed).permutation(len(self.X)), count)
        x = self._spread(self._columns(which), 0, 0)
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


def _scatters(noises: Sequence[Noise], x: np.ndarray, differences: np.ndarray) -> np.ndarray:
    """Of two draws of each error, in units of its variance: about 2, and 0 for an exact input.

    Dividing by the draws' own scatter makes an estimate exact for a plane.
    """
    sizes = np.column_stack([n.size(x[:, i]) * np.ones(len(x)) for i, n in enumerate(noises)])
    return np.mean((differences / np.ma.masked_equal(sizes, 0)) ** 2, axis=0).filled(0)


def _mean(squares: np.ndarray) -> np.ndarray:
    """For each output, over the draws that have a value; NaN if none has."""
    usable = squares[np.isfinite(squares).all(axis=1)]
    return usable.mean(axis=0) if len(usable) else np.full(squares.shape[1], np.nan)
