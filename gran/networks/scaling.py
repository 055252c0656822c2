"""The map of each column onto [−1, 1] that the networks apply inside."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Scaling:
    centre: np.ndarray
    half_range: np.ndarray

    @classmethod
    def of(cls, values: np.ndarray) -> "Scaling":
        low, high = values.min(axis=0) / 2, values.max(axis=0) / 2  # halves cannot overflow
        return cls(low + high, high - low)

    @property
    def slope(self) -> np.ndarray:
        """Zero for a constant column, of which a network can have learnt nothing."""
        return 1 / np.where(self.half_range > 0, self.half_range, np.inf)

    def apply(self, values: np.ndarray) -> np.ndarray:
        scaled = values - self.centre
        scaled *= self.slope
        return scaled

    def undo(self, scaled: np.ndarray) -> np.ndarray:
        return self.centre + scaled * self.half_range
