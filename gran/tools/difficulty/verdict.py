"""Three models on one set of folds, and what their scores show."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from gran.tables.order import on_stretches
from gran.text import percent
from gran.tools.difficulty import classifiers
from gran.tools.difficulty.folds import SCORES, Folded, Score
from gran.tools.difficulty.forecast import NEAR_CHANCE

# Upper limits of the errors that are left, as a share of those that guessing makes.
GRADES = {"easy": 0.25, "moderate": 0.6, "hard": np.inf}
GIVES_AWAY = 0.04  # of the errors of guessing, left by one column
CLEARLY_WORSE = 0.03  # in a score, beyond its interval


@dataclass(frozen=True, eq=False)
class Contest:
    data: Folded
    models: dict[str, classifiers.Fitted]
    sizes: pd.DataFrame
    hidden_units: int

    @classmethod
    def of(cls, inputs: pd.DataFrame, data: Folded, *, sweep: bool) -> "Contest":
        network, sizes, units = classifiers.network(inputs, data, sweep)
        others = {"logistic": classifiers.logistic, "boosting": classifiers.trees}
        models = {"network": network} | {name: fit(inputs, data) for name, fit in others.items()}
        return cls(data, models, sizes, units)

    @cached_property
    def measured(self) -> pd.DataFrame:
        data, models = self.data, self.models.items()
        found = {(m, s): data.score(one.probabilities, s) for m, one in models for s in SCORES}
        found |= {("majority", s): Score(*[data.guessing(s)] * 3) for s in SCORES}
        return pd.DataFrame(
            found.values(), pd.MultiIndex.from_tuples(found, names=["model", "score"])
        )

    @cached_property
    def winner(self) -> str:
        return max(self.models, key=lambda m: self.measured.loc[(m, self.data.leading), "value"])

    @property
    def best(self) -> np.ndarray:
        """The winner's class probabilities for each row."""
        return self.models[self.winner].probabilities

    @cached_property
    def about_as_good(self) -> list[str]:
        """The models that the winner does not beat beyond luck."""
        models = self.models.items()
        return [m for m, one in models if self.data.gain(self.best, one.probabilities).low <= 0]


def errors_left(c: Contest) -> float | None:
    """As a share of those of guessing, or None if nothing was learnt."""
    data, scores = c.data, c.measured.loc[c.winner, "value"]
    left = {name: (1 - scores[name]) / (1 - data.guessing(name)) for name in SCORES}
    needed = {s: data.guessing(s) + data.luck(c.best, s, len(c.models)) for s in SCORES}
    if not any(scores[name] > needed[name] and left[name] <= NEAR_CHANCE for name in SCORES):
        return None
    # Accuracy cannot make up for a rare class that is missed.
    return min(left[data.leading], left["balanced_accuracy"])


def grade(left: float | None) -> str:
    return "near chance" if left is None else next(k for k, most in GRADES.items() if left <= most)


def fall(at_random: Contest, in_stretches: Contest) -> str | None:
    """A warning if the score falls clearly once stretches of neighbouring rows are held out."""
    data = at_random.data
    if data.gain(at_random.best, over=in_stretches.best).low < CLEARLY_WORSE:
        return None
    scores = (percent(data.score(c.best, data.leading).value) for c in (at_random, in_stretches))
    return on_stretches(f"The {data.leading.replace('_', ' ')}", *scores)


def leaks(alone: pd.Series, data: Folded) -> dict[Hashable, str]:
    """A warning for each of several columns whose score `alone` gives the label away."""
    left = (1 - alone) / (1 - data.guessing("balanced_accuracy"))
    return {
        name: f"Column {name!r} gives the label away: by itself it reaches a balanced accuracy of "
        f"{percent(score, 1)}."
        for name, score in alone[(left <= GIVES_AWAY) & (len(alone) > 1)].items()
    }
