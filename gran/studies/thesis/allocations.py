"""σ* for fitted networks, the thesis's tasks 2 and 3, and the plain allocations it must beat."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from gran.datasets.synthetic import FUNCTIONS
from gran.granularity.allocation import allocate
from gran.studies.seeds import stream
from gran.studies.thesis.design import Design
from gran.studies.thesis.fits import Fit, fit_networks


def in_proportion(shape: np.ndarray, epsilon: float) -> np.ndarray:
    """σ proportional to `shape` along its last axis, with Σ ln σ = ε."""
    logs = np.log(shape)
    return np.exp(logs - logs.mean(axis=-1, keepdims=True) + epsilon / shape.shape[-1])


def optimum(fit: Fit, rows: np.ndarray | None = None) -> tuple[np.ndarray, np.ndarray]:
    """a and σ*, from the training rows unless others are named."""
    a = np.mean(fit.model.gradient(fit.inputs(fit.train if rows is None else rows)) ** 2, axis=0)
    return a, allocate(a, fit.design.epsilon).sigma


def sigmas(fits: Sequence[Fit]) -> pd.DataFrame:
    """A row per fit and input. A synthetic set's own function joins as the network "true"."""
    exact = [
        replace(fit, network="true", model=FUNCTIONS[fit.design.dataset])
        for fit in fits
        if fit.network == "mlp1" and fit.design.dataset in FUNCTIONS
    ]
    return pd.concat([_table(fit, fit.train) for fit in (*fits, *exact)], ignore_index=True)


def by_rows(fits: Sequence[Fit], seed: int) -> pd.DataFrame:
    """Task 2. The combined rows are a random draw from both parts, as many as trained."""
    tables = []
    for fit in fits:
        shuffled = stream(seed, "combined", fit.repeat).permutation(len(fit.data.y))
        parts = {"training": fit.train, "test": fit.test, "combined": shuffled[: len(fit.train)]}
        tables += [_table(fit, rows).assign(variant=part) for part, rows in parts.items()]
    return pd.concat(tables, ignore_index=True)


def by_size(design: Design, factors: Sequence[float], seed: int) -> pd.DataFrame:
    """Task 3, on the first split."""
    tables = []
    for factor in factors:
        for fit in fit_networks(resized := design.resized(factor), 1, seed):
            size = resized.size(fit.network).rpartition(", ")[2]
            r2 = fit.model.score(fit.inputs(fit.test), fit.target(fit.test))
            tables.append(_table(fit, fit.train).assign(variant=size, r2_test=r2))
    return pd.concat(tables, ignore_index=True).drop_duplicates(["network", "variant", "input"])


def gaps(table: pd.DataFrame, between: str) -> pd.Series:
    """How far allocations disagree: the largest ratio of two σ* for one input, less 1.

    The ratio is taken across the column `between`; the result is a median over the repeats.
    """
    others = [c for c in ("dataset", "network") if c != between]
    sigma = table.groupby([*others, "repeat", "input"], sort=False)["sigma"]
    worst = (sigma.max() / sigma.min() - 1).groupby([*others, "repeat"], sort=False).max()
    return worst.groupby(others, sort=False).median()


def gaps_from(table: pd.DataFrame, reference: str) -> pd.DataFrame:
    """The gap between each other network and `reference`, by data set."""
    others = (network for network in table["network"].unique() if network != reference)
    pairs = {n: table[table["network"].isin([n, reference])] for n in others}
    return pd.DataFrame({network: gaps(pair, "network") for network, pair in pairs.items()})


def gains(table: pd.DataFrame) -> pd.DataFrame:
    """I under equal and under spread-proportional σ, over I at σ*: medians over the repeats.

    Each is an arithmetic over a geometric mean, whatever ε is.
    """

    def gain(values: pd.Series) -> float:
        return values.mean() / np.exp(np.log(values).mean())

    each = table.assign(standardised=table["a"] * table["spread"] ** 2)
    each = each.groupby(["dataset", "network", "repeat"], sort=False).agg(
        equal=("a", gain), proportional=("standardised", gain)
    )
    return each.groupby(["dataset", "network"], sort=False).median()


def ranking(table: pd.DataFrame, column: str = "sigma") -> list[str]:
    """Inputs from the largest to the smallest median of `column`."""
    return table.groupby("input")[column].median().sort_values(ascending=False).index.tolist()


def _table(fit: Fit, rows: np.ndarray) -> pd.DataFrame:
    a, sigma = optimum(fit, rows)
    spread = fit.inputs(fit.train).std(axis=0)
    columns = {"a": a, "sigma": sigma, "spread": spread, "relative": sigma / spread}
    return pd.DataFrame({**fit.key, "input": fit.data.X.columns, **columns})
