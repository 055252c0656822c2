"""The figures of the article and the front page, drawn from the chapters' CSV files.

A page asks for one with the directive `drawing`. `FIGURES` names the files that each is given.
"""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patches import Ellipse
from matplotlib.ticker import PercentFormatter
from scipy.spatial import KDTree

from gran.report import charts, style


def idea() -> Figure:
    """An illustration: one wavy function, as a number and as a label."""

    def wave(x1: np.ndarray, x2: np.ndarray) -> np.ndarray:
        return x1 + 0.16 * np.sin(3 * x2)

    alt = "Error clouds on a function's contour lines, and neighbours across a class boundary"
    figure, (left, right) = style.panels(alt, 1, 2, 3.6)
    grid = np.meshgrid(*[np.linspace(-1, 1, 100)] * 2)
    lines = {"colors": "#BBBBBB", "linewidths": 0.7, "linestyles": "-"}
    left.contour(*grid, wave(*grid), 22, **lines)
    clouds = {"equal errors": (-0.45, 0.56, style.INK), "best share": (0.45, 0.32, style.RED)}
    for name, (x1, width, colour) in clouds.items():
        size = width, 0.56**2 / width  # of equal area
        left.add_patch(Ellipse((x1, 0.42), *size, color=colour, alpha=0.3, zorder=3))
        left.text(x1, -0.25, name, color=colour, ha="center", backgroundcolor="white")
    left.set_title("The thesis: how far does the number move?")

    points = np.random.default_rng(0).uniform(-1, 1, (160, 2))
    borders = [-0.55, 0, 0.55]
    label = np.digitize(wave(*points.T), borders) % 2 == 1
    nearest = KDTree(points).query(points, 2)[1][:, 1]
    opposed = label != label[nearest]
    right.contour(*grid, wave(*grid), borders, **lines)
    right.scatter(*points.T, 16, np.where(label, style.ORANGE, style.SKY), linewidth=0, zorder=3)
    pairs = np.stack([points, points[nearest]], axis=1)[opposed]
    right.add_collection(LineCollection(pairs, color=style.INK, linewidth=2.5))
    right.set_title("The paper: how often does the label change?")
    for axes in (left, right):
        axes.set(xlabel="input 1", ylabel="input 2", xticks=[], yticks=[], aspect="equal")
    return figure


def units(ranks: pd.DataFrame) -> Figure:
    alt = "The ranking of a car's seven inputs by σ*, with its weight in pounds and in tons"
    figure, (axes,) = style.panels(alt, 1, 1, 2.9)
    for name, (pounds, tons, unit_free) in ranks.set_index("input").iterrows():
        colour = style.RED if name == "weight" else style.GREY
        axes.plot([pounds, tons], "o-", color=colour, linewidth=2.5 if name == "weight" else 1)
        axes.plot(2, unit_free, "o", color=colour)
        look = {"color": style.RED if name == "weight" else style.INK, "va": "center"}
        axes.text(-0.06, pounds, name, ha="right", **look)
        axes.text(1.06, tons, name, **look)
        axes.text(2.06, unit_free, name, **look)
    columns = ["σ*, weight in pounds", "σ*, weight in tons", "σ* free of units"]
    axes.set_xticks([-0.15, 1.15, 2.25], columns, weight="bold")
    axes.set_yticks([1, len(ranks)], ["may be\nroughest", "must be\nfinest"])
    axes.set(xlim=(-0.65, 2.65), ylim=(len(ranks) + 0.5, 0.5))
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.spines[:].set_visible(False)
    return figure


def gains(table: pd.DataFrame) -> Figure:
    alt = "The gain from σ* on six data sets: as promised, and as judged on other rows"
    figure, (axes,) = style.panels(alt, 1, 1, 3.1)
    table = _judged_gains(axes, table)
    rows = np.arange(len(table))
    axes.plot(table["own"], rows - 0.27, "v", color=style.ORANGE, label="promised by the network")
    axes.plot(table["shuffled"], rows - 0.27, "x", color=style.GREY, label="shuffled (control)")
    style.legend(figure, axes)
    return figure


def band(problems: pd.DataFrame) -> Figure:
    alt = "A network's accuracy against GC, inside the band that a theorem allows"
    figure, (axes,) = style.panels(alt, 1, 1, 3.7)
    _band(axes, problems)
    axes.legend(loc="lower left")
    return figure


def ties(problems: pd.DataFrame) -> Figure:
    alt = "Easy problems have more ties for the best size, and the ties alone draw a rising line"
    figure, (left, right) = style.panels(alt, 1, 2, 3.2, sharex=True, sharey=True)
    problems = problems[problems["reading"] == problems["reading"].iloc[0]]
    gc, ends = problems["gc_caim"], problems["gc_caim"].agg(["min", "max"])
    left.plot(gc, problems["tied"], "o", color=style.GREY, alpha=0.7, markeredgewidth=0)
    left.set(title="Easy problems have more ties", xlabel="GC", ylabel="sizes that tie for the top")
    right.plot(gc, problems["best"], "o", color=style.GREY, alpha=0.7, markeredgewidth=0)
    lines = {"best": ("as trained", style.INK, "-"), "by chance": ("ties alone", style.RED, "--")}
    for column, (label, colour, dash) in lines.items():
        line = np.polynomial.Polynomial.fit(gc, problems[column], 1)
        right.plot(ends, line(ends), dash, color=colour, linewidth=2, label=label)
    right.set(title="So their “best” networks are smaller", xlabel="GC", ylabel="best size")
    right.tick_params(labelleft=True)
    figure.legend(loc="outside upper right", ncols=2)
    return figure


def headline(table: pd.DataFrame, problems: pd.DataFrame) -> Figure:
    alt = "The gain from the thesis's formula on six data sets, and accuracy falling as GC rises"
    figure, (left, right) = style.panels(alt, 1, 2, 3)
    _judged_gains(left, table)
    left.set_title("What the thesis's formula gains")
    _band(right, problems)
    right.set_title("What the paper's GC predicts")
    return figure


def _judged_gains(axes: Axes, table: pd.DataFrame) -> pd.DataFrame:
    """Returns the table in the order of the rows drawn."""
    table = table.sort_values("least", ascending=False)
    rows = np.arange(len(table))
    axes.hlines(rows, table["least"], table["most"], style.BLUE, linewidth=2)
    axes.plot(table["held_out"], rows, "o", color=style.BLUE, label="judged on other rows")
    axes.axvline(1, color=style.INK, linestyle="--", linewidth=1)
    charts.name_rows(axes, [style.name(name) for name in table["dataset"]])
    style.log_axis(axes)
    axes.set_xlabel("gain: the output's variance is divided by")
    return table


def _band(axes: Axes, problems: pd.DataFrame) -> None:
    problems = problems.query("classes == 2")
    gc = np.linspace(0, min(0.5, 1.05 * problems["gc"].max()), 100)
    best = (1 + np.sqrt(1 - 2 * gc)) / 2
    axes.fill_between(gc, 1 - gc, best, color=style.SKY, alpha=0.35, lw=0, label="the band")
    own = problems["published_gc"].notna()
    axes.plot("gc", "accuracy", "o", data=problems[own], color=style.INK, label="the paper's")
    look = {"color": style.INK, "markerfacecolor": "white", "label": "other tables"}
    axes.plot("gc", "accuracy", "s", data=problems[~own], **look)
    axes.set(xlabel="GC", ylabel="test accuracy")
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))


FIGURES = {
    "idea": (idea, []),
    "units": (units, ["auto_mpg-ranks.csv"]),
    "gains": (gains, ["gains.csv"]),
    "band": (band, ["why-band.csv"]),
    "ties": (ties, ["ties.csv"]),
    "headline": (headline, ["gains.csv", "why-band.csv"]),
}
