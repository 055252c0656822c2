"""Rival readings of the paper's definition of GC, each computed the plain way."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from gran.studies.paper.problems import PAPER, Problem, discretizer, matches, published

RECOVERED = "nearest distinct rows, averaged by row"
PRINTED = ("printed formula, on one-hot bits", "printed formula, on inputs that differ")


def readings(codes: np.ndarray, y: np.ndarray) -> dict[str, float]:
    """GC under each reading, from the full matrix of distances between distinct rows."""
    rows, count = np.unique(np.column_stack([codes, y]), axis=0, return_counts=True)
    bits = np.hstack([column[:, None] == np.unique(column) for column in rows[:, :-1].T])
    bits = bits.astype(np.float32)
    distance = (codes.shape[1] - bits @ bits.T).astype(np.int16)
    opposed = rows[:, -1:] != rows[:, -1]

    def tally(chosen: np.ndarray, weight: np.ndarray = count) -> tuple[np.ndarray, np.ndarray]:
        """For each row, its chosen neighbours with the other label, and all of them."""
        i, j = np.nonzero(chosen)
        other = np.bincount(i, weight[j] * opposed[i, j], len(rows))
        return other, np.bincount(i, weight[j], len(rows))

    def pooled(other: np.ndarray, near: np.ndarray) -> float:
        return count @ other / max(count @ near, 1)

    apart = np.where(distance > 0, distance, distance.max() + 1)
    nearest = apart == apart.min(axis=1, keepdims=True)
    other, near = tally(nearest)
    other_twins, twins = tally(distance == 0)
    with_twins = np.where(twins > 1, other_twins / np.maximum(twins - 1, 1), other / near)
    one, two = pooled(*tally(distance == 1)), pooled(*tally(distance == 2))
    return {
        # One-hot rows are never one bit apart, and two bits means one input.
        PRINTED[0]: one,
        PRINTED[1]: one + two,
        "nearest rows, twins included": np.average(with_twins, weights=count),
        "nearest distinct rows, pairs pooled": pooled(other, near),
        "nearest distinct rows, repeats dropped": np.mean(np.divide(*tally(nearest, count**0))),
        RECOVERED: np.average(other / near, weights=count),
    }


def against_table(problems: Sequence[Problem]) -> pd.DataFrame:
    """A row per problem, discretiser and reading, with the printed value."""
    printed, rows = published(), []
    for p in problems:
        for name in PAPER:
            found = readings(discretizer(name).fit_transform(p.X, p.y), p.y)
            theirs = printed.loc[p.name, f"gc_{name}"]
            rows += [(p.name, name, reading, gc, theirs) for reading, gc in found.items()]
    table = pd.DataFrame(rows, columns=["problem", "discretizer", "reading", "gc", "printed"])
    error = (table["gc"] - table["printed"]).abs()
    return table.assign(error=error, match=matches(table["gc"], table["printed"]))
