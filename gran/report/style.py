"""One look for every figure: Okabe and Ito's colour-blind-safe colours, a shape for each too."""

import re
import warnings
from collections.abc import Iterable
from itertools import cycle
from math import ceil
from typing import IO, Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from gran.text import shown

BLUE, RED, GREEN = "#0072B2", "#D55E00", "#009E73"
ORANGE, PURPLE, SKY, BROWN = "#E69F00", "#CC79A7", "#56B4E9", "#8C510A"
INK, GREY, PALE = "#222222", "#808080", "#DDDDDD"
# Blue, red and green are kept for the architectures wherever those are compared.
COLOURS = {"mlp1": BLUE, "mlp2": RED, "rbf": GREEN, "true": INK}
SERIES = (INK, ORANGE, PURPLE, SKY, GREY)
ADDED = (ORANGE, PURPLE, SKY, BROWN, GREY)  # for a user's models, beside the architectures
MARKERS = "os^DvPX<>"  # more than the colours, so that the two do not start over together
DASHES = ("-", "--", ":", "-.")
WIDTH = 7.0  # inches

NETWORKS = {
    "mlp1": "one hidden layer",
    "mlp2": "two hidden layers",
    "rbf": "RBF network",
    "true": "the function itself",
}
NAMES = NETWORKS | {
    "auto_mpg": "Auto MPG",
    "boston": "Boston",
    "bodyfat": "Body fat",
    "servo": "Servo",
    "engine": "Engine",
    "mackey_glass": "Mackey-Glass",
    "caim": "CAIM",
    "ew3": "EW-3",
    "ew5": "EW-5",
    "ef3": "EF-3",
    "ef5": "EF-5",
    "ew3_column": "EW-3 by column",
    "ew5_column": "EW-5 by column",
    "laplace": "Laplace",
}

mpl.rcParams.update(
    {
        "font.size": 10,
        "axes.titlesize": 10,
        "figure.labelsize": 10,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "grid.color": "#EEEEEE",
        "legend.frameon": False,
        "legend.columnspacing": 1.1,
        "legend.handletextpad": 0.4,
        "figure.constrained_layout.wspace": 0.05,
        "lines.markersize": 4.5,
        "svg.fonttype": "none",  # text stays text
        "svg.hashsalt": "gran",
    }
)


def name(key: Any) -> str:
    """A network, data set or discretiser as the book calls it."""
    key = str(key)
    if key.startswith("keep_"):
        return f"{name(key.removeprefix('keep_'))}, twins kept"
    return NAMES.get(key.removeprefix("gc_"), key)


def network(key: str) -> str:
    """As `name`, but a user's model keeps its own, even one such as "servo"."""
    return NETWORKS.get(key, key)


def colours(keys: Iterable[Any]) -> dict[Any, str]:
    """A colour for each series. The architectures keep theirs."""
    keys = list(dict.fromkeys(keys))
    spare = cycle(ADDED if COLOURS.keys() & keys else (*SERIES, BROWN, BLUE, GREEN))
    return {key: COLOURS.get(key) or next(spare) for key in keys}


def marker(series: int) -> str:
    return MARKERS[series % len(MARKERS)]


def plain(text: Any, longest: int = 32) -> str:
    """A user's text as a label: a dollar sign must not start a formula."""
    label = re.sub("^_", " _", shown(text))  # a legend leaves out what starts with an underscore
    return (label if len(label) <= longest else f"{label[: longest - 1]}…").replace("$", r"\$")


def panels(alt: str, rows: int, columns: int, height: float, **options: Any) -> tuple[Figure, Any]:
    """A figure and its flat array of axes. `alt` describes it for those who cannot see it."""
    figure = Figure((WIDTH, height), layout="constrained")
    figure.set_label(alt)
    return figure, np.ravel(figure.subplots(rows, columns, squeeze=False, **options))


def grid(
    alt: str, count: int, columns: int, row_height: float, **options: Any
) -> tuple[Figure, Any]:
    """`count` panels on one vertical scale, in rows of at most `columns`."""
    rows = ceil(count / columns)
    height = 0.9 + rows * row_height
    figure, every = panels(alt, rows, min(count, columns), height, sharey=True, **options)
    for axes in every[count:]:
        axes.set_visible(False)
    return figure, every[:count]


def legend(figure: Figure, axes: Axes, columns: int = 4) -> None:
    figure.legend(*axes.get_legend_handles_labels(), loc="outside upper center", ncols=columns)


def log_axis(axes: Axes, which: str = "x") -> None:
    """Call after drawing. A short range gets labels between the powers of ten."""
    axes.set(**{f"{which}scale": "log"})
    axis = getattr(axes, f"{which}axis")
    low, high = axis.get_view_interval()
    axis.set_minor_formatter(NullFormatter())
    if high / low < 60:
        ticks: tuple[float, ...] = (1, 1.5, 2, 3, 5, 7)
        if high / low > 4:
            ticks = (1, 3) if high / low > 12 else (1, 2, 5)
        axis.set_major_locator(LogLocator(subs=ticks))
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))


def save(figure: Figure, file: IO[bytes], form: str = "png") -> None:
    """The same figure always gives the same bytes."""
    unstamped = {"Software": None} if form == "png" else {"Date": None, "Creator": None}
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a user's script may be missing from the font
        figure.savefig(file, format=form, dpi=150, facecolor="white", metadata=unstamped)
