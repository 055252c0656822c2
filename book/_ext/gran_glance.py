"""The figure of all the main claims. Each has its own axis, and passes to the right of one line."""

import textwrap
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator

from gran.report import style
from gran.report.verdicts import FAILS, HOLDS, IN_PART, INCONCLUSIVE

INKS = {HOLDS: "#00785A", IN_PART: "#9A6700", INCONCLUSIVE: style.BLUE, FAILS: "#A8407A"}
# For each kind of case: its name, marker and colour, and the heights between which it is spread.
ROLES = {
    "claim": ("a case, with its interval", "o", style.INK, (0.42, 0.92)),
    "control": ("control: the claim made false", "x", style.RED, (0.08, 0.3)),
    "planted": ("the claim made true", "D", style.SKY, (0.08, 0.3)),
}


def glance(claims: Sequence[Mapping], cases: Mapping[str, pd.DataFrame]) -> Figure:
    """`claims` are rows of claims.csv, with what book/main_claims.yml adds; `cases` are by id."""
    alt = "Each main claim's measured values and controls, against the threshold that it must pass"
    figure, panels = style.panels(
        alt, len(claims), 2, 0.5 + 0.66 * len(claims), width_ratios=[1, 1.55]
    )
    for claim, (words, axes) in zip(claims, panels.reshape(-1, 2), strict=True):
        title = style.plain(claim.get("title", claim["id"]), longest=80)
        verdict = f"{claim['source'].title()}: {claim['verdict']}"
        look = {"fontsize": 9, "va": "top", "in_layout": False}
        words.text(0, 1, verdict, color=INKS.get(claim["verdict"]), weight="bold", **look)
        words.annotate(
            textwrap.fill(title, 40), (0, 1), (0, -12), textcoords="offset points", **look
        )
        words.axis("off")
        if claim["id"] in cases:
            _row(axes, claim, cases[claim["id"]])
        else:
            axes.axis("off")
    keys = [
        Line2D([], [], marker=m, color=c, ls="", label=name) for name, m, c, _ in ROLES.values()
    ]
    figure.legend(handles=keys, loc="outside upper center", ncols=3, fontsize=9)
    figure.get_layout_engine().set(h_pad=0.02, hspace=0)
    return figure


def _row(axes: Axes, claim: Mapping, cases: pd.DataFrame) -> None:
    cases = cases[cases["of"].isin(ROLES)].dropna(axis=1, how="all")
    exact, threshold = "estimate" not in cases, claim["threshold"]
    if exact:  # each case passes or fails, so we show the share that pass
        share = 100 * cases["met"].astype(bool).groupby(cases["of"]).mean()
        cases = pd.DataFrame(dict.fromkeys(["estimate", "low", "high"], share)).reset_index()
        threshold = 100
    values = cases[["estimate", "low", "high"]]
    log = claim.get("log", False)
    if log:
        values = values.clip(lower=np.finfo(float).eps)
    for role, (_, marker, colour, (bottom, top)) in ROLES.items():
        own = values[cases["of"] == role]
        heights = np.linspace(top, bottom, len(own) + 2)[1:-1]
        axes.hlines(heights, own["low"], own["high"], colour, linewidth=0.7)
        size = 4 if len(own) <= 6 else 2.5
        axes.plot(own["estimate"], heights, marker, color=colour, markersize=size)

    away = np.log(values / threshold) if log else values - threshold
    reach = 1.1 * (away[np.isfinite(away)].abs().max(axis=None) or 1)
    ends = np.array([-reach, reach])
    if claim["needed"].startswith(("at most", "below")):
        ends = -ends
    ends = threshold * np.exp(ends) if log else threshold + ends
    axes.axvspan(threshold, ends[1], color="#E3F4EE", linewidth=0, zorder=0)
    axes.axvline(threshold, color=style.INK, linewidth=1)
    axes.set(xscale="log" if log else "linear", xlim=ends, ylim=(0, 1), yticks=[])
    _ticks(axes, threshold, values.stack(), log=log)
    if exact:
        axes.set_xticks([0, 50, 100])
    axes.set_xlabel(style.plain(claim.get("axis", claim["quantity"]), 75), fontsize=8, labelpad=1)
    axes.tick_params(labelsize=8, pad=1, length=2)
    axes.spines["left"].set_visible(False)


def _ticks(axes: Axes, threshold: float, values: pd.Series, *, log: bool) -> None:
    """The threshold, and round values clear of it. Those far past the data may be impossible."""
    low, high = sorted(axes.get_xlim())
    scale = np.log if log else np.asarray
    locator = LogLocator(numticks=7) if log else MaxNLocator(10, steps=[1, 2, 5, 10])
    ticks = locator.tick_values(low, high)
    room = 0.09 * (scale(high) - scale(low))
    clear = abs(scale(ticks) - scale(threshold)) > room
    near = abs(scale(ticks) - scale(ticks.clip(values.min(), values.max()))) < room
    axes.set_xticks([threshold, *ticks[clear & near & (low < ticks) & (ticks < high)]])
    axes.xaxis.set_major_formatter(FuncFormatter(lambda tick, _: f"{tick:g}".replace("-", "−")))
    axes.xaxis.set_minor_locator(NullLocator())
