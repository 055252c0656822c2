"""The paper's kind of network, logistic regression and boosted trees, each cross-validated."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import softmax
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from gran.networks.classification import Network, train_each
from gran.studies import tasks
from gran.studies.progress import progress
from gran.studies.seeds import stream
from gran.tables.inputs import design_matrix, imputer
from gran.tools.difficulty.folds import FOLDS, SCORES, Folded

FEW_SIZES, SWEEP_SIZES = (2, 5, 12, 30), (2, 3, 4, 6, 8, 12, 16, 22, 30)
FURTHER_SIZES = ([50], [80])  # one at a time, while the score is still rising
STOPPING: dict[str, Any] = {"max_epochs": 500, "patiences": [30], "min_gradient": 1e-5}
Predict = Callable[[np.ndarray], np.ndarray]  # from rows to their class probabilities


@dataclass(frozen=True)
class Fitted:
    data: Folded
    X: pd.DataFrame  # as this model takes it, with each column under the name of its input
    fit: Callable[[int, float], tuple[Predict, int]]  # for a fold, on a share of the rows: how many
    share: float = 1

    @cached_property
    def by_fold(self) -> list[tuple[Predict, int]]:
        return [self.fit(fold, self.share) for fold in progress(range(self.data.folds), "folds")]

    @cached_property
    def probabilities(self) -> np.ndarray:
        """For each row, from the model that has not seen it."""
        found = np.empty((len(self.X), len(self.data.counts)))
        for fold, (predict, _) in enumerate(self.by_fold):
            found[self.data.fold == fold] = predict(self.X[self.data.fold == fold].to_numpy())
        return found


def logistic(inputs: pd.DataFrame, data: Folded) -> Fitted:
    model = make_pipeline(imputer(), StandardScaler(), LogisticRegression())
    return _of_scikit_learn(model, design_matrix(inputs), data)


def trees(inputs: pd.DataFrame, data: Folded) -> Fitted:
    """Whole numbers may be amounts or codes, so the trees get them as both."""
    numbers = inputs.select_dtypes("number")
    whole = numbers.loc[:, (numbers.fillna(0) % 1 == 0).all() & numbers.nunique().between(20, 100)]
    labels = pd.concat([inputs.select_dtypes("category"), whole], axis=1).items()
    codes = [x.astype("category").cat.codes.rename(name).where(x.notna()) for name, x in labels]
    X = pd.concat([numbers, *codes], axis=1).astype(float)
    model = HistGradientBoostingClassifier(
        categorical_features=np.arange(X.shape[1]) >= numbers.shape[1],
        min_samples_leaf=10,
        l2_regularization=1,
        early_stopping=False,  # it would part the rows of a group
        random_state=0,
    )
    if len(X) < 3000 or len(data.counts) > 4:  # few rows need few trees, and each class has its own
        model.set_params(max_iter=25, learning_rate=0.3, max_leaf_nodes=16)
    # Two folds at a time take half as long, and leave as many rows to learn from as a network has.
    paired = replace(data, fold=data.fold // 2) if data.folds == FOLDS else data
    return _of_scikit_learn(model, X, paired)


def _of_scikit_learn(model: Any, X: pd.DataFrame, data: Folded) -> Fitted:
    def fit(fold: int, share: float) -> tuple[Predict, int]:
        rows = data.training_rows([fold], share)
        own = clone(model) if np.ptp(data.y[rows]) else DummyClassifier()
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            own.fit(X.to_numpy()[rows], data.y[rows])
        all_classes = np.eye(len(data.counts))[own.classes_]  # its rows may have lacked some
        return lambda new: own.predict_proba(new) @ all_classes, len(rows)

    return Fitted(data, X, fit)


def network(inputs: pd.DataFrame, data: Folded, sweep: bool) -> tuple[Fitted, pd.DataFrame, int]:
    """Each fold's best on validation rows; the scores by size; and the size to advise, which is
    the smallest within a standard error of the best."""
    X, prefix, rows = design_matrix(inputs), SCORES[data.leading], list[dict[str, Any]]()
    for more in (SWEEP_SIZES if sweep else FEW_SIZES, *FURTHER_SIZES):
        pieces = [(X.to_numpy(), data, fold, more, 1 + sweep) for fold in range(data.folds)]
        if sweep:  # worth other processes, and worth saving
            batches = tasks.run(_try_sizes, pieces, "networks", parallel=True)
        else:
            batches = [_try_sizes(*piece) for piece in progress(pieces, "networks")]
        rows += [row for batch in batches for row in batch]
        sizes = _by_size(tried := pd.DataFrame(rows))
        validation = sizes[f"{prefix}validation"]
        best = validation.idxmax()
        chosen = (validation >= validation[best] - sizes.loc[best, f"{prefix}error"]).idxmax()
        if best < sizes.index[-1] or chosen <= best / 2:
            break

    def fit(fold: int, share: float) -> tuple[Predict, int]:
        own = tried.loc[tried.loc[tried["fold"] == fold, "loss"].idxmin()]
        if share < 1:
            (own,) = _try_sizes(X.to_numpy(), data, fold, [own["hidden"]], 1, share)
        return own["predict"], own["rows"]

    return Fitted(data, X, fit), sizes, int(chosen)


def _split(data: Folded, fold: int, share: float = 1) -> tuple[np.ndarray, np.ndarray]:
    """A network's rows to learn from and to stop by. Under four folds leave none to spare."""
    if data.folds < 4:
        return data.training_rows([fold], share), data.training_rows([fold])
    held = (fold + 1) % data.folds
    stopping = data.training_rows([k for k in range(data.folds) if k != held])
    return data.training_rows([fold, held], share), stopping[: data.most_training_rows // 4]


def _try_sizes(
    X: np.ndarray, data: Folded, fold: int, sizes: Sequence[int], starts: int, share: float = 1
) -> list[dict[str, Any]]:
    (fitted, held), found = _split(data, fold, share), []
    fill = imputer().fit(X[fitted])
    seeded = [(n, stream(data.seed, "start", fold, n, k)) for n in sizes for k in range(starts)]
    for one in train_each(fill.transform(X), data.y, seeded, fitted=fitted, held=held, **STOPPING):
        row = {"hidden": one.units, "fold": fold, "loss": one.solution.loss, "rows": len(fitted)}
        predict = partial(_probabilities, one, fill)
        for part, rows in (("validation", held), ("test", np.flatnonzero(data.fold == fold))):
            p = predict(X[rows])
            row |= {prefix + part: data.share_right(p, rows, s) for s, prefix in SCORES.items()}
        found.append(row | {"predict": predict})
    return found


def _probabilities(network: Network, fill: Any, X: np.ndarray) -> np.ndarray:
    return softmax(network.scores(fill.transform(X)), axis=1)


def _by_size(tried: pd.DataFrame) -> pd.DataFrame:
    scores = tried.set_index(["hidden", "fold"]).filter(regex="validation|test")
    folds = scores.groupby(["hidden", "fold"]).mean().groupby("hidden")
    errors = {f"{p}error": folds[f"{p}validation"].sem().fillna(0) for p in SCORES.values()}
    return folds.mean().assign(**errors)
