from collections.abc import Iterator
from itertools import product

import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer, load_digits, load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import gran
from benchmarks.timing import Row, faster, race
from gran.tools.tolerances.simulation import DRAWS

BOX = {"load": (1, 3), "length": (2, 3), "width": (8, 12), "depth": (15, 25), "stiffness": (1, 2)}


def sag(
    load: np.ndarray,
    length: np.ndarray,
    width: np.ndarray,
    depth: np.ndarray,
    stiffness: np.ndarray,
) -> np.ndarray:
    return 1e4 * load * length**3 / (stiffness * width * depth**3)


def beams(rows: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    return pd.DataFrame({name: rng.uniform(*ends, rows) for name, ends in BOX.items()})


class PlainSimulation:
    """As many draws as gran's, from a seed of its own."""

    def __init__(self, X: pd.DataFrame) -> None:
        self.x = np.tile(X.to_numpy().T, DRAWS // len(X))
        self.noise = np.random.default_rng(1).normal(size=self.x.shape)
        self.exact = sag(*self.x)

    def moves(self, sigma: np.ndarray) -> np.ndarray:
        return np.abs(sag(*(self.x + sigma[:, None] * self.noise)) - self.exact)


def tolerances() -> Iterator[Row]:
    """No library does this job. The yardstick is one plain simulation, and the check is its own."""
    X, within = beams(500), 0.2
    y = sag(**X) + np.random.default_rng(0).normal(0, 0.05, len(X))
    (known, of_formula), (fitted, of_rows), (plain, _) = race(
        lambda: gran.tolerances(sag, X, within=within),
        lambda: gran.tolerances(None, X, y, within=within),
        lambda: PlainSimulation(X).moves(np.full(len(BOX), 0.01)),
        rounds=3,
    )
    check = PlainSimulation(X)
    for name, seconds, answer in (("a formula", known, of_formula), ("500 rows", fitted, of_rows)):
        kept = np.mean(check.moves(answer.sigma.to_numpy()) <= within)
        assert 0.94 < kept < 0.98
        yield (
            f"tolerances from {name}, against one plain simulation",
            f"{seconds / plain:.0f}x time",
            f"{seconds:.2f} s against {plain:.3f} s; the goal is met for {kept:.1%}",
        )


def sensors() -> Iterator[Row]:
    """Five inputs with four grades each: 1,024 sets."""
    X, within, rng = beams(500), 0.5, np.random.default_rng(0)
    sigmas = 0.02 * np.outer(X.mean(), [2, 1, 0.5, 0.25])
    prices = np.round(rng.uniform(10, 30, (len(BOX), 1)) * [1, 2, 4.5, 11])
    catalogue = pd.DataFrame(
        [
            (name, f"grade {k}", prices[i, k], sigmas[i, k])
            for i, name in enumerate(BOX)
            for k in range(4)
        ],
        columns=["input", "sensor", "price", "sigma"],
    )

    def exhaustive() -> pd.Series:
        """The share of the draws for which each set meets the goal, by its price."""
        simulation, inputs = PlainSimulation(X), range(len(BOX))
        sets = list(product(range(4), repeat=len(BOX)))
        kept = [np.mean(simulation.moves(sigmas[inputs, grades]) <= within) for grades in sets]
        return pd.Series(kept, [prices[inputs, grades].sum() for grades in sets])

    (ours, answer), (theirs, kept) = race(
        lambda: gran.tolerances(sag, X, within=within, sensors=catalogue), exhaustive, rounds=2
    )
    # gran asks for 95.2 %, as a margin for its simulation's error, and this one errs as much.
    least, most = (kept.index[kept >= level].min() for level in (0.95, 0.954))
    assert least <= answer.price <= most
    check = f"price {answer.price:g}; the least is {least:g} at 95 %, {most:g} at 95.4 %"
    yield faster("sensors, 1,024 sets, against exhaustive search", ours, theirs, check)


def by_cleanlab(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Its defaults, on the probabilities of a cross-validated logistic regression."""
    from cleanlab.filter import find_label_issues

    model = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000))
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    probabilities = cross_val_predict(model, X, y, cv=folds, method="predict_proba")
    return find_label_issues(y, probabilities, return_indices_ranked_by="self_confidence", n_jobs=1)


def suspects() -> Iterator[Row]:
    """How many of the changed labels each list holds at its top, as many rows as were changed."""
    for load in (load_breast_cancer, load_digits, load_wine):
        found = []
        for seed in range(10):
            X, y = load(return_X_y=True)
            rng, classes = np.random.default_rng(seed), y.max() + 1
            changed = rng.choice(len(y), round(0.05 * len(y)), replace=False)
            y[changed] = (y[changed] + rng.integers(1, classes, len(changed))) % classes
            lists = gran.difficulty(X, y).suspects.index, by_cleanlab(X, y)
            found.append([np.isin(changed, rows[: len(changed)]).mean() for rows in lists])
        (ours, theirs), (our_least, their_least) = np.mean(found, 0), np.min(found, 0)
        yield (
            f"Wrong labels found, {load.__name__[5:]}, against cleanlab",
            f"{ours:.0%} against {theirs:.0%}",
            f"least of ten trials: {our_least:.0%} against {their_least:.0%}",
        )
