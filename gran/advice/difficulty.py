"""How hard is this classification table, and how large a network does it need?"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from gran import checks
from gran.advice.intake import at_most, outliers
from gran.advice.reader import Table
from gran.advice.surrogate import design_matrix
from gran.complexity.labels import class_numbers
from gran.complexity.measure import Complexity, measure
from gran.errors import InputError
from gran.studies.paper import summary, sweep
from gran.studies.paper.problems import Problem, discretizer
from gran.studies.progress import progress
from gran.studies.seeds import stream

# Users' columns have units of their own, so equal width goes by column.
DISCRETIZERS = {
    "caim": "caim",
    "ew3": "ew3_column",
    "ew5": "ew5_column",
    "ef3": "ef3",
    "ef5": "ef5",
}
MOST_ROWS, LEAST_ROWS = 100_000, 30
SWEEP_ROWS, SWEEP_CELLS, SWEEP_SIZES = 20_000, 2_000_000, (2, 3, 4, 6, 8, 12, 16, 22, 30)
# Upper limits of GC with twins kept, as a share of its value for shuffled labels.
GRADES = {"easy": 0.25, "moderate": 0.6, "hard": 0.9, "near chance": np.inf}
LEARNABLE = ("easy", "moderate")


@dataclass(frozen=True)
class Expectation:
    accuracy: float
    low: float
    high: float


@dataclass(frozen=True)
class Difficulty:
    rows: int
    classes: int
    discretizer: str
    gc: Complexity
    shuffled: Complexity
    majority: float
    grade: str
    finer: float | None  # GC with twins kept under ef5, if that decided the grade
    expected: Expectation | None
    withheld: str  # why there is no expectation
    reference: pd.DataFrame  # the paper's problems, with `gc` for this discretiser
    notes: list[str]


@dataclass(frozen=True)
class Sizes:
    table: pd.DataFrame  # by hidden size: validation accuracy, its standard error, test accuracy
    chosen: int
    notes: list[str]


def reference() -> pd.DataFrame:
    """Written by the chapter size_rule, and held to each full build by the tests."""
    return pd.read_csv(Path(__file__).with_name("reference.csv"), index_col="problem")


def advise(table: Table, name: str = "caim", seed: int = 0) -> Difficulty:
    checks.choice("discretizer", name, DISCRETIZERS)
    used = at_most(table, MOST_ROWS, seed, "GC uses")
    y = class_numbers(used.target, len(used.target))
    gc, shuffled, grade = _graded(used.inputs, y, name, seed)
    finer = None
    if grade not in LEARNABLE and name == "caim" and used.inputs.select_dtypes("number").size:
        # CAIM looks at one input at a time, so it misses classes that only a pair reveals.
        other, _, other_grade = _graded(used.inputs, y, "ef5", seed)
        if other_grade in LEARNABLE:
            finer, grade = other.keep, other_grade
    known = reference().assign(gc=lambda rows: rows[f"keep_{DISCRETIZERS[name]}"])
    shares = table.target.value_counts(normalize=True)
    if len(shares) > 2:
        withheld = "the fit knows two-class problems only"
    elif len(y) < LEAST_ROWS:
        withheld = f"there are fewer than {LEAST_ROWS} rows"
    elif finer is not None:
        withheld = "CAIM's cuts do not suit this table"
    elif gc.keep > known["gc"].max():
        withheld = f"GC is above the fit's range, which ends at {known['gc'].max():.3f}"
    elif grade == "near chance":
        withheld = "there is no sign of anything better than the majority class"
    elif shuffled.keep < 0.8 * (1 - shares @ shares):
        # Honest cuts leave shuffled labels as far apart as two random ones.
        withheld = "with so few rows the cuts fit even shuffled labels"
    else:
        withheld = ""
    return Difficulty(
        rows=len(table.target),
        classes=len(shares),
        discretizer=name,
        gc=gc,
        shuffled=shuffled,
        majority=shares.max(),
        grade=grade,
        finer=finer,
        expected=None if withheld else _expect(known, gc.keep, len(y)),
        withheld=withheld,
        reference=known,
        notes=[*used.notes, *outliers(table.inputs)],
    )


def try_sizes(table: Table, seed: int = 0) -> Sizes:
    """Cross-validate, and take the smallest size within a standard error of the best."""
    width = sum(c.nunique() if c.dtype == "category" else 1 for _, c in table.inputs.items())
    used = at_most(table, min(SWEEP_ROWS, SWEEP_CELLS // width), seed, "The sweep uses")
    if len(used.target) < LEAST_ROWS:
        raise InputError(f"--sweep needs {LEAST_ROWS} rows or more, not {len(used.target)}")
    problem = Problem(
        "table", "", design_matrix(used.inputs), class_numbers(used.target, len(used.target))
    )
    protocol = sweep.Protocol(sizes=SWEEP_SIZES, seeds=2, patience=30, seed=seed)
    trainings = sweep.run([problem], protocol)
    folds = trainings.groupby(["hidden", "fold"])[["validation_accuracy", "accuracy"]].mean()
    sizes = folds.groupby("hidden").agg(
        validation=("validation_accuracy", "mean"),
        error=("validation_accuracy", "sem"),
        test=("accuracy", "mean"),
    )
    best = sizes.loc[sizes["validation"].idxmax()]
    enough = sizes["validation"] >= best["validation"] - best["error"]
    return Sizes(sizes, int(enough.idxmax()), list(used.notes[len(table.notes) :]))


def _graded(
    inputs: pd.DataFrame, y: np.ndarray, name: str, seed: int
) -> tuple[Complexity, Complexity, str]:
    """GC, its mean over shuffled labels, and the grade. CAIM sees labels, so it is fitted anew."""
    numeric = inputs.select_dtypes("number").to_numpy()
    categories = [column.cat.codes for _, column in inputs.select_dtypes("category").items()]

    def gc(labels: np.ndarray) -> Complexity:
        cut = (
            [discretizer(DISCRETIZERS[name]).fit_transform(numeric, labels)] if numeric.size else []
        )
        return measure(np.column_stack([*cut, *categories]), labels, n_jobs=-1)

    # Small tables need more shuffles, being noisier, and can afford them.
    count = int(np.clip(500_000 / inputs.size, 3, 40)) if len(y) <= 10_000 else 3
    shuffles = (stream(seed, "shuffle", k).permutation(y) for k in range(count))
    real, *chance = (gc(labels) for labels in progress([y, *shuffles], "GC and its baseline"))
    skip, keep = np.mean([(c.skip, c.keep) for c in chance], axis=0).tolist()
    by_luck = np.mean([c.keep <= real.keep for c in chance]) > 0.05
    share = np.inf if by_luck else real.keep / keep
    grade = next(name for name, most in GRADES.items() if share <= most)
    return real, Complexity(skip, keep, real.rows_with_twin), grade


def _expect(known: pd.DataFrame, gc: float, rows: int) -> Expectation:
    """The line's value, ± its worst miss on a held-out source and this table's sampling error."""
    accuracy = float(np.clip(summary.fit_line(known["gc"], known["accuracy"])(gc), 0, 1))
    miss = (summary.held_out(known, "gc", "accuracy") - known["accuracy"]).abs().max()
    reach = np.hypot(miss, 2 * np.sqrt(accuracy * (1 - accuracy) / rows))
    return Expectation(accuracy, max(0.0, accuracy - reach), min(1.0, accuracy + reach))
