# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {most: 4, rows: 120, folds: 3, patience: 6, resamples: 50, slips: 1}
#     after: [outside]
#     first: true
# ---

# %% [markdown]
# # Is our advice on a table sound?
#
# Our command [`gran complexity`](your_complexity.py) judges a table by the best of a small network,
# logistic regression and boosted trees. It also lists labels that may be wrong, and forecasts a
# small network's accuracy from the [generalization complexity](../complexity/question.py) (GC) of
# Gómez, Franco, Jerez and Subirats. Can these answers be trusted?

# %% tags=["hide-input"]
import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer, load_digits, load_wine

import gran
from gran.parameters import Count, Folds, SampleSize, Seed
from gran.report import page
from gran.studies import tasks
from gran.studies.paper import problems
from gran.studies.paper.cross_validation import held_out, outside_tables, sampled
from gran.studies.paper.intervals import mean_by_source
from gran.studies.seeds import stream
from gran.tables.groups import copy_groups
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
# ## The forecast's range
#
# The forecast is a line through the paper's problems and [the outside
# tables](../complexity/outside.py). It uses GC with [twins kept](../complexity/trust.py), so that
# rows in the same cell of its grid count as neighbours. Neither the network nor GC gets to see a
# row's copies.

# %%
found, missing = problems.available()
page.say(*missing, box="warning")
tables = sampled([*found, *outside_tables(most)], rows, seed)
copies = {p.name: copy_groups(pd.DataFrame(p.X)) for p in tables}
network = gran.SCGClassifier(hidden, patience=patience, random_state=seed)
pieces = [(p, copies[p.name], network, folds, seed) for p in tables]
trained = tasks.run(held_out, pieces, "networks")


def under_each_grid(problem, own):
    inputs = pd.DataFrame(problem.X)
    return {
        f"keep_{name}": forecast.gc_of(inputs, problem.y, name, own).keep
        for name in forecast.DISCRETIZERS
    }


grids = tasks.run(under_each_grid, [(p, copies[p.name]) for p in tables], "grids")
reference = pd.DataFrame(
    {
        "source": p.name,
        "family": p.family,
        "accuracy": np.mean(held.probabilities.argmax(axis=1) == p.y),
        "paper": p.name in problems.published().index,
        **grid,
    }
    for p, held, grid in zip(tables, trained, grids, strict=True)
).set_index("source")
page.data("reference", reference)

# %% [markdown]
# Its range is the miss that nine tables in ten stay within, widened for the number of rows. We test
# it on each source of tables, with the line and the range taken from the others.


# %%
def in_range(problem):
    table = reference.loc[problem.name]
    rest = reference[reference["family"] != problem.family]
    majority = np.bincount(problem.y).max() / len(problem.y)
    expected = forecast.expect(
        rest.assign(gc=rest["keep_caim"]),
        gc=table["keep_caim"],
        rows=len(problem.y),
        majority=majority,
    )
    return {
        "miss": abs(expected.accuracy - table["accuracy"]),
        "width": expected.high - expected.low,
        "above": table["accuracy"] > expected.high,
        "below": table["accuracy"] < expected.low,
        "under_majority": table["accuracy"] < majority,
    }


ranges = pd.DataFrame(map(in_range, tables), reference.index)
inside = ~(ranges["above"] | ranges["below"])
held = mean_by_source(reference, inside, resamples=resamples, seed=seed)

# %% tags=["hide-input"]
page.say(
    f"The forecast misses by {number(100 * ranges['miss'].mean(), 2)} points on "
    f"average, and its range is typically {100 * ranges['width'].median():.0f} "
    f"points wide. It held {percent(held['estimate'])} of the {len(ranges)} tables "
    f"({percent(held['low'])} to {percent(held['high'])}, from resampling sources)."
)
page.finding(
    "That agrees with nine in ten, but so wide a range is only a rough guide. It "
    "has to reach below the largest class's share, because on "
    f"{ranges['under_majority'].sum()} tables the network did worse than always "
    "naming that class.",
    holds=held["low"] < 0.9 < held["high"]
    and ranges["under_majority"].sum() > 1
    and ranges["width"].median() > 0.15,
)
page.results(
    percent, range_held=(held["estimate"], "Share of tables in the range")
)

# %% [markdown]
# ## Tables that mislead GC
#
# GC sees the data through a coarse grid along the axes, so a slanted plane looks harder than it is.
# Exclusive or defeats [the choice of that grid](../complexity/discretisation.py), since neither
# input alone says anything. And a rare class, copied rows, or many inputs can make coin flips look
# easy. We built the command with these tables in mind, so they are no independent test.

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
        "network's accuracy": answer.accuracy,
        "best score": answer.score,
        "verdict": answer.verdict,
        "advice": answer.action,
    }
    for name, answer in answers.items()
)
page.table(
    "trial",
    table,
    "GC's forecast beside what the command measures. The best score is a balanced "
    "accuracy where a class is rare. A blank means that the "
    "forecast was withheld, because shuffled labels had about as low a GC.",
    dict.fromkeys(table.select_dtypes("number"), ".2f"),
)
learnable, coins = table.iloc[:2], table.iloc[2:]
page.finding(
    "GC is misled in both directions, but the verdict, which rests on the trained "
    "models, is right every time.",
    holds=(learnable["network's accuracy"] - learnable["forecast"] > 0.1).all()
    and coins["GC, twins kept"].min() < 0.25
    and (learnable["verdict"] == "easy").all()
    and (coins["verdict"] == "near chance").all(),
)

# %% [markdown]
# ## Finding wrong labels
#
# A row is *suspect* if models that have not seen it find its label unlikely. We change a twentieth
# of a table's labels at random, and ask how many of them the list of suspects holds. We also look
# at its *top*, which is as many rows as were changed. The control is the unchanged table, where a
# long list or the advice to check labels would be a false alarm.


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
    "The list finds most of the wrong labels. In single trials, its top held between "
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
