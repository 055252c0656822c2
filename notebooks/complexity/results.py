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
# [Generalization complexity](question.py) (GC) measures how often neighbouring rows of a table have
# opposite labels. Does it tell us anything about the networks that we would train on that table?
# The paper (Gómez, Franco, Jerez and Subirats) answers with two straight lines. As GC rises, a
# network's accuracy on test rows should fall, and the best number of hidden units should grow.
#
# Our copy of the paper lacks its figures, so we can compare only with what its text says of them.
# This chapter draws both lines from our own trainings, and asks of the first whether it is more
# than noise.

# %% tags=["hide-input"]
from functools import partial
from itertools import product
from math import ceil

import numpy as np
import pandas as pd

from gran.parameters import Average, Count, Counts, Folds, Names, Positive, Seed
from gran.report import page, style
from gran.report.verdicts import FAILS, HOLDS, IN_PART, NO_TEST, under_each, weigh
from gran.studies.paper import literal, problems, summary, sweep
from gran.studies.paper.phrases import counted
from gran.studies.paper.problems import GC_COLUMNS
from gran.studies.paper.resampling import by_source, mean_by_source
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
# We take the trainings of [the sweep](sweep.py), which tried every size on [every
# problem](problems.py), f1 to f20. As in the paper, a problem's best size is the one with the
# highest accuracy on the test rows, and the smallest if several tie. GC comes in three versions,
# one for each way of [cutting the inputs into intervals](discretisation.py): by the labels (CAIM),
# or into three or five equal widths (EW-3 and EW-5).
#
# The paper does not say whether a training gives up after some epochs without progress, a limit
# that is called its *patience*. So there are [two
# readings](sweep.py#when-did-the-papers-trainings-stop) of its method. This run has one patience,
# and a recorded run had unlimited patience. If the record covers this run's other settings, each
# figure shows both, and a verdict that differs between them is inconclusive.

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

gc = problems.complexities(found)
tables = {
    reading: gc.join(summary.best(rows, over_seeds, over_folds))
    for reading, rows in readings.items()
}
*_, table = tables.values()  # this run's
accuracy_lines = summary.lines(table, GC_COLUMNS, "accuracy")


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
            bbox={"pad": 0, "fc": "white", "ec": "none", "alpha": 0.7},
            arrowprops=leader if gaps[k] > 3 else None,
        )


def against_gc(y, label, xs=GC_COLUMNS, plain=False):
    """A panel for each of `xs` and each reading: the problems, and their line."""
    alt = f"Scatter plots of {label} against GC, each with a fitted line"
    shape = len(xs), len(tables)
    figure, panels = style.panels(
        alt, *shape, 0.7 + 2.6 * len(xs), sharex=True, sharey=True
    )
    cases = list(product(xs, reversed(tables)))
    for axes, (x, reading) in zip(panels, cases, strict=True):
        points = tables[reading]
        line = summary.fit_line(points[x], points[y])
        ends = points[x].agg(["min", "max"])
        axes.plot(ends, line(ends), color=style.ORANGE)
        axes.plot(points[x], points[y], "o", color=style.INK, markersize=3.5)
        r, off = f"r = {number(line.r, 2)}", f"residual {number(line.residual)}"
        in_full = f"{style.name(x)}, {reading}\n{r}, {off}"
        axes.set_title(f"{reading}\n{r}" if plain else in_full)
        axes.margins(0.1, 0.14)
    figure.supxlabel("generalization complexity (GC)", fontsize="medium")
    figure.supylabel(label, fontsize="medium")
    if plain:
        return figure
    figure.draw_without_rendering()  # labels need the final layout
    for axes, (x, reading) in zip(panels, cases, strict=True):
        label_points(axes, tables[reading][[x, y]])
    return figure


def columns(xs, *ys):
    """This run's columns, and then the record's."""
    shown = table[[*xs, *ys]]
    if literal.READING in tables:
        return shown.join(
            tables[literal.READING][list(ys)].add_suffix("_literal")
        )
    return shown


def correlations(y):
    each = {k: summary.fit_line(t["gc_caim"], t[y]).r for k, t in tables.items()}
    return listed(f"{number(r, 2)} with {reading}" for reading, r in each.items())


def record_r(name, y):
    """This run's r as a number. Summary pages quote that of each reading."""
    r = summary.fit_line(table["gc_caim"], table[y]).r
    page.results(lambda _: correlations(y), **{name: r})


note = literal.note(readings)
page.say(*literal.absence(readings), box="note")
page.figure(
    "paper-fig-1",
    against_gc("accuracy", "test accuracy"),
    columns(GC_COLUMNS, "accuracy"),
    "Test accuracy at the best size, against GC under each discretiser. A "
    "correlation r of −1 would put every problem on the falling line. The "
    f"residual is the root of the summed squared distances from the line. {note}",
)
line = accuracy_lines.loc["gc_caim"]
closest = {
    reading: summary.lines(one, GC_COLUMNS, "accuracy")["residual"].idxmin()
    for reading, one in tables.items()
}
page.say(
    f"Over {len(table)} problems, GC under CAIM and test accuracy correlate at "
    f"{correlations('accuracy')}. In this run, the line gives an accuracy of "
    f"{number(line['intercept'])} at a GC of 0, which changes by "
    f"{number(line['slope'] / 10, 2)} for each 0.1 of GC."
)
if len(table) > 2:
    page.say(
        "The smallest residual belongs to "
        f"{listed(f'{style.name(x)} with {k}' for k, x in closest.items())}."
    )
else:
    page.say(
        "A line passes through any two points, so the correlations and residuals "
        "on this page mean nothing. Name more problems.",
        box="warning",
    )
record_r("r", "accuracy")

# %% [markdown]
# ### Is the line more than noise?
#
# The paper's twenty points look like much evidence, but six of them are one table of glass, and
# heartc1 is part of heart1. Problems from one data set, or *source*, are not independent evidence.
# So each number below comes with a 95 % interval, which we get by drawing whole sources at random,
# with replacement, and fitting the lines again. With so few sources the intervals are rough, and if
# anything too narrow. Fewer than three sources give none.
#
# A criterion also has to be able to fail. As a control we shuffle the GC values among the problems,
# which breaks any real link, and see what luck alone can reach.


# %% tags=["claims", "hide-input"]
ACCURACY_LINE = {
    "name": "paper-accuracy-line",
    "kind": "main",
    "statement": "Test accuracy falls along a clear straight line as GC rises.",
    "where": "Figure 1",
    "criterion": "For each discretiser, the correlation r is −0.8 or lower.",
}


# %%
def interval(table, statistic):
    return by_source(table, statistic, resamples=resamples, seed=seed)


def for_each(xs, table, statistic):
    """A row for each x, with the interval of `statistic(columns, x)`."""
    rows = {x: interval(table, partial(statistic, x=x)) for x in xs}
    return pd.DataFrame(rows).T


def shuffled_lines(table, y):
    rng = stream(seed, "shuffled GC")
    shuffles = (rng.permutation(table["gc_caim"]) for _ in range(resamples))
    return pd.DataFrame(vars(summary.fit_line(x, table[y])) for x in shuffles)


def falls_along_a_line(table):
    def r(columns, x):
        return summary.fit_line(columns[x], columns["accuracy"]).r

    by_luck = shuffled_lines(table, "accuracy")["r"].quantile(0.05)
    return weigh(
        "The correlation of accuracy with GC",
        for_each(GC_COLUMNS, table, r),
        at_most=-0.8,
        control=("In the luckiest twentieth of shuffles of GC", by_luck),
    )


on_a_line = under_each({k: falls_along_a_line(t) for k, t in tables.items()})
page.claim(**ACCURACY_LINE, verdict=on_a_line)

# %% tags=["hide-input"]
if on_a_line.verdict == HOLDS:
    page.say("So the line is more than noise: accuracy falls as GC rises.")
elif on_a_line.verdict == IN_PART:
    page.say("So accuracy falls along a clear line under some discretisers only.")
elif on_a_line.verdict == FAILS:
    page.say("So in this run accuracy does not fall along a clear line.")
elif NO_TEST in on_a_line.control:
    page.say(
        "So this run does not show that the line is more than noise: with these "
        "few problems, a shuffled GC can pass the criterion too."
    )
else:
    page.say("So this run does not show that accuracy falls along a clear line.")

# %% [markdown]
# ### Does the discretiser matter?
#
# The paper finds that CAIM's line fits a little better than the others, and that the difference is
# small. We compare the residuals by their ratios. For the second statement, the control is a
# discretiser that does make a great difference, because its GC is shuffled.


# %% tags=["claims", "hide-input"]
CAIM_ACCURACY = {
    "name": "paper-caim-accuracy",
    "statement": "The line of accuracy on GC fits best under CAIM.",
    "where": "section 4",
    "criterion": "CAIM's residual is below that of each equal-width variant.",
}
SMALL_DIFFERENCES = {
    "name": "paper-small-differences",
    "kind": "main",
    "statement": "The choice of discretiser makes no great difference to how well "
    "accuracy follows GC.",
    "where": "sections 4 and 5",
    "criterion": "The largest residual is at most 1.25 times the smallest.",
}


# %%
def residual(columns, x, y):
    return max(summary.fit_line(columns[x], columns[y]).residual, 1e-12)


def caim_fits_best(table, y):
    def ratio(columns, x):
        return residual(columns, x, y) / residual(columns, "gc_caim", y)

    ratios = for_each(["gc_ew3", "gc_ew5"], table, ratio)
    return weigh("The line's residual, over that under CAIM,", ratios, above=1)


def differences_are_small(table):
    def ratio(columns):
        residuals = [residual(columns, x, "accuracy") for x in GC_COLUMNS]
        return max(residuals) / min(residuals)

    useless = shuffled_lines(table, "accuracy")["residual"].quantile(0.05)
    return weigh(
        "The largest of the three lines' residuals, over the smallest,",
        interval(table, ratio),
        at_most=1.25,
        control=(
            "With a shuffled GC against CAIM's, in the luckiest twentieth",
            useless / residual(table, "gc_caim", "accuracy"),
        ),
    )


page.claim(
    **CAIM_ACCURACY,
    verdict=under_each(
        {k: caim_fits_best(t, "accuracy") for k, t in tables.items()}
    ),
)
page.claim(
    **SMALL_DIFFERENCES,
    verdict=under_each({k: differences_are_small(t) for k, t in tables.items()}),
)

# %% [markdown]
# ## Does the best size grow with GC?
#
# The paper's second figure puts each problem's best number of hidden units against its GC. If the
# points followed their line closely, we could read a network's size off it and skip the sweep.

# %% tags=["hide-input"]
page.figure(
    "paper-fig-2",
    against_gc("size", "best hidden size"),
    columns(GC_COLUMNS, "size"),
    "The best size against GC. Compare the scatter about these lines with "
    f"that about the lines above. {note}",
)
about_line = residual(table, "gc_caim", "size") / np.sqrt(len(table))
one_size = len(protocol.hidden) == 1
if table["size"].nunique() == 1:
    page.say(
        "In this run every problem has the same best size, "
        f"{counted(table['size'].iloc[0], 'unit')}, so GC has nothing to explain."
    )
else:
    page.say(
        f"Under CAIM, GC and the best size correlate at {correlations('size')}. "
        "In this run, the line misses a problem's best size by "
        f"{number(round(about_line, 9), 2)} units, as a root mean square. A flat "
        "line, which ignores GC, misses by "
        f"{number(table['size'].std(ddof=0), 2)}."
    )
record_r("r_size", "size")

# %% [markdown]
# To see where scatter about these lines can come from, we look at the curves whose highest points
# they plot. If accuracy hardly depends on size, a curve is flat but for noise, and its highest
# point can fall anywhere. It also helps to know the *majority rate*, which is the accuracy of
# always naming the commoner class. A network that does no better than that has learnt nothing,
# however high its accuracy.

# %%
curves = {
    reading: summary.by_size(rows, "accuracy", over_seeds, over_folds)
    for reading, rows in readings.items()
}
*_, scores = curves.values()
swing = 100 * (scores.max(axis=1) - scores.min(axis=1))
majority = 1 - table["minority"]

# %% tags=["hide-input"]
rows = ceil(len(scores) / 4)
figure, panels = style.panels(
    "Test accuracy against hidden units for each problem, on one scale",
    rows,
    4,
    0.9 + 1.5 * rows,
    sharex=True,
    sharey=True,
)
for axes, name in zip(panels, scores.index, strict=False):
    for reading, ink in zip(
        reversed(curves), (style.INK, style.SKY), strict=False
    ):
        curve, size = curves[reading].loc[name], tables[reading].loc[name, "size"]
        curve = 100 * (curve - scores.loc[name].median())
        axes.plot(curve, color=ink, linewidth=1.1, label=reading)
        axes.plot(
            size, curve[size], "o", color=ink, ms=7 if ink == style.INK else 4
        )
    levels = f"{scores.loc[name].median():.2f} ({majority[name]:.2f})"
    axes.set_title(f"{name}, {table.loc[name, 'source']}\n{levels}")
    axes.locator_params("y", nbins=4, steps=[1, 2, 5, 10])
    axes.grid(axis="y")
for axes in panels[len(scores) :]:
    axes.set_visible(False)
style.legend(figure, panels[0])
figure.supxlabel("hidden units", fontsize="medium")
figure.supylabel(
    "test accuracy above the problem's median (percentage points)",
    fontsize="medium",
)
page.figure(
    "curves",
    figure,
    pd.concat(curves, names=["reading"]),
    "How accuracy varies with size, on one scale for all problems; the dot is "
    "the best size. Each title gives this run's median accuracy, which is the "
    "panel's zero, and in brackets the majority rate. A need for more units "
    f"would show as a curve that climbs steadily. {note}",
)
if one_size:
    page.say("This run tried one size, so each curve is a single point.")
else:
    page.say(
        "From its worst size to its best, the median problem of this run moves "
        f"by {number(swing.median(), 2)} percentage points."
    )
for reading, one in tables.items():
    if len(trivial := one.index[one["accuracy"] < majority + 0.005]):
        page.say(
            f"With {reading}, no size beats the majority rate by half a percentage point "
            f"on {listed(trivial)}."
        )

# %% [markdown]
# Whether the slope of these lines means anything is the question of [a later chapter](ties.py).
# Here we test the paper's two other remarks on them: that CAIM's line again fits best, and that a
# size read off the line loses little accuracy. The second would be true of any size if the curves
# are flat. So its control ignores GC, and gives every problem the same size.


# %% tags=["claims", "hide-input"]
CAIM_SIZE = {
    "name": "paper-caim-size",
    "statement": "The line of best size on GC also fits best under CAIM.",
    "where": "Figure 2",
    "criterion": "CAIM's residual is below that of each equal-width variant.",
}
LINE_SIZE_SUFFICES = {
    "name": "paper-line-size-suffices",
    "statement": "The size read off that line mostly generalises almost as well as "
    "the best size. (The paper says so of its outliers; we ask it of all "
    "problems.)",
    "where": "section 4",
    "criterion": "Under CAIM, it loses one point of accuracy or less on more than "
    "half of the problems.",
}


# %%
def line_suffices(table, scores):
    line = summary.fit_line(table["gc_caim"], table["size"])
    sizes = summary.nearest_size(scores, table["gc_caim"].map(line))
    close = table["accuracy"] - summary.at_size(scores, sizes) <= 0.01
    flat = (scores.rsub(table["accuracy"], axis=0) <= 0.01).mean().max()
    return weigh(
        "The share of such problems",
        mean_by_source(table, 100 * close, resamples=resamples, seed=seed),
        unit="%",
        above=50,
        control=("With the best single size for all problems", 100 * flat),
    )


page.claim(
    **CAIM_SIZE,
    verdict=under_each({k: caim_fits_best(t, "size") for k, t in tables.items()}),
)
page.claim(
    **LINE_SIZE_SUFFICES,
    verdict=under_each({k: line_suffices(tables[k], curves[k]) for k in tables}),
)

# %% [markdown]
# ## Choosing the size without the test rows
#
# The paper picks the best of 29 sizes by their test accuracy, and then reports that accuracy. The
# best of many noisy scores is partly lucky, so this flatters the networks. Could it have made the
# first line?
#
# To find out, we also pick sizes by the validation rows. The strictest way is called *nested*. It
# lets each fold of the cross-validation choose its own size, so that the choice has never seen that
# fold's test rows, and it takes plain means.

# %%
outcomes = {
    "accuracy": "accuracy, size by test folds",
    "accuracy_by_validation": "accuracy, size by validation folds",
    "accuracy_nested": "accuracy, nested",
    "size": "size by test folds",
    "size_by_validation": "size by validation folds",
}
lines = {
    (words, reading): {
        "mean": one[y].mean(),
        **vars(summary.fit_line(one["gc_caim"], one[y])),
    }
    for y, words in outcomes.items()
    for reading, one in tables.items()
}
flattery = 100 * (table["accuracy"] - table["accuracy_nested"]).mean()

# %% tags=["hide-input"]
page.figure(
    "nested",
    against_gc("accuracy_nested", "test accuracy", ["gc_caim"], plain=True),
    columns(["gc_caim"], "accuracy_nested"),
    "Accuracy against GC under CAIM, when each network's size is chosen without seeing "
    f"its test rows. {note}",
)
page.figure(
    "size-by-validation",
    against_gc("size_by_validation", "size by validation", ["gc_caim"]),
    columns(
        ["gc_caim"],
        "size_by_validation",
        "accuracy_by_validation",
        "accuracy_nested",
    ),
    f"The best size again, now chosen on validation folds. {note}",
)
record_r("r_nested", "accuracy_nested")
page.results(
    mean_best_accuracy=table["accuracy"].mean(),
    mean_best_size=table["size"].mean(),
    problems=len(table),
)
page.table(
    "choices",
    pd.DataFrame(lines).T.rename_axis(["outcome", "reading"]),
    "The line of each outcome on GC under CAIM. A result that is not due to "
    f"choosing on test rows keeps its correlation r under the other ways. {note}",
)
if abs(flattery) < 0.005:
    page.say(
        "In this run, the paper's way and the nested one give the same mean "
        "accuracy."
    )
else:
    page.say(
        f"In this run, the paper's way gives {number(abs(flattery), 2)} "
        f"percentage points {'more' if flattery > 0 else 'less'} accuracy than "
        "the nested one, on average."
    )
if max(lines["accuracy, nested", reading]["r"] for reading in tables) <= -0.8:
    lesson = "so choosing on test rows did not make the first line"
else:
    lesson = "which falls short of the −0.8 that we ask of a clear line"
page.say(
    "The nested accuracy correlates with GC at "
    f"{correlations('accuracy_nested')}, {lesson}."
)
if table["size_by_validation"].nunique() > 1:
    page.say(
        "Sizes chosen on validation folds correlate with GC at "
        f"{correlations('size_by_validation')}. Those folds have ties too, which "
        "again go to the smallest size, so that is no independent check of the "
        "second line. The chapter on ties tries it against shuffled sizes."
    )
if one_size:
    page.say(
        "With one size there is nothing to choose, so any difference comes from "
        "the way that seeds and folds are averaged."
    )

# %% [markdown]
# Each line now gets a closer look. We first ask whether the line for accuracy can [forecast a
# problem that it has not seen](trust.py).

# %% [markdown]
# ## References
#
# - Gómez, I., Franco, L., Jerez, J. M. and Subirats, J. L. *Extension of the Generalization
#   Complexity Measure to Real Valued Input Data Sets*. Universidad de Málaga. We call it *the
#   paper*.
