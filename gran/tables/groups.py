"""Rows that belong together. A split that parts them tests a model on what it has learnt."""

from math import prod

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.neighbors import NearestNeighbors

MOST_LEVELS = 10  # a numeric column with more values is a measurement
MANY = 12  # groups; fewer are kinds of thing, which a model may well learn
MOST_IN_A_CLUSTER, PROBES, JUMP = 50, 500, 2


def measurements(inputs: pd.DataFrame) -> pd.DataFrame:
    numbers = inputs.select_dtypes("number")
    return numbers.loc[:, numbers.nunique() > MOST_LEVELS]


def identical(inputs: pd.DataFrame) -> np.ndarray:
    """A number for each row, from 0, which it shares with the rows that have the same inputs."""
    plain = inputs.reset_index(drop=True)  # the index may have a column's name
    return plain.groupby(list(plain), sort=False, dropna=False).ngroup().to_numpy()


def copy_groups(inputs: pd.DataFrame) -> np.ndarray:
    """The same, unless the inputs are so coarse that separate observations must coincide."""
    groups, rows = identical(inputs), len(inputs)
    coarse = measurements(inputs).empty
    possible, seen = prod(inputs.nunique(dropna=False).tolist()), groups.max() + 1
    if possible <= rows / 10 or (coarse and (possible <= rows / 3 or seen <= max(8, rows / 10))):
        return np.arange(rows)
    return groups


def near_copies(inputs: pd.DataFrame, rng: np.random.Generator) -> np.ndarray:
    """Numbers for small, tight clusters, if the table is made of such."""
    rows, fine = np.arange(len(inputs)), measurements(inputs)
    fine = fine[[k for k, x in fine.items() if x.value_counts(dropna=False).max() < len(x) / 5]]
    if fine.shape[1] < 2 or len(rows) < 2 * MANY:
        return rows
    # Ranks with ties broken at random, so that neither skew nor rounding looks like a cluster.
    order = rng.permutation(rows)
    ranks = fine.iloc[order].rank(method="first", pct=True).fillna(0.5).to_numpy()
    X = ranks[np.argsort(order)] + 1e-6 * rng.random(ranks.shape)
    most = min(MOST_IN_A_CLUSTER, len(X) // 8)
    probes, tried = order[:PROBES], []
    while X.shape[1] > 1:  # columns that vary within a subject hide it, so drop them by turns
        search = NearestNeighbors(n_neighbors=most + 1, algorithm="brute").fit(X)
        distances, neighbours = search.kneighbors(X[probes])
        tried.append((_jump(distances[:, 1:], X.shape[1]), X))
        varies = np.abs(X[probes] - X[neighbours[:, 1]]).mean(axis=0)
        X = X[:, np.argsort(varies)[: 3 * X.shape[1] // 4]]
    jump, X = max(tried, key=lambda one: one[0])
    if jump < JUMP:
        return rows
    # Parting a cluster does harm, and joining two does little. So link as far as keeps them small.
    distances, neighbours = NearestNeighbors(n_neighbors=min(most, 10)).fit(X).kneighbors()
    for reach in np.median(distances[:, 0]) * np.geomspace(3.5, 0.5, 30):
        close = distances <= np.maximum(reach, distances[:, :1])
        clusters = _components(np.nonzero(close)[0], neighbours[close], len(X))
        if np.bincount(clusters).max() <= 2 * most:
            break
    return clusters


def together(
    inputs: pd.DataFrame, named: pd.DataFrame, classes: int, rng: np.random.Generator
) -> tuple[np.ndarray, list[str]]:
    """A number for each row's group, and a note on each reason for the groups.

    Rows go together if they share a value in a `named` column, or are copies or near copies.
    """
    groups, held, parted = np.arange(len(inputs)), list[str](), list[str]()

    def join(other: np.ndarray, note: str) -> None:
        nonlocal groups
        both = _joined(groups, other)
        if both.max() == groups.max():
            return
        # Two reasons that cross, as patients and doctors do, would leave nothing to hold out.
        if held and np.bincount(both).max() >= len(both) / 5:
            parted.append(f"{note} may be parted, since they cross the other groups.")
        else:
            groups = both
            held.append(f"{note} stay together in every split.")

    for name, values in named.items():
        numbers = pd.factorize(values)[0]
        alone = np.where(numbers < 0, numbers.max() + np.cumsum(numbers < 0), numbers)
        join(alone, f"Rows that share one of the {values.nunique():,} values of {name!r}")
    copies = copy_groups(inputs)
    repeats = f"{len(copies) - copies.max() - 1:,} of the {len(copies):,} rows"
    join(copies, f"In {repeats}, the inputs are those of an earlier row. Such copies")
    clusters = near_copies(inputs.iloc[np.unique(groups, return_index=True)[1]], rng)
    if (count := clusters.max() + 1) >= max(MANY, 3 * classes):  # or they are the classes
        join(clusters[groups], f"Near copies, which form about {count:,} tight clusters,")
    return groups, parted + held


def _joined(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The smallest groups, numbered in order of appearance, that part no group of either."""
    return pd.factorize(_components(first, second + len(first), 2 * len(first))[first])[0]


def _jump(distances: np.ndarray, columns: int) -> float:
    """How far the distances d from rows to their neighbours jump at some k, a cluster's edge.

    Among rows scattered in m dimensions, k m ln(d[k+1] / d[k]) is exponential with mean 1.
    """
    steps = np.arange(1, distances.shape[1]) * np.diff(np.log(distances + 1e-12))
    dimension = min(np.log(2) / np.median(steps), columns)
    return dimension * steps.mean(axis=0).max()


def _components(starts: np.ndarray, ends: np.ndarray, nodes: int) -> np.ndarray:
    return connected_components(coo_array((np.ones(len(starts)), (starts, ends)), (nodes,) * 2))[1]
