# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {refits: 1, draws: 20}
# ---

# %% [markdown]
# # The cheapest sensors for several goals
#
# The thesis (Akhoundi, 2014) shares a budget of uncertainty among a model's inputs so that one
# output stays as sharp as it can. An engineer who buys sensors has a somewhat different problem.
# Precision costs money, and more for some inputs than for others. Several outputs must each stay
# within a limit. And sensors come from a catalogue, in a few grades. This chapter extends the
# thesis's formula to prices and then to several outputs, shows that the formula is a special case,
# and ends by choosing from a catalogue.
#
# We keep the thesis's model. Input $i$ has an independent error of standard deviation $\sigma_i$,
# and $a_i$ is the mean squared slope of the output along that input. To first order, the errors give
# the output the variance $\sum_i a_i \sigma_i^2$.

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
from gran.text import listed, number, percent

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
# Let a sensor for input $i$ cost $c_i / \sigma_i^k$. The constant $c_i$ says how dear that input is
# to measure, and the power $k$ how fast the price rises with precision. With $k = 2$, half the σ
# costs four times as much, as it does when we average repeated readings. If the output's variance
# may be at most $V$, the problem is to
#
# $$
# \begin{aligned}
# \text{minimise} \quad & \sum_i c_i / \sigma_i^k \\
# \text{subject to} \quad & \sum_i a_i \sigma_i^2 \le V .
# \end{aligned}
# $$
#
# In $s_i = \ln \sigma_i$ both sums are sums of exponentials, and so are convex. A point where the
# Lagrangian is stationary is therefore the global minimum. With a multiplier $\lambda$ for the
# limit, the derivative in $s_i$ vanishes when
#
# $$ k\,\frac{c_i}{\sigma_i^k} = 2\lambda\,a_i \sigma_i^2 . $$
#
# On the left is what we pay for input $i$, and on the right the variance that it causes. So *each
# input's share of the bill equals its share of the variance*. Solving for $\sigma_i$, and choosing
# $\lambda$ so that the limit is just met, gives
#
# $$
# \begin{aligned}
# \sigma_i &= t\,(c_i/a_i)^{1/(k+2)}, \\
# t^2 &= V \Big/ \sum_j a_j\,(c_j/a_j)^{2/(k+2)} .
# \end{aligned}
# $$
#
# The computer algebra system SymPy checks each step, here for three inputs and any $k$.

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
# roots of $c_i / a_i$ are $\tfrac12$ and 1, and $t^2 = 5 / (4 + 1) = 1$. So σ is $(0.5, 1)$, and the
# sensors cost $4 + 1 = 5$. The thesis would give both inputs the same share of the variance, which
# makes σ about $(0.40, 1.58)$ and the price $6.4 + 0.4 = 6.8$.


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
# Dividing every price by $k$ and subtracting a constant does not move the optimum. And as $k$ goes
# to 0, the price $c_i(\sigma_i^{-k} - 1)/k$ tends to $-c_i \ln \sigma_i$, by which every halving of
# σ costs the same. If the $c_i$ are equal too, the bill is $-\sum_i \ln \sigma_i$, which is minus
# the thesis's budget ε. The thesis fixes that budget and seeks the least variance, where we fix the
# variance and seek the least bill. The two must agree.
#
# Write $\alpha = e^\varepsilon$ for the product of the $n$ standard deviations. The thesis's
# optimum, which [an earlier chapter derives](../granularity/derivation.py), is <a id="eq-3-31"></a>
#
# $$ \sigma_i^* = \Bigl(\alpha^2 \prod_{j=1}^n \frac{a_j}{a_i}\Bigr)^{1/2n} . \tag{3.31} $$
#
# If we give our solution the variance that this achieves, it returns the same σ.

# %%
alpha = sp.Symbol("alpha", positive=True)
proved(sp.limit((sigma**-k - 1) / k, k, 0), -sp.log(sigma))
thesis = [(alpha**2 * sp.prod(a) / ai**3) ** sp.Rational(1, 6) for ai in a]
achieved = sum(ai * si**2 for ai, si in zip(a, thesis, strict=True))
special = [si.subs({k: 0, V: achieved} | dict.fromkeys(c, 1)) for si in solution]
proved(special, thesis)
sp.Eq(sp.Symbol(r"\sigma_1"), special[0])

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
# Sums of powers with positive coefficients make this a *geometric programme*, which is again convex
# in $\ln \sigma$. Each limit gets a multiplier $\lambda_m \ge 0$, which is zero if that limit is
# not reached, and the condition becomes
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
# This is the condition for one output, whose slopes are a *blend* of the real ones. The closed form
# thus still holds, and only the weights of the blend are unknown. With two outputs and a weight $w$
# between 0 and 1, the blend's limit is
#
# $$ \sum_i \Bigl(w\,\frac{a_{1i}}{V_1} + (1 - w)\,\frac{a_{2i}}{V_2}\Bigr)\sigma_i^2 \le 1 . $$
#
# Sensors that meet both limits also meet this average of them, so the cheapest sensors for a blend
# can cost no more than those that we seek. By convexity, some blend reaches that price. The right
# blend is therefore the dearest, and we find it by a search over $w$.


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
# A general optimiser that knows none of this should find the same σ. We try it on random problems
# with five inputs, and with one output or two.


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
# When it has no catalogue, `gran.tolerances` solves this programme with the thesis's logarithmic
# prices, for any number of outputs.
#
# ## Choosing from a catalogue
#
# Suppose that we want to rate a car's fuel economy and its acceleration from three measurements,
# without driving it. The Auto MPG data gives both for 392 cars. The model year also enters, and is
# known exactly. We make up a catalogue with four grades of instrument for each measurement. As on real
# data sheets, some errors are a standard deviation, and some a *limit* that is never exceeded, which
# we take as a uniform error. Some are a share of the reading, and some of the full scale (FS).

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
# The closed form no longer applies, since σ can take only the listed values. But the variances
# still add. Let $u_{ig}$ be 1 if input $i$ gets grade $g$ and 0 otherwise, with the price $p_{ig}$
# and the standard deviation $\sigma_{ig}$. Then we have a small *integer programme*:
#
# $$
# \begin{aligned}
# \text{minimise} \quad & \sum_{i,g} p_{ig} u_{ig} \\
# \text{subject to} \quad & \sum_g u_{ig} = 1 \ \text{ for every } i, \\
# & \sum_{i,g} a_{mi}\, \sigma_{ig}^2\, u_{ig} \le V_m .
# \end{aligned}
# $$
#
# Our goals are not variances, though. We ask that errors move each output by less than a given
# amount in 95 % of cases, and how many standard deviations that is depends on the sensors. So gran
# lets the programme propose a set, simulates that set, corrects the $V_m$ by what it saw, and asks
# again. A set counts as passing only if it does so in simulation.
#
# Since we have no formula for the cars, gran learns from the rows, and allows for all the slopes
# that they leave open, as in [the last chapter](promise.py). We declare the logged inputs to
# be free of error. That is an assumption, and it matters, because the three are strongly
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
    f"±{within_mpg:g} and ±{within_seconds:g}. There is less room to spare on "
    f"{budget.tightest}, and {budget.largest} adds most to its variance.",
    "The goals are on what the instruments add. The fit's own error on "
    "held-out cars comes on top: its root mean square is "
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
# A search that takes short cuts needs a check that takes none. Three inputs in four grades make only
# 64 sets, so we can try them all. To keep this check short and independent of gran's simulator, we
# fit one network to each output, add errors to the cars by hand, and let gran choose for the same
# two networks. Its choice may differ from the one above, which also allows for what the rows leave
# unknown. And since gran uses other draws than we do and keeps a small margin, we can disagree with
# it about a set that only just passes.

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
    f"cheapest of them. That set costs {searched.price:,.0f} "
    f"({listed(searched.choice.values())}), and is "
    f"{percent(1 - chosen['load'].item(), 1)} inside its tighter goal.",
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
# ## What we have gained
#
# The thesis's rule, that every input should cause the same share of the variance, is right when
# precision is equally dear for all inputs and its price rises slowly. Otherwise the inputs that are
# steep or dear to measure should cause more. A second output changes only the slopes that go into the
# rule, and a catalogue turns the rule into a search. [The manual](../../book/manual/tolerances.md)
# shows how to run that search on your own log or formula.
#
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
