# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 2, epochs_one: 20, epochs_two: 2, epochs_rbf: 1, draws: 8, factors: [0.7, 1.0]}
# ---

# %% [markdown]
# # The thesis's experiment on any data set
#
# This notebook runs the experiment of the thesis (Akhoundi, 2014) on a table or a function of your
# own, or on one of the package's. It fits two perceptrons and a radial basis function (RBF)
# network. From each it computes σ\*, the inputs' standard deviations that leave the output least
# variable for a total uncertainty of $\sum_i \ln\sigma_i = \varepsilon$, and then it tries how
# robust that is. [The chapter on g1](g1.py) explains every step.

# %% tags=["hide-input"]
from dataclasses import replace
from pathlib import Path

import pandas as pd

import gran
from gran.datasets.measured import Dataset
from gran.parameters import (
    Box,
    Count,
    Distribution,
    Draws,
    Positive,
    Positives,
    Reading,
    SampleSize,
    Seed,
    Share,
    TwoCounts,
)
from gran.report import exhibits, page, style
from gran.studies.seeds import stream
from gran.studies.thesis import settings
from gran.studies.thesis.fits import fit_networks, load_rows
from gran.studies.thesis.own import function_on_box, regressor
from gran.studies.thesis.records import examine
from gran.tables.inputs import filled
from gran.tables.load import read_file
from gran.tables.preparation import for_a_study
from gran.text import listed, number, per_cent, shown

# %% tags=["parameters"]
dataset: str = "auto_mpg"  # one of the package's, if no file or function is given
hidden_one: Count | None = None  # units of the one-layer perceptron
hidden_two: TwoCounts | None = None  # units of the two-layer perceptron
centers: Count | None = None  # the most centres of the RBF network
spread: Positive | None = None  # the width of its units
scale_inputs: bool | None = None  # whether it sees inputs scaled to [0, 1]
epsilon: float | None = None  # the total uncertainty, Σ ln σ
distribution: Distribution = "normal"  # of the granules
repeats: Count | None = None  # splits, or samples of a function
train_share: Share = 0.75  # the share of rows used for training
rows: Count = 600  # rows sampled from a function
epochs_one: Count = 1000  # the most epochs for one hidden layer
epochs_two: Count = 100  # and for two
starts: Count | None = None  # random starts of each perceptron
factors: Positives = [0.7, 1.0, 1.4]  # of sizes and spread, in task 3
draws: Draws = 100  # Monte Carlo draws for each row
seed: Seed = 0  # seeds splits, starts and noise
epochs_rbf: Count = 50  # the most epochs for refining the RBF network
file: str | None = None  # a table of your own
target: str | None = None  # its column to predict
reading: Reading = {}  # how to read it, such as {"ignore": ["id"]}
most_rows: SampleSize = 5000  # a longer table is sampled
function: str | None = None  # a function of your own, as my.py:f
box: Box | None = None  # its inputs' ranges, such as [[0, 1], [2, 5]]
model: str | None = None  # a regressor of your own, as my.py:NAME

# %% [markdown]
# ## The data
#
# A table needs a `file` and a `target`. A function needs a `box`, in which it is sampled evenly and
# without noise. Its slopes, taken by finite differences, then give the σ\* that the networks should
# find.

# %%
if file is not None and function is not None:
    raise gran.InputError("give a file or a function, not both")
if (file is None) != (target is None):
    raise gran.InputError("file and target go together: give both")
if (function is None) != (box is None):
    raise gran.InputError("function and box go together: give both")

own, name, notes = None, dataset, []
if file is not None:
    read = read_file(file, [str(target)], "regression", reading)
    table = for_a_study(read, most_rows, stream(seed, "sample"))
    X, y = table.inputs.select_dtypes("number"), table.targets.iloc[:, 0]
    if X.shape[1] < 2:
        raise gran.InputError("sharing a budget needs two numeric inputs or more")
    if len(X) < 20:
        raise gran.InputError(
            f"the experiment needs 20 rows or more, not {len(X)}"
        )
    X, notes = pd.DataFrame(filled(X), columns=X.columns), table.notes
    own = Dataset(Path(file).name, X, y.reset_index(drop=True))
    if labels := list(table.inputs.select_dtypes("category")):
        notes.append(
            f"Left out {listed(labels)}: the experiment gives every input a σ, "
            "which means nothing for a category. 'gran allocate' keeps such columns."
        )
    name = "your table"
elif function is not None:
    own, name = function_on_box(function, box), "your function"
data = load_rows(own or dataset, rows, stream(seed, "settings"))
if data.y.nunique() < 2:
    raise gran.InputError(f"{data.title} has the same value everywhere")

# %% tags=["hide-input"]
page.say(
    f"This run is on {data.title}. It predicts {data.y.name} from "
    f"{data.X.shape[1]} inputs, in {len(data.y):,} rows."
)
page.say(*notes, box="note")

# %% [markdown]
# ## The settings
#
# A value that you gave comes first. Next comes the value in the data set's own chapter, which is
# the thesis's wherever it gives one. For data with no chapter, these rules decide.
#
# - A perceptron is as large as leaves four training rows for each weight, but has from 2 to 15 units in one layer, or from 2 to 10 in each of two.
# - The RBF network gets a centre for every four training rows, and at most 70. It sees inputs scaled to $[0, 1]$, so that their units do not matter. Its spread is the typical distance between two rows.
# - The budget ε is what it would cost to give each input a σ of 1 % of its standard deviation.

# %%
from_chapter = {} if own else settings.of_chapter(dataset)
from_data = settings.from_data(data.X, train_share, scale_inputs is not False)
from_data |= {"repeats": 10, "starts": 3}
given = {
    "dataset": name,
    "hidden_one": hidden_one,
    "hidden_two": hidden_two,
    "centers": centers,
    "spread": spread,
    "scale_inputs": scale_inputs,
    "epsilon": epsilon,
    "repeats": repeats,
    "train_share": train_share,
    "rows": rows,
    "epochs_one": epochs_one,
    "epochs_two": epochs_two,
    "epochs_rbf": epochs_rbf,
    "starts": starts,
}
given = {key: value for key, value in given.items() if value is not None}
chosen = from_data | from_chapter | given

# %% tags=["hide-input"]
table = pd.DataFrame({"value": {key: shown(chosen[key]) for key in from_data}})
table["taken from"] = "the rules above"
table.loc[table.index.isin(from_chapter), "taken from"] = "the data set's chapter"
table.loc[table.index.isin(given), "taken from"] = "you"
page.table("settings", table.rename_axis("setting"), "The settings of this run.")

# %% [markdown]
# ## The networks
#
# A `model` of your own joins the thesis's three networks under its own name. It can be any unfitted
# scikit-learn regressor, and is trained on the same rows as they are.
#
# Each *repeat* has its own rows and random starts. An R² of 1 is a perfect fit, and 0 is no better
# than predicting the mean. Where the thesis gives a value, a black tick marks it. For a table, we
# also plot the first repeat's predictions, or their errors if the fit is very close. Errors that
# grow on the test rows are a sign of overfitting.

# %%
experiment = settings.experiment_from(chosen, own=own)
added = regressor(model) if model is not None else {}
experiment = replace(experiment, networks=experiment.networks | added)
fits = fit_networks(experiment, repeats=chosen["repeats"], seed=seed)
found = examine(fits, factors, distribution, draws, seed)  # all the steps of g1
print(*experiment.networks.values(), sep="\n")

# %% tags=["hide-input"]
known = experiment.function
if known and data.X.shape[1] == 2:
    exhibits.surface("surface", known.predict, known.box, fits[0].data)
exhibits.fit("fit", found.fit, spread=True)
if not known:
    exhibits.scatter("scatter", found.fit)
for mine in added:
    score = found.fit.summary.loc[mine, "test"]
    page.results(test_r2_own_model=(score, "Test R², your model"))

# %% [markdown]
# ## The allocation
#
# Each network gives its own mean squared slopes, and from them its own σ\*. Marks are medians over
# the repeats, and bars are ranges. For a function, the right panel compares with the function's own
# σ\*. For a table, it divides by each input's standard deviation, and the inputs furthest left need
# the most care.
#
# The *gap* between networks is the largest ratio of two σ\* for one input, less 1. The *gain* is
# the factor by which σ\* lowers the output variance, against a plain allocation of the same budget.
# It is scored with the slopes that produced σ\*, so it cannot fall below 1, and another network may
# see less.

# %% tags=["hide-input"]
exhibits.allocation("sigma", found.allocation, gains=True)
relative = found.allocation.relative.loc["mlp1"]
page.say(
    "In a typical repeat, the gap between the thesis's three networks is "
    f"{per_cent(found.allocation.gap)}. "
    "With one hidden layer, and relative to its own standard deviation, the "
    f"input that needs most care is {relative.idxmin()}."
)
page.results(most_care=(relative.idxmin(), "The input that needs most care"))
if known:
    gaps = 100 * found.allocation.gaps_to_function.rename(style.network)
    page.table(
        "true",
        gaps.rename_axis("network").to_frame("gap (%)"),
        "The largest ratio between a network's σ\\* and the function's own for "
        "any input, less 1, as a median over the samples.",
    )

# %% [markdown]
# ## The RBF network, refined
#
# So far the RBF network's centres were only picked among the rows. The thesis says that it trained
# all its networks by Levenberg-Marquardt, so we also let that method refine every centre, width and
# weight.

# %% tags=["hide-input"]
exhibits.refinement(found.readings)

# %% [markdown]
# ## The three tasks
#
# The thesis tries the allocation in [three ways](g1.py#task-1-disturb-the-optimum). Task 1
# multiplies each σ by a random factor between $1 - d$ and $1 + d$, starting from σ\* or from a
# *control* that is not optimal. The mean variance rises from either start. But with the budget
# kept, on the right, only the control can fall below 1.

# %% tags=["hide-input"]
exhibits.perturbation("perturbation", found.perturbed)

# %% [markdown]
# Task 2 averages the first repeat's slopes over other rows, and task 3 trains its networks again at
# other sizes. Each mark shows how far one input's σ\* moves, and the furthest is named. (If there
# are only two inputs, they move by the same factor and share a mark.) Hollow marks show what merely
# repeating the experiment does, so a move that is no larger could be luck.

# %% tags=["hide-input"]
exhibits.rows("rows", found.rows)
exhibits.sizes("sizes", found.sizes)
moves = {
    "other rows": found.rows.move,
    "another size": found.sizes.move,
    "a new repeat": found.rows.luck,
}
told = [f"{per_cent(by)} for {what}" for what, by in moves.items() if by > 0]
page.say(f"In the thesis's three networks, the median move is {listed(told)}.")

# %% [markdown]
# ## Is the first-order variance right?
#
# The formula for σ\* replaces each network by its tangent plane. To check that, we pass real noise
# through the networks, and scale all σ together to find the budget at which the approximation gives
# way. The vertical line is this run's ε, and inside the grey band the approximation is good to 10 %.

# %% tags=["hide-input"]
exhibits.linearisation(found.noise, limits=True)
page.say(
    "At this run's ε, the first-order variance of the thesis's three networks "
    f"is off by {per_cent(found.noise.error)} at most. As a rough check, plain "
    f"sampling of {style.name(distribution)} noise through the first one-layer "
    f"perceptron gives {number(found.noise.sampled)} times its first-order "
    "variance."
)

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
# - Levenberg, K. (1944). *A Method for the Solution of Certain Non-Linear Problems in Least
#   Squares*. Quarterly of Applied Mathematics 2(2), 164–168.
# - Marquardt, D. W. (1963). *An Algorithm for Least-Squares Estimation of Nonlinear Parameters*.
#   Journal of the Society for Industrial and Applied Mathematics 11(2), 431–441.
