# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {names: [f1, f3, f7, f8, f12, f14], sizes: [2, 5, 8], seeds: 2, resamples: 50}
#     after: [sweep]
# ---

# %% [markdown]
# # Accuracy and size against GC
#
# What does a table's [generalization complexity](question.py) (GC) tell us about the networks that
# we would train on it? The paper (Gómez and others) answers with two straight lines. As GC rises,
# test accuracy should fall, and the best number of hidden units should grow. Our copy of the paper
# lacks its figures, so we can compare only with what its text says of them.

# %% tags=["hide-input"]
from functools import partial

import numpy as np
import pandas as pd

from gran.parameters import Average, Count, Counts, Folds, Names, Positive, Seed
from gran.report import page, style
from gran.report.verdicts import HOLDS, under_each, weigh
from gran.studies.paper import literal, problems, summary, sweep
from gran.studies.paper.problems import GC_COLUMNS
from gran.studies.seeds import stream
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
resamples: Count = 2000  # for each interval, and shuffles for each control

# %% [markdown]
# ## Does accuracy fall as GC rises?
#
# We take each [problem](problems.py) in [the sweep](sweep.py) at its best size, the one with the
# highest test accuracy, and its GC under the three [discretisers](discretisation.py). The figures
# show both [readings of the patience](sweep.py#when-did-the-papers-trainings-stop), and the text
# quotes this run's.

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

readings = literal.readings(trainings, protocol)

added = {**problems.ADDED}  # add yours here, as "its name": YourDiscretizer()
discretizers = problems.PAPER | added
gc = problems.complexities(found, discretizers)
tables = {
    reading: gc.join(summary.best(rows, over_seeds, over_folds))
    for reading, rows in readings.items()
}
first, *_ = tables  # the record, if there is one
*_, this_run = tables
table = tables[this_run]


def line_of(y, name="caim", reading=this_run):
    """The line of a column on GC under one discretiser."""
    return summary.fit_line(tables[reading][f"gc_{name}"], tables[reading][y])


# %% tags=["hide-input"]
def label_points(axes, points, size=7):
    """Name each (x, y) row by its index, at the nearest spot that is free."""
    per_point = axes.figure.dpi / 72
    spots = axes.transData.transform(points.to_numpy(float)) / per_point
    corners = axes.bbox.get_points() / per_point
    taken = [(*spot, 2.5, 2.5) for spot in spots]  # centres and half sizes
    angles = np.tile(2 * np.pi * np.arange(12) / 12, 5)
    around = np.column_stack([np.cos(angles), np.sin(angles)])
    gaps = np.repeat([3, 9, 16, 24, 33], 12)
    leader = {"arrowstyle": "-", "color": style.GREY, "lw": 0.4, "shrinkA": 0}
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
            bbox={"pad": 0, "fc": "white", "ec": "none", "alpha": 0.7},
            arrowprops=leader if gaps[k] > 3 else None,
        )


def rows_of(y, under, also=()):
    rows = table[[*(f"gc_{x}" for x in under), y, *also]]
    if literal.READING in tables:
        rows = rows.join(
            tables[literal.READING][[y, *also]].add_suffix("_literal")
        )
    return rows


def against_gc(name, y, label, under, caption):
    """A panel for each reading, with the marks and the line of each discretiser."""
    alt = f"Scatter plots of {label} against GC, with fitted lines"
    several = len(under) > 1
    height = 3.9 + 0.2 * len(under) if several else 3.3
    figure, panels = style.panels(
        alt, 1, len(tables), height, sharex=True, sharey=True
    )
    inks = style.colours(under)
    for axes, reading in zip(panels, reversed(tables), strict=True):
        points = tables[reading]
        gcs = points[[f"gc_{x}" for x in under]]
        spans = gcs.min(axis=1), gcs.max(axis=1)
        axes.hlines(points[y], *spans, style.PALE, linewidth=1, zorder=0)
        for k, x in enumerate(under):
            line, ends = (
                line_of(y, x, reading),
                gcs[f"gc_{x}"].agg(["min", "max"]),
            )
            r = f"r = {number(line.r, 2)}"
            fit = f"{style.name(x)}: {r}, residual {number(line.residual)}"
            ink = inks[x] if several else style.ORANGE
            axes.plot(ends, line(ends), color=ink, linewidth=1.2)
            look = {"color": inks[x], "mfc": "none" if k else None, "ms": 3.5}
            look |= {"label": fit, "zorder": 2 if k else 3}
            axes.plot(gcs[f"gc_{x}"], points[y], style.marker(k), **look)
        axes.set_title(reading if several else f"{reading}\n{r}")
        axes.margins(0.1, 0.14)
        if several:
            axes.set_xlabel("generalization complexity (GC)")
            axes.legend(
                loc="upper center", bbox_to_anchor=(0.5, -0.18), fontsize=9
            )
    panels[0].set_ylabel(label)
    if several:
        figure.draw_without_rendering()  # labels need the final layout
        for axes, reading in zip(panels, reversed(tables), strict=True):
            label_points(axes, tables[reading][["gc_caim", y]])
    else:
        figure.supxlabel("generalization complexity (GC)")
    page.figure(name, figure, rows_of(y, under), caption)


page.say(*literal.absence(readings), box="note")
if len(table) < 3:
    page.say(
        "A line passes through any two points, so the correlations and residuals "
        "on this page mean nothing. Name more problems.",
        box="warning",
    )
against_gc(
    "paper-fig-1",
    "accuracy",
    "test accuracy",
    discretizers,
    "Test accuracy against GC. A grey stroke joins one problem's values under "
    "the discretisers. The residual is the root of the summed squared distances "
    f"from the line. {literal.NOTE}",
)
line = line_of("accuracy")
page.finding(
    "Accuracy falls steadily as GC rises. Under CAIM the two correlate at "
    f"{number(line.r, 2)}, and the line loses {number(-10 * line.slope, 2)} "
    "percentage points for each 0.1 of GC.",
    holds=len(table) > 2
    and all(line_of("accuracy", reading=k).r < -0.8 for k in tables),
)
residuals = pd.DataFrame(
    {
        k: {x: line_of("accuracy", x, k).residual for x in discretizers}
        for k in tables
    }
)
closest = residuals.idxmin().map(style.name)
page.finding(
    f"The line fits best under {closest[this_run]}.",
    holds=len(table) > 2 and closest.nunique() == 1,
)

# %% [markdown]
# ### Is the line more than noise?
#
# Six of the paper's twenty problems are one table of glass, and heartc1 is part of heart1. Problems
# from one data set, or *source*, are not independent evidence. So our 95 % intervals come from the
# *bootstrap* (Efron, 1979): we draw whole sources at random, with replacement, and fit the lines
# again. With so few sources they are, if anything, too narrow. As a control, we shuffle GC among
# the problems and see what luck alone can reach.


# %% tags=["claims", "hide-input"]
ACCURACY_LINE = {
    "name": "paper-accuracy-line",
    "kind": "main",
    "statement": "Test accuracy falls along a clear straight line as GC rises.",
    "where": "Figure 1",
    "criterion": "For each discretiser, the correlation r is −0.8 or lower.",
}


# %%
line_interval = partial(summary.line_interval, resamples=resamples, seed=seed)


def falls_along_a_line(table):
    r = {x: line_interval(table, x, "accuracy", "r") for x in GC_COLUMNS}
    rng = stream(seed, "shuffled GC")
    shuffles = (rng.permutation(table["gc_caim"]) for _ in range(resamples))
    by_luck = [summary.fit_line(x, table["accuracy"]).r for x in shuffles]
    return weigh(
        "The correlation of accuracy with GC",
        pd.DataFrame(r).T,
        at_most=-0.8,
        control=(
            "In the luckiest twentieth of shuffles of GC",
            np.quantile(by_luck, 0.05),
        ),
    )


on_a_line = under_each({k: falls_along_a_line(t) for k, t in tables.items()})
page.claim(**ACCURACY_LINE, verdict=on_a_line)

# %% tags=["hide-input"]
page.finding(
    "Under every discretiser, the whole interval of the correlation lies below "
    "−0.8, which shuffled values do not reach. The line is no accident.",
    holds=on_a_line.verdict == HOLDS,
)

# %% [markdown]
# Whether the three discretisers fit equally well has to wait [until we have more
# problems](sweep_outside.py).
#
# ## Does the best size grow with GC?
#
# If the best sizes followed a line as closely, we could read a network's size off it and skip the
# sweep.

# %% tags=["hide-input"]
against_gc(
    "paper-fig-2",
    "size",
    "best hidden size",
    discretizers,
    "The best size against GC, drawn in the same way.",
)
line = line_of("size")
page.finding(
    "The points scatter widely. Under CAIM, the best size correlates with GC at "
    f"only {number(line.r, 2)}, or {number(line_of('size', reading=first).r, 2)} "
    f"with {first}. The line misses a problem's best size by "
    f"{number(line.residual / np.sqrt(len(table)), 2)} units, as a root mean "
    "square, which is hardly better than a flat line would do.",
    holds=table["size"].nunique() > 1
    and all(abs(line_of("size", reading=k).r) < 0.55 for k in tables),
)

# %% [markdown]
# Each best size is the highest point of a curve. If accuracy hardly depends on size, that curve is
# flat but for noise, and its highest point can fall anywhere. The figure below also gives the
# *majority rate*, the accuracy of always naming the commoner class. A network that does no better
# has learnt nothing.

# %%
curves = {
    reading: summary.by_size(rows, "accuracy", over_seeds, over_folds)
    for reading, rows in readings.items()
}
scores = curves[this_run]
swing = 100 * (scores.max(axis=1) - scores.min(axis=1))
majority = 1 - table["minority"]

# %% tags=["hide-input"]
alt = "Test accuracy against hidden units for each problem, on one scale"
figure, panels = style.grid(alt, len(scores), 4, 1.5, sharex=True)
looks = (style.INK, 7), (style.SKY, 4)
for axes, name in zip(panels, scores.index, strict=True):
    for reading, (ink, dot) in zip(reversed(curves), looks, strict=False):
        curve, size = curves[reading].loc[name], tables[reading].loc[name, "size"]
        curve = 100 * (curve - scores.loc[name].median())
        axes.plot(curve, color=ink, linewidth=1.1, label=reading)
        axes.plot(size, curve[size], "o", color=ink, ms=dot)
    levels = f"{scores.loc[name].median():.2f} ({majority[name]:.2f})"
    axes.set_title(f"{name}, {table.loc[name, 'source']}\n{levels}")
    axes.locator_params("y", nbins=4, steps=[1, 2, 5, 10])
    axes.grid(axis="y")
style.legend(figure, panels[0])
figure.supxlabel("hidden units")
figure.supylabel("test accuracy above the problem's median (percentage points)")
page.figure(
    "curves",
    figure,
    pd.concat(curves, names=["reading"]),
    "Accuracy by size, with a dot at the best. Each title gives the median "
    "accuracy, which is the panel's zero, and in brackets the majority rate.",
)
page.finding(
    "A need for more units would show as a steady climb. But from its worst "
    "size to its best, the median problem moves by only "
    f"{number(swing.median(), 2)} percentage points.",
    holds=len(protocol.hidden) > 1 and swing.median() < 4,
)
unlearnt = {}
for reading, rows in readings.items():
    top = summary.by_size(rows, "accuracy", "mean", "mean").max(axis=1)
    unlearnt[reading] = top.index[top < majority[top.index] + 0.005]
page.finding(
    f"With {this_run}, even the best size hardly beats the majority rate on "
    f"{listed(unlearnt[this_run])}. With {first}, that happens on "
    f"{listed(unlearnt[first]) if len(unlearnt[first]) else 'no problem'}.",
    holds=len(unlearnt[first]) < len(unlearnt[this_run]),
)

# %% [markdown]
# Later chapters ask [whether the second line's slope means anything](ties.py), and [what a size
# read off it is worth](size_rule.py).
#
# ## Choosing the size without the test rows
#
# The paper picks the best of 29 sizes by their test accuracy, and then reports that accuracy. The
# best of many noisy scores is partly lucky. Could that have made the first line? To find out, we
# let each fold of the cross-validation choose its own size on validation rows, and take the mean
# test accuracy, which is called *nested*.

# %%
outcomes = {
    "accuracy": "accuracy, size by test folds",
    "accuracy_by_validation": "accuracy, size by validation folds",
    "accuracy_nested": "accuracy, nested",
    "size": "size by test folds",
    "size_by_validation": "size by validation folds",
}
marks = {"caim": ""} | {name: f" ({name})" for name in added}
lines = {
    (words + mark, reading): {
        "mean": one[y].mean(),
        **vars(line_of(y, x, reading)),
    }
    for y, words in outcomes.items()
    for x, mark in marks.items()
    for reading, one in tables.items()
}
flattery = 100 * (table["accuracy"] - table["accuracy_nested"]).mean()

# %% tags=["hide-input"]
against_gc(
    "nested",
    "accuracy_nested",
    "test accuracy",
    ["caim", *added],
    "Nested accuracy against GC under CAIM.",
)
also = ["accuracy_by_validation", "accuracy_nested"]
page.data(
    "size-by-validation", rows_of("size_by_validation", ["caim", *added], also)
)
page.data("choices", pd.DataFrame(lines).T.rename_axis(["outcome", "reading"]))
nested = line_of("accuracy_nested")
page.finding(
    "The paper's way does flatter the networks, but by only "
    f"{number(flattery, 2)} percentage points on average. The nested accuracy "
    f"still correlates with GC at {number(nested.r, 2)}, so choosing on test "
    "rows did not make the first line.",
    holds=0 < flattery < 2
    and len(table) > 2
    and len(protocol.hidden) > 1
    and all(line_of("accuracy_nested", reading=k).r < -0.8 for k in tables),
)
page.results(
    partial(number, digits=2),
    r=(line_of("accuracy").r, "Correlation of accuracy with GC"),
    r_size=(line_of("size").r, "Correlation of the best size with GC"),
    r_nested=(nested.r, "Correlation of nested accuracy with GC"),
)
for name in added:
    for key, y in {"r": "accuracy", "r_size": "size"}.items():
        label = f"Correlation of {y} with GC, {name}"
        page.results(**{f"{key}_{name}": (line_of(y, name).r, label)})
page.results(
    mean_best_accuracy=(table["accuracy"].mean(), "Mean accuracy at best size"),
    mean_best_size=(table["size"].mean(), "Mean best size, in hidden units"),
    problems=(len(table), "Number of problems"),
)

# %% [markdown]
# ## References
#
# - Efron, B. (1979). *Bootstrap Methods: Another Look at the Jackknife*. The Annals of Statistics
#   7(1), 1–26.
# - Gómez, I., Franco, L., Jerez, J. M. and Subirats, J. L. *Extension of the Generalization
#   Complexity Measure to Real Valued Input Data Sets*. Universidad de Málaga. We call it *the
#   paper*.
