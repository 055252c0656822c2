# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 2, effort: 0.02, draws: 20}
#     after: [auto_mpg, boston, bodyfat, servo, engine, mackey_glass]
# ---

# %% [markdown]
# # Granular weights: how many bits does each need?
#
# The thesis (Akhoundi, 2014) shares uncertainty among a network's *inputs*, and leaves open what
# happens if the *weights* are uncertain instead. They often are: a small chip stores each weight in
# a few bits, and rounding is an error like any other.

# %% tags=["hide-input"]
import numpy as np
import pandas as pd
import sympy as sp

import gran
from gran.granularity.sensitivity import mean_squares
from gran.networks import perceptron
from gran.parameters import Count, Counts, Draws, Names, Positive, Seed
from gran.report import page, style
from gran.studies.seeds import stream
from gran.studies.symbolic import proved
from gran.studies.thesis import settings
from gran.studies.thesis.fits import fit_networks
from gran.text import number, per_cent

# %% tags=["parameters"]
datasets: Names = [
    "auto_mpg",
    "boston",
    "bodyfat",
    "servo",
    "engine",
    "mackey_glass",
]  # each with the settings of its chapter, if it has one
bits: Counts = [4, 6, 8, 10, 12]  # mean bits a weight
repeats: Count = 10  # networks for each set
draws: Draws = 300  # noisy copies of each network
effort: Positive = 1.0  # multiplies the most epochs
seed: Seed = 0  # seeds splits, starts and noise

# %% [markdown]
# ## The same formula
#
# Nothing in [the derivation](derivation.py) needs the noisy quantities to be inputs. Give weight
# $w_k$ of the network $g$ an error of standard deviation $\sigma_k$, and let $a_k$ be the mean of
# $(\partial g/\partial w_k)^2$ over the rows. To first order, the output variance is again
#
# $$ I = \sum_k a_k\sigma_k^2 , $$
#
# and [(3.31)](derivation.py#eq-3-31) minimises it for a given $\sum_k \ln\sigma_k$. We try this on
# one-layer perceptrons for [real data sets](../../book/granularity/real.md). A layer's *span* is
# the range that holds its weights, twice the largest in magnitude.

# %%
if max(bits) > 32:
    raise gran.InputError(
        "bits cannot exceed 32, the most that one weight is given"
    )
bits = list(dict.fromkeys(bits))
experiments, missing = settings.experiments(datasets, effort)
page.say(*missing, box="warning")
one_layer = [experiment.only("mlp1") for experiment in experiments]
fits = fit_networks(*one_layer, repeats=repeats, seed=seed)


def scaled(fit, rows):
    """The inputs as the weights see them, in [−1, 1]."""
    return fit.model.x_scaling_.apply(fit.inputs(rows))


def weight_sensitivity(fit):
    """Each weight's a, and the span of its layer."""
    w, sizes = fit.model.weights_, fit.model.sizes_
    a = mean_squares(perceptron.weight_jacobian(w, sizes, scaled(fit, fit.train)))
    spans = [
        np.full(W.size, 2 * abs(W).max()) for W in perceptron.layers(w, sizes)
    ]
    return a, np.concatenate(spans)


# %% [markdown]
# We check $I$ by really adding noise, with σ whose geometric mean is 0.001. A unit that is stuck at
# the flat end of its $\tanh$ has weights that hardly matter, and those would take the whole budget.
# So no σ may exceed a hundredth of its span.


# %%
def noise_check(fit, typical=1e-3):
    w, sizes = fit.model.weights_, fit.model.sizes_
    a, spans = weight_sensitivity(fit)
    best = gran.allocate(a, len(w) * np.log(typical), upper=spans / 100)
    noise = stream(seed, *fit.key.values()).normal(size=(draws, len(w)))
    X = scaled(fit, fit.train)
    outputs = [perceptron.predict(w + best.sigma * z, sizes, X) for z in noise]
    return fit.key | {
        "weights": len(w),
        "ratio": np.var(outputs, axis=0, ddof=1).mean() / best.variance,
        "gain": typical**2 * a.sum() / best.variance,
    }


checked = pd.DataFrame([noise_check(fit) for fit in fits])

# %% tags=["hide-input"]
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
    f"Medians and ranges over the networks, with {draws} draws for each.",
)
sampled = table["sampled variance / I"]
page.finding(
    "The formula carries over to weights. On no data set is the median sampled "
    f"variance more than {per_cent(abs(sampled - 1).max())} from I.",
    holds=abs(sampled - 1).max() <= 0.1,
)

# %% [markdown]
# ## From σ to bits
#
# Storing a weight in $b$ bits divides its span $R$ into $2^b$ steps. The rounding error is about
# uniform over one step, so its variance is
#
# $$ \sigma^2 = \frac{1}{12}\Bigl(\frac{R}{2^b}\Bigr)^2 . $$

# %%
R, b, e = sp.symbols("R b e", positive=True)
step = R / 2**b
variance = sp.integrate(e**2 / step, (e, -step / 2, step / 2))
proved(variance, R**2 / (12 * 2 ** (2 * b)))

# %% [markdown]
# Each further bit halves σ and lowers $\ln\sigma$ by $\ln 2$, so the thesis's budget is a total
# number of bits.
#
# Bits come whole, so we hand them out one at a time. Each quarters a weight's term of $I$, so later
# bits are worth ever less, and always serving the largest term is exactly optimal. If two terms are
# 32 and 1, three bits all go to the first and leave $0.5 + 1$. Sharing them two and one would leave
# $2 + 0.25$.


# %%
def allocate_bits(a, spans, total, most=32):
    """Whole bits, `total` in all, that minimise Σ a (span / 2^bits)²."""
    worth = (a * spans**2)[:, None] * 4.0 ** -np.arange(most)  # weights × bits
    taken = np.argsort(-worth, axis=None, kind="stable")[:total]
    return np.bincount(taken // most, minlength=len(a))


def round_to_bits(w, spans, bits):
    """Move each weight to the middle of one of 2^bits equal cells of its span."""
    cells = 2.0**bits
    cell = np.clip(np.floor((w / spans + 0.5) * cells), 0, cells - 1)
    return ((cell + 0.5) / cells - 0.5) * spans


# %% [markdown]
# Rounding is not really random, so we round the networks and measure the change on their test rows.
# The baseline shares the same total equally. One more bit for every weight would divide the squared
# error by 4, so dividing it by $f$ is worth $\log_4 f$ bits a weight.

# %%
found = []
for fit in fits:
    w, sizes = fit.model.weights_, fit.model.sizes_
    a, spans = weight_sensitivity(fit)
    X = scaled(fit, fit.test)
    exact = perceptron.predict(w, sizes, X)
    variance = fit.model.y_scaling_.apply(fit.target(fit.train)).var()
    for mean in bits:
        ways = {
            "equal": mean,
            "allocated": allocate_bits(a, spans, mean * len(w)),
        }
        for way, each in ways.items():
            output = perceptron.predict(round_to_bits(w, spans, each), sizes, X)
            error = np.mean((output - exact) ** 2) / variance
            found.append(fit.key | {"bits": mean, "way": way, "error": error})
rounded = pd.DataFrame(found)

errors = rounded.pivot(
    index=["dataset", "bits", "repeat"], columns="way", values="error"
)
log_gain = np.log(errors["equal"] / errors["allocated"])
gain = np.exp(log_gain.groupby(["dataset", "bits"]).mean()).unstack()
middle = gain[sorted(bits)[len(bits) // 2]]
saved = np.log(middle.median()) / np.log(4)  # a bit is worth a factor of 4

# %% tags=["hide-input"]
by_case = rounded.groupby(["dataset", "way", "bits"], sort=False)["error"]
typical = by_case.agg(lambda errors: np.exp(np.log(errors).mean()))
alt = "The error from rounding against the bits, shared equally or allocated"
figure, (axes,) = style.panels(alt, 1, 1, 3.6)
for way, look in (("equal", "o-"), ("allocated", "s--")):
    colour = style.INK if way == "equal" else style.ORANGE
    by_set = typical.xs(way, level="way").unstack("dataset").sort_index()
    axes.plot(by_set, color=colour, linewidth=0.7, alpha=0.35)
    overall = np.exp(np.log(by_set).mean(axis=1))
    axes.plot(overall, look, color=colour, linewidth=2.2, label=way)
axes.set(
    xlabel="mean bits a weight",
    ylabel="squared change / target's variance",
    xticks=bits,
)
style.log_axis(axes, "y")
style.legend(figure, axes)
page.figure(
    "rounding",
    figure,
    rounded,
    "The change in the output on test rows, as a geometric mean for each data set "
    "(thin) and for all (thick). The horizontal gap between the thick lines is the "
    "number of bits saved for each weight.",
)
table = gain.loc[rounded["dataset"].unique()].rename(style.name)
page.table(
    "gain",
    table.rename(columns="{} bits".format).rename_axis("data set"),
    "Error with equal bits over error with allocated bits: geometric means "
    "over the networks.",
)
page.finding(
    f"Allocating the bits pays on every data set. At {middle.name} bits a weight, "
    "it divides the median set's squared error from rounding by "
    f"{number(middle.median(), 2)}, which is worth {number(saved, 2)} bits a weight.",
    holds=saved > 0 and (gain.median(axis=1) > 1).all(),
)
page.results(
    "{:.1f}".format, saved=(saved, "Bits saved for each weight, median set")
)
page.results(
    rounding_error_ratio=(
        middle.median(),
        "Rounding error, equal over allocated",
    ),
    gain_over_equal_sigma=(
        checked["gain"].median(),
        "Gain over equal σ (factor)",
    ),
    sampled_over_predicted_variance=(sampled.median(), "Sampled variance over I"),
)

# %% [markdown]
# We have not counted the bits that say how long each weight is, which is fair for a circuit with
# fixed word lengths. In a file, eight lengths would cost three bits a weight, and only a gain
# above $4^3 = 64$ in the table would pay for that.

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
