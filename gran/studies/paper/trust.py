"""Checks on the paper's conclusions that respect how few independent sources there are."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from gran.complexity.discretizers import CAIMDiscretizer
from gran.complexity.measure import generalization_complexity
from gran.errors import InputError
from gran.studies import tasks
from gran.studies.paper import summary
from gran.studies.paper.problems import Problem
from gran.studies.paper.sweep import fold_numbers
from gran.studies.seeds import stream

LEAST_FAMILIES = 3


def by_source(
    table: pd.DataFrame, statistic: Callable[[dict[str, np.ndarray]], float], draws: int, seed: int
) -> pd.Series:
    """A statistic of the columns, with a 95 % interval from resampling whole sources."""
    families = list(table.groupby("family").indices.values())
    if len(families) < LEAST_FAMILIES:
        raise InputError(f"this needs problems from {LEAST_FAMILIES} sources or more")
    columns = {name: column.to_numpy() for name, column in table.select_dtypes("number").items()}
    rng, values = stream(seed, "resampling"), list[float]()
    while len(values) < draws:
        picked = rng.integers(len(families), size=len(families))
        if np.ptp(picked):  # one source alone may hold too few problems for a line
            rows = np.concatenate([families[k] for k in picked])
            values.append(statistic({name: column[rows] for name, column in columns.items()}))
    low, high = np.quantile(values, [0.025, 0.975])
    return pd.Series({"estimate": statistic(columns), "low": low, "high": high})


def line_interval(
    table: pd.DataFrame, x: str, y: str, field: str, draws: int, seed: int
) -> pd.Series:
    """The interval of one field of the line of `y` on `x`."""
    return by_source(table, lambda c: getattr(summary.fit_line(c[x], c[y]), field), draws, seed)


def residual_gap(table: pd.DataFrame, x: str, rival: str, draws: int, seed: int) -> pd.Series:
    """The interval of the root mean square residual of accuracy on `rival`, less that on `x`."""

    def gap(c: dict[str, np.ndarray]) -> float:
        ours, theirs = (summary.fit_line(c[gc], c["accuracy"]).residual for gc in (x, rival))
        return (theirs - ours) / np.sqrt(len(c[x]))

    return by_source(table, gap, draws, seed)


def plain_predictors(problems: Sequence[Problem], folds: int, seed: int) -> pd.DataFrame:
    """GC's rivals, and GC itself when CAIM may see only training rows, on the sweep's folds."""
    rows = tasks.run(_one_problem, [(p, folds, seed) for p in problems], "plain predictors")
    return pd.DataFrame(rows, [p.name for p in problems])


def _one_problem(p: Problem, folds: int, seed: int) -> dict[str, float]:
    split = PredefinedSplit(fold_numbers(p, folds, seed))

    def error(*steps: object) -> float:
        return 1 - cross_val_score(make_pipeline(*steps), p.X, p.y, cv=split).mean()

    def gc(train: np.ndarray) -> float:
        return generalization_complexity(
            CAIMDiscretizer().fit(p.X[train], p.y[train]).transform(p.X), p.y
        )

    return {
        "minority share": min(p.y.mean(), 1 - p.y.mean()),
        "1-NN error": error(MinMaxScaler(), KNeighborsClassifier(1, algorithm="brute")),
        "logistic regression's error": error(StandardScaler(), LogisticRegression(max_iter=1000)),
        "CAIM cut on training rows": float(np.mean([gc(train) for train, _ in split.split()])),
    }


def best_size_by_seed(sweep: pd.DataFrame) -> pd.DataFrame:
    """The best size that each seed alone would have named."""
    return pd.concat(
        summary.best_size(summary.by_size(rows)).rename("size").reset_index().assign(seed=seed)
        for seed, rows in sweep.groupby("seed")
    )
