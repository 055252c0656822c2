"""A classification table in folds, and the two ways to score predictions for it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from gran.networks.training import deal
from gran.studies.seeds import stream
from gran.tables.inputs import rare_first

FOLDS, FEW_FOLDS, STRETCHES = 10, 5, 8
MOST_TRAINING_ROWS, MOST_TRAINING_CELLS = 20_000, 1_000_000
LEAST_CLASS_ROWS = 5  # a smaller class can be neither learnt nor scored
RARE = 0.4  # of the share that equal classes would have
SCORES = {"accuracy": "", "balanced_accuracy": "balanced_"}  # with the prefix of its columns
Z = float(stats.norm.isf(0.025))


class Score(NamedTuple):
    value: float
    low: float  # of its 95 % interval
    high: float


@dataclass(frozen=True)
class Folded:
    y: np.ndarray  # class numbers
    groups: np.ndarray  # rows that belong together have the same number, from 0
    fold: np.ndarray
    most_training_rows: int
    seed: int

    @classmethod
    def of(cls, y: np.ndarray, groups: np.ndarray, columns: int, seed: int) -> "Folded":
        turn = deal(y[np.unique(groups, return_index=True)[1]], stream(seed, "folds"))
        most = min(MOST_TRAINING_ROWS, MOST_TRAINING_CELLS // columns)
        # More folds give each model more rows, unless it has all that it may take already.
        return cls(
            y, groups, turn[groups] % (FEW_FOLDS if len(y) > 2 * most else FOLDS), most, seed
        )

    def in_stretches(self) -> "Folded":
        """A fold is two adjoining stretches of the table or, if it is sorted by class, of each.

        Going by class in any other table would train on a test row's neighbours of other classes.
        """
        first = np.unique(self.groups, return_index=True)[1]
        by_class = np.count_nonzero(np.diff(self.y)) < 2 * len(self.counts)  # even in two parts
        place = pd.Series(first).groupby(self.y[first] * by_class).rank(pct=True).to_numpy()
        stretch = np.unique(np.ceil(place * STRETCHES), return_inverse=True)[1][self.groups]
        return replace(self, groups=stretch, fold=stretch // 2)

    @property
    def folds(self) -> int:
        return int(self.fold.max()) + 1

    def training_rows(self, unseen: list[int], share: float = 1) -> np.ndarray:
        """The rows outside those folds, as many as a model may take, or a `share` of that."""
        order = stream(self.seed, "rows", unseen[0]).permutation(len(self.y))
        order = order[~np.isin(self.fold[order], unseen)]
        count = max(1, round(share * min(len(order), self.most_training_rows)))
        return rare_first(self.y, order, count // 200)[:count]

    @cached_property
    def counts(self) -> np.ndarray:
        return np.bincount(self.y)

    @cached_property
    def scored_classes(self) -> np.ndarray:
        """Whether each class counts in the balanced accuracy."""
        large = self.counts >= LEAST_CLASS_ROWS
        return large if large.sum() >= 2 else np.ones_like(large)

    @property
    def leading(self) -> str:
        """The score to go by. Accuracy hardly notices a rare class."""
        counts = self.counts[self.scored_classes]
        return "balanced_accuracy" if counts.min() < RARE * counts.mean() else "accuracy"

    def class_weights(self, score: str) -> np.ndarray:
        return (
            np.ones(len(self.counts)) if score == "accuracy" else self.scored_classes / self.counts
        )

    def predict(self, probabilities: np.ndarray, score: str) -> np.ndarray:
        """The classes that maximise that score: for the balanced one, a rare class needs less."""
        return np.argmax(probabilities * self.class_weights(score), axis=1)

    def share_right(self, probabilities: np.ndarray, rows: np.ndarray, score: str) -> float:
        """The score on some rows, for which these are the probabilities."""
        weights = self.class_weights(score)[self.y[rows]]
        hits = self.predict(probabilities, score) == self.y[rows]
        return float(weights @ hits / weights.sum()) if weights.any() else np.nan

    def guessing(self, score: str) -> float:
        """The score of always naming the largest class."""
        totals = self.counts * self.class_weights(score)
        return float(totals.max() / totals.sum())

    def luck(self, probabilities: np.ndarray, score: str, tries: int) -> float:
        """How far luck may lift the best of so many scores above that, once in 700 times."""
        p, chance = self.guessing(score), 0.00135 / tries
        of_rows = stats.norm.isf(chance) * np.sqrt(p * (1 - p) * np.sum(self._weights(score) ** 2))
        error = self._mean(self.predict(probabilities, score) == self.y, score)[1]
        freedom = max(self.groups.max(), STRETCHES - 1)  # with less, no score would ever do
        return float(max(of_rows, stats.t.isf(chance, freedom) * error))

    def score(self, probabilities: np.ndarray, score: str) -> Score:
        """With Wilson's interval, for as many independent rows as would vary as much."""
        p, error = self._mean(self.predict(probabilities, score) == self.y, score)
        weights = self._weights(score)
        least, most = (1 / np.sum(w**2) for w in (np.bincount(self.groups, weights), weights))
        n = np.clip(p * (1 - p) / error**2, least, most) if error > 1e-9 else least
        centre = (p + Z**2 / (2 * n)) / (1 + Z**2 / n)
        reach = Z * np.sqrt(p * (1 - p) / n + (Z / (2 * n)) ** 2) / (1 + Z**2 / n)
        return Score(p, *np.clip([centre - reach, centre + reach], [0, p], [p, 1]).tolist())

    def gain(self, probabilities: np.ndarray, over: np.ndarray) -> Score:
        """The difference in the leading score, with an interval from comparing row by row."""
        first, second = (self.predict(p, self.leading) == self.y for p in (probabilities, over))
        mean, error = self._mean(first.astype(int) - second, self.leading)
        return Score(mean, mean - Z * error, mean + Z * error)

    def _mean(self, values: np.ndarray, score: str) -> tuple[float, float]:
        """With its standard error, which allows for the rows of a group being alike."""
        mean = float(np.average(values, weights=self.class_weights(score)[self.y]))
        by_group = np.bincount(self.groups, self._weights(score) * (values - mean))
        return mean, float(np.linalg.norm(by_group))

    def _weights(self, score: str) -> np.ndarray:
        weights = self.class_weights(score)[self.y]
        return weights / weights.sum()
