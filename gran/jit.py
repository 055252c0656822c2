"""Compile a kernel with numba."""

from collections.abc import Callable
from typing import Any

import numba

_OPTIONS: dict[str, Any] = {
    "nogil": True,
    "error_model": "numpy",
    # Sums may be reordered, which lets loops vectorise; NaN and infinity keep their meaning.
    "fastmath": {"reassoc", "contract", "nsz"},
    # A kernel that another calls is optimised twice, and the two copies order their sums
    # differently. Fresh code would call the one, and code from the cache the other.
    "forceinline": True,
}


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """numba watches only a kernel's own file for changes, so kernels call none elsewhere."""
    try:
        return numba.njit(cache=True, **_OPTIONS)(function)
    except RuntimeError:  # neither the install nor the user's cache can be written
        return numba.njit(**_OPTIONS)(function)
