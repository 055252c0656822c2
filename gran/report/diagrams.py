"""Pictures that explain: networks, granules, and a Boolean cube."""

from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise, product

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Ellipse

from gran.report import style


def network(alt: str, layers: Mapping[str, Sequence[str]], weights: Sequence[str] = ()) -> Figure:
    """Fully connected `layers`, each a title and its units' labels; "…" stands for more units.

    `weights` names one connection between each pair of layers.
    """
    figure, (axes,) = style.panels(alt, 1, 1, 3.3)
    units = []
    for x, (title, labels) in enumerate(layers.items()):
        ys = (len(labels) - 1) / 2 - np.arange(len(labels))
        hidden = 0 < x < len(layers) - 1
        units.append([(x, y) for y, label in zip(ys, labels, strict=True) if label != "…"])
        axes.scatter(
            *np.transpose(units[-1]),
            800,
            "#DCEEF9" if hidden else "white",
            edgecolors=style.INK,
            zorder=3,
        )
        for y, label in zip(ys, labels, strict=True):
            axes.text(x, y, "⋮" if label == "…" else label, ha="center", va="center", zorder=4)
        axes.text(x, 2.65, title, ha="center")
    for k, (left, right) in enumerate(pairwise(units)):
        for ends in product(left, right):
            axes.plot(*np.transpose(ends), color="#C4C4C4", linewidth=0.8)
        if weights:
            named = np.array([left[1], right[min(1, len(right) - 1)]])
            axes.plot(*named.T, color=style.INK, linewidth=1.8)
            axes.text(
                *named.mean(axis=0),
                weights[k],
                size=13,
                ha="center",
                va="center",
                bbox={"fc": "white", "ec": "none", "pad": 2},
            )
    axes.set(xlim=(-0.3, len(layers) - 0.7), ylim=(-2.6, 3.1))
    axes.axis("off")
    return figure


def granules_through(draws: pd.DataFrame, contours: Sequence[np.ndarray]) -> Figure:
    """Input clouds over a model's contour lines, and the outputs that they turn into."""
    alt = "Two clouds of inputs over a network's contour lines, and the histograms of their outputs"
    figure, (left, right) = style.panels(alt, 1, 2, 3.3)
    left.contour(*contours, levels=14, colors=style.PALE, linewidths=0.8)
    bins = np.histogram_bin_edges(draws["output"], 60)
    for colour, (name, rows) in zip(
        style.SERIES, draws.groupby("allocation", sort=False), strict=False
    ):
        left.scatter(rows["x1"][:700], rows["x2"][:700], 4, colour, alpha=0.5, linewidths=0)
        right.hist(
            rows["output"], bins, density=True, histtype="step", color=colour, lw=1.6, label=name
        )
    left.set(xlabel="x1", ylabel="x2", title="what goes in", aspect="equal")
    right.set(xlabel="the network's output", ylabel="density", title="what comes out")
    style.legend(figure, right)
    return figure


def ellipses(covariances: Mapping[str, np.ndarray], labels: Sequence[str]) -> Figure:
    """One-σ outlines of two-input granules."""
    figure, (axes,) = style.panels("Outlines of granules of equal area, as ellipses", 1, 1, 3.6)
    for k, (name, covariance) in enumerate(covariances.items()):
        variances, directions = np.linalg.eigh(covariance)
        angle = np.degrees(np.arctan2(directions[1, 0], directions[0, 0]))
        look: dict = {
            "fill": False,
            "lw": 1.8,
            "ec": style.SERIES[k],
            "ls": style.DASHES[k],
            "label": name,
        }
        axes.add_patch(Ellipse((0, 0), *2 * np.sqrt(variances), angle=angle, **look))
    axes.autoscale_view()
    axes.set(xlabel=labels[0], ylabel=labels[1], aspect="equal")
    figure.legend(loc="outside right center")
    return figure


def cube(corners: np.ndarray, outputs: np.ndarray) -> Figure:
    """A function of three bits, with the pairs that C1 and C2 count in heavy lines."""
    alt = "A function of three bits on a cube, with opposite-output edges and face diagonals marked"
    figure, panels = style.panels(alt, 1, 2, 3.2)
    xy = corners @ np.array([[1, 0], [0, 1], [0.45, 0.3]])
    for flips, axes in enumerate(panels, start=1):
        for i, j in combinations(range(8), 2):
            apart = np.sum(corners[i] != corners[j])
            if apart == flips and outputs[i] != outputs[j]:
                axes.plot(*xy[[i, j]].T, color=style.ORANGE, linewidth=2.5, zorder=2)
            elif apart == 1:
                axes.plot(*xy[[i, j]].T, color="#C4C4C4", linewidth=1, zorder=1)
        axes.scatter(
            *xy.T, 520, np.where(outputs, style.INK, "white"), edgecolors=style.INK, zorder=3
        )
        for point, bits, on in zip(xy, corners, outputs, strict=True):
            ink = "white" if on else style.INK
            axes.text(*point, "".join(map(str, bits)), ha="center", va="center", size=8, color=ink)
        axes.set(title=("one bit apart", "two bits apart")[flips - 1], aspect="equal")
        axes.margins(0.12)
        axes.axis("off")
    return figure
