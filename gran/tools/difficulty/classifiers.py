"""What the paper's kind of network and logistic regression predict for rows they have not seen."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import softmax
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from gran.networks.classification import Network, train_each
from gran.studies import tasks
from gran.studies.progress import progress
from gran.studies.seeds import stream
from gran.tools.difficulty.folds import SCORES, Folded

FEW_SIZES, SWEEP_SIZES = (2, 5, 12, 30), (2, 3, 4, 6, 8, 12, 16, 22, 30)
FURTHER_SIZES = ([50], [80])  # one at a time, while the score is still rising
MOST_EPOCHS, PATIENCE, LEAST_GRADIENT = 500, 30, 1e-5


@dataclass(frozen=True)
class Search:
    networks: list[Network]  # each fold's best, chosen without its test rows
    sizes: pd.DataFrame  # by hidden size: validation, its standard error, and test, for each score
    chosen: int
    at_edge: bool  # a still larger network might do better


def search_sizes(data: Folded, *, sweep: bool) -> Search:
    """Chooses the smallest size within a standard error of the best on validation rows."""
    prefix = SCORES[data.leading]
    rows: list[dict[str, Any]] = []
    for more in (SWEEP_SIZES if sweep else FEW_SIZES, *FURTHER_SIZES):
        pieces = [(data, fold, more, 2 if sweep else 1) for fold in range(data.folds)]
        if sweep:  # worth other processes, and worth saving
            batches = tasks.run(_try_sizes, pieces, "networks", parallel=True)
        else:
            batches = [_try_sizes(*piece) for piece in progress(pieces, "networks")]
        rows += [row for batch in batches for row in batch]
        tried = pd.DataFrame(rows)
        sizes = _by_size(tried.drop(columns="network"))
        validation = sizes[f"{prefix}validation"]
        best = validation.idxmax()
        chosen = (validation >= validation[best] - sizes.loc[best, f"{prefix}error"]).idxmax()
        if not (at_edge := best == sizes.index[-1] and chosen > best / 2):
            break
    by_fold = tried.groupby("fold")["network"]
    networks = [min(own, key=lambda network: network.solution.loss) for _, own in by_fold]
    return Search(networks, sizes, int(chosen), bool(at_edge))


def class_probabilities(network: Network, X: np.ndarray) -> np.ndarray:
    return softmax(network.scores(X), axis=1)


def by_networks(data: Folded, networks: Sequence[Network]) -> np.ndarray:
    """Each row's class probabilities, from the network of its fold."""
    probabilities = np.empty((len(data.y), len(data.counts)))
    for fold, network in enumerate(networks):
        probabilities[data.fold == fold] = class_probabilities(network, data.X[data.fold == fold])
    return probabilities


def with_fewer_rows(data: Folded, networks: Sequence[Network], share: float) -> np.ndarray:
    """The same, with each fold's size trained again on a share of its rows."""
    sizes = progress([network.units for network in networks], "networks on fewer rows")
    thinned = [_train(data, fold, [units], 1, share)[0] for fold, units in enumerate(sizes)]
    return by_networks(data, thinned)


def by_logistic_regression(data: Folded) -> np.ndarray:
    probabilities = np.zeros((len(data.y), len(data.counts)))
    model = make_pipeline(StandardScaler(), LogisticRegression())
    for fold in progress(range(data.folds), "logistic regression"):
        fitted, held, test = data.split(fold)
        fitted = np.union1d(fitted, held)  # it needs no rows to stop by
        if len(known := np.unique(data.y[fitted])) == 1:
            probabilities[np.ix_(test, known)] = 1
            continue
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            model.fit(data.X[fitted], data.y[fitted])
        probabilities[np.ix_(test, known)] = model.predict_proba(data.X[test])
    return probabilities


def _train(
    data: Folded, fold: int, sizes: Sequence[int], starts: int, share: float = 1
) -> list[Network]:
    fitted, held, _ = data.split(fold, share)
    seeded = [(n, stream(data.seed, "start", fold, n, k)) for n in sizes for k in range(starts)]
    return train_each(
        data.X,
        data.y,
        seeded,
        fitted=fitted,
        held=held,
        max_epochs=MOST_EPOCHS,
        min_gradient=LEAST_GRADIENT,
        patiences=[PATIENCE],
    )


def _try_sizes(data: Folded, fold: int, sizes: Sequence[int], starts: int) -> list[dict[str, Any]]:
    _, held, test = data.split(fold)
    found = []
    for network in _train(data, fold, sizes, starts):
        row: dict[str, Any] = {"hidden": network.units, "fold": fold, "network": network}
        for part, rows in (("validation", held), ("test", test)):
            probabilities = class_probabilities(network, data.X[rows])
            for score, prefix in SCORES.items():
                row[prefix + part] = data.share_right(probabilities, rows, score)
        found.append(row)
    return found


def _by_size(scores: pd.DataFrame) -> pd.DataFrame:
    folds = scores.groupby(["hidden", "fold"]).mean().groupby("hidden")
    columns = {}
    for prefix in SCORES.values():
        columns[f"{prefix}validation"] = folds[f"{prefix}validation"].mean()
        columns[f"{prefix}error"] = folds[f"{prefix}validation"].sem().fillna(0)
        columns[f"{prefix}test"] = folds[f"{prefix}test"].mean()
    return pd.DataFrame(columns)
