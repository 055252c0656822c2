# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {repeats: 2, effort: 0.02}
#     after: [auto_mpg, boston, bodyfat, servo, engine, mackey_glass]
# ---

# %% [markdown]
# # Bounded and correlated granules
#
# The thesis lets σ take any size, and makes the inputs' errors independent. Here we lift both
# assumptions. Bounds make the method safe to use. Correlation lowers the output variance by a
# further factor of {result}`least` to {result}`most` on the real data sets (medians, leaving out
# the singular cases explained below).

# %% tags=["hide-input"]
import numpy as np
import pandas as pd
import sympy as sp
from scipy.optimize import minimize

import gran
from gran.parameters import Count, Names, Positive, Seed
from gran.report import charts, diagrams, page, style
from gran.studies.symbolic import agree, proved
from gran.studies.thesis import bounded, design
from gran.studies.thesis.fits import fit_networks

# %% tags=["parameters"]
# fmt: off
datasets: Names = ["auto_mpg", "boston", "bodyfat", "servo", "engine", "mackey_glass"]  # each with the thesis's settings
repeats: Count = 10  # networks for each set
effort: Positive = 1.0  # multiplies the most epochs
seed: Seed = 0  # seeds splits, starts and samples
# fmt: on

# %% [markdown]
# ## Bounds: water-filling
#
# An input that the model barely uses gets a huge σ\*, and its logarithm pays for tiny σ on all the
# others. The budget is met on paper only. So let $l_i \le \sigma_i \le u_i$.
#
# In $s_i = \ln\sigma_i$ the objective is convex and the constraints are linear, so the
# Karush-Kuhn-Tucker conditions are enough for a global minimum. Take a multiplier $2\lambda$ for
# the budget, and $\mu_i, \nu_i \ge 0$ for the upper and lower bounds. Stationarity in $s_i$ reads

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
proved(lagrangian.diff(s), stationary, 0)

# %% [markdown]
# Off its bounds an input has $\mu_i = \nu_i = 0$, so $a_i\sigma_i^2 = \lambda$. On its upper bound
# $\mu_i \ge 0$ requires $a_i u_i^2 \le \lambda$, and the lower bound is the mirror image. Together,
#
# $$ \sigma_i^* = \operatorname{clip}\bigl(\sqrt{\lambda/a_i},\; l_i,\; u_i\bigr). $$
#
# Picture λ as a water level: it rises until the budget is spent, and an input that is full takes no
# more. Between two levels at which an input meets a bound, the budget is linear in $\ln\lambda$, so
# `allocate` finds the level exactly. Here the third input is almost unused.

# %%
a, most = np.array([16, 1, 1e-8]), 1.0
free, capped = gran.allocate(a, -5), gran.allocate(a, -5, upper=most)
searched = minimize(
    lambda s: np.log(a @ np.exp(2 * s)),
    np.full(3, -5 / 3),
    bounds=[(None, np.log(most))] * 3,
    constraints={"type": "eq", "fun": lambda s: s.sum() + 5},
    tol=1e-14,
)
error = agree(capped.sigma, np.exp(searched.x), 1e-5)

# %% tags=["remove-input"]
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
    "Unbounded, the idle input takes the budget and the others get needlessly tight tolerances.",
)

# %% [markdown]
# ## Correlated granules
#
# Let the errors have a covariance matrix $\Sigma$. With $A$ the mean of $\nabla g\,\nabla g^\top$,
# whose diagonal is $a$, the objective is $\operatorname{tr}(A\Sigma)$ and the budget is
# $\tfrac12\ln\det\Sigma = \varepsilon$. The eigenvalues of $A\Sigma$ have the fixed product
# $e^{2\varepsilon}\det A$, so their sum is least when all are equal:
#
# $$ \Sigma^* = \bigl(e^{2\varepsilon}\det A\bigr)^{1/n} A^{-1}, \qquad I^* = n\bigl(e^{2\varepsilon}\det A\bigr)^{1/n}. $$
#
# The independent optimum is the same with $\prod_i a_i$ for $\det A$. By Hadamard's inequality
# $\det A \le \prod_i a_i$, so correlation never loses. For two inputs, whose slopes have the
# correlation ρ:

# %%
a1, a2, c = sp.symbols("a1 a2 c", positive=True)
rho = sp.Symbol("rho", real=True)
A = sp.Matrix([[a1, rho * sp.sqrt(a1 * a2)], [rho * sp.sqrt(a1 * a2), a2]])
p, q, r = sp.symbols("p q r")
Sigma, claimed = sp.Matrix([[p, q], [q, r]]), c * A.inv()
lagrangian = (A * Sigma).trace() - c * sp.log(Sigma.det())
there = {p: claimed[0, 0], q: claimed[0, 1], r: claimed[1, 1]}
proved([lagrangian.diff(entry).subs(there) for entry in (p, q, r)], [0, 0, 0])
proved(A.det() / (a1 * a2), 1 - rho**2, sp.Symbol(r"{\frac{\det A}{a_1 a_2}}"))

# %%
# The slopes of some model at 500 rows.
slopes = np.random.default_rng(seed).normal([2, 1], 0.35, (500, 2))
shapes = {
    "equal σ": np.eye(2),
    "independent optimum": np.diag(
        gran.allocate(np.mean(slopes**2, axis=0), 0).sigma ** 2
    ),
    "correlated optimum": gran.allocate_covariance(slopes, 0),
}
A = slopes.T @ slopes / 500
error = agree(
    shapes["correlated optimum"],
    np.sqrt(np.linalg.det(A)) * np.linalg.inv(A),
    1e-10,
)

# %% tags=["remove-input"]
variances = {name: np.trace(A @ shape) for name, shape in shapes.items()}
page.figure(
    "ellipses",
    diagrams.ellipses(
        {f"{n}: I = {variances[n]:.2f}": m for n, m in shapes.items()},
        ["error in x1", "error in x2"],
    ),
    pd.DataFrame(
        [(n, *m.ravel(), variances[n]) for n, m in shapes.items()],
        columns=["granule", "s11", "s12", "s21", "s22", "variance"],
    ),
    "Three granules of equal area. The correlated one lies along the direction in which the two "
    "errors cancel.",
)

# %% [markdown]
# A network with fewer hidden units than inputs ignores some directions altogether, so $A$ is
# singular and bounds are needed again. We keep both kinds of granule between 0.01 % and 100 % of
# the inputs' spreads, on a budget that makes their geometric mean 1 %.

# %%
designs, missing = design.available(datasets, effort)
fits = [fit for d in designs for fit in fit_networks(d, repeats, seed, ["mlp1"])]
gains = bounded.correlation_gains(fits, typical=0.01, floor=1e-4)
assert (gains["gain"] >= 1 - 1e-9).all()

# %% tags=["remove-input"]
page.say(*missing, box="warning")
gains["data_set"] = gains["dataset"].map(style.name) + np.where(
    gains["rank"] < gains["inputs"], " (singular)", ""
)
page.figure(
    "gain",
    charts.dot_chart(
        gains,
        {"gain": "independent over correlated output variance"},
        "data_set",
        log=True,
        mark=1,
    ),
    gains,
    "Medians and ranges over the one-layer networks. Where $A$ is singular, the gain comes from "
    "directions that this network happens to ignore, and says little about the data.",
)
medians = gains.query("rank == inputs").groupby("dataset")["gain"].median()
page.results(least=medians.min(), most=medians.max())

# %% [markdown]
# Sensor errors can seldom be correlated at will. The gain is within reach where the noise is ours
# to design, as when inputs are rotated before they are rounded.
#
# ## Relatives in sensitivity analysis
#
# $a_i$ is known elsewhere as the derivative-based global sensitivity measure, DGSM. It bounds an
# input's *total Sobol index* $T_i$, the share of the output's variance $V$ that involves that
# input. For an input that is uniform over a length $L$,
#
# $$ T_i \le \frac{L^2 a_i}{\pi^2 V}. $$
#
# Ishigami's function, $\sin x_1\,(1 + x_3^4/10) + 7\sin^2 x_2$ on $[-\pi, \pi]^3$, has exact values
# for all of these. We integrate them, and compare with the package and with SALib.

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

found = bounded.against_salib(seed)
errors = [agree(found[column], exact_a, 0.02) for column in ("a", "dgsm")]
error = agree(found["total"], exact_total, 0.05)
assert (exact_total <= bound).all()

# %% tags=["remove-input"]
table = pd.DataFrame(
    {
        "input": found["input"],
        "a, exact": exact_a,
        "a, gran": found["a"],
        "DGSM, SALib": found["dgsm"],
        "T, exact": exact_total,
        "T, SALib": found["total"],
        "bound on T": bound,
    }
)
page.table(
    "sobol",
    table,
    "A small $a$ proves an input unimportant; a large one does not prove the opposite.",
)

# %% [markdown]
# Here every bound exceeds 1, and so says nothing; it bites only when $a_i$ is small.
# The two measures rank these inputs differently, because they answer different questions. Sobol's
# index asks what an input does over its whole range. $a_i$ asks what a *small error* in it does,
# which is the question for a tolerance.
