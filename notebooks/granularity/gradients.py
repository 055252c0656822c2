# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
# ---

# %% [markdown]
# # The networks' gradients
#
# [The optimal allocation](derivation.py) needs a model's slope along each input. Section 3.4 of the
# thesis (Akhoundi, 2014) gives a formula for each of its [three networks](background.py). We derive
# them by the chain rule, and the computer algebra system SymPy checks each on a small network with
# symbolic weights.

# %% tags=["hide-input"]
import numpy as np
import pandas as pd
import sympy as sp

import gran
from gran.networks import radial
from gran.networks.perceptron import layers
from gran.parameters import Seed
from gran.report import diagrams, page, style
from gran.report.verdicts import weigh
from gran.studies.symbolic import agree, proved
from gran.text import number, percent

# %% tags=["parameters"]
seed: Seed = 0  # seeds the rows and the networks

# %% [markdown]
# ## The activation function
#
# Each hidden unit of a perceptron applies $\tanh$ to a weighted sum $t$, which is called its *net
# input*. The thesis writes $\tanh$ as <a id="eq-3-39"></a>
#
# $$ f(t) = \frac{2}{1 + e^{-2t}} - 1 . \tag{3.39} $$
#
# With $A = e^{-2t}$ we have $dA/dt = -2A$, and so
#
# $$ f'(t) = \frac{4A}{(1 + A)^2} . $$
#
# This is 1 at $t = 0$, and falls towards 0 on either side, where the unit is said to *saturate*.

# %%
t = sp.Symbol("t", real=True)
A = sp.exp(-2 * t)
proved(sp.tanh(t).rewrite(sp.exp), 2 / (1 + A) - 1)
proved((2 / (1 + A) - 1).diff(t), 4 * A / (1 + A) ** 2)

# %% [markdown]
# ## One hidden layer
#
# Let $w_{ij}$ be the weight from input $i$ to hidden unit $j$, and $W_j$ the weight from that unit
# to the output. With $h$ units, and the biases $w_{0j}$ and $W_0$, the network is
# <a id="eq-3-40"></a>
#
# $$
# \begin{aligned}
# t_j &= w_{0j} + \sum_{i=1}^n w_{ij}\,x_i , \\
# g(x) &= W_0 + \sum_{j=1}^h W_j\, f(t_j) .
# \end{aligned} \tag{3.40}
# $$

# %% tags=["hide-input"]
inputs = {"inputs": ["$x_1$", "$x_i$", "…", "$x_n$"]}
output = {"output": ["$g$"]}
page.figure(
    "thesis-fig-3-1",
    diagrams.network(
        "One hidden layer, with weight w from input i to unit j and weight W to "
        "the output",
        inputs | {"tanh units": ["1", "$j$", "…", "$h$"]} | output,
        ["$w_{ij}$", "$W_j$"],
    ),
    None,
    "Input $i$ reaches the output along one path for each hidden unit $j$. "
    "Biases are not drawn.",
)

# %% [markdown]
# A change in $x_i$ moves $t_j$ at the rate $w_{ij}$, which moves the unit at the rate $f'(t_j)$,
# which moves the output at the rate $W_j$. The slope is the product of these three, summed over the
# paths. With $A_j = e^{-2t_j}$, <a id="eq-3-41"></a>
#
# $$ \frac{\partial g}{\partial x_i} = 4 \sum_{j=1}^h W_j\, w_{ij} \frac{A_j}{(1 + A_j)^2} . \tag{3.41} $$
#
# To check it by hand, take a single unit, $g = 3\tanh 2x$, at $x = 0$. There $A = 1$, so
# [(3.41)](#eq-3-41) gives $4 \cdot 3 \cdot 2 / 4 = 6$. That is right, since near zero
# $3\tanh 2x \approx 6x$.
#
# In the code, a layer is a matrix with a row for each unit, and the bias comes last.

# %%
x = sp.Matrix(sp.symbols("x1:3"))
w = sp.Matrix(sp.symarray("w", (2, 3)))
v = sp.Matrix(sp.symarray("v", (2, 3)))
W = sp.Matrix(sp.symarray("W", (1, 3)))


def net(weights, below):
    return weights * below.col_join(sp.ones(1, 1))


def f(ts):
    return ts.applyfunc(lambda t: 2 / (1 + sp.exp(-2 * t)) - 1)


def quarter_slope(t):
    """f′(t) / 4 = A / (1 + A)², with A = exp(−2t)."""
    return sp.exp(-2 * t) / (1 + sp.exp(-2 * t)) ** 2


first = net(w, x)
eq_3_41 = [
    4 * sum(W[j] * w[j, i] * quarter_slope(first[j]) for j in range(2))
    for i in range(2)
]
proved(net(W, f(first)).jacobian(x).T, sp.Matrix(eq_3_41))

# %% [markdown]
# ## Two hidden layers
#
# Now the first layer's units $k$ feed a second layer's units $j$, through the weights $v_{kj}$. The
# layers have $h_1$ and $h_2$ units: <a id="eq-3-42"></a>
#
# $$
# \begin{aligned}
# t_k &= w_{0k} + \sum_{i=1}^n w_{ik}\,x_i , \\
# u_j &= v_{0j} + \sum_{k=1}^{h_1} v_{kj}\, f(t_k) , \\
# g(x) &= W_0 + \sum_{j=1}^{h_2} W_j\, f(u_j) .
# \end{aligned} \tag{3.42}
# $$

# %% tags=["hide-input"]
hidden = {
    "first layer": ["1", "$k$", "…", "$h_1$"],
    "second layer": ["1", "$j$", "…", "$h_2$"],
}
page.figure(
    "thesis-fig-3-2",
    diagrams.network(
        "Two hidden layers, with weights w, v and W along one path to the output",
        inputs | hidden | output,
        ["$w_{ik}$", "$v_{kj}$", "$W_j$"],
    ),
    None,
    "Now there is a path for each pair of units $k$ and $j$.",
)

# %% [markdown]
# Each path now passes three weights and two units. Each unit brings a factor of 4 from $f'$, which
# makes 16. With $A_k = e^{-2t_k}$ and $B_j = e^{-2u_j}$, <a id="eq-3-43"></a>
#
# $$
# \begin{aligned}
# \frac{\partial g}{\partial x_i} = 16 & \sum_{j=1}^{h_2} W_j \frac{B_j}{(1 + B_j)^2} \\
# \times & \sum_{k=1}^{h_1} w_{ik}\, v_{kj} \frac{A_k}{(1 + A_k)^2} .
# \end{aligned} \tag{3.43}
# $$

# %%
second = net(v, f(first))
inner = sp.Matrix(
    2,
    2,
    lambda j, i: sum(
        w[k, i] * v[j, k] * quarter_slope(first[k]) for k in range(2)
    ),
)
eq_3_43 = [
    16 * sum(W[j] * quarter_slope(second[j]) * inner[j, i] for j in range(2))
    for i in range(2)
]
proved(net(W, f(second)).jacobian(x).T, sp.Matrix(eq_3_43))

# %% [markdown]
# ## The RBF network
#
# In a radial basis function (RBF) network, unit $j$ responds to the input's distance from its
# centre $c_j$. The larger its $b_j$, the narrower is its bell: <a id="eq-3-44"></a>
#
# $$ \phi_j = \exp\bigl(-b_j^2\,\|x - c_j\|^2\bigr) . \tag{3.44} $$
#
# The thesis states the width as a *spread*, which we take to be the distance at which $\phi_j$ has
# halved. Setting $\exp(-b_j^2\,\text{spread}^2) = 1/2$ gives $b_j = \sqrt{\ln 2}/\text{spread}$ for
# all units. The network adds up the responses:
# <a id="eq-3-45"></a>
#
# $$ g(x) = W_0 + \sum_{j=1}^h W_j\,\phi_j . \tag{3.45} $$

# %% tags=["hide-input"]
centres = [r"$\mathbf{c}_1$", r"$\mathbf{c}_j$", "…", r"$\mathbf{c}_h$"]
page.figure(
    "thesis-fig-3-3",
    diagrams.network(
        "A radial basis network, with centre coordinate c from input i to unit "
        "j and weight W",
        inputs | {"Gaussian units": centres} | output,
        ["$c_{ij}$", "$W_j$"],
    ),
    None,
    "The first connections hold the coordinates of a centre, not weights.",
)

# %% [markdown]
# Let $c_{ij}$ be coordinate $i$ of centre $j$. The squared distance $\|x - c_j\|^2$ has the
# derivative $2(x_i - c_{ij})$, and an exponential is its own derivative, so <a id="eq-3-46"></a>
#
# $$ \frac{\partial g}{\partial x_i} = -2 \sum_{j=1}^h W_j\,(x_i - c_{ij})\, b_j^2\, \phi_j . \tag{3.46} $$
#
# A unit thus adds no slope at its own centre, where its bell is flat, and next to none far away.

# %%
c = sp.Matrix(sp.symarray("c", (2, 2)))
b = sp.Symbol("b")
phi = [
    sp.exp(-(b**2) * sum((x[i] - c[j, i]) ** 2 for i in range(2)))
    for j in range(2)
]
eq_3_46 = [
    -2 * sum(W[j] * (x[i] - c[j, i]) * b**2 * phi[j] for j in range(2))
    for i in range(2)
]
proved(net(W, sp.Matrix(phi)).jacobian(x).T, sp.Matrix(eq_3_46))

# %% [markdown]
# ### Slopes for training it
#
# The experiments will also train an RBF network's centres and widths, which takes the slopes along
# these *parameters*. We train $\ln b_j$, which keeps the width positive:
#
# $$
# \begin{aligned}
# \partial g/\partial c_{ij} &= 2 W_j\, b_j^2\, \phi_j\,(x_i - c_{ij}), \\
# \partial g/\partial \ln b_j &= -2 W_j\, b_j^2\, \phi_j\, \|x - c_j\|^2, \\
# \partial g/\partial W_j &= \phi_j .
# \end{aligned}
# $$
#
# A very wide unit has $\phi_j$ close to 1 on every row, so the rows differ only in its last digits.
# The package therefore works with $\phi_j - 1$, which can be computed to full precision, and lets
# the bias make up the difference. Its last derivative is then $\phi_j - 1$.

# %%
log_b = sp.symbols("s1:3")
rbf_output, trainable = W[2], []
for j in range(2):
    squared = sum((x[i] - c[j, i]) ** 2 for i in range(2))
    rbf_output += W[j] * (sp.exp(-sp.exp(2 * log_b[j]) * squared) - 1)
    trainable += [*c.row(j), log_b[j], W[j]]
trainable.append(W[2])
by_sympy = sp.lambdify([x, trainable], [rbf_output.diff(p) for p in trainable])

rng = np.random.default_rng(seed)
points, values = rng.normal(size=(5, 2)), rng.normal(size=len(trainable)) / 2
expected = [by_sympy(point, values) for point in points]
error = agree(radial.weight_jacobian(values, points), expected, 1e-12)
print(f"The package and SymPy differ by a relative {error:.0e} at most.")

# %% [markdown]
# ## The formulas on trained networks
#
# Our perceptrons are trained on inputs and a target that were scaled to $[-1, 1]$. To get a slope
# in the data's own units, we multiply by the target's range and divide by the input's.
#
# We put the weights of a trained network of each kind into the formulas, and compare with the
# package's `gradient`. To show that this comparison can fail, we repeat it with a slip that is
# easily made. For the perceptrons we leave out that conversion, and for the RBF network we take
# $b_j = 1/\text{spread}$.

# %%
rng = np.random.default_rng(seed)
X = rng.uniform([0, 100], [2, 400], (60, 2))
y = np.sin(X[:, 0]) * X[:, 1]


def evaluate(formula, symbols, values, rows):
    function = sp.lambdify(
        [*x, *(s for matrix in symbols for s in matrix)], formula
    )
    return np.transpose(
        function(*rows.T, *np.concatenate([np.ravel(m) for m in values]))
    )


def off_by(wrong, right):
    return abs(wrong - right).max() / abs(right).max()


errors, slips = {}, {}
for name, formula, symbols in (
    ("mlp1", eq_3_41, [w, W]),
    ("mlp2", eq_3_43, [w, v, W]),
):
    mlp = gran.LMRegressor(
        (2,) * (len(symbols) - 1), max_iter=20, random_state=seed
    ).fit(X, y)
    scaled = evaluate(
        formula,
        symbols,
        layers(mlp.weights_, mlp.sizes_),
        mlp.x_scaling_.apply(X),
    )
    errors[name] = agree(
        mlp.gradient(X), scaled * np.ptp(y) / np.ptp(X, axis=0), 1e-8
    )
    slips[name] = off_by(scaled, mlp.gradient(X))

rbf = gran.RBFRegressor(n_centers=2, spread=100).fit(X, y)
values = [rbf.centers_, [*rbf.weights_, 0], np.sqrt(np.log(2)) / 100]
errors["rbf"] = agree(
    rbf.gradient(X), evaluate(eq_3_46, [c, W, [b]], values, X), 1e-8
)
slipped = evaluate(eq_3_46, [c, W, [b]], [*values[:2], 1 / 100], X)
slips["rbf"] = off_by(slipped, rbf.gradient(X))

# %% tags=["hide-input"]
errors = pd.Series(errors, name="largest relative difference").rename_axis(
    "network"
)
page.data("errors", errors.rename(style.name).to_frame())
page.finding(
    "All three formulas give the package's slopes to within a relative "
    f"{number(errors.max(), 1)}, which is rounding error. With the slips they are off by "
    f"{percent(min(slips.values()))} or more.",
    holds=errors.max() < 1e-8 < min(slips.values()),
)
page.results(
    gradient_error_one_layer=(errors["mlp1"], "Relative error, one layer"),
    gradient_error_two_layers=(errors["mlp2"], "Relative error, two layers"),
    gradient_error_rbf=(errors["rbf"], "Relative error, RBF network"),
)

# %% tags=["claims", "hide-input"]
GRADIENTS = {
    "name": "thesis-gradients",
    "kind": "main",
    "statement": "The three gradient formulas are the derivatives of the three "
    "networks.",
    "where": "(3.41), (3.43) and (3.46)",
    "criterion": "Each agrees with the package's gradient to 1e-8, after SymPy has "
    "checked it.",
}

# %%
page.claim(
    **GRADIENTS,
    verdict=weigh(
        "The relative difference from the package's slopes",
        errors,
        at_most=1e-8,
        control=("With unconverted units, or with b = 1/spread", slips),
    ),
)

# %% [markdown]
# With the slopes in hand, the method is complete. We try it first on [a function whose answer we
# know](g1.py).

# %% [markdown]
# ## Exercises
#
# **1. By hand.** A stray unit $0.01 \tanh wx$ never moves the output by more than 0.01. For $x$
# uniform on $[-1, 1]$, how large must $w$ be for this unit's mean squared slope to equal that of
# $g = x$? Use $\int_{-\infty}^\infty f'(t)^2\,dt = 4/3$.

# %% tags=["solution"]
line = np.linspace(-1, 1, 400_001)
stray_slope = 0.01 * 15_000 * (1 - np.tanh(15_000 * line) ** 2)
assert np.isclose(np.mean(stray_slope**2), 1, rtol=0.01)
page.say(
    "Substituting t = wx gives a mean squared slope of 0.01² × 2w/3 for large w, "
    "which is 1 at w = 15,000. Two networks can thus agree closely in every value "
    "and still differ in their slopes, which are all that σ* depends on."
)

# %% [markdown]
# **2. Change a cell.** The target of the last experiment, $x_2 \sin x_1$, is far steeper along
# $x_1$ than along $x_2$. Print `gran.sensitivity(rbf, X)`, the RBF network's mean squared slopes,
# and explain them by [(3.46)](#eq-3-46).

# %% tags=["solution"]
sample = np.random.default_rng(0).uniform([0, 100], [2, 400], (60, 2))
bells = gran.RBFRegressor(n_centers=2, spread=100)
bells.fit(sample, np.sin(sample[:, 0]) * sample[:, 1])
along_x1, along_x2 = gran.sensitivity(bells, sample)
assert along_x1 < along_x2 / 100
page.say(
    "The network has the order backwards. A unit's two slopes differ only in the "
    "factor x − c, which is at most 2 for x₁ and up to 300 for x₂. So this network "
    "is nearly blind to the input with the small range, and would allow it a huge "
    "error."
)

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
