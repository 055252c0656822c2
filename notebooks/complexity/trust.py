# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {names: [f1, f3, f7, f8, f12, f14], sizes: [2, 5, 8], seeds: 2, resamples: 50}
#     after: [sweep]
# ---

# %% [markdown]
# # Can GC forecast accuracy?
#
# In the paper (Gómez and others), [twenty points on a line](results.py) suggest that a table's
# [generalization complexity](question.py) (GC) predicts a network's accuracy. But a line drawn
# through points has not yet predicted anything, and a simpler number might do as well: if 95 % of
# the rows are in one class, we can forecast an accuracy of 95 % without GC.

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
from gran.report.verdicts import judge, under_each, weigh
from gran.studies import tasks
from gran.studies.paper import literal, problems, summary, sweep
from gran.studies.paper.intervals import means_by_source
from gran.studies.seeds import stream
from gran.text import number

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

# %% [markdown]
# ## Is GC better than simpler guesses?
#
# The accuracies come from [the sweep](sweep.py), and GC from the paper's three
# [discretisers](discretisation.py). The exhibits show both [readings of the
# patience](sweep.py#when-did-the-papers-trainings-stop), and the text quotes this run's.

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
readings = literal.readings(sweep.run(found, protocol), protocol)

added = {**problems.ADDED}  # add yours here, as "its name": YourDiscretizer()
discretizers = problems.PAPER | added
table = problems.complexities(found, discretizers)

# %% [markdown]
# We leave out each data set, or *source*, in turn, fit the line on the others, and see by how many
# percentage points it misses. Three rivals get the same treatment: the share of the rarer class,
# and the cross-validated errors of the nearest-neighbour classifier (1-NN) and of logistic
# regression. To see what knowing nothing is worth, we also forecast the other sources' mean
# accuracy, and shuffle GC among the problems.
#
# We try two variants of GC as well. One keeps a row's *twins*, the rows in all the same intervals,
# which the paper's rule ignores. The other cuts by CAIM on training rows alone, since seeing the
# test labels might flatter it.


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
versions = [f"{rule}_{name}" for rule in ("gc", "keep") for name in discretizers]
predictors = [*versions, *rivals]
leak = abs(table["CAIM cut on training rows"] - table["gc_caim"]).mean()


# %%
def misses_under(trainings):
    """For each problem and predictor, the forecast's error in points."""
    known = table.join(summary.best(trainings))
    forecasts = {x: summary.held_out(known, x, "accuracy") for x in predictors}
    forecasts["the mean accuracy"] = summary.mean_elsewhere(known, "accuracy")
    misses = pd.DataFrame(forecasts).sub(known["accuracy"], axis=0).abs()

    # The control: what a predictor that knows nothing misses by, on average.
    rng = stream(seed, "shuffled GC")
    shuffles = (
        known.assign(x=rng.permutation(known["gc_caim"])) for _ in range(50)
    )
    by_luck = [summary.held_out(one, "x", "accuracy") for one in shuffles]
    misses["shuffled GC"] = np.abs(by_luck - known["accuracy"].to_numpy()).mean(
        axis=0
    )
    return 100 * misses


def edge(misses, rivals, ours="gc_caim"):
    """For each rival, by how much it misses more, with a 95 % interval."""
    excess = misses[rivals].sub(misses[ours], axis=0)
    return means_by_source(table, excess, resamples=resamples, seed=seed)


misses = {reading: misses_under(rows) for reading, rows in readings.items()}
errors = pd.DataFrame({reading: one.mean() for reading, one in misses.items()})
edges = {reading: edge(one, one.columns) for reading, one in misses.items()}

# %% tags=["hide-input"]


def in_words(predictor):
    return style.name(predictor.removeprefix("gc_"))


*_, this_run = readings
error = errors[this_run]
page.say(*literal.absence(readings), box="note")
page.data("misses", pd.concat(misses, names=["reading", "problem"]))
page.table(
    "predictors",
    errors.rename(in_words).rename_axis("predictor"),
    "Mean miss on a source that was left out, in percentage points. A "
    f"discretiser's name stands for GC under it. {literal.NOTE}",
    dict.fromkeys(errors, ".1f"),
)
intervals = pd.concat(edges, names=["reading", "predictor"])
intervals = intervals.drop("gc_caim", level=1).rename(in_words, level=1)
label = "difference from the error of GC under CAIM (percentage points)"
chart = charts.interval_chart(
    intervals.reset_index(), label, "predictor", "reading", mark=0
)
page.figure(
    "intervals",
    chart,
    intervals,
    "The same misses, less that of GC under CAIM, with 95 % intervals. Left is "
    "better.",
)
if errors.max(axis=None) > 100:
    page.say(
        "A line through so few problems can forecast an accuracy far below 0 or "
        "above 1, which is why some errors exceed 100 points.",
        box="note",
    )
logistic = "logistic regression's error"
page.finding(
    f"GC under CAIM misses by {number(error['gc_caim'], 2)} points, where "
    f"knowing nothing misses by {number(error['the mean accuracy'], 2)} and the "
    f"minority share by {number(error['minority share'], 2)}. Logistic "
    f"regression comes nearest, at {number(error[logistic], 2)}. But no bar lies "
    "wholly left of the line, so these few sources do not establish its lead.",
    holds=error.idxmin() == logistic and (intervals["high"] >= 0).all(),
)
page.finding(
    "Cutting on training rows alone forecasts about as well, so CAIM is not "
    "flattered by seeing all the labels.",
    holds=leak < 0.02
    and abs(error["CAIM cut on training rows"] - error["gc_caim"]) < 0.5,
)

# %% [markdown]
# The paper offers GC as an estimate that needs no training, so we test it against the guesses that
# need none either. We settled on this after seeing the results. Our first criterion also asked GC
# to beat the two trained rivals, and we give its verdict too.


# %% tags=["claims", "hide-input"]
PREDICTS_ACCURACY = {
    "name": "paper-predicts-accuracy",
    "kind": "main",
    "statement": "GC estimates the accuracy to expect on a problem.",
    "where": "section 1",
    "criterion": "† On held-out sources, a line on GC under CAIM misses by less "
    "than the other sources' mean accuracy does, and less than a line on the "
    "minority share.",
    "first_criterion": "On held-out sources, GC under CAIM has a lower mean error "
    "than each of the minority share, 1-NN and logistic regression.",
}


# %%
def beats_plain_guesses(misses):
    guesses = ["the mean accuracy", "minority share"]
    return weigh(
        "The margin by which GC's forecast is nearer",
        edge(misses, guesses),
        unit="points",
        above=0,
        control=(
            "With GC shuffled among problems",
            edge(misses, guesses, "shuffled GC"),
        ),
    )


def beats_every_rival(misses):
    error = misses.mean()
    theirs = error[
        ["minority share", "1-NN error", "logistic regression's error"]
    ]
    ours = error["gc_caim"]
    return judge(theirs > ours, f"GC misses by {number(ours, 2)} points")


predicts = under_each({k: beats_plain_guesses(one) for k, one in misses.items()})
at_first = under_each({k: beats_every_rival(one) for k, one in misses.items()})
page.claim(**PREDICTS_ACCURACY, verdict=predicts, first_verdict=at_first)

# %% [markdown]
# ## Twins: where the paper's rule turns upside down
#
# [The paper's rule](problems.py#recovering-the-rule-behind-the-table) skips a row's twins, and
# takes the nearest rows that differ from it. Suppose that a table is easy and has few inputs, so
# that all the rows of each class fall in the same intervals. Every row's twins are then its whole
# class. The nearest row that differs is always of the other class, and GC is 1: the worst possible
# score for the easiest possible problem.
#
# With `twins="keep"`, twins count as nearest neighbours, and that table scores 0. We try both rules
# on made-up clusters, and on the petal measurements of the iris flowers, a well-known easy table.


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
alt = "Two clusters under CAIM's cuts, and GC by both rules as inputs are added"
figure, (left, right) = style.panels(alt, 1, 2, 3.1)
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
    "Classes that any classifier separates. On the left the paper's rule scores "
    f"{both_rules(X, y)['skip']:.2g}. On the right it falls only as noise inputs "
    "give each row neighbours of its own class.",
)
gaps = (table["gc_caim"] - table["keep_caim"]).abs()
page.finding(
    f"The iris petals score {number(petals['skip'], 2)} by the paper's rule, and "
    f"only {number(petals['keep'], 2)} with twins kept. The paper's problems "
    f"have {table['inputs'].min()} inputs or more, and on them the two rules "
    f"differ by a median of {number(gaps.median(), 1)}, though by "
    f"{number(gaps.max(), 2)} on {gaps.idxmax()}.",
    holds=petals["skip"] - petals["keep"] > 2 * gaps.max(),
)
page.finding(
    "Keeping twins raises the forecast's miss there from "
    f"{number(error['gc_caim'], 2)} to {number(error['keep_caim'], 2)} points. "
    "For an unknown table we would rather pay that than risk an answer that is "
    "upside down.",
    holds=error["keep_caim"] > error["gc_caim"],
)
quoted = {
    "error_of_gc": "gc_caim",
    "error_with_twins_kept": "keep_caim",
    "error_of_mean": "the mean accuracy",
    "error_of_minority_share": "minority share",
    "error_of_logistic": logistic,
    **{f"error_of_{name}": f"gc_{name}" for name in added},
}
for key, x in quoted.items():
    page.results(**{key: (error[x], f"Points missed by {in_words(x)}")})

# %% [markdown]
# Since the paper's rule can turn upside down, [`gran complexity`](../your_data/your_complexity.py)
# makes its forecast with twins kept.

# %% [markdown]
# ## References
#
# - Gómez, I., Franco, L., Jerez, J. M. and Subirats, J. L. *Extension of the Generalization
#   Complexity Measure to Real Valued Input Data Sets*. Universidad de Málaga. We call it *the
#   paper*.
