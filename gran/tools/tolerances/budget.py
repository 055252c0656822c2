"""An uncertainty budget: what a given error in each input does to the goals."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from gran.tools.tolerances.model import Process
from gran.tools.tolerances.simulation import DRAWS, Noise, Simulator

LEAST_PER_ROW, SUSPECT_ROWS, WORST_ROWS = 200, 40, 5


@dataclass(frozen=True, eq=False)
class Budget:
    noises: dict[Hashable, Noise]
    table: pd.DataFrame  # by output and input: sigma, sensitivity, contribution and share
    goals: pd.DataFrame  # by output: within, reach, kept and output_std
    by_row: pd.Series  # the share of fresh draws that meet every goal
    worst: pd.Series  # the same for the worst rows, by position and from more draws
    least_shares: pd.Series  # of the variance, by input: what even the flattest version gives it
    undefined: float  # the share for which the model gave no value

    @property
    def meets(self) -> bool:
        return bool((self.goals["reach"] <= self.goals["within"]).all())

    @property
    def tightest(self) -> str:
        """The output whose goal is the furthest from being met, or the nearest to failing."""
        return (self.goals["reach"] / self.goals["within"]).idxmax()

    @property
    def largest(self) -> Hashable | None:
        """The input that adds most to that output's variance."""
        shares = self.table.loc[self.tightest, "share"]
        return shares.idxmax() if shares.any() else None

    @property
    def exact(self) -> list[Hashable]:
        return [name for name, noise in self.noises.items() if not noise.sigma]

    def worst_rows(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Those of `rows` where the goals fail most, with the share `kept` as a last column."""
        found = rows.iloc[self.worst.index].copy()
        found.insert(found.shape[1], "kept", self.worst.to_numpy(), allow_duplicates=True)
        return found


def draw_up(
    process: Process, simulator: Simulator, noises: Sequence[Noise], within: np.ndarray
) -> Budget:
    slopes, sigma = simulator.slopes(noises), np.array([noise.sigma for noise in noises])
    a, by_version = slopes.mean(axis=0), np.nan_to_num(slopes) * sigma**2
    variances = by_version.mean(axis=0)
    table = pd.DataFrame(
        {
            "sigma": np.tile(sigma, len(a)),
            "sensitivity": np.sqrt(np.where(sigma > 0, a, np.nan)).ravel(),
            "contribution": np.sqrt(variances).ravel(),
            "share": _shares(variances).ravel(),
        },
        pd.MultiIndex.from_product([process.outputs, process.rows], names=["output", "input"]),
    )
    draws = max(2 * DRAWS, LEAST_PER_ROW * len(process.rows))
    moves = np.ma.masked_invalid(simulator.moves(noises, draws, stream=1))
    kept = (np.abs(moves) <= within).filled(False)
    by_row = kept.all(axis=2).mean(axis=0)
    # Among many rows, some look worst by chance. So the suspects are drawn again.
    suspects = np.argsort(by_row, kind="stable")[:SUSPECT_ROWS]
    again = np.abs(simulator.moves(noises, DRAWS // 2, stream=2, rows=suspects)) <= within
    goals = {
        "within": within,
        "reach": simulator.reach(noises),
        "kept": kept.mean(axis=(0, 1)),
        "output_std": np.sqrt(moves.var(axis=0, ddof=1).mean(axis=0)).filled(np.nan),
    }
    return Budget(
        noises=dict(zip(process.rows, noises, strict=True)),
        table=table,
        goals=pd.DataFrame(goals, pd.Index(process.outputs, name="output")),
        by_row=pd.Series(by_row, process.rows.index),
        worst=pd.Series(again.all(axis=2).mean(axis=0), suspects).nsmallest(WORST_ROWS),
        least_shares=pd.Series(_shares(by_version).min(axis=0).max(axis=0), process.rows.columns),
        undefined=float(np.ma.getmaskarray(moves).any(axis=2).mean()),
    )


def _shares(variances: np.ndarray) -> np.ndarray:
    totals = variances.sum(axis=-1, keepdims=True)
    return variances / np.where(totals > 0, totals, 1)
