"""Argument checks that the numerics share."""

from collections.abc import Collection
from numbers import Integral, Real

import numpy as np

from gran.errors import InputError

RandomSource = int | np.random.Generator | np.random.RandomState | None


def count(name: str, value: object, least: int = 1) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} must be a whole number of at least {least}, not {value!r}")


def between(name: str, value: object, low: float, high: float = np.inf) -> None:
    if fault := not_between(value, low, high):
        raise InputError(f"{name} {fault}")


def not_between(value: object, low: float, high: float = np.inf) -> str | None:
    """What is wrong, if anything. Both ends are excluded, so NaN and infinity never pass."""
    if isinstance(value, Real) and low < float(value) < high:
        return None
    ends = []
    if low > -np.inf:
        ends.append(f" above {low:g}")
    if high < np.inf:
        ends.append(f" below {high:g}")
    return f"must be a finite number{' and'.join(ends)}, not {value!r}"


def flag(name: str, value: object) -> None:
    """Any text would count as true, and papermill hands over `false` as text."""
    if value not in (True, False):
        raise InputError(f"{name} must be True or False, not {value!r}")


def choice(name: str, value: object, options: Collection[str]) -> None:
    if not isinstance(value, str) or value not in options:
        raise InputError(f"{name} must be one of {', '.join(map(repr, options))}, not {value!r}")
