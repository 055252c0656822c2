"""The numbers of a `gran.Tolerances`."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from gran.tools.tolerances.budget import Budget
from gran.tools.tolerances.sensor_choice import SensorChoice


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Result:
    rows: int
    confidence: float
    distribution: str
    classes: bool  # whether the goal is that a class stays the same
    trusted: bool  # unless a log explains too little of a target
    allowed: Budget  # for the tolerances themselves
    current: Budget | None
    sensors: SensorChoice | None
    inputs: pd.DataFrame
    kept_when_rounded: float | None
    fit: pd.DataFrame  # by output: model_error, r2_test and fits
    table: pd.DataFrame  # the rows that were simulated
    used: dict[Hashable, bool]  # as in `Table`
    notes: list[str]
    warnings: list[str]

    @property
    def budgets(self) -> dict[str, Budget]:
        """Of the "chosen" and "current" sensors, if any, and of the σ that are "allowed"."""
        found = {"chosen": self.sensors.budget if self.sensors else None, "current": self.current}
        return {whose: one for whose, one in found.items() if one} | {"allowed": self.allowed}

    @property
    def sigma(self) -> pd.Series:
        """Each input's σ by name: in its unit or, for a relative one, as a share of the reading."""
        return self.inputs["sigma"]

    @property
    def kept(self) -> float:
        """The share of fresh draws that met every goal at once."""
        return float(self.allowed.by_row.mean())

    @property
    def goals(self) -> pd.DataFrame:
        """By output: `within`, the share `kept`, `output_std`, and the `model_error` if known."""
        return self.allowed.goals.join(self.fit)

    @property
    def output_std(self) -> float | pd.Series:
        """The standard deviation that the noise gives the output; a Series if there are several."""
        stds = self.allowed.goals["output_std"]
        return stds if len(stds) > 1 else float(stds.iloc[0])

    @property
    def epsilon(self) -> float:
        """The total uncertainty, Σ ln σ."""
        return float(np.log(self.sigma).sum())

    @property
    def budget(self) -> pd.DataFrame:
        """Each input's `sigma`, `sensitivity`, `contribution` and `share` of the variance.

        A last row, "(together)", holds any variance that inputs cause only jointly. With several
        outputs there is such a table for each.
        """
        table = self.allowed.table
        return table if len(self.fit) > 1 else table.droplevel("output")

    @property
    def worst_rows(self) -> pd.DataFrame:
        """The rows where the tolerances fail most, with the share `kept` in each."""
        return self.allowed.worst_rows(self.table)

    @property
    def choice(self) -> dict[Hashable, str] | None:
        """The sensor for each input, if a catalogue was given. See `sensors.budget.meets`."""
        return self.sensors.choice if self.sensors else None

    @property
    def price(self) -> float | None:
        """The price of that choice."""
        return self.sensors.price if self.sensors else None
