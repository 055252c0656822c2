# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {names: [f1, f3, f7, f8, f12, f14], sizes: [2, 5, 8], folds: 3, seeds: 2, max_epochs: 60}
#     after: [sweep]
# ---

# %% [markdown]
# # Accuracy and size against GC
#
# The two results of the paper (Gómez, Franco, Jerez and Subirats) are two straight lines. As a
# problem's generalization complexity (GC) rises, a network's test accuracy should fall, and the
# best number of hidden units should grow. This chapter draws both lines from our own trainings.

# %% tags=["hide-input"]
from math import ceil

import numpy as np
import pandas as pd

from gran.parameters import Average, Count, Counts, Folds, Names, Positive, Seed
from gran.report import page, style
from gran.report.verdicts import judge
from gran.studies.paper import problems, summary, sweep
from gran.studies.paper.problems import GC_COLUMNS
from gran.text import listed, number

# %% tags=["parameters"]
names: Names | None = None  # problems, such as ["f1", "f3"]; None is all 20
sizes: Counts | None = None  # hidden sizes; None is 2 to 30
folds: Folds = 10  # folds of the cross-validation
seeds: Count = 5  # repeats of each training
patience: Count | None = 6  # worse epochs before stopping; None never stops
seed: Seed = 0  # seeds folds and starts
max_epochs: Count = 5000  # the most epochs
min_gradient: Positive = 1e-5  # stop at a gradient this short
over_seeds: Average = "mode"  # how the seeds' accuracies are combined
over_folds: Average = "median"  # and then the folds'

# %% [markdown]
# ## Accuracy
#
# We take the trainings of [the sweep](sweep.py). As in the paper, a problem's best size is the one
# with the highest accuracy on the *test* folds, the smallest on a tie.

# %%
found, missing = problems.available(names)
page.say(*missing, box="warning")
protocol = sweep.Protocol(
    sizes=sizes,
    folds=folds,
    seeds=seeds,
    patience=patience,
    max_epochs=max_epochs,
    min_gradient=min_gradient,
    seed=seed,
)
trainings = sweep.run(found, protocol)

table = problems.complexities(found).join(
    summary.best(trainings, over_seeds, over_folds)
)
accuracy_lines = summary.lines(table, GC_COLUMNS, "accuracy")


# %% tags=["hide-input"]
def label_points(axes, points, size=7.5):
    """Name each (x, y) row by its index, at the nearest spot that is free."""
    per_point = axes.figure.dpi / 72
    spots = axes.transData.transform(points.to_numpy(float)) / per_point
    corners = axes.bbox.get_points() / per_point
    taken = [(*spot, 2.5, 2.5) for spot in spots]  # centres and half sizes
    angles = np.tile(2 * np.pi * np.arange(12) / 12, 5)
    around = np.column_stack([np.cos(angles), np.sin(angles)])
    gaps = np.repeat([3, 9, 16, 24, 33], 12)
    leader = {
        "arrowstyle": "-",
        "color": style.GREY,
        "lw": 0.4,
        "shrinkA": 0,
        "shrinkB": 1,
    }
    for (name, point), spot in zip(points.iterrows(), spots, strict=True):
        half = np.array([0.3 * size * len(name) + 0.5, size / 2])
        centres = spot + around * (1.15 * half + gaps[:, None])
        boxes = np.array(taken)
        overlaps = abs(centres[:, None] - boxes[:, :2]) < half + boxes[:, 2:]
        outside = (centres - half < corners[0]) | (centres + half > corners[1])
        k = np.argmin(overlaps.all(axis=2).sum(axis=1) + 9 * outside.any(axis=1))
        taken.append((*centres[k], *half))
        axes.annotate(
            name,
            tuple(point),
            tuple(centres[k] - spot),
            textcoords="offset points",
            ha="center",
            va="center",
            size=size,
            color="#555555",
            in_layout=False,
            bbox={"pad": 0, "fc": "none", "ec": "none"},
            arrowprops=leader if gaps[k] > 3 else None,
        )


def against_gc(lines, y, label):
    """A panel for each row of `lines`: the problems, and the line through them."""
    alt = f"Scatter plots of {label} against GC, each with a fitted line"
    height = 0.6 + 2.5 * len(lines)
    figure, panels = style.panels(
        alt, len(lines), 1, height, sharex=True, sharey=True
    )
    for axes, (x, line) in zip(panels, lines.iterrows(), strict=True):
        ends = table[x].agg(["min", "max"])
        axes.plot(
            ends, line["intercept"] + line["slope"] * ends, color=style.ORANGE
        )
        axes.plot(table[x], table[y], "o", color=style.INK, markersize=4)
        fit = f"r = {number(line['r'], 2)}, residual {number(line['residual'])}"
        axes.set(title=f"{style.name(x)}: {fit}", ylabel=label)
        axes.margins(0.07, 0.14)
    panels[-1].set_xlabel("generalization complexity (GC)")
    figure.draw_without_rendering()  # labels need the final layout
    for axes, x in zip(panels, lines.index, strict=True):
        label_points(axes, table[[x, y]])
    return figure


page.figure(
    "paper-fig-1",
    against_gc(accuracy_lines, "accuracy", "test accuracy"),
    table[[*GC_COLUMNS, "accuracy"]],
    "Test accuracy at the best size, against GC under each discretiser. The "
    "residual is the root of the summed squared distances from the line.",
)
line = accuracy_lines.loc["gc_caim"]
page.say(
    f"Over {len(table)} problems, GC under CAIM and test accuracy correlate at "
    f"{number(line['r'], 2)}. The line starts at {number(line['intercept'])} "
    f"and has the slope {number(line['slope'])}. The smallest residual belongs "
    f"to {style.name(accuracy_lines['residual'].idxmin())}."
)
page.results(problems=len(table), r=number(line["r"], 2))

# %% [markdown]
# Do not make much of the order of the residuals. The [next chapter](trust.py) asks whether it is
# more than noise, and it may depend on [how early we stop a training](sweep.py).


# %%
def caim_fits_best(lines):
    residual = lines["residual"]
    return judge(
        residual.drop("gc_caim") > residual["gc_caim"],
        f"The residuals are {style.each(residual)}",
    )


page.claim(
    "paper-accuracy-line",
    statement="Test accuracy falls along a clear straight line as GC rises.",
    where="Figure 1",
    criterion="For each discretiser, r is −0.8 or lower.",
    verdict=judge(
        accuracy_lines["r"] <= -0.8, f"r is {style.each(accuracy_lines['r'])}"
    ),
)
page.claim(
    "paper-caim-accuracy",
    statement="The line of accuracy on GC fits best under CAIM.",
    where="section 4",
    criterion="CAIM's residual is below that of each equal-width variant.",
    verdict=caim_fits_best(accuracy_lines),
)
ratio = accuracy_lines["residual"].max() / accuracy_lines["residual"].min()
page.claim(
    "paper-small-differences",
    statement="The choice of discretiser makes no great difference to that fit.",
    where="sections 4 and 5",
    criterion="The largest residual is at most 1.25 times the smallest.",
    verdict=judge(ratio <= 1.25, f"The ratio is {number(ratio)}"),
)
page.results(residual_ratio=ratio)

# %% [markdown]
# ## Size

# %%
size_lines = summary.lines(table, GC_COLUMNS, "size")

# %% tags=["hide-input"]
page.figure(
    "paper-fig-2",
    against_gc(size_lines, "size", "best hidden size"),
    table[[*GC_COLUMNS, "size"]],
    "The best size against GC. Compare the scatter about these lines with "
    "that about the lines above.",
)
r_size = number(size_lines.loc["gc_caim", "r"], 2)
page.say(f"Under CAIM, GC and the best size correlate at {r_size}.")
page.results(r_size=r_size)

# %% [markdown]
# The next figure shows where that scatter comes from. If accuracy hardly depends on size, the
# highest point of a curve can fall anywhere. And where no size beats the share of the majority
# class, the accuracy reflects the imbalance, perhaps [our early stop](sweep.py), and little else.

# %%
scores = summary.by_size(trainings, "accuracy", over_seeds, over_folds)
swing = 100 * (scores.max(axis=1) - scores.min(axis=1))
majority = 1 - table["minority"]
trivial = list(table.index[table["accuracy"] < majority + 0.005])

# %% tags=["hide-input"]
rows = ceil(len(scores) / 4)
figure, panels = style.panels(
    "Test accuracy against hidden units for each problem, with its "
    "majority-class baseline",
    rows,
    4,
    0.6 + 1.4 * rows,
    sharex=True,
)
for axes, (name, curve) in zip(panels, scores.iterrows(), strict=False):
    axes.plot(curve, color=style.INK, linewidth=1.2)
    axes.axhline(majority[name], color=style.ORANGE, linestyle="--")
    size = table.loc[name, "size"]
    axes.plot(size, curve[size], "o", color=style.INK)
    axes.set_title(f"{name}, {table.loc[name, 'source']}", size=9)
    axes.locator_params("y", nbins=3)
    axes.tick_params(labelsize=8)
    axes.margins(y=0.15)
for axes in panels[len(scores) :]:
    axes.set_visible(False)
figure.supxlabel("hidden units", fontsize="medium")
figure.supylabel("test accuracy", fontsize="medium")
page.figure(
    "curves",
    figure,
    scores,
    "Accuracy against size; the dot is the best. The dashed line is the "
    "accuracy of always naming the majority class. A median over folds can lie "
    "just below it. Each panel has its own scale.",
)
page.say(
    "From its worst size to its best, the median problem moves by "
    f"{number(swing.median(), 2)} percentage points."
)
if trivial:
    page.say(
        f"On {listed(trivial)}, no size beats the majority class by half a point."
    )

# %%
page.claim(
    "paper-caim-size",
    statement="The line of best size on GC also fits best under CAIM.",
    where="Figure 2",
    criterion="CAIM's residual is below that of each equal-width variant.",
    verdict=caim_fits_best(size_lines),
)

from_line = table["gc_caim"].map(
    summary.fit_line(table["gc_caim"], table["size"])
)
lost = table["accuracy"] - summary.at_size(
    scores, summary.nearest_size(scores, from_line)
)
close = lost <= 0.01
page.claim(
    "paper-line-size-suffices",
    statement="The size read off that line mostly generalises almost as well as "
    "the best size. (The paper says so of its outliers; we ask it of all "
    "problems.)",
    where="section 4",
    criterion="Under CAIM, it loses one point of accuracy or less on more than "
    "half of the problems.",
    verdict=judge(
        close.mean() > 0.5, f"It does on {close.sum()} of {len(close)}"
    ),
)

# %% [markdown]
# ## Choosing the size without the test folds
#
# Picking the best of many sizes on test folds flatters the accuracy. We therefore also pick by
# the validation folds. The strictest way, *nested*, lets each fold choose its own size, so that the
# choice has never seen that fold's test rows, and takes plain means.

# %%
outcomes = {
    "accuracy": "accuracy, size by test folds",
    "accuracy_by_validation": "accuracy, size by validation folds",
    "accuracy_nested": "accuracy, nested",
    "size": "size by test folds",
    "size_by_validation": "size by validation folds",
}
lines = {y: summary.lines(table, ["gc_caim"], y) for y in outcomes}
flattery = 100 * (table["accuracy"] - table["accuracy_nested"]).mean()

# %% tags=["hide-input"]
page.figure(
    "nested",
    against_gc(lines["accuracy_nested"], "accuracy_nested", "test accuracy"),
    table[["gc_caim", "accuracy_nested"]],
    "Accuracy against GC, when each network's size is chosen without seeing "
    "its test rows.",
)
page.figure(
    "size-by-validation",
    against_gc(
        lines["size_by_validation"], "size_by_validation", "size by validation"
    ),
    table[
        [
            "gc_caim",
            "size_by_validation",
            "accuracy_by_validation",
            "accuracy_nested",
        ]
    ],
    "The best size again, now chosen on validation folds.",
)
choices = pd.concat(lines).droplevel(1)
page.results(r_nested=number(choices.loc["accuracy_nested", "r"], 2))
choices.insert(0, "mean", table[list(outcomes)].mean())
page.table(
    "choices",
    choices.rename(outcomes).rename_axis("outcome"),
    "Lines on GC under CAIM, for each way of choosing the size.",
)
page.say(
    "On average, the paper's way of choosing differs from the nested one by "
    f"{flattery:+.1f} percentage points of accuracy."
)

# %% [markdown]
# ## References
#
# - Gómez, I., Franco, L., Jerez, J. M. and Subirats, J. L. *Extension of the Generalization
#   Complexity Measure to Real Valued Input Data Sets*. Universidad de Málaga. We call it *the
#   paper*.
