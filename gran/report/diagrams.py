"""A picture of a network."""

from collections.abc import Mapping, Sequence
from itertools import pairwise, product

import numpy as np
from matplotlib.figure import Figure

from gran.report import style


def network(alt: str, layers: Mapping[str, Sequence[str]], weights: Sequence[str] = ()) -> Figure:
    """Fully connected `layers`, each a title and its units' labels; "…" stands for more units.

    `weights` names one connection between each pair of layers.
    """
    top = (max(map(len, layers.values())) - 1) / 2  # the height of the highest unit
    figure, (axes,) = style.panels(alt, 1, 1, 1 + 1.15 * top)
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
        axes.text(x, top + 0.65, title, ha="center")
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
    axes.set(xlim=(-0.3, len(layers) - 0.7), ylim=(-top - 0.6, top + 1.1))
    axes.axis("off")
    return figure
