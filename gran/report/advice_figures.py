"""The figures of a report on a user's table."""

import numpy as np
from matplotlib.figure import Figure

from gran.report import charts, style
from gran.studies.advice.difficulty import Difficulty
from gran.studies.advice.tolerances import Tolerances

MOST_INPUTS = 40


def tolerances(t: Tolerances) -> Figure:
    """The tightest inputs first, relative to their spreads, with the range over refits."""
    rows = t.inputs.nsmallest(MOST_INPUTS, "relative")
    ends = rows[["sigma_min", "sigma", "sigma_max"]].mul(rows["relative"] / rows["sigma"], axis=0)
    long = ends.stack().rename_axis(["input", "end"]).rename("relative").reset_index()
    return charts.dot_chart(
        long, {"relative": "σ / the input's standard deviation"}, "input", log=True
    )


def rows_kept(t: Tolerances) -> Figure:
    figure, (axes,) = style.panels(
        "For each row, how often the promise was kept, worst first", 1, 1, 2.8
    )
    axes.plot(np.linspace(0, 100, len(t.kept)), 100 * np.sort(t.kept), color=style.INK)
    axes.axhline(
        100 * t.request.confidence, color=style.ORANGE, linestyle="--", label="promised on average"
    )
    axes.set(xlabel="rows, worst first (%)", ylabel="draws within the goal (%)")
    axes.legend()
    return figure


def among_problems(d: Difficulty) -> Figure:
    figure, (axes,) = style.panels("This table's GC among those of the paper's problems", 1, 1, 3.4)
    axes.plot(
        d.reference["gc"],
        d.reference["accuracy"],
        "o",
        color=style.GREY,
        label="the paper's problems",
    )
    axes.axvline(d.gc.keep, color=style.ORANGE, linestyle=":", label="this table")
    if e := d.expected:
        axes.errorbar(
            d.gc.keep,
            e.accuracy,
            [[e.accuracy - e.low], [e.high - e.accuracy]],
            fmt="s",
            color=style.ORANGE,
        )
    axes.set(xlabel="GC, twins kept", ylabel="test accuracy")
    axes.legend()
    return figure
