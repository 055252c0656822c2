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
from gran.report.verdicts import (
    FAILS,
    HOLDS,
    IN_PART,
    INCONCLUSIVE,
    Verdict,
    under_each,
    weigh,
)
from gran.studies.paper import known_width, literal, problems, summary, sweep
from gran.studies.paper.phrases import some_of
from gran.studies.paper.resampling import means_by_source
from gran.studies.seeds import stream
from gran.text import listed, number, percent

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
# on that line. We then look up the test accuracy of that size in [the sweep](sweep.py), both for
# this run's trainings, which give up after some epochs without progress (their *patience*), and for
# recorded ones with no such limit.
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
# `proposals`.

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
table = problems.complexities(found, ["caim"])
readings = literal.readings(sweep.run(found, protocol), protocol)


# %%
def compare(trainings, table):
    """A row per rule and problem: the size, its test accuracy and its work."""
    test = summary.by_size(trainings, "accuracy", "mean", "mean")
    validation = summary.by_size(trainings, "validation_accuracy", "mean", "mean")
    table = table.assign(best=summary.best_size(validation))
    n = table["inputs"]

    def best_elsewhere(family):
        return validation[table["family"] != family].mean().idxmax()

    proposals = {
        "line on GC": summary.held_out(table, "gc_caim", "best"),
        "line on GC, twins kept": summary.held_out(table, "keep_caim", "best"),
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
behind_gc = {
    reading: intervals(table, one[["random size"]].sub(one["line on GC"], axis=0))
    for reading, one in lost.items()
}

# %% tags=["hide-input"]
note = literal.note(readings)
page.say(*literal.absence(readings), box="note")
*_, own = rules.values()
means = own.groupby("rule", sort=False).agg(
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
page.figure(
    "losses",
    charts.interval_chart(
        ends.reset_index(),
        "mean points of accuracy lost to the full search",
        "rule",
        "reading",
        mark=0,
    ),
    pd.concat(rules, names=["reading", None]),
    f"Means with 95 % intervals, resampling sources. Left is better. {note}",
)


def against_the_search(points):
    if round(points, 9) == 0:
        return "matches the full search"
    if points > 0:
        return f"loses {number(points, 2)} points to the full search"
    return f"gains {number(-points, 2)} points on the full search"


for reading, one in losses.items():
    behind = behind_gc[reading].loc["random size"]
    if behind["low"] > 0:
        finding = "GC does better than drawing lots, by more than noise."
    elif behind["high"] < 0:
        finding = "GC does worse than drawing lots, by more than noise."
    else:
        finding = (
            "This contest cannot show that GC does better than drawing lots."
        )
    page.say(
        f"With {reading}, the line on GC "
        f"{against_the_search(one.loc['line on GC', 'estimate'])}, and a random "
        f"size {against_the_search(one.loc['random size', 'estimate'])}. "
        f"{finding}"
    )
work = means.loc["line on GC", "work"]
if np.isnan(work):
    page.say("No training took a single step, so there is no work to compare.")
else:
    page.say(
        f"In this run, one network takes {percent(work)} of the search's work."
    )
*_, own_lost = lost.values()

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
        "line on GC": summary.held_out(table, "gc_caim", "enough"),
        "line on GC, twins kept": summary.held_out(table, "keep_caim", "enough"),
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
made_up = problems.complexities(wider + noisier, ["caim"])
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
    f"Mean doublings between the size proposed and the sufficient one. {note}",
    dict.fromkeys(means, ".2f"),
)
ends = pd.concat(edges, names=["problems", "rule"]).drop("constant size", level=1)
page.figure(
    "edges",
    charts.interval_chart(
        ends.reset_index(),
        "doublings nearer than a constant size",
        "rule",
        "problems",
        mark=0,
    ),
    ends,
    "Each rule against one size for all, with 95 % intervals. A bar wholly "
    f"right of the line beats the constant, and one wholly left loses. {note}",
)


def outcome(edge):
    if edge["low"] > 0:
        return "did better than"
    return "did worse than" if edge["high"] < 0 else "did not clearly differ from"


settings = {
    "walls": "On the problems with more and more walls",
    "walls and noise": "With the noisy problems added",
}
for arena, one in edges.items():
    setting = settings.get(arena, f"On the paper's problems, with {arena}")
    sentence = (
        f"{setting}, choosing the size from GC {outcome(one.loc['line on GC'])} "
        "giving every problem the same size."
    )
    if "line on the true need" in one.index:
        sentence += (
            " Choosing it from the true number of walls "
            f"{outcome(one.loc['line on the true need'])} that constant."
        )
    page.say(sentence)
smallest = {
    reading: sufficient(one, "accuracy", tolerances[0]) == min(protocol.hidden)
    for reading, one in readings.items()
}
counts = (
    f"{some_of(one.sum(), len(one), 'problem')} with {reading}"
    for reading, one in smallest.items()
)
page.say(f"The smallest network tried is sufficient for {listed(counts)}.")
own_off = means.loc[:, list(readings)[-1]].map(partial(number, digits=2))
of_the_paper = own_off["the paper's line"]
page.say(
    "In this run the paper's own line is off by "
    f"{of_the_paper} doublings, where a random size is "
    f"off by {own_off['random size']} and a constant one by "
    f"{own_off['constant size']}."
)
if all(one.mean() >= 0.8 for one in smallest.values()):
    page.say(
        "Where the smallest network is so often enough, no rule has much to gain."
    )
if outcome(edges["walls"].loc["line on the true need"]) == "did better than":
    page.say(
        "The made-up problems show that this contest can reward knowledge: on "
        "them, there is something to find."
    )
else:
    page.say(
        "On the walls, not even the true need clearly beats a constant. So in "
        "this run the contest may be unable to reward knowledge."
    )

*_, own_reading = readings
page.results(
    doublings_off_by_gc=means.loc["line on GC", own_reading],
    doublings_off_by_constant=means.loc["constant size", own_reading],
    points_lost_by_gc=own_lost["line on GC"].mean(),
    points_lost_by_constant=own_lost["constant size"].mean(),
)
quoted = listed(f"{one.sum()} with {k}" for k, one in smallest.items())
page.results(lambda _: quoted, smallest=smallest[own_reading].sum())
page.results(
    walls=outcome(edges["walls"].loc["line on GC"]),
    with_noise=outcome(edges["walls and noise"].loc["line on GC"]),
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
if selects.verdict == HOLDS:
    page.say("So in this run GC chooses sizes better than a constant does.")
elif selects.verdict == IN_PART:
    page.say(
        "So GC chooses sizes better than a constant at some tolerances only."
    )
elif selects.verdict == FAILS:
    page.say(
        "So in this run GC fails to choose sizes better than a constant does."
    )
else:
    page.say(
        "So this run does not show that GC chooses sizes better than a constant "
        "does."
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
