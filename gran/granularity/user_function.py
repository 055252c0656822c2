"""Call a user's function on many rows, in whichever way it was written.

    lambda length, width: length * width      by name, on whole columns or on single numbers
    lambda X: X[:, 0] * X[:, 1]               on an array of rows
    lambda x: x[0] * x[1]                     on one point
    lambda d: d["length"] * d["width"]        on a DataFrame, or on one row of it

A few trial rows show which it is.
"""

import inspect
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from gran.errors import InputError
from gran.text import listed

Outputs = dict[Hashable, np.ndarray]  # by name, or else by position
OnRows = Callable[[np.ndarray], Outputs]


class ComplexOutputError(InputError):
    """The function was called in the right way, so no other need be tried."""


def on_rows(
    function: Callable[..., Any], rows: np.ndarray, names: Sequence[Hashable], varied: np.ndarray
) -> OnRows:
    """`function`, for any array whose columns are like those of `rows` and have these names."""
    trials = [_trial_rows(rows, len(names) + extra, varied) for extra in (1, 2)]  # never square
    on_array = _checked(lambda X: function(as_numbers(X)))
    taken = columns_taken(function, names)
    of_array = _try(on_array, trials) if len(arguments(function)) < 2 else None
    # If the argument has a column's name, `lambda x: 2 * x` means that column and not them all.
    if of_array and (taken is None or len(of_array) == 1):
        return on_array

    if taken is not None:
        by_name = _by_name(function, taken)
        ways = [(lambda X: by_name([_column(x) for x in X.T]), by_name)]
    else:
        ways = [
            (lambda X: function(as_numbers(X).T), function),
            (
                lambda X: function(pd.DataFrame(X, columns=list(names)).infer_objects()),
                lambda x: function(pd.Series(x, list(names))),
            ),
        ]
    for at_once, on_point in ways:
        fast, slow = _checked(at_once), partial(_row_by_row, on_point)
        of_fast, of_slow = _try(fast, trials), _try(slow, trials)
        # np.mean([a, b]) runs on columns too, but means something else there.
        if of_fast and (not of_slow or _agree(of_fast, of_slow)):
            return fast
        if of_slow:
            return slow
    return _checked(ways[0][0]) if taken is not None else on_array  # which will raise its error


def as_numbers(cells: np.ndarray) -> np.ndarray:
    """An array of objects as one of floats or of complex numbers, unless it holds labels."""
    if cells.dtype != object:
        return cells
    first = np.array(cells[0].tolist())
    if first.dtype.kind not in "biufc":
        return cells
    return cells.astype(np.promote_types(first.dtype, float))


def arguments(function: Callable[..., Any]) -> list[str]:
    """The names of the arguments that a call must give."""
    gathering = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
    return [
        p.name for p in _signature(function) if p.default is p.empty and p.kind not in gathering
    ]


def outputs_of(value: Any, rows: int) -> Outputs:
    """What a model returned, as a column of floats for each of its outputs."""
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping | pd.DataFrame):
        columns = {name: _real(value[name], name) for name in value}
    elif isinstance(value, tuple) and np.ndim(value[0]):
        columns = {k: _real(column) for k, column in enumerate(value)}
    else:
        array = _real(value)
        if array.shape[:1] != (rows,) or array.ndim > 2:
            raise InputError(f"the model must give one number a row, not shape {array.shape}")
        columns = dict(enumerate(array.reshape(rows, -1).T))
    if any(column.shape != (rows,) for column in columns.values()):
        raise InputError("each of the model's outputs must have one number a row")
    return columns


def _real(value: Any, name: Hashable = None) -> np.ndarray:
    """A copy in floats. The real part of a complex number alone would mislead."""
    array = np.asarray(value)
    output = f"output {name!r}" if isinstance(name, str) else "output"
    if np.iscomplexobj(array):
        if np.nan_to_num(array.imag).any():
            raise ComplexOutputError(
                f"the model's {output} is complex; return its abs, or its two parts"
            )
        return np.array(array.real, float)
    try:
        return np.array(value, float)
    except ValueError:
        raise InputError(
            f"the model's {output} must be a number, not '{array.flat[0]}'; "
            "to keep a class, pass the classifier itself"
        ) from None


def _signature(function: Callable[..., Any]) -> list[inspect.Parameter]:
    try:
        return list(inspect.signature(function).parameters.values())
    except ValueError:  # some compiled functions have none
        return []


def columns_taken(function: Callable[..., Any], names: Sequence[Hashable]) -> dict[str, int] | None:
    """The column for each argument, or None if the function takes the rows whole."""
    required, every = arguments(function), _signature(function)
    columns = {name: i for i, name in enumerate(names) if isinstance(name, str)}
    absent = [name for name in required if name not in columns]
    if not absent:
        if not any(p.kind is p.VAR_KEYWORD for p in every):
            columns = {p.name: columns[p.name] for p in every if p.name in columns}
        return columns if columns and every else None
    if len(required) < 2:
        return None
    if not columns and len(required) == len(names):
        return {name: i for i, name in enumerate(required)}
    raise InputError(
        f"the function takes {listed(required)}, but no input is called {absent[0]!r}; "
        f"the inputs are {listed(columns) if columns else f'{len(names)} unnamed columns'}"
    )


def _by_name(function: Callable[..., Any], taken: Mapping[str, int]) -> Callable[[Any], Any]:
    positional = [p.name for p in _signature(function) if p.kind is p.POSITIONAL_ONLY]

    def call(values: Any) -> Any:
        given = {name: values[i] for name, i in taken.items()}
        if not positional:
            return function(**given)
        return function(*[given.pop(name) for name in positional if name in given], **given)

    return call


def _column(values: np.ndarray) -> np.ndarray:
    return pd.Series(values).infer_objects().to_numpy() if values.dtype == object else values


def _checked(function: Callable[[np.ndarray], Any]) -> OnRows:
    return lambda X: outputs_of(function(X), len(X))


def _row_by_row(function: Callable[[np.ndarray], Any], X: np.ndarray) -> Outputs:
    """A row that the function refuses, as math.sqrt does a negative number, gives NaN."""
    answers = {}
    for i, x in enumerate(X):
        try:
            answers[i] = function(x)
        except Exception:
            if not answers and i == len(X) - 1:
                raise
    table = pd.DataFrame(list(answers.values()))
    if len(answers) < len(X):
        table = table.set_axis(list(answers)).reindex(range(len(X)))
    return outputs_of(table, len(X))


def _trial_rows(rows: np.ndarray, count: int, varied: np.ndarray) -> np.ndarray:
    """Some of the rows, made to differ a little even if there is only one."""
    trial = rows[np.arange(count) % len(rows)]
    if len(rows) < count:
        trial[:, varied] *= 1 - 1e-4 * np.arange(count)[:, None]
    return trial


def _try(way: OnRows, trials: Sequence[np.ndarray]) -> Outputs | None:
    try:
        with np.errstate(all="ignore"):
            return [way(trial.copy()) for trial in trials][-1]
    except ComplexOutputError:
        raise
    except Exception:  # called in the wrong way, a function fails in any way at all
        return None


def _agree(one: Outputs, other: Outputs) -> bool:
    close = partial(np.allclose, rtol=1e-9, atol=0, equal_nan=True)
    return one.keys() == other.keys() and all(close(one[k], other[k]) for k in one)
