"""Labels that are probably wrong, found from what models predict without having seen them."""

import numpy as np
import pandas as pd

LEAST_ODDS = 2  # of the likelier label against the given one
LEAST_SURE_ERRORS, LEAST_SURE_SHARE = 3, 0.01
MOST_COPIES = 4  # more rows with the same inputs are separate cases, which may well differ


def doubtful(probabilities: np.ndarray, y: np.ndarray, groups: np.ndarray) -> pd.DataFrame:
    """By position and worst first: the `label`, the `likelier` one, and their probabilities."""
    own, most = probabilities[np.arange(len(y)), y], probabilities.max(axis=1)
    # A rare label is always improbable. It is suspect only if the inputs make it more so.
    surprising = (LEAST_ODDS * own < most) & (own < np.bincount(y)[y] / len(y))
    labels = pd.Series(y).groupby(groups)
    mixed = (labels.transform("nunique") > 1) & (labels.transform("size") <= MOST_COPIES)
    rows = pd.DataFrame({"label": y, "likelier": probabilities.argmax(axis=1)})
    rows = rows.assign(probability=own, likelier_probability=most)
    return rows[surprising | (mixed & (own < most))].sort_values("probability", kind="stable")


def look_like_slips(probabilities: np.ndarray, y: np.ndarray, same: np.ndarray) -> bool:
    """Whether errors look like slips in labelling, rather than like classes that overlap.

    Overlap confines errors to where the model hesitates, while slips fall anywhere. Classes that
    overlap much leave no sure rows, so the more errors there are, the more evenly they must fall.
    """
    if same.max() + 1 < len(y) / 5:  # where rows coincide by the dozen, so do chance outcomes
        return False
    wrong, confidence = probabilities.argmax(axis=1) != y, probabilities.max(axis=1)
    surest = wrong[confidence >= np.median(confidence)]
    evenness = max(1 / 3, 3 * wrong.mean())
    needed = max(evenness * wrong.mean(), LEAST_SURE_SHARE)
    return bool(surest.sum() >= LEAST_SURE_ERRORS and surest.mean() >= needed)


def in_conflict(labels: pd.Series, same: np.ndarray) -> pd.DataFrame:
    """The rows whose inputs are the `same` as those of a row with another label, by `group`."""
    mixed = (labels.groupby(same).transform("nunique") > 1).to_numpy()
    rows = pd.DataFrame({"group": pd.factorize(same[mixed])[0] + 1, "label": labels[mixed]})
    return rows.sort_values("group", kind="stable")
