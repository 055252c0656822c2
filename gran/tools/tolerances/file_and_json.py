"""`gran.tolerances` as the command and its report use it: from files, and into JSON."""

import json
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from gran import user_code
from gran.errors import InputError, as_flag
from gran.tables.load import File, read_file
from gran.tools.tolerances.api import Tolerances, answer_to
from gran.tools.tolerances.budget import Budget
from gran.tools.tolerances.request import Request, columns_used


def from_file(
    file: str | Path,
    target: str | list[str],
    within: float | list[float] | None,
    *,
    model: str | None,
    reading: Mapping[str, Any],
    **settings: Any,
) -> Tolerances:
    """Targets and goals pair up in order. Notes and warnings name the command's flags."""
    targets = target if isinstance(target, list) else [str(target)]
    goals = [] if within is None else np.atleast_1d(within).tolist()
    if targets and goals and len(goals) != len(targets):
        raise InputError(
            f"--target and --within pair up in order, but there are {len(targets)} of the one "
            f"and {len(goals)} of the other"
        )
    if model is None and not targets:
        raise InputError("give --target, the column to predict, or else --model")
    function = None if model is None else user_code.load(model)
    read = read_file(file, targets, "regression" if model is None else "model", reading)
    X, names, inputs = read.frame, read.targets, None
    if model is not None:
        X, names, inputs = _rows_for_model(read, function, targets)
    if len(set(names)) < len(names):
        raise InputError("a column is named twice by --target")
    asked = dict(zip(names, goals, strict=False)) or goals or None
    settings |= read.asked | {"within": asked, "inputs": inputs, "spell": as_flag}
    request = Request(model=function, X=X, y=names or None, **settings)
    try:
        with warnings.catch_warnings(action="ignore"):  # gran's own are in the answer
            answer = answer_to(request)
    except (Exception, SystemExit) as error:  # a user's code may fail in any way
        if model is None or isinstance(error, InputError | MemoryError):
            raise
        raise InputError(f"{model} fails: {type(error).__name__}: {error}") from error
    return replace(answer, notes=read.notes + answer.notes)


def as_json(t: Tolerances) -> dict[str, Any]:
    """The keys that describe one output are the first one's; `targets` has them all."""
    targets = _targets(t, t.goals.drop(columns="reach"))
    for target in targets:  # no network is fitted, but programs may read the key
        target |= {"hidden_units": None, "fits": target["fits"] and int(target["fits"])}
    answer = {"rows": t.rows, **targets[0]}
    answer |= {"epsilon": t.epsilon, "confidence": t.confidence, "distribution": t.distribution}
    answer |= {"worst_row": t.allowed.worst.min(), "inputs": _records(t.inputs), "targets": targets}
    answer |= _of_budget(t, t.allowed)
    answer["kept_when_rounded"] = t.kept_when_rounded
    answer["improve_first"] = t.current.largest if t.current else None
    answer["current"] = _of_sensors(t, t.current) if t.current else None
    answer |= {"choice": t.choice, "price": t.price, "sensors": None}
    if t.sensors:
        budget = t.sensors.budget
        answer["sensors"] = _of_sensors(t, budget) | {
            "blocked_by": None if budget.meets else budget.largest,
            "prices": t.sensors.prices,
            "runners_up": t.sensors.runners_up.to_dict("records"),
        }
    return answer | {"notes": t.notes, "warnings": t.warnings}


def _rows_for_model(
    read: File, model: Any, targets: Sequence[str]
) -> tuple[pd.DataFrame, list[str], list[str]]:
    """A model knows its own columns. A target need not be in the file."""
    X = read.frame.astype(dict.fromkeys(read.frame.select_dtypes("category"), "str"))
    for name, x in X.select_dtypes("str").items():  # as text, "False" would count as true
        if set(words := x.str.lower()) <= {"true", "false"}:
            X[name] = words == "true"
    by_case = {column.casefold(): column for column in X}
    names = [name if name in X else by_case.get(name.casefold(), name) for name in targets]
    used = X[columns_used(model, X.drop(columns=names, errors="ignore"))].select_dtypes("number")
    exact = {*read.categorical, *(k for k, x in used.items() if set(x.dropna()) == {0, 1})}
    X = X.astype({k: int for k in exact & {*used} if (X[k] % 1 == 0).all()})  # they may index
    return X, names, [name for name in used if name not in exact]


def _records(table: pd.DataFrame) -> list[dict[str, Any]]:
    """With null for NaN and infinity, which JSON lacks."""
    text = json.dumps(table.reset_index().to_dict("records"))
    return json.loads(text, parse_constant=lambda _: None)


def _of_budget(t: Tolerances, budget: Budget) -> dict[str, Any]:
    worst = budget.worst_rows(t.table)
    values = _records(worst.iloc[:, :-1].reset_index(drop=True))
    return {
        "joint": budget.by_row.mean(),
        "budget": _records(budget.table.rename_axis(["target", "input"])),
        "worst_rows": [
            {"line": line, "kept": kept, "values": {name: row[name] for name in t.table}}
            for line, kept, row in zip(worst.index, worst.iloc[:, -1], values, strict=True)
        ],
    }


def _of_sensors(t: Tolerances, budget: Budget) -> dict[str, Any]:
    found = {"meets": budget.meets, "assumed_exact": budget.exact}
    return found | {"targets": _targets(t, budget.goals)} | _of_budget(t, budget)


def _targets(t: Tolerances, goals: pd.DataFrame) -> list[dict[str, Any]]:
    if t.classes:  # a class has no size
        goals = goals.assign(**dict.fromkeys({"within", "reach", "output_std"} & {*goals}))
    return _records(goals.rename(columns={"kept": "verified"}).rename_axis("target"))
