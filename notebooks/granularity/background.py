# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
# ---

# %% [markdown]
# # Networks and granules
#
# Which networks does the thesis (Akhoundi, 2014) use, and what does it mean by making them
# *granular*? We follow its chapter 2 and section 3.1.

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
# respect to the weights. The Levenberg-Marquardt method (Levenberg, 1944; Marquardt, 1963) takes
# the step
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
# In the thesis's third network, a *radial basis function* network, each unit has a centre $c$, and
# responds to the input's distance from it with a bell curve:
#
# $$ \phi(x) = 2^{-\|x - c\|^2/\text{spread}^2} . $$
#
# The *spread* is the distance from the centre at which the response has fallen to a half.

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
# A tanh unit divides the whole input space along a plane, but a bell fades within a few spreads of
# its centre. So an RBF network tends to need more units, and it knows little where data is thin.
# Its distances also mix quantities as unlike as pounds and seconds, which will matter on real data.
#
# ## Information granules
#
# An *information granule* is a set of values that we choose not to tell apart (Pedrycz, 2013).
# "Between 19 and 21 degrees" is one. It can be an interval, a fuzzy set or, as in the thesis, a
# random variable: the input $x_i$ becomes a random $X_i$, with the mean $x_i$ and the standard
# deviation $\sigma_i$. A narrow granule is called *specific*, or of high granularity.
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
# The thesis makes its granular network from an ordinary one that is already trained, as do Song and
# Pedrycz (2013). They turn weights into intervals, and search for widths with which the output's
# interval most often contains the target. The thesis aims at a narrow output instead, and needs no
# search.
#
# ## Ways to share the uncertainty
#
# The thesis calls a way of sharing out the total uncertainty a *protocol*. A *random* one is the
# baseline that any method should beat, and a *uniform* one gives every input the same σ. Its own
# lets the σ differ, and uses symmetric granules, which have only a width to choose and no skew.
#
# Equal σ make little sense for inputs in different units, so we add a fairer baseline, in which
# each σ is in proportion to that input's standard deviation in the data.
#
# ## Two aims: a narrow output, and one that is right
#
# An output granule's **specificity** is how narrow it is, and its **coverage** is how often it
# contains the true target.
#
# To see how they are related, we fit a network to half of some noisy rows, and give its inputs more
# and more total uncertainty, $\varepsilon = \sum_i \ln\sigma_i$. On the other half, we measure the
# interval that holds the central 90 % of each output granule. Do not expect it to contain 90 % of
# the targets. The interval knows only of the noise that we put on the inputs, while the targets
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
    "The two aims pull against each other. As ε rises, the coverage goes from "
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
# ## Exercises
#
# **1. By hand.** Fit $g(x) = wx$ to the single row $x = 2$, $y = 6$, from $w = 0$ with $\mu = 1$.
# What share of the error does one Levenberg-Marquardt step remove? What if $x$ is given in a larger
# unit, as 0.02?

# %% tags=["solution"]
removed = []
for jacobian in (2, 0.02):
    stepped = 0 - jacobian * (0 - 6) / (jacobian**2 + 1)
    removed.append(stepped * jacobian / 6)
assert np.allclose(removed, [0.8, 0.0004], rtol=0.01)
page.say(
    "Here J = x, so the step removes the share x²/(x² + μ). That is 80 % in the "
    "first unit and 0.04 % in the second. One damping cannot suit inputs of unlike "
    "sizes, which is one reason to scale them before training."
)

# %% [markdown]
# **2. Change a cell.** The example's targets are $4x_1 + x_2$ plus noise of standard deviation 0.3.
# If the network were perfect, which ε would give a coverage of 90 %? Put your answer into the loop.

# %% tags=["solution"]
draw = np.random.default_rng(0)
points = draw.uniform(-1, 1, (1000, 2))
targets = points @ [4, 1] + draw.normal(0, 0.3, 1000)
matched = gran.allocate([16, 1], epsilon=np.log(0.3**2 / 8))
perfect = gran.GranularModel(lambda X: X @ [4, 1], matched.sigma)
below, above = perfect.predict_interval(points, 0.9, n_samples=500)
assert abs(np.mean((below <= targets) & (targets <= above)) - 0.9) < 0.05
page.say(
    "The granule must be as wide as the noise, so its variance must be 0.09. The "
    "best pair gives the variance 8 at ε = 0, and 8 exp(ε) in general. Hence "
    "ε = ln(0.09/8) ≈ −4.5: asking for a coverage fixes the budget."
)

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
# - Chen, S., Cowan, C. F. N. and Grant, P. M. (1991). *Orthogonal Least Squares Learning Algorithm
#   for Radial Basis Function Networks*. IEEE Transactions on Neural Networks 2(2), 302–309.
# - Cybenko, G. (1989). *Approximation by Superpositions of a Sigmoidal Function*. Mathematics of
#   Control, Signals and Systems 2.
# - Levenberg, K. (1944). *A Method for the Solution of Certain Non-Linear Problems in Least
#   Squares*. Quarterly of Applied Mathematics 2(2), 164–168.
# - Marquardt, D. W. (1963). *An Algorithm for Least-Squares Estimation of Nonlinear Parameters*.
#   Journal of the Society for Industrial and Applied Mathematics 11(2), 431–441.
# - Pedrycz, W. (2013). *Granular Computing: Analysis and Design of Intelligent Systems*. CRC Press.
# - Song, M. and Pedrycz, W. (2013). *Granular Neural Networks: Concepts and Development Schemes*.
#   IEEE Transactions on Neural Networks and Learning Systems 24(4), 542–553.
