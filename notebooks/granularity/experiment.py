# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 2, epochs_one: 20, epochs_two: 2, draws: 8, factors: [0.7, 1.0]}
# ---

# %% [markdown]
# # One experiment of the thesis
#
# This notebook holds the method of all eleven experiments: fit three networks, compute σ\*, and try
# its robustness. In the book, a page of prose for each data set takes the place of this cell and
# sets the parameters. The defaults are those of Auto MPG.

# %% tags=["hide-input"]

import gran
from gran.datasets import mackey_glass
from gran.datasets.synthetic import FUNCTIONS
from gran.parameters import (
    Count,
    Counts,
    Distribution,
    Draws,
    Positive,
    Positives,
    Seed,
    Share,
)
from gran.report import experiment, page, thesis_figures
from gran.studies.thesis import allocations, linearisation, perturbation, scores
from gran.studies.thesis.design import Design
from gran.studies.thesis.fits import fit_networks

# %% tags=["parameters"]
# fmt: off
dataset: str = "auto_mpg"  # the data set or function
hidden_one: Count = 15  # units of the one-layer perceptron
hidden_two: Counts = [10, 5]  # units in each layer of the two-layer perceptron
centers: Count = 70  # the most centres of the RBF network
spread: Positive = 185.0  # its spread
scale_inputs: bool = False  # whether it sees inputs scaled to [0, 1]
epsilon: float = -25.0  # the total uncertainty, Σ ln σ
distribution: Distribution = "normal"  # of the granules
repeats: Count = 10  # splits, or samples of a function
train_share: Share = 0.75  # the share of rows used for training
rows: Count = 600  # rows sampled from a function
epochs_one: Count = 1000  # the most epochs for one hidden layer
epochs_two: Count = 100  # and for two
starts: Count = 3  # random starts of each perceptron
factors: Positives = [0.7, 1.0, 1.4]  # task 3 multiplies sizes and spread by these
draws: Draws = 100  # Monte Carlo draws for each row
seed: Seed = 0  # seeds splits, starts and noise
# fmt: on

# %% [markdown]
# ## Three networks

# %%
networks = hidden_one, tuple(hidden_two), centers, spread
training = scale_inputs, epochs_one, epochs_two, starts, rows, train_share
design = Design(dataset, *networks, epsilon, *training)
fits = fit_networks(design, repeats, seed)
first = [fit for fit in fits if fit.repeat == 0]
r2 = scores.r_squared(fits)

# %% tags=["remove-input"]
data = fits[0].data
if dataset in FUNCTIONS and data.X.shape[1] == 2:
    page.figure(
        "surface",
        thesis_figures.surface(FUNCTIONS[dataset], data),
        data.X.join(data.y),
        f"The function, with the {rows} points of the first sample.",
    )
experiment.show_fit(r2)
if dataset not in FUNCTIONS:
    predictions = scores.predictions(first)
    page.figure(
        "scatter",
        thesis_figures.scatter(predictions, data),
        predictions if data.republish else r2.query("repeat == 0"),
        "The first split. A perfect network would put every point on the diagonal.",
    )

# %% [markdown]
# ## The allocation
#
# For one network, the method is two calls. We repeat them for every network and repeat.

# %%
network, X = first[0].model, first[0].inputs(first[0].train)
# This is what gran.sensitivity computes.
a = (network.gradient(X) ** 2).mean(axis=0)
best = gran.allocate(a, epsilon)
granular = gran.GranularModel(network, best.sigma, distribution)
sampled = granular.sample(X, draws, seed).var(axis=1, ddof=1).mean()

sigmas = allocations.sigmas(fits)

# %% tags=["remove-input"]
page.figure(
    "sigma",
    thesis_figures.sigma(sigmas, data),
    sigmas,
    "Left: σ\\* as the thesis shows it. Right: the same in units of each input's own spread; "
    "the inputs furthest left need the most care. Marks are medians over the repeats, bars ranges.",
)
experiment.show_gains(sigmas)

# %% [markdown]
# ## Task 1: disturb the optimum
#
# We draw σ at random around σ\*, first as the thesis does and then on the budget.

# %%
perturbed = perturbation.perturb(first, draws=1000, seed=seed)

# %% tags=["remove-input"]
page.figure(
    "perturbation",
    thesis_figures.perturbation(perturbed),
    perturbed,
    "Left: the thesis's test, in which the control rises just as the optimum does. Right: with the "
    "budget kept, no draw beats an optimum, while draws around the control fall below 1.",
)

# %% [markdown]
# ## Task 2: change the rows
#
# Averaging $a$ over other rows typically moves σ\* by {result}`gap_rows`.

# %%
by_rows = allocations.by_rows(fits, seed)

# %% tags=["remove-input"]
page.figure(
    "rows",
    thesis_figures.sigma_by_variant(by_rows.query("repeat == 0"), data, "rows"),
    by_rows,
    "The same networks, with $a$ averaged over different rows of the first split. "
    "Where the three shapes line up, the rows do not matter.",
)

# %% [markdown]
# ## Task 3: change the network
#
# Training with another size or spread typically moves σ\* by {result}`gap_size`.

# %%
by_size = allocations.by_size(design, factors, seed)

# %% tags=["remove-input"]
page.figure(
    "sizes",
    thesis_figures.sigma_by_variant(by_size, data, "sizes and spreads"),
    by_size,
    "Networks trained again on the first split, with other numbers of units or another spread. "
    "Where the shapes line up, the choice does not matter.",
)

# %% [markdown]
# ## Is the first-order variance right?
#
# With {result}`distribution` granules, sampling the first network on all its training rows gives
# {result}`sampled_ratio` times the variance that (3.3) predicts. We now scale all σ together, on 100 of the rows, to
# find where the approximation gives way.

# %%
ratios = linearisation.variance_ratios(first, draws, seed)
limits = linearisation.limits(ratios)

# %% tags=["remove-input"]
page.figure(
    "linearisation",
    thesis_figures.linearisation(ratios, linearisation.TOLERANCE),
    ratios,
    "Monte Carlo through the networks. Inside the grey band the approximation is good to 10 %. "
    "The vertical line is this chapter's ε. Far to the right, granules leave the data and networks extrapolate.",
)
experiment.show_limits(limits)
if dataset == "mackey_glass":
    page.results(halving=mackey_glass.halving_error())
page.results(
    **experiment.quotes(design, r2, sigmas, by_rows, by_size, perturbed, limits),
    distribution=distribution,
    sampled_ratio=sampled / best.variance,
)
