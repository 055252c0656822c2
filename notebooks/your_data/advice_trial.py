# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {most: 4, rows: 120, folds: 3, patience: 6, resamples: 50, slips: 1}
#     first: true
# ---

# %% [markdown]
# # Does GC work on other tables?
#
# A table's [generalization complexity](../complexity/question.py) (GC) measures how often
# neighbouring rows have different labels. The paper (Gómez, Franco, Jerez and Subirats) draws [a
# line](../complexity/results.py) through 20 problems, along which a network's accuracy falls as GC
# rises. Those problems come from only eight data sets, or *sources*. Anyone who computes GC for a
# table of their own is betting that the line holds elsewhere.
#
# This chapter tests that bet. We fit the line on the paper's problems, and use it to forecast the
# accuracy on tables that it has never seen. Several other quick measures get the same chance.

# %% tags=["hide-input"]
from functools import partial
from time import process_time

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import cdist
from sklearn.datasets import load_breast_cancer, load_digits, load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import recall_score
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler, minmax_scale

import gran
from gran.datasets.outside import listing, load_outside
from gran.parameters import Count, Folds, SampleSize, Seed
from gran.report import charts, page, style
from gran.studies import tasks
from gran.studies.paper import problems, summary, sweep
from gran.studies.paper.intervals import means_by_source
from gran.studies.paper.problems import Problem
from gran.studies.seeds import stream
from gran.text import number, percent
from gran.tools.difficulty import forecast

# %% tags=["parameters"]
most: Count | None = None  # try only this many of the other tables
seed: Seed = 0  # seeds samples, folds, starts and the made-up problems
rows: SampleSize = 1000  # a larger table is sampled down to this
folds: Folds = 10  # folds of the cross-validation
hidden: Count = 12  # units of the network
patience: Count = 50  # worse epochs before stopping
resamples: Count = 2000  # for each interval
slips: Count = 3  # trials with wrong labels, for each of three tables

# %% [markdown]
# ## The tables
#
# They are classification tables of the UCI repository, and the colophon credits their authors. Each
# has a source of its own: none relabels another, and none is one of the paper's under another name.
# Eight of the full list are simulated or follow a rule (`balance`, `car`, `chess`, `grid`,
# `hayes_roth`, `led`, `monk` and `nursery`). They keep their own classes, however many, and
# categories that have names are coded one-hot, as in the paper's data. Those that come as numbers
# stay numbers. As in the paper, repeated rows stay in and folds are dealt row by row, which makes a
# table with many repeats easier for every method.
#
# So that all tables are treated alike, those with many rows are sampled down, the paper's among
# them. The package's copies have 1,000 rows at most, and leave out classes of under five rows.


# %%
def sampled(name, source, X, y):
    kept = np.sort(stream(seed, name, "rows").permutation(len(y))[:rows])
    classes = np.unique(np.asarray(y)[kept], return_inverse=True)[1]
    if np.sum(np.bincount(classes) >= 2) < 2:
        raise gran.InputError(
            f"{rows} rows of {name} hold too few of a class; raise rows"
        )
    return Problem(name, source, np.asarray(X)[kept], classes)


found, missing = problems.available()
page.say(*missing, box="warning")
papers = [sampled(p.name, p.family, p.X, p.y) for p in found]
loaded = {source: load_outside(source) for source in listing().index[:most]}
others = [sampled(source, source, one.X, one.y) for source, one in loaded.items()]

# %% [markdown]
# ## What is forecast, and from what
#
# The thing to forecast is the cross-validated accuracy of the paper's kind of network. To keep this
# cheap we train one size: by default, 12 hidden units with a patience of 50 epochs. When one class
# is rare, a high accuracy is easily had by ignoring it. So we also forecast the *balanced
# accuracy*, which is the mean over the classes of the share of each that is got right.
#
# The predictors are these:
#
# - **GC** by the paper's rule, on inputs that [CAIM](../complexity/discretisation.py) has cut into
#   intervals. That rule looks past a row's *twins*, the rows that fall in all the same intervals,
#   and [can turn upside down](../complexity/trust.py).
# - **GC with twins kept** as each other's nearest neighbours.
# - **GC over chance**: the same, divided by the chance that two random rows differ in class. A rare
#   class keeps GC low however hard it is to find, and this undoes that. (We added it on seeing how
#   the others did on balanced accuracy.)
# - **The majority share**, the share of the rows that are in the commonest class, which costs
#   nothing.
# - **N1 and N3**, two usual measures of complexity (Lorena and others, 2019). The distance between
#   two rows is the mean difference of their inputs, each scaled to $[0, 1]$. For N1, join all the
#   rows by the shortest possible tree of lines, and take the share that are joined to another class.
#   N3 is the share of rows whose nearest neighbour has another class. Neither discretises.
# - The cross-validated scores of **1-NN**, the nearest-neighbour classifier, and of **logistic
#   regression**. Each forecasts the accuracy from its own accuracy, and the balanced accuracy from
#   its own balanced accuracy.


# %%
def cross_validated(model, problem):
    split = PredefinedSplit(sweep.fold_numbers(problem, folds, seed))
    predicted = cross_val_predict(model, problem.X, problem.y, cv=split)
    return {
        "accuracy": np.mean(predicted == problem.y),
        "balanced_accuracy": recall_score(problem.y, predicted, average="macro"),
    }


def shares(problem):
    return np.bincount(problem.y) / len(problem.y)


def gc(problem, twins):
    codes = gran.CAIMDiscretizer().fit_transform(problem.X, problem.y)
    return gran.generalization_complexity(codes, problem.y, twins)


def distances(problem):
    scaled = minmax_scale(problem.X)
    # In single precision, rounding does not decide between equal distances.
    return np.float32(cdist(scaled, scaled, "cityblock") / scaled.shape[1])


def n1(problem):
    """SciPy takes a distance of 0 for no line, so a copy is joined to another row."""
    ends = np.array(minimum_spanning_tree(np.triu(distances(problem))).nonzero())
    across = problem.y[ends[0]] != problem.y[ends[1]]
    return len(np.unique(ends[:, across])) / len(problem.y)


def n3(problem):
    search = NearestNeighbors(n_neighbors=1, metric="precomputed")
    _, neighbour = search.fit(distances(problem)).kneighbors()
    return np.mean(problem.y[neighbour[:, 0]] != problem.y)


network = gran.SCGClassifier(hidden, patience=patience, random_state=seed)
nearest = make_pipeline(
    MinMaxScaler(), KNeighborsClassifier(1, algorithm="brute")
)
logistic = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000))
measures = {
    "network": lambda p: cross_validated(network, p),
    "gc": lambda p: gc(p, "skip"),
    "gc_twins_kept": lambda p: gc(p, "keep"),
    "gc_over_chance": lambda p: gc(p, "keep") / (1 - shares(p) @ shares(p)),
    "majority": lambda p: shares(p).max(),
    "n1": n1,
    "n3": n3,
    "nearest": lambda p: cross_validated(nearest, p),
    "logistic": lambda p: cross_validated(logistic, p),
}


def measured(problem):
    """A row of values, and the processor seconds that each measure took."""
    row = {"source": problem.name, "family": problem.source}
    row |= {"rows": len(problem.y), "inputs": problem.X.shape[1]}
    row |= {"classes": len(shares(problem)), "rarest": shares(problem).min()}
    row["repeated"] = pd.DataFrame(problem.X).duplicated().mean()
    seconds = {}
    for name, measure in measures.items():
        start = process_time()
        value = measure(problem)
        seconds[name] = process_time() - start
        if isinstance(value, dict):
            prefix = "" if name == "network" else f"{name}_"
            row |= {prefix + score: share for score, share in value.items()}
        else:
            row[name] = value
    return row, seconds


done = tasks.run(measured, [(p,) for p in papers + others], "tables")
everything = pd.DataFrame(row for row, _ in done).set_index("source")
known, outside = everything[: len(papers)], everything[len(papers) :]
cost = pd.DataFrame(seconds for _, seconds in done[len(papers) :])

# %% [markdown]
# ## Fit on the paper's problems, and predict the rest
#
# Each predictor gets one straight line, fitted to the paper's problems alone. Its forecasts are
# kept between 0 and 1, and we give their errors in percentage points. Two controls show what
# knowing nothing is worth: the mean score of the paper's problems, and GC with twins kept, handed
# to the wrong tables.


# %%
def column_of(predictor, score):
    return (
        f"{predictor}_{score}"
        if predictor in ("nearest", "logistic")
        else predictor
    )


def misses_in(score):
    """For each table and predictor, the forecast's error in points."""
    forecasts = pd.DataFrame(index=outside.index)
    for predictor in predictors:
        x = column_of(predictor, score)
        line = summary.fit_line(known[x], known[score])
        forecasts[predictor] = line(outside[x]).clip(0, 1)
    forecasts["mean"] = known[score].mean()
    misses = forecasts.sub(outside[score], axis=0).abs()
    # The expectation over shuffles: each table against every table's forecast.
    wrong = np.subtract.outer(
        outside[score].to_numpy(), forecasts["gc_twins_kept"].to_numpy()
    )
    misses["shuffled"] = np.abs(wrong).mean(axis=1)
    return 100 * misses


def correlation(x, score):
    if len(outside) < 3:  # any two points lie on a line
        return np.nan
    return outside[x].corr(outside[score])


intervals = partial(means_by_source, outside, resamples=resamples, seed=seed)
predictors = [name for name in measures if name != "network"]
scores = ["accuracy", "balanced_accuracy"]
misses = {score: misses_in(score) for score in scores}
errors = {score: intervals(one) for score, one in misses.items()}
ahead_of_mean = {
    score: intervals(one.rsub(one["mean"], axis=0))
    for score, one in misses.items()
}
behind_gc = intervals(
    misses["accuracy"].sub(misses["accuracy"]["gc_twins_kept"], axis=0)
)
r = pd.DataFrame(
    {
        score: {x: correlation(column_of(x, score), score) for x in predictors}
        for score in scores
    }
)

# %% tags=["hide-input"]
LABELS = {
    "gc": "GC by the paper's rule",
    "gc_twins_kept": "GC with twins kept",
    "gc_over_chance": "GC over chance",
    "majority": "the majority share",
    "n1": "N1",
    "n3": "N3",
    "nearest": "1-NN",
    "logistic": "logistic regression",
    "mean": "the mean score",
    "shuffled": "shuffled GC",
    "network": "the network itself",
    "balanced_accuracy": "balanced accuracy",
}
missed = [one[predictors].add_prefix(f"miss_{k}_") for k, one in misses.items()]
page.data("outside", outside.drop(columns="family").join(missed), prefixed=False)
alt = "Accuracy against GC on the other tables, beside the paper's problems' line"
figure, panels = style.panels(alt, 1, 2, 3.7, sharex=True, sharey=True)
groups = {
    "the paper's problems": (known, "o", style.GREY),
    "others, two classes": (outside.query("classes == 2"), "s", style.BLUE),
    "others, more classes": (outside.query("classes > 2"), "^", style.RED),
}
for axes, x in zip(panels, ("gc", "gc_twins_kept"), strict=True):
    for label, (group, look, ink) in groups.items():
        axes.plot(group[x], group["accuracy"], look, color=ink, label=label)
    ends = np.array([0, everything[x].max()])
    line = summary.fit_line(known[x], known["accuracy"])
    axes.plot(ends, line(ends), color=style.GREY, linewidth=1)
    for name in misses["accuracy"][x].nlargest(3).index:
        spot = outside.loc[name, x], outside.loc[name, "accuracy"]
        axes.annotate(
            name, spot, (0, 5), textcoords="offset points", size=8, ha="center"
        )
    axes.set_xlabel(LABELS[x])
    axes.margins(0.08)
panels[0].set_ylabel("the network's accuracy")
style.legend(figure, panels[0])
page.figure(
    "lines",
    figure,
    everything[["classes", "gc", "gc_twins_kept", "accuracy"]],
    "The line is fitted to the grey points only. The tables that it misses most "
    "are named; above the line, GC made them look too hard.",
)
ends = pd.concat(errors, names=["score", "predictor"]).rename(LABELS)
label = "mean error of the forecast (points)"
page.figure(
    "errors",
    charts.interval_chart(ends.reset_index(), label, "predictor", "score"),
    ends,
    "Errors on the other tables, with 95 % intervals from resampling them. Left "
    "is better, and the last two rows are the controls.",
)
error = pd.DataFrame({score: one["estimate"] for score, one in errors.items()})
plain, balanced = error["accuracy"], error["balanced_accuracy"]
worst = misses["accuracy"].max()
r_gc, r_kept = r.loc[["gc", "gc_twins_kept"], "accuracy"]
page.finding(
    f"The paper's line works elsewhere. On {len(outside)} other tables, accuracy "
    f"falls as GC rises, with a correlation of {number(r_gc, 2)}. "
    f"The line's forecasts miss by {number(plain['gc'], 2)} points on average, which "
    f"clearly beats the {number(plain['mean'], 2)} points of guessing the mean of the "
    "paper's problems. With twins kept, the correlation is "
    f"{number(r_kept, 2)} and the mean miss is "
    f"{number(plain['gc_twins_kept'], 2)} points. One table can still be far off: "
    f"the worst miss with twins kept is {number(worst['gc_twins_kept'], 2)} points.",
    holds=r_gc < -0.5
    and ahead_of_mean["accuracy"].loc["gc", "low"] > 0
    and worst["gc_twins_kept"] > 15,
)
tied = behind_gc.loc[["gc", "n1", "logistic"]]
page.finding(
    "We can also compare GC with twins kept against each rival, table by table. It "
    "is clearly better than the majority share and than GC over chance. It leads "
    f"N3 and 1-NN only narrowly, by {behind_gc.loc['n3', 'estimate']:.1f} and "
    f"{behind_gc.loc['nearest', 'estimate']:.1f} points. And these tables cannot "
    "tell it apart from GC by the paper's rule, from N1 or from logistic regression.",
    holds=(behind_gc.loc[["majority", "gc_over_chance"], "low"] > 0).all()
    and behind_gc.loc[["n3", "nearest"], "estimate"].between(0, 3).all()
    and ((tied["low"] < 0) & (tied["high"] > 0)).all(),
)
at_home = known["gc_twins_kept"].corr(known["balanced_accuracy"])
surely_ahead = ahead_of_mean["balanced_accuracy"]["low"] > 1
page.finding(
    "If every class counts alike, however, the paper's line is hardly better than "
    f"knowing nothing. It misses the balanced accuracy by {balanced['gc']:.1f} "
    f"points, and the mean score misses it by {balanced['mean']:.1f}. Even on "
    "the paper's own problems, balanced accuracy is almost unrelated to GC with "
    f"twins kept: they correlate at {number(at_home, 1)}. A rare class keeps GC low "
    "and accuracy high, whether or not a network ever finds it. GC over chance, "
    "1-NN and logistic regression allow for that, and all three clearly beat the "
    "mean score, by over a point.",
    holds=abs(balanced["gc"] - balanced["mean"]) < 2
    and abs(at_home) < 0.3
    and surely_ahead[["gc_over_chance", "nearest", "logistic"]].all(),
)
page.results(
    partial(number, digits=2),
    error=(plain["gc"], "Mean miss of GC (points)"),
    error_kept=(plain["gc_twins_kept"], "Mean miss of GC, twins kept (points)"),
    error_mean=(plain["mean"], "Mean miss of the mean score (points)"),
    r=(r_gc, "Correlation of accuracy with GC"),
    r_kept=(r_kept, "Correlation with GC, twins kept"),
    balanced=(balanced["gc"], "GC's miss in balanced accuracy (points)"),
    balanced_mean=(balanced["mean"], "Mean's miss in balanced accuracy (points)"),
    worst=(worst["gc"], "Worst miss of GC (points)"),
    winner_error=(plain.min(), "Mean miss of the best predictor (points)"),
)
page.results(
    winner=(LABELS[plain.idxmin()], "Best predictor of accuracy"),
    tables=(len(outside), "Other tables tried"),
)

# %% [markdown]
# ## Many classes, and rare ones
#
# The paper's problems all have two classes, so a table with more asks the line to go beyond what it
# has seen. We call a class rare if it has under a twentieth of the rows. The tables with few
# repeats, under a twentieth of their rows, show whether copies of rows flatter a predictor. A table
# can belong to several of these groups.

# %%
kinds = {
    "two classes": outside["classes"] == 2,
    "more classes": outside["classes"] > 2,
    "a rare class": outside["rarest"] < 0.05,
    "few repeats": outside["repeated"] < 0.05,
}
by_kind = {
    score: pd.DataFrame(
        {
            f"{kind} ({rows.sum()})": one[rows].mean()
            for kind, rows in kinds.items()
            if rows.any()
        }
    )
    for score, one in misses.items()
}

# %% tags=["hide-input"]
for score, one in by_kind.items():
    table = one.assign(all=error[score], r=r[score]).drop("shuffled")
    page.table(
        score.replace("_", "-"),
        table.rename(LABELS).rename_axis("predictor"),
        f"Mean error in the {LABELS.get(score, score)}, in points, by kind of "
        "table (and their number). The last column is the predictor's "
        "correlation with that score on all the other tables.",
        dict.fromkeys(table, ".1f") | {"r": ".2f"},
    )

# %% [markdown]
# ## What each forecast costs
#
# A forecast is only worth making if it is much cheaper than finding out. We timed every measure
# above, and the network's own cross-validation. Times differ from run to run and from one
# implementation to another, so they are written to no results file, and only their order of
# magnitude means anything.

# %% tags=["hide-input"]
times = 1000 * cost.clip(lower=1e-5).rename(columns=LABELS)
times = times.melt(var_name="measure", value_name="time")
page.figure(
    "cost",
    charts.dot_chart(times, {"time": "processor time (ms)"}, "measure", log=True),
    None,
    "The time for the median table, and the range over the tables. A forecast "
    "saves time only if it lies well left of the first row.",
)

# %% [markdown]
# ## What `gran complexity` makes of this
#
# On tables of this size, finding out is cheap. So the [command for your own
# table](your_complexity.py) trains the network, and its verdict rests on what it measures. GC
# stands beside that with a forecast, whose line is fitted to all the tables of this chapter, with
# twins kept. The forecast's range is the miss that nine tables in ten stay within, widened for the
# number of rows. We test that range on each source in turn, with both the line and the range taken
# from the other sources.


# %%
def under_each_grid(problem):
    inputs = pd.DataFrame(problem.X)
    return {
        f"keep_{name}": forecast.gc_of(inputs, problem.y, name).keep
        for name in forecast.DISCRETIZERS
    }


grids = tasks.run(under_each_grid, [(p,) for p in papers + others], "grids")
reference = everything[["family", "accuracy"]].assign(
    paper=everything.index.isin(known.index)
)
reference = reference.join(pd.DataFrame(grids, everything.index))
page.data("reference", reference)


def in_range(name):
    table = everything.loc[name]
    rest = reference[reference["family"] != table["family"]]
    expected = forecast.expect(
        rest.assign(gc=rest["keep_caim"]),
        gc=table["gc_twins_kept"],
        rows=table["rows"],
        majority=table["majority"],
    )
    return {
        "miss": abs(expected.accuracy - table["accuracy"]),
        "width": expected.high - expected.low,
        "above": table["accuracy"] > expected.high,
        "below": table["accuracy"] < expected.low,
    }


ranges = pd.DataFrame(map(in_range, everything.index))

# %% tags=["hide-input"]
page.say(
    f"The forecast misses by {number(100 * ranges['miss'].mean(), 2)} points on "
    f"average, and its range is typically {100 * ranges['width'].median():.0f} "
    "points wide. It is meant to hold nine tables in ten, and held "
    f"{percent(1 - ranges[['above', 'below']].any(axis=1).mean())}. The network's "
    f"accuracy lay above the range for {ranges['above'].sum()} of the {len(ranges)} "
    f"tables, and below it for {ranges['below'].sum()}. The range never goes under "
    "the majority's share, though a network can."
)

# %% [markdown]
# ### Tables that mislead GC
#
# GC sees the data through a coarse grid along the axes. A flat but slanted boundary cuts through many
# cells, and looks harder than it is. Exclusive or defeats CAIM, since neither input alone says
# anything. In the other direction, a rare class, copies of rows, or many inputs with few rows can
# each make mere coin flips look easy. By default we give the command one table of each kind. It was
# built with these in mind, so they show how it works and are no independent test.

# %%
noise = stream(seed, "trial").normal(size=(600, 21))
wide = stream(seed, "wide").normal(size=(100, 100))
inputs, coin = noise[:, :20], noise[:, 20]
twice = np.repeat(np.arange(100), 2)
made_up = {
    "a slanted plane": (inputs, inputs.sum(axis=1) > 0),
    "exclusive or": (inputs[:, :2], inputs[:, 0] * inputs[:, 1] > 0),
    "coin flips": (inputs, coin > 0),
    "coin flips, 9 to 1": (inputs, coin > 1.28),
    "coin flips, each row twice": (inputs[twice], coin[twice] > 0),
    "coin flips, 100 rows of 100 inputs": (wide, coin[:100] > 0),
}
answers = {
    name: gran.difficulty(X, y, seed=seed)
    for name, (X, y) in list(made_up.items())[:most]
}

# %% tags=["hide-input"]
table = pd.DataFrame(
    {
        "table": name,
        "GC, twins kept": answer.gc_twins_kept,
        "forecast": getattr(answer.forecast.expected, "accuracy", np.nan),
        "accuracy": answer.accuracy,
        "balanced accuracy": answer.balanced_accuracy,
        "verdict": answer.verdict,
        "advice": answer.action,
    }
    for name, answer in answers.items()
)
page.table(
    "trial",
    table,
    "GC's forecast beside what the command measures. A blank means that the "
    "forecast was withheld, because shuffled labels had about as low a GC.",
    dict.fromkeys(table.select_dtypes("number"), ".2f"),
)

# %% [markdown]
# ### Finding wrong labels
#
# The command also lists *suspects*: rows to whose label the models give a low probability, when they
# have not seen that row. To test the list, we change a twentieth of the labels of some well-known
# tables at random, and ask how many of the changed rows it holds. We look at the top of the list, as
# many rows as were changed, and at the whole of it. The control is the same table with its labels
# left alone, where a long list or the advice to check labels would be a false alarm.


# %%
def with_slips(name, share, repeat):
    X, y = loaders[name](return_X_y=True)
    rng = stream(seed, "slips", name, repeat)
    changed = rng.choice(len(y), round(share * len(y)), replace=False)
    y[changed] = (y[changed] + rng.integers(1, y.max() + 1, len(changed))) % (
        y.max() + 1
    )
    answer = gran.difficulty(X, y, seed=seed)
    hits = answer.suspects.index.isin(changed)
    return {
        "table": name,
        "changed": len(changed),
        "listed": len(hits),
        "at the top": hits[: len(changed)].sum() / len(changed)
        if share
        else np.nan,
        "in the list": hits.sum() / len(changed) if share else np.nan,
        "advises checking": answer.action == "check labels",
    }


loaders = {
    "breast cancer": load_breast_cancer,
    "wine": load_wine,
    "digits": load_digits,
}
runs = [(0, 0), *((0.05, repeat) for repeat in range(slips))]
pieces = [(name, *run) for name in list(loaders)[:most] for run in runs]
spoilt = pd.DataFrame(tasks.run(with_slips, pieces, "tables with wrong labels"))

# %% tags=["hide-input"]
page.data("slips", spoilt)
means = spoilt.groupby(["table", "changed"], sort=False).mean()
page.table(
    "suspects",
    means,
    "Means over the trials: the length of the list, the shares of the changed "
    "rows that it holds, and how often the advice was to check the labels.",
    dict.fromkeys(means, ".2f") | {"listed": ".0f"},
)
top = spoilt["at the top"].dropna()
alarms = spoilt.query("changed == 0")["advises checking"]
page.finding(
    "The list finds most of the wrong labels. Its top held between "
    f"{percent(top.min())} and {percent(top.max())} of the changed rows, where rows "
    "picked blindly would hold 5 %. With the labels left alone, the command never "
    "advised checking them.",
    holds=top.min() > 0.5 and not alarms.any(),
)
page.results(
    percent, slips_found=(top.mean(), "Share of wrong labels at the list's top")
)

# %% [markdown]
# ## References
#
# - Gómez, I., Franco, L., Jerez, J. M. and Subirats, J. L. *Extension of the Generalization
#   Complexity Measure to Real Valued Input Data Sets*. Universidad de Málaga. We call it *the
#   paper*.
# - Lorena, A. C., Garcia, L. P. F., Lehmann, J., Souto, M. C. P. and Ho, T. K. (2019). *How Complex
#   Is Your Classification Problem? A Survey on Measuring Classification Complexity*. ACM Computing
#   Surveys 52(5), article 107.
