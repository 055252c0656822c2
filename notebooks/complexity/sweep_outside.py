# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {names: [f1, f3, f7, f8, f12, f14], sizes: [2, 5, 8], seeds: 2, resamples: 50, outside_tables: [ecoli, haberman, iris, teaching], sample_folds: 1}
#     after: [sweep]
# ---

# %% [markdown]
# # The sweep on the outside tables: does the discretiser matter?
#
# That accuracy falls as [generalization complexity](question.py) (GC) rises is an effect so strong
# that eight data sets can show it. The paper (Gómez and others) also concludes that the discretiser
# hardly matters, and that [harder problems want larger networks](ties.py). Those turn on small
# differences, and need more data sets. So we run [its whole sweep](sweep.py) on [the outside
# tables](outside.py).

# %% tags=["hide-input"]
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from gran.parameters import Count, Counts, Folds, Names, Positive, Seed
from gran.report import charts, page, style
from gran.report.verdicts import INCONCLUSIVE, beside, judge, under_each, weigh
from gran.studies.paper import literal, outside, problems, summary, sweep
from gran.studies.paper.intervals import by_source
from gran.studies.paper.outside import ALL, MORE, PAPERS, TWO
from gran.studies.paper.problems import GC_COLUMNS
from gran.studies.paper.records import OUTSIDE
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
outside_tables: Names | None = None  # such as ["iris"]; None is all of them
sample_size: Count = 8  # the hidden size of the trainings that check the record
sample_folds: Count = 3  # and their number of test folds

# %% [markdown]
# ## More problems, and a second record
#
# Like the paper, we set one class against the rest, and take each table's commonest. A table with
# more than two classes is also swept as it comes, since telling many classes apart may really call
# for more units. The two problems of one table count as one *source* in every interval.
#
# This sweep too was recorded beforehand. A [patience](sweep.py#when-did-the-papers-trainings-stop)
# of 200 stands in for an unlimited one, with which it nearly always agrees on the paper's problems.
# [As before](sweep.py#can-the-record-be-trusted), we retrain a sample to check the record.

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
own = literal.readings(sweep.run(papers, protocol), protocol)
readings = outside.added_to(own, others, protocol)
first, *_ = readings  # the paper's wording, if it is recorded

added = {**problems.ADDED}  # add yours here, as "its name": YourDiscretizer()
gc = outside.complexities(papers, others, problems.PAPER | added)
tables = {k: gc.join(summary.best(one)) for k, one in readings.items()}

# %%
checked = replace(OUTSIDE.protocol, sizes=(sample_size,), seeds=1)
agreement = OUTSIDE.agreement(sweep.run(others, checked, sample_folds))

# %% tags=["hide-input"]
record = OUTSIDE.trainings()
longest = record[record["patience"] == OUTSIDE.protocol.patience]
page.data("sweep_outside", longest[["problem", *sweep.COLUMNS]], prefixed=False)
page.say(*literal.absence(readings), box="note")
page.say(
    f"With the paper's, we now have {len(gc)} problems from "
    f"{gc['family'].nunique()} sources."
)
if len(agreement):
    page.data("agreement", agreement)
    short, long = agreement.loc[6], agreement.loc[200]
    page.finding(
        "The record passes the check. Of the sample's trainings, "
        f"{percent(short['same'])} repeat exactly when stopped early, and at "
        "full length their accuracies differ from it by "
        f"{long['points_apart']:.1f} points on average.",
        holds=short["same"] > 0.5
        and long["points_apart"] < 2
        and np.isclose(long["epochs"], long["recorded_epochs"], rtol=0.2),
    )

# %% [markdown]
# ## The paper's two figures, with all the problems
#
# Here are [both of the paper's lines](results.py) again. On the outside tables, whose inputs share
# no scale, equal width divides each input's own range.

# %%
table = tables[first]
lines = {
    (part, y): summary.fit_line(rows["gc_caim"], rows[y])
    for part, rows in outside.parts(table).items()
    for y in ("accuracy", "size")
    if rows["gc_caim"].nunique() > 1
}

means = summary.by_size(readings[first], "accuracy", "mean", "mean")
behind = 100 * means.sub(means.iloc[:, -1], axis=0)  # the largest network
climbs = behind.groupby(table["group"], sort=False).mean()

# %% tags=["hide-input"]
looks = {
    PAPERS: {"marker": "o", "color": style.INK},
    TWO: {"marker": "s", "color": style.SKY},
    MORE: {"marker": "^", "color": style.ORANGE},
}
alt = (
    "Accuracy and best size against GC, for the paper's and the outside problems"
)
figure, panels = style.panels(alt, 1, 2, 3.6, sharex=True)
labels = {"accuracy": "test accuracy", "size": "best hidden size"}
ends = table["gc_caim"].agg(["min", "max"])
for axes, (y, label) in zip(panels, labels.items(), strict=True):
    for group, rows in table.groupby("group", sort=False):
        axes.plot(rows["gc_caim"], rows[y], ls="", label=group, **looks[group])
    axes.plot(ends, lines[ALL, y](ends), color=style.GREY, zorder=0)
    axes.set(xlabel="GC under CAIM", ylabel=label)
    axes.set_title(f"r = {number(lines[ALL, y].r, 2)}")
style.legend(figure, panels[0])
page.figure(
    "lines",
    figure,
    table[["source", "group", *GC_COLUMNS, "accuracy", "size"]],
    f"All the problems, with {first}. {outside.NOTE}",
)
page.finding(
    "On the left, the new points follow the line of the old ones, if more "
    "loosely, and carry it on to far harder problems. On the right they fill the "
    "panel.",
    holds=lines[ALL, "accuracy"].r < -0.75 and abs(lines[ALL, "size"].r) < 0.5,
)

# %% [markdown]
# A cloud of best sizes would be no surprise if size never mattered. Does any problem need more
# units?

# %% tags=["hide-input"]
alt = "Mean test accuracy by hidden units, for each group of problems"
figure, (axes,) = style.panels(alt, 1, 1, 3.2)
for group, curve in climbs.iterrows():
    axes.plot(curve, label=group, ms=3.5, **looks[group])
axes.axhline(0, color=style.PALE, zorder=0)
axes.set(xlabel="hidden units", ylabel="points above the largest network")
axes.locator_params("x", integer=True)
style.legend(figure, axes)
page.figure(
    "climbs",
    figure,
    climbs,
    "Each group's mean test accuracy, less that of the largest network.",
)
lost = -climbs.iloc[:, 0].reindex([PAPERS, TWO, MORE])
page.finding(
    f"The smallest network loses {number(lost[MORE], 2)} points where there are "
    f"more than two classes, but only {number(lost[PAPERS], 2)} on the paper's "
    "problems. So those gave a rule for sizes almost nothing to find, and the "
    "new ones give it something.",
    holds=lost[MORE] > 3 and lost[PAPERS] < 1,
)

# %% [markdown]
# ## Does the discretiser matter?
#
# The paper fits its line of accuracy three times, with the inputs [cut](discretisation.py) by CAIM
# or into three or five equal widths (EW-3 and EW-5). It measures each fit by its *residual*, the
# root of the summed squared distances from the line, and finds the differences small. We take
# "small" to mean
#
# $$ \frac{\text{the largest of the three residuals}}{\text{the smallest}} \le 1.25 . $$
#
# Two things could distort that ratio, so we also compute it without each. Skipping
# [twins](trust.py#twins-where-the-papers-rule-turns-upside-down) could spoil all three lines alike
# and hide a difference, and [copies of a row](outside.py#what-copies-of-a-row-do) flatter the
# accuracy.

# %%
interval = partial(by_source, resamples=resamples, seed=seed)


def residual(columns, x, y="accuracy"):
    return max(summary.fit_line(columns[x], columns[y]).residual, 1e-12)


def worst_over_best(columns, xs=GC_COLUMNS):
    residuals = [residual(columns, x) for x in xs]
    return max(residuals) / min(residuals)


copies = {
    p.name: pd.DataFrame(p.X).duplicated(keep=False).mean()
    for p in papers + others
}
parts = outside.parts(table)
parts["under 5 % of rows with a copy"] = table[pd.Series(copies) < 0.05]
parts = {k: rows for k, rows in parts.items() if rows["family"].nunique() > 2}
rules = {
    "the paper's rule": GC_COLUMNS,
    "twins kept": [f"keep_{name}" for name in problems.PAPER],
}
ratios = [
    {"problems": part, "rule": rule}
    | dict(interval(rows, partial(worst_over_best, xs=xs)))
    for part, rows in parts.items()
    for rule, xs in rules.items()
]
ratios = pd.DataFrame(ratios)

# %% tags=["hide-input"]
if len(ratios):
    label = "largest residual over the smallest"
    page.figure(
        "ratios",
        charts.interval_chart(ratios, label, "problems", "rule", mark=1.25),
        ratios,
        "The ratio, with 95 % intervals. A bar wholly left of the dashed line "
        "is a small difference.",
    )
columns = {style.name(x): x for x in gc.filter(regex="^gc_")}
columns |= {
    f"{style.name(x)}, twins kept": kept
    for x, kept in zip(GC_COLUMNS, rules["twins kept"], strict=True)
}
misses = pd.DataFrame(
    {
        name: {
            part: 100 * residual(rows, x) / np.sqrt(len(rows))
            for part, rows in parts.items()
        }
        for name, x in columns.items()
    }
)
page.table(
    "misses",
    misses.rename_axis("problems"),
    "Root mean square distance of accuracy from each line, in percentage points.",
    dict.fromkeys(misses, ".1f"),
)
if ALL in parts:
    skipped, kept = misses.loc[ALL].iloc[:3], misses.loc[ALL].iloc[-3:]
    page.finding(
        "Over all the problems, and by the paper's rule, the three lines fit much "
        "alike, with or without the copies. The paper's problems alone are too few "
        "to tell. CAIM alone sees the labels, and yet its line is not the closest.",
        "Keeping twins changes the order, and CAIM's line is then the closest, "
        f"at {kept.iloc[0]:.1f} points against {kept.iloc[1]:.1f} and "
        f"{kept.iloc[2]:.1f}. So the authors' preference for CAIM may be sound, "
        "although their own rule hides it here.",
        holds=skipped.max() < 1.25 * skipped.min()
        and kept.argmin() == 0 < skipped.argmin()
        and ratios["estimate"].max() < 1.5,
    )

# %% [markdown]
# The verdict rests on the paper's rule and all the problems. After seeing a result, we tightened it
# to ask that the ratio's whole interval be small. Its control is a GC that is shuffled among the
# problems, which should make a great difference. We also test the paper's two remarks that CAIM's
# line fits best.

# %% tags=["claims", "hide-input"]
SMALL_DIFFERENCES = {
    "name": "paper-small-differences",
    "kind": "main",
    "statement": "The choice of discretiser makes no great difference to how well "
    "accuracy follows GC.",
    "where": "sections 4 and 5",
    "criterion": "† The largest residual is at most 1.25 times the smallest, over "
    "its whole interval.",
    "first_criterion": "The same ratio, with no interval.",
}
CAIM_ACCURACY = {
    "name": "paper-caim-accuracy",
    "statement": "The line of accuracy on GC fits best under CAIM.",
    "where": "section 4",
    "criterion": "CAIM's residual is below that of each equal-width variant.",
}
CAIM_SIZE = {
    "name": "paper-caim-size",
    "statement": "The line of best size on GC also fits best under CAIM.",
    "where": "Figure 2",
    "criterion": "CAIM's residual is below that of each equal-width variant.",
}


# %%
def differences_are_small(table):
    rng = stream(seed, "shuffled GC")
    shuffles = (rng.permutation(table["gc_caim"]) for _ in range(resamples))
    useless = [summary.fit_line(x, table["accuracy"]).residual for x in shuffles]
    return weigh(
        "The largest of the three lines' residuals, over the smallest,",
        interval(table, worst_over_best),
        at_most=1.25,
        control=(
            "With a shuffled GC against CAIM's, in the luckiest twentieth",
            np.quantile(useless, 0.05) / residual(table, "gc_caim"),
        ),
        parts={x: residual(table, x) for x in GC_COLUMNS},
    )


def caim_fits_best(table, y):
    def ratio(columns, x):
        return residual(columns, x, y) / residual(columns, "gc_caim", y)

    rivals = {x: interval(table, partial(ratio, x=x)) for x in GC_COLUMNS[1:]}
    ratios = pd.DataFrame(rivals).T
    return weigh("The line's residual, over that under CAIM,", ratios, above=1)


def judged(test):
    on_all, on_papers = (
        under_each({k: test(outside.parts(t)[part]) for k, t in tables.items()})
        for part in (ALL, PAPERS)
    )
    return beside(on_all, on_papers, PAPERS)


small = judged(differences_are_small)
at_first = under_each(
    {k: judge(worst_over_best(t) <= 1.25) for k, t in tables.items()}
)
page.claim(**SMALL_DIFFERENCES, verdict=small, first_verdict=at_first)
page.claim(**CAIM_ACCURACY, verdict=judged(partial(caim_fits_best, y="accuracy")))
page.claim(**CAIM_SIZE, verdict=judged(partial(caim_fits_best, y="size")))

# %% tags=["hide-input"]
high = max(case["high"] for case in small.cases if case["of"] == "claim")
page.finding(
    f"The poorest line misses by {percent(small.value - 1)} more than the best, "
    f"and the interval allows up to {percent(high - 1)}. So the paper is "
    "probably right, but a difference a little beyond our limit remains "
    "possible.",
    holds=small.verdict == INCONCLUSIVE and small.value < 1.25 < high < 1.5,
)
page.results(
    partial(number, digits=3),
    ratio=(small.value, "Largest residual over the smallest"),
    ratio_high=(high, "That ratio: high end of its interval"),
)
page.results(
    partial(number, digits=2),
    r=(lines[ALL, "accuracy"].r, "Correlation of accuracy with GC"),
)
page.results(
    problems=(len(gc), "Number of problems"),
    sources=(gc["family"].nunique(), "Number of sources"),
)

# %% [markdown]
# ## References
#
# - Gómez, I., Franco, L., Jerez, J. M. and Subirats, J. L. *Extension of the Generalization
#   Complexity Measure to Real Valued Input Data Sets*. Universidad de Málaga. We call it *the
#   paper*.
