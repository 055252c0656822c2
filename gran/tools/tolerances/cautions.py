"""Reasons to doubt that tolerances hold on the real process."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from gran.granularity.granules import unit_granule
from gran.granularity.sensitivity import collinearity_warning
from gran.tables.inputs import design_matrix, filled
from gran.tables.order import on_stretches
from gran.text import listed, number, percent
from gran.tools.tolerances.budget import WHOSE, Budget
from gran.tools.tolerances.model import Process
from gran.tools.tolerances.recorded_error import possible_understatement
from gran.tools.tolerances.request import Request
from gran.tools.tolerances.simulation import Noise

FEW_ROWS, POOR_R2 = 50, 0.7
MOST_UNDERSTATEMENT = 1.1  # takes a 95 % promise to 92.5 %
RANGE_SLACK = 0.05  # of the range; half the noise on an end row always leaves the range itself
# Noise beyond a limit matters if there is very much of it, or if this much of an output's variance
# rests on it.
MUCH_BEYOND, RESTS_ON_IT = 0.25, 0.04


def of_answer(
    request: Request,
    process: Process,
    table: pd.DataFrame,
    budgets: Mapping[str, Budget],
    recorded: pd.Series,
    kept_when_rounded: float | None,
) -> list[str]:
    """The gravest come first. `budgets` begin with the one that is recommended."""
    varied, found = list(process.rows), list[str | None]()
    if (X := process.X) is not None:
        undeclared = recorded.isna().to_numpy()
        found += _about_the_fit(request, process, X, next(iter(budgets.values())), undeclared)
    if fitted := process.from_fit and not request.gives_ranges:
        others = filled(design_matrix(table.drop(columns=varied)))
        found.append(collinearity_warning(np.hstack([filled(table[varied]), others]), varied))
    if jumps := [
        f"{k} (±{r / 2:.2g})" for k, r in zip(varied, process.resolutions, strict=True) if r
    ]:
        found.append(
            f"Some rows lie exactly on a jump of the output in {listed(jumps)}. Such values are "
            "taken as rounded, and spread by that much. Close to a jump, no tolerance is enough."
        )
    if kept_when_rounded is not None and kept_when_rounded < request.confidence:
        found.append(
            f"Really rounded to these steps, only {percent(kept_when_rounded, 1)} of the rows meet "
            "the goal, and steps half as large do not pass either."
        )
    for whose, budget in budgets.items():
        found += _about_the_noise(request, table, budget, WHOSE[whose], fitted=fitted)
    return [warning for warning in found if warning]


def _about_the_fit(
    request: Request, process: Process, X: np.ndarray, budget: Budget, undeclared: np.ndarray
) -> Iterator[str]:
    """`X` is what the fit saw, and `undeclared` marks inputs of unknown logging error."""
    varied = len(undeclared)
    sigma = [
        np.sqrt(np.mean(np.square(n.size(process.rows[k].to_numpy()))))
        for k, n in budget.noises.items()
    ]
    for name, surrogate in process.surrogates.items():
        if not surrogate.r2_test >= POOR_R2:
            yield (
                f"The model of {name} is too poor to trust: held-out R² is "
                f"{number(surrogate.r2_test, 2)}. The tolerances describe this model, and may say "
                "little about the real process."
                + ("" if process.trusted else " No sensor is judged or recommended by it.")
            )
        if surrogate.r2_test < surrogate.r2_at_random:
            scores = (number(r2, 2) for r2 in (surrogate.r2_at_random, surrogate.r2_test))
            yield on_stretches(f"R² for {name}", *scores)
        if len(wild := process.rows.index[surrogate.wild]):
            yield (
                f"The value of {name} is far from what the other rows predict on "
                f"{'line' if wild.name == 'line' else 'row'}{'s' * (len(wild) > 1)} "
                f"{listed(map(str, wild.sort_values()))}, which the fit ignores. Check for a slip, "
                f"or name the target in {request.spell('keep')}."
            )
        pad = (0, X.shape[1] - varied)
        factor = possible_understatement(
            X, surrogate.slopes, surrogate.error**2, np.pad(sigma, pad), np.pad(undeclared, pad)
        )
        if factor > MOST_UNDERSTATEMENT:
            yield (
                f"The inputs are correlated, and part of {name} is unexplained. If they were "
                "logged with error, their slopes are too flat, and noise may move it "
                f"{number(factor, 2)} times as far as promised, or more. Declare each input's "
                f"logging error with {request.spell('recorded')}, as 0 if it has none."
            )
    if (rows := surrogate.distinct_rows) < FEW_ROWS:
        kind = "different rows" if rows < len(X) else "rows"
        yield f"With only {rows} {kind}, both R² and the tolerances are rough."


def _about_the_noise(
    request: Request, rows: pd.DataFrame, budget: Budget, whose: str, *, fitted: bool
) -> Iterator[str]:
    """Where the noise takes the inputs. Only a `fitted` model is unknown beyond its rows."""
    if budget.undefined > 0.001:
        yield (
            f"With {whose}, the model has no value for {percent(budget.undefined, 1)} of the "
            "draws. They count as missing the goal."
        )
    shares = budget.involved.max()
    for name, noise in budget.noises.items():
        x = rows[name].dropna()
        if not noise.sigma:
            continue
        if x.min() > 0 and _crosses_zero(x, below := _beyond(noise, x, 0, np.inf), shares[name]):
            warning = (
                f"With {whose}, noise takes {name} below zero in {percent(below, 1)} of draws, "
                "though it is always positive."
            )
            if not noise.of_reading:
                relative = request.spell("relative")
                warning += f" If its error grows with the reading, use {relative} or a σ in %."
            yield warning
        slack = RANGE_SLACK * (x.max() - x.min())
        outside = _beyond(noise, x, x.min() - slack, x.max() + slack)
        if fitted and slack and (outside > MUCH_BEYOND or outside * shares[name] > RESTS_ON_IT):
            yield (
                f"With {whose}, noise takes {name} well outside its range in the rows in "
                f"{percent(outside)} of draws. The model is a guess there."
            )


def _crosses_zero(x: pd.Series, below: float, share: float) -> bool:
    if below > MUCH_BEYOND or below * share > RESTS_ON_IT:
        return True
    # A skewed input crowds towards zero, where effects such as a logarithm's are steepest.
    return below > 0.005 and share > RESTS_ON_IT and x.skew() > 1


def _beyond(noise: Noise, x: pd.Series, low: float, high: float) -> float:
    """The share of draws that fall outside these limits."""
    granule, sizes = unit_granule(noise.distribution), noise.size(x.to_numpy())
    return float(np.mean(granule.cdf((low - x) / sizes) + granule.sf((high - x) / sizes)))
