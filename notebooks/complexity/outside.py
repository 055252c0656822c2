# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {most: 4, rows: 120, folds: 3, patience: 6, resamples: 50}
#     first: true
# ---

# %% [markdown]
# # Does GC work on other tables?
#
# The paper (Gómez and others) draws [a line](results.py) along which a network's accuracy falls as
# [generalization complexity](question.py) (GC) rises. Its 20 problems come from only eight data
# sets, so anyone who uses GC is betting that the line holds elsewhere. We test that bet on tables
# that the line has never seen. Then we ask for something that the paper does not promise: a
# forecast of how well a network finds the rare classes.

# %% tags=["hide-input"]
from functools import partial
from time import process_time

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import cdist
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import recall_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler, minmax_scale

import gran
from gran.complexity.measure import measure
from gran.datasets.outside import listing
from gran.parameters import Count, Folds, SampleSize, Seed
from gran.report import charts, page, style
from gran.studies import tasks
from gran.studies.paper import problems, summary
from gran.studies.paper.cross_validation import held_out, outside_tables, sampled
from gran.studies.paper.intervals import means_by_source
from gran.tables.groups import copy_groups
from gran.text import number

# %% tags=["parameters"]
most: Count | None = None  # try only this many of the other tables
seed: Seed = 0  # seeds samples, folds and starts
rows: SampleSize = 1000  # a larger table is sampled down to this
folds: Folds = 10  # folds of the cross-validation
hidden: Count = 12  # units of the network
patience: Count = 50  # worse epochs before stopping
resamples: Count = 2000  # for each interval

# %% [markdown]
# ## The outside tables
#
# They come from the UCI Machine Learning Repository, and none repeats another or one of the
# paper's. Eight are simulated or follow a rule (`balance`, `car`, `chess`, `grid`, `hayes_roth`,
# `led`, `monk` and `nursery`). They keep all their classes of five rows or more, and named
# categories are coded one-hot. Every table, the paper's too, is sampled down to 1,000 rows at most.

# %%
found, missing = problems.available()
page.say(*missing, box="warning")
papers = sampled(found, rows, seed)
others = sampled(outside_tables(most), rows, seed)
tables = papers + others


def shares(problem):
    return np.bincount(problem.y) / len(problem.y)


shapes = pd.DataFrame(
    {
        "source": p.name,
        "family": p.family,
        "rows": len(p.y),
        "inputs": p.X.shape[1],
        "classes": len(shares(p)),
        "rarest": shares(p).min(),
        "repeated": pd.DataFrame(p.X).duplicated().mean(),
    }
    for p in tables
).set_index("source")

# %% tags=["hide-input"]
page.table(
    "tables",
    shapes[len(papers) :].join(listing()[["title", "credit"]]),
    "The outside tables, and who collected or gave them.",
    headings={"source": "table", "title": "its name at UCI"}
    | {column: column for column in ("credit", "rows", "inputs", "classes")},
)

# %% [markdown]
# ## Two scores, and a decision for each
#
# We forecast the cross-validated score of the paper's kind of network, at one size. Rows with the
# same inputs are *copies*, and stay in one fold, so that no network is tested on a row that it has
# learnt. (Inputs so coarse that they cannot help repeating, like the seven lamps of `led`, make no
# copies.)
#
# When one class is rare, a high accuracy is easily had by ignoring it. So we also take the
# *balanced accuracy*, the mean over the $K$ classes of the share of each that is got right. Suppose
# that class $k$ has the share $\pi_k$ of the rows, and the probability $p_k(x)$ at the inputs $x$.
# A classifier that answers $c(x)$ then scores
#
# $$ \text{accuracy} = \mathrm{E}\big[p_{c(x)}(x)\big], \qquad \text{balanced accuracy} =
# \frac1K\, \mathrm{E}\!\left[\frac{p_{c(x)}(x)}{\pi_{c(x)}}\right]. $$
#
# The first is highest if we name the class with the largest $p_k$, and the second if we name the
# one with the largest $p_k/\pi_k$. Say that a disease has a share of 0.05, and that a patient has
# it with probability 0.2. For accuracy we call the patient well. For balanced accuracy we compare
# $0.2/0.05 = 4$ with $0.8/0.95 \approx 0.84$, and call the patient ill. So each score gets its own
# decision, with the shares taken from the training rows.


# %%
def scores_of(y, held):
    likeliest = held.probabilities.argmax(axis=1)
    # A class with no training rows has no probability, and is never named.
    lifted = held.probabilities / np.where(held.shares > 0, held.shares, 1)
    balanced = partial(recall_score, y, average="macro")
    return {
        "accuracy": np.mean(likeliest == y),
        "balanced_accuracy": balanced(lifted.argmax(axis=1)),
        "balanced_if_likeliest": balanced(likeliest),
    }


# A number for each row, which it shares with its copies.
copies = {p.name: copy_groups(pd.DataFrame(p.X)) for p in tables}
network = gran.SCGClassifier(hidden, patience=patience, random_state=seed)
pieces = [(p, copies[p.name], network, folds, seed) for p in tables]
trained = tasks.run(held_out, pieces, "networks")
achieved = pd.DataFrame(
    map(scores_of, [p.y for p in tables], trained), shapes.index
)

# %% tags=["hide-input"]
lift = 100 * (achieved["balanced_accuracy"] - achieved["balanced_if_likeliest"])
page.finding(
    "With the same networks, dividing by the shares raises the balanced "
    f"accuracy by {lift.mean():.1f} points on average, and by {lift.max():.0f} "
    f"on {lift.idxmax()}.",
    holds=lift.mean() > 0 and lift.max() > 10,
)

# %% [markdown]
# ## The predictors
#
# GC is computed on inputs that [CAIM](discretisation.py) has cut into intervals. Let $d_i$ be the
# share of row $i$'s nearest neighbours that have another label. The paper averages it over the $n$
# rows, as accuracy does. We can also average it within each class of $n_k$ rows and then over the
# classes, as balanced accuracy does:
#
# $$ \mathrm{GC} = \frac1n \sum_i d_i, \qquad \mathrm{GC}_\text{class} = \frac1K \sum_k
# \frac{1}{n_k} \sum_{i \text{ in class } k} d_i . $$
#
# For a check, give one corner of a cube a class of its own. That corner has $d_i = 1$, its three
# neighbours have $1/3$, and the rest have 0. So GC is $2/8$, which looks easy. By class it is
# $(1 + 1/7)/2 = 4/7$, which says that the odd corner cannot be found from the others. The
# predictors are these:
#
# - **GC by the paper's rule**, and **GC with
#   [twins](trust.py#twins-where-the-papers-rule-turns-upside-down) kept** as neighbours, though not
#   a row's own copies.
# - **GC by class**, and **GC over chance**, which is divided by the chance that two random rows
#   differ in class. Both keep twins.
# - **The majority share**, that of the commonest class.
# - **N1 and N3** (Lorena and others, 2019), which use distances between the scaled inputs, uncut.
#   N1 joins all the rows by the shortest possible tree, and takes the share that are joined to
#   another class. N3 is the share whose nearest neighbour has another class.
# - The cross-validated scores of **1-NN**, the nearest-neighbour classifier, and of **logistic
#   regression**.


# %%
def distances(problem):
    scaled = minmax_scale(problem.X)
    # In single precision, rounding does not decide between equal distances.
    return np.float32(cdist(scaled, scaled, "cityblock") / scaled.shape[1])


def n1(problem):
    """SciPy takes a distance of 0 for no line, so a copy is joined to another row."""
    ends = np.array(minimum_spanning_tree(np.triu(distances(problem))).nonzero())
    across = problem.y[ends[0]] != problem.y[ends[1]]
    return len(np.unique(ends[:, across])) / len(problem.y)


def n3(problem, own):
    """As for GC, a row's own copies are no neighbours."""
    apart = np.where(np.equal.outer(own, own), np.inf, distances(problem))
    neighbour = apart.argmin(axis=1)
    return np.mean(problem.y[neighbour] != problem.y)


rivals = {
    "nearest": make_pipeline(
        MinMaxScaler(), KNeighborsClassifier(1, algorithm="brute")
    ),
    "logistic": make_pipeline(
        StandardScaler(), LogisticRegression(max_iter=1000)
    ),
}


def measured(problem, own):
    start, X, y = process_time(), problem.X, problem.y
    codes = gran.CAIMDiscretizer().fit_transform(X, y)
    gc = measure(codes, y, copies=own)
    row = {"gc_seconds": process_time() - start}
    row |= {
        "gc": gc.skip,
        "gc_twins_kept": gc.keep,
        "gc_by_class": measure(codes, y, copies=own, average="class").keep,
        "gc_over_chance": gc.keep / (1 - shares(problem) @ shares(problem)),
        "gc_with_copies": measure(codes, y).keep,
        "majority": shares(problem).max(),
        "n1": n1(problem),
        "n3": n3(problem, own),
    }
    for name, model in rivals.items():
        got = scores_of(y, held_out(problem, own, model, folds, seed))
        row |= {f"{name}_{score}": value for score, value in got.items()}
    return row


measures = tasks.run(
    measured, [(p, copies[p.name]) for p in tables], "predictors"
)
everything = shapes.join([achieved, pd.DataFrame(measures, shapes.index)])
known, outside = everything[: len(papers)], everything[len(papers) :]

# %% [markdown]
# ## Fit on the paper's problems, and predict the rest
#
# For each score, each predictor gets one straight line, fitted to the paper's problems alone. The
# 95 % intervals come from resampling the outside tables. Two controls show what knowing nothing is
# worth: one is a *guess* of the paper's mean score, and the other hands GC's forecasts to the wrong
# tables.

# %%
suited = {"accuracy": "gc_twins_kept", "balanced_accuracy": "gc_by_class"}
predictors = ["gc", *suited.values(), "gc_over_chance", "majority", "n1", "n3"]
predictors += rivals


def misses_in(score):
    """For each table and predictor, the forecast's error in points."""
    forecasts = pd.DataFrame(index=outside.index)
    for predictor in predictors:
        x = f"{predictor}_{score}" if predictor in rivals else predictor
        line = summary.fit_line(known[x], known[score])
        forecasts[predictor] = line(outside[x]).clip(0, 1)
    forecasts["mean"] = known[score].mean()
    misses = forecasts.sub(outside[score], axis=0).abs()
    # The expectation over shuffles: each table against every table's forecast.
    wrong = outside[[score]].to_numpy() - forecasts[suited[score]].to_numpy()
    misses["shuffled"] = np.abs(wrong).mean(axis=1)
    return 100 * misses


intervals = partial(means_by_source, outside, resamples=resamples, seed=seed)
misses = {score: misses_in(score) for score in suited}
errors = {score: intervals(one) for score, one in misses.items()}


def behind(score, predictor):
    """By how much each of the others misses more than this one, table by table."""
    return intervals(misses[score].sub(misses[score][predictor], axis=0))


def correlation(x, score):
    if len(outside) < 3:  # any two points lie on a line
        return np.nan
    return outside[x].corr(outside[score])


# %% tags=["hide-input"]
LABELS = {
    "gc": "GC by the paper's rule",
    "gc_twins_kept": "GC with twins kept",
    "gc_by_class": "GC by class",
    "gc_over_chance": "GC over chance",
    "majority": "the majority share",
    "n1": "N1",
    "n3": "N3",
    "nearest": "1-NN",
    "logistic": "logistic regression",
    "mean": "the guess",
    "shuffled": "shuffled GC",
    "accuracy": "accuracy",
    "balanced_accuracy": "balanced accuracy",
}


def lines_figure(name, score, pair, caption):
    alt = (
        f"The network's {LABELS[score]} against two kinds of GC, with their lines"
    )
    figure, panels = style.panels(alt, 1, 2, 3.7, sharex=True, sharey=True)
    groups = {
        "the paper's problems": (known, "o", style.GREY),
        "outside, two classes": (outside.query("classes == 2"), "s", style.BLUE),
        "outside, more classes": (outside.query("classes > 2"), "^", style.RED),
    }
    for axes, x in zip(panels, pair, strict=True):
        for label, (group, look, ink) in groups.items():
            axes.plot(group[x], group[score], look, color=ink, label=label)
        ends = np.array([0, everything[x].max()])
        line = summary.fit_line(known[x], known[score])
        axes.plot(ends, line(ends), color=style.GREY, linewidth=1)
        worst = misses[score][x].idxmax()
        spot = outside.loc[worst, x], outside.loc[worst, score]
        away = 0, 5 if spot[1] > line(spot[0]) else -11  # from the crowd
        axes.annotate(
            worst, spot, away, textcoords="offset points", size=8, ha="center"
        )
        axes.set_xlabel(LABELS[x])
        axes.margins(0.08)
    panels[0].set_ylabel(f"the network's {LABELS[score]}")
    style.legend(figure, panels[0])
    page.figure(name, figure, everything[["classes", *pair, score]], caption)


def points(row):
    return "{estimate:.1f} points ({low:.1f} to {high:.1f})".format(
        **row
    ).replace("-", "−")


def undecided(differences):
    return ((differences["low"] < 0) & (differences["high"] > 0)).all()


# Programs read this file by position, so the columns of GC by class come last.
usual = [x for x in predictors if x != "gc_by_class"]
first = [*shapes.columns.drop("family"), *suited]
first += [x for x in usual if x not in rivals]
first += [f"{name}_{score}" for name in rivals for score in suited]
columns = [outside[first]]
columns += [one[usual].add_prefix(f"miss_{k}_") for k, one in misses.items()]
columns += [outside["gc_by_class"]]
columns += [
    m[["gc_by_class"]].add_prefix(f"miss_{k}_") for k, m in misses.items()
]
page.data("outside", pd.concat(columns, axis=1), prefixed=False)

lines_figure(
    "lines",
    "accuracy",
    ("gc", "gc_twins_kept"),
    "Each line is fitted to the grey points only. The table that it misses most "
    "is named.",
)
plain, balanced = (one["estimate"] for one in errors.values())
worst = misses["accuracy"].max()
r_gc, r_kept = (correlation(x, "accuracy") for x in ("gc", "gc_twins_kept"))
behind_gc = behind("accuracy", "gc")
page.finding(
    "The paper's line works elsewhere, even though "
    f"{(outside['classes'] > 2).sum()} of the {len(outside)} outside tables have "
    f"more than two classes. It misses their accuracy by {plain['gc']:.1f} "
    "percentage points on average, where the guess misses by "
    f"{plain['mean']:.1f}. With twins kept it misses by "
    f"{plain['gc_twins_kept']:.1f}, but one table can still be as much as "
    f"{worst['gc_twins_kept']:.0f} points off.",
    holds=r_gc < -0.5
    and behind_gc.loc["mean", "low"] > 0
    and worst["gc_twins_kept"] > 15,
)
ends = pd.concat(errors, names=["score", "predictor"]).rename(LABELS)
label = "mean error of the forecast (points)"
page.figure(
    "errors",
    charts.interval_chart(ends.reset_index(), label, "predictor", "score"),
    ends,
    "Errors on the outside tables. The last two rows are the controls.",
)
behind_kept = behind("accuracy", "gc_twins_kept")
page.finding(
    "For accuracy, GC with twins kept clearly beats the majority share and both "
    "controls. These tables cannot tell it apart from the paper's rule, N1 or "
    "logistic regression. So GC is a sound predictor, but not the only one.",
    holds=(behind_kept.loc[["majority", "mean", "shuffled"], "low"] > 0).all()
    and undecided(behind_kept.loc[["gc", "n1", "logistic"]]),
)
seconds = np.median([one.seconds for one in trained[len(papers) :]])
page.say(
    "A forecast must be cheaper than finding out. On the median table, GC took "
    f"{1000 * outside['gc_seconds'].median():.0f} ms, and cross-validating the "
    f"network {1000 * seconds:.0f} ms. Only on a table that is slow to train on "
    "would that difference matter."
)

# %% [markdown]
# ## Rare classes and balanced accuracy
#
# A rare class, by which we mean one with under a twentieth of the rows, hardly moves a mean over
# rows, however hard it is to find. Averaging by class should mend that. We also look at the
# two-class tables alone, where a predictor can gain nothing by sensing the number of classes.

# %%
rare = outside["rarest"] < 0.05
kinds = {
    "all": outside["rows"] > 0,
    "a rare class": rare,
    "no rare class": ~rare,
    "two classes": outside["classes"] == 2,
}
by_kind = pd.DataFrame(
    {
        f"{kind} ({chosen.sum()})": misses["balanced_accuracy"][chosen].mean()
        for kind, chosen in kinds.items()
        if chosen.any()
    }
)
behind_class = behind("balanced_accuracy", "gc_by_class")
behind_rows = behind("balanced_accuracy", "gc_twins_kept")

# %% tags=["hide-input"]
lines_figure(
    "balanced",
    "balanced_accuracy",
    ("gc_twins_kept", "gc_by_class"),
    "Balanced accuracy against GC averaged over rows (left) and over classes "
    "(right).",
)
r_class = correlation("gc_by_class", "balanced_accuracy")
at_home = known[list(suited.values())].corrwith(known["balanced_accuracy"])
page.finding(
    "On the left, a rare class gives some problems a low GC and yet a poor "
    "score, so the line comes out too flat. Averaging by class moves them to the "
    f"right, and cuts the miss from {balanced['gc_twins_kept']:.1f} to "
    f"{balanced['gc_by_class']:.1f}, a gain of "
    f"{points(behind_class.loc['gc_twins_kept'])}. The guess misses by "
    f"{balanced['mean']:.1f}.",
    holds=at_home["gc_by_class"] < at_home["gc_twins_kept"] < 0
    and behind_rows.loc["mean", "low"] > 0
    and (behind_class.loc[["gc_twins_kept", "shuffled"], "low"] > 0).all(),
)
page.table(
    "kinds",
    by_kind.drop(["majority", "n1", "n3", "shuffled"])
    .rename(LABELS)
    .rename_axis("predictor"),
    "Mean error in the balanced accuracy, in points, by kind of table.",
    dict.fromkeys(by_kind, ".1f"),
)
page.finding(
    "The mean by class beats the mean over rows in every column. But tables "
    "with a rare class remain the hardest to forecast, and logistic regression "
    "does better still, so use that if you can afford to train it.",
    holds=by_kind.shape[1] == len(kinds)
    and (by_kind.loc["gc_by_class"] < by_kind.loc["gc_twins_kept"]).all()
    and by_kind.loc["gc_by_class"].idxmax().startswith("a rare")
    and behind_class.loc["logistic", "estimate"] < -1,
)

# %% [markdown]
# We tried GC by class and GC over chance after seeing how the mean over rows fared on these same
# tables. Neither has a setting to tune, but only tables that we have not seen could confirm a lead.
# The lead of GC by class is also unsteady. Its line leans on the few problems with a rare class,
# whose scores turn on a handful of rows. So with another seed the lead may be too small to tell
# from chance, and even another processor's rounding moves it. To see by how much, run
# `gran run outside --vary seed 0 1 2`.
#
# ## What copies of a row do
#
# The paper deals its folds row by row, so a network may be tested on a copy of a training row. GC
# with twins kept has the same weakness: write every row twice, and even random labels have a GC
# near 0. To see how much this matters, we let the copies back in, where they are a twentieth of the
# rows or more.

# %%
repeating = [p for p in tables if len(set(copies[p.name])) <= 0.95 * len(p.y)]
pieces = [(p, np.arange(len(p.y)), network, folds, seed) for p in repeating]
parted = tasks.run(held_out, pieces, "networks that meet copies")
copied = everything.loc[[p.name for p in repeating]].assign(
    parted=[
        scores_of(p.y, held)["accuracy"]
        for p, held in zip(repeating, parted, strict=True)
    ]
)
flattery = 100 * pd.DataFrame(
    {
        "accuracy": copied["parted"] - copied["accuracy"],
        "gc": copied["gc_twins_kept"] - copied["gc_with_copies"],
    }
)

# %% tags=["hide-input"]
if repeating:
    page.data("copies", flattery)
    flattered = means_by_source(copied, flattery, resamples=resamples, seed=seed)
    page.finding(
        f"On those {len(repeating)} tables, copies raise the network's accuracy "
        f"by {points(flattered.loc['accuracy'])}, and lower GC by "
        f"{points(flattered.loc['gc'])}. Since they flatter both, they must be "
        "kept from both.",
        holds=flattered.loc["accuracy", "estimate"] > 0.5
        and flattered.loc["gc", "low"] > 0,
    )
page.results(
    partial(number, digits=2),
    error=(plain["gc"], "Mean miss of GC (points)"),
    error_kept=(plain["gc_twins_kept"], "Mean miss of GC, twins kept (points)"),
    error_mean=(plain["mean"], "Mean miss of the mean score (points)"),
    r=(r_gc, "Correlation of accuracy with GC"),
    r_kept=(r_kept, "Correlation with GC, twins kept"),
    worst=(worst["gc"], "Worst miss of GC (points)"),
    winner_error=(plain.min(), "Mean miss of the best predictor (points)"),
    balanced=(balanced["gc"], "GC's miss in balanced accuracy (points)"),
    balanced_kept=(balanced["gc_twins_kept"], "The same, twins kept (points)"),
    balanced_by_class=(balanced["gc_by_class"], "The same, by class (points)"),
    balanced_mean=(balanced["mean"], "Mean's miss in balanced accuracy (points)"),
    r_by_class=(r_class, "Correlation of balanced accuracy with GC by class"),
)
page.results(
    winner=(LABELS[plain.idxmin()], "Best predictor of accuracy"),
    tables=(len(outside), "Outside tables tried"),
)

# %% [markdown]
# Rare classes and copies teach one rule. To forecast a score, compute GC as that score is computed,
# with the same weights on the rows and the same rows out of sight.

# %% [markdown]
# ## References
#
# - Gómez, I., Franco, L., Jerez, J. M. and Subirats, J. L. *Extension of the Generalization
#   Complexity Measure to Real Valued Input Data Sets*. Universidad de Málaga. We call it *the
#   paper*.
# - Lorena, A. C., Garcia, L. P. F., Lehmann, J., Souto, M. C. P. and Ho, T. K. (2019). *How Complex
#   Is Your Classification Problem? A Survey on Measuring Classification Complexity*. ACM Computing
#   Surveys 52(5), article 107.
