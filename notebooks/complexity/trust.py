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
# In the paper (Gómez, Franco, Jerez and Subirats), twenty points on a line look like strong
# evidence that generalization complexity (GC) predicts accuracy. But six of those points are one
# table of glass, and heartc1 is part of heart1. This chapter allows for that, and sets GC against
# simpler guesses.

# %% tags=["hide-input"]
import numpy as np
import pandas as pd
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

import gran
from gran.parameters import Count, Counts, Folds, Names, Positive, Seed
from gran.report import charts, page, style
from gran.report.verdicts import judge
from gran.studies import tasks
from gran.studies.paper import problems, summary, sweep
from gran.studies.paper.problems import GC_COLUMNS
from gran.studies.paper.resampling import by_source
from gran.studies.seeds import stream
from gran.text import number

# %% tags=["parameters"]
names: Names | None = None  # problems, such as ["f1", "f3"]; None is all 20
sizes: Counts | None = None  # hidden sizes; None is 2 to 30
folds: Folds = 10  # folds of the cross-validation
seeds: Count = 5  # repeats of each training
patience: Count | None = 6  # worse epochs before stopping; None never stops
seed: Seed = 0  # seeds folds and starts
max_epochs: Count = 5000  # the most epochs
min_gradient: Positive = 1e-5  # stop at a gradient this short
resamples: Count = 2000  # for each interval

# %% [markdown]
# ## Intervals by source
#
# We resample whole sources with replacement, and fit the lines again each time. With so few
# sources the intervals are rough, and if anything too narrow.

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
table = problems.complexities(found).join(summary.best(trainings))


# %%
def line_intervals(y, field):
    """For each discretiser, the interval of one field of the line of y on GC."""

    def interval(x):
        def statistic(columns):
            return getattr(summary.fit_line(columns[x], columns[y]), field)

        return by_source(table, statistic, resamples=resamples, seed=seed)

    return pd.DataFrame({x: interval(x) for x in GC_COLUMNS}).T


def edge_of_caim(rival):
    """The interval of the rival's root mean square residual, less CAIM's."""

    def statistic(columns):
        caim = summary.fit_line(columns["gc_caim"], columns["accuracy"])
        other = summary.fit_line(columns[rival], columns["accuracy"])
        return (other.residual - caim.residual) / np.sqrt(len(columns[rival]))

    return by_source(table, statistic, resamples=resamples, seed=seed)


r = line_intervals("accuracy", "r")
size_slopes = line_intervals("size", "slope")
edges = pd.DataFrame({x: edge_of_caim(x) for x in ("gc_ew3", "gc_ew5")}).T

# %% tags=["hide-input"]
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
    "Estimates with 95 % intervals. In the last rows, CAIM has an edge if the "
    "interval lies wholly above zero.",
)
r_low, r_high = (number(r.loc["gc_caim", end], 2) for end in ("low", "high"))
beaten = ("neither", "one", "both")[(edges["low"] > 0).sum()]
page.say(
    f"This run has {table['family'].nunique()} independent sources. Allowing "
    f"for that, the correlation of accuracy with GC under CAIM lies between "
    f"{r_low} and {r_high}. CAIM has an edge over {beaten} of the two other "
    "discretisers."
)
page.results(r_low=r_low, r_high=r_high, beaten=beaten)

# %%
page.claim(
    "paper-larger-networks",
    statement="On average, more complex problems do best with more hidden units.",
    where="Figure 2 and section 5",
    criterion="For each discretiser, the slope's 95 % interval, resampling "
    "sources, lies above zero.",
    verdict=judge(
        size_slopes["low"] > 0,
        f"The intervals start at {style.each(size_slopes['low'])}",
    ),
)

# %% [markdown]
# ## Is GC better than simpler guesses?
#
# A useful predictor must work on a source that its line was not fitted to. We leave out each source
# in turn, and give the same treatment to three plain rivals: the share of the minority class, and
# the cross-validated errors of a nearest-neighbour classifier and of logistic regression. Those two
# do train a model, which GC does not, but on tables of this size that takes a moment.
#
# CAIM places its cuts with all the labels in sight, test rows included, which might flatter it. So
# one more predictor fits the cuts on each fold's training rows, and averages GC over the folds.


# %%
def plain_predictors(problem):
    X, y = problem.X, problem.y
    split = PredefinedSplit(sweep.fold_numbers(problem, folds, seed))

    def error(*steps):
        return 1 - cross_val_score(make_pipeline(*steps), X, y, cv=split).mean()

    def gc(train):
        cuts = gran.CAIMDiscretizer().fit(X[train], y[train])
        return gran.generalization_complexity(cuts.transform(X), y)

    return {
        "minority share": min(y.mean(), 1 - y.mean()),
        "1-NN error": error(
            MinMaxScaler(), KNeighborsClassifier(1, algorithm="brute")
        ),
        "logistic regression's error": error(
            StandardScaler(), LogisticRegression(max_iter=1000)
        ),
        "CAIM cut on training rows": np.mean(
            [gc(train) for train, _ in split.split()]
        ),
    }


rivals = tasks.run(plain_predictors, [(p,) for p in found], "plain predictors")
rivals = pd.DataFrame(rivals, index=table.index)
table[rivals.columns] = rivals
predictors = [*GC_COLUMNS, "keep_caim", "keep_ew3", "keep_ew5", *rivals]
misses = pd.DataFrame(
    {
        x: abs(summary.held_out(table, x, "accuracy") - table["accuracy"])
        for x in predictors
    }
)
errors = misses.mean()


def versus_caim(x):
    excess = table.assign(excess=misses[x] - misses["gc_caim"])
    return by_source(
        excess, lambda c: c["excess"].mean(), resamples=resamples, seed=seed
    )


versus = pd.DataFrame({x: versus_caim(x) for x in predictors}).T
leak = abs(table["CAIM cut on training rows"] - table["gc_caim"]).mean()

# %% tags=["hide-input"]
shown = pd.DataFrame(
    {
        "r": summary.lines(table, predictors, "accuracy")["r"],
        "held-out error": errors,
        "difference from CAIM, from": versus["low"],
        "to": versus["high"],
    }
)
page.table(
    "predictors",
    shown.rename(style.name).rename_axis("predictor"),
    "Mean absolute error in the accuracy of a held-out source, and the 95 % "
    "interval of its difference from that of GC under CAIM. A negative "
    "interval means a better predictor. The last section explains *twins*.",
    dict.fromkeys(shown, ".3f"),
)
winner = style.name(errors.idxmin())
page.say(
    f"The best predictor here is {winner}, with an error of "
    f"{number(errors.min(), 2)}; GC under CAIM has {number(errors['gc_caim'], 2)}. "
    f"Cutting on training rows alone moves GC by {number(leak, 2)} on average, "
    f"and gives an error of {number(errors['CAIM cut on training rows'], 2)}."
)
page.results(
    winner=winner,
    winner_error=number(errors.min(), 2),
    caim_error=number(errors["gc_caim"], 2),
)

# %%
plain = errors[["minority share", "1-NN error", "logistic regression's error"]]
page.claim(
    "paper-predicts-accuracy",
    statement="GC estimates the accuracy to expect on a problem. (The contest "
    "with simpler guesses is ours.)",
    where="section 1",
    criterion="On held-out sources, GC under CAIM has a lower mean error than "
    "each of minority share, 1-NN error and logistic regression's error.",
    verdict=judge(
        plain > errors["gc_caim"],
        f"GC's error is {number(errors['gc_caim'])}, against {style.each(plain)}",
    ),
)

# %% [markdown]
# ## How stable is the best size?
#
# We ask each seed alone which size is best. A line through the best sizes is as shaky as they are,
# so we also take its correlation under each way of naming them.

# %%
alone = {
    k: summary.best_size(summary.by_size(rows))
    for k, rows in trainings.groupby("seed")
}
by_seed = pd.concat(alone, names=["seed"]).rename("size").reset_index()
span = by_seed.groupby("problem")["size"].agg(np.ptp).median()

ways = {f"seed {k + 1} alone": size for k, size in alone.items()}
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

# %% tags=["hide-input"]
page.figure(
    "stability",
    charts.dot_chart(by_seed, {"size": "best hidden size"}, "problem"),
    by_seed[["problem", "size", "seed"]],
    "The best size according to each seed alone: median and range. A long bar "
    "means that the seed decides.",
)
page.table(
    "fragile",
    size_r.rename("r").rename_axis("best size by").to_frame(),
    "Best size against GC under CAIM. The paper's way is the mode on test folds.",
    {"r": ".2f"},
)
least, most = (
    f"{end:.2f}".replace("-", "−") for end in size_r.agg(["min", "max"])
)
page.say(
    f"For the median problem, the seeds' choices span {span:g} units, out of a "
    f"possible {np.ptp(protocol.hidden)}. The correlation runs from {least} to "
    f"{most}, and is positive for {(size_r > 0).sum()} of the {len(size_r)} ways."
)
page.results(span=f"{span:g}", size_r_least=least, size_r_most=most)

# %% [markdown]
# The verdicts on network size use the paper's way alone, so another seed or processor can change
# them.
#
# ## Where the paper's rule turns upside down
#
# The rule skips a row's *twins*, the rows that have the same code after discretising. Suppose that
# a table is easy and has few inputs, so that each class fills one cell of the grid. Then the
# nearest *other* cell is the other class, for every row, and GC is 1: the worst possible score for
# the easiest possible problem.
#
# `twins="keep"` counts a row's twins, but not the row itself, as its nearest neighbours. We try
# both rules on made-up clusters, and on the two petal measurements of the iris flowers.


# %%
def blobs(inputs, telling=1, rows=300):
    """Two classes far apart along the first inputs; the others are noise."""
    X = stream(seed, "blobs").normal(size=(inputs, rows)).T
    y = np.arange(rows) % 2
    X[:, :telling] += 10 * y[:, None]
    return X, y


def both_rules(X, y):
    codes = gran.CAIMDiscretizer().fit_transform(X, y)
    return {
        twins: gran.generalization_complexity(codes, y, twins)
        for twins in ("skip", "keep")
    }


widths = pd.DataFrame(
    [{"inputs": n, **both_rules(*blobs(n))} for n in range(1, 13)]
)
iris = load_iris()
petals = both_rules(iris.data[:, 2:], iris.target)

# %% tags=["hide-input"]
figure, (left, right) = style.panels(
    "Two separate clusters under CAIM's cuts, and GC by both rules against the "
    "number of inputs",
    1,
    2,
    3.1,
)
X, y = blobs(2, telling=2)
left.scatter(*X.T, 7, np.where(y, style.ORANGE, style.SKY), lw=0)
(across,), (up,) = gran.CAIMDiscretizer().fit(X, y).cuts_
left.axvline(across, color=style.INK, linewidth=1)
left.axhline(up, color=style.INK, linewidth=1)
left.set(xlabel="x1", ylabel="x2", title="each class fills one cell")
right.plot(
    "inputs", "skip", "o-", data=widths, color=style.INK, label="the paper's rule"
)
right.plot(
    "inputs", "keep", "s--", data=widths, color=style.PURPLE, label="twins kept"
)
right.set(
    xlabel="inputs (all but one are noise)",
    ylabel="GC",
    title="one input decides the class",
)
right.locator_params("x", integer=True)
right.legend()
page.figure(
    "inversion",
    figure,
    widths,
    "Classes that any classifier separates. On the left the paper's rule "
    "scores 1. On the right it falls only as noise inputs give each row "
    "neighbours of its own class.",
)
page.say(
    f"The iris petals score {number(petals['skip'], 2)} by the paper's rule and "
    f"{number(petals['keep'], 2)} with twins kept. The problems of this run have "
    f"{table['inputs'].min()} inputs or more, which softens the fault. On them, "
    f"keeping twins takes the held-out error under CAIM from "
    f"{number(errors['gc_caim'], 2)} to {number(errors['keep_caim'], 2)}."
)

# %% [markdown]
# For an unknown table we would rather accept a slightly worse forecast than risk an answer that is
# upside down. So [`gran complexity`](../your_data/your_complexity.py) reports both rules, and
# judges with twins kept.

# %% [markdown]
# ## References
#
# - Gómez, I., Franco, L., Jerez, J. M. and Subirats, J. L. *Extension of the Generalization
#   Complexity Measure to Real Valued Input Data Sets*. Universidad de Málaga. We call it *the
#   paper*.
