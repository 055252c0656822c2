# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {most: 2}
# ---

# %% [markdown]
# # Does the advice travel?
#
# The accuracy that `gran complexity` expects comes from a line through the paper's problems. Here we
# try it on {result}`problems` others, from trivial to hopeless. It gave a range for
# {result}`predicted` of them, and the measured accuracy fell inside for {result}`inside`.

# %% tags=["hide-input"]
from gran.parameters import Count, Seed
from gran.report import page
from gran.studies.advice import trial

# %% tags=["parameters"]
most: Count | None = None  # try only this many problems
seed: Seed = 0  # seeds the made-up problems, folds and starts

# %% [markdown]
# The real problems are scikit-learn's bundled sets and two of Part I's, turned into two classes. The
# last five are made up. "Measured" is the test accuracy of the network that `--sweep` picks.

# %%
tables = dict(list(trial.outside_problems(seed).items())[:most])
found = trial.compare(tables, seed)

# %% tags=["remove-input"]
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
page.results(
    problems=len(found),
    predicted=int(found["low"].count()),
    inside=int(found["measured"].between(found["low"], found["high"]).sum()),
    better=int((found["measured"] > found["high"]).sum()),
    worse=int((found["measured"] < found["low"]).sum()),
)

# %% [markdown]
# Of the misses, {result}`better` lay above the range and {result}`worse` below it.
#
# GC sees the data through a coarse grid along the axes. A boundary that is smooth but slanted cuts
# through many cells, and looks harder than it is. So a GC far below its value for shuffled labels is good
# evidence that a problem is easy, and one near that value is weaker evidence that it is hard.
#
# Exclusive or defeats CAIM, since neither input alone says anything. The command therefore tries a
# finer grid before it calls a problem hard. It also withholds its forecast where
# shuffled labels score nearly as well. Those rules were made with these cases in mind, so the last
# four rows are no independent test.
# Luck still lifts about one table of pure noise in twenty above "near chance".
