"""The figures of the thesis's chapter 4."""

from collections.abc import Callable
from math import ceil
from types import SimpleNamespace

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from gran.datasets.measured import Dataset
from gran.report import charts, style

Surface = Callable[[np.ndarray], np.ndarray]  # a function of (rows, 2) inputs
LEAST_CHANGE = 0.01  # per cent; a smaller one is drawn at this
NEW_REPEAT = "a new repeat"


def surface(g: Surface, box: ArrayLike, sample: Dataset) -> Figure:
    alt = f"The surface of {sample.title} over its box, with the sampled points on it"
    figure, (axes,) = style.panels(
        alt, 1, 1, 4.2, subplot_kw={"projection": "3d", "computed_zorder": False}
    )
    grid = np.meshgrid(*(np.linspace(low, high, 60) for low, high in np.asarray(box)))
    heights = g(np.column_stack([axis.ravel() for axis in grid])).reshape(60, 60)
    axes.plot_surface(*grid, heights, cmap="cividis", alpha=0.55, linewidth=0)
    axes.scatter(*sample.X.to_numpy().T, sample.y, s=3, color=style.INK, depthshade=False)
    axes.set(xlabel=style.plain(sample.X.columns[0]), ylabel=style.plain(sample.X.columns[1]))
    axes.set_zlabel(style.plain(sample.title), labelpad=14)
    axes.locator_params(nbins=4)
    axes.tick_params("z", pad=6)
    axes.set_box_aspect((1.3, 1.3, 0.75), zoom=1.0)
    return figure


def scatter(predictions: pd.DataFrame, data: Dataset, *, errors: bool) -> Figure:
    """With `errors`, predicted less observed: a close fit would hide on the diagonal."""
    what = "Errors" if errors else "Predicted"
    alt = f"{what} against observed values for each network, on training and on test rows"
    colours = style.colours(predictions["network"])
    figure, columns = _by_network(alt, len(colours), 2, 4.8)
    ends = predictions["observed"].agg(["min", "max"])
    for column, (network, colour) in zip(columns, colours.items(), strict=True):
        parts = predictions[predictions["network"] == network].groupby("part", sort=False)
        for axes, (part, rows) in zip(column, parts, strict=True):
            heights = rows["predicted"] - rows["observed"] if errors else rows["predicted"]
            axes.plot(ends, [0, 0] if errors else ends, color=style.GREY, linewidth=0.8)
            axes.scatter(rows["observed"], heights, 7, colour, alpha=0.6, lw=0)
            axes.set_title(f"{_label(network)}, {part}")
            axes.locator_params(nbins=4)
    target = style.plain(data.label(data.y.name), 60)
    figure.supxlabel(f"observed {target}")
    figure.supylabel("predicted − observed" if errors else f"predicted {target}")
    return figure


def fit_range(scores: pd.DataFrame) -> Figure:
    """Test R² of every repeat; as 1 − R² on a log axis where the thesis's networks fit closely."""
    colours = style.colours(scores["network"])
    alt = "Test R² of each repeat for each network"
    figure, (axes,) = style.panels(alt, 1, 1, 0.6 + 0.5 * len(colours))
    close = scores.loc[scores["network"].isin(style.NETWORKS), "test"].min() > 0.95
    for y, (network, rows) in enumerate(scores.groupby("network", sort=False)):
        ours, theirs = (1 - rows[c] if close else rows[c] for c in ("test", "thesis_test"))
        ours = ours.replace(0, np.finfo(float).eps)  # an exact fit has no place on a log axis
        axes.plot(ours, [y] * len(ours), "o", color=colours[network], alpha=0.6)
        if theirs.iloc[0] > 0:  # nor has a printed R² of 1
            axes.plot(theirs.iloc[0], y, "|", color=style.INK, markersize=18, markeredgewidth=2)
    axes.set_yticks(range(len(colours)), map(_label, colours))
    axes.set_ylim(len(colours) - 0.4, -0.6)
    axes.set_xlabel("1 − test R² (left is better)" if close else "test R²")
    if close:
        style.log_axis(axes)
    return figure


def sigma(table: pd.DataFrame, data: Dataset) -> Figure:
    """σ* as it is, and beside the function's own σ* or else the input's standard deviation."""
    table = table.assign(input=table["input"].map(data.label))
    figure = charts.dot_chart(
        table,
        {"sigma": "σ*, in the input's unit", "relative": "σ* / the input's standard deviation"},
        "input",
        "network",
    )
    left, right = figure.axes
    _sigma_axis(left, table["sigma"])
    exact = table.query("network == 'true'").set_index(["repeat", "input"])["sigma"]
    if exact.empty:
        _sigma_axis(right, table["relative"])
        return figure
    fitted = table.query("network != 'true'").join(exact.rename("exact"), on=["repeat", "input"])
    right.clear()
    charts.dots(
        right, fitted.eval("error = 100 * (sigma / exact - 1)"), "error", "input", "network"
    )
    right.axvline(0, color=style.INK, linewidth=0.8)
    right.set_xlabel("difference from the function's σ* (%)")
    right.tick_params(labelleft=False)
    return figure


def changes(task: SimpleNamespace, what: str) -> Figure:
    """Tasks 2 and 3: a line for each variant and one for a new repeat, with a dot for each input.

    Every such figure has the same axis, so that tasks and data sets can be compared by eye.
    """
    table = pd.concat([task.moves, task.by_luck.assign(variant=NEW_REPEAT)], ignore_index=True)
    table["change"] = (100 * table["change"]).clip(lower=LEAST_CHANGE)
    lines = [
        (network, variant, rows)
        for network in task.variants["network"].unique()
        for variant, rows in table[table["network"] == network].groupby("variant", sort=False)
    ]
    colours = style.colours(task.networks)
    pair = task.data.X.shape[1] == 2  # two inputs on one budget move by the same factor

    alt = f"How far different {what} move σ*, beside a new repeat, for each network"
    figure, (axes,) = style.panels(alt, 1, 1, 1.0 + 0.21 * len(lines))
    for y, (network, variant, rows) in enumerate(lines):
        furthest = rows.loc[rows["change"].idxmax()]
        dots = [furthest["change"]] if pair else rows["change"]
        look = {"color": colours[network], "marker": style.marker(list(colours).index(network))}
        if variant == NEW_REPEAT:
            look |= {"color": style.GREY, "mfc": "none"}
            axes.axhline(y + 0.5, color=style.PALE, linewidth=0.8)
        else:
            look["label"] = _label(network)
        axes.plot(dots, [y] * len(dots), linestyle="", ms=5.5, alpha=0.8, clip_on=False, **look)
        if not pair:
            name = style.plain(furthest["input"], 16)
            place = {"xytext": (7, 0), "textcoords": "offset points", "va": "center"}
            axes.annotate(name, (furthest["change"], y), fontsize=8, **place)
    axes.set_yticks(range(len(lines)), [_variant(variant) for _, variant, _ in lines])
    axes.set_ylim(max(len(lines), 1) - 0.5, -0.5)
    _change_axis(axes, table["change"])
    series = {line.get_label(): line for line in axes.lines if line.get_label()[0] != "_"}
    if series:
        figure.legend(series.values(), series, loc="outside upper center", ncols=4)
    return figure


def perturbation(table: pd.DataFrame) -> Figure:
    """Task 1, as medians over the networks, which on the left agree by algebra."""
    alt = "The output variance against the size of the disturbance, for the optimum and a control"
    figure, (left, right) = style.panels(alt, 1, 2, 2.5, sharex=True)
    d = np.linspace(0, table["d"].max())
    left.plot(d, 1 + d**2 / 3, color=style.GREY, linewidth=1, label="1 + d²/3")
    right.axhline(1, color=style.GREY, linewidth=1)
    starts = {
        "optimum": {"label": "around σ*", "marker": "o", "color": style.INK},
        "control": {"label": "around the control", "marker": "s", "color": style.ORANGE},
    }
    curves = table.groupby(["start", "kind", "d"])[["mean", "least"]].median()
    for start, look in starts.items():
        hollow = {"mfc": "none", "ms": 9} if start == "control" else {}
        left.plot(curves.loc[start, "as printed"]["mean"], linestyle="", **look, **hollow)
        right.plot(curves.loc[start, "budget kept"]["least"], **look, **hollow)
    left.set(title="the thesis's test: the mean draw", ylabel="relative output variance")
    right.set_title("our test: the best draw on the budget")
    figure.supxlabel("disturbance d")
    style.legend(figure, left)
    return figure


def linearisation(ratios: pd.DataFrame, tolerance: float) -> Figure:
    """A colour for each network, and a kind of line for each distribution of the noise."""
    alt = "The true over the first-order variance against the budget, by network and kind of noise"
    figure, (axes,) = style.panels(alt, 1, 1, 3.2)
    colours = style.colours(ratios["network"])
    dashes = dict(zip(ratios["distribution"].unique(), style.DASHES, strict=False))
    for (network, noise), curve in ratios.groupby(["network", "distribution"], sort=False):
        look = {"color": colours[network], "linestyle": dashes[noise], "linewidth": 1.3}
        axes.plot(curve["epsilon"], curve["ratio"], **look)
    axes.axhspan(1 - tolerance, 1 + tolerance, color="#EEEEEE", zorder=0)
    axes.axvline(ratios["epsilon"][ratios["chosen"]].iloc[0], color=style.INK, linewidth=0.8)
    axes.set(xlabel="budget ε", ylabel="true / first-order variance", ylim=(0.25, 4))
    style.log_axis(axes, "y")
    axes.set_yticks([0.25, 0.5, 1, 2, 4])
    key = [Line2D([], [], color=colour, label=_label(one)) for one, colour in colours.items()]
    for noise, dash in dashes.items():
        key.append(Line2D([], [], color=style.GREY, ls=dash, label=f"{style.name(noise)} noise"))
    figure.legend(handles=key, loc="outside right upper")
    return figure


def _by_network(alt: str, networks: int, rows: int, height: float) -> tuple[Figure, np.ndarray]:
    """For each network a column of `rows` panels. Three columns fit across the page."""
    bands = ceil(networks / 3)
    figure, panels = style.panels(alt, bands * rows, 3, bands * height, sharex=True, sharey=True)
    columns = panels.reshape(bands, rows, 3).swapaxes(1, 2).reshape(-1, rows)
    for axes in columns[networks:].flat:
        axes.set_visible(False)
    for column in columns:
        column[-1].tick_params(labelbottom=True)
    return figure, columns[:networks]


def _label(network: str) -> str:
    return style.plain(style.network(network), 20)


def _variant(variant: str) -> str:
    if variant in ("test", "combined"):
        return f"{variant} rows"
    if variant == "1":
        return "1 unit"
    return f"{variant} units" if str(variant)[0].isdigit() else variant


def _change_axis(axes: Axes, changes: pd.Series) -> None:
    """Up to 1,000 %, and further only if a change and its label need the room."""
    axes.set(xscale="log", xlim=(LEAST_CHANGE, max([1000, *(4 * changes)])))
    axes.xaxis.set_major_formatter(lambda x, _: f"≤ {x:g}" if x < 2 * LEAST_CHANGE else f"{x:,g}")
    axes.set_xlabel("change in σ* (%); 100 % is a doubling or a halving")
    axes.grid(axis="x")


def _sigma_axis(axes: Axes, values: pd.Series) -> None:
    if values.max() > 10 * values.min():
        style.log_axis(axes)
    else:
        axes.set_xlim(0, 1.1 * values.max())
        axes.locator_params("x", nbins=3)
