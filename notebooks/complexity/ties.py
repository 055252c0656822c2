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
from gran.report.verdicts import FAILS, HOLDS, IN_PART, under_each, weigh
from gran.studies.paper import known_width, literal, problems, summary, sweep
from gran.studies.paper.phrases import bounds, counted, some_of
from gran.studies.paper.problems import GC_COLUMNS
from gran.studies.paper.resampling import LEAST_FAMILIES, by_source
from gran.studies.seeds import stream
from gran.text import listed, number, percent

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
# sweep](sweep.py): this run's, which give up after a number of epochs without progress (their
# *patience*), and recorded ones that have no such limit. GC is computed on intervals cut by
# [CAIM](discretisation.py), unless we say otherwise. For each problem we count the sizes that tie
# for the top, and set the best size, by the paper's rule, beside the one that the formula expects.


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
gc = problems.complexities(found)
tables = {reading: gc.join(ties_in(one)) for reading, one in readings.items()}

# %% tags=["hide-input"]
note = literal.note(readings)
page.say(*literal.absence(readings), box="note")
if len(gc) == 2:
    page.say(
        "A line passes through any two points, so the correlations with GC on "
        "the paper's problems mean nothing here. Name more problems.",
        box="warning",
    )
figure, panels = style.panels(
    "The number of tied sizes, and the best size beside that expected by "
    "chance, against GC",
    2,
    len(tables),
    5.6,
    sharex=True,
    sharey="row",
)
above, below = panels.reshape(2, -1)
for top, bottom, reading in zip(above, below, reversed(tables), strict=True):
    table = tables[reading]
    top.plot(table["gc_caim"], table["tied"], "o", color=style.INK)
    top.set_title(reading)
    ends = table["gc_caim"].agg(["min", "max"])
    for column, label, look, ink in (
        ("best", "best size, by the paper's rule", "o", style.INK),
        ("by chance", "expected from the ties alone", "s", style.ORANGE),
    ):
        marks = {
            "color": ink,
            "label": label,
            "mfc": "none" if look == "s" else ink,
        }
        bottom.plot(table["gc_caim"], table[column], look, **marks)
        line = summary.fit_line(table["gc_caim"], table[column])
        bottom.plot(ends, line(ends), color=ink)
above[0].set_ylabel("sizes that tie for the top")
below[0].set_ylabel("hidden units")
figure.supxlabel("GC under CAIM", fontsize="medium")
style.legend(figure, below[0])
page.figure(
    "ties",
    figure,
    pd.concat(tables, names=["reading"]).loc[:, "gc_caim":],
    "Above, how many sizes share the top accuracy. Below, our Figure 2 in black. "
    "The orange squares are what the formula gives for that many ties, knowing "
    f"nothing of which sizes did well. {note}",
)
for reading, table in tables.items():
    seen, by_chance = (
        summary.fit_line(table["gc_caim"], table[column]).slope
        for column in ("best", "by chance")
    )
    page.say(
        f"With {reading}, sizes tie for the top on "
        f"{some_of((table['tied'] > 1).sum(), len(table), 'problem')}. The line "
        f"of our Figure 2 has a slope of {number(seen, 2)} units per unit of GC, "
        f"and the ties alone give a slope of {number(by_chance, 2)}."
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


def line_interval(table, x, y, field):
    def statistic(columns):
        return getattr(summary.fit_line(columns[x], columns[y]), field)

    return by_source(table, statistic, resamples=resamples, seed=seed)


def shuffled_r(scores, ties):
    """The mean of r over the shuffles, and the range that holds 95 % of them."""
    rng = stream(seed, "shuffled sizes")
    shuffles = (rng.permuted(scores, axis=-1) for _ in range(resamples))
    r = [
        summary.fit_line(x, winners(one, ties).mean(axis=0)).r for one in shuffles
    ]
    low, high = np.quantile(r, [0.025, 0.975])
    return pd.Series({"estimate": np.mean(r), "low": low, "high": high})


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
figure, panels = style.panels(
    "The correlation of the best size with GC, as trained and with sizes "
    "shuffled",
    1,
    len(tables),
    4.2,
    sharex=True,
    sharey=True,
)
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
    "irrelevant sizes could give. "
    f"{note}",
)


def two_places(value):
    return f"{value:.2f}".replace("-", "−")


r = correlations["estimate"].map(two_places)
for reading in tables:
    own = r.loc[reading].unstack()
    seen, shuffled = own["as trained"], own["shuffled"]
    ends = correlations.loc[reading].unstack()
    beyond = ends.index[ends["estimate", "as trained"] > ends["high", "shuffled"]]
    quoted = listed(f"“{way}”" for way in beyond)
    if len(beyond) == 0:
        above_shuffles = "No way gives an r above the range of its shuffles."
    elif len(beyond) == 1:
        above_shuffles = (
            f"One way gives an r above the range of its shuffles: {quoted}."
        )
    else:
        above_shuffles = (
            f"These ways give an r above the range of their shuffles: {quoted}."
        )
    page.say(
        f"With {reading}, the paper's way gives r = "
        f"{seen['ties to the smallest']}, and shuffled sizes give "
        f"{shuffled['ties to the smallest']} on average. Sending ties to the "
        f"largest size gives {seen['ties to the largest']}, and the loss gives "
        f"{seen['least mean loss']}. {above_shuffles}"
    )
estimates = correlations["estimate"].unstack()
ahead = estimates["as trained"] > estimates["shuffled"]
lies_above = (
    "Taken together, r lies above the mean of its shuffles in "
    f"{some_of(ahead.sum(), len(ahead), 'comparison')}."
)
if ahead.mean() > 0.75:
    margin = (estimates["as trained"] - estimates["shuffled"]).mean()
    effect = "a weak real effect" if margin < 0.4 else "a real effect"
    page.results(other_ways=f"hint at {effect}")
    page.say(
        f"{lies_above} That hints at {effect}. But all the comparisons "
        "use the same few problems, so they count as one piece of evidence."
    )
else:
    page.results(other_ways="give no hint of a real effect")
    page.say(
        f"{lies_above} It would take over three quarters to hint at a real "
        "effect."
    )


def in_words(interval):
    r, low, high = interval.map(two_places)
    return f"{r} ({low} to {high})" if np.isfinite(interval["low"]) else r


def record_r(name, way, sizes="as trained"):
    """This run's r as a number. Summary pages quote that of each reading."""
    rows = correlations.xs((way, sizes), level=[1, 2])
    words = listed(f"{in_words(row)} with {k}" for k, row in rows.iterrows())
    page.results(lambda _: words, **{name: rows["estimate"].iloc[-1]})


record_r("r_smallest", "ties to the smallest")
record_r("r_shuffled", "ties to the smallest", "shuffled")
record_r("r_loss", "least mean loss")

# %% [markdown]
# ## The paper's outlier
#
# The authors point out one problem of low GC whose best network is very large, and treat it as an
# exception. They do not name it, and our copy of the paper lacks the figure. If sizes are
# irrelevant, such a point is no exception: any easy problem with a lone winner can land anywhere.
# We take the third of the problems with the lowest GC, and work out the chance that at least one of
# them has a best size as large as the paper's.

# %%
outlier = problems.remarks()["outlier_size"]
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
    f"Our largest best size among the {counted(len(easiest), 'problem')} of "
    f"lowest GC, beside the paper's outlier. {note}",
    dict.fromkeys(outliers.columns[-2:], ".2f"),
)
chance = outliers["chance of the paper's or more"]
if max(protocol.hidden) < outlier:
    page.say(
        f"This run tried no network of {outlier} units or more, so it cannot "
        "show an outlier like the paper's."
    )
else:
    page.say(
        f"If size made no difference, an easy problem with {outlier} units or "
        "more would turn up in "
        f"{listed(f'{percent(p)} of sweeps with {k}' for k, p in chance.items())}."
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
made_up = problems.complexities(wider + noisier, ["caim"]).join(ties_in(trials))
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
figure, (left, right) = style.panels(
    "The best size of made-up problems against the units that they need, and "
    "against GC",
    1,
    2,
    3.4,
    sharey=True,
)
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
page.say(
    f"Each further wall changes the excess by {number(on_walls['estimate'], 2)} "
    f"units ({bounds(on_walls)})."
)
for name, (slope, low, high) in slopes.iterrows():
    finding = "rises with GC" if low > 0 else "shows no clear rise with GC"
    least, most = map(number, series[name]["gc_caim"].agg(["min", "max"]))
    page.say(
        f"With {name}, GC runs from {least} to {most}, and the excess {finding}: "
        f"its slope is {number(slope, 2)} ({number(low, 2)} to "
        f"{number(high, 2)})."
    )

if slopes.loc["more walls", "low"] > 0:
    page.say("So the test finds a need for units where there is one.")
else:
    page.say("So the test can miss even a real need for units.")
if slopes.loc["more noise", "estimate"] > 0:
    page.say(
        "The excess tends upwards where only the noise grows, although no more "
        "units are needed there. So even a clear rise with GC would not prove "
        "such a need."
    )

# %% [markdown]
# GC counts neighbours with opposite labels, and cannot tell whether a winding boundary or a wrong
# label put them there. Only the first calls for more units. But the noisier the accuracies, the
# more the winner is a lottery, and a lottery's average winner is a network of middling size.
#
# The paper's problems are fewer and less tidy than ours. How large an effect could the test see in
# them? We shuffle their sizes, add a slope of our own to the best sizes, and count how often the
# test finds it. That share is the test's *power*.


# %%
def power(slope, table, trainings, attempts=40):
    scores, rng = summary.by_size(trainings).to_numpy(), stream(seed, "power")
    found = []
    for _ in range(attempts):
        best = winners(rng.permuted(scores, axis=1), np.nanmin)
        planted = with_excess(table.assign(best=best + slope * table["gc_caim"]))
        interval = by_source(
            planted,
            lambda c: summary.fit_line(c["gc_caim"], c["excess"]).slope,
            resamples=min(resamples, 200),
            seed=seed,
        )
        found.append(interval["low"] > 0)
    return round(np.mean(found), 2)  # so that it and its complement add to 100 %


reading = next(iter(readings))
powers = {
    slope: power(slope, tables[reading], readings[reading])
    for slope in (0, 20, 40, 80)
}

# %% tags=["hide-input"]
shares = (
    f"a slope of {k} in {percent(share)}" for k, share in powers.items() if k
)
enough_sources = gc["family"].nunique() >= LEAST_FAMILIES
if not enough_sources:
    page.say(
        "These problems have too few sources for an interval, so the test can "
        "find no slope at all."
    )
else:
    if powers[0]:
        alarms = f"a false alarm in {percent(powers[0])}"
    else:
        alarms = "no false alarm"
    page.say(
        f"With {reading}, the test finds {listed(shares)} of the attempts. (A "
        "slope of 20 is two more hidden units for each 0.1 of GC.) With no slope "
        f"it raises {alarms}."
    )

# %% [markdown]
# ## The verdict
#
# We now hold the paper's problems to the same test. Does the excess, the best size less that
# expected from ties alone, rise with GC? We ask it under CAIM, and with three or five intervals of
# equal width (EW-3 and EW-5). The control is one shuffle of the sizes, treated as if it were the
# real sweep.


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
def larger_than_by_chance(table, trainings):
    def slopes_of(table):
        table = with_excess(table)
        rows = {x: line_interval(table, x, "excess", "slope") for x in GC_COLUMNS}
        return pd.DataFrame(rows).T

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
answers = {}
for reading in tables:
    ways = correlations.loc[reading].loc["ties to the smallest"]
    seen, by_chance = ways.loc["as trained", "estimate"], ways.loc["shuffled"]
    if seen <= 0:
        answers[reading] = "not positive"
    elif seen <= by_chance["high"]:
        answers[reading] = "no stronger than ties and luck could make it"
    else:
        answers[reading] = "stronger than ties and luck could make it"
if len(set(answers.values())) == 1:
    answer = answers[reading]
else:
    answer = listed(f"{words} with {k}" for k, words in answers.items())
page.say(f"So the correlation of size with GC in our Figure 2 is {answer}.")
if larger.verdict == HOLDS:
    page.say(
        "The best size rises with GC faster than the ties alone would make it."
    )
elif larger.verdict == IN_PART:
    page.say(
        "The best size rises faster than the ties explain, but not under every "
        "discretiser."
    )
elif larger.verdict == FAILS:
    page.say(
        "Under most discretisers, the best size rises no faster than the ties "
        "alone would make it."
    )
elif enough_sources:
    page.say(
        "That leaves the matter open, and does not prove that there is no effect."
    )
    if powers[20] < 0.8:
        page.say(
            "With so few problems, a real slope of 20 units would escape this "
            f"test in {percent(1 - powers[20])} of attempts."
        )
else:
    page.say(
        "With so few sources, the test of the excess must leave the matter open."
    )
page.results(excess_slope_on_walls=slopes.loc["more walls", "estimate"])
*_, table = tables.values()  # this run's
page.results(mean_tied_sizes=table["tied"].mean(), answer=answer)

# %% [markdown]
# The authors' own figure, which we have not seen, may be steeper than ours. Whether
# GC can help to pick a network is [the next question](size_rule.py).

# %% [markdown]
# ## References
#
# - Gómez, I., Franco, L., Jerez, J. M. and Subirats, J. L. *Extension of the Generalization
#   Complexity Measure to Real Valued Input Data Sets*. Universidad de Málaga. We call it *the
#   paper*.
