"""Why a table is as hard as it is: its classes, its columns and its number of rows."""

from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from gran.studies.seeds import stream
from gran.tables.inputs import design_matrix
from gran.tools.difficulty.classifiers import Fitted
from gran.tools.difficulty.folds import Folded, Score

CURVE_SHARES = (0.125, 0.25, 0.5)
LEAST_SIGNAL = 0.03  # in a score
MOST_SHUFFLED_ROWS, MOST_TREE_ROWS = 500, 3000  # in a fold, and in a half
BALANCED = "balanced_accuracy"


def confusions(model: Fitted) -> pd.DataFrame:
    """For each `label` and what it is `taken_for`: the `rows`, and their `share` of that class."""
    data, taken_for = model.data, model.data.predict(model.probabilities, model.data.leading)
    pairs = pd.DataFrame({"label": data.y, "taken_for": taken_for})
    wrong = pairs[data.y != taken_for].value_counts().reset_index(name="rows")
    return wrong.assign(share=wrong["rows"] / data.counts[wrong["label"]])


def signal(inputs: pd.DataFrame, model: Fitted) -> pd.DataFrame:
    """By column, in balanced accuracy: what it reaches `alone`, and what is `lost` without it.

    Either can mislead. Columns that act only together score nothing alone, and columns that
    repeat each other are not missed singly. The signal is `clear` if either is beyond luck.
    """
    data, X, whole = model.data, design_matrix(inputs), _shuffled(model, np.array([], int))
    alone = [_alone(data, X[[name]].to_numpy()) for name in inputs]
    lost = [whole - _shuffled(model, model.X.columns == name) for name in inputs]
    table = pd.DataFrame({"alone": alone, "lost": lost}, inputs.columns.to_flat_index())
    worth = np.maximum(table["lost"], table["alone"] - data.guessing(BALANCED))
    table["clear"] = worth > max(data.luck(model.probabilities, BALANCED, len(table)), LEAST_SIGNAL)
    return table.iloc[np.argsort(-worth, kind="stable")].rename_axis("column")


def learning_curve(model: Fitted) -> tuple[pd.DataFrame, Score]:
    """The leading score by the number of training `rows`, and the gain from the last doubling."""
    data, models = model.data, [*(replace(model, share=share) for share in CURVE_SHARES), model]
    rows = pd.Index([one.by_fold[0][1] for one in models], name="rows")
    curve = pd.DataFrame([data.score(one.probabilities, data.leading) for one in models], rows)
    return curve, data.gain(model.probabilities, over=models[-2].probabilities)


def _alone(data: Folded, column: np.ndarray) -> float:
    """A small tree learns from half of the folds, and is scored on the others."""
    halves = [data.training_rows([*range(k, data.folds, 2)])[:MOST_TREE_ROWS] for k in (0, 1)]
    leaves = 2 * len(data.counts) + column.shape[1]
    tree = DecisionTreeClassifier(max_leaf_nodes=leaves, class_weight="balanced", random_state=0)
    ranks = pd.DataFrame(column).rank().fillna(0).to_numpy()  # trees work in single precision
    predicted = [tree.fit(ranks[a], data.y[a]).predict(ranks[b]) for b, a in (halves, halves[::-1])]
    certain = np.eye(len(data.counts))[np.concatenate(predicted)]
    return data.share_right(certain, np.concatenate(halves), BALANCED)


def _shuffled(model: Fitted, columns: np.ndarray) -> float:
    """The model's score when those columns get the values of random other rows."""
    data, X, rng = model.data, model.X.to_numpy(), stream(model.data.seed, "columns")
    tested, probabilities = [], []
    for fold, (predict, _) in enumerate(model.by_fold):
        tested.append(rng.permutation(np.flatnonzero(data.fold == fold))[:MOST_SHUFFLED_ROWS])
        rows = X[tested[-1]]
        rows[:, columns] = X[rng.integers(len(X), size=len(rows))][:, columns]
        probabilities.append(predict(rows))
    return data.share_right(np.vstack(probabilities), np.concatenate(tested), BALANCED)
