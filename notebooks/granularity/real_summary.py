# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 2, effort: 0.02, draws: 8, factors: [0.7, 1.0]}
#     after: [auto_mpg, boston, bodyfat, servo, engine, mackey_glass]
# ---

# %% [markdown]
# # What the six data sets show
#
# Section 4.2 of the thesis concludes that better fits give steadier allocations, that the extremes
# of each ranking survive a change of architecture, and that RBF networks share σ more evenly.
#
# The size of the disagreement is the thing to take away. Between architectures, the worst input's
# σ\* differs, in the median split, by a factor of {result}`best_factor` on {result}`best_set`, but
# {result}`worst_factor` on {result}`worst_set`.

# %% tags=["hide-input"]
import pandas as pd

from gran.parameters import Count, Draws, Names, Positive, Positives, Seed
from gran.report import charts, experiment, page, style, thesis_claims
from gran.studies.thesis import allocations, design
from gran.studies.thesis.survey import survey

# %% tags=["parameters"]
# fmt: off
datasets: Names = ["auto_mpg", "boston", "bodyfat", "servo", "engine", "mackey_glass"]  # each with the thesis's settings
repeats: Count = 10  # splits of each
effort: Positive = 1.0  # multiplies the most epochs
factors: Positives = [0.7, 1.0, 1.4]  # task 3 multiplies sizes and spread by these
draws: Draws = 100  # Monte Carlo draws for each row
seed: Seed = 0  # seeds splits, starts and noise
# fmt: on

# %%
designs, missing = design.available(datasets, effort)
found = survey(designs, repeats, factors, draws, seed)

# %% tags=["remove-input"]
page.say(*missing, box="warning")

# %% [markdown]
# ## The budgets
#
# The thesis picks an ε for each set without saying how. Since ε is a sum of logarithms of
# quantities in different units, its size means little until it is set against the data.

# %%
one_layer = found.sigmas.query("network == 'mlp1'")
relative = (
    one_layer.groupby(["dataset", "input"])["relative"]
    .median()
    .groupby("dataset")
)
budgets = pd.DataFrame({"ε": {d.dataset: d.epsilon for d in designs}}).assign(
    inputs=relative.size(), least=relative.min(), most=relative.max()
)

# %% tags=["remove-input"]
budgets = budgets.rename(
    index=style.name,
    columns={"least": "least σ*/spread", "most": "most σ*/spread"},
)
page.table(
    "budgets",
    budgets.rename_axis("data set"),
    "The thesis's ε, and how large it makes the granules beside the inputs' standard deviations "
    "(one hidden layer).",
    {"ε": "g"},
)

# %% [markdown]
# ## The published fits, in the spread over splits

# %% tags=["remove-input"]
offsets = found.scores.assign(
    offset=found.scores["test"] - found.scores["thesis_test"],
    data_set=found.scores["dataset"].map(style.name),
)
page.figure(
    "fit",
    charts.dot_chart(
        offsets,
        {"offset": "our test R² − the thesis's"},
        "data_set",
        "network",
        mark=0,
    ),
    found.scores,
    "Medians and ranges over the splits. Where a bar crosses the dashed line, the published value "
    "is one that a split could give.",
)

# %% [markdown]
# ## How far the allocations differ
#
# As [for the functions](#ch-synthetic_summary), the gap is the largest ratio between two values of σ\*
# for one input, less 1. A gap of 1 is a factor of two.

# %%
gaps = found.disagreement()
gains = allocations.gains(found.sigmas)

# %% tags=["remove-input"]
experiment.show_disagreement(gaps)

# %% [markdown]
# A network can predict well with slopes that are wrong. Where inputs move together, as body
# measurements do, many combinations of slopes fit the same rows, and each gives another σ\*.
#
# ## What the optimum gains
#
# Against equal σ, the optimum lowers a perceptron's output variance by factors of {result}`equal_least` to
# {result}`equal_most`. But equal σ for pounds and for cylinders is no serious rival. Against σ in
# proportion to each input's spread, the factors are {result}`fair_least` to {result}`fair_most`.

# %% tags=["remove-input"]
each = gains.reset_index().assign(
    data_set=lambda rows: rows["dataset"].map(style.name)
)
labels = {"equal": "gain over equal σ", "proportional": "gain over σ ∝ spread"}
page.figure(
    "gains",
    charts.dot_chart(each, labels, "data_set", "network", log=True, mark=1),
    gains,
    "Output variance under a plain allocation, over that at σ\\*; medians over the splits. "
    "An RBF network on raw inputs is nearly blind to those with small units, which inflates its gain "
    "on the right.",
)
mlp, factor = gains.query("network != 'rbf'"), 1 + gaps["architecture"]
page.results(
    best_set=style.name(factor.idxmin()),
    best_factor=factor.min(),
    worst_set=style.name(factor.idxmax()),
    worst_factor=factor.max(),
    equal_least=mlp["equal"].min(),
    equal_most=mlp["equal"].max(),
    fair_least=mlp["proportional"].min(),
    fair_most=mlp["proportional"].max(),
)
page.claims(thesis_claims.real(found))

# %% [markdown]
# ## Verdicts
#
# Inputs are numbered as in the thesis, in the order of each chapter's figures.
#
# {result}`verdicts`
