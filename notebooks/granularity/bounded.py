# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 2, effort: 0.02}
#     after: [auto_mpg, boston, bodyfat, servo, engine, mackey_glass]
# ---

# %% [markdown]
# # Bounds and correlated errors
#
# The thesis (Akhoundi, 2014) [minimises](derivation.py) the output variance
# $I = \sum_i a_i\sigma_i^2$ on the budget $\sum_i \ln\sigma_i = \varepsilon$, where $\sigma_i$ is
# the size of input $i$'s error and $a_i$ the mean squared slope along it. It assumes that a σ may
# take any size, and that the errors are independent. What happens otherwise?

# %% tags=["hide-input"]
import numpy as np
import pandas as pd
import sympy as sp
from matplotlib.patches import Ellipse
from SALib.analyze import dgsm, sobol
from SALib.sample import finite_diff
from SALib.sample import sobol as sobol_sample
from scipy.optimize import minimize

import gran
from gran.granularity.sensitivity import mean_squares
from gran.parameters import Count, Names, Positive, Seed
from gran.report import charts, page, style
from gran.studies.symbolic import agree, proved
from gran.studies.thesis import settings
from gran.studies.thesis.fits import fit_networks
from gran.text import number

# %% tags=["parameters"]
datasets: Names = [
    "auto_mpg",
    "boston",
    "bodyfat",
    "servo",
    "engine",
    "mackey_glass",
]  # each with the settings of its chapter, if it has one
repeats: Count = 10  # networks for each set
effort: Positive = 1.0  # multiplies the most epochs
seed: Seed = 0  # seeds splits, starts and samples

# %% [markdown]
# ## Bounds: water-filling
#
# An input that the model barely uses gets a huge σ from [(3.31)](derivation.py#eq-3-31). Its
# logarithm then pays for tiny σ on all the others, and the budget is met only on paper. So we
# require $l_i \le \sigma_i \le u_i$.
#
# In $s_i = \ln\sigma_i$ the objective is convex and the constraints are linear, so a point that
# meets the conditions on the Lagrange multipliers is the global minimum. Take the multiplier
# $2\lambda$ for the budget, and $\mu_i, \nu_i \ge 0$ for the upper and lower bounds, each zero
# unless its bound is reached. The terms of the Lagrangian that involve input $i$ are
#
# $$ \begin{aligned} L_i = {} & a_i e^{2s_i} - 2\lambda s_i \\ & + \mu_i\,(s_i - \ln u_i) + \nu_i\,(\ln l_i - s_i) , \end{aligned} $$
#
# and their derivative in $s_i$ vanishes when
#
# $$ 2\,(a_i\sigma_i^2 - \lambda) + \mu_i - \nu_i = 0 . $$

# %%
a, lam, upper, lower = sp.symbols("a_i lambda u_i l_i", positive=True)
s, mu, nu = sp.symbols("s_i mu_i nu_i", real=True)
lagrangian = (
    a * sp.exp(2 * s)
    - 2 * lam * s
    + mu * (s - sp.log(upper))
    + nu * (sp.log(lower) - s)
)
stationary = 2 * (a * sp.exp(2 * s) - lam) + mu - nu
proved(stationary.subs({mu: 0, nu: 0, s: sp.log(sp.sqrt(lam / a))}), 0)
proved(lagrangian.diff(s), stationary)

# %% [markdown]
# Between its bounds an input has $\mu_i = \nu_i = 0$, so $a_i\sigma_i^2 = \lambda$, as in
# [(3.20)](derivation.py#eq-3-20). On its upper bound, $\mu_i \ge 0$ requires
# $a_i u_i^2 \le \lambda$: the input would like more than it may have. The lower bound is the mirror
# image, so
#
# $$ \sigma_i^* = \operatorname{clip}\bigl(\sqrt{\lambda/a_i},\; l_i,\; u_i\bigr). $$
#
# Picture λ as a water level, which rises until the budget is spent, while an input that is full
# takes no more.
#
# For example, take $a = (16,\, 1,\, 10^{-8})$ and $\varepsilon = -5$, with no σ above 1. The idle
# third input stops at 1, whose logarithm is zero. That leaves $\sigma_1\sigma_2 = e^{-5}$ with
# $\sigma_2 = 4\sigma_1$, so the others get 0.041 and 0.164.

# %%
a = np.array([16, 1, 1e-8])
most = 1.0
free = gran.allocate(a, -5)
capped = gran.allocate(a, -5, upper=most)
searched = minimize(
    lambda s: np.log(a @ np.exp(2 * s)),
    np.full(3, -5 / 3),
    bounds=[(None, np.log(most))] * 3,
    constraints={"type": "eq", "fun": lambda s: s.sum() + 5},
    tol=1e-14,
)
error = agree(capped.sigma, np.exp(searched.x), 1e-5)

# %% tags=["hide-input"]
table = pd.DataFrame(
    {
        "a": a,
        "σ* unbounded": free.sigma,
        "σ* at most 1": capped.sigma,
        "SciPy": np.exp(searched.x),
    }
)
page.table(
    "filling",
    table,
    "Unbounded, the idle input takes the budget and the others get needlessly "
    "tight tolerances.",
)

# %% [markdown]
# ## Correlated errors
#
# If the output is $x_1 + x_2$, an error that raises one input and lowers the other by as much does
# no harm. So suitably correlated errors should beat independent ones.
#
# Let the $n$ errors have the covariance matrix $\Sigma$, and let $A$ be the mean of
# $\nabla g\,\nabla g^\top$ for the model $g$, with the $a_i$ on its diagonal. At one row the output
# variance is $\nabla g^\top \Sigma\, \nabla g = \operatorname{tr}(\nabla g\,\nabla g^\top \Sigma)$,
# so its mean over the rows is $\operatorname{tr}(A\Sigma)$. That trace is the sum of the
# eigenvalues of $A\Sigma$. The budget, an entropy, becomes $\tfrac12\ln\det\Sigma = \varepsilon$,
# which fixes their product at $e^{2\varepsilon}\det A$. A sum with a fixed product is least when
# all its terms equal some λ, so
#
# $$ \Sigma^* = \lambda A^{-1}, \qquad \lambda = \bigl(e^{2\varepsilon}\det A\bigr)^{1/n} , $$
#
# and the least variance is $n\lambda$. The optimum for independent errors is the same, with
# $\prod_i a_i$ in place of $\det A$. Hadamard's inequality says that $\det A \le \prod_i a_i$, so
# correlation never loses. For two inputs, write $A_{12} = \rho\sqrt{a_1 a_2}$, where ρ measures how
# far the two slopes go together. The determinant is then $a_1 a_2 (1 - \rho^2)$, so correlation
# multiplies the variance by $\sqrt{1 - \rho^2}$.

# %%
a1, a2, c = sp.symbols("a1 a2 c", positive=True)
rho = sp.Symbol("rho", real=True)
A = sp.Matrix([[a1, rho * sp.sqrt(a1 * a2)], [rho * sp.sqrt(a1 * a2), a2]])
p, q, r = sp.symbols("p q r")
Sigma = sp.Matrix([[p, q], [q, r]])
claimed = c * A.inv()
lagrangian = (A * Sigma).trace() - c * sp.log(Sigma.det())
there = {p: claimed[0, 0], q: claimed[0, 1], r: claimed[1, 1]}
proved([lagrangian.diff(entry).subs(there) for entry in (p, q, r)], [0, 0, 0])
proved(A.det() / (a1 * a2), 1 - rho**2)

# %% [markdown]
# To see the shapes, take a model whose slopes are about 2 and 1.

# %%
# The slopes of some model at 500 rows.
slopes = np.random.default_rng(seed).normal([2, 1], 0.35, (500, 2))
shapes = {
    "equal σ": np.eye(2),
    "independent optimum": np.diag(
        gran.allocate(mean_squares(slopes), 0).sigma ** 2
    ),
    "correlated optimum": gran.allocate_covariance(slopes, 0),
}
A = slopes.T @ slopes / 500
error = agree(
    shapes["correlated optimum"],
    np.sqrt(np.linalg.det(A)) * np.linalg.inv(A),
    1e-10,
)

# %% tags=["hide-input"]
variances = {name: np.trace(A @ shape) for name, shape in shapes.items()}
alt = "Outlines of granules of equal area, as ellipses"
figure, (axes,) = style.panels(alt, 1, 1, 3.6)
for k, (name, shape) in enumerate(shapes.items()):
    squares, directions = np.linalg.eigh(shape)
    outline = Ellipse(
        (0, 0),
        *2 * np.sqrt(squares),
        angle=np.degrees(np.arctan2(directions[1, 0], directions[0, 0])),
        fill=False,
        linewidth=1.8,
        edgecolor=style.SERIES[k],
        linestyle=style.DASHES[k],
        label=f"{name}: I = {variances[name]:.2f}",
    )
    axes.add_patch(outline)
axes.autoscale_view()
axes.set(xlabel="error in x1", ylabel="error in x2", aspect="equal")
axes.legend(loc="center left", bbox_to_anchor=(1.05, 0.5))
page.figure(
    "ellipses",
    figure,
    pd.DataFrame(
        [(n, *m.ravel(), variances[n]) for n, m in shapes.items()],
        columns=["granule", "s11", "s12", "s21", "s22", "variance"],
    ),
    "The three outlines have the same area, since they spend the same budget. "
    "The correlated one lies along the direction in which the two errors cancel.",
)

# %% [markdown]
# What would this gain for one-layer perceptrons on [real data
# sets](../../book/granularity/real.md)? A network with fewer hidden units than inputs ignores some
# directions altogether, so its $A$ is singular and bounds are needed again. We keep the errors
# between 0.01 % and 100 % of the inputs' standard deviations, with a geometric mean of 1 %.


# %%
def correlation_gain(fit, typical=0.01, floor=1e-4):
    X = fit.inputs(fit.train)
    G = fit.model.gradient(X)
    deviation = X.std(axis=0)
    epsilon = np.log(typical * deviation).sum()
    independent = gran.allocate(
        mean_squares(G), epsilon, lower=floor * deviation, upper=deviation
    )
    Sigma = gran.allocate_covariance(G, epsilon, upper=deviation, floor=floor)
    correlated = np.mean(np.sum(G @ Sigma * G, axis=1))  # tr(AΣ)
    return {
        "inputs": X.shape[1],
        "rank": np.linalg.matrix_rank(G * deviation),
        "gain": independent.variance / correlated,
    }


experiments, missing = settings.experiments(datasets, effort)
page.say(*missing, box="warning")
one_layer = [experiment.only("mlp1") for experiment in experiments]
fits = fit_networks(*one_layer, repeats=repeats, seed=seed)
gains = pd.DataFrame([fit.key | correlation_gain(fit) for fit in fits])
assert (gains["gain"] >= 1 - 1e-9).all()
medians = gains.query("rank == inputs").groupby("dataset")["gain"].median()
singular = gains["rank"] < gains["inputs"]

# %% tags=["hide-input"]
marks = np.where(singular, " (singular)", "")
gains["data_set"] = gains["dataset"].map(style.name) + marks
label = {"gain": "independent over correlated output variance"}
page.figure(
    "gain",
    charts.dot_chart(gains, label, "data_set", log=True, mark=1),
    gains,
    "Medians and ranges over the one-layer networks. Where $A$ is singular, the "
    "gain comes from directions that this network happens to ignore, and says "
    "little about the data.",
)
page.finding(
    "What correlation is worth depends on the data set. Singular cases aside, it "
    "divides the median network's variance by anything from "
    f"{number(medians.min(), 2)} to {number(medians.max(), 2)}.",
    holds=medians.max() > 2 and medians.min() < 1.5,
)
page.results(
    median_gain=(medians.median(), "Gain from correlation, median set"),
    largest_gain=(medians.max(), "Gain from correlation, best set"),
    share_singular=(singular.mean(), "Share of networks that are singular"),
)

# %% [markdown]
# These gains are scored with the slopes that produced them, so they cannot fall below 1, and [other
# rows may give less](gains.py). They are within reach only where the noise is ours to design, as
# when inputs are rotated before they are rounded.
#
# ## Sensitivity analysis and Sobol indices
#
# In sensitivity analysis, $a_i$ is known as the derivative-based global sensitivity measure, DGSM.
# Better known is the *total Sobol index* $T_i$. Let $V$ be the output's variance as the inputs run
# over their whole ranges; $T_i$ is the share of $V$ that involves input $i$. If the inputs are
# independent, which real ones seldom are, and this one is uniform over a length $L$, then (Sobol
# and Kucherenko, 2009)
#
# $$ T_i \le \frac{L^2 a_i}{\pi^2 V}. $$
#
# The function $\sin x_1\,(1 + x_3^4/10) + 7\sin^2 x_2$ on $[-\pi, \pi]^3$ (Ishigami and Homma,
# 1990) has exact values, against which we check our package and the library SALib.

# %%
x = sp.symbols("x1:4")
g = sp.sin(x[0]) * (1 + x[2] ** 4 / 10) + 7 * sp.sin(x[1]) ** 2


def mean(f, over=x):
    for xi in over:
        f = sp.integrate(sp.expand(f), (xi, -sp.pi, sp.pi)) / (2 * sp.pi)
    return f


V = mean(g**2) - mean(g) ** 2
exact_a = np.array([mean(g.diff(xi) ** 2) for xi in x], float)
exact_total = np.array(
    [(mean(g**2) - mean(mean(g, [xi]) ** 2)) / V for xi in x], float
)
bound = 4 * exact_a / float(V)


# %%
def ishigami(X):
    return np.sin(X[:, 0]) * (1 + 0.1 * X[:, 2] ** 4) + 7 * np.sin(X[:, 1]) ** 2


cube = {
    "num_vars": 3,
    "names": ["x1", "x2", "x3"],
    "bounds": [[-np.pi, np.pi]] * 3,
}
stepped = finite_diff.sample(cube, 2**13, delta=1e-6, seed=seed + 1)
crossed = sobol_sample.sample(cube, 2**13, calc_second_order=False, seed=seed + 1)
by_dgsm = dgsm.analyze(cube, stepped, ishigami(stepped), num_resamples=2)
by_sobol = sobol.analyze(
    cube,
    ishigami(crossed),
    calc_second_order=False,
    num_resamples=2,
    seed=seed + 1,
)
ours = gran.sensitivity(ishigami, stepped[::4])  # every fourth row is unstepped
agree(ours, exact_a, 0.02)
agree(by_dgsm["vi"], exact_a, 0.02)
agree(by_sobol["ST"], exact_total, 0.05)
assert (exact_total <= bound).all()

# %% tags=["hide-input"]
table = pd.DataFrame(
    {
        "input": cube["names"],
        "a, exact": exact_a,
        "a, gran": ours,
        "DGSM, SALib": by_dgsm["vi"],
        "T, exact": exact_total,
        "T, SALib": by_sobol["ST"],
        "bound on T": bound,
    }
)
page.table(
    "sobol",
    table,
    "Exact values beside numerical ones.",
)

# %% [markdown]
# Here every bound exceeds 1, and so says nothing. The two measures rank the inputs differently,
# because Sobol's index asks what an input does over its whole range, and $a_i$ what a *small error*
# in it does. That is the question for a tolerance.
#
# This ends our experiments on the two studies, and [the verdicts](../../book/verdicts.md) collect
# what became of their claims.

# %% [markdown]
# ## Exercises
#
# **1. By hand.** In the water-filling example, let no σ fall below 0.05. Find σ\*. Do the first two
# inputs still cause equal shares of the variance?

# %% tags=["solution"]
floored = gran.allocate([16, 1, 1e-8], -5, lower=0.05, upper=1).sigma
assert np.allclose(floored, [0.05, np.exp(-5) / 0.05, 1])
page.say(
    "The first input is held at 0.05, so the second falls to e⁻⁵/0.05 = 0.135. "
    "They cause 0.040 and 0.018: an input on its lower bound stands above the "
    "water level."
)

# %% [markdown]
# **2. Change a cell.** The slopes behind the ellipses scatter by 0.35. Predict the factor
# $\sqrt{1 - \rho^2}$ for a scatter of 1, and try it. What happens as the scatter vanishes?

# %% tags=["solution"]
scattered = np.random.default_rng(0).normal([2, 1], 1, (100_000, 2))
joint = gran.allocate_covariance(scattered, 0)
apart = gran.allocate(mean_squares(scattered), 0).variance
factor = np.mean(np.sum(scattered @ joint * scattered, axis=1)) / apart
assert np.isclose(factor, np.sqrt(0.6), atol=0.01)
page.say(
    "With a scatter t, ρ² = 4/((4 + t²)(1 + t²)), so the factor rises from 0.37 "
    "to 0.77. Without scatter the model is a plane and the factor is 0, since "
    "one direction is harmless at every row."
)

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
# - Ishigami, T. and Homma, T. (1990). *An Importance Quantification Technique in Uncertainty
#   Analysis for Computer Models*. First International Symposium on Uncertainty Modeling and
#   Analysis, 398–403.
# - Sobol, I. M. and Kucherenko, S. (2009). *Derivative Based Global Sensitivity Measures and Their
#   Link with Global Sensitivity Indices*. Mathematics and Computers in Simulation 79(10), 3009–3017.
