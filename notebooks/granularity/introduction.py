# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
# ---

# %% [markdown]
# # How precise must each input be?
#
# A neural network turns numbers into a number. Its inputs, though, are measurements, and every
# measurement has an error. Precision costs money, so it pays to know where it is needed.
#
# Part I reruns a master's thesis (Akhoundi, 2014) that turns this question into an optimisation.
# Give the error in input $i$ a standard deviation $\sigma_i$, fix the total uncertainty, and share
# that total among the inputs so that the output varies least. Such a share is called an
# *allocation*, and we write σ\* for the best one.
#
# The code calls `gran`, a small package that comes with this book and holds the networks and the
# formula.

# %% tags=["hide-input"]
import numpy as np
import pandas as pd

import gran
from gran.parameters import Count, Seed
from gran.report import page, style
from gran.text import number

# %% tags=["parameters"]
epsilon: float = -5.0  # the total uncertainty, ln σ₁ + ln σ₂
draws: Count = 20000  # noisy copies of each input
seed: Seed = 0  # seeds the sample, the network and the noise

# %% [markdown]
# ## A case to check by hand
#
# Take $y = 4x_1 + x_2$. An error in $x_1$ reaches the output four times as large, and the variances
# of independent errors add. So the output has the variance
#
# $$ I = 16\,\sigma_1^2 + \sigma_2^2 . $$
#
# We would like both σ to be zero, but we have a budget. Suppose that we can afford any pair with
# $\sigma_1\sigma_2 = 1$, so that halving one error means doubling the other. The thesis writes the
# budget with logarithms, as $\ln\sigma_1 + \ln\sigma_2 = \varepsilon$, and here $\varepsilon = 0$.
# A lower ε asks for more precision overall.
#
# Equal errors, $\sigma_1 = \sigma_2 = 1$, give $I = 17$. The pair $\sigma_1 = 1/2$, $\sigma_2 = 2$
# costs the same and gives only $4 + 4 = 8$. Can any pair do better? Let us walk along the budget.
# We step through $\sigma_1$ by equal factors and draw it on a logarithmic axis, on which halving
# and doubling are equally long.

# %%
slope = 4  # of the first input; the second has the slope 1
walk = pd.DataFrame({"sigma1": 2 ** np.linspace(-2.5, 1.5, 81)})
walk["sigma2"] = 1 / walk["sigma1"]
walk["from x1"] = (slope * walk["sigma1"]) ** 2
walk["from x2"] = walk["sigma2"] ** 2
walk["output variance"] = walk["from x1"] + walk["from x2"]

# %% tags=["hide-input"]
alt = "The output's variance along the budget, and each input's part of it"
figure, (axes,) = style.panels(alt, 1, 1, 3)
for k, column in enumerate(["output variance", "from x1", "from x2"]):
    look = {"color": (style.INK, style.RED, style.BLUE)[k], "ls": style.DASHES[k]}
    axes.plot(walk["sigma1"], walk[column], label=column, **look)
lowest = walk.loc[walk["output variance"].idxmin()]
axes.plot(lowest["sigma1"], lowest["output variance"], "o", color=style.INK)
axes.set(
    xlabel="σ₁ (σ₂ moves the opposite way)",
    ylabel="variance",
    ylim=(0, 4 * lowest["output variance"]),
)
style.log_axis(axes)
axes.set_xticks([0.25, 0.5, 1, 2])
style.legend(figure, axes)
page.figure(
    "budget",
    figure,
    walk,
    "The output's variance along the budget $\\sigma_1\\sigma_2 = 1$. Watch where "
    "the two broken curves are when their sum is least.",
    play={"figure": "budget", "slope": slope, "epsilon": 0},
)

# %% [markdown]
# The sum is least exactly where the two curves cross. At the best pair *both inputs add the same
# variance*, so the steeper input gets the smaller σ. That is the whole method, and [the
# derivation](derivation.py) proves it for any number of inputs. The function `gran.allocate`
# applies it to the squared slopes, here 16 and 1.

# %%
print(gran.allocate([slope**2, 1], epsilon=0))

# %% [markdown]
# ## The same through a network
#
# Usually we have no formula, only rows of data. So we fit a network to them and take the slopes
# from it. For a curved function the squared slope along input $i$ differs from place to place, so
# we average it over the rows and call the result $a_i$.
#
# To have an answer to compare with, we make the rows from a curved function that we know,
#
# $$ y = 4x_1 + \sin 2x_1 + x_2, \qquad -1 \le x_1, x_2 \le 1 . $$
#
# Its slope along $x_1$ is $4 + 2\cos 2x_1$, whose square averages about 25, and its slope along
# $x_2$ is 1. The network sees only the rows. We hope that it finds $a \approx (25, 1)$, and so
# gives the second input five times the σ of the first.

# %%
rng = np.random.default_rng(seed)
X = rng.uniform(-1, 1, (300, 2))
y = 4 * X[:, 0] + np.sin(2 * X[:, 0]) + X[:, 1]

network = gran.LMRegressor((5,), random_state=seed).fit(X, y)
a = gran.sensitivity(network, X)
best = gran.allocate(a, epsilon)
print(f"a = {a.round(2)}, σ* = {best.sigma.round(3)}")

# %% [markdown]
# Has the allocation done what we wanted? To see, we replace one input row, the origin, by a cloud
# of noisy copies. The thesis calls such a cloud a *granule*. We pass it through the network once
# with equal σ and once with σ\*, and compare what comes out. The slope along $x_1$ is 6 at the
# origin, which is steeper than its average, so the optimal share should help a little more here
# than it does over all rows.

# %%
equal = np.exp([epsilon / 2, epsilon / 2])
noise = rng.normal(size=(draws, 2))
clouds = []
for name, sigma in {"equal σ": equal, "optimal σ": best.sigma}.items():
    cloud = pd.DataFrame(sigma * noise, columns=["x1", "x2"])
    clouds.append(
        cloud.assign(output=network.predict(cloud.to_numpy()), allocation=name)
    )
clouds = pd.concat(clouds)
gain = a @ equal**2 / best.variance  # by the slopes, over all rows
outputs = clouds.groupby("allocation")["output"]
# Too few draws, or an ε that is lost in rounding, leave nothing to measure.
variances = outputs.var().where(outputs.nunique() >= 10)
sharper = variances["equal σ"] / variances["optimal σ"]  # at this one row

# %% tags=["hide-input"]
reach = 4 * best.sigma.max()
grid = np.meshgrid(*[np.linspace(-reach, reach, 40)] * 2)
heights = network.predict(np.dstack(grid).reshape(-1, 2)).reshape(40, 40)
alt = "Two clouds of inputs on a network's contour lines, and their outputs"
figure, (left, right) = style.panels(alt, 1, 2, 3.3)
left.contour(*grid, heights, levels=14, colors=style.PALE, linewidths=0.8)
bins = np.histogram_bin_edges(clouds["output"], 60)
for k, (name, cloud) in enumerate(clouds.groupby("allocation", sort=False)):
    look = {"color": style.SERIES[k], "label": name}
    left.scatter("x1", "x2", 4, data=cloud[:700], alpha=0.5, lw=0, **look)
    right.hist(
        cloud["output"], bins, density=True, histtype="step", lw=1.6, **look
    )
left.set(xlabel="x1", ylabel="x2", title="what goes in", aspect="equal")
right.set(xlabel="the network's output", ylabel="density", title="what comes out")
style.legend(figure, right)
page.figure(
    "granules",
    figure,
    clouds,
    "Two input granules of equal area. The grey contour lines join points with "
    "the same output, so only movement across them does harm.",
)
page.finding(
    "The optimal granule is narrow across the contours, so its output is sharper. "
    "Going by the slopes, and with no more precision overall, it lowers the "
    f"output's variance by a factor of {number(gain)}. At this one row it does "
    f"even better, with a factor of {number(sharper)}.",
    holds=sharper > gain,
)
page.results(
    gain_over_equal_sigma=(gain, "Gain over equal σ, by the slopes (factor)"),
    gain_in_the_clouds=(sharper, "Gain over equal σ, at the origin (factor)"),
)

# %% [markdown]
# ## What Part I does
#
# The thesis offers its method as a kind of sensitivity analysis: an input that may have a large σ
# is one that nobody needs to measure well. Its contribution is a formula for σ\*, where earlier
# work had to search for a good allocation.
#
# We follow its order. The next three chapters introduce [the networks and the
# vocabulary](background.py), [derive the formula](derivation.py), and find [the networks'
# slopes](gradients.py). Then come the experiments, first on [five
# functions](../../book/granularity/synthetic.md), where the right answer is known, and then on [six
# real data sets](../../book/granularity/real.md). The last three chapters look more closely, and
# ask: how much of σ\* belongs to the data, and how much to the luck of one network? Equations,
# tables and figures keep the thesis's numbers.

# %% [markdown]
# ## Exercises
#
# **1. By hand.** In $y = 4x_1 + x_2$, measure the first input in a unit four times smaller, so that
# $u = 4x_1$ and $y = u + x_2$. What becomes of the budget $\sigma_1\sigma_2 = 1$, of the best pair,
# and of its advantage over equal σ?

# %% tags=["solution"]
in_new_units = gran.allocate([1, 1], epsilon=np.log(4))
assert np.allclose([*in_new_units.sigma, in_new_units.variance], [2, 2, 8])
page.say(
    "The product of the σ must now be 4, and the best pair is (2, 2), with I = 8. "
    "These are the same errors as before, but now they are equal. So the optimum "
    "does not depend on the units, while its advantage over equal σ does."
)

# %% [markdown]
# **2. Change a cell.** Make the rows from $y = 3x_1^2 + x_2$, whose slope along $x_1$ averages
# zero. Predict $a$, and whether σ\* still gives the sharper output at the origin. Then run it.

# %% tags=["solution"]
points = np.random.default_rng(0).uniform(-1, 1, (300, 2))
trough = gran.LMRegressor((5,), max_iter=50, random_state=0)
trough.fit(points, 3 * points[:, 0] ** 2 + points[:, 1])
squared_slopes = gran.sensitivity(trough, points)
at_origin = trough.gradient(np.zeros((1, 2)))[0] ** 2
under_optimum = at_origin @ gran.allocate(squared_slopes, 0).sigma ** 2
assert np.allclose(squared_slopes, [12, 1], rtol=0.2)
assert np.isclose(under_optimum / at_origin.sum(), np.sqrt(12), rtol=0.2)
page.say(
    "The squared slope 36x₁² averages 12, so a ≈ (12, 1). But at the origin only "
    "x₂ has a slope, and σ* multiplies its variance by √12 ≈ 3.5. The allocation "
    "is best on average over the rows, and can be worse at any one of them."
)

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
