# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {names: [f1, f3, f7, f8, f12, f14], sizes: [2, 5, 8], seeds: 2, resamples: 50, rows: 200, outside_tables: [ecoli, haberman, iris, teaching]}
#     after: [sweep]
# ---

# %% [markdown]
# # Do harder problems need larger networks?
#
# [Figure 2](results.py#does-the-best-size-grow-with-gc) of the paper (Gómez and others) shows the
# best number of hidden units rising with [generalization complexity](question.py) (GC). The authors
# conclude that more complex problems do better with larger networks. Would the same figure appear
# if size made no difference at all?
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
from gran.report.verdicts import (
    INCONCLUSIVE,
    beside,
    judge,
    under_each,
    weigh,
)
from gran.studies.paper import (
    known_width,
    literal,
    outside,
    problems,
    summary,
    sweep,
)
from gran.studies.paper.outside import ALL, MORE, PAPERS, TWO
from gran.studies.paper.problems import GC_COLUMNS
from gran.studies.seeds import stream
from gran.text import number, percent

# %% tags=["parameters"]
names: Names | None = None  # the paper's problems, such as ["f1"]; None is all 20
sizes: Counts | None = None  # hidden sizes; None is 2 to 30
folds: Folds = 10  # folds of the cross-validation
seeds: Count = 5  # repeats of each training
patience: Count | None = 6  # worse epochs before stopping; None never stops
seed: Seed = 0  # seeds folds and starts
max_epochs: Count = 5000  # the most epochs
min_gradient: Positive = 1e-5  # stop at a gradient this short
resamples: Count = 2000  # for each interval, and shuffles for each control
rows: SampleSize = 2000  # of each made-up problem
outside_tables: list[str] | None = None  # such as ["iris"] or []; None is all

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
# To see whether that happens, we take the sweeps of [the paper's problems](sweep.py) and of [the
# outside tables](sweep_outside.py). Figures show one [reading of the
# patience](sweep.py#when-did-the-papers-trainings-stop), and the verdict checks both. A problem's
# *excess* is its best size less the one that the formula expects from its ties.


# %%
def ties_in(trainings):
    """A row for each problem."""
    scores = summary.by_size(trainings).round(12)
    tied = scores.eq(scores.max(axis=1), axis=0).sum(axis=1)
    best = summary.best_size(scores)
    by_chance = tied.map(partial(size_by_chance, scores.columns))
    return pd.DataFrame(
        {
            "tied": tied,
            "by chance": by_chance,
            "best": best,
            "excess": best - by_chance,
        }
    )


papers, missing = problems.available(names)
page.say(*missing, box="warning")
others = outside.problems(outside_tables)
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
own = literal.readings(sweep.run(papers, protocol), protocol)
readings = outside.added_to(own, others, protocol)
first, *_ = readings  # the paper's wording, if it is recorded

added = {**problems.ADDED}  # add yours here, as "its name": YourDiscretizer()
gc = outside.complexities(papers, others, problems.PAPER | added)
tables = {reading: gc.join(ties_in(one)) for reading, one in readings.items()}
parts = outside.parts(tables[first])
parts = {part: one for part, one in parts.items() if one["gc_caim"].nunique() > 1}

# %% tags=["hide-input"]
page.say(*literal.absence(readings), box="note")
shown = [part for part in (PAPERS, ALL) if part in parts]
alt = "The number of tied sizes, and the best size beside that by chance, against GC"
figure, panels = style.panels(alt, 2, len(shown), 5.6, sharex=True, sharey="row")
above, below = panels.reshape(2, -1)
for top, bottom, part in zip(above, below, shown, strict=True):
    table = parts[part]
    x, ends = table["gc_caim"], table["gc_caim"].agg(["min", "max"])
    top.plot(x, table["tied"], "o", color=style.INK, ms=3.5)
    top.set_title(part)
    for y, label, look, ink, fill in (
        ("best", "best size, by the paper's rule", "o", style.INK, style.INK),
        ("by chance", "expected from the ties alone", "s", style.ORANGE, "none"),
    ):
        bottom.plot(x, table[y], look, color=ink, mfc=fill, ms=3.5, label=label)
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
    f"Tied sizes (above) and best sizes (below), with {first}. {outside.NOTE}",
)
table = parts[ALL]
tied = table["tied"] > 1
seen, by_chance = (
    summary.fit_line(table["gc_caim"], table[column]).slope
    for column in ("best", "by chance")
)
page.finding(
    f"Ties decide the best size on {tied.sum()} of the {len(table)} problems, "
    "and the easiest have the most. Over all the problems, the black line rises "
    f"by {number(seen / 10, 2)} hidden units for each 0.1 of GC. The orange "
    f"line, which knows only the ties, rises by {number(by_chance / 10, 2)}.",
    holds=tied.mean() > 1 / 3 and 0 < seen / 2 < by_chance,
)

# %% [markdown]
# ## A permutation test
#
# To see how far luck can stray from the formula, we shuffle the sizes within each problem, many
# times over. A shuffle keeps every accuracy and every tie, and destroys whatever the size had to do
# with them. If size is irrelevant, the real sweep is just one more shuffle, so it exceeds 97.5 % of
# the others only 2.5 % of the time, however few the problems are.
#
# A real correlation $r$ of the best size with GC should survive other ways of naming that size:
#
# - Ties can go to the smallest size, to the largest, or to their mean.
# - Each random start, or *seed*, can name its own best size by those three rules, and we average
#   the answers.
# - The paper's rule can be applied to the validation rows.
# - We can avoid ties, by a plain mean accuracy in place of [the
#   mode](sweep.py#the-mode-of-five-numbers), or by the test *loss*, the cross-entropy.
#
# One of nine ways may stand out by luck, so we also test their mean.


# %%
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


def best_sizes(scores, ties):
    """A column for each problem. Row 0 is as trained, and the rest are shuffles."""
    labels = np.tile(scores[0].columns, (1 + resamples, len(scores[0]), 1))
    labels[1:] = stream(seed, "shuffled sizes").permuted(labels[1:], axis=-1)
    on_top = [
        one.round(12).eq(one.round(12).max(axis=1), axis=0) for one in scores
    ]
    best = [ties(np.where(one, labels, np.nan), axis=-1) for one in on_top]
    return pd.DataFrame(np.mean(best, axis=0), columns=scores[0].index)


def correlations(best, table):
    """The correlation of each row of `best` with GC; 0 if all its sizes are equal."""
    x, y = table["gc_caim"].to_numpy(), best[table.index].to_numpy()
    x, y = x - x.mean(), y - y.mean(axis=1, keepdims=True)
    return (
        y @ x / np.maximum(np.linalg.norm(x) * np.linalg.norm(y, axis=1), 1e-12)
    )


def against_shuffles(values):
    low, high = np.quantile(values[1:], [0.025, 0.975])
    mean, p = values[1:].mean(), np.mean(values >= values[0])
    return {
        "trained": values[0],
        "shuffled": mean,
        "low": low,
        "high": high,
        "p": p,
    }


tests = {}
for reading, trainings in readings.items():
    ways = {k: best_sizes(*way) for k, way in ways_of_naming(trainings).items()}
    for part, table in parts.items():
        r = {way: correlations(best, table) for way, best in ways.items()}
        r["mean of the nine"] = np.mean(list(r.values()), axis=0)
        for way, values in r.items():
            tests[reading, part, way] = against_shuffles(values)
tests = pd.DataFrame(tests).T.rename_axis(["reading", "problems", "way"])

# %% tags=["hide-input"]
alt = "The best size's correlation with GC, as trained and with sizes shuffled"
figure, panels = style.grid(alt, len(parts), 2, 2.8, sharex=True)
for axes, part in zip(panels, parts, strict=True):
    one = tests.loc[first].loc[part]
    y = np.arange(len(one))
    label = "95 % of the shuffles"
    axes.hlines(y, one["low"], one["high"], style.ORANGE, lw=5, label=label)
    axes.plot(one["trained"], y, "o", color=style.INK, label="as trained")
    axes.axvline(0, color=style.GREY, linestyle="--", linewidth=1)
    axes.set_title(part)
    charts.name_rows(axes, one.index)
figure.supxlabel("correlation r of the best size with GC")
style.legend(figure, panels[0])
page.figure(
    "ways",
    figure,
    tests,
    "The first row is the paper's way. A real rise would put the dot to the "
    "right of its bar.",
)
papers_way = "ties to the smallest"
smallest, largest, loss = (
    tests.loc[first, ALL, way]
    for way in (papers_way, "ties to the largest", "least mean loss")
)
page.finding(
    "The orange bars move with the rule for ties, and take the dots with them. "
    "Over all the problems, the paper's way gives r = "
    f"{number(smallest['trained'], 2)}, and shuffled sizes give "
    f"{number(smallest['shuffled'], 2)} on average. Send the ties to the largest "
    "size, and the line falls instead, with r = "
    f"{number(largest['trained'], 2)}.",
    holds=largest["trained"] < 0 < smallest["trained"] < smallest["high"],
)
nine = tests.xs("mean of the nine", level="way")
lead = (nine["trained"] - nine["shuffled"]).unstack("reading")
if {PAPERS, TWO, MORE} <= parts.keys():
    p = tests["p"].loc[first].loc[PAPERS]
    validated, by_loss = p["validation, to the smallest"], p["least mean loss"]
    page.finding(
        "The paper's problems alone do speak for a real effect. Only "
        f"{percent(p['mean of the nine'], 1)} of the shuffles reach their mean of "
        "the nine, and the validation rows and the loss agree.",
        "But a real effect would come again on new tables. On the outside problems "
        "with two classes, that mean is no higher than shuffles give. With more "
        "classes the dots even lie to the left: size does matter there, but a "
        "higher GC does not favour larger networks.",
        holds=max(p["mean of the nine"], validated, by_loss) < 0.05
        and (nine["p"].xs(TWO, level="problems") > 0.05).all()
        and nine["p"][first, MORE] > 0.95,
    )
page.results(
    partial(number, digits=2),
    r_smallest=(smallest["trained"], "Correlation r of the best size with GC"),
    r_shuffled=(smallest["shuffled"], "Mean r with the sizes shuffled"),
    r_shuffled_high=(smallest["high"], "The r that shuffled sizes can reach"),
    r_loss=(loss["trained"], "The r of the size with least loss"),
    lead_over_shuffles=(lead.loc[ALL, first], "Mean lead of r over its shuffles"),
)

# %% [markdown]
# ## The paper's outlier
#
# The authors treat one problem of low GC and a very large best network as an exception. But if size
# is irrelevant, any easy problem with a lone winner can land anywhere. How often would that happen
# among the easiest third of their problems?

# %%
outlier = 22  # hidden units, as the paper reports
theirs = tables[first][tables[first]["group"] == PAPERS]
easy = theirs.nsmallest(max(1, round(len(theirs) / 3)), "gc_caim")
smaller = [
    chances(protocol.hidden, tied).loc[: outlier - 1].sum()
    for tied in easy["tied"]
]
chance = 1 - np.prod(smaller)

# %% tags=["hide-input"]
page.finding(
    f"An easy problem with {outlier} units or more would turn up in "
    f"{percent(chance)} of sweeps, so the paper's outlier is no surprise.",
    holds=chance > 0.25,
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
# We give these problems a smaller sweep, and test whether the excess rises with GC, as it ought to
# along the first series. The slope's 95 % interval must allow for two kinds of luck. Shuffles
# measure the luck of training, and resampling the data sets measures the luck of which tables we
# have. On each side we take whichever reaches further.


# %%
line_interval = partial(summary.line_interval, resamples=resamples, seed=seed)


def excess_slope(table, best, x="gc_caim", resamples=resamples):
    """The slope of the excess on `x`. `best` is as from `best_sizes`."""
    excess = best[table.index] - table["by chance"]
    trained, *shuffled = np.polyfit(table[x], excess.T, 1)[0]
    low, high = trained - np.quantile(shuffled, [0.975, 0.025])
    by_source = line_interval(
        table.assign(excess=excess.iloc[0]),
        x,
        "excess",
        "slope",
        resamples=resamples,
    )
    low, high = min(low, by_source["low"]), max(high, by_source["high"])
    return pd.Series({"estimate": trained, "low": low, "high": high})


wider, noisier = known_width.two_series(rows=rows, seed=seed)
trials = sweep.run(wider + noisier, known_width.small_protocol(seed))
made_up = problems.complexities(wider + noisier, {"caim": problems.PAPER["caim"]})
made_up = made_up.join(ties_in(trials))
made_up["series"] = ["more walls"] * len(wider) + ["more noise"] * len(noisier)
made_up["needed"] = [*known_width.WIDTHS, *[2] * len(noisier)]

best = best_sizes([summary.by_size(trials)], np.nanmin)
series = dict(list(made_up.groupby("series", sort=False)))
slopes = {name: excess_slope(one, best) for name, one in series.items()}
on_walls = excess_slope(series["more walls"], best, "needed")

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
    "Problems whose need is known. Training finds the walls more easily with "
    "units to spare, so the best size may lie well above the dashed line.",
)


def with_interval(row):
    return "{} ({} to {})".format(*(number(value, 2) for value in row))


walls, noise = slopes["more walls"] / 10, slopes["more noise"] / 10
least, most = series["more walls"]["gc_caim"].agg(["min", "max"])
page.finding(
    "The test finds a need for units where there is one. As walls are added, "
    f"GC rises only from {number(least, 2)} to {number(most, 2)}, so the excess "
    f"climbs steeply with it, by {with_interval(walls)} units for each 0.1.",
    holds=on_walls["low"] > 0 and walls["low"] > 0 and most - least < 0.15,
)
page.finding(
    "But it also tends upwards where only the noise grows, by "
    f"{with_interval(noise)}. So even a clear rise with GC would not prove that "
    "more units are needed.",
    holds=noise["estimate"] > 0,
)

# %% [markdown]
# GC cannot tell a winding boundary from wrong labels, and only the first calls for more units. So
# why should noise raise the excess? A likely reason is that with little noise a small network really
# is best, and the excess is negative. Noise makes the winner a lottery, whose excess averages zero.
#
# ## The verdict
#
# We now hold the real problems to the same test, under each [discretiser](discretisation.py). (At
# first we asked only that the best size rise with GC, and changed that after seeing results.)
#
# To learn how large an effect the test could see, we treat one shuffle as the real sweep, add a
# slope of our own, and count how often the test finds it. That share is the test's *power*, and
# with no slope it is the rate of false alarms.


# %%
def slopes_of(table, best, xs=GC_COLUMNS):
    """In hidden units for each 0.1 of GC."""
    return pd.DataFrame({x: excess_slope(table, best, x) for x in xs}).T / 10


def with_slope(slope, table, best, shuffle=1):
    """`best`, with a shuffle as the real sweep, and `slope` units per 0.1 added."""
    best = best[table.index].copy()
    best.iloc[0] = best.iloc[shuffle] + 10 * slope * table["gc_caim"]
    return best


def power(table, best, planted=(0, 1, 2, 4)):
    """A planted slope moves the whole interval up by as much."""
    shuffles = range(1, min(resamples, 100) + 1)
    fewer = min(resamples, 400)
    lows = [
        excess_slope(table, with_slope(0, table, best, k), resamples=fewer)["low"]
        for k in shuffles
    ]
    return {slope: np.mean(np.array(lows) / 10 + slope > 0) for slope in planted}


bests = {
    k: best_sizes([summary.by_size(one)], np.nanmin)
    for k, one in readings.items()
}
every_gc = [f"gc_{name}" for name in problems.PAPER | added]
found = {k: slopes_of(one, bests[first], every_gc) for k, one in parts.items()}
found = pd.concat(found, names=["problems", "discretiser"])
powers = {k: power(parts[k], bests[first]) for k in parts if k in (ALL, PAPERS)}

# %% tags=["hide-input"]
label = "rise of the excess with GC (hidden units for each 0.1)"
page.figure(
    "slopes",
    charts.interval_chart(
        found.reset_index(), label, "problems", "discretiser", mark=0
    ),
    found,
    "How much faster the best size rises with GC than ties would make it. The "
    "paper's claim needs bars wholly right of the line.",
)
table = 100 * pd.DataFrame(powers).T.rename_axis("problems")
table.columns = ["no slope", "1 unit", "2 units", "4 units"]
page.table(
    "power",
    table,
    "How often (%) the test finds a planted slope, in units for each 0.1 of GC.",
    dict.fromkeys(table, ".0f"),
)
if PAPERS in powers:
    page.finding(
        "The paper's problems alone could easily hide a rise of two units for "
        "each 0.1 of GC. With all the problems the test would find that rise in "
        f"{percent(powers[ALL][2])} of attempts, and it finds none.",
        holds=powers[PAPERS][2] < 0.5
        and powers[ALL][2] > 0.9
        and (found.loc[ALL, "low"] < 0).all(),
    )


# %% tags=["claims", "hide-input"]
LARGER_NETWORKS = {
    "name": "paper-larger-networks",
    "kind": "main",
    "statement": "On average, more complex problems do best with more hidden units.",
    "where": "Figure 2 and section 5",
    "criterion": "† For each discretiser, the best size rises with GC faster than "
    "the ties alone would make it.",
    "first_criterion": "For each discretiser, the slope's 95 % interval, "
    "resampling sources, lies above zero.",
}


# %%
def larger_than_by_chance(table, best):
    return weigh(
        "The rise of the excess, in hidden units for each 0.1 of GC,",
        slopes_of(table, best),
        above=0,
        control=(
            "With the sizes shuffled",
            slopes_of(table, with_slope(0, table, best)),
        ),
        planted=(
            "With a rise of 4 planted",
            slopes_of(table, with_slope(4, table, best)),
        ),
    )


def judged_on(part):
    return under_each(
        {
            k: larger_than_by_chance(outside.parts(table)[part], bests[k])
            for k, table in tables.items()
        }
    )


larger = judged_on(ALL)
if PAPERS in parts:
    larger = beside(larger, judged_on(PAPERS), PAPERS)
plain = {x: line_interval(parts[ALL], x, "best", "slope") for x in GC_COLUMNS}
rises = judge({x: slope["low"] > 0 for x, slope in plain.items()})
page.claim(**LARGER_NETWORKS, verdict=larger, first_verdict=rises)

# %% tags=["hide-input"]
most = max(case["high"] for case in larger.cases if case["of"] == "claim")
caim = found.loc[ALL, "gc_caim"]
page.finding(
    "So the best size does tend to rise with GC, and ties are enough to explain "
    "that. The verdict stays open because no test can show that a further "
    f"effect is exactly zero. The evidence allows at most {number(most, 2)} more "
    "hidden units for each 0.1 of GC. That limit covers the other patience too, "
    "which the figure leaves out.",
    holds=all(slope["estimate"] > 0 for slope in plain.values())
    and larger.verdict == INCONCLUSIVE
    and most < 2,
)
page.results(
    partial(number, digits=2),
    excess_per_tenth=(caim["estimate"], "Excess units per 0.1 of GC"),
    most_excess_per_tenth=(most, "Most excess units allowed per 0.1 of GC"),
    excess_slope_on_walls=(10 * walls["estimate"], "Slope of the excess, walls"),
    mean_tied_sizes=(parts[ALL]["tied"].mean(), "Mean number of sizes that tie"),
)
for name in added:
    slope = 10 * found["estimate"][ALL, f"gc_{name}"]
    label = f"Slope of the excess on GC, {name}"
    page.results(**{f"excess_slope_{name}": (slope, label)})

# %% [markdown]
# The authors' own figure, which we have not seen, may be steeper than ours.

# %% [markdown]
# ## Exercises
#
# **1. By hand.** Size is irrelevant, and five sizes tie at a GC of 0.05, while one wins alone at
# 0.25. How steep is the line of best sizes? What if the sweep had run to 60 units, with as many
# ties?

# %% tags=["solution"]
for limit, expected in (30, 5), (60, 10):
    five, lone = (size_by_chance(range(2, limit + 1), t) for t in (5, 1))
    assert np.isclose((lone - five) / 2, expected)
page.say(
    "The best sizes average 6 and 16 units, a rise of 5 for each 0.1 of GC. "
    "With 59 sizes they average 11 and 31, and the slope doubles. A real need "
    "for units would not depend on where the search stops."
)

# %% [markdown]
# **2. Add a cell.** Let every size get each of 70 test rows right with the chance 0.99,
# independently. Simulate the mean best size among 2 to 30. Repeat with the chance 0.8, and then
# both with 7,000 rows.


# %% tags=["solution"]
def mean_best_size(tested, right):
    counts = np.random.default_rng(0).binomial(tested, right, (4000, 29))
    return 2 + counts.argmax(axis=1).mean()  # argmax takes the first of a tie


simulated = [mean_best_size(n, a) for n in (70, 7000) for a in (0.99, 0.8)]
assert np.allclose(simulated, [3, 14, 15, 16], atol=1)
page.say(
    "With 70 rows, half of the sizes score perfectly on the easy problem, so "
    "its best size averages 3 units, against about 14 on the hard one. With "
    "7,000 rows ties are rare, and both get 15 or 16. The line comes from small "
    "test folds."
)

# %% [markdown]
# ## References
#
# - Gómez, I., Franco, L., Jerez, J. M. and Subirats, J. L. *Extension of the Generalization
#   Complexity Measure to Real Valued Input Data Sets*. Universidad de Málaga. We call it *the
#   paper*.
