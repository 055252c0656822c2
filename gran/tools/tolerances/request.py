"""What `gran.tolerances` was asked, and the table of inputs and targets that this amounts to."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from math import isfinite
from numbers import Real
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from pandas.api.types import is_any_real_numeric_dtype

from gran import checks
from gran.errors import InputError, as_argument
from gran.frames import as_table, check_same_order, default_names, has_names, numeric_columns
from gran.granularity.black_box import classifies
from gran.granularity.granules import unit_granule
from gran.granularity.user_function import arguments, columns_taken
from gran.text import listed

Within: TypeAlias = float | Mapping[str, float] | pd.Series | Sequence[float] | None
ByInput: TypeAlias = Mapping[Any, float | str] | pd.Series | None
POINTS_IN_RANGES = 1001


@dataclass(frozen=True, eq=False, kw_only=True)
class Request:
    """The arguments of `gran.tolerances`, which explains them."""

    model: Any
    X: Any
    y: Any
    within: Within
    epsilon: float | None
    confidence: float
    distribution: str
    inputs: Sequence[Hashable] | None
    relative: Sequence[Hashable]
    lower: ByInput
    upper: ByInput
    fixed: ByInput
    current: ByInput
    sensors: str | Path | pd.DataFrame | None
    recorded: ByInput
    full_scale: ByInput
    cap: bool
    refits: int
    seed: int
    groups: Any
    independent: bool
    keep: Sequence[Hashable]
    spell: Callable[[str], str] = as_argument  # how notes and warnings name an option

    def __post_init__(self) -> None:
        if fault := checks.not_between(self.confidence, 0.01, 0.9999):
            raise InputError(fault, option="confidence")
        checks.count("`refits`", self.refits, 0)
        checks.count("`seed`", self.seed, 0)
        checks.flag("`cap`", self.cap)
        unit_granule(self.distribution)
        if self.within is not None and self.epsilon is not None:
            raise InputError("replaces a goal: give one or the other, not both", option="epsilon")
        for goal in self.goals:
            if fault := checks.not_between(goal, 0):
                raise InputError(fault, option="within")
        check_same_order(self.X, self.y)

    @property
    def goals(self) -> list[Any]:
        if isinstance(self.within, Mapping):
            return list(self.within.values())
        return [] if self.within is None else list(np.atleast_1d(np.array(self.within, object)))

    @property
    def goal_names(self) -> list[str]:
        """The outputs that the goals name; none if they go by position."""
        if isinstance(self.within, pd.Series):
            return list(self.within.index) if self.within.index.inferred_type == "string" else []
        return list(self.within) if isinstance(self.within, Mapping) else []

    @property
    def gives_ranges(self) -> bool:
        """Whether X maps inputs to values and ranges. A mapping of longer columns is a table."""
        if not isinstance(X := self.X, Mapping | pd.Series):
            return False
        return not (len(X) and all(np.ndim(v) == 1 and len(v) > 2 for v in dict(X).values()))


def inputs_and_targets(request: Request) -> tuple[pd.DataFrame, pd.DataFrame, list[str]]:
    """Also the outputs' names, if any are given. With a model, `targets` may lack their values."""
    model, y, named = request.model, request.y, request.goal_names
    table = _rows_of(request)
    if y is None or isinstance(y, str):
        y = [y] if y else []
    if classifies(model):  # its goal is on its own predictions, so labels only name it
        label = y[0] if isinstance(y, list) and len(y) == 1 else getattr(y, "name", None)
        y = [label] if isinstance(label, str) and label in table else []
        table = table.drop(columns=y)
    if isinstance(y, list | tuple) and all(isinstance(name, str) for name in y):
        targets = table[[name for name in dict.fromkeys([*named, *y]) if name in table]]
        in_y = list(y)
    else:
        targets = _targets_of(y, table.index, named)
        in_y = list(targets)
    # A model's unnamed outputs come in the order of y, to which it was fitted.
    if not named or set(named) == set(in_y):
        named = in_y
    table = table.drop(columns=[name for name in targets if name in table])
    if model is not None:
        used = columns_used(model, table)
        if request.gives_ranges and (idle := [name for name in table if name not in used]):
            raise InputError(f"the model has no input called {idle[0]!r}")
        return table[used], targets, named
    if not named:
        raise InputError("give a model, or the targets y from which one can be learnt")
    if absent := [name for name in named if name not in targets]:
        raise InputError(f"there are no values of the target {absent[0]!r}")
    return table, targets[named], named


def columns_used(model: Any, table: pd.DataFrame) -> list[Hashable]:
    """Those that the model was fitted on, or that a function names; otherwise all of them."""
    if isinstance(model, Mapping):
        used = {name for one in model.values() for name in columns_used(one, table)}
    elif hasattr(model, "feature_names_in_"):
        used = set(model.feature_names_in_)
        if absent := used - set(table):
            raise InputError(
                f"the model needs {listed(sorted(map(str, absent)))}, which the inputs lack"
            )
    elif callable(model) and not hasattr(model, "predict"):
        used = set(columns_taken(model, list(table)) or table)
    else:
        used = set(table)
    return [name for name in table if name in used]


def varied_inputs(table: pd.DataFrame, request: Request, notes: list[str]) -> list[Any]:
    numeric = numeric_columns(table)
    inputs = [request.inputs] if isinstance(request.inputs, str) else request.inputs
    yes_no = [k for k in numeric if set(table[k].dropna()) == {0, 1} and k not in request.keep]
    varied = [k for k in numeric if k not in yes_no] if inputs is None else [*dict.fromkeys(inputs)]
    if unknown := [name for name in varied if name not in numeric]:
        raise InputError(f"{unknown[0]!r} is not one of the real-valued inputs, {listed(numeric)}")
    if not varied:
        raise InputError("no input is numeric, so there is nothing to give a tolerance to")
    if exact := [name for name in table if name not in varied]:
        notes.append(
            f"In the model as categories or exact values, with no tolerance: {listed(exact)}."
        )
    return varied


def _rows_of(request: Request) -> pd.DataFrame:
    """A table from rows, or from each input's nominal value or range."""
    X, model = request.X, request.model
    if request.gives_ranges:
        return _spanning(dict(X), request.seed)
    if isinstance(X, Mapping):
        X = _frame("X", X)
    table = as_table(X)
    if not has_names(X):
        names = list(getattr(model, "feature_names_in_", ()))
        if not names and callable(model) and not hasattr(model, "predict"):
            names = arguments(model) if table.shape[1] > 1 else []
        table.columns = names if len(names) == table.shape[1] else default_names(table.shape[1])
    return table


def _spanning(inputs: dict[Hashable, Any], seed: int) -> pd.DataFrame:
    """One row of nominal values, or many that fill the ranges evenly."""
    if not inputs:
        raise InputError("X names no input")
    ranges = {name: value for name, value in inputs.items() if np.ndim(value)}
    for name, ends in ranges.items():
        numbers = all(isinstance(end, Real) and isfinite(end) for end in ends)
        if len(ends) != 2 or not numbers or ends[0] > ends[1]:
            raise InputError(f"{name!r} needs one value, or a range as (low, high), not {ends!r}")
    if not ranges:
        return pd.DataFrame([inputs])
    rng = np.random.default_rng(seed)  # a Latin hypercube
    steps = {name: np.linspace(low, high, POINTS_IN_RANGES) for name, (low, high) in ranges.items()}
    return pd.DataFrame(inputs | {name: rng.permutation(x) for name, x in steps.items()})


def _targets_of(y: Any, index: pd.Index, named: list[str]) -> pd.DataFrame:
    """Columns with no names take the `named` ones, in order."""
    if isinstance(y, Mapping | pd.Series):
        y = _frame("y", y)
    if not np.ndim(y):
        raise InputError(f"y must hold a value for each row, or name a column of X, not {y!r}")
    targets = as_table(y if has_names(y) else np.reshape(y, (len(y), -1)))
    if len(targets) != len(index):
        raise InputError(f"X has {len(index):,} rows, but y has {len(targets):,}")
    if not all(map(is_any_real_numeric_dtype, targets.dtypes)):
        raise InputError("the targets must be numbers")
    if not all(isinstance(name, str) for name in targets):
        count = targets.shape[1]
        usual = ["y"] if count == 1 else [f"y{k + 1}" for k in range(count)]
        targets.columns = named if len(named) == count else usual
    return targets.set_axis(index)


def _frame(name: str, columns: Mapping[Any, Any] | pd.Series) -> pd.DataFrame:
    try:
        return pd.DataFrame(columns)
    except ValueError:
        raise InputError(f"the columns of {name} must all have the same length") from None
