"""An uncertainty budget: what a given error in each input does to the goals."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from gran.tools.tolerances.model import Process
from gran.tools.tolerances.simulation import DRAWS, Noise, Simulator

LEAST_PER_ROW, SUSPECT_ROWS, WORST_ROWS = 200, 40, 5
WHOSE = {"chosen": "the chosen sensors", "current": "your sensors", "allowed": "the tolerances"}
TOGETHER, LEAST_TOGETHER = "(together)", 0.005  # a line of the budget, and the share that earns it


@dataclass(frozen=True, eq=False)
class Budget:
    noises: dict[Hashable, Noise]
    table: pd.DataFrame  # by output and input: sigma, sensitivity, contribution and share
    goals: pd.DataFrame  # by output: within, reach, kept and output_std
    by_row: pd.Series  # the share of fresh draws that meet every goal
    worst: pd.Series  # the same for the worst rows, by position and from more draws
    involved: pd.DataFrame  # the share of each output's variance in which each input has a part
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
        shares = self.involved.loc[self.tightest]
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
    sigma, variances = np.array([noise.sigma for noise in noises]), simulator.variances(noises)
    totals = np.nansum(variances, axis=1, keepdims=True)
    totals[totals <= 0] = 1
    contributions = np.sign(variances) * np.sqrt(np.abs(variances))
    sensitivities = contributions / np.where([*sigma, 0], [*sigma, 0], np.nan)
    if len(process.rows) == 1:
        sensitivities[:, :-1] = _derivatives(simulator, noises)
    columns = [np.tile([*sigma, np.nan], (len(totals), 1)), sensitivities, contributions]
    lines = [process.outputs, [*process.rows, TOGETHER]]
    table = pd.DataFrame(
        np.reshape([*columns, variances / totals], (4, -1)).T,
        pd.MultiIndex.from_product(lines, names=["output", "input"]),
        ["sigma", "sensitivity", "contribution", "share"],
    )
    involved = np.nan_to_num(simulator.slopes(noises)).mean(axis=0) * sigma**2 / totals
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
        table=table[table["sigma"].notna() | (table["share"].abs() >= LEAST_TOGETHER)],
        goals=pd.DataFrame(goals, pd.Index(process.outputs, name="output")),
        by_row=pd.Series(by_row, process.rows.index),
        worst=pd.Series(again.all(axis=2).mean(axis=0), suspects).nsmallest(WORST_ROWS),
        involved=pd.DataFrame(involved.clip(0, 1), process.outputs, process.rows.columns),
        undefined=float(np.ma.getmaskarray(moves).any(axis=2).mean()),
    )


def _derivatives(simulator: Simulator, noises: Sequence[Noise]) -> np.ndarray:
    """At the only row, for one unit of each σ, by central differences of a hundredth of it."""
    (x,), (g,), row = simulator.X, simulator.versions, np.zeros(len(noises), int)
    steps = np.diag([noise.size(value) / 100 for noise, value in zip(noises, x, strict=True)])
    changes = g(x + steps, row) - g(x - steps, row)
    return changes.T * [50 / noise.sigma if noise.sigma else np.nan for noise in noises]
