"""Checks for derivations. A false step raises, and so fails the build."""

from typing import Any

import numpy as np
import sympy


def proved(derived: Any, claimed: Any, name: Any = None) -> Any:
    """Check that two expressions or matrices are equal, and return `name = claimed` to display."""
    difference = sympy.Matrix([derived]) - sympy.Matrix([claimed])
    # The cheap tests first: simplify can take minutes on what expand settles at once.
    if not all(
        entry == 0 or sympy.expand(entry) == 0 or sympy.simplify(entry) == 0 for entry in difference
    ):
        raise AssertionError(f"wrong formula: {claimed} is not {derived}")
    return None if name is None else sympy.Eq(name, claimed, evaluate=False)


def agree(ours: Any, reference: Any, tolerance: float) -> float:
    """Check numbers against an independent reference, and return the largest relative error."""
    error = float(np.abs(np.subtract(ours, reference)).max() / np.abs(reference).max())
    if not error <= tolerance:
        raise AssertionError(f"the relative error {error:.2g} exceeds {tolerance:g}")
    return error
