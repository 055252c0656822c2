"""The figures of Part II."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from gran.report import charts, style
from gran.text import number


def against_gc(table: pd.DataFrame, lines: pd.DataFrame, y: str, label: str) -> Figure:
    """A panel for each row of `lines`: the problems, named, and the line through them."""
    alt = f"Scatter plots of {label} against GC, each with a fitted line"
    figure, panels = style.panels(
        alt, len(lines), 1, 0.6 + 2.5 * len(lines), sharex=True, sharey=True
    )
    for axes, (x, line) in zip(panels, lines.iterrows(), strict=True):
        ends = table[x].agg(["min", "max"])
        axes.plot(ends, line["intercept"] + line["slope"] * ends, color=style.ORANGE)
        axes.plot(table[x], table[y], "o", color=style.INK, markersize=4)
        title = f"{style.name(x)}: r = {number(line['r'], 2)}, residual {number(line['residual'])}"
        axes.set(title=title, ylabel=label)
        axes.margins(0.07, 0.14)
    panels[-1].set_xlabel("generalization complexity (GC)")
    figure.draw_without_rendering()
    for axes, x in zip(panels, lines.index, strict=True):
        charts.label_points(axes, table[[x, y]])
    return figure


def accuracy_by_size(scores: pd.DataFrame, table: pd.DataFrame) -> Figure:
    alt = "Test accuracy against hidden units for each problem, with its majority-class baseline"
    rows = -(-len(scores) // 4)
    figure, panels = style.panels(alt, rows, 4, 0.6 + 1.4 * rows, sharex=True)
    for axes, (name, curve) in zip(panels, scores.iterrows(), strict=False):
        axes.plot(curve, color=style.INK, linewidth=1.2)
        axes.axhline(1 - table.loc[name, "minority"], color=style.ORANGE, linestyle="--")
        axes.plot(size := table.loc[name, "size"], curve[size], "o", color=style.INK)
        axes.set_title(f"{name}, {table.loc[name, 'source']}", size=9)
        axes.locator_params("y", nbins=3)
        axes.tick_params(labelsize=8)
        axes.margins(y=0.15)
    for axes in panels[len(scores) :]:
        axes.set_visible(False)
    figure.supxlabel("hidden units", fontsize="medium")
    figure.supylabel("test accuracy", fontsize="medium")
    return figure


def cuts(
    values: pd.DataFrame, found: Mapping[str, np.ndarray], scores: pd.DataFrame, label: str
) -> Figure:
    """One input's histogram by class under each discretiser's cuts, and CAIM's score below."""
    alt = "Histograms of one input by class, with each discretiser's cuts and CAIM's score curve"
    figure, panels = style.panels(alt, len(found) + 1, 1, 6, sharex=True)
    bins = np.histogram_bin_edges(values["x"], 40)
    for axes, (name, edges) in zip(panels, found.items(), strict=False):
        for colour, (group, rows) in zip(
            (style.SKY, style.ORANGE), values.groupby("class"), strict=True
        ):
            axes.hist(rows["x"], bins, color=colour, alpha=0.65, label=group)
        for edge in edges:
            axes.axvline(edge, color=style.INK)
        axes.set(title=name, ylabel="rows")
    panels[-1].plot(scores["cut"], scores["score"], color=style.INK)
    panels[-1].plot(*scores.loc[scores["score"].idxmax(), ["cut", "score"]], "o", color=style.INK)
    panels[-1].set(title="CAIM's score for each candidate cut", xlabel=label, ylabel="score")
    style.legend(figure, panels[0])
    return figure


def borders(points: pd.DataFrame, titles: Mapping[str, str]) -> Figure:
    """Labelled points, each joined to its nearest neighbour if that has the other label."""
    alt = "Two-class patterns, with lines between nearest neighbours of opposite class"
    figure, panels = style.panels(alt, 1, len(titles), 2.8)
    for axes, (pattern, rows) in zip(panels, points.groupby("pattern", sort=False), strict=True):
        axes.scatter(
            rows["x1"], rows["x2"], 9, np.where(rows["class"], style.ORANGE, style.SKY), lw=0
        )
        pairs = rows.loc[rows["opposed"], ["x1", "x2", "near_x1", "near_x2"]].to_numpy()
        axes.add_collection(LineCollection(list(pairs.reshape(-1, 2, 2)), color=style.INK))
        axes.set(title=titles[pattern], xlabel="x1", xticks=[], yticks=[], aspect="equal")
    panels[0].set_ylabel("x2")
    return figure


def inversion(points: pd.DataFrame, edges: list[np.ndarray], widths: pd.DataFrame) -> Figure:
    """An easy table under its cuts, and both rules' GC as such a table gets more inputs."""
    alt = (
        "Two separate clusters under CAIM's cuts, and GC by both rules against the number of inputs"
    )
    figure, (left, right) = style.panels(alt, 1, 2, 3.1)
    left.scatter(
        points["x1"], points["x2"], 7, np.where(points["class"], style.ORANGE, style.SKY), lw=0
    )
    for draw, positions in zip((left.axvline, left.axhline), edges, strict=True):
        for position in positions:
            draw(position, color=style.INK, linewidth=1)
    left.set(xlabel="x1", ylabel="x2", title="each class fills one cell")
    right.plot(widths["inputs"], widths["skip"], "o-", color=style.INK, label="the paper's rule")
    right.plot(widths["inputs"], widths["keep"], "s--", color=style.PURPLE, label="twins kept")
    right.set(
        xlabel="inputs (all but one are noise)", ylabel="GC", title="one input decides the class"
    )
    right.locator_params("x", integer=True)
    right.legend()
    return figure


def cloud(table: pd.DataFrame, x: tuple[str, str], y: tuple[str, str], series: str) -> Figure:
    """A scatter plot with a shape for each series. `x` and `y` are (column, axis label)."""
    figure, (axes,) = style.panels(f"Scatter plot of {y[1]} against {x[1]}", 1, 1, 3.4)
    for k, (name, rows) in enumerate(table.groupby(series, sort=False)):
        axes.plot(rows[x[0]], rows[y[0]], style.MARKERS[k], color=style.SERIES[k], label=name)
    axes.set(xlabel=x[1], ylabel=y[1])
    style.legend(figure, axes)
    return figure
