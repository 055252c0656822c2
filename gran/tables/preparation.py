"""The one preparation that a table gets, whether it came from a file or from a caller."""

from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from gran import checks
from gran.errors import InputError, as_argument, as_flag
from gran.frames import as_names, check_same_order
from gran.tables import leaks, order, screening
from gran.tables.fill_codes import without_codes
from gran.tables.groups import together
from gran.tables.inputs import rare_first
from gran.tables.load import File
from gran.tables.names import places, quote


@dataclass(frozen=True)
class Table:
    inputs: pd.DataFrame  # float64 or category, with their gaps, and in order of date
    targets: pd.DataFrame  # float64, or category for classes
    groups: np.ndarray  # rows with the same number, from 0, must stay in one fold
    in_order: bool  # whether neighbouring rows may be alike
    rows: int  # before any sampling
    subjects: list[Hashable]  # the columns that group the rows
    used: dict[Hashable, bool]  # by column that had a part; False if it only orders or groups rows
    notes: list[str]  # a sentence for everything that was dropped, left out or assumed


def prepare(
    inputs: pd.DataFrame,
    targets: pd.DataFrame,
    *,
    most_rows: int,
    rng: np.random.Generator,
    groups: Any = None,
    independent: bool = False,
    keep: Collection[Hashable] = (),
    spell: Callable[[str], str] = as_argument,  # how a message names an option
) -> Table:
    """`targets` of the type category are classes. `groups` names a column, or has a value for
    each row. The columns to `keep` are taken at their word."""
    notes: list[str] = []
    keep = as_names(keep)
    if unknown := [name for name in keep if name not in inputs and name not in targets]:
        raise InputError(f"names {unknown[0]!r}, which is no column", option="keep")
    checks.flag("independent", independent)
    if groups is not None and independent:
        raise InputError("rules out groups: give one or the other", option="independent")
    inputs = pd.concat([screening.typed(x, notes) for _, x in inputs.items()], axis=1)
    named = inputs[[]] if groups is None else _given_groups(inputs, groups)
    inputs = without_codes(inputs, keep, notes, spell, any_value=True)
    targets = without_codes(targets, keep, notes, spell, any_value=False)
    dates = {k: found for k, x in inputs.items() if (found := order.as_dates(x)) is not None}
    if not dates and isinstance(inputs.index, pd.DatetimeIndex | pd.PeriodIndex):
        dates = {inputs.index.name or "the index": inputs.index.to_series()}
    keys = [k for k, x in inputs.items() if k not in dates and screening.identifies_rows(x)]

    rows = np.arange(len(inputs))
    if dates:
        rows, name = order.by_date(pd.concat(dates, axis=1), inputs.drop(columns=keys))
        notes.append(f"Put the rows in order of {quote(name)}.")
    rows = _with_targets(targets, rows, notes)
    total, classes = len(rows), _classes(targets)
    if total > most_rows:
        notes.append(f"Took a random sample of {most_rows:,} of the {total:,} rows.")
        shuffled = rare_first(classes[rows], rng.permutation(total), most_rows // 500)
        rows = rows[np.sort(shuffled[:most_rows])]
    inputs, targets, named = inputs.iloc[rows], targets.iloc[rows], named.iloc[rows]

    first = targets.iloc[:, 0]
    if groups is None and not independent:
        others = [name for name in inputs if name not in dates and name not in keep]
        subjects = [k for k in others if screening.identifies_subjects(inputs[k], first)]
        named = inputs[sorted(subjects, key=lambda k: -inputs[k].nunique())]
    reasons = dict.fromkeys([*keys, *named], f"it is an identifier; {spell('keep')} uses it")
    reasons |= dict.fromkeys(dates, "it holds dates or times")
    inputs = _useful(inputs, reasons, keep, notes)
    for name, y in targets.select_dtypes("number").items():
        if twice := [column for column in leaks.logged_twice(inputs, y) if column not in keep]:
            raise InputError(
                f"Column {quote(*twice)} may be the target {quote(name)} logged again: it follows "
                "the target, and the other inputs explain it too. Leave it out or, if it really "
                f"is an input, name it in {spell('keep')}."
            )

    numbers, why = np.arange(len(rows)), list[str]()
    if not independent:
        numbers, why = together(inputs, named, len(np.unique(classes[rows])), rng)
    if why:
        notes += [*why[:-1], f"{why[-1]} If that is wrong, use {spell('independent')}."]
    in_order = bool(dates) or any(order.drifts(inputs, y) for _, y in targets.items())
    used = dict.fromkeys([*dates, *named], False) | dict.fromkeys([*inputs, *targets], True)
    in_order &= not independent
    return Table(inputs, targets, numbers, in_order, total, list(named), used, notes)


def for_a_study(file: File, most_rows: int, rng: np.random.Generator) -> Table:
    """For a chapter's experiment, which splits the rows at random as its study does."""
    inputs, targets = file.frame.drop(columns=file.targets), file.frame[file.targets]
    table = prepare(inputs, targets, most_rows=most_rows, rng=rng, spell=as_flag, **file.asked)
    table.notes[:0] = file.notes
    if table.in_order or table.groups.max() + 1 < len(table.groups):
        table.notes.append("This experiment splits related rows at random, so its scores flatter.")
    return table


def _given_groups(inputs: pd.DataFrame, groups: Any) -> pd.DataFrame:
    if np.ndim(groups) == 0 and groups in inputs:
        named = inputs[[groups]]
    elif np.shape(groups) == (len(inputs),):
        check_same_order(inputs, groups, "groups")
        named = pd.DataFrame({getattr(groups, "name", 0) or "group": list(groups)}, inputs.index)
    else:
        raise InputError("The groups must be a column beside the target, or a value for each row.")
    if named.iloc[:, 0].nunique() < 2:
        raise InputError("The rows are all of one group, so that none can be held out.")
    return named


def _with_targets(targets: pd.DataFrame, rows: np.ndarray, notes: list[str]) -> np.ndarray:
    gaps = targets.isna().any(axis=1).to_numpy()
    names = " or ".join(map(quote, targets.columns[targets.isna().any()]))
    if gaps.all():
        raise InputError(f"No row has a value of {names.replace(' or ', ' and of ')}.")
    if gaps.any():
        where = places(targets.index[gaps])
        notes.append(f"Dropped {gaps.sum():,} of {len(gaps):,} rows with no {names}: {where}.")
    return rows[~gaps[rows]]


def _classes(targets: pd.DataFrame) -> np.ndarray:
    if (first := targets.iloc[:, 0]).dtype == float:
        return np.zeros(len(first), int)
    if first.nunique() > screening.MOST_LABELS:
        raise InputError(
            f"The target {quote(first.name)} has {first.nunique():,} different values. It should "
            f"hold classes, and the limit is {screening.MOST_LABELS}."
        )
    return pd.factorize(first)[0]


def _useful(
    inputs: pd.DataFrame, reasons: dict[Hashable, str], keep: Collection[Hashable], notes: list[str]
) -> pd.DataFrame:
    useful = []
    for name, values in inputs.items():
        remarks: list[str] = []
        if name in reasons and name not in keep:
            notes.append(f"Left out column {quote(name)}: {reasons[name]}.")
        elif (x := screening.as_input(values, remarks, kept=name in keep)).nunique(False) > 1:
            useful.append(x)
            notes += remarks
        else:
            reason = "its labels hardly repeat" if remarks else "it is constant or empty"
            notes.append(f"Left out column {quote(name)}: {reason}.")
    if not useful:
        raise InputError(f"No column is left as an input. {' '.join(notes[-4:])}")
    table = pd.concat(useful, axis=1)
    if gaps := list(table.columns[table.isna().any()]):
        notes.append(f"Filled the gaps in {quote(*gaps)}, so that no row is lost.")
    return table
