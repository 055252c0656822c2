"""Made-up problems whose difficulty is known: Boolean functions, patterns, easy tables."""

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from gran.complexity.boolean import all_inputs, boolean_complexity
from gran.complexity.discretizers import CAIMDiscretizer
from gran.complexity.measure import measure
from gran.networks.scg_classifier import SCGClassifier
from gran.studies import tasks
from gran.studies.seeds import stream


def boolean_experiment(bits: int, functions: int, hidden: int, seed: int) -> pd.DataFrame:
    """GC and test accuracy for three families of functions, each from simple to tangled."""
    X, rng, found = all_inputs(bits), stream(seed, "functions"), []
    signs = 2 * X - 1
    for level in np.linspace(0, 1, functions):
        plane = signs @ rng.normal(size=bits) > 0
        planes = signs @ rng.normal(size=(bits, 1 + round(5 * level))) > 0
        waves = np.sin(signs @ rng.normal(size=(bits, 4)) * (0.1 + 0.6 * level)).sum(axis=1)
        found += [
            ("a plane, with outputs flipped", plane ^ (rng.random(len(X)) < level / 2)),
            ("parity of several planes", planes.sum(axis=1) % 2 == 1),
            ("a sum of waves", waves > 0),
        ]
    pieces = [(y, bits, hidden, seed, k) for k, (_, y) in enumerate(found)]
    table = pd.DataFrame([boolean_complexity(y) for _, y in found], columns=["c1", "c2"])
    accuracy = tasks.run(_learn, pieces, "Boolean functions")
    return table.assign(family=[name for name, _ in found], gc=table.sum(axis=1), accuracy=accuracy)


def _learn(y: np.ndarray, bits: int, hidden: int, seed: int, number: int) -> float:
    X, rng = all_inputs(bits), stream(seed, "learn", number)
    test, train = np.split(rng.permutation(len(y)), [len(y) // 4])
    network = SCGClassifier(hidden, patience=30, random_state=rng).fit(X[train], y[train])
    return network.score(X[test], y[test])


def patterns(rows: int, seed: int) -> pd.DataFrame:
    """The same points under three labellings, with each point's nearest neighbour."""
    X = stream(seed, "patterns").uniform(-1, 1, (rows, 2))
    near = KDTree(X).query(X, 2)[1][:, 1]
    labellings = {
        "a line": X.sum(axis=1) > 0,
        "a ring": abs(np.hypot(*X.T) - 0.65) < 0.25,
        "a chessboard": np.floor(3 * X).sum(axis=1) % 2 == 0,
    }
    points = pd.DataFrame(np.hstack([X, X[near]]), columns=["x1", "x2", "near_x1", "near_x2"])
    return pd.concat(
        points.assign(pattern=name, opposed=y != y[near], **{"class": y})
        for name, y in labellings.items()
    )


def blobs(
    inputs: int, seed: int, telling: int = 1, rows: int = 300
) -> tuple[np.ndarray, np.ndarray]:
    """Two classes far apart along the first `telling` inputs; any other inputs are noise."""
    X, y = stream(seed, "blobs").normal(size=(inputs, rows)).T, np.arange(rows) % 2
    X[:, :telling] += 10 * y[:, None]
    return X, y


def both_rules(X: np.ndarray, y: np.ndarray) -> dict[str, float]:
    gc = measure(CAIMDiscretizer().fit_transform(X, y), y)
    return {"skip": gc.skip, "keep": gc.keep}
