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
    allowed: Budget  # for the tolerances themselves
    current: Budget | None
    sensors: SensorChoice | None
    inputs: pd.DataFrame
    fit: pd.DataFrame  # by output: model_error, r2_test, hidden_units and fits
    table: pd.DataFrame  # the rows that were simulated
    used: list[Hashable]  # the columns that had a part in the answer
    notes: list[str]
    warnings: list[str]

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

        With several outputs there is a row for each output and input.
        """
        table = self.allowed.table
        return table if len(self.fit) > 1 else table.droplevel("output")

    @property
    def worst_rows(self) -> pd.DataFrame:
        """The rows where the goals fail most, with the share `kept` in each."""
        return self.allowed.worst_rows(self.table)

    @property
    def choice(self) -> dict[Hashable, str] | None:
        """The sensor for each input, if a catalogue was given. See `sensors.budget.meets`."""
        return self.sensors.choice if self.sensors else None

    @property
    def price(self) -> float | None:
        """The price of that choice."""
        return self.sensors.price if self.sensors else None
