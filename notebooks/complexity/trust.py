# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {names: [f1, f3, f7, f8, f12, f14], sizes: [2, 5, 8], folds: 3, seeds: 2, max_epochs: 60, resamples: 50}
#     after: [sweep]
# ---

# %% [markdown]
# # How far to trust it
#
# Twenty points on a line look like strong evidence. But six of them are one table of glass, and
# heartc1 is part of heart1. This run has {result}`families` independent sources. Allowing for that,
# the correlation between accuracy and GC lies between {result}`r_low` and {result}`r_high`.

# %% tags=["hide-input"]
import numpy as np
import pandas as pd
from sklearn.datasets import load_iris

import gran
from gran.parameters import Count, Counts, Folds, Names, Positive, Seed
from gran.report import charts, page, paper_claims, paper_figures, style
from gran.report.paper_claims import GC
from gran.studies.paper import problems, small_cases, summary, sweep, trust
from gran.text import number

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
# ## Intervals by source
#
# We resample whole sources with replacement, and fit the lines again each time. With so few
# sources the intervals are rough, and if anything too narrow.

# %%
found, missing = problems.available(names)
protocol = sweep.Protocol.of(
    sizes, folds, seeds, patience, seed, max_epochs, min_gradient
)
trainings = sweep.run(found, protocol)
table = problems.complexities(found).join(summary.best(trainings))


def intervals(y, field):
    return pd.DataFrame(
        {x: trust.line_interval(table, x, y, field, resamples, seed) for x in GC}
    ).T


r, size_slopes = intervals("accuracy", "r"), intervals("size", "slope")
edges = pd.DataFrame(
    {x: trust.residual_gap(table, "gc_caim", x, resamples, seed) for x in GC[1:]}
).T

# %% tags=["remove-input"]
page.say(*missing, box="warning")
parts = {
    "r of accuracy on GC": r,
    "slope of best size on GC": size_slopes,
    "RMS residual of accuracy, less CAIM's": edges,
}
page.table(
    "intervals",
    pd.concat(parts, names=["quantity", "discretiser"]).rename(
        style.name, level=1
    ),
    "Estimates with 95 % intervals.",
)

# %% [markdown]
# The last rows ask whether CAIM has an edge: it does if an interval lies wholly above zero.
# By that test it beats {result}`beaten` of the two.
#
# ## Is GC better than simpler guesses?
#
# A useful predictor must work on a source that its line was not fitted to. We leave out each source
# in turn, and give the same treatment to three plain rivals: the share of the minority class, and the
# cross-validated errors of a nearest-neighbour classifier and of logistic regression.

# %%
rivals = trust.plain_predictors(found, folds, seed)
table = table.join(rivals)
predictors = [*GC, "keep_caim", "keep_ew3", "keep_ew5", *rivals]
misses = pd.DataFrame(
    {
        x: abs(summary.held_out(table, x, "accuracy") - table["accuracy"])
        for x in predictors
    }
)
errors = misses.mean()

# %% tags=["remove-input"]
misses["family"] = table["family"]
versus = {
    x: trust.by_source(
        misses, lambda c, x=x: np.mean(c[x] - c["gc_caim"]), resamples, seed
    )
    for x in predictors
}
shown = pd.DataFrame(
    {
        "r": summary.lines(table, predictors, "accuracy")["r"],
        "held-out error": errors,
    }
)
shown[["less CAIM's: low", "high"]] = pd.DataFrame(versus).T[["low", "high"]]
page.table(
    "predictors",
    shown.rename(style.name).rename_axis("predictor"),
    "Mean absolute error in the accuracy of a held-out source, and the 95 % interval of its "
    "difference from that of GC under CAIM. A negative interval means a better predictor.",
    dict.fromkeys(shown, ".3f"),
)

# %% [markdown]
# The best predictor here is {result}`winner`, with an error of {result}`winner_error`; GC under CAIM
# has {result}`caim_error`. Logistic regression does train a model, which GC does not, but on
# tables of this size that takes a moment.
#
# ### Does CAIM's view of the labels flatter it?
#
# CAIM places its cuts with all the labels in sight, test rows included. The last row of the table
# fits the cuts on each fold's training rows instead, and averages GC over the folds. That moves GC by
# {result}`leak` on average, and the held-out error to {result}`honest_error`.
#
# ## How stable is the best size?

# %%
by_seed = trust.best_size_by_seed(trainings)
ranges = by_seed.groupby("problem")["size"].agg(np.ptp)

# %% tags=["remove-input"]
page.figure(
    "stability",
    charts.dot_chart(by_seed, {"size": "best hidden size"}, "problem"),
    by_seed,
    "The best size according to each seed alone: median and range. A long bar means that the seed decides.",
)

# %% [markdown]
# For the median problem, the seeds' choices span {result}`span` units, out of a possible {result}`possible`.
# A line through such points is as shaky as they are. Here is its correlation under each way of
# naming the best size.

# %%
ways = {
    f"seed {k + 1} alone": rows.set_index("problem")["size"]
    for k, rows in by_seed.groupby("seed")
}
for average in ("mode", "mean"):
    best = summary.best(trainings, seeds=average)
    ways[f"{average} over seeds, test folds"] = best["size"]
    ways[f"{average} over seeds, validation folds"] = best["size_by_validation"]
size_r = pd.Series(
    {
        way: summary.fit_line(table["gc_caim"], size[table.index]).r
        for way, size in ways.items()
    }
)

# %% tags=["remove-input"]
page.table(
    "fragile",
    size_r.rename("r").rename_axis("best size by").to_frame(),
    "Best size against GC under CAIM. The paper's way is the mode on test folds.",
    {"r": ".2f"},
)

# %% [markdown]
# The correlation runs from {result}`size_r_least` to {result}`size_r_most`, and is positive for
# {result}`size_r_positive` of the {result}`size_r_ways` ways. The verdicts on network size use the
# paper's way alone, so another seed or processor can change them.
#
# ## Where the paper's rule turns upside down
#
# The rule skips a row's twins. Suppose that a table is easy and has few inputs, so that each class
# fills one cell of the grid. Then the nearest *other* cell is the other class, for every row, and
# GC is 1: the worst possible score for the easiest possible problem.
#
# `twins="keep"` counts a row's twins, but not the row itself, as its nearest neighbours.

# %%
widths = pd.DataFrame(
    [
        {"inputs": n, **small_cases.both_rules(*small_cases.blobs(n, seed))}
        for n in range(1, 13)
    ]
)
iris = load_iris()
petals = small_cases.both_rules(iris.data[:, 2:], iris.target)

# %% tags=["remove-input"]
X, y = small_cases.blobs(2, seed, telling=2)
points = pd.DataFrame(X, columns=["x1", "x2"]).assign(**{"class": y})
page.figure(
    "inversion",
    paper_figures.inversion(
        points, gran.CAIMDiscretizer().fit(X, y).cuts_, widths
    ),
    widths,
    "Classes that any classifier separates. On the left the paper's rule scores 1. On the right it "
    "falls only as noise inputs give each row neighbours of its own class.",
)
page.results(
    families=table["family"].nunique(),
    r_low=number(r.loc["gc_caim", "low"], 2),
    r_high=number(r.loc["gc_caim", "high"], 2),
    beaten=("neither", "one", "both")[(edges["low"] > 0).sum()],
    winner=style.name(errors.idxmin()),
    winner_error=number(errors.min(), 2),
    caim_error=number(errors["gc_caim"], 2),
    keep_error=number(errors["keep_caim"], 2),
    honest_error=number(errors["CAIM cut on training rows"], 2),
    leak=number(
        abs(table["CAIM cut on training rows"] - table["gc_caim"]).mean(), 2
    ),
    span=f"{ranges.median():g}",
    size_r_least=f"{size_r.min():.2f}".replace("-", "−"),
    size_r_most=f"{size_r.max():.2f}".replace("-", "−"),
    size_r_positive=int((size_r > 0).sum()),
    size_r_ways=len(size_r),
    possible=int(np.ptp(protocol.sizes)),
    iris_skip=number(petals["skip"], 2),
    iris_keep=number(petals["keep"], 2),
    fewest=table["inputs"].min(),
)
page.claims(paper_claims.trust(size_slopes, errors))

# %% [markdown]
# Real data does this too. The two petal measurements of the iris flowers score {result}`iris_skip`
# by the paper's rule and {result}`iris_keep` with twins kept. The paper's problems have
# {result}`fewest` inputs or more, which softens the fault.
#
# Keeping twins has its price on those problems: the held-out error under CAIM goes from
# {result}`caim_error` to {result}`keep_error`. For an unknown table we would rather pay that than
# risk an answer that is upside down, so [`gran complexity`](#ch-your_complexity) reports both
# and judges with twins kept.
#
# ## Verdicts
#
# {result}`verdicts`
