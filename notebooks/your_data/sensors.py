# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {refits: 1, draws: 20}
# ---

# %% [markdown]
# # The cheapest sensors for several goals
#
# The thesis (Akhoundi, 2014) shares a budget of uncertainty among inputs to keep one output sharp.
# An engineer who buys sensors faces prices, several outputs, and a catalogue with a few grades. We
# add these in turn to the thesis's model, in which independent errors of standard deviation
# $\sigma_i$ give the output the variance $\sum_i a_i \sigma_i^2$, and $a_i$ is the mean squared
# slope along input $i$.

# %% tags=["hide-input"]
import warnings
from itertools import product

import numpy as np
import pandas as pd
import sympy as sp
from scipy.optimize import minimize, minimize_scalar

import gran
from gran.datasets.measured import load
from gran.parameters import Count, Draws, Positive, Seed
from gran.report import page, style
from gran.studies.seeds import stream
from gran.studies.symbolic import agree, proved
from gran.text import listed, number

# %% tags=["parameters"]
power: Positive = 2.0  # k: half the σ costs 2^k times as much
within_mpg: Positive = 0.6  # how far errors may move fuel economy
within_seconds: Positive = 0.6  # and the time to reach 60 mph
refits: Count = 4  # further splits of the rows, each with a fit of its own
draws: Draws = 200  # for each car, in the exhaustive search
seed: Seed = 0  # seeds splits, starts and noise

# %% [markdown]
# ## Prices
#
# Let a sensor for input $i$ cost $c_i / \sigma_i^k$, where $c_i$ says how dear that input is to
# measure. With $k = 2$, half the σ costs four times as much, as when we average repeated readings.
# If the output's variance may be at most $V$, the problem is to
#
# $$
# \begin{aligned}
# \text{minimise} \quad & \sum_i c_i / \sigma_i^k \\
# \text{subject to} \quad & \sum_i a_i \sigma_i^2 \le V .
# \end{aligned}
# $$
#
# Both sums are convex in $s_i = \ln \sigma_i$, so a stationary point of the Lagrangian is the
# global minimum. With a multiplier $\lambda$, the derivative in $s_i$ vanishes when
#
# $$ k\,\frac{c_i}{\sigma_i^k} = 2\lambda\,a_i \sigma_i^2 . $$
#
# On the left is what we pay for input $i$, and on the right the variance that it causes. So *each
# input's share of the bill equals its share of the variance*. Solving for $\sigma_i$, with the
# $\lambda$ that just meets the limit, gives
#
# $$
# \begin{aligned}
# \sigma_i &= t\,(c_i/a_i)^{1/(k+2)}, \\
# t^2 &= V \Big/ \sum_j a_j\,(c_j/a_j)^{2/(k+2)} .
# \end{aligned}
# $$

# %%
a, c = sp.symbols("a1:4", positive=True), sp.symbols("c1:4", positive=True)
k, t, V, lam = sp.symbols("k t V lambda", positive=True)
sigma, s = sp.Symbol("sigma", positive=True), sp.Symbol("s", real=True)
shape = [(ci / ai) ** (1 / (k + 2)) for ai, ci in zip(a, c, strict=True)]

for ai, ci, ri in zip(a, c, shape, strict=True):
    lagrangian = ci * sp.exp(-k * s) + lam * ai * sp.exp(2 * s)
    assert lagrangian.diff(s, 2).is_positive  # convex
    condition = 2 * lam * ai * sigma**2 - k * ci / sigma**k
    proved(lagrangian.diff(s).subs(s, sp.log(sigma)), condition)
    # The solution meets that condition with the same λ for every input.
    (needed,) = sp.solve(condition, lam)
    proved(
        sp.expand_log(sp.log(needed.subs(sigma, t * ri) * 2 * t ** (k + 2) / k)),
        0,
    )

scale = sp.sqrt(V / sum(ai * ri**2 for ai, ri in zip(a, shape, strict=True)))
solution = [scale * ri for ri in shape]
variance = sum(ai * si**2 for ai, si in zip(a, solution, strict=True))
proved(variance, V)

# %% [markdown]
# ### A case to check by hand
#
# Take $y = 4x_1 + x_2$, so that $a = (16, 1)$, with $c = (1, 1)$, $k = 2$ and $V = 5$. The fourth
# roots of $c_i / a_i$ are $\tfrac12$ and 1, and $t^2 = 5 / (4 + 1) = 1$. So σ is $(0.5, 1)$, at a
# price of 5. The thesis would give both inputs the same share of the variance, at a price of 6.8.


# %%
def cheapest(a, c, k, V):
    shape = (c / a) ** (1 / (k + 2))
    return shape * np.sqrt(V / (a @ shape**2))


def price(sigma, c, k):
    return np.sum(c / sigma**k)


steep, alike = np.array([16.0, 1.0]), np.ones(2)
for name, found in (
    ("cheapest", cheapest(steep, alike, 2, 5)),
    ("thesis", gran.allocate(steep, output_std=np.sqrt(5)).sigma),
):
    print(f"{name}: σ = {found.round(2)}, price {price(found, alike, 2):.1f}")

# %% [markdown]
# ### The thesis's formula is the case of equal, slowly rising prices
#
# Dividing every price by $k$ and subtracting a constant does not move the optimum. As $k$ goes to
# 0, the price $c_i(\sigma_i^{-k} - 1)/k$ tends to $-c_i \ln \sigma_i$. With equal $c_i$ the bill is
# then minus the thesis's budget, $\varepsilon = \sum_i \ln \sigma_i$. Fixing the variance and
# minimising this bill must give the same σ as [fixing the budget and minimising the
# variance](../granularity/derivation.py#eq-3-31), and SymPy confirms it.

# %%
alpha = sp.Symbol("alpha", positive=True)  # e^ε, the product of the σ
proved(sp.limit((sigma**-k - 1) / k, k, 0), -sp.log(sigma))
thesis = [(alpha**2 * sp.prod(a) / ai**3) ** sp.Rational(1, 6) for ai in a]
achieved = sum(ai * si**2 for ai, si in zip(a, thesis, strict=True))
special = [si.subs({k: 0, V: achieved} | dict.fromkeys(c, 1)) for si in solution]
proved(special, thesis)

# %% [markdown]
# ## Several outputs
#
# Now let output $m$ have the mean squared slopes $a_{mi}$ and the limit $V_m$:
#
# $$
# \begin{aligned}
# \text{minimise} \quad & \sum_i c_i / \sigma_i^k \\
# \text{subject to} \quad & \sum_i \frac{a_{mi}}{V_m}\, \sigma_i^2 \le 1 \ \text{ for every } m .
# \end{aligned}
# $$
#
# This is a *geometric programme* (Boyd and others, 2007), again convex in $\ln \sigma$. Each limit
# gets a multiplier $\lambda_m \ge 0$, zero unless the limit is reached, and the condition becomes
#
# $$ k\,\frac{c_i}{\sigma_i^k} = 2 \Bigl(\sum_m \lambda_m \frac{a_{mi}}{V_m}\Bigr) \sigma_i^2 . $$

# %%
a1, a2, V1, V2 = sp.symbols("a_1i a_2i V_1 V_2", positive=True)
lam1, lam2, ci = sp.symbols("lambda_1 lambda_2 c_i", positive=True)
lagrangian = (
    ci * sp.exp(-k * s)
    + lam1 * a1 / V1 * sp.exp(2 * s)
    + lam2 * a2 / V2 * sp.exp(2 * s)
)
proved(
    lagrangian.diff(s).subs(s, sp.log(sigma)),
    2 * (lam1 * a1 / V1 + lam2 * a2 / V2) * sigma**2 - k * ci / sigma**k,
)

# %% [markdown]
# This is the condition for one output whose slopes are a *blend* of the real ones, so the closed
# form still holds. With two outputs and an unknown weight $w$ between 0 and 1, the blend's limit is
#
# $$ \sum_i \Bigl(w\,\frac{a_{1i}}{V_1} + (1 - w)\,\frac{a_{2i}}{V_2}\Bigr)\sigma_i^2 \le 1 . $$
#
# Sensors that meet both limits also meet this average, so no blend can cost more than the sensors
# that we seek. By convexity, some blend reaches that price. The right blend is therefore the
# dearest, and we find it by a search over $w$.


# %%
def cheapest_for_two(a, c, k, V):
    """`a` has a row for each output."""

    def for_blend(weight):
        return cheapest(np.array([weight, 1 - weight]) / V @ a, c, k, 1)

    dearest = minimize_scalar(
        lambda weight: -price(for_blend(weight), c, k),
        bounds=(0, 1),
        options={"xatol": 1e-10},
    )
    return for_blend(dearest.x)


# %% [markdown]
# A general optimiser should find the same σ on random problems.


# %%
def by_optimiser(a, c, k, V):
    found = minimize(
        lambda s: np.log(price(np.exp(s), c, k)) / k,
        np.full(len(c), -2.0),
        constraints={
            "type": "ineq",
            "fun": lambda s: -np.log(a @ np.exp(2 * s) / V),
        },
        tol=1e-14,
    )
    return np.exp(found.x)


rng, errors = stream(seed, "problems"), []
for _ in range(20):
    slopes, dear, limits = (rng.lognormal(size=n) for n in ((2, 5), 5, 2))
    for solve, of in ((cheapest, 0), (cheapest_for_two, slice(2))):
        problem = slopes[of], dear, power, limits[of]
        errors.append(agree(solve(*problem), by_optimiser(*problem), 1e-3))
page.say(
    f"Over {len(errors)} problems, the largest relative difference in σ is "
    f"{max(errors):.0e}."
)

# %% [markdown]
# To see what a second output does, add $z = x_1 + 3x_2$ to the case above, also with $V = 5$.

# %%
both, limits = np.array([[16.0, 1.0], [1.0, 9.0]]), np.array([5.0, 5.0])
points = {
    "cheapest for y": cheapest(both[0], alike, power, 5),
    "cheapest for z": cheapest(both[1], alike, power, 5),
    "cheapest for both": cheapest_for_two(both, alike, power, limits),
}

# %% tags=["hide-input"]
alt = "Two outputs' limits in the plane of the two σ, with the cheapest points"
figure, (axes,) = style.panels(alt, 1, 1, 3.9)
x = np.linspace(0, 1.7, 1000)
edges = np.sqrt(np.maximum(0, (5 - both[:, :1] * x**2) / both[:, 1:]))
axes.fill_between(x, edges.min(axis=0), color="#EEEEEE", label="meets both")
for edge, name, colour in zip(
    edges, "yz", (style.ORANGE, style.SKY), strict=True
):
    end = np.count_nonzero(edge) + 1
    axes.plot(x[:end], edge[:end], color=colour, label=f"limit of {name}")
least = price(points["cheapest for both"], alike, power)
dearer = x[1:][x[1:] ** -power < least]
same_price = (least - dearer**-power) ** (-1 / power)
axes.plot(dearer, same_price, "--", color=style.GREY, lw=1, label="same price")
for name, point in points.items():
    axes.plot(*point, "o", color=style.INK)
    axes.annotate(name, point, (7, 5), textcoords="offset points")
axes.set(xlabel="σ₁", ylabel="σ₂", xlim=(0, 1.7), ylim=(0, 2.4))
style.legend(figure, axes)
page.figure(
    "limits",
    figure,
    pd.DataFrame(
        [(name, *at, price(at, alike, power)) for name, at in points.items()],
        columns=["point", "sigma1", "sigma2", "price"],
    ),
    "Sensors get cheaper towards the upper right, and each output allows only "
    "what lies inside its curve. Every point that is cheaper than the cheapest "
    "for both lies beyond the dashed line, and so breaks a limit.",
)
page.finding(
    "The cheapest sensors for either output alone break the other's limit, so the "
    "answer lies at the corner where both limits are reached.",
    holds=both[1] @ points["cheapest for y"] ** 2 > limits[1]
    and both[0] @ points["cheapest for z"] ** 2 > limits[0],
)

# %% [markdown]
# ## Choosing from a catalogue
#
# Suppose that we want to rate the fuel economy and acceleration of the Auto MPG cars from three
# measurements and the model year. We make up four grades of instrument for each measurement. As on
# real data sheets, an error is a standard deviation or a *limit*, which we take as a uniform error,
# and is a share of the reading or of the full scale (FS).

# %%
cars = load("auto_mpg")
measured = ["displacement", "horsepower", "weight"]
X = cars.X[[*measured, "model year"]]
y = pd.DataFrame({"mpg": cars.y, "acceleration": cars.X["acceleration"]})
within = {"mpg": within_mpg, "acceleration": within_seconds}

catalogue = pd.DataFrame(
    [
        ("displacement", "tape", 10, "5%", None),
        ("displacement", "calipers", 60, "2%", None),
        ("displacement", "bore gauge", 250, "0.7%", None),
        ("displacement", "measuring machine", 1500, "0.1%", None),
        ("horsepower", "road test", 100, "4%", None),
        ("horsepower", "roller", 450, "2%", None),
        ("horsepower", "hub dynamometer", 1100, "1%", None),
        ("horsepower", "engine bench", 4000, "0.3%", None),
        ("weight", "portable pads", 80, None, "2%FS"),
        ("weight", "axle scale", 300, None, "1%FS"),
        ("weight", "platform", 700, None, "0.5%FS"),
        ("weight", "certified platform", 1600, None, "0.1%FS"),
    ],
    columns=["input", "sensor", "price", "sigma", "limit"],
)
full_scale = {"weight": 6000}

# %% [markdown]
# Now σ can take only the listed values, but the variances still add. Let $u_{ig}$ be 1 if input $i$
# gets grade $g$, with the price $p_{ig}$ and the error $\sigma_{ig}$, and 0 otherwise. This gives
# an *integer programme*:
#
# $$
# \begin{aligned}
# \text{minimise} \quad & \sum_{i,g} p_{ig} u_{ig} \\
# \text{subject to} \quad & \sum_g u_{ig} = 1 \ \text{ for every } i, \\
# & \sum_{i,g} a_{mi}\, \sigma_{ig}^2\, u_{ig} \le V_m .
# \end{aligned}
# $$
#
# Our goals, though, bound each output's move in 95 % of cases, and how many standard deviations
# that is depends on the sensors. So gran simulates the set that the programme proposes, corrects
# the $V_m$, and asks again. A set passes only if it does so in simulation. gran learns from the
# rows and allows for all the slopes that they leave open, as in [the last chapter](promise.py). We
# assume that the logged inputs are free of error, which matters because they are strongly
# correlated.

# %%
question = {
    "within": within,
    "inputs": measured,
    "sensors": catalogue,
    "full_scale": full_scale,
    "seed": seed,
}
with warnings.catch_warnings(action="ignore"):  # the answer lists them
    answer = gran.tolerances(
        None, X, y, recorded=dict.fromkeys(measured, 0), refits=refits, **question
    )

# %% tags=["hide-input"]
budget = answer.sensors.budget
shares = budget.table["share"].unstack("output")
table = catalogue.set_index(["input", "sensor"]).loc[list(answer.choice.items())]
table = table[["price"]].reset_index("sensor")
table["share of the bill"] = table["price"] / answer.price
for output in within:
    table[f"share of the variance of {output}"] = shares[output]
page.table(
    "choice",
    table,
    "The cheapest set that passes, or the best there is if none does. With only a "
    "few grades to choose from, an input's share of the bill need not equal its "
    "share of the variance.",
)
best = catalogue.groupby("input")["price"].max().sum()
page.finding(
    "Good enough is far cheaper than the best. These instruments meet both goals "
    f"for {answer.price:,.0f}, where the best of each kind would cost {best:,}.",
    holds=budget.meets and answer.price < best / 2,
)
reach, own_error = budget.goals["reach"], answer.goals["model_error"]
page.say(
    f"In 95 % of cases they hold fuel economy to ±{number(reach['mpg'], 2)} mpg and "
    f"acceleration to ±{number(reach['acceleration'], 2)} seconds, against goals of "
    f"±{within_mpg:g} and ±{within_seconds:g}. The fit's own error on held-out cars "
    "comes on top: its root mean square is "
    f"{number(own_error['mpg'], 2)} mpg and "
    f"{number(own_error['acceleration'], 2)} seconds.",
)
page.say(*answer.warnings, box="warning")
page.results(
    price=(answer.price, "Price of the chosen sensors"),
    passes=(budget.meets, "The chosen sensors meet both goals"),
)

# %% [markdown]
# ### Is it really the cheapest?
#
# There are only 64 sets, so we can try them all. To stay independent of gran's simulator, we fit
# one network to each output, add the errors ourselves, and let gran choose for the same networks.
# Our draws differ, so we may disagree about a set that only just passes.

# %%
networks = {
    output: gran.LMRegressor((3,), max_iter=100, random_state=seed).fit(
        X, y[output]
    )
    for output in within
}
with warnings.catch_warnings(action="ignore"):
    searched = gran.tolerances(networks, X, **question)

many = pd.concat([X] * draws, ignore_index=True)
exact = {output: network.predict(many) for output, network in networks.items()}
rng = stream(seed, "exhaustive")
normal = {name: rng.normal(size=len(many)) for name in measured}
uniform = {name: rng.uniform(-1, 1, len(many)) for name in measured}


def load_of(sensors):
    """The 95th percentile of an output's move over its goal, for the worse one."""
    noisy = many.copy()
    for sensor in sensors:
        name = sensor.input
        if pd.notna(sensor.sigma):
            share = float(sensor.sigma.removesuffix("%")) / 100
            noisy[name] += share * many[name] * normal[name]
        else:
            share = float(sensor.limit.removesuffix("%FS")) / 100
            noisy[name] += share * full_scale[name] * uniform[name]
    return max(
        np.quantile(abs(network.predict(noisy) - exact[name]), 0.95)
        / within[name]
        for name, network in networks.items()
    )


grades = [list(offers.itertuples()) for _, offers in catalogue.groupby("input")]
every = pd.DataFrame(
    {sensor.input: sensor.sensor for sensor in sensors}
    | {"price": sum(sensor.price for sensor in sensors), "load": load_of(sensors)}
    for sensors in product(*grades)
)
chosen = every[(every[measured] == pd.Series(searched.choice)).all(axis=1)]
passing = every[every["load"] <= 1]
if searched.sensors.budget.meets:
    agrees = searched.price == passing["price"].min()
else:
    agrees = passing.empty

# %% tags=["hide-input"]
alt = "Every set of sensors by its price and by how far it moves the outputs"
figure, (axes,) = style.panels(alt, 1, 1, 3.6)
failing = every.drop(passing.index)
axes.plot(failing["price"], failing["load"], "x", color=style.GREY, label="fails")
axes.plot(passing["price"], passing["load"], "o", color=style.INK, label="passes")
ring = {"color": style.ORANGE, "mfc": "none", "ms": 12, "mew": 2}
axes.plot(chosen["price"], chosen["load"], "o", label="gran's choice", **ring)
axes.axhline(1, color=style.GREY, linestyle="--", linewidth=1)
axes.set(xlabel="price of the set", ylabel="95th percentile of the move / goal")
style.log_axis(axes, "x")
axes.set_ylim(bottom=0)
style.legend(figure, axes)
page.figure(
    "every_set",
    figure,
    every,
    "All sets, each judged on the output that it serves worse. The cheapest that "
    "passes is the leftmost below the dashed line. One poor instrument spoils a "
    "set, however dear the others are.",
)
page.finding(
    f"Of the {len(every)} sets, {len(passing)} pass, and gran's search finds the "
    f"cheapest of them, at {searched.price:,.0f} ({listed(searched.choice.values())}).",
    holds=agrees and chosen["load"].item() <= 1,
)
page.finding(
    "The set that gran chose from the rows costs "
    f"{answer.price - searched.price:,.0f} more. It has to pass on nine in ten of the "
    "processes that could have given the rows, where this one need pass on just two networks.",
    holds=budget.meets and answer.price > searched.price,
)
page.results(search_agrees=(agrees, "The search agrees with trying every set"))

# %% [markdown]
# ## What it means
#
# The thesis's equal shares of the variance are right when precision is equally dear for all inputs
# and its price rises slowly. Otherwise the inputs that are steep or dear to measure should cause
# more. [The manual](../../book/manual/tolerances.md) shows how to choose sensors for your own log
# or formula.

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
# - Boyd, S., Kim, S.-J., Vandenberghe, L. and Hassibi, A. (2007). *A Tutorial on Geometric
#   Programming*. Optimization and Engineering 8(1), 67–127.
