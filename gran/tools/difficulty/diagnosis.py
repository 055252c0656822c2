"""Why a table is as hard as it is: its classes, its columns and its number of rows."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from gran.networks.classification import Network
from gran.studies.seeds import stream
from gran.tables.inputs import design_matrix
from gran.tools.difficulty.classifiers import class_probabilities, with_fewer_rows
from gran.tools.difficulty.folds import Folded, Score

CURVE_SHARES = (0.125, 0.25, 0.5)
LEAST_SIGNAL = 0.03  # in a score
MOST_SHUFFLED_ROWS, MOST_TREE_ROWS = 500, 3000  # in a fold, and in a half


def confusions(data: Folded, probabilities: np.ndarray) -> pd.DataFrame:
    """For each `label` and what it is `taken_for`: the `rows`, and their `share` of that class."""
    pairs = pd.DataFrame({"label": data.y, "taken_for": data.predict(probabilities, data.leading)})
    wrong = pairs[pairs["label"] != pairs["taken_for"]].value_counts().reset_index(name="rows")
    return wrong.assign(share=wrong["rows"] / data.counts[wrong["label"]])


def signal(inputs: pd.DataFrame, data: Folded, networks: Sequence[Network]) -> pd.DataFrame:
    """By column, in balanced accuracy: what it reaches `alone`, and what is `lost` without it.

    Either can mislead. Columns that act only together score nothing alone, and columns that
    repeat each other are not missed singly. The signal is `clear` if either is beyond luck.
    """
    ordered = [*inputs.select_dtypes("number"), *inputs.select_dtypes("category")]
    ends = np.cumsum([design_matrix(inputs[[name]]).shape[1] for name in ordered])
    spans = list(map(slice, [0, *ends[:-1]], ends))
    alone = [_alone(data, data.X[:, span]) for span in spans]
    table = pd.DataFrame({"alone": alone, "lost": _lost(data, networks, spans)}, ordered)
    worth = np.maximum(table["lost"], table["alone"] - data.guessing("balanced_accuracy"))
    table["clear"] = worth > max(data.luck("balanced_accuracy", len(spans)), LEAST_SIGNAL)
    return table.iloc[np.argsort(-worth, kind="stable")].rename_axis("column")


def learning_curve(
    data: Folded, networks: Sequence[Network], probabilities: np.ndarray
) -> tuple[pd.DataFrame, Score]:
    """The leading score by the number of training `rows`, and the gain from the last doubling."""
    found = {share: with_fewer_rows(data, networks, share) for share in CURVE_SHARES}
    found[1] = probabilities
    rows = pd.Index([len(data.split(0, share)[0]) for share in found], name="rows")
    curve = pd.DataFrame([data.score(p, data.leading) for p in found.values()], rows)
    return curve, data.gain(probabilities, over=found[CURVE_SHARES[-1]])


def _alone(data: Folded, column: np.ndarray) -> float:
    """A small tree learns from half of the folds, and is scored on the others."""
    order = stream(data.seed, "trees").permutation(len(data.y))
    halves = [order[data.fold[order] % 2 == k][:MOST_TREE_ROWS] for k in (0, 1)]
    tree = DecisionTreeClassifier(
        max_leaf_nodes=2 * len(data.counts) + column.shape[1],
        class_weight="balanced",
        random_state=0,
    )
    scaled = column - column.mean(axis=0)  # trees work in single precision
    scaled /= np.abs(scaled).max() or 1
    predicted = [
        tree.fit(scaled[fitted], data.y[fitted]).predict(scaled[test])
        for test, fitted in (halves, halves[::-1])
    ]
    certain = np.eye(len(data.counts))[np.concatenate(predicted)]
    return data.share_right(certain, np.concatenate(halves), "balanced_accuracy")


def _lost(data: Folded, networks: Sequence[Network], spans: Sequence[slice]) -> np.ndarray:
    """The fall in the networks' score when a column gets the values of random other rows."""
    rng = stream(data.seed, "columns")
    tests = [
        rng.permutation(np.flatnonzero(data.fold == fold))[:MOST_SHUFFLED_ROWS]
        for fold in range(data.folds)
    ]
    donors = [rng.integers(len(data.y), size=len(rows)) for rows in tests]

    def score(span: slice) -> float:
        probabilities = []
        for network, rows, others in zip(networks, tests, donors, strict=True):
            X = data.X[rows]
            X[:, span] = data.X[others, span]
            probabilities.append(class_probabilities(network, X))
        rows = np.concatenate(tests)
        return data.share_right(np.vstack(probabilities), rows, "balanced_accuracy")

    return score(slice(0)) - np.array([score(span) for span in spans])
