# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 2, effort: 0.02, draws: 8, factors: [0.7, 1.0], samples: 3}
#     after: [g1, g2, g3, g4, g5]
# ---

# %% [markdown]
# # What the five functions show
#
# Section 4.1 of the thesis ends on four conclusions: faster inputs get smaller σ, and neither the
# architecture, nor the rows, nor the network's size makes much difference. On the worst function, σ\* typically
# differs by {result}`architecture` between architectures, {result}`size` between sizes, and
# {result}`rows` between sets of rows. These are medians; single repeats differ more.

# %% tags=["hide-input"]
from gran.parameters import Count, Draws, Names, Positive, Positives, Seed
from gran.report import experiment, page, style, thesis_claims
from gran.studies.thesis import allocations, design, scores
from gran.studies.thesis.fits import fit_networks
from gran.studies.thesis.survey import survey
from gran.text import percent

# %% tags=["parameters"]
# fmt: off
datasets: Names = ["g1", "g2", "g3", "g4", "g5"]  # the functions, each with the thesis's settings
repeats: Count = 5  # samples of each
samples: Count = 50  # samples for the closer look at the RBF networks
effort: Positive = 1.0  # multiplies the most epochs
factors: Positives = [0.7, 1.0, 1.4]  # task 3 multiplies sizes and spread by these
draws: Draws = 100  # Monte Carlo draws for each row
seed: Seed = 0  # seeds samples, starts and noise
# fmt: on

# %% [markdown]
# ## How far the allocations differ
#
# We measure disagreement by the *gap*: the largest ratio between two values of σ\* for the same
# input, less 1. A gap of 0.05 means that no input's σ\* differs by more than 5 %.

# %%
designs, _ = design.available(datasets, effort, among=design.SYNTHETIC)
found = survey(designs, repeats, factors, draws, seed)
gaps = found.disagreement()
to_function = allocations.gaps_from(found.sigmas, "true")

# %% tags=["remove-input"]
experiment.show_disagreement(gaps)
page.table(
    "true",
    (100 * to_function).rename(columns=style.name).rename_axis("function"),
    "The gap, in per cent, between a network's σ\\* and the function's own on the same rows.",
)
page.results(
    **{
        change: percent(gaps[change].max(), 1)
        for change in ("architecture", "rows", "size")
    }
)

# %% [markdown]
# A gap between sets of rows is no fault of the networks. $a_i$ is a mean, and a mean over a quarter
# of the sample is noisy, the more so where the slope is concentrated in a small part of the box.
#
# ## A closer look at the RBF networks
#
# An RBF network has no random start, but its test R² varies much with the sample, probably with how well
# it covers the edges of the box. Five samples say little about so skewed a spread. These fits are cheap, so
# we add more samples; the verdicts below still rest on the first {result}`repeats`.

# %%
many = scores.r_squared(
    [fit for d in designs for fit in fit_networks(d, samples, seed, ["rbf"])]
)

# %% tags=["remove-input"]
spread = many.groupby("dataset")["test"].quantile([0.1, 0.5, 0.9]).unstack()
spread.columns = ["10th percentile", "median", "90th percentile"]
spread[f"median of the first {repeats}"] = (
    found.scores.query("network == 'rbf'").groupby("dataset")["test"].median()
)
spread["thesis"] = many.groupby("dataset")["thesis_test"].first()
page.table(
    "rbf",
    spread.rename_axis("function"),
    f"Test R² of the RBF networks over {samples} samples.",
    dict.fromkeys(spread, ".5f"),
)
page.results(repeats=repeats)
page.claims(thesis_claims.synthetic(found))

# %% [markdown]
# ## Verdicts
#
# {result}`verdicts`
