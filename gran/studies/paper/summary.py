"""From the sweep's trainings to one accuracy and one best size for each problem."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import stats

from gran.errors import InputError
from gran.studies.paper.intervals import LEAST_FAMILIES, by_source


def by_size(
    sweep: pd.DataFrame, column: str = "accuracy", seeds: str = "mode", folds: str = "median"
) -> pd.DataFrame:
    """Problems × sizes. The paper takes the mode over seeds, then the median over folds.

    As in MATLAB, the mode of values that all differ is the smallest.
    """
    wide = sweep.pivot(index=["problem", "hidden", "fold"], columns="seed", values=column)
    return _average(_average(wide, seeds).unstack(), folds).unstack().loc[sweep["problem"].unique()]


def _average(rows: pd.DataFrame, kind: str) -> pd.Series:
    if kind == "mode":
        return pd.Series(stats.mode(rows.to_numpy(), axis=1).mode, rows.index)
    return rows.agg(kind, axis=1)


def best_size(scores: pd.DataFrame) -> pd.Series:
    """The column with the highest score in each row, the smallest on a tie."""
    return scores.round(12).idxmax(axis=1)


def sufficient_size(scores: pd.DataFrame, tolerance: float = 0.01) -> pd.Series:
    """The smallest size on which the larger sizes gain `tolerance` at most, on average.

    Their best would be no fair yardstick: the noisier the scores, the higher their maximum.
    """
    larger = scores.T[::-1].expanding().mean().shift()[::-1].T
    return (scores >= larger.fillna(0) - tolerance).idxmax(axis=1)


def nearest_size(scores: pd.DataFrame, proposed: pd.Series) -> pd.Series:
    """For each problem, the size among those tried that is nearest to the one proposed."""
    return proposed.map(lambda size: scores.columns[np.abs(scores.columns - size).argmin()])


def at_size(scores: pd.DataFrame, sizes: pd.Series) -> pd.Series:
    return pd.Series({name: scores.loc[name, size] for name, size in sizes.items()})


def best(sweep: pd.DataFrame, seeds: str = "mode", folds: str = "median") -> pd.DataFrame:
    """A row a problem: the size and accuracy as the paper picks them, and by validation folds."""
    test = by_size(sweep, "accuracy", seeds, folds)
    on_validation = best_size(by_size(sweep, "validation_accuracy", seeds, folds))
    return pd.DataFrame(
        {
            "size": best_size(test),
            "accuracy": test.max(axis=1),
            "size_by_validation": on_validation,
            "accuracy_by_validation": at_size(test, on_validation),
            "accuracy_nested": nested_accuracy(sweep),
        },
        index=test.index,
    )


def nested_accuracy(sweep: pd.DataFrame) -> pd.Series:
    """Mean test accuracy when each fold picks its own size, never having seen its test rows."""
    means = sweep.groupby(["problem", "fold", "hidden"])[["accuracy", "validation_accuracy"]].mean()
    picked = at_size(means["accuracy"].unstack(), best_size(means["validation_accuracy"].unstack()))
    return picked.groupby(level=0).mean().loc[sweep["problem"].unique()]


@dataclass(frozen=True)
class Line:
    slope: float
    intercept: float
    r: float
    residual: float  # the norm of the residuals, which MATLAB's plots print

    def __call__(self, x: ArrayLike) -> np.ndarray:
        return self.intercept + self.slope * np.asarray(x)


def fit_line(x: ArrayLike, y: ArrayLike) -> Line:
    x, y = np.asarray(x, float), np.asarray(y, float)
    if len(x) < 2 or x.min() == x.max():
        raise InputError("a line needs problems of different complexity; name more problems")
    mean_x, mean_y = x.sum() / len(x), y.sum() / len(y)
    dx, dy = x - mean_x, y - mean_y
    slope = dx @ dy / (dx @ dx)
    r = 0.0 if y.min() == y.max() else slope * np.sqrt(dx @ dx / (dy @ dy))
    residuals = dy - slope * dx
    return Line(slope, mean_y - slope * mean_x, r, float(np.sqrt(residuals @ residuals)))


def line_interval(
    table: pd.DataFrame, x: str, y: str, field: str, *, resamples: int, seed: int
) -> pd.Series:
    """A `field` of the line of `y` on `x`, such as "slope", with its interval by source."""

    def statistic(columns: dict[str, np.ndarray]) -> float:
        return getattr(fit_line(columns[x], columns[y]), field)

    return by_source(table, statistic, resamples=resamples, seed=seed)


def held_out(table: pd.DataFrame, x: str, y: str) -> pd.Series:
    """Each problem's `y` as predicted by a line fitted without its family."""
    if table["family"].nunique() < LEAST_FAMILIES:
        raise InputError(f"this needs problems from {LEAST_FAMILIES} sources or more")
    predicted = pd.Series(np.nan, table.index)
    for _, family in table.groupby("family"):
        others = table.drop(family.index)
        predicted[family.index] = fit_line(others[x], others[y])(family[x])
    return predicted


def mean_elsewhere(table: pd.DataFrame, y: str) -> pd.Series:
    """Each problem's `y` as predicted by the mean of the other families: a flat line."""
    return table["family"].map(lambda family: table.loc[table["family"] != family, y].mean())
