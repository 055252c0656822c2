"""The advice on problems that it was not fitted to, against networks really trained on them."""

import numpy as np
import pandas as pd
from sklearn import datasets

from gran.datasets.measured import load
from gran.datasets.tables import Table
from gran.studies.advice import difficulty
from gran.studies.seeds import stream


def outside_problems(seed: int) -> dict[str, Table]:
    noise = stream(seed, "trial").normal(size=(600, 8))
    iris, wine, digits = datasets.load_iris(), datasets.load_wine(), datasets.load_digits()
    cars, homes, pair = load("auto_mpg"), load("boston"), np.isin(digits.target, (3, 8))
    problems = {
        "iris: setosa or not": (iris.data, iris.target == 0),
        "iris: virginica or not": (iris.data, iris.target == 2),
        "wine: second cultivar or not": (wine.data, wine.target == 1),
        "digits: 3 or 8": (digits.data[pair], digits.target[pair]),
        "Wisconsin diagnostic": datasets.load_breast_cancer(return_X_y=True),
        "Auto MPG: American or not": (cars.X.drop(columns="origin"), cars.X["origin"] == 1),
        "Boston: above the median": (homes.X, homes.y > homes.y.median()),
        "an oblique plane": (noise[:, :7], noise[:, :7].sum(axis=1) > 0),
        "exclusive or": (noise[:, :2], noise[:, 0] * noise[:, 1] > 0),
        "coin flips": (noise[:, :7], noise[:, 7] > 0),
        "coin flips, 100 rows of 100 inputs": (
            stream(seed, "wide").normal(size=(100, 100)),
            noise[:100, 7] > 0,
        ),
        "coin flips, 9 to 1": (noise[:, :7], noise[:, 7] > 1.28),
    }
    return {
        name: Table(pd.DataFrame(np.asarray(X)), pd.Series(np.asarray(y)), ())
        for name, (X, y) in problems.items()
    }


def compare(tables: dict[str, Table], seed: int) -> pd.DataFrame:
    rows = []
    for name, table in tables.items():
        advice, sizes = difficulty.advise(table, seed=seed), difficulty.try_sizes(table, seed)
        expected = vars(advice.expected) if advice.expected else {}
        rows.append(
            {"problem": name, "gc": advice.gc.keep, "grade": advice.grade}
            | {key: expected.get(key, np.nan) for key in ("low", "high")}
            | {"measured": sizes.table.loc[sizes.chosen, "test"]}
        )
    return pd.DataFrame(rows)
