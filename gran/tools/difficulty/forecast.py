"""A table's GC beside its value for shuffled labels, and the accuracy that GC forecasts."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from gran.complexity.measure import Complexity, measure
from gran.studies.paper import summary
from gran.studies.paper.problems import discretizer
from gran.studies.progress import progress
from gran.studies.seeds import stream
from gran.tables.inputs import codes

# Users' columns have units of their own, so equal width goes by column.
DISCRETIZERS = {"caim": "caim", "ew3": "ew3_column", "ew5": "ew5_column"}
DISCRETIZERS |= {"ef3": "ef3", "ef5": "ef5"}
LEAST_ROWS = 30
NEAR_CHANCE = 0.9  # of the errors that guessing makes
RANGE_HOLDS = 0.9  # of the reference tables, each forecast without its source


class Expectation(NamedTuple):
    accuracy: float
    low: float
    high: float


@dataclass(frozen=True)
class Forecast:
    discretizer: str
    gc: Complexity
    shuffled: Complexity
    errors_left: float | None  # their ratio, if that is clearly below 1
    expected: Expectation | None
    withheld: str  # why there is no expectation
    known: pd.DataFrame  # the reference, with `gc` for this discretiser
    basis: float  # the GC that is set against it: with twins kept, but not a row's own copies


def reference() -> pd.DataFrame:
    """Written by the chapter advice_trial, and held to each full build by the tests."""
    return pd.read_csv(Path(__file__).with_name("reference.csv"), index_col="source")


def from_gc(
    inputs: pd.DataFrame, y: np.ndarray, groups: np.ndarray, name: str, seed: int
) -> Forecast:
    """`groups` number the copies of a row."""
    # Small tables need more shuffles, being noisier, and can afford them.
    count = int(np.clip(200_000 / inputs.size, 2, 40))
    shuffles = (_shuffled(y, groups, stream(seed, "shuffle", k)) for k in range(count))
    labellings = progress([y, *shuffles], "GC and its baseline")
    gc, *chance = (gc_of(inputs, labels, name) for labels in labellings)
    skip, keep = np.mean([(c.skip, c.keep) for c in chance], axis=0).tolist()

    # The measured accuracy gains nothing from a row's copies, so neither may its forecast.
    basis = gc_of(inputs, y, name, groups).keep if groups.max() + 1 < len(y) else gc.keep
    known = reference().assign(gc=lambda rows: rows[f"keep_{name}"])
    shares = np.bincount(y) / len(y)
    by_luck = np.mean([c.keep <= gc.keep for c in chance]) > 0.05
    left = None if by_luck or gc.keep > NEAR_CHANCE * keep else gc.keep / keep
    if len(y) < LEAST_ROWS:
        withheld = f"there are fewer than {LEAST_ROWS} rows"
    elif keep < 0.6 * (1 - shares @ shares):
        # On an honest grid, shuffled labels differ as often as two random ones do.
        cause = "copies of rows" if groups.max() + 1 < 0.8 * len(y) else "cuts fitted to few rows"
        withheld = f"{cause} make even shuffled labels look easy"
    else:
        withheld = "it is hardly lower than for shuffled labels" if left is None else ""
    expected = None if withheld else expect(known, basis, len(y), shares.max())
    shuffled = Complexity(skip, keep, gc.rows_with_twin)
    return Forecast(name, gc, shuffled, left, expected, withheld, known, basis)


def gc_of(
    inputs: pd.DataFrame, y: np.ndarray, name: str, copies: np.ndarray | None = None
) -> Complexity:
    cut = codes(inputs, y, discretizer(DISCRETIZERS[name]))
    return measure(cut, y, n_jobs=-1 if len(y) > 5000 else 1, copies=copies)


def expect(known: pd.DataFrame, gc: float, rows: int, majority: float) -> Expectation:
    """The line's value, ± its usual worst miss on a held-out source and the sampling error.

    The value is at least the majority's share, which takes no learning at all. The range may go
    lower, since a network can.
    """
    line = summary.fit_line(known["gc"], known["accuracy"])
    accuracy = float(np.clip(line(gc), majority, 1))
    misses = (summary.held_out(known, "gc", "accuracy") - known["accuracy"]).abs()
    reach = np.hypot(misses.quantile(RANGE_HOLDS), 2 * np.sqrt(accuracy * (1 - accuracy) / rows))
    low, high = np.clip([accuracy - reach, accuracy + reach], 0, 1).tolist()
    return Expectation(accuracy, low, high)


def _shuffled(y: np.ndarray, groups: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Copies that share a label go on sharing one."""
    _, first, unit = np.unique(groups * (y.max() + 1) + y, return_index=True, return_inverse=True)
    return rng.permutation(y[first])[unit]
