"""`gran.difficulty`, and the steps from its arguments to its answer."""

import warnings
from typing import Any

import pandas as pd
from threadpoolctl import threadpool_limits

from gran import checks
from gran.frames import Rows
from gran.studies.seeds import stream
from gran.tables.dependence import about_copies, copy_groups, identical
from gran.tables.fill_codes import fill_codes
from gran.tables.inputs import design_matrix, sample_rows
from gran.text import listed
from gran.tools.difficulty import (
    classifiers,
    diagnosis,
    forecast,
    preparation,
    suspects,
    verdict,
    words,
)
from gran.tools.difficulty.folds import LEAST_CLASS_ROWS, Folded
from gran.tools.difficulty.result import Result
from gran.tools.display import Displayed, Parts

MOST_ROWS = 100_000


class Difficulty(Result, Displayed):
    """The answer of `difficulty`. Printed, or shown in Jupyter, it is a short report.

    Attributes
    ----------
    verdict : str
        "easy", "moderate", "hard" or "near chance".
    measured : DataFrame
        By model and score: the `value`, and the `low` and `high` ends of its 95 % interval.
    hidden_units : int or None
        The size to use, or None if there is nothing to learn.
    suspects : DataFrame
        Rows whose `label` is probably wrong, worst first and under their index in X, with the
        `likelier` label.
    conflicts : DataFrame
        Rows with the same inputs and different labels, by `group`.
    confusions, columns, curve, sizes : DataFrame
        The classes that are mistaken for others, the signal in each column, the learning curve,
        and the scores of each hidden size.
    warnings, notes : list of str
        Reasons for doubt, and what was assumed.
    """

    @property
    def advice(self) -> str:
        """The `action` in a sentence."""
        return words.advice(self)

    def _parts(self) -> Parts:
        return words.report(self)


def difficulty(
    X: Rows, y: Any, *, discretizer: str = "caim", sweep: bool = False, seed: int = 0
) -> Difficulty:
    """Measure how well a small network predicts `y` from `X`, and find what holds it back.

    The network is cross-validated beside logistic regression and the majority class, with the
    copies of a row kept in one fold. Generalization complexity (GC) is computed too. The
    answer's `warnings` are also issued as Python warnings.

    Parameters
    ----------
    X
        The inputs, as (rows, columns). Columns that are not numbers are taken as categories.
    y
        A label for each row, or the name of their column in `X`.
    discretizer
        For GC: "caim", or "ew3", "ew5", "ef3", "ef5" for equal width or frequency.
    sweep
        Whether to try nine hidden sizes from two starts each, in place of four from one.
    seed
        Seeds folds, starts and shuffles.
    """
    checks.choice("discretizer", discretizer, forecast.DISCRETIZERS)
    checks.count("seed", seed, 0)
    inputs, labels = preparation.inputs_and_labels(X, y)
    with threadpool_limits(1):  # more threads are slower here, and change the last bits
        answer = _answer(inputs, labels, discretizer=discretizer, sweep=sweep, seed=seed)
    for warning in answer.warnings:
        warnings.warn(warning, stacklevel=2)
    return answer


def _answer(
    inputs: pd.DataFrame, labels: pd.Series, *, discretizer: str, sweep: bool, seed: int
) -> Difficulty:
    rows, notes = len(labels), list[str]()
    kept = sample_rows(rows, MOST_ROWS, stream(seed, "sample"), notes)
    inputs, labels = inputs.iloc[kept], labels.iloc[kept]
    y, classes = pd.factorize(labels)
    groups = copy_groups(inputs)
    by_gc = forecast.from_gc(inputs, y, groups, discretizer, seed)

    data = Folded.of(design_matrix(preparation.by_rank_if_wild(inputs, notes)), y, groups, seed)
    search = classifiers.search_sizes(data, sweep=sweep)
    evidence = verdict.Evidence(
        inputs=inputs,
        labels=labels,
        data=data,
        by_gc=by_gc,
        network=classifiers.by_networks(data, search.networks),
        logistic=classifiers.by_logistic_regression(data),
        columns=diagnosis.signal(inputs, data, search.networks),
    )
    curve, last_gain = diagnosis.learning_curve(data, search.networks, evidence.network)

    learnt = verdict.errors_left(evidence) is not None
    leaks, order = verdict.leaks(evidence), verdict.row_order(evidence)
    doubtful = verdict.doubtful_labels(evidence)
    return Difficulty(
        rows=rows,
        classes=len(classes),
        target="the label" if labels.name is None else labels.name,
        verdict=verdict.grade(evidence),
        measured=evidence.measured,
        leading=data.leading,
        judge=verdict.judge(evidence),
        too_few=evidence.too_few,
        hidden_units=search.chosen if learnt else None,
        at_edge=learnt and search.at_edge,
        forecast=by_gc,
        suspects=_named(doubtful, classes).set_axis(labels.index[doubtful.index]),
        conflicts=suspects.in_conflict(labels, identical(inputs)),
        confusions=_named(diagnosis.confusions(data, evidence.network), classes),
        columns=evidence.columns,
        leaks=list(leaks),
        ordered=order is not None,
        drowned=verdict.drowned(evidence),
        scarce=verdict.scarce(evidence),
        slips=verdict.slips(evidence),
        curve=curve,
        last_gain=last_gain,
        more_rows_help=verdict.more_rows_help(last_gain),
        rows_unused=curve.index[-1] == data.most_training_rows,
        sizes=search.sizes,
        swept=sweep,
        notes=notes + _remarks(data, classes),
        warnings=[*fill_codes(inputs), *leaks.values(), *filter(None, [order])],
    )


def _named(table: pd.DataFrame, classes: pd.Index) -> pd.DataFrame:
    """With the classes' names for their numbers."""
    numbered = table.columns.intersection(["label", "likelier", "taken_for"])
    return table.assign(**{name: classes[table[name]] for name in numbered})


def _remarks(data: Folded, classes: pd.Index) -> list[str]:
    remarks = about_copies(data.groups)
    if not data.scored_classes.all():
        small = listed(map(repr, classes[~data.scored_classes].tolist()))
        remarks.append(
            f"The balanced accuracy leaves out classes of under {LEAST_CLASS_ROWS} rows: {small}."
        )
    if len(data.split(0)[0]) == data.most_training_rows:
        remarks.append(f"Each network learns from {data.most_training_rows:,} rows at most.")
    return remarks
