# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {most: 2}
# ---

# %% [markdown]
# # Does the advice travel?
#
# The accuracy that `gran complexity` expects comes from a line through the problems of the paper
# (Gómez, Franco, Jerez and Subirats). Here we try it on other problems, from trivial to hopeless,
# and compare it with networks that were really trained on them.

# %% tags=["hide-input"]
import numpy as np
import pandas as pd
from sklearn import datasets

from gran.advice import difficulty
from gran.advice.reader import Table
from gran.datasets.measured import load
from gran.parameters import Count, Seed
from gran.report import page
from gran.studies.seeds import stream

# %% tags=["parameters"]
most: Count | None = None  # try only this many problems
seed: Seed = 0  # seeds the made-up problems, folds and starts

# %% [markdown]
# The real problems are scikit-learn's bundled sets and two of Part I's, turned into two classes.
# The last five are made up. "Measured" is the test accuracy of the network that `--sweep` picks.

# %%
iris = datasets.load_iris()
wine = datasets.load_wine()
digits = datasets.load_digits()
pair = np.isin(digits.target, (3, 8))
cars = load("auto_mpg")
homes = load("boston")
noise = stream(seed, "trial").normal(size=(600, 8))
wide = stream(seed, "wide").normal(size=(100, 100))
problems = {
    "iris: setosa or not": (iris.data, iris.target == 0),
    "iris: virginica or not": (iris.data, iris.target == 2),
    "wine: second cultivar or not": (wine.data, wine.target == 1),
    "digits: 3 or 8": (digits.data[pair], digits.target[pair]),
    "Wisconsin diagnostic": datasets.load_breast_cancer(return_X_y=True),
    "Auto MPG: American or not": (
        cars.X.drop(columns="origin"),
        cars.X["origin"] == 1,
    ),
    "Boston: above the median": (homes.X, homes.y > homes.y.median()),
    "an oblique plane": (noise[:, :7], noise[:, :7].sum(axis=1) > 0),
    "exclusive or": (noise[:, :2], noise[:, 0] * noise[:, 1] > 0),
    "coin flips": (noise[:, :7], noise[:, 7] > 0),
    "coin flips, 100 rows of 100 inputs": (wide, noise[:100, 7] > 0),
    "coin flips, 9 to 1": (noise[:, :7], noise[:, 7] > 1.28),
}

# %%
rows = []
for name, (X, y) in list(problems.items())[:most]:
    table = Table(pd.DataFrame(np.asarray(X)), pd.Series(np.asarray(y)), notes=())
    advice = difficulty.advise(table, seed=seed)
    sizes = difficulty.try_sizes(table, seed)
    rows.append(
        {
            "problem": name,
            "gc": advice.gc.keep,
            "grade": advice.grade,
            "low": advice.expected.low if advice.expected else np.nan,
            "high": advice.expected.high if advice.expected else np.nan,
            "measured": sizes.table.loc[sizes.chosen, "test"],
        }
    )
found = pd.DataFrame(rows)
better = found["measured"] > found["high"]
worse = found["measured"] < found["low"]

# %% tags=["hide-input"]
shown = found.set_axis(
    ["problem", "GC, twins kept", "verdict", "expected: from", "to", "measured"],
    axis=1,
)
page.table(
    "trial",
    shown,
    "Blanks mean that the advice was withheld.",
    dict.fromkeys(shown.select_dtypes("number"), ".3f"),
)
page.say(
    f"The command gave a range for {found['low'].count()} of the {len(found)} "
    f"problems. The measured accuracy lay above the range for {better.sum()} "
    f"of those, and below it for {worse.sum()}."
)

# %% [markdown]
# GC sees the data through a coarse grid along the axes. A boundary that is smooth but slanted cuts
# through many cells, and looks harder than it is. So a GC far below its value for shuffled labels
# is good evidence that a problem is easy, and one near that value is weaker evidence that it is
# hard.
#
# Exclusive or defeats CAIM, since neither input alone says anything. The command therefore tries a
# finer grid before it calls a problem hard. It also withholds its forecast where shuffled labels
# score nearly as well. Those rules were made with these cases in mind, so the last four rows are no
# independent test. Luck still lifts about one table of pure noise in twenty above "near chance".

# %% [markdown]
# ## References
#
# - Gómez, I., Franco, L., Jerez, J. M. and Subirats, J. L. *Extension of the Generalization
#   Complexity Measure to Real Valued Input Data Sets*. Universidad de Málaga. We call it *the
#   paper*.
