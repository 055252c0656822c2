"""A classification table in folds, and the two ways to score predictions for it."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.stats import norm

from gran.networks.training import deal
from gran.studies.seeds import stream

FOLDS, FEW_FOLDS = 10, 5
MOST_TRAINING_ROWS, MOST_TRAINING_CELLS = 20_000, 1_000_000
LEAST_CLASS_ROWS = 5  # a smaller class can be neither learnt nor scored
RARE = 0.4  # of the share that equal classes would have
SCORES = {"accuracy": "", "balanced_accuracy": "balanced_"}  # with the prefix of its columns
Z = float(norm.isf(0.025))


@dataclass(frozen=True)
class Score:
    """A share of rows, with its 95 % interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Folded:
    X: np.ndarray
    y: np.ndarray  # class numbers
    groups: np.ndarray  # copies of a row have the same number
    fold: np.ndarray
    seed: int

    @classmethod
    def of(cls, X: np.ndarray, y: np.ndarray, groups: np.ndarray, seed: int) -> "Folded":
        """The copies of a row are dealt as one."""
        _, first, groups = np.unique(groups, return_index=True, return_inverse=True)
        turn = deal(y[first], stream(seed, "folds"))
        # More folds give each network more rows, unless it has all that it may take already.
        folds = FEW_FOLDS if len(y) > 2 * _most_rows(X) else FOLDS
        return cls(X, y, groups, turn[groups] % folds, seed)

    def in_blocks(self) -> "Folded":
        """Each fold is one stretch of the table, or of each class if it is sorted by class.

        Going by class in any other table would train on a test row's neighbours of other classes.
        """
        first = np.unique(self.groups, return_index=True)[1]
        by_class = np.count_nonzero(np.diff(self.y)) < 2 * len(self.counts)  # even in two parts
        strata = self.y[first] if by_class else np.zeros_like(first)
        place = pd.Series(first).groupby(strata).rank(pct=True).to_numpy()
        return replace(self, fold=(np.ceil(place * FEW_FOLDS).astype(int) - 1)[self.groups])

    @property
    def folds(self) -> int:
        return int(self.fold.max()) + 1

    @property
    def most_training_rows(self) -> int:
        return _most_rows(self.X)

    def split(self, fold: int, share: float = 1) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Rows to train on, to stop by and to test on. `share` thins the first of these."""
        test, held = self.fold == fold, self.fold == (fold + 1) % self.folds
        if self.folds < 4:  # no fold to spare
            return np.flatnonzero(~test), np.flatnonzero(~test), np.flatnonzero(test)
        places = stream(self.seed, "rows", fold).permutation(len(self.y))[self.groups]
        order = np.argsort(places, kind="stable")  # random, but with copies side by side
        fitted, stopping = order[(~test & ~held)[order]], order[held[order]]
        count = max(1, round(share * min(len(fitted), self.most_training_rows)))
        return fitted[:count], stopping[: self.most_training_rows // 4], np.flatnonzero(test)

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
        if score == "accuracy":
            return np.ones(len(self.counts))
        return self.scored_classes / self.counts

    def predict(self, probabilities: np.ndarray, score: str) -> np.ndarray:
        """The classes that maximise that score: for the balanced one, a rare class needs less."""
        return np.argmax(probabilities * self.class_weights(score), axis=1)

    def share_right(self, probabilities: np.ndarray, rows: np.ndarray, score: str) -> float:
        """The score on some rows, for which these are the probabilities."""
        weights = self.class_weights(score)[self.y[rows]]
        hits = self.predict(probabilities, score) == self.y[rows]
        return float(weights @ hits / weights.sum()) if weights.any() else np.nan

    def effective_rows(self, score: str) -> float:
        """How many independent, equal rows would give as steady a score (Kish's formula)."""
        return float(1 / np.sum(np.bincount(self.groups, self._row_weights(score)) ** 2))

    def guessing(self, score: str) -> float:
        """The score of always naming the largest class."""
        totals = self.counts * self.class_weights(score)
        return float(totals.max() / totals.sum())

    def luck(self, score: str, tries: int = 1) -> float:
        """How far luck may lift the best of so many scores above that, once in 700 times."""
        p = self.guessing(score)
        return float(norm.isf(0.00135 / tries) * np.sqrt(p * (1 - p) / self.effective_rows(score)))

    def score(self, probabilities: np.ndarray, score: str) -> Score:
        """With Wilson's interval."""
        p = self.share_right(probabilities, np.arange(len(self.y)), score)
        n = self.effective_rows(score)
        centre = (p + Z**2 / (2 * n)) / (1 + Z**2 / n)
        reach = Z * np.sqrt(max(0, p * (1 - p)) / n + (Z / (2 * n)) ** 2) / (1 + Z**2 / n)
        low, high = np.clip([centre - reach, centre + reach], [0, p], [p, 1]).tolist()
        return Score(p, low, high)

    def gain(self, probabilities: np.ndarray, over: np.ndarray) -> Score:
        """The difference in the leading score, with an interval from comparing row by row."""
        first, second = (self.predict(p, self.leading) == self.y for p in (probabilities, over))
        weights, differences = self._row_weights(self.leading), first.astype(int) - second
        mean = float(weights @ differences)
        reach = Z * float(np.linalg.norm(np.bincount(self.groups, weights * (differences - mean))))
        return Score(mean, mean - reach, mean + reach)

    def _row_weights(self, score: str) -> np.ndarray:
        weights = self.class_weights(score)[self.y]
        return weights / weights.sum()


def _most_rows(X: np.ndarray) -> int:
    return min(MOST_TRAINING_ROWS, MOST_TRAINING_CELLS // X.shape[1])
