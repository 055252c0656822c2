# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {names: [f1, f3, f7, f8, f12, f14], sizes: [2, 5, 8], seeds: 2, resamples: 50, rows: 200, outside_tables: [ecoli, haberman, iris, teaching]}
#     after: [sweep, ties]
# ---

# %% [markdown]
# # Can GC choose a network's size?
#
# Trying every size of network is slow. The paper (Gómez and others) closes with a plan to avoid it:
# compute a new problem's [generalization complexity](question.py) (GC), and read the number of
# hidden units off [a line](results.py#does-the-best-size-grow-with-gc). We carry that plan out, in
# two contests with ways of choosing that ignore GC.
#
# The authors later built another model of size, on a GC for continuous inputs (Gómez, Cannas,
# Osenda, Jerez and Franco, 2014). We have read only its abstract, and nothing here is a verdict on
# it.

# %% tags=["hide-input"]
from functools import partial

import numpy as np
import pandas as pd
from sklearn.linear_model import QuantileRegressor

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
from gran.report import charts, page, style
from gran.report.verdicts import (
    INCONCLUSIVE,
    Verdict,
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
from gran.studies.paper.intervals import mean_by_source, means_by_source
from gran.studies.paper.outside import ALL, PAPERS
from gran.studies.seeds import stream
from gran.text import number, percent

# %% tags=["parameters"]
names: Names | None = None  # the paper's, from 3 sources or more; None is all 20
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
outside_tables: list[str] | None = None  # such as ["iris"] or []; None is all

# %% [markdown]
# ## A first contest: accuracy
#
# We take the sweeps of [the paper's problems](sweep.py) and of [the outside
# tables](sweep_outside.py), and leave out one data set, or *source*, at a time. On the others we
# fit a line to the best sizes by validation, against GC under [CAIM](discretisation.py). The
# problems that were left out get the size on that line, and we look up its test accuracy. Exhibits
# show one [reading of the patience](sweep.py#when-did-the-papers-trainings-stop), and verdicts
# check both.
#
# The *full search* trains every size and picks by validation rows. The other rivals are the
# *constant size* that does best on the other sources, four rules of thumb, a line on GC [with twins
# kept](trust.py#twins-where-the-papers-rule-turns-upside-down), and a random size as a control.

# %%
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
        "a rule needs two sizes or more to choose from; name more sizes"
    )
own = literal.readings(sweep.run(papers, protocol), protocol)
readings = outside.added_to(own, others, protocol)
first, *_ = readings  # the paper's wording, if it is recorded

added = {**problems.ADDED}  # add yours here, as "its name": YourDiscretizer()
discretizers = {"caim": problems.PAPER["caim"]} | added
table = outside.complexities(papers, others, discretizers)
parts = {ALL: table, PAPERS: table[table["group"] == PAPERS]}


def of(trainings, table):
    return trainings[trainings["problem"].isin(table.index)]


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

    proposals = {  # add a rule of your own here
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
rules = {k: compare(of(readings[first], one), one) for k, one in parts.items()}
lost = {
    part: one.pivot_table("lost", "problem", "rule", sort=False)
    for part, one in rules.items()
}
losses = {part: intervals(parts[part], one) for part, one in lost.items()}

# %% tags=["hide-input"]
page.say(*literal.absence(readings), box="note")
by_rule = rules[ALL].groupby("rule", sort=False)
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
    f"Percentage points of accuracy lost to the full search, with {first}. Work "
    "is epochs × weights, as a share of the search's.",
    dict.fromkeys(shown.columns[1:3], ".2f"),
)
ends = pd.concat(losses, names=["problems", "rule"]).drop("full search", level=1)
label = "mean points of accuracy lost to the full search"
page.figure(
    "losses",
    charts.interval_chart(ends.reset_index(), label, "rule", "problems", mark=0),
    pd.concat(rules, names=["problems", None]),
    f"The mean losses, with 95 % intervals. {outside.NOTE}",
)
points, work = means["lost"], means.loc["line on GC", "work"]
page.finding(
    "At first sight the line on GC does well. It comes within "
    f"{number(abs(points['line on GC']), 2)} points of the full search, for "
    f"{percent(work)} of the work. But one size for all comes within "
    f"{number(abs(points['constant size']), 2)}. What loses accuracy is a network "
    "that is too small, and it takes no GC to avoid that.",
    holds=points[["line on GC", "constant size"]].abs().max() < 1
    and work < 0.5
    and points["√inputs"] > points["line on GC"] > points["constant size"] - 0.1,
)

# %% [markdown]
# ## A second contest: the size that is enough
#
# With early stopping, a network that is too large does about as well as one that is just right, so
# accuracy makes a weak contest. The point of a rule is to name a size that is large enough and no
# larger.
#
# We call a size *sufficient* if the larger sizes, on average, gain no more than a small tolerance
# of test accuracy over it, and we look for the smallest such size. The tolerance is our choice, so
# we try several, of which the exhibits use the first. A rule is scored by how many *doublings* it
# is off: proposing 16 units, or 1, where 4 suffice is a miss of two. Every rule is fitted on the
# other sources.
#
# - *The paper's line* is that of its Figure 2, fitted to the best sizes.
# - The *line on GC* is our attempt to do better. It is fitted to the logarithm of the sufficient
#   sizes by validation.
# - A *constant size* is the mean of those logarithms.
# - A *line on the classes* uses the logarithm of their number, in place of GC.
#
# We also run the contest on [made-up problems](ties.py#would-we-see-a-real-effect), where one class
# lies behind several *walls* that take one unit each, and then add others in which only the noise
# grows. There, one more rule is told the true number of walls. If it did not beat a constant, the
# contest could not reward knowledge.


# %%
def sufficient(trainings, column, tolerance):
    scores = summary.by_size(trainings, column, "mean", "mean")
    return summary.sufficient_size(scores, tolerance / 100)


def doublings_off(trainings, table, tolerance):
    """A row for each problem and a column for each rule."""
    trainings = of(trainings, table)
    tried = np.log2(np.unique(trainings["hidden"]))
    truth = np.log2(sufficient(trainings, "accuracy", tolerance))[table.index]
    table = table.assign(
        enough=np.log2(sufficient(trainings, "validation_accuracy", tolerance)),
        best=summary.best_size(summary.by_size(trainings)),
    )
    papers = summary.held_out(table, "gc_caim", "best")
    proposals = {
        "the paper's line": np.log2(papers.clip(lower=1)),
        **lines_on_gc(table, "enough"),
        "constant size": summary.mean_elsewhere(table, "enough"),
    }
    clues = {"classes": "line on the classes", "walls": "line on the true need"}
    for clue, rule in clues.items():
        if clue in table and (table[clue] > 2).sum() > 1:  # one is left out
            known = table.assign(clue=np.log2(table[clue]))
            proposals[rule] = summary.held_out(known, "clue", "enough")
    proposed = pd.DataFrame(proposals).clip(tried.min(), tried.max())
    off = proposed.sub(truth, axis=0).abs()
    off["random size"] = truth.map(lambda size: np.abs(tried - size).mean())
    return off.round(9)  # or rounding error could decide a dead heat


wider, noisier = known_width.two_series(rows=rows, seed=seed)
trials = sweep.run(wider + noisier, known_width.small_protocol(seed))
made_up = problems.complexities(wider + noisier, discretizers)
made_up["walls"] = [*known_width.WIDTHS, *[2] * len(noisier)]

arenas = {part: (readings[first], one) for part, one in parts.items()}
arenas["walls"] = trials, made_up[: len(wider)]
arenas["walls and noise"] = trials, made_up


def against_a_constant(off, table):
    """How much nearer than the constant each rule comes."""
    return intervals(table, off.rsub(off["constant size"], axis=0))


off = {arena: doublings_off(*two, tolerances[0]) for arena, two in arenas.items()}
edges = {arena: against_a_constant(off[arena], arenas[arena][1]) for arena in off}
enough = sufficient(readings[first], "accuracy", tolerances[0])

# %% tags=["hide-input"]
means = pd.DataFrame({arena: one.mean() for arena, one in off.items()})
page.table(
    "doublings",
    means.rename_axis("rule"),
    "Mean doublings between the size proposed and the sufficient one, with "
    f"{first} on the real problems.",
    dict.fromkeys(means, ".2f"),
)
ends = pd.concat(edges, names=["problems", "rule"]).drop("constant size", level=1)
near = ends.drop(["the paper's line", "random size"], level="rule").reset_index()
views = {  # each has its own scale, or the real problems would be a sliver
    "real problems": near[near["problems"].isin(parts)],
    "made-up problems": near[~near["problems"].isin(parts)],
}
alt = "Each rule's lead over a constant size, on real and on made-up problems"
figure, panels = style.panels(alt, 2, 1, 1.6 + 0.28 * len(near))
for axes, (title, some) in zip(panels, views.items(), strict=True):
    bars = some.melt(["rule", "problems"], ["estimate", "low", "high"])
    charts.dots(axes, bars, "value", "rule", "problems")
    axes.axvline(0, color=style.GREY, linestyle="--", linewidth=1)
    axes.set(title=title, xlabel="doublings nearer than a constant size")
    axes.legend(loc="upper right")
page.figure(
    "edges",
    figure,
    ends,
    "The closer rules against one size for all, with 95 % intervals. A bar "
    "wholly right of the line beats the constant. The two scales differ.",
)
real = means[ALL].map("{:.2f}".format)
needy = enough > min(protocol.hidden)
smallest = ~needy[parts[PAPERS].index]
page.finding(
    f"The smallest network is sufficient for {smallest.sum()} of the paper's "
    f"{len(smallest)} problems, so there no rule has much to gain. But "
    f"{needy.sum()} of all {len(needy)} need more, and still GC's bar straddles "
    f"zero. The line on GC is off by {real['line on GC']} doublings, and the "
    f"constant by {real['constant size']}.",
    holds=smallest.mean() > 0.7
    and needy.mean() > 0.25
    and edges[ALL].loc["line on GC", "low"] <= 0,
)
if "line on the classes" in edges[ALL].index:
    by_classes = edges[ALL].loc["line on the classes"]
    page.finding(
        "That is not because the need cannot be foreseen. Merely counting the "
        f"classes brings the miss down to {real['line on the classes']}.",
        holds=by_classes["low"] > 0,
    )
    label = "Doublings gained by counting classes"
    page.results(
        partial(number, digits=2), gain_by_classes=(by_classes["estimate"], label)
    )
papers_line = "the paper's line"
page.finding(
    "The paper's own line, which only the table shows, is nearly as far off as "
    "a random size. It is fitted to best sizes, which are mostly lucky draws "
    "from a flat curve, and so it asks for several times the units that most "
    "problems need.",
    holds=np.isclose(*means.loc[[papers_line, "random size"], ALL], rtol=0.25),
)
by_gc = ends["estimate"].xs("line on GC", level="rule")
by_need = ends.xs("line on the true need", level="rule")
page.finding(
    "The made-up problems show what GC can and cannot see. While only the walls "
    "grow, it seems to help. But noise raises GC too, without calling for "
    "units, so once the noisy problems join them GC loses its lead. The true "
    "need keeps its own.",
    holds=(by_need["low"] > 0).all()
    and by_gc["walls"] > 0.1 > by_gc["walls and noise"],
)
quoted = {"gc": "line on GC", "constant": "constant size"}
quoted |= {name: f"line on GC, {name}" for name in added}
for key, rule in quoted.items():
    doublings = means.loc[rule, ALL], f"Doublings off, {rule}"
    loss = points[rule], f"Points lost, {rule}"
    page.results(
        **{f"doublings_off_by_{key}": doublings, f"points_lost_by_{key}": loss}
    )
page.results(
    smallest=(smallest.sum(), "Paper's problems that need the least size"),
    needy=(needy.sum(), "Problems that need a larger size"),
)
page.results(
    partial(number, digits=2),
    doublings_off_by_paper=(
        means.loc[papers_line, ALL],
        "Doublings off, paper's line",
    ),
    gain_on_walls=(by_gc["walls"], "Doublings GC gains, on walls"),
    gain_with_noise=(by_gc["walls and noise"], "Doublings GC gains, with noise"),
)

# %% [markdown]
# ### A stronger constant
#
# The contest scores an absolute miss, for which the best constant is the *median*, and the best
# line that of least absolute deviations. In case least squares has hidden a lead or made one, we
# try those too.


# %%
def nearer_than_the_median(trainings, table, tolerance):
    """For each problem and clue, the doublings that a line on the clue gains."""
    truth, enough = (
        np.log2(sufficient(trainings, column, tolerance))[table.index]
        for column in ("accuracy", "validation_accuracy")
    )
    clues = pd.DataFrame(
        {"GC": table["gc_caim"], "classes": np.log2(table["classes"])}
    )
    tried = np.log2(trainings["hidden"].agg(["min", "max"]))
    gained = pd.DataFrame(np.nan, table.index, clues.columns)
    for family in table["family"].unique():
        out = table["family"] == family
        constant_off = abs(enough[~out].median() - truth[out])
        for clue in clues:
            line = QuantileRegressor(quantile=0.5, alpha=0)
            line.fit(clues.loc[~out, [clue]], enough[~out])
            proposed = line.predict(clues.loc[out, [clue]]).clip(*tried)
            gained.loc[out, clue] = constant_off - abs(proposed - truth[out])
    return gained.round(9)


by_medians = [
    intervals(table, nearer_than_the_median(readings[first], table, tolerance))
    for tolerance in tolerances
]

# %% tags=["hide-input"]
page.data(
    "medians", pd.concat(by_medians, keys=tolerances, names=["tolerance", "clue"])
)
with_gc, with_classes = (
    "{} ({} to {})".format(*(number(value, 2) for value in row))
    for row in by_medians[0].to_numpy()
)
page.finding(
    f"The outcome is the same. GC's lead over the median is {with_gc} doublings, "
    f"and that of the classes is {with_classes}.",
    holds=by_medians[0].loc["GC", "low"]
    <= 0
    < by_medians[0].loc["classes", "estimate"],
)

# %% [markdown]
# ## The answer
#
# The paper claims a use for GC only in principle, so the main verdict gives GC its best chance,
# with our line, at each tolerance that leaves a rule something to gain. We moved that verdict to
# the second contest after seeing results. The control shuffles the sizes, and the positive control
# is the rule that is told the true need. The paper's own line is judged separately.


# %% tags=["claims", "hide-input"]
SIZE_SELECTION = {
    "name": "paper-size-selection",
    "kind": "main",
    "statement": "GC can serve to find an adequate network size. (The contest with "
    "a constant is ours, and so is the line that GC enters it with.)",
    "where": "section 5",
    "criterion": "† On held-out sources, a line on GC under CAIM comes nearer to "
    "the sufficient size than a constant does, at each tolerance.",
    "first_criterion": "Two cases, on held-out sources: the rule loses at most one "
    "point to a full search, and it beats a constant size with a 95 % interval "
    "above zero.",
}
OWN_LINE = {
    "name": "paper-own-line",
    "statement": "The line of Figure 2 itself can serve to find that size. (The "
    "paper leaves this to future work.)",
    "where": "Figure 2 and section 5",
    "criterion": "† On held-out sources, that line comes nearer to the sufficient "
    "size than a constant does, at each tolerance.",
}
LINE_SIZE_SUFFICES = {
    "name": "paper-line-size-suffices",
    "statement": "The size read off that line mostly generalises almost as well as "
    "the best size. (The paper says so of its outliers; we ask it of all "
    "problems.)",
    "where": "section 4",
    "criterion": "Under CAIM and on held-out sources, it loses one point of "
    "accuracy or less on more than half of the problems.",
}


# %%
def with_sizes_shuffled(trainings):
    rng = stream(seed, "shuffled sizes")
    each_split = trainings.groupby(["problem", "fold", "seed"])["hidden"]
    return trainings.assign(hidden=each_split.transform(rng.permutation))


def margins(trainings, table):
    """Each rule against the constant, at each tolerance that leaves something to win."""
    found = {}
    for tolerance in tolerances:
        off = doublings_off(trainings, table, tolerance)
        if off["constant size"].any():
            rules = off[["line on GC", "the paper's line", "constant size"]]
            found[f"a tolerance of {tolerance:g}"] = against_a_constant(
                rules, table
            )
    return found


contests = {
    (reading, part): (margins(one, rows), margins(with_sizes_shuffled(one), rows))
    for reading, one in readings.items()
    for part, rows in parts.items()
}


def beats_a_constant(reading, part, rule):
    real, shuffled = (
        pd.DataFrame({case: edge.loc[rule] for case, edge in one.items()}).T
        for one in contests[reading, part]
    )
    if real.empty:
        reason = (
            "One size is sufficient for every problem, so no rule could have won."
        )
        return Verdict(
            INCONCLUSIVE, reason, 0, threshold=0, control="None is needed."
        )
    return weigh(
        "The margin by which the line's size is nearer than a constant",
        real,
        unit="doublings",
        above=0,
        control=("With the sizes shuffled", shuffled if len(shuffled) else 0.0),
        planted=(
            "For the true need on the made-up problems",
            edges["walls and noise"].loc["line on the true need"],
        ),
    )


def line_suffices(reading, part):
    """Any size would pass if the curves are flat, so the control ignores GC."""
    table = parts[part]
    scores = summary.by_size(of(readings[reading], table))
    known = table.assign(best=summary.best_size(scores))
    sizes = summary.nearest_size(
        scores, summary.held_out(known, "gc_caim", "best")
    )
    loss = scores.rsub(scores.max(axis=1), axis=0)
    close = loss <= 0.01
    constant = table["family"].map(
        lambda family: close[table["family"] != family].mean().idxmax()
    )
    share = 100 * summary.at_size(close, sizes)
    return weigh(
        "The share of such problems",
        mean_by_source(table, share, resamples=resamples, seed=seed),
        unit="%",
        above=50,
        control=(
            "With the single size that is best on the other sources",
            100 * summary.at_size(close, constant).mean(),
        ),
        parts=100 * summary.at_size(loss, sizes),
    )


def judged(test):
    on_all, on_papers = (
        under_each({reading: test(reading, part) for reading in readings})
        for part in (ALL, PAPERS)
    )
    return beside(on_all, on_papers, PAPERS)


points_saved = lost[ALL]["constant size"] - lost[ALL]["line on GC"]
saved = mean_by_source(table, points_saved, resamples=resamples, seed=seed)
first_contest = {
    "the contest with the full search": lost[ALL]["line on GC"].mean() <= 1,
    "the contest with a constant size": saved["low"] > 0,
}
selects = judged(partial(beats_a_constant, rule="line on GC"))
page.claim(**SIZE_SELECTION, verdict=selects, first_verdict=judge(first_contest))
own_line = judged(partial(beats_a_constant, rule="the paper's line"))
page.claim(**OWN_LINE, verdict=own_line)
page.claim(**LINE_SIZE_SUFFICES, verdict=judged(line_suffices))

# %% tags=["hide-input"]
highs = [
    edge.loc["line on GC", "high"]
    for reading in readings
    for edge in contests[reading, ALL][0].values()
]
most = max(highs + [edge.loc["GC", "high"] for edge in by_medians])
page.finding(
    "So a line on GC comes no nearer to the sufficient size than a constant "
    "does, as far as we can measure. Over both patiences and both fits, the "
    "intervals leave room for a gain of "
    f"{number(most, 2)} doublings at most, which is {percent(2**most - 1)} of a "
    "network's size.",
    holds=selects.verdict == INCONCLUSIVE and 0 < most < 0.5,
)
page.results(
    partial(number, digits=2),
    largest_gain=(most, "Most doublings that GC could gain"),
)

# %% [markdown]
# Because of this chapter's result at its default settings, [`gran
# complexity`](../your_data/your_complexity.py) reads no size from GC, and trains a few sizes
# instead.

# %% [markdown]
# ## References
#
# - Gómez, I., Franco, L., Jerez, J. M. and Subirats, J. L. *Extension of the Generalization
#   Complexity Measure to Real Valued Input Data Sets*. Universidad de Málaga. We call it *the
#   paper*.
# - Gómez, I., Cannas, S. A., Osenda, O., Jerez, J. M. and Franco, L. (2014). *The Generalization
#   Complexity Measure for Continuous Input Data*. The Scientific World Journal 2014, article
#   815156.
