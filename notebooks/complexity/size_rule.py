# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {names: [f1, f3, f7, f8, f12, f14], sizes: [2, 5, 8], seeds: 2, resamples: 50, rows: 200}
#     after: [sweep, ties]
# ---

# %% [markdown]
# # Can GC choose a network's size?
#
# Trying every size of network is slow, so a rule that names a good one in advance would be welcome.
# The paper (Gómez, Franco, Jerez and Subirats) closes with a plan for one. Compute the new
# problem's [generalization complexity](question.py) (GC), which measures how often neighbouring
# rows have opposite labels, and read the number of hidden units off [the line that relates the
# two](results.py#does-the-best-size-grow-with-gc).
#
# This chapter carries that plan out. A rule is only of use if it beats not having one, so we hold
# two contests between GC and ways of choosing that ignore it.
#
# The authors went on themselves (Gómez, Cannas, Osenda, Jerez and Franco, 2014). By its abstract,
# that later work defines GC for continuous inputs, models the hidden layer's size on it with
# trigonometric functions, and applies the model to real data. We have not tried that method, and
# nothing here is a verdict on it.

# %% tags=["hide-input"]
from functools import partial

import numpy as np
import pandas as pd

from gran import InputError
from gran.parameters import (
    Count,
    Counts,
    Folds,
    Names,
    Positive,
    Positives,
    SampleSize,
    Seed,
)
from gran.report import charts, page
from gran.report.verdicts import INCONCLUSIVE, Verdict, under_each, weigh
from gran.studies.paper import known_width, literal, problems, summary, sweep
from gran.studies.paper.intervals import means_by_source
from gran.studies.seeds import stream
from gran.text import number, percent

# %% tags=["parameters"]
names: Names | None = None  # problems from 3 sources or more; None is all 20
sizes: Counts | None = None  # hidden sizes; None is 2 to 30
folds: Folds = 10  # folds of the cross-validation
seeds: Count = 5  # repeats of each training
patience: Count | None = 6  # worse epochs before stopping; None never stops
seed: Seed = 0  # seeds folds and starts
max_epochs: Count = 5000  # the most epochs
min_gradient: Positive = 1e-5  # stop at a gradient this short
resamples: Count = 2000  # for each interval
tolerances: Positives = [1.0, 0.5, 0.25]  # points that count as no loss
rows: SampleSize = 2000  # of each made-up problem

# %% [markdown]
# ## A first contest: accuracy
#
# The paper's problems come from a few data sets, or *sources*, and we leave out one source at a
# time. On the others we find each problem's best size by its accuracy on validation rows, and fit
# the line $\text{size} = \alpha + \beta\,\mathrm{GC}$. The problems that were left out get the size
# on that line. We then look up the test accuracy of that size in [the sweep](sweep.py), under [both
# readings](sweep.py#when-did-the-papers-trainings-stop) of a training's *patience*, if the record
# covers this run's settings. GC is computed on intervals cut by [CAIM](discretisation.py).
#
# The line has these rivals:
#
# - the *full search*, which trains every size and picks by validation rows;
# - a *constant size*, the one that does best on the other sources;
# - four rules of thumb that use only the number of inputs;
# - a line on GC [with twins kept](trust.py#twins-where-the-papers-rule-turns-upside-down), which
#   also counts rows that fall in all the same intervals as neighbours;
# - a *random size*, as a control.
#
# Every size is clipped to the range of the sweep. To enter a rule of your own, add it to
# `proposals`. A discretiser [that you add](discretisation.py#adding-a-discretiser) gets a line
# of its own in both contests.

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
if len(protocol.hidden) < 2:
    raise InputError(
        "a rule needs two sizes or more to choose from; name more sizes"
    )
readings = literal.readings(sweep.run(found, protocol), protocol)
*_, this_run = readings

added = {**problems.ADDED}  # add yours here, as "its name": YourDiscretizer()
discretizers = {"caim": problems.PAPER["caim"]} | added
table = problems.complexities(found, discretizers)


# %%
def lines_on_gc(table, y):
    """What a line on each version of GC proposes, fitted to other sources."""
    rules = {"line on GC": "gc_caim", "line on GC, twins kept": "keep_caim"}
    for x in table.filter(regex="^gc_").columns.drop("gc_caim"):
        rules[f"line on GC, {x.removeprefix('gc_')}"] = x
    return {rule: summary.held_out(table, x, y) for rule, x in rules.items()}


def compare(trainings, table):
    """A row per rule and problem: the size, its test accuracy and its work."""
    test = summary.by_size(trainings, "accuracy", "mean", "mean")
    validation = summary.by_size(trainings, "validation_accuracy", "mean", "mean")
    table = table.assign(best=summary.best_size(validation))
    n = table["inputs"]

    def best_elsewhere(family):
        return validation[table["family"] != family].mean().idxmax()

    proposals = {
        **lines_on_gc(table, "best"),
        "constant size": table["family"].map(best_elsewhere),
        "(inputs + 1) / 2": (n + 1) / 2,
        "2/3 inputs + 1": 2 * n / 3 + 1,
        "√inputs": np.sqrt(n),
        "2 inputs + 1": 2 * n + 1,
    }

    weights = np.outer(n + 2, test.columns) + 1
    work = summary.by_size(trainings, "epochs", "mean", "mean") * weights
    search = summary.nested_accuracy(trainings)
    found = {
        "full search": {"size": table["best"], "accuracy": search, "work": 1.0}
    }
    found["random size"] = {  # its expectation: the mean over all sizes
        "size": np.mean(test.columns),
        "accuracy": test.mean(axis=1),
        "work": 1 / len(test.columns),
    }
    for rule, proposed in proposals.items():
        size = summary.nearest_size(test, proposed)
        found[rule] = {
            "size": size,
            "accuracy": summary.at_size(test, size),
            "work": summary.at_size(work, size) / work.sum(axis=1),
        }
    frames = {rule: pd.DataFrame(columns) for rule, columns in found.items()}
    rules = pd.concat(frames, names=["rule", "problem"]).reset_index()
    return rules.assign(
        lost=100 * (rules["problem"].map(search) - rules["accuracy"])
    )


intervals = partial(means_by_source, resamples=resamples, seed=seed)
rules = {reading: compare(one, table) for reading, one in readings.items()}
lost = {
    reading: one.pivot_table("lost", "problem", "rule", sort=False)
    for reading, one in rules.items()
}
losses = {reading: intervals(table, one) for reading, one in lost.items()}
behind_gc = pd.concat(
    intervals(table, one[["random size"]].sub(one["line on GC"], axis=0))
    for one in lost.values()
)

# %% tags=["hide-input"]
page.say(*literal.absence(readings), box="note")
by_rule = rules[this_run].groupby("rule", sort=False)
means = by_rule.agg(
    size=("size", "mean"),
    lost=("lost", "mean"),
    worst=("lost", "max"),
    work=("work", "mean"),
)
shown = means.assign(work=100 * means["work"])
shown.columns = ["mean size", "points lost", "most lost on a problem", "work (%)"]
page.table(
    "rules",
    shown,
    "Percentage points of accuracy lost to the full search in this run; a "
    "negative loss is a gain. Work is epochs × weights as a share of the "
    "search's. It stands in for training time, which would vary from run to run.",
    dict.fromkeys(shown.columns[1:3], ".2f"),
)
ends = pd.concat(losses, names=["reading", "rule"]).drop("full search", level=1)
label = "mean points of accuracy lost to the full search"
page.figure(
    "losses",
    charts.interval_chart(ends.reset_index(), label, "rule", "reading", mark=0),
    pd.concat(rules, names=["reading", None]),
    "Means with 95 % intervals, resampling sources. Left is better. "
    f"{literal.NOTE}",
)
points, work = means["lost"], means.loc["line on GC", "work"]
page.finding(
    "At first sight the line on GC does well. It comes within "
    f"{number(abs(points['line on GC']), 2)} points of the full search, for "
    f"{percent(work)} of the work. But a random size comes within "
    f"{number(abs(points['random size']), 2)}, and this contest cannot show that "
    "GC does better than drawing lots.",
    holds=points[["line on GC", "random size"]].abs().max() < 1
    and work < 0.5
    and (behind_gc["low"] <= 0).any(),
)

# %% [markdown]
# ## A second contest: the size that is enough
#
# Accuracy alone can make a weak contest. With early stopping, a network that is too large tends to
# do about as well as one that is just right, and then almost any size will pass. The point of a
# rule for sizes is to be large enough and no larger.
#
# So we call a size *sufficient* if the larger sizes, on average, gain no more than a small
# tolerance of test accuracy over it, and we look for the smallest such size. The tolerance, in
# percentage points, is our choice. So `tolerances` may list several, of which the table and figure
# use the first. A rule is scored by how many *doublings* it is off: proposing 16 units, or 1, where
# 4 suffice is a miss of two doublings. Each rule is again fitted on the other sources, now to the
# logarithm of their sufficient sizes by validation. That gives the rule which the table calls *line
# on GC*. The paper's own line, which is fitted to the best sizes and not to the sufficient ones,
# competes too.
#
# We run this contest on the paper's problems, and on [made-up
# ones](ties.py#would-we-see-a-real-effect) whose need we know. In those, one class lies behind
# several flat *walls*, and each wall takes one hidden unit. We first use a series with more and
# more walls, and then add a series in which only the noise in the labels grows. There, one more
# rule is told the true number of walls. If that rule did not beat a constant, the contest would be
# unable to reward knowledge.


# %%
def sufficient(trainings, column, tolerance):
    scores = summary.by_size(trainings, column, "mean", "mean")
    return summary.sufficient_size(scores, tolerance / 100)


def doublings_off(trainings, table, tolerance):
    """A row for each problem and a column for each rule."""
    tried = np.log2(np.unique(trainings["hidden"]))
    truth = np.log2(sufficient(trainings, "accuracy", tolerance))[table.index]
    table = table.assign(
        enough=np.log2(sufficient(trainings, "validation_accuracy", tolerance)),
        best=summary.best(trainings)["size"],
    )
    papers = summary.held_out(table, "gc_caim", "best")
    proposals = {
        "the paper's line": np.log2(papers.clip(lower=1)),
        **lines_on_gc(table, "enough"),
        "constant size": summary.mean_elsewhere(table, "enough"),
    }
    if "log_walls" in table:
        proposals["line on the true need"] = summary.held_out(
            table, "log_walls", "enough"
        )
    proposed = pd.DataFrame(proposals).clip(tried.min(), tried.max())
    off = proposed.sub(truth, axis=0).abs()
    off["random size"] = truth.map(lambda size: np.abs(tried - size).mean())
    return off.round(9)  # or rounding error could decide a dead heat


wider, noisier = known_width.two_series(rows=rows, seed=seed)
trials = sweep.run(wider + noisier, known_width.small_protocol(seed))
made_up = problems.complexities(wider + noisier, discretizers)
made_up["log_walls"] = np.log2([*known_width.WIDTHS, *[2] * len(noisier)])

arenas = {reading: (one, table) for reading, one in readings.items()}
arenas["walls"] = trials, made_up[: len(wider)]
arenas["walls and noise"] = trials, made_up


def against_a_constant(off, table):
    """How much nearer than the constant each rule comes."""
    return intervals(table, off.rsub(off["constant size"], axis=0))


off = {arena: doublings_off(*two, tolerances[0]) for arena, two in arenas.items()}
edges = {arena: against_a_constant(off[arena], arenas[arena][1]) for arena in off}

# %% tags=["hide-input"]
means = pd.DataFrame({arena: one.mean() for arena, one in off.items()})
page.table(
    "doublings",
    means.rename_axis("rule"),
    "Mean doublings between the size proposed and the sufficient one.",
    dict.fromkeys(means, ".2f"),
)
ends = pd.concat(edges, names=["problems", "rule"]).drop("constant size", level=1)
label = "doublings nearer than a constant size"
page.figure(
    "edges",
    charts.interval_chart(ends.reset_index(), label, "rule", "problems", mark=0),
    ends,
    "Each rule against one size for all, with 95 % intervals. A bar wholly "
    "right of the line beats the constant, and one wholly left loses.",
)
shown = means.map("{:.2f}".format)
real, walls, mixed = shown[this_run], shown["walls"], shown["walls and noise"]
enough = sufficient(readings[this_run], "accuracy", tolerances[0])
smallest = enough == min(protocol.hidden)
page.finding(
    "On the paper's problems, the line on GC does not clearly beat one size for "
    f"all. It is off by {real['line on GC']} doublings, and the constant by "
    f"{real['constant size']}. No rule has much to gain, since the smallest "
    f"network tried is sufficient for {smallest.sum()} of the {len(smallest)} "
    "problems.",
    holds=smallest.mean() > 0.7
    and all(edges[k].loc["line on GC", "low"] <= 0 for k in readings),
)
papers = "the paper's line"
page.finding(
    "The paper's own line does about as badly as drawing lots. It is off by "
    f"{real[papers]} doublings, and a random size by {real['random size']}.",
    holds=np.isclose(*means.loc[[papers, "random size"], this_run], rtol=0.25),
)
by_gc = ends["estimate"].xs("line on GC", level="rule")
by_need = ends.xs("line on the true need", level="rule")
page.finding(
    "The made-up problems show that this contest can reward knowledge. With more "
    f"and more walls, a constant is off by {walls['constant size']} doublings, a "
    f"line on the true need by only {walls['line on the true need']}, and the "
    f"line on GC by {walls['line on GC']}. So there GC helps. But once the noisy "
    f"problems join them, GC loses its lead: it is off by {mixed['line on GC']}, "
    f"against {mixed['constant size']} for the constant. The true need keeps its "
    f"lead, at {mixed['line on the true need']}.",
    holds=(by_need["low"] > 0).all()
    and by_gc["walls"] > 0.1 > by_gc["walls and noise"],
)
quoted = {"gc": "line on GC", "constant": "constant size"}
quoted |= {name: f"line on GC, {name}" for name in added}
for key, rule in quoted.items():
    doublings = means.loc[rule, this_run], f"Doublings off, {rule}"
    loss = points[rule], f"Points lost, {rule}"
    page.results(
        **{f"doublings_off_by_{key}": doublings, f"points_lost_by_{key}": loss}
    )
page.results(smallest=(smallest.sum(), "Problems where the least size suffices"))
page.results(
    partial(number, digits=2),
    gain_on_walls=(by_gc["walls"], "Doublings GC gains, on walls"),
    gain_with_noise=(by_gc["walls and noise"], "Doublings GC gains, with noise"),
)

# %% [markdown]
# ## The answer
#
# GC is of use for sizes if it does better than giving every problem the same one. We give it its
# best chance, with the line that is fitted to sufficient sizes. A tolerance at which no rule has
# anything to gain is left out of the verdict. The controls are a random size, and the same line
# after the sizes have been shuffled. They are run at the last tolerance that remains.


# %% tags=["claims", "hide-input"]
SIZE_SELECTION = {
    "name": "paper-size-selection",
    "kind": "main",
    "statement": "GC can serve to find an adequate network size. (The contest with "
    "a constant is ours.)",
    "where": "section 5",
    "criterion": "† On held-out sources, a line on GC under CAIM comes nearer to "
    "the sufficient size than a constant does, at each tolerance.",
}


# %%
def with_sizes_shuffled(trainings):
    rng = stream(seed, "shuffled sizes")
    each_split = trainings.groupby(["problem", "fold", "seed"])["hidden"]
    return trainings.assign(hidden=each_split.transform(rng.permutation))


def beats_a_constant(trainings):
    advantage, controls = {}, {}
    for tolerance in tolerances:
        off = doublings_off(trainings, table, tolerance)
        if not off["constant size"].any():
            continue
        edge = against_a_constant(off, table)
        advantage[f"a tolerance of {tolerance:g}"] = edge.loc["line on GC"]
        # The controls are those of the last tolerance that leaves something to win.
        in_noise = doublings_off(with_sizes_shuffled(trainings), table, tolerance)
        controls = {
            "a random size": edge.loc["random size"],
            "GC with the sizes shuffled": against_a_constant(in_noise, table).loc[
                "line on GC"
            ],
        }
    if not advantage:
        reason = (
            "One size is sufficient for every problem, so no rule could have won."
        )
        return Verdict(
            INCONCLUSIVE, reason, 0, threshold=0, control="None is needed."
        )
    return weigh(
        "The margin by which GC's size is nearer than a constant",
        pd.DataFrame(advantage).T,
        unit="doublings",
        above=0,
        control=("With no real knowledge", pd.DataFrame(controls).T),
    )


selects = under_each({k: beats_a_constant(one) for k, one in readings.items()})
page.claim(**SIZE_SELECTION, verdict=selects)

# %% tags=["hide-input"]
page.finding(
    "So these problems do not show that GC under CAIM chooses sizes better than "
    "a constant does, nor do they rule it out.",
    holds=selects.verdict == INCONCLUSIVE,
)

# %% [markdown]
# Because of this chapter's result at its default settings, the command [`gran
# complexity`](../your_data/your_complexity.py) reads no size from GC. It trains a few sizes on your
# table, which on a small table takes only seconds.

# %% [markdown]
# ## References
#
# - Gómez, I., Franco, L., Jerez, J. M. and Subirats, J. L. *Extension of the Generalization
#   Complexity Measure to Real Valued Input Data Sets*. Universidad de Málaga. We call it *the
#   paper*.
# - Gómez, I., Cannas, S. A., Osenda, O., Jerez, J. M. and Franco, L. (2014). *The Generalization
#   Complexity Measure for Continuous Input Data*. The Scientific World Journal 2014, article
#   815156.
