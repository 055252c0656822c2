"""The few kinds of chart that most chapters need."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gran.report import style


def dots(
    axes: Axes,
    table: pd.DataFrame,
    value: str,
    row: str,
    series: str | None = None,
    colour: str | None = None,
) -> None:
    """For each `row` and `series`, a mark at the median of `value` and a bar over its range."""
    rows = table[row].unique()
    groups = list(table.groupby(series, sort=False)) if series else [("", table)]
    colours = style.colours(key for key, _ in groups)
    step = min(0.2, 0.75 / len(groups))
    for k, (key, group) in enumerate(groups):
        values = group.groupby(row)[value].agg(["min", "median", "max"]).reindex(rows)
        y = np.arange(len(rows)) + step * (k - (len(groups) - 1) / 2)
        ink = colour or colours[key]
        axes.hlines(y, values["min"], values["max"], ink, linewidth=1)
        axes.plot(values["median"], y, style.marker(k), color=ink, label=_label(series, key))
    name_rows(axes, rows)


def name_rows(axes: Axes, rows: Sequence[Any]) -> None:
    """Label the heights 0, 1, … from the top down, and shade every other one."""
    axes.set_yticks(range(len(rows)), [style.plain(name) for name in rows])
    axes.set_ylim(len(rows) - 0.5, -0.5)
    for band in range(0, len(rows), 2):
        axes.axhspan(band - 0.5, band + 0.5, color="#F4F4F4", zorder=0, linewidth=0)


def dot_chart(
    table: pd.DataFrame,
    values: Mapping[str, str],
    row: str,
    series: str | None = None,
    *,
    log: bool = False,
    mark: float | None = None,
) -> Figure:
    """A panel of `dots` for each column in `values`, which also holds its axis label."""
    alt = f"Dot chart by {row.replace('_', ' ')} of " + " and of ".join(values.values())
    per_row = 0.2 + 0.06 * (table[series].nunique() if series else 1)
    figure, panels = style.panels(
        alt, 1, len(values), 1.3 + per_row * table[row].nunique(), sharey=True
    )
    for axes, (value, label) in zip(panels, values.items(), strict=True):
        dots(axes, table, value, row, series)
        axes.set_xlabel(label)
        if mark is not None:
            axes.axvline(mark, color=style.GREY, linestyle="--", linewidth=1)
        if log:
            style.log_axis(axes)
    if series:
        style.legend(figure, panels[0])
    return figure


def interval_chart(
    table: pd.DataFrame,
    label: str,
    row: str,
    series: str | None = None,
    *,
    log: bool = False,
    mark: float | None = None,
) -> Figure:
    """`dot_chart` for a table of `estimate`, `low` and `high`."""
    ends = table.melt([row, series] if series else [row], ["estimate", "low", "high"])
    return dot_chart(ends, {"value": label}, row, series, log=log, mark=mark)


def curves(
    table: pd.DataFrame,
    x: tuple[str, str],
    y: tuple[str, str],
    series: str,
    panel: str | None = None,
    *,
    log: str = "",
    marks: Sequence[float] = (),
) -> Figure:
    """Median curves. `x` and `y` are (column, axis label); `marks` are horizontal guides."""
    groups = list(table.groupby(panel, sort=False)) if panel else [("", table)]
    alt = f"Curves of {y[1]} against {x[1]}" + (f", a panel for each {panel}" if panel else "")
    figure, panels = style.grid(alt, len(groups), 3, 2.1)
    colours = style.colours(table[series])
    for axes, (title, group) in zip(panels, groups, strict=True):
        for k, (key, curve) in enumerate(group.groupby(series, sort=False)):
            points = curve.groupby(x[0])[y[0]].median()
            look = {"color": colours[key], "linestyle": style.DASHES[k % 4]}
            marker = style.marker(k) if len(points) < 16 else ""
            axes.plot(points, marker=marker, markersize=3.5, label=_label(series, key), **look)
        for mark in marks:
            axes.axhline(mark, color=style.PALE, zorder=0)
        axes.set_title(style.name(title))
        axes.locator_params("x", integer=table[x[0]].dtype.kind == "i")
    for axes in panels:
        for which in log:
            style.log_axis(axes, which)
    figure.supxlabel(x[1])
    figure.supylabel(y[1])
    style.legend(figure, panels[0])
    return figure


def _label(series: str | None, key: Any) -> str:
    """A network's name may be a user's text."""
    return style.plain(style.network(key)) if series == "network" else style.name(key)
