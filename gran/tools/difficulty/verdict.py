"""What the measurements show, with a function for each finding."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from gran.tables.dependence import drifts, identical, in_time_order
from gran.text import percent
from gran.tools.difficulty import classifiers, suspects
from gran.tools.difficulty.folds import SCORES, Folded, Score
from gran.tools.difficulty.forecast import LEAST_ROWS, NEAR_CHANCE, Forecast

# Upper limits of the errors that are left, as a share of those that guessing makes.
GRADES = {"easy": 0.25, "moderate": 0.6, "hard": np.inf}
GIVES_AWAY = 0.04  # of the errors of guessing, left by one column
CLEAR_GAP, WORTHWHILE_GAIN = 0.07, 0.01  # in a score
LEAST_TO_JUDGE = 15  # rows of a class


@dataclass(frozen=True, eq=False, kw_only=True)
class Evidence:
    inputs: pd.DataFrame
    labels: pd.Series
    data: Folded
    by_gc: Forecast
    network: np.ndarray  # each row's class probabilities, from a model that has not seen it
    logistic: np.ndarray
    columns: pd.DataFrame  # the signal in each

    @property
    def too_few(self) -> bool:
        return bool(self.data.groups.max() + 1 < LEAST_ROWS)

    @cached_property
    def blended(self) -> np.ndarray:
        return suspects.blend(self.network, self.logistic, self.data.y)

    @cached_property
    def measured(self) -> pd.DataFrame:
        fitted = {"network": self.network, "logistic": self.logistic}
        found = {(m, s): self.data.score(p, s) for m, p in fitted.items() for s in SCORES}
        for score in SCORES:
            guessing = self.data.guessing(score)
            found["majority", score] = Score(guessing, guessing, guessing)
        index = pd.MultiIndex.from_tuples(found, names=["model", "score"])
        return pd.DataFrame(found.values(), index)


def judge(e: Evidence) -> str:
    """The model that the verdict rests on."""
    return "logistic" if e.data.gain(e.logistic, over=e.network).low > 0 else "network"


def errors_left(e: Evidence) -> float | None:
    """As a share of those of guessing, or None if nothing was learnt. Few rows go by their GC."""
    if e.too_few:
        return e.by_gc.over_chance if e.by_gc.over_chance <= NEAR_CHANCE else None
    data, scores = e.data, e.measured.loc[judge(e), "value"]
    left = {name: (1 - scores[name]) / (1 - data.guessing(name)) for name in SCORES}
    beyond_luck = (name for name in SCORES if scores[name] > data.guessing(name) + data.luck(name))
    if not any(left[name] <= NEAR_CHANCE for name in beyond_luck):
        return None
    # Accuracy cannot make up for a rare class that is missed.
    return min(left[data.leading], left["balanced_accuracy"])


def grade(e: Evidence) -> str:
    if (left := errors_left(e)) is not None:
        return next(grade for grade, most in GRADES.items() if left <= most)
    return "hard" if drowned(e) else "near chance"


def drowned(e: Evidence) -> bool:
    """Whether one column alone clearly beats the models, so that the inputs do say something."""
    best_alone = e.columns["alone"].where(e.columns["clear"]).max()
    with_all = e.measured.xs("balanced_accuracy", level="score")["high"].max()
    return bool(not e.too_few and best_alone > with_all + CLEAR_GAP)


def leaks(e: Evidence) -> dict[Hashable, str]:
    """A warning for each column that gives the label away."""
    if e.too_few or len(e.columns) == 1:
        return {}
    alone = e.columns["alone"]
    left = (1 - alone) / (1 - e.data.guessing("balanced_accuracy"))
    return {
        name: f"Column {name!r} gives the label away: by itself it reaches a balanced accuracy of "
        f"{percent(score, 1)}."
        for name, score in alone[left <= GIVES_AWAY].items()
    }


def row_order(e: Evidence) -> str | None:
    """A warning if the score falls clearly once stretches of neighbouring rows are held out."""
    if not _models_know(e) or not drifts(e.inputs, e.labels.astype("category")):
        return None
    data, blocks = e.data, e.data.in_blocks()
    networks = classifiers.search_sizes(blocks, sweep=False).networks
    in_blocks = classifiers.by_networks(blocks, networks)
    if data.gain(e.network, over=in_blocks).low < CLEAR_GAP:
        return None
    scores = (percent(data.score(p, data.leading).value) for p in (e.network, in_blocks))
    return in_time_order(f"The {data.leading.replace('_', ' ')}", *scores)


def doubtful_labels(e: Evidence) -> pd.DataFrame:
    """Models that know nothing cannot doubt a label."""
    found = suspects.doubtful(e.blended, e.data.y, e.data.groups)
    return found if _models_know(e) else found[:0]


def slips(e: Evidence) -> bool:
    """Where rows coincide by the dozen, chance outcomes look just like slips in labelling."""
    if identical(e.inputs).max() + 1 < len(e.labels) / 5 or doubtful_labels(e).empty:
        return False
    return suspects.errs_where_surest(e.blended, e.data.y)


def scarce(e: Evidence) -> bool:
    return bool(e.data.counts[e.data.scored_classes].min() < LEAST_TO_JUDGE)


def more_rows_help(last_gain: Score) -> bool:
    return last_gain.low > 0 and last_gain.value >= WORTHWHILE_GAIN


def _models_know(e: Evidence) -> bool:
    return not e.too_few and errors_left(e) is not None
