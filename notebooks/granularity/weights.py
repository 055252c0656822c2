# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 2, effort: 0.02, draws: 20}
#     after: [auto_mpg, boston, bodyfat, servo, engine, mackey_glass]
# ---

# %% [markdown]
# # Granular weights
#
# The thesis's other open question is what happens if the weights are granular instead of the
# inputs. The same formula answers it, and the answer has a use: it says how many bits each weight
# deserves. At {result}`bits` bits a weight on average, allocating them divides the squared error
# from rounding by {result}`least` to {result}`most`, depending on the data set.

# %% tags=["hide-input"]
import numpy as np
import sympy as sp

from gran.parameters import Count, Counts, Draws, Names, Positive, Seed
from gran.report import charts, page, style
from gran.studies.symbolic import proved
from gran.studies.thesis import design, weights
from gran.studies.thesis.fits import fit_networks

# %% tags=["parameters"]
# fmt: off
datasets: Names = ["auto_mpg", "boston", "bodyfat", "servo", "engine", "mackey_glass"]  # each with the thesis's settings
bits: Counts = [4, 6, 8, 10, 12]  # mean bits a weight
repeats: Count = 10  # networks for each set
draws: Draws = 300  # noisy copies of each network
effort: Positive = 1.0  # multiplies the most epochs
seed: Seed = 0  # seeds splits, starts and noise
# fmt: on

# %% [markdown]
# ## The same formula
#
# Nothing in the [derivation](#ch-derivation) used the fact that the noisy quantities were inputs. Give
# weight $w_k$ the standard deviation $\sigma_k$, and let $a_k$ be the mean of
# $(\partial g/\partial w_k)^2$ over the rows. Then $I = \sum_k a_k\sigma_k^2$ again, and (3.31)
# minimises it. The derivatives come free: they are the Jacobian that training already uses.
#
# We check $I$ by really adding noise to the one-layer networks of Part I. The σ have a geometric
# mean of 0.001, and none may exceed a hundredth of its layer's span, since a saturated unit's
# weights would otherwise take the whole budget.

# %%
designs, missing = design.available(datasets, effort)
fits = [fit for d in designs for fit in fit_networks(d, repeats, seed, ["mlp1"])]
checked = weights.noise_check(fits, draws, seed)

# %% tags=["remove-input"]
page.say(*missing, box="warning")
table = checked.groupby("dataset", sort=False).agg(
    **{
        "weights": ("weights", "first"),
        "sampled variance / I": ("ratio", "median"),
        "lowest": ("ratio", "min"),
        "highest": ("ratio", "max"),
        "gain over equal σ": ("gain", "median"),
    }
)
page.table(
    "noise",
    table.rename(style.name).rename_axis("data set"),
    f"Medians and ranges over {repeats} networks, {draws} draws each.",
)

# %% [markdown]
# ## From σ to bits
#
# Store a weight from a span $R$ in $b$ bits. The step is $R/2^b$, and the rounding error is about
# uniform over one step. Its variance, and so the link between σ and $b$, is

# %%
R, b, e = sp.symbols("R b e", positive=True)
step = R / 2**b
variance = sp.integrate(e**2 / step, (e, -step / 2, step / 2))
proved(variance, R**2 / (12 * 2 ** (2 * b)), sp.Symbol("sigma") ** 2)

# %% [markdown]
# Each bit lowers $\ln\sigma$ by $\ln 2$, so a budget of entropy *is* a budget of bits. Bits come
# whole, though. One more bit quarters a weight's term of $I$, so later bits are worth ever less, and
# giving each bit in turn to the weight with the largest term is exactly optimal.
#
# Rounding is not really random noise, so we round the networks and measure. The baseline gives
# every weight the same bits. Both use one span for each layer and the same total.

# %%
rounded = weights.rounding(fits, bits)
errors = rounded.pivot(
    index=["dataset", "bits", "repeat"], columns="way", values="error"
)
gain = np.exp(
    np.log(errors["equal"] / errors["allocated"])
    .groupby(["dataset", "bits"])
    .mean()
)

# %% tags=["remove-input"]
page.figure(
    "rounding",
    charts.curves(
        rounded,
        ("bits", "mean bits a weight"),
        ("error", "squared change in output / target's variance"),
        "way",
        "dataset",
        log="y",
    ),
    rounded,
    "Median over the networks, on test rows. The horizontal distance between two lines is the "
    "number of bits saved for each weight.",
)
table = gain.unstack().loc[[d.dataset for d in designs]].rename(style.name)
page.table(
    "gain",
    table.rename(columns="{} bits".format).rename_axis("data set"),
    "Error with equal bits over error with allocated bits: geometric means over the networks.",
)
middle = table[sorted(bits)[len(bits) // 2]]
page.results(
    bits=middle.name,
    least=middle.min(),
    most=middle.max(),
    saved=f"{np.log(middle.median()) / np.log(4):.1f}",
    losses=int((table < 1).sum(axis=None)),
    cases=table.size,
)

# %% [markdown]
# ## The answer
#
# The method carries over. For the median data set the gain is worth {result}`saved` bits a weight.
# Equal bits win in {result}`losses` of the table's {result}`cases` cases.
#
# We do not count the bits that say how long each weight is. That is fair for a circuit whose word
# lengths are fixed when it is made. In a file, that list would cost some three bits a weight.
