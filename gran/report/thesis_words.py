"""Sentences on the thesis's experiments, each chosen by what the run found."""

import numpy as np
import pandas as pd

from gran.report import page, style
from gran.text import listed, number

IN_A_SENTENCE = {
    "mlp1": "the one-layer perceptron",
    "mlp2": "the two-layer perceptron",
    "rbf": "the RBF network",
}


def say_doubtful(doubtful: pd.DataFrame) -> None:
    which = listed(
        f"{style.name(poor.network)}, repeat {poor.repeat + 1} (R² {number(poor.train, 4)})"
        for poor in doubtful.itertuples()
    )
    if len(doubtful) == 1:
        finding = (
            "One training ended with a fit that is poor, or far worse than that network's "
            f"usual one: {which}. We do not drop it, since that would flatter the method."
        )
    else:
        finding = (
            "Some trainings ended with a fit that is poor, or far worse than that network's "
            f"usual one: {which}. We do not drop them, since that would flatter the method."
        )
    page.say(f"{finding} More units, starts or epochs may help.", box="note")


def say_moves(change: str, moves: pd.DataFrame) -> None:
    """Quotes what `thesis_figures.changes` draws: its marks, and its bars."""
    marks = moves.loc[~moves["luck"], "change"]
    bars = moves[moves["luck"]].groupby(["network", "input"])["change"].median()
    if marks.empty:
        page.say(f"Here {change} does not move σ* at all.")
        return
    largest = moves.loc[marks.idxmax()]
    where = IN_A_SENTENCE[largest["network"]]
    if moves["input"].nunique() == 2:
        where += "; two inputs on one budget always move by the same factor"
    else:
        where = f"{largest['input']} in {where}"
    moved = (
        f"Over all the marks, {change} moves σ* by a median of {per_cent(marks.median())}. The "
        f"largest move is {per_cent(marks.max())}, for {where}."
    )
    if bars.empty:
        page.say(moved)
        return
    if marks.median() > 1.5 * bars.median():
        weight = "more than"
    elif marks.median() < bars.median() / 1.5:
        weight = "less than"
    else:
        weight = "about as much as"
    page.say(
        f"{moved} Merely repeating the experiment, with other rows and another random start, "
        f"moves σ* by a median of {per_cent(bars.median())}. So this change typically matters "
        f"{weight} luck does."
    )


def first_order_finding(errors: pd.Series, ratios: pd.DataFrame, tolerance: float) -> str:
    if not np.isfinite(errors).all():
        return (
            f"For {networks(errors[~np.isfinite(errors)].index)}, the first-order variance "
            "cannot be checked: on the rows sampled it is zero, or beyond floating point."
        )
    worst = per_cent(errors.max())
    if errors.max() <= tolerance:
        return (
            "At this chapter's ε the first-order variance holds for every network: "
            f"its worst error is {worst}."
        )
    if _lost_in_rounding(ratios, tolerance):
        return (
            "At this chapter's ε the granules are so small that rounding swamps them, and the "
            "check says nothing. With wider ones the first-order variance is inside the band."
        )
    return (
        "At this chapter's ε the first-order variance fails for "
        f"{networks(errors[errors > tolerance].index)}: its worst error is {worst}."
    )


def _lost_in_rounding(ratios: pd.DataFrame, tolerance: float) -> bool:
    """A tangent plane improves as granules shrink. If wider ones pass, it is not to blame."""
    scan = ratios[~ratios["chosen"]]
    narrowest = scan.loc[scan.groupby(["network", "distribution"])["epsilon"].idxmin()]
    chosen = ratios.loc[ratios["chosen"], "epsilon"].iloc[0]
    passes = (narrowest["ratio"] - 1).abs() <= tolerance
    return bool(passes.all() and chosen < narrowest["epsilon"].min())


def networks(index: pd.Index) -> str:
    named = [IN_A_SENTENCE[network] for network in index.unique("network")]
    return "every network" if len(named) == len(IN_A_SENTENCE) else listed(named)


def per_cent(share: float) -> str:
    """Two digits, so that a small share does not read as none."""
    return f"{number(100 * share, 2)}\N{NO-BREAK SPACE}%"
