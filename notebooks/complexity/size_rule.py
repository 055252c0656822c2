# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {names: [f1, f3, f7, f8, f12, f14], sizes: [2, 5, 8], folds: 3, seeds: 2, max_epochs: 60, resamples: 50}
#     after: [sweep]
# ---

# %% [markdown]
# # Can GC choose the size?
#
# The paper closes with a plan: use the line of size on GC to pick a network for a new problem. We
# carry it out. On a source that the line has not seen, its size loses {result}`lost` points of
# accuracy to a full search, for {result}`work` of the training work. A constant size that ignores GC
# loses {result}`constant_lost`.

# %% tags=["hide-input"]
import pandas as pd

from gran.parameters import Count, Counts, Folds, Names, Positive, Seed
from gran.report import charts, page, paper_claims
from gran.studies.paper import problems, size_rule, sweep, trust
from gran.studies.paper.size_rule import CONSTANT, RULE, SEARCH
from gran.text import number, percent

# %% tags=["parameters"]
# fmt: off
names: Names | None = None  # problems, such as ["f1", "f3"]; None is all 20
sizes: Counts | None = None  # hidden sizes; None is 2 to 30
folds: Folds = 10  # folds of the cross-validation
seeds: Count = 5  # repeats of each training
patience: Count | None = 6  # worse epochs before stopping; None is the literal protocol
seed: Seed = 0  # seeds folds and starts
max_epochs: Count = 5000  # the most epochs
min_gradient: Positive = 1e-5  # stop at a gradient this short
resamples: Count = 2000  # for each interval
# fmt: on

# %% [markdown]
# ## The contest
#
# We leave out one source at a time. On the others we find each problem's best size by mean
# *validation* accuracy, and fit size $= \alpha + \beta\,\mathrm{GC}$. The left-out problems get the
# size on that line, and we look up its mean test accuracy in [the sweep](#ch-sweep).
#
# The rivals are the full search, in which each fold picks its size by validation; the one size that
# does best on the other sources; and four rules of thumb that use only the number of inputs. Every
# size is clipped to the range of the sweep.

# %%
found, missing = problems.available(names)
protocol = sweep.Protocol.of(
    sizes, folds, seeds, patience, seed, max_epochs, min_gradient
)
table = problems.complexities(found, ["caim", *problems.VARIANTS])
rules = size_rule.compare(sweep.run(found, protocol), table)

lost = rules.pivot(index="problem", columns="rule", values="lost").join(
    table["family"]
)
edge = trust.by_source(
    lost, lambda c: (c[CONSTANT] - c[RULE]).mean(), resamples, seed
)

# %% tags=["remove-input"]
page.say(*missing, box="warning")
means = rules.groupby("rule", sort=False).agg(
    size=("size", "mean"),
    lost=("lost", "mean"),
    worst=("lost", "max"),
    work=("work", "mean"),
)
spread = pd.DataFrame(
    {
        rule: trust.by_source(
            lost, lambda c, rule=rule: c[rule].mean(), resamples, seed
        )
        for rule in means.index
    }
).T
shown = means.assign(work=100 * means["work"])
shown.columns = ["mean size", "points lost", "worst problem", "work (%)"]
page.table(
    "rules",
    shown,
    "Accuracy lost to the full search; a negative loss is a gain. Work is epochs × weights as a share "
    "of the search's. It stands in for training time, which would vary from run to run.",
    dict.fromkeys(shown.columns[1:3], ".2f"),
)
ends = (
    spread.drop(SEARCH)
    .stack()
    .rename_axis(["rule", "end"])
    .rename("lost")
    .reset_index()
)
page.figure(
    "losses",
    charts.dot_chart(
        ends,
        {"lost": "mean points of accuracy lost to the full search"},
        "rule",
        mark=0,
    ),
    rules,
    "Means with 95 % intervals, resampling sources. Left is better.",
)
page.data("reference", size_rule.reference(rules, table))
page.results(
    lost=number(means.loc[RULE, "lost"], 2),
    work=percent(means.loc[RULE, "work"]),
    constant_lost=number(means.loc[CONSTANT, "lost"], 2),
    constant=f"{rules.loc[rules['rule'] == CONSTANT, 'size'].median():.0f}",
    winner=means["lost"].drop(SEARCH).idxmin(),
    winner_lost=number(means["lost"].drop(SEARCH).min(), 2),
    thumbs=int(
        (means["lost"].filter(like="inputs") < means.loc[RULE, "lost"]).sum()
    ),
    low=number(edge["low"], 2),
    high=number(edge["high"], 2),
    answer="GC beats"
    if edge["low"] > 0
    else "GC loses to"
    if edge["high"] < 0
    else "GC cannot be told from",
)
page.claims(paper_claims.size_rule(means.loc[RULE, "lost"], edge))

# %% [markdown]
# ## The answer
#
# {result}`answer` a constant size: its advantage lies between {result}`low` and {result}`high`
# points. The constant that the other sources suggest is typically {result}`constant` units.
# Among the single sizes, the least loss belongs to "{result}`winner`", with {result}`winner_lost` points.
# Of the four rules of thumb, the line on GC loses to {result}`thumbs`.
#
# `gran complexity` follows the default run of this chapter. It suggests the constant as a start,
# reads no size from GC, and offers `--sweep` to those who want to know.
#
# ## Verdict
#
# {result}`verdicts`
