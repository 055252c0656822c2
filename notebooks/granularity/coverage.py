# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 2, effort: 0.02}
# ---

# %% [markdown]
# # Do the granules cover the truth?
#
# The thesis makes output granules narrow, and leaves for later whether they contain the true
# targets (its section 5.2). At its own ε, nominal {result}`nominal` intervals cover anything from
# {result}`least` of the targets ({result}`least_set`) to {result}`most` ({result}`most_set`).
# After calibration they cover {result}`calibrated_least` to {result}`calibrated_most`.

# %% tags=["hide-input"]
from fractions import Fraction
from itertools import permutations

import numpy as np

from gran.granularity.model import conformal_quantile
from gran.parameters import Count, Names, Positive, Seed, Share
from gran.report import charts, page, style
from gran.studies.thesis import coverage, design
from gran.text import listed, percent

# %% tags=["parameters"]
# fmt: off
datasets: Names = ["auto_mpg", "boston", "bodyfat", "servo", "engine", "mackey_glass"]  # each with the thesis's settings
wanted: Share = 0.9  # the coverage aimed at
repeats: Count = 20  # splits of each set
effort: Positive = 1.0  # multiplies the most epochs
seed: Seed = 0  # seeds splits and starts
# fmt: on

# %% [markdown]
# ## Coverage against specificity
#
# An output granule describes what *input noise* does. The network's own error is another matter,
# and nothing ties the two together. So we measure. One-layer networks train on 60 % of the rows.
# For each other row we form the interval $g(x) \pm z\,s(x)$, where
# $s(x)^2 = \sum_i (\partial g/\partial x_i)^2 \sigma_i^2$ and $z$ is the normal quantile.
#
# We compare four allocations of the same ε. The random one multiplies each input's spread by a
# log-normal factor.

# %%
designs, missing = design.available(datasets, effort)
fits = coverage.networks(designs, repeats, seed)
curves = coverage.trade_off(fits, wanted, seed)

# %% tags=["remove-input"]
page.say(*missing, box="warning")
means = (
    curves.groupby(["dataset", "allocation", "epsilon", "chosen"], sort=False)[
        ["coverage", "specificity"]
    ]
    .mean()
    .reset_index()
)
scanned = means.query("not chosen")
page.figure(
    "budget",
    charts.curves(
        scanned,
        ("epsilon", "budget ε"),
        ("coverage", "coverage"),
        "allocation",
        "dataset",
        marks=[wanted],
    ),
    means,
    "Mean coverage over the splits. At a given ε, the narrowest granules cover least, "
    "and the optimal ones are the narrowest by design.",
)
page.figure(
    "specificity",
    charts.curves(
        scanned.assign(vagueness=1 - scanned["specificity"]),
        ("vagueness", "1 − specificity: the width over the target's range"),
        ("coverage", "coverage"),
        "allocation",
        "dataset",
        marks=[wanted],
        log="x",
    ),
    means,
    "The same curves against specificity; up and to the left is better. Where the four coincide, "
    "the allocation changes how much ε a width costs, but not what that width covers.",
)

# %% [markdown]
# ## Choosing ε for a wanted coverage
#
# Multiplying every σ by $c$ multiplies $s(x)$ by $c$, adds $n \ln c$ to ε, and keeps the allocation
# optimal. So one number is left to choose, and split-conformal prediction {cite:p}`lei2018` chooses it.
#
# Score $m$ unseen rows by $|y - g(x)|/s(x)$, and let $q$ be the $k$-th smallest score, with
# $k = \lceil (m+1)\,p \rceil$. A new row's score is equally likely to take any of the $m + 1$
# ranks, so it is at most $q$ with probability $k/(m+1) \ge p$. Taking $c = q/z$ gives intervals
# with that coverage. We can check the argument exactly, by trying every order of six scores:

# %%
orders = list(permutations(range(6)))
covered = sum(
    new <= conformal_quantile(np.array(seen), 0.8) for *seen, new in orders
)
assert Fraction(int(covered), len(orders)) == Fraction(5, 6)  # k = ⌈6 × 0.8⌉ = 5

# %% [markdown]
# In the package this is `GranularModel.calibrate`. Half of the unseen rows calibrate it and half
# test it. The plain baseline is one width for every row, calibrated in the same way.

# %%
found = coverage.calibrated(fits, wanted)

# %% tags=["remove-input"]
at_thesis = means.query("chosen and allocation == 'optimal'").set_index("dataset")
groups = found.groupby("dataset", sort=False)
table = groups.agg(
    **{
        "calibrated ε": ("epsilon", "median"),
        "coverage": ("coverage", "mean"),
        "its standard error": ("coverage", "sem"),
        "constant's coverage": ("constant_coverage", "mean"),
        "width / constant's": ("width_ratio", "median"),
    }
)
table.insert(0, "coverage at the thesis's ε", at_thesis["coverage"])
table = table.rename(style.name).rename_axis("data set")
page.table(
    "calibrated",
    table,
    f"Held-out coverage, averaged over {repeats} splits, and median widths.",
    {"its standard error": ".3f"},
)
page.data("splits", found)
before, ratio = table["coverage at the thesis's ε"], table["width / constant's"]
page.results(
    nominal=percent(wanted),
    least=percent(before.min()),
    least_set=before.idxmin(),
    most=percent(before.max()),
    most_set=before.idxmax(),
    calibrated_least=percent(table["coverage"].min()),
    calibrated_most=percent(table["coverage"].max()),
    narrower=int((ratio < 0.95).sum()),
    sets=len(ratio),
    wider_count=int((ratio > 1.05).sum()),
    wider=listed(ratio.index[ratio > 1.05]),
)

# %% [markdown]
# ## The answer
#
# Coverage can be had, but ε must be calibrated for it. Granular intervals are more than 5 %
# narrower than constant ones on {result}`narrower` of the {result}`sets` sets. The plain constant wins
# by that margin on {result}`wider_count` ({result}`wider`). Granules can help only where the network errs most at the places where it is steepest.
#
# A calibrated ε can lie beyond the point where the first-order variance fails, which each data set's
# chapter gives. The intervals keep their coverage all the same, but they then describe the tangent
# plane and not the network's true output granule.
