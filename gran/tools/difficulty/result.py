"""The numbers and findings of a `gran.Difficulty`, and the action that follows from them."""

from collections.abc import Hashable
from dataclasses import dataclass

import pandas as pd

from gran.tools.difficulty.folds import Score
from gran.tools.difficulty.forecast import Forecast

WORTHWHILE_GAIN, LEAST_TO_JUDGE = 0.01, 15  # in a score; rows of a class


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Result:
    rows: int
    classes: int
    target: Hashable
    verdict: str
    measured: pd.DataFrame
    leading: str  # the score that the verdict rests on
    best_model: str
    network_will_do: bool  # whether it is within luck of the best
    too_few: bool  # rows to measure anything, so that the verdict is GC's
    hidden_units: int | None
    forecast: Forecast
    suspects: pd.DataFrame
    conflicts: pd.DataFrame
    confusions: pd.DataFrame
    columns: pd.DataFrame
    leaks: list[Hashable]  # columns that give the label away
    ordered: bool  # whether the scores are those on held-out stretches, which were clearly worse
    least_class: int  # its rows
    slips: bool  # whether the errors look like wrong labels
    curve: pd.DataFrame
    last_gain: Score  # from the last doubling of the rows
    rows_unused: bool  # whether the table has more than the models were given
    sizes: pd.DataFrame
    swept: bool
    subjects: list[Hashable]  # the columns that group the rows
    used: dict[Hashable, bool]  # as in `Table`
    notes: list[str]
    warnings: list[str]

    @property
    def score(self) -> float:
        """What the verdict rests on: the best model's accuracy, balanced if a class is rare."""
        return float(self.measured.loc[(self.best_model, self.leading), "value"])

    @property
    def accuracy(self) -> float:
        """The network's share of right answers on rows that it has not seen."""
        return float(self.measured.loc[("network", "accuracy"), "value"])

    @property
    def balanced_accuracy(self) -> float:
        """The mean of that share over the classes, when it weighs them alike in deciding too."""
        return float(self.measured.loc[("network", "balanced_accuracy"), "value"])

    @property
    def gc(self) -> float:
        """Generalization complexity by the paper's rule."""
        return self.forecast.gc.skip

    @property
    def gc_twins_kept(self) -> float:
        """GC with twins as each other's nearest neighbours, copies of a row among them."""
        return self.forecast.gc.keep

    @property
    def more_rows_help(self) -> bool:
        return self.last_gain.low > 0 and self.last_gain.value >= WORTHWHILE_GAIN

    @property
    def action(self) -> str:
        """What to do next, as a phrase such as "check labels" or "go ahead"."""
        good_enough = self.verdict in ("easy", "moderate")
        if self.leaks:
            return "check the column"
        if self.ordered:
            return "check the order"
        if self.too_few or (self.least_class < LEAST_TO_JUDGE and not good_enough):
            return "collect more rows"
        if self.slips and good_enough:
            return "check labels"
        if self.more_rows_help and self.verdict in ("moderate", "hard"):
            return "collect more rows"
        return "go ahead" if good_enough else "find better inputs"
