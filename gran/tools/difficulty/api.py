"""`gran.difficulty`, and the steps from its arguments to its answer."""

import warnings
from collections.abc import Collection, Hashable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from gran import checks
from gran.errors import InputError
from gran.frames import Rows, as_table, check_same_order, default_names, has_names
from gran.studies.seeds import stream
from gran.tables.groups import identical
from gran.tables.inputs import design_matrix
from gran.tables.leaks import telling_gaps
from gran.tables.names import quote
from gran.tables.preparation import prepare
from gran.tables.screening import typed
from gran.tools.difficulty import diagnosis, forecast, suspects, verdict, words
from gran.tools.difficulty.folds import LEAST_CLASS_ROWS, Folded
from gran.tools.difficulty.result import Result
from gran.tools.display import Displayed, Parts

MOST_ROWS = 100_000


class Difficulty(Result, Displayed):
    """The answer of `difficulty`. Printed, or shown in Jupyter, it is a short report.

    Attributes
    ----------
    verdict, best_model : str
        "easy", "moderate", "hard" or "near chance"; and "network", "logistic" or "boosting".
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
        The best model's mistakes by class, signal by column and learning curve; and the network's
        scores by hidden size.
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
    X: Rows,
    y: Any,
    *,
    discretizer: str = "caim",
    sweep: bool = False,
    seed: int = 0,
    groups: Any = None,
    independent: bool = False,
    keep: Collection[Hashable] = (),
) -> Difficulty:
    """Measure how well `y` can be predicted from `X`, and find what holds it back.

    A small network, logistic regression and boosted trees are cross-validated, and generalization
    complexity (GC) is computed. The answer's `warnings` are also issued as Python warnings.

    Parameters
    ----------
    X
        The table, as (rows, columns). It may have gaps, text, dates and identifiers.
    y
        A label for each row, or the name of their column in `X`.
    discretizer
        For GC: "caim", or "ew3", "ew5", "ef3", "ef5" for equal width or frequency.
    sweep
        Whether to try nine hidden sizes from two starts each, in place of four from one.
    seed
        Seeds folds, starts and shuffles.
    groups, independent
        Which rows belong together, as a column's name or a value for each row; or that none do.
    keep
        Columns to use as they stand, though they look like identifiers or hold fill codes.
    """
    check_same_order(X, y)
    table = as_table(X)
    if not has_names(X):
        table.columns = default_names(table.shape[1])
    if isinstance(y, str):
        if y not in table or table.shape[1] < 2:
            raise InputError(f"X needs a column called {y!r}, and another one")
        table, y = table.drop(columns=y), table[y]
    if np.shape(y) not in ((len(table),), (len(table), 1)):
        raise InputError(f"y must hold one label for each of {len(table)} rows, not {np.shape(y)}")
    name = "the label" if getattr(y, "name", None) is None else y.name
    labels = pd.Series(np.ravel(np.asarray(y, object)), table.index, name=name).infer_objects()
    asked = {"groups": groups, "independent": independent, "keep": keep}
    answer = answer_to(table, labels, discretizer=discretizer, sweep=sweep, seed=seed, **asked)
    for warning in answer.warnings:
        warnings.warn(warning, stacklevel=2)
    return answer


@threadpool_limits.wrap(1)  # more threads are slower here, and change the last bits
def answer_to(
    X: pd.DataFrame, labels: pd.Series, *, discretizer: str, sweep: bool, seed: int, **asked: Any
) -> Difficulty:
    checks.choice("discretizer", discretizer, forecast.DISCRETIZERS)
    checks.count("seed", seed, 0)
    checks.flag("sweep", sweep)
    notes: list[str] = []
    labels = typed(labels, notes, labels=True)
    table = prepare(X, labels.to_frame(), most_rows=MOST_ROWS, rng=stream(seed, "table"), **asked)
    inputs, labels = table.inputs, table.targets.iloc[:, 0].astype(object).infer_objects()
    y, classes = pd.factorize(labels)
    same = identical(inputs)
    copies = pd.factorize(table.groups * len(y) + same)[0]
    by_gc = forecast.from_gc(inputs, y, copies, discretizer, seed)
    too_few = copies.max() + 1 < forecast.LEAST_ROWS

    data = Folded.of(y, table.groups, design_matrix(inputs).shape[1], seed)
    contest, fall = verdict.Contest.of(inputs, data, sweep=sweep), None
    if table.in_order and not too_few and verdict.errors_left(contest) is not None:
        in_stretches = verdict.Contest.of(inputs, data.in_stretches(), sweep=sweep)
        if fall := verdict.fall(contest, in_stretches):
            contest = in_stretches
    if fall or table.groups.max() < copies.max():
        by_gc = replace(by_gc, expected=None, withheld="related rows are each other's neighbours")
    left = by_gc.errors_left if too_few else verdict.errors_left(contest)

    best = contest.models[contest.winner]
    columns = diagnosis.signal(inputs, best)
    leaks = {} if too_few else verdict.leaks(columns["alone"], data) | telling_gaps(inputs, labels)
    curve, last_gain = diagnosis.learning_curve(best)
    judges = np.mean([contest.models[m].probabilities for m in contest.about_as_good], axis=0)
    doubtful = suspects.doubtful(judges, y, copies)[: 0 if too_few or left is None else None]
    if not data.scored_classes.all():
        small = f"under {LEAST_CLASS_ROWS} rows: {quote(*classes[~data.scored_classes])}"
        notes.append(f"The balanced accuracy leaves out classes of {small}.")
    if rows_unused := curve.index[-1] == data.most_training_rows:
        notes.append(f"Each model learns from {data.most_training_rows:,} rows at most.")
    return Difficulty(
        rows=table.rows,
        classes=len(classes),
        target=labels.name,
        verdict=verdict.grade(left),
        measured=contest.measured,
        leading=data.leading,
        best_model=contest.winner,
        network_will_do="network" in contest.about_as_good,
        too_few=too_few,
        hidden_units=None if left is None else contest.hidden_units,
        forecast=by_gc,
        suspects=_named(doubtful, classes).set_axis(labels.index[doubtful.index]),
        conflicts=suspects.in_conflict(labels, same),
        confusions=_named(diagnosis.confusions(best), classes),
        columns=columns,
        leaks=list(leaks),
        ordered=fall is not None,
        least_class=data.counts[data.scored_classes].min(),
        slips=len(doubtful) > 0 and suspects.look_like_slips(judges, y, same),
        curve=curve,
        last_gain=last_gain,
        rows_unused=rows_unused,
        sizes=contest.sizes,
        swept=sweep,
        subjects=table.subjects,
        used=table.used,
        notes=table.notes + notes,
        warnings=[*leaks.values(), *filter(None, [fall])],
    )


def _named(table: pd.DataFrame, classes: pd.Index) -> pd.DataFrame:
    """With the classes' names for their numbers."""
    numbered = table.columns.intersection(["label", "likelier", "taken_for"])
    return table.assign(**{name: classes[table[name]] for name in numbered})
