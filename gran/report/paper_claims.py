"""The criteria of book/claims.yml for the paper, as code."""

import pandas as pd

from gran.report.style import name
from gran.report.verdicts import Verdict, judge
from gran.studies.paper.problems import PAPER, matches, published
from gran.studies.paper.readings import PRINTED
from gran.text import listed, number

GC = [f"gc_{discretizer}" for discretizer in PAPER]


def boolean(r: float) -> dict[str, Verdict]:
    return {"paper-boolean": judge(r <= -0.8, f"r = {number(r, 2)}")}


def table_one(ours: pd.DataFrame, readings: pd.DataFrame) -> dict[str, Verdict]:
    theirs = published().loc[ours.index]
    literal = readings[readings["reading"].isin(PRINTED)]
    errors = literal.groupby("reading")["error"].mean()
    literal = literal[literal["reading"] == errors.idxmin()].set_index(["problem", "discretizer"])
    by_column = ours[["gc_ew3_column", "gc_ew5_column"]].set_axis(GC[1:], axis=1)
    alike = ours[GC].max(axis=1) - ours[GC].min(axis=1) <= 0.05
    unbalanced = ours[ours["minority"] < 0.1]
    return {
        "paper-table-values": judge(matches(ours[GC], theirs[GC]).stack()),
        "paper-caim-inputs": judge(ours["caim_inputs"] == theirs["caim_inputs"]),
        "paper-class-shares": judge((ours["percent_1"] - theirs["percent_1"]).abs() <= 0.5),
        "paper-printed-formula": judge(
            literal["match"], f"The mean error is {number(errors.min(), 2)}"
        ),
        "paper-column-ranges": judge(matches(by_column, theirs[GC[1:]]).stack()),
        "paper-discretisers-alike": judge(
            alike.mean() >= 0.8, f"They do on {alike.sum()} of {len(alike)}"
        ),
        "paper-unbalanced": judge(unbalanced[GC[1:]].min(axis=1) >= 1.25 * unbalanced["gc_caim"]),
    }


def figures(accuracy: pd.DataFrame, size: pd.DataFrame, lost: pd.Series) -> dict[str, Verdict]:
    """From the lines of Figures 1 and 2, and the accuracy lost at the size on CAIM's line."""
    ratio, small = accuracy["residual"].max() / accuracy["residual"].min(), lost <= 0.01

    def caim_best(residuals: pd.Series) -> Verdict:
        return judge(residuals[GC[1:]] > residuals["gc_caim"], f"Residuals: {_each(residuals)}")

    return {
        "paper-accuracy-line": judge(accuracy["r"] <= -0.8, f"r is {_each(accuracy['r'])}"),
        "paper-caim-accuracy": caim_best(accuracy["residual"]),
        "paper-small-differences": judge(ratio <= 1.25, f"The ratio is {number(ratio)}"),
        "paper-caim-size": caim_best(size["residual"]),
        "paper-line-size-suffices": judge(
            small.mean() > 0.5, f"It does on {small.sum()} of {len(small)}"
        ),
    }


def trust(slopes: pd.DataFrame, errors: pd.Series) -> dict[str, Verdict]:
    """From the intervals of Figure 2's slopes, and each predictor's error on held-out sources."""
    rivals = errors[["minority share", "1-NN error", "logistic regression's error"]]
    measured = f"GC's error is {number(errors['gc_caim'])}, against {_each(rivals)}"
    return {
        "paper-larger-networks": judge(
            slopes["low"] > 0, f"The intervals start at {_each(slopes['low'])}"
        ),
        "paper-predicts-accuracy": judge(rivals > errors["gc_caim"], measured),
    }


def size_rule(lost: float, edge: pd.Series) -> dict[str, Verdict]:
    """From the points lost to a full search, and the interval of those gained on a constant."""
    cases = {"against the full search": lost <= 1, "against a constant size": edge["low"] > 0}
    measured = (
        f"It loses {number(lost, 2)} points to the search, and gains {number(edge['low'], 2)} "
        f"to {number(edge['high'], 2)} on a constant"
    )
    return {"paper-size-selection": judge(cases, measured)}


def _each(values: pd.Series) -> str:
    return listed(f"{number(value)} ({name(key)})" for key, value in values.items())
