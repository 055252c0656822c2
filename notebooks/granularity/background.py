# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
# ---

# %% [markdown]
# # Networks and granules
#
# The thesis (Akhoundi, 2014) asks how much error each input of a neural network may have. Before we
# can answer, we need to know which networks it uses, and what it means by making them *granular*.
# This chapter covers both, following the thesis's chapter 2 and section 3.1.

# %% tags=["hide-input"]
import numpy as np
import pandas as pd

import gran
from gran.parameters import Seed
from gran.report import diagrams, page
from gran.text import number, percent

# %% tags=["parameters"]
seed: Seed = 0  # seeds the example at the end

# %% [markdown]
# ## Multilayer perceptrons
#
# A *multilayer perceptron* is made of simple *units*, arranged in layers. Each unit takes a
# weighted sum of the values $z_i$ in the layer before it, adds a constant called its bias, and
# squashes the result into the range from −1 to 1:
#
# $$ \text{output of a unit} = \tanh\Bigl(b + \sum_i w_i z_i\Bigr). $$
#
# The last unit leaves out the $\tanh$, so that the network can give any number. The layers between
# the inputs and that unit are called *hidden*. With enough units, one hidden layer can approach any
# continuous function on a bounded region (Cybenko, 1989), and a second layer often gets there with
# fewer. The thesis tries both, and we call them the one-layer and the two-layer perceptron.

# %% tags=["hide-input"]
inputs = {"inputs": ["$x_1$", "$x_2$", "…", "$x_n$"]}
tanh = ["tanh", "tanh", "tanh", "…", "tanh"]
output = {"output": ["$y$"]}
page.figure(
    "thesis-fig-2-1",
    diagrams.network(
        "A perceptron: inputs, two fully connected tanh layers, and one output",
        inputs
        | {"first hidden layer": tanh, "second hidden layer": tanh}
        | output,
    ),
    None,
    "Signals run from left to right, and every line carries a weight.",
)

# %% [markdown]
# ## Training by Levenberg-Marquardt
#
# Training looks for the weights $w$ that make the sum of squared errors least. Let $r$ list the
# network's errors on the training rows, and let the Jacobian $J$ hold their derivatives with
# respect to the weights. The Levenberg-Marquardt method takes the step
#
# $$ w \leftarrow w - (J^\top J + \mu\,\mathbb{1})^{-1} J^\top r . $$
#
# Here $\mathbb{1}$ is the identity matrix, and μ is called the *damping*. With μ at zero, this
# would reach the minimum at once if the errors were linear in the weights. With a large μ it is a
# short step downhill. The method lowers μ after a step that helps, and raises it after one that
# does not. One accepted step is an *epoch*. The weights begin at random values, and another *random
# start* may end at another minimum.
#
# ## Radial basis function (RBF) networks
#
# The thesis's third network is built differently. Each unit of a *radial basis function* network
# has a centre $c$, and responds to the input's distance from it with a bell curve:
#
# $$ \phi(x) = 2^{-\|x - c\|^2/\text{spread}^2} . $$
#
# The *spread* sets the width of the bell. At that distance from the centre, the response has fallen
# to a half.

# %% tags=["hide-input"]
bells = [r"$\phi_1$", r"$\phi_2$", r"$\phi_3$", "…", r"$\phi_h$"]
page.figure(
    "thesis-fig-2-2",
    diagrams.network(
        "A radial basis network: inputs, one layer of Gaussian units, and one "
        "output",
        inputs | {"distance to a centre, then a bell": bells} | output,
    ),
    None,
    "An RBF network has one hidden layer of bells, and its output is a weighted "
    "sum of them.",
)

# %% [markdown]
# Once the centres are set, the weights follow from linear least squares. We pick the centres among
# the training rows, each time taking the one that lowers the error most (Chen, Cowan and Grant,
# 1991).
#
# The two kinds of unit differ in reach. A tanh unit divides the whole input space along a plane. A
# bell fades within a few spreads of its centre, so an RBF network tends to need more units, and it
# knows little where data is thin. Its distances also mix quantities as unlike as pounds and
# seconds, which will matter on real data.
#
# ## Information granules
#
# An *information granule* is a set of values that we choose not to tell apart (Pedrycz, 2013).
# "Between 19 and 21 degrees" is one. It can be an interval, a fuzzy set or, as in the thesis, a
# random variable: the input $x_i$ becomes a random $X_i$, with the mean $x_i$ and the standard
# deviation $\sigma_i$. A narrow granule is called *specific*. (In this literature, "high
# granularity" also means narrow granules. We avoid the phrase and speak of σ.)
#
# If the inputs are granules, so is the output, and the model then admits that it is not exact. That
# helps when a model is borrowed from a related problem, or when the process drifts, since widening
# the granules is cheaper than fitting again.
#
# Either the inputs or the weights can be granular, which gives four kinds of network.
#
# | | numeric weights | granular weights |
# |:--|:--|:--|
# | **numeric inputs** | an ordinary network | [Part III](weights.py); Song and Pedrycz (2013) |
# | **granular inputs** | **the thesis** | both at once |
#
# A granular network can be trained as such from the start, or made from an ordinary one that is
# already trained. The thesis takes the second road, as do Song and Pedrycz (2013), whose work is
# closest to it. They turn weights into intervals, and search for widths with which the output's
# interval most often contains the target. The thesis turns inputs into random variables, aims at a
# narrow output, and needs no search.
#
# ## Ways to share the uncertainty
#
# Suppose that the total uncertainty of the inputs is given. The thesis calls a way of sharing it
# out a *protocol*, and sorts them as follows.
#
# - A **random** allocation is the baseline that any method should beat.
# - A **uniform** allocation gives every input the same σ (the word has nothing to do with the
#   uniform distribution). A **non-uniform** one lets them differ, and so has something to optimise.
# - **Symmetric** granules, such as normal, uniform or Laplace ones, have only a width to choose.
#   **Asymmetric** ones also have a skew.
#
# The thesis's own protocol is non-uniform and symmetric. Equal σ make little sense for inputs in
# different units, so we add a fairer baseline, in which each σ is in proportion to that input's
# standard deviation in the data.
#
# ## Two aims: a narrow output, and one that is right
#
# An output granule is judged in two ways. Its **specificity** is how narrow it is, and its
# **coverage** is how often it contains the true target. The two should pull against each other,
# since a wider interval is more often right.
#
# We try that on a small example. We fit a network to half of some noisy rows, and give its inputs
# more and more total uncertainty, $\varepsilon = \sum_i \ln\sigma_i$. On the other half, we measure
# the interval that holds the central 90 % of each output granule. Do not expect it to contain 90 %
# of the targets. The interval knows only of the noise that we put on the inputs, while the targets
# have noise of their own, and the network has its errors.

# %%
rng = np.random.default_rng(seed)
X = rng.uniform(-1, 1, (600, 2))
y = 4 * X[:, 0] + X[:, 1] + rng.normal(0, 0.3, 600)
network = gran.LMRegressor((3,), random_state=seed).fit(X[:300], y[:300])
a = gran.sensitivity(network, X[:300])

rows = []
for epsilon in (-8, -6, -4, -2):
    granular = gran.GranularModel(network, gran.allocate(a, epsilon).sigma)
    lower, upper = granular.predict_interval(X[300:], 0.9, n_samples=500)
    covered = (lower <= y[300:]) & (y[300:] <= upper)
    rows.append((epsilon, np.mean(upper - lower), np.mean(covered)))

# %% tags=["hide-input"]
trade = pd.DataFrame(
    rows, columns=["total uncertainty ε", "mean width", "coverage"]
)
width, coverage = trade["mean width"], trade["coverage"]
page.table("trade", trade, "The output's intervals on unseen rows.")
page.finding(
    "The two aims do pull against each other. As ε rises, the coverage goes from "
    f"{percent(coverage.iloc[0])} to {percent(coverage.iloc[-1])}, but the "
    f"intervals grow {number(width.iloc[-1] / width.iloc[0], 2)} times as wide.",
    holds=width.is_monotonic_increasing and coverage.is_monotonic_increasing,
)
page.results(
    width_at_lowest_epsilon=(width.iloc[0], "Mean width at the lowest ε"),
    coverage_at_lowest_epsilon=(coverage.iloc[0], "Coverage at the lowest ε"),
    width_at_highest_epsilon=(width.iloc[-1], "Mean width at the highest ε"),
    coverage_at_highest_epsilon=(coverage.iloc[-1], "Coverage at the highest ε"),
)

# %% [markdown]
# The thesis fixes ε and makes the output as specific as it can, and [the next
# chapter](derivation.py) derives how. It leaves coverage as an open question, which we [take
# up](coverage.py) in Part III.

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
# - Chen, S., Cowan, C. F. N. and Grant, P. M. (1991). *Orthogonal Least Squares Learning Algorithm
#   for Radial Basis Function Networks*. IEEE Transactions on Neural Networks 2(2), 302–309.
# - Cybenko, G. (1989). *Approximation by Superpositions of a Sigmoidal Function*. Mathematics of
#   Control, Signals and Systems 2.
# - Pedrycz, W. (2013). *Granular Computing: Analysis and Design of Intelligent Systems*. CRC Press.
# - Song, M. and Pedrycz, W. (2013). *Granular Neural Networks: Concepts and Development Schemes*.
#   IEEE Transactions on Neural Networks and Learning Systems 24(4), 542–553.
