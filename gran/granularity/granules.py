"""The three kinds of granule, each with mean 0 and standard deviation 1."""

from typing import Any

import numpy as np
from scipy import stats

from gran import checks

UNIT_GRANULES = {
    "normal": stats.norm(),
    "uniform": stats.uniform(-np.sqrt(3), 2 * np.sqrt(3)),  # (3.35)
    "laplace": stats.laplace(scale=1 / np.sqrt(2)),  # (3.38)
}


def unit_granule(distribution: str) -> Any:
    checks.choice("distribution", distribution, UNIT_GRANULES)
    return UNIT_GRANULES[distribution]


def half_width(distribution: str, confidence: float) -> float:
    """The central interval that holds this share of a granule, in units of its σ."""
    checks.between("confidence", confidence, 0, 1)
    return float(unit_granule(distribution).isf((1 - confidence) / 2))
