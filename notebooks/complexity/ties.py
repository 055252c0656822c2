# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {names: [f1, f3, f7, f8, f12, f14], sizes: [2, 5, 8], seeds: 2, resamples: 50, rows: 200}
#     after: [sweep]
# ---

# %% [markdown]
# # Do harder problems need larger networks?
#
# [Figure 2](results.py#does-the-best-size-grow-with-gc) of the paper (Gómez, Franco, Jerez and
# Subirats) shows the best number of hidden units rising with a problem's [generalization
# complexity](question.py) (GC), a measure of how often neighbouring rows have opposite labels. The
# authors conclude that more complex problems do better with larger networks. This chapter asks
# whether the same figure would appear if the size of a network made no difference at all.
#
# The suspicion comes from one sentence of the method. When several sizes tie for the highest
# accuracy, the smallest counts as the best. That is a sensible way to choose a network, but it may
# be a misleading way to measure a need.

# %% tags=["hide-input"]
from functools import partial
from math import comb

import numpy as np
import pandas as pd

from gran import InputError
from gran.parameters import (
    Count,
    Counts,
    Folds,
    Names,
    Positive,
    SampleSize,
    Seed,
)
from gran.report import charts, page, style
from gran.report.verdicts import INCONCLUSIVE, under_each, weigh
from gran.studies.paper import known_width, literal, problems, summary, sweep
from gran.studies.paper.problems import GC_COLUMNS
from gran.studies.seeds import stream
from gran.text import number, percent

# %% tags=["parameters"]
names: Names | None = None  # problems, such as ["f1", "f3"]; None is all 20
sizes: Counts | None = None  # hidden sizes; None is 2 to 30
folds: Folds = 10  # folds of the cross-validation
seeds: Count = 5  # repeats of each training
patience: Count | None = 6  # worse epochs before stopping; None never stops
seed: Seed = 0  # seeds folds and starts
max_epochs: Count = 5000  # the most epochs
min_gradient: Positive = 1e-5  # stop at a gradient this short
resamples: Count = 2000  # for each interval, and shuffles for each control
rows: SampleSize = 2000  # of each made-up problem

# %% [markdown]
# ## How ties can draw a line
#
# An accuracy is a count of right answers, so on a small test fold it takes few values. On an easy
# problem many sizes reach the same top value. On a hard one the accuracies scatter more, and one
# size tends to stand alone.
#
# Suppose that size is irrelevant, so that the $t$ sizes which tie for the top are a random choice
# among the $m$ that were tried. The smallest of them is the $j$-th size if the other $t - 1$ all
# lie among the $m - j$ larger ones:
#
# $$
# P(j) = \binom{m - j}{t - 1} \Big/ \binom{m}{t} .
# $$
#
# The $t$ winners cut the list into $t + 1$ stretches that are equally long on average, so
#
# $$ \operatorname{E}[j] = \frac{m + 1}{t + 1} . $$
#
# The paper's sizes run from 2 to 30, so $m = 29$, and the $j$-th size has $j + 1$ units. A lone
# winner has 16 units on average, while the smallest of nine tied winners has 4. So if easy problems
# have more ties, their "best" networks will be smaller, for no reason that has to do with networks.


# %%
def chances(sizes, tied):
    """P(j): the chance of each size to be the smallest of `tied` random ones."""
    m = len(sizes)
    ways = [comb(m - j, tied - 1) for j in range(1, m + 1)]
    return pd.Series(np.array(ways, float) / comb(m, tied), sizes)


def size_by_chance(sizes, tied):
    return chances(sizes, tied) @ np.asarray(sizes)


[round(float(size_by_chance(range(2, 31), tied)), 6) for tied in (1, 9)]

# %% [markdown]
# ## The ties in the sweep
#
# That is a possibility, and we have yet to see whether it happens. We take the trainings of [the
# sweep](sweep.py), under [both readings](sweep.py#when-did-the-papers-trainings-stop) of a
# training's *patience*, if the record covers this run's settings. GC is computed on intervals cut
# by [CAIM](discretisation.py), unless we say otherwise. For each problem we count the sizes that
# tie for the top, and set the best size, by the paper's rule, beside the one that the formula
# expects.


# %%
def ties_in(trainings):
    """A row for each problem."""
    scores = summary.by_size(trainings).round(12)
    tied = scores.eq(scores.max(axis=1), axis=0).sum(axis=1)
    return pd.DataFrame(
        {
            "tied": tied,
            "by chance": tied.map(partial(size_by_chance, scores.columns)),
            "best": summary.best_size(scores),
        }
    )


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
if len(protocol.hidden) < 2:
    raise InputError(
        "sizes can tie only if there are two or more; name more sizes"
    )
readings = literal.readings(sweep.run(found, protocol), protocol)
first, *_ = readings  # the record, if there is one
*_, this_run = readings

added = {**problems.ADDED}  # add yours here, as "its name": YourDiscretizer()
gc = problems.complexities(found, problems.PAPER | added)
tables = {reading: gc.join(ties_in(one)) for reading, one in readings.items()}

# %% tags=["hide-input"]
page.say(*literal.absence(readings), box="note")
if len(gc) == 2:
    page.say(
        "A line passes through any two points, so the correlations with GC on "
        "the paper's problems mean nothing here. Name more problems.",
        box="warning",
    )
alt = "The number of tied sizes, and the best size beside that by chance, against GC"
figure, panels = style.panels(alt, 2, len(tables), 5.6, sharex=True, sharey="row")
above, below = panels.reshape(2, -1)
x, ends = gc["gc_caim"], gc["gc_caim"].agg(["min", "max"])
for top, bottom, reading in zip(above, below, reversed(tables), strict=True):
    table = tables[reading]
    top.plot(x, table["tied"], "o", color=style.INK)
    top.set_title(reading)
    for y, label, look, ink, fill in (
        ("best", "best size, by the paper's rule", "o", style.INK, style.INK),
        ("by chance", "expected from the ties alone", "s", style.ORANGE, "none"),
    ):
        bottom.plot(x, table[y], look, color=ink, mfc=fill, label=label)
        line = summary.fit_line(x, table[y])
        bottom.plot(ends, line(ends), color=ink)
above[0].set_ylabel("sizes that tie for the top")
below[0].set_ylabel("hidden units")
figure.supxlabel("GC under CAIM")
style.legend(figure, below[0])
page.figure(
    "ties",
    figure,
    pd.concat(tables, names=["reading"]).loc[:, "gc_caim":],
    "Above, how many sizes share the top accuracy. Below, our Figure 2 in black. "
    "The orange squares are what the formula gives for that many ties, knowing "
    f"nothing of which sizes did well. {literal.NOTE}",
)
table = tables[first]
tied = table["tied"] > 1
seen, by_chance = (
    summary.fit_line(table["gc_caim"], table[column]).slope
    for column in ("best", "by chance")
)
page.finding(
    f"Ties are common. With {first}, sizes tie for the top on {tied.sum()} of "
    f"the {len(table)} problems. The line of our Figure 2 rises by "
    f"{number(seen, 2)} hidden units per unit of GC, and the ties alone would "
    f"give it more than half of that slope, {number(by_chance, 2)}.",
    holds=tied.mean() > 1 / 3 and 0 < seen / 2 < by_chance < seen,
)

# %% [markdown]
# ## Shuffle the sizes, or break the ties another way
#
# We measure the link between the best size and GC by their correlation $r$, and check it in two
# ways. First, we shuffle the sizes within each problem. That keeps every accuracy and every tie,
# and destroys whatever the size had to do with them. A real effect should vanish, and whatever
# remains is due to the ties.
#
# Second, we name the best size in other ways, which a real effect should survive.
#
# - Ties can go to the smallest size, as in the paper, or to the largest, or to their mean.
# - Each of the random starts, or *seeds*, can name its own best size by one of those three rules.
#   We then average the seeds' answers, which has more ties and less noise.
# - The paper's rule can be applied to the validation rows, instead of the test rows. (We added this
#   way after seeing its correlation in [an earlier
#   chapter](results.py#choosing-the-size-without-the-test-rows).)
# - Ties can be avoided. A plain mean over all of a size's trainings takes many more values than
#   [the paper's way of combining them](sweep.py#the-mode-of-five-numbers). And the *loss*, the
#   cross-entropy on the test rows, varies smoothly and never ties.
#
# That makes nine ways, so one of them may stand out by luck.


# %%
def winners(scores, ties):
    """The best size along the last axis of an array of scores."""
    on_top = np.isclose(
        scores, scores.max(axis=-1, keepdims=True), rtol=0, atol=1e-12
    )
    return ties(np.where(on_top, protocol.hidden, np.nan), axis=-1)


def ways_of_naming(trainings):
    """For each way, its tables of scores and its rule for ties."""
    papers = [summary.by_size(trainings)]
    alone = [summary.by_size(one) for _, one in trainings.groupby("seed")]
    validated = [summary.by_size(trainings, "validation_accuracy")]
    means = [summary.by_size(trainings, "accuracy", "mean", "mean")]
    losses = [-summary.by_size(trainings, "loss", "mean", "mean")]
    return {
        "ties to the smallest": (papers, np.nanmin),
        "ties to their mean": (papers, np.nanmean),
        "ties to the largest": (papers, np.nanmax),
        "each seed, to the smallest": (alone, np.nanmin),
        "each seed, to their mean": (alone, np.nanmean),
        "each seed, to the largest": (alone, np.nanmax),
        "validation, to the smallest": (validated, np.nanmin),
        "highest mean accuracy": (means, np.nanmin),
        "least mean loss": (losses, np.nanmin),
    }


def shuffled_r(scores, ties):
    """The mean of r over the shuffles, and the range that holds 95 % of them."""
    rng = stream(seed, "shuffled sizes")
    shuffles = (rng.permuted(scores, axis=-1) for _ in range(resamples))
    r = [
        summary.fit_line(x, winners(one, ties).mean(axis=0)).r for one in shuffles
    ]
    low, high = np.quantile(r, [0.025, 0.975])
    return pd.Series({"estimate": np.mean(r), "low": low, "high": high})


line_interval = partial(summary.line_interval, resamples=resamples, seed=seed)
x = gc["gc_caim"].to_numpy()
correlations = {}
for reading, trainings in readings.items():
    for way, (scores, ties) in ways_of_naming(trainings).items():
        scores = np.array(scores)
        best = gc.assign(best=winners(scores, ties).mean(axis=0))
        correlations[reading, way, "as trained"] = line_interval(
            best, "gc_caim", "best", "r"
        )
        correlations[reading, way, "shuffled"] = shuffled_r(scores, ties)
correlations = pd.DataFrame(correlations).T.rename_axis(
    ["reading", "way", "sizes"]
)

# %% tags=["hide-input"]
alt = "The best size's correlation with GC, as trained and with sizes shuffled"
figure, panels = style.grid(alt, len(tables), 2, 3.3, sharex=True)
for axes, reading in zip(panels, reversed(tables), strict=True):
    ends = correlations.loc[reading].reset_index().melt(["way", "sizes"])
    charts.dots(axes, ends, "value", "way", "sizes")
    axes.axvline(0, color=style.GREY, linestyle="--", linewidth=1)
    axes.set(title=reading, xlabel="r of the best size with GC")
style.legend(figure, panels[0])
page.figure(
    "ways",
    figure,
    correlations,
    "GC is under CAIM, and the first row is the paper's way. Black bars are 95 % "
    "intervals from resampling the data sets behind the problems. Orange bars "
    "hold 95 % of the shuffles, so a black dot within their span is one that "
    "irrelevant sizes could give.",
)
trained = correlations.xs("as trained", level="sizes")
shuffled = correlations.xs("shuffled", level="sizes")
r = trained["estimate"]
beyond, lead = r > shuffled["high"], r - shuffled["estimate"]
papers_way = "ties to the smallest"
page.finding(
    f"With {first}, the paper's way gives r = {number(r[first, papers_way], 2)}. "
    "Shuffled sizes can give as much, and on average give "
    f"{number(shuffled['estimate'][first, papers_way], 2)}. Sending ties to the "
    "largest size takes the rise away, and leaves "
    f"{number(r[first, 'ties to the largest'], 2)}. The loss, which never ties, "
    f"gives {number(r[first, 'least mean loss'], 2)}.",
    holds=r[first, "ties to the largest"] < 0.1 < r[first, papers_way]
    and not beyond[first, papers_way],
)
page.finding(
    f"Few black dots lie right of their orange bars, {beyond.sum()} of the "
    f"{len(beyond)}. But nearly every r exceeds its shuffles' mean, by "
    f"{number(lead.mean(), 2)} on average, which hints at a weak real effect. All "
    "these comparisons use the same few problems, though, so they count as one "
    "piece of evidence.",
    holds=beyond.mean() < 0.4 and (lead > 0).mean() > 0.8 and lead.mean() < 0.4,
)
seen = trained.loc[this_run, papers_way]
by_chance = shuffled.loc[this_run, papers_way]
page.results(
    partial(number, digits=2),
    r_smallest=(seen["estimate"], "Correlation r of the best size with GC"),
    r_smallest_low=(seen["low"], "Size with GC: low end of r's interval"),
    r_smallest_high=(seen["high"], "Size with GC: high end of r's interval"),
    r_shuffled=(by_chance["estimate"], "Mean r with the sizes shuffled"),
    r_shuffled_high=(by_chance["high"], "The r that shuffled sizes can reach"),
    r_loss=(r[this_run, "least mean loss"], "The r of the size with least loss"),
    lead_over_shuffles=(lead.mean(), "Mean lead of r over its shuffles"),
)

# %% [markdown]
# ## The paper's outlier
#
# The authors point out one problem of low GC whose best network is very large, and treat it as an
# exception. They do not name it, and our copy of the paper lacks the figure. If sizes are
# irrelevant, such a point is no exception: any easy problem with a lone winner can land anywhere.
# We take the third of the problems with the lowest GC, and work out the chance that at least one of
# them has a best size as large as the paper's.

# %%
outlier = 22  # hidden units, as the paper reports
easiest = gc["gc_caim"].nsmallest(max(1, round(len(gc) / 3))).index

outliers = {}
for reading, trainings in readings.items():
    easy = tables[reading].loc[easiest]
    name = easy["best"].idxmax()
    curve = summary.by_size(trainings).loc[name]
    smaller = [
        chances(protocol.hidden, tied).loc[: outlier - 1].sum()
        for tied in easy["tied"]
    ]
    outliers[reading] = {
        "problem": name,
        "GC": easy.loc[name, "gc_caim"],
        "best size": easy.loc[name, "best"],
        "the paper's": outlier,
        "points above its median size": 100 * (curve.max() - curve.median()),
        "chance of the paper's or more": max(0, 1 - np.prod(smaller)),
    }
outliers = pd.DataFrame.from_dict(outliers, orient="index").rename_axis("reading")

# %% tags=["hide-input"]
page.table(
    "outliers",
    outliers,
    "Our largest best size among the problems of lowest GC, beside the paper's "
    "outlier.",
    dict.fromkeys(outliers.columns[-2:], ".2f"),
)
chance = outliers["chance of the paper's or more"]
page.finding(
    f"If size made no difference, an easy problem with {outlier} units or more "
    f"would turn up in {percent(chance[this_run])} of sweeps. So the paper's "
    "outlier is no surprise.",
    holds=(chance > 0.25).all(),
)

# %% [markdown]
# ## Would we see a real effect?
#
# A test that finds nothing is only convincing if it can find something. So we make problems whose
# need for units is known. The rows are normal in ten dimensions, and a row has class 1 if it lies
# behind all of $k$ perpendicular walls:
#
# $$
# y = 1 \iff u_i^\top x < c \quad\text{for } i = 1, \dots, k .
# $$
#
# The directions $u_i$ are random, and $c$ makes the classes equally large. One unit for each wall
# is enough. Fewer cannot do, since $h$ units see only $h$ directions of $x$ and the class depends
# on $k$.
#
# In a first series $k$ grows. In a second it stays at 2, while more and more labels are flipped at
# random: those problems get harder, but need no more units.
#
# These problems get a smaller sweep than the paper's: nine sizes, five folds, two seeds and a
# patience of 30. Our test looks at the *excess*, which is the best size less the size expected from
# the ties alone, and asks whether it rises with GC. It ought to along the first series.

# %%
wider, noisier = known_width.two_series(rows=rows, seed=seed)
trials = sweep.run(wider + noisier, known_width.small_protocol(seed))
made_up = problems.complexities(wider + noisier, {"caim": problems.PAPER["caim"]})
made_up = made_up.join(ties_in(trials))
made_up["series"] = ["more walls"] * len(wider) + ["more noise"] * len(noisier)
made_up["needed"] = [*known_width.WIDTHS, *[2] * len(noisier)]


def with_excess(table):
    return table.assign(excess=table["best"] - table["by chance"])


made_up = with_excess(made_up)
series = dict(list(made_up.groupby("series", sort=False)))
slopes = {
    name: line_interval(one, "gc_caim", "excess", "slope")
    for name, one in series.items()
}
slopes = pd.DataFrame(slopes).T
on_walls = line_interval(series["more walls"], "needed", "excess", "slope")

# %% tags=["hide-input"]
alt = "The best size of made-up problems against the units needed, and against GC"
figure, (left, right) = style.panels(alt, 1, 2, 3.4, sharey=True)
for (name, one), look, ink in zip(
    series.items(), "os", (style.INK, style.PURPLE), strict=True
):
    for axes, x in ((left, "needed"), (right, "gc_caim")):
        axes.plot(one[x], one["best"], look, color=ink, label=name)
left.axline(
    (2, 2), slope=1, color=style.GREY, linestyle="--", label="as many as needed"
)
left.set(xlabel="units needed", ylabel="best size, by the paper's rule")
right.set_xlabel("GC under CAIM")
style.legend(figure, left)
page.figure(
    "known",
    figure,
    made_up.loc[:, "gc_caim":],
    "The paper's way of choosing, on problems whose need is known. Training "
    "finds the walls more easily with units to spare, so the best size may lie "
    "well above the dashed line.",
)


def with_interval(row):
    return "{} ({} to {})".format(*(number(value, 2) for value in row))


walls, noise = slopes.loc["more walls"], slopes.loc["more noise"]
least, most = series["more walls"]["gc_caim"].agg(["min", "max"])
page.finding(
    "The test finds a need for units where there is one. With each further wall, "
    f"the excess grows by {with_interval(on_walls)} units. Along that series GC "
    f"runs only from {number(least, 2)} to {number(most, 2)}, so the excess "
    f"rises steeply with it, at a slope of {with_interval(walls)}.",
    holds=on_walls["low"] > 0 and walls["low"] > 0 and most - least < 0.15,
)
page.finding(
    "But the excess also tends upwards where only the noise grows, although no "
    f"more units are needed there. Its slope is uncertain, at {with_interval(noise)}, "
    "but it warns us that even a clear rise with GC would not prove such a need.",
    holds=noise["estimate"] > max(0, 2 * noise["low"]),
)

# %% [markdown]
# GC counts neighbours with opposite labels, and cannot tell whether a winding boundary or a wrong
# label put them there. Only the first calls for more units. But the noisier the accuracies, the
# more the winner is a lottery, and a lottery's average winner is a network of middling size.
#
# The paper's problems are fewer and less tidy than ours. How large an effect could the test see in
# them? We shuffle their sizes, add a slope of our own to the best sizes, and count how often the
# test finds it. That share is the test's *power*. (Fewer than three sources give no interval, and
# then the test finds nothing.)


# %%
def power(slope, table, trainings, attempts=40):
    scores, rng = summary.by_size(trainings).to_numpy(), stream(seed, "power")
    found = []
    for _ in range(attempts):
        best = winners(rng.permuted(scores, axis=1), np.nanmin)
        planted = with_excess(table.assign(best=best + slope * table["gc_caim"]))
        interval = line_interval(
            planted, "gc_caim", "excess", "slope", resamples=min(resamples, 200)
        )
        found.append(interval["low"] > 0)
    return round(np.mean(found), 2)  # so that it and its complement add to 100 %


powers = {
    slope: power(slope, tables[first], readings[first])
    for slope in (0, 20, 40, 80)
}

# %% tags=["hide-input"]
page.say(
    f"With {first}, the test finds a slope of 20 in {percent(powers[20])} of the "
    f"attempts, one of 40 in {percent(powers[40])}, and one of 80 in "
    f"{percent(powers[80])}. (A slope of 20 is two more hidden units for each "
    "0.1 of GC.) With no slope, it raises a false alarm in "
    f"{percent(powers[0])}."
)

# %% [markdown]
# ## The verdict
#
# We now hold the paper's problems to the same test. Does the excess, the best size less that
# expected from ties alone, rise with GC? We ask it under CAIM, and with three or five intervals of
# equal width (EW-3 and EW-5). The control is one shuffle of the sizes, treated as if it were the
# real sweep. If you [add a discretiser](discretisation.py#adding-a-discretiser), a table sets its
# slope beside theirs, and the verdict stays on the paper's three.


# %% tags=["claims", "hide-input"]
LARGER_NETWORKS = {
    "name": "paper-larger-networks",
    "kind": "main",
    "statement": "On average, more complex problems do best with more hidden units.",
    "where": "Figure 2 and section 5",
    "criterion": "† For each discretiser, the best size rises with GC faster than "
    "the ties alone would make it.",
}


# %%
def slopes_of(table, xs=GC_COLUMNS):
    table = with_excess(table)
    rows = {x: line_interval(table, x, "excess", "slope") for x in xs}
    return pd.DataFrame(rows).T


def larger_than_by_chance(table, trainings):
    scores = summary.by_size(trainings).to_numpy()
    shuffled = stream(seed, "control").permuted(scores, axis=1)
    control = table.assign(best=winners(shuffled, np.nanmin))
    return weigh(
        "The slope on GC of the best size, less that which ties would give,",
        slopes_of(table),
        above=0,
        control=("With the sizes shuffled", slopes_of(control)),
    )


verdict_with = {k: larger_than_by_chance(tables[k], readings[k]) for k in tables}
larger = under_each(verdict_with)
page.claim(**LARGER_NETWORKS, verdict=larger)

# %% tags=["hide-input"]
if added:
    labels = {f"gc_{name}": style.name(name) for name in problems.PAPER | added}
    every = pd.concat(
        {k: slopes_of(one, labels).rename(labels) for k, one in tables.items()},
        names=["reading", "discretiser"],
    )
    page.table(
        "slopes", every, "The slope of the excess on GC, with its 95 % interval."
    )
    for name in added:
        slope = every["estimate"][this_run, style.name(name)]
        label = f"Slope of the excess on GC, {name}"
        page.results(**{f"excess_slope_{name}": (slope, label)})
page.finding(
    "So under CAIM, the correlation of size with GC in our Figure 2 is no "
    "stronger than ties and luck could make it. That leaves the matter open, and "
    "does not prove that there is no effect. With so few problems, a real slope "
    f"of 20 units would escape this test in {percent(1 - powers[20])} of "
    "attempts.",
    holds=not beyond.xs(papers_way, level="way").any()
    and larger.verdict == INCONCLUSIVE
    and 0 < powers[20] < 0.8,
)
tied = tables[this_run]["tied"].mean()
page.results(
    excess_slope_on_walls=(walls["estimate"], "Slope of the excess on GC, walls"),
    mean_tied_sizes=(tied, "Mean number of sizes that tie for the top"),
)

# %% [markdown]
# The authors' own figure, which we have not seen, may be steeper than ours. Whether
# GC can help to pick a network is [the next question](size_rule.py).

# %% [markdown]
# ## References
#
# - Gómez, I., Franco, L., Jerez, J. M. and Subirats, J. L. *Extension of the Generalization
#   Complexity Measure to Real Valued Input Data Sets*. Universidad de Málaga. We call it *the
#   paper*.
