# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {problems: 5}
# ---

# %% [markdown]
# # Deriving the optimal allocation
#
# A model $g$ has $n$ inputs, and input $i$ is measured with an error of standard deviation
# $\sigma_i$. If the total uncertainty is fixed, which σ leave the output sharpest? The central
# result of the thesis (Akhoundi, 2014) is a formula for that optimum, σ\*.
#
# We derive it here, following the thesis's sections 3.2 and 3.3. After each step, the computer
# algebra system SymPy works it out independently. The function `proved` is silent if two
# expressions are equal, and would otherwise have stopped this book from building. Its twin `agree`
# does the same for numbers, within a stated tolerance.

# %% tags=["hide-input"]
from functools import cache

import numpy as np
import pandas as pd
import sympy as sp
from scipy.optimize import linprog, minimize

import gran
from gran.granularity.granules import unit_granule
from gran.parameters import Count, Seed
from gran.report import page
from gran.report.verdicts import judge, weigh
from gran.studies.symbolic import agree, proved
from gran.text import number, per_cent

# %% tags=["parameters"]
problems: Count = 40  # random problems for the numerical checks
seed: Seed = 0  # seeds them

# %% [markdown]
# ## The objective: the output's variance
#
# Write each noisy input as $X_i = x_i + \sigma_i Z_i$, where the $Z_i$ are independent, with mean 0
# and variance 1. The thesis calls $X_i$ a *granule*. If the σ are small, we may replace $g$ by its
# tangent plane at $x$:
#
# $$ g(X) \approx g(x) + \sum_{i=1}^n g_i\,\sigma_i Z_i, \qquad g_i = \frac{\partial g}{\partial x_i} . $$
#
# The output's variance $\sigma_y^2$ is the expected square of that sum. When we multiply it out,
# each $Z_i^2$ has the expectation 1, and each product of two different $Z$ has the expectation 0.
# Only the squares remain: <a id="eq-3-3"></a>
#
# $$ \sigma_y^2 \approx \sum_{i=1}^n g_i^2\,\sigma_i^2 . \tag{3.3} $$
#
# We call this the *first-order variance*.

# %%
g = sp.symbols("g1:4", real=True)
sigma = sp.symbols("sigma1:4", positive=True)
Z = sp.symbols("Z1:4")
t = sp.Symbol("t")

smooth = sp.Function("g")(*(t * s * z for s, z in zip(sigma, Z, strict=True)))
# The chain rule gives one derivative of g for each input.
tangent = smooth.diff(t)
slopes = sorted(tangent.atoms(sp.Subs), key=lambda slope: str(slope.point))
move = tangent.subs(dict(zip(slopes, g, strict=True)))

square = sp.expand(move**2)
variance = square.subs({z**2: 1 for z in Z}).subs(dict.fromkeys(Z, 0))
claimed = sum(gi**2 * s**2 for gi, s in zip(g, sigma, strict=True))
proved(variance, claimed)

# %% [markdown]
# The slopes differ from row to row, so the thesis takes the mean of [(3.3)](#eq-3-3) over the $M$
# rows of the data as its objective $I$. The σ are the same in every row, and so the sum over rows
# can go inside the sum over inputs. There it forms the *mean squared slope* along input $i$,
# <a id="eq-3-6"></a>
#
# $$ a_i = \frac1M \sum_{m=1}^M g_i\bigl(x^{(m)}\bigr)^2 , \tag{3.6} $$
#
# and the objective becomes <a id="eq-3-7"></a>
#
# $$ I = \sum_{i=1}^n a_i \sigma_i^2 . \tag{3.7} $$
#
# From here on, the $n$ numbers $a_i$ are all that we need to know about the model and the data. We
# assume that each is above zero, so that the model uses every input. (The thesis prints $f$ for $g$
# in [(3.6)](#eq-3-6).) The tangent plane is the only approximation that we shall make. The thesis
# does not test it, so we do, first [on one function](g1.py#is-the-first-order-variance-right).

# %%
rows = sp.Matrix(4, 3, sp.symbols("g(1:5)(1:4)"))  # the slopes at four rows
by_row = [variance.subs(dict(zip(g, rows.row(m), strict=True))) for m in range(4)]
mean_square = [rows.col(i).dot(rows.col(i)) / 4 for i in range(3)]
proved(
    sum(by_row) / 4,
    sum(ai * s**2 for ai, s in zip(mean_square, sigma, strict=True)),
)

# %% [markdown]
# ## A budget that fails: summed variances
#
# Without a budget, the best σ would be zero. The obvious budget fixes the sum of the variances at
# some ε: <a id="eq-3-9"></a>
#
# $$
# \begin{aligned}
# \text{minimise} \quad & I \\
# \text{subject to} \quad & \sum_{i=1}^n \sigma_i^2 = \varepsilon .
# \end{aligned} \tag{3.9}
# $$
#
# Number the inputs so that $a_1$ is the smallest coefficient. Subtracting $a_1$ times the budget
# from $I$ leaves
#
# $$ I - a_1\varepsilon = \sum_{i=1}^n (a_i - a_1)\,\sigma_i^2 \ge 0 . $$

# %%
a = sp.symbols("a1:4", positive=True)
objective = sum(ai * s**2 for ai, s in zip(a, sigma, strict=True))
excess = sum((ai - a[0]) * s**2 for ai, s in zip(a, sigma, strict=True))
proved(objective - a[0] * sum(s**2 for s in sigma), excess)

# %% [markdown]
# The right side is zero only if every input with a larger $a_i$ gets $\sigma_i = 0$. So the whole
# budget goes to the flattest input, or is split in any way among several that tie. A linear
# programming solver should find the same, and we give it problems with many ties.
#
# A box like the one below ends each test in this book. It gives our verdict on a claim of the
# study, reached by [rules that are the same
# throughout](../../book/verdicts.md#how-a-claim-is-judged). A *main claim* is one on which the
# study's conclusions rest, a *detail* is a remark in passing, and an *erratum* is a slip of the pen
# that we do not count against the study.

# %% tags=["claims", "hide-input"]
VARIANCE_BUDGET = {
    "name": "thesis-variance-budget",
    "statement": "Under a budget on summed variances, everything goes to the input "
    "with the smallest a.",
    "where": "section 3.2.2 and appendix A",
    "criterion": "A linear programming solver finds the minimum ε·min a, within "
    "1e-9, in every random problem.",
}

# %%
rng = np.random.default_rng(seed)
solver_agrees = {}
for k in range(problems):
    costs = rng.integers(1, 5, size=6).astype(float)
    found = linprog(costs, A_eq=np.ones((1, 6)), b_eq=[2.0])
    wasted = found.x[costs > costs.min()].sum()
    solver_agrees[f"problem {k + 1}"] = (
        abs(found.fun - 2 * costs.min()) + wasted < 1e-9
    )

page.claim(**VARIANCE_BUDGET, verdict=judge(solver_agrees))

# %% [markdown]
# That answer is useless. It demands perfect measurements of all inputs but one, and does not tell
# us which of them matter more. The trouble is that this budget makes perfection affordable.
#
# ## A budget that works: entropy
#
# The thesis therefore measures the uncertainty of a density $p$ by its *entropy*,
# $h = -\int p \ln p \, dx$. Stretching a variable $Z$ by σ turns its density $p(z)$ into
# $p(x/\sigma)/\sigma$. With $z = x/\sigma$, the entropy of the stretched variable is
# $-\int p(z)\,[\ln p(z) - \ln\sigma]\,dz$. Since $p$ integrates to 1, that is <a id="eq-3-14"></a>
#
# $$ h(\sigma Z) = h(Z) + \ln \sigma . \tag{3.14} $$
#
# The shape of the distribution adds only a constant. The thesis offers three shapes, which we write
# here for an error $x$ about zero. The normal density is <a id="eq-3-32"></a>
#
# $$ p(x) = \frac{1}{\sqrt{2\pi}\,\sigma}\, e^{-x^2/2\sigma^2} . \tag{3.32} $$
#
# The uniform one has the variance $\sigma^2$ if it is constant on <a id="eq-3-35"></a>
#
# $$ -\sqrt3\,\sigma \le x \le \sqrt3\,\sigma . \tag{3.35} $$
#
# The Laplace density, whose tails are heavier, is <a id="eq-3-36"></a>
#
# $$ p(x) = \frac{1}{2\beta}\, e^{-|x|/\beta} , \tag{3.36} $$
#
# and has that variance if <a id="eq-3-38"></a>
#
# $$ \beta = \sigma/\sqrt2 . \tag{3.38} $$
#
# SymPy checks that each integrates to 1, has the variance $\sigma^2$ and obeys [(3.14)](#eq-3-14).

# %%
x, s = sp.symbols("x sigma", positive=True)
beta = s / sp.sqrt(2)
# Each density is symmetric about 0: (its form for x > 0, where it ends).
right_halves = {
    "normal": (sp.exp(-(x**2) / (2 * s**2)) / sp.sqrt(2 * sp.pi * s**2), sp.oo),
    "uniform": (1 / (2 * sp.sqrt(3) * s), sp.sqrt(3) * s),
    "laplace": (sp.exp(-x / beta) / (2 * beta), sp.oo),
}
entropies = {}
for name, (p, end) in right_halves.items():
    proved(2 * sp.integrate(p, (x, 0, end)), 1)
    proved(2 * sp.integrate(x**2 * p, (x, 0, end)), s**2)
    h = 2 * sp.integrate(
        sp.expand(-p * sp.expand_log(sp.log(p), force=True)), (x, 0, end)
    )
    proved(h, h.subs(s, 1) + sp.log(s))
    entropies[name] = h
    # The package's granule.
    agree(unit_granule(name).entropy(), float(h.subs(s, 1)), 1e-12)
sp.Matrix(
    [
        (sp.Symbol(rf"h_\text{{{name}}}"), sp.simplify(h))
        for name, h in entropies.items()
    ]
)

# %% [markdown]
# In our copy of the text, the Laplace density [(3.36)](#eq-3-36) lacks the absolute value in its
# exponent. The bars may have been lost in copying, so we record only an erratum. They are needed,
# for without them the density grows without limit on the left, and its integral diverges:

# %%
u = sp.Symbol("u", real=True)
as_printed = sp.Integral(sp.exp(-u / beta) / (2 * beta), (u, -sp.oo, 0))
sp.Eq(as_printed, as_printed.doit(), evaluate=False)

# %% tags=["claims", "hide-input"]
ENTROPY_SCALING = {
    "name": "thesis-entropy-scaling",
    "statement": "Scaling a granule by σ adds ln σ to its entropy.",
    "where": "(3.14)",
    "criterion": "SymPy's integral agrees for normal, uniform and Laplace granules.",
}
GRANULE_PARAMETERS = {
    "name": "thesis-granule-parameters",
    "kind": "erratum",
    "statement": "The densities and parameters given for the three families make "
    "granules of variance σ².",
    "where": "(3.32) to (3.38)",
    "criterion": "As it stands in our copy of the text, each density integrates to "
    "1 and has variance σ².",
}

# %%
scales = {name: sp.simplify(h.diff(s) * s) == 1 for name, h in entropies.items()}
page.claim(**ENTROPY_SCALING, verdict=judge(scales))

proper = {
    name: 2 * sp.integrate(p, (x, 0, end)) == 1
    for name, (p, end) in right_halves.items()
}
proper["laplace"] = bool(as_printed.doit().is_finite)
page.claim(
    **GRANULE_PARAMETERS,
    verdict=judge(proper, "The parameters are right in all three"),
)

# %% [markdown]
# ## The problem
#
# The entropies of independent variables add. By [(3.14)](#eq-3-14), the inputs' total entropy is
# thus $\sum_i \ln\sigma_i$, plus a constant that does not depend on σ. The thesis calls that sum
# the total uncertainty, or *budget*, ε. We can now state its problem in full: <a id="eq-3-17"></a>
#
# $$
# \begin{aligned}
# \text{minimise} \quad & I = \sum_{i=1}^n a_i\sigma_i^2 \\
# \text{subject to} \quad & \sum_{i=1}^n \ln\sigma_i = \varepsilon .
# \end{aligned} \tag{3.17}
# $$
#
# Taking exponentials shows that this budget fixes the *product* of the σ: <a id="eq-3-18"></a>
#
# $$ \sigma_1\sigma_2\cdots\sigma_n = e^\varepsilon = \alpha . \tag{3.18} $$
#
# Perfection is no longer affordable, because as one σ goes to zero, the others must grow without
# limit.
#
# ## The solution
#
# ### Step 1: use the budget to remove one unknown
#
# By [(3.18)](#eq-3-18), the last σ is fixed by the others:
# $\sigma_n = \alpha/(\sigma_1\cdots\sigma_{n-1})$. We put that into the last term of $I$, and call
# that term $T$:
#
# $$ T = a_n\sigma_n^2 = \frac{a_n\,\alpha^2}{\sigma_1^2\cdots\sigma_{n-1}^2} . $$
#
# What remains is a function of $n - 1$ unknowns with no constraint, the *reduced objective*
# <a id="eq-3-19"></a>
#
# $$ I' = \sum_{i=1}^{n-1} a_i\sigma_i^2 + T . \tag{3.19} $$
#
# ### Step 2: differentiate
#
# $T$ depends on each $\sigma_i$ through the factor $\sigma_i^{-2}$, so
# $\partial T/\partial\sigma_i = -2T/\sigma_i$. Hence <a id="eq-3-23"></a>
#
# $$ \frac{\partial I'}{\partial\sigma_i} = 2a_i\sigma_i - \frac{2T}{\sigma_i} . \tag{3.23} $$
#
# The first term is the harm done by widening input $i$. The second is the good that it does, by
# letting input $n$ be narrower. SymPy checks this step and the following ones for two to five
# inputs.

# %%
alpha = sp.Symbol("alpha", positive=True)


def problem(n):
    """The a, the n − 1 free σ, the last term T, and the reduced objective."""
    a = sp.symbols(f"a1:{n + 1}", positive=True)
    free = sp.symbols(f"sigma1:{n}", positive=True)
    T = a[-1] * alpha**2 / sp.prod(free) ** 2
    reduced = sum(ai * s**2 for ai, s in zip(a, free, strict=False)) + T
    return a, free, T, reduced


for n in range(2, 6):
    a, free, T, reduced = problem(n)
    every = (*free, alpha / sp.prod(free))
    proved(sum(ai * s**2 for ai, s in zip(a, every, strict=True)), reduced)
    for ai, s in zip(a, free, strict=False):
        proved(reduced.diff(s), 2 * ai * s - 2 * T / s)

# %% [markdown]
# ### Step 3: all inputs add the same variance
#
# At a minimum, every derivative [(3.23)](#eq-3-23) is zero. Multiplying by $\sigma_i/2$ turns that
# into $a_i\sigma_i^2 = T$. But $T$ is itself $a_n\sigma_n^2$, so all $n$ terms of the objective are
# equal. We call their common value λ: <a id="eq-3-20"></a>
#
# $$ a_1\sigma_1^2 = a_2\sigma_2^2 = \cdots = a_n\sigma_n^2 = \lambda . \tag{3.20} $$
#
# The thesis arranges this equation differently, but it is the heart of the method. If one input
# added more variance than another, we could narrow the first by 1 %, widen the second by 1 %, keep
# the budget, and gain.
#
# ### Step 4: substitute into the budget
#
# By [(3.20)](#eq-3-20), $\sigma_i^2 = \lambda/a_i$. Putting that into the square of
# [(3.18)](#eq-3-18) determines λ:
#
# $$ \frac{\lambda^n}{a_1\cdots a_n} = \alpha^2, \qquad \lambda = \bigl(\alpha^2\, a_1\cdots a_n\bigr)^{1/n} . $$
#
# Finally, $\sigma_i = \sqrt{\lambda/a_i}$. Taking $a_i$ inside the $n$-th root, where it becomes
# $a_i^n$, gives the thesis's formula: <a id="eq-3-31"></a>
#
# $$ \sigma_i^* = \Bigl(\alpha^2 \prod_{k=1}^n \frac{a_k}{a_i}\Bigr)^{1/2n} . \tag{3.31} $$
#
# To check it by hand, take [the introduction's](introduction.py) $y = 4x_1 + x_2$, which has
# $a = (16, 1)$, with $\alpha = 1$. Then $\lambda = \sqrt{16} = 4$, so $\sigma^* = (1/2,\, 2)$ and
# $I = 2\lambda = 8$, as we found there.


# %%
def optimum(a):
    """The formula (3.31)."""
    power = sp.Rational(1, 2 * len(a))
    return [(alpha**2 * sp.prod(ak / ai for ak in a)) ** power for ai in a]


lam = sp.Symbol("lambda", positive=True)
for n in range(2, 6):
    a, free, T, reduced = problem(n)
    for ai, s in zip(a, free, strict=False):  # step 3
        proved(reduced.diff(s) * s / 2, ai * s**2 - T)
    (level,) = sp.solve(sp.prod(lam / ai for ai in a) - alpha**2, lam)  # step 4
    proved(level, (alpha**2 * sp.prod(a)) ** sp.Rational(1, n))
    proved([sp.sqrt(level / ai) for ai in a], optimum(a))
    there = dict(zip(free, optimum(a), strict=False))
    proved([reduced.diff(s).subs(there) for s in free], [0] * (n - 1))

# %% [markdown]
# ### Step 5: the Hessian shows a minimum
#
# A point with zero derivatives might still be a maximum or a saddle. The *Hessian* $\mathcal H$,
# the matrix of second derivatives, decides. Differentiating [(3.23)](#eq-3-23) again, and using
# $\partial T/\partial\sigma_j = -2T/\sigma_j$ once more, gives <a id="eq-3-24"></a>
#
# $$ \frac{\partial^2 I'}{\partial\sigma_i^2} = 2a_i + \frac{6T}{\sigma_i^2} \tag{3.24} $$
#
# on the diagonal, and elsewhere <a id="eq-3-26"></a>
#
# $$ \frac{\partial^2 I'}{\partial\sigma_i\,\partial\sigma_j} = \frac{4T}{\sigma_i\sigma_j} . \tag{3.26} $$
#
# At σ\*, [(3.20)](#eq-3-20) says that $\sqrt T/\sigma_i = \sqrt{a_i}$. So the entries are $8a_i$
# and $4\sqrt{a_i a_j}$: <a id="eq-3-28"></a>
#
# $$
# \mathcal H = 4 \begin{pmatrix}
# 2a_1 & \sqrt{a_1 a_2} & \cdots \\
# \sqrt{a_2 a_1} & 2a_2 & \cdots \\
# \vdots & \vdots & \ddots
# \end{pmatrix} . \tag{3.28}
# $$
#
# The point is a minimum if the quadratic form $v^\top \mathcal H v$ is positive for every direction
# $v \ne 0$. Split each $2a_i$ on the diagonal into $a_i + a_i$. One half joins the other entries to
# make a perfect square, and the other half is left over: <a id="eq-3-29"></a>
#
# $$
# \begin{aligned}
# v^\top \mathcal H v = {} & 4\,\Bigl(\sum_i \sqrt{a_i}\,v_i\Bigr)^2 \\
# & + 4 \sum_i a_i v_i^2 > 0 .
# \end{aligned} \tag{3.29}
# $$
#
# No square is negative and the last sum is positive, so σ\* is a minimum.

# %%
for n in range(2, 6):
    a, free, T, reduced = problem(n)
    second = sp.hessian(reduced, free)
    for i, j in np.ndindex(second.shape):
        if i == j:
            proved(second[i, i], 2 * a[i] + 6 * T / free[i] ** 2)
        else:
            proved(second[i, j], 4 * T / (free[i] * free[j]))

    roots = sp.Matrix([sp.sqrt(ai) for ai in a[:-1]])
    hessian = 4 * (sp.diag(*a[:-1]) + roots * roots.T)
    proved(second.subs(dict(zip(free, optimum(a), strict=False))), hessian)

    v = sp.Matrix(sp.symbols(f"v1:{n}"))
    left_over = sum(ai * vi**2 for ai, vi in zip(a, v, strict=False))
    proved(v.dot(hessian * v), 4 * roots.dot(v) ** 2 + 4 * left_over)

# %% [markdown]
# ## The algorithm
#
# > **Algorithm.** *Given* $M$ rows of inputs with their targets, and a budget ε:
# >
# > 1. Set $\alpha = e^\varepsilon$.
# > 2. Train an ordinary network $g$ on the rows.
# > 3. For each input $i$, average the squared slope of $g$ over the rows, which gives $a_i$ by [(3.6)](#eq-3-6).
# > 4. For each input $i$, compute $\sigma_i^*$ by [(3.31)](#eq-3-31).
# >
# > *Return* $\sigma_1^*, \dots, \sigma_n^*$.
#
# In the package, step 3 is `gran.sensitivity` and step 4 is `gran.allocate`.
#
# ## A shorter proof, and what the optimum gains
#
# The Hessian shows only that σ\* beats its neighbours. A shorter argument, which is not in the
# thesis, shows that it beats every allocation. Let $G = (a_1\cdots a_n)^{1/n}$ be the geometric
# mean of the $a_i$. On the budget, the $n$ terms $a_i\sigma_i^2$ have the product $G^n\alpha^2$,
# whatever σ is. An arithmetic mean is never below the geometric mean, so
#
# $$ I \ge n\,G\,\alpha^{2/n}, $$
#
# with equality only if all the terms are equal. At [(3.31)](#eq-3-31) they are, which SymPy can
# confirm for a general $n$.

# %%
n = sp.Symbol("n", integer=True, positive=True)
ai, G = sp.symbols("a_i G", positive=True)
general = (alpha**2 * G**n / ai**n) ** (1 / (2 * n))
proved(ai * general**2, G * alpha ** (2 / n))

# %% [markdown]
# The inequality between the two means is itself quickly shown. Write each term as $e^{u_i}$ times
# their geometric mean, so that $\sum_i u_i = 0$. Since $e^u \ge 1 + u$, the sum of the $e^{u_i}$ is
# at least $n$.

# %%
above_tangent = sp.exp(u) - 1 - u
assert (
    sp.solve(above_tangent.diff(u), u) == [0]
    and above_tangent.diff(u, 2).is_positive
)
proved(above_tangent.subs(u, 0), 0)

# %% [markdown]
# Equal σ would give $I = n\,\bar a\,\alpha^{2/n}$, where $\bar a$ is the arithmetic mean of the
# $a_i$. So optimising divides the output variance by $\bar a / G$. We call that factor the *gain*.
# It does not depend on ε, and it is large when the slopes differ much. The same rule shares out
# bits in signal compression (Huang and Schultheiss, 1963).
#
# ## Reading the formula
#
# The product in [(3.31)](#eq-3-31) overflows when inputs are many, so the package uses its
# logarithm, which is also the easiest form to read:
#
# $$ \ln\sigma_i^* = \frac{\varepsilon}{n} + \frac12\,\bigl(\ln G - \ln a_i\bigr) . $$

# %%
epsilon = sp.Symbol("varepsilon", real=True)
in_logs = epsilon / n + (sp.log(G) - sp.log(ai)) / 2
derived = sp.expand_log(sp.log(general.subs(alpha, sp.exp(epsilon))), force=True)
proved(derived, in_logs)

# %% [markdown]
# Each input starts from an equal share of the budget, $\varepsilon/n$, and gets more or less
# according to how its $a_i$ compares with the others. So ε scales all the σ\* together, and leaves
# their ratios alone. Each $\sigma_i^*$ goes as $1/\sqrt{a_i}$, so doubling an input's slope halves
# its σ relative to the others. (The thesis's discussion says $1/a_i$, although its formula is
# right.) An input that the model ignores, with $a_i = 0$, would get an infinite σ, which
# [bounds](bounded.py) can mend.
#
# ## A numerical check
#
# Last, we compare the package with [(3.31)](#eq-3-31) on random problems, and with a numerical
# optimiser that knows no formula. A check is worth little unless it can fail. So, as a *control*,
# the optimiser also judges the wrong formula, $\sigma_i \propto 1/a_i$. We also have SymPy
# differentiate the reduced objective [(3.19)](#eq-3-19) twice, and look at the eigenvalues of that
# Hessian at σ\*. All are positive exactly if the quadratic form is.


# %%
@cache
def hessian_of(n):
    """The reduced objective's Hessian, as a function of a, the free σ and α."""
    a, free, _, reduced = problem(n)
    return sp.lambdify([a, free, alpha], sp.hessian(reduced, free))


found = []
for _ in range(problems):
    a = rng.lognormal(0, 2, size=rng.integers(2, 9))
    ours = gran.allocate(a, epsilon=-5).sigma
    printed = [(np.exp(-10) * np.prod(a / ai)) ** (1 / (2 * len(a))) for ai in a]
    searched = minimize(
        lambda log_sigma, a=a: np.log(a @ np.exp(2 * log_sigma)),
        np.full(len(a), -5 / len(a)),
        constraints={"type": "eq", "fun": lambda log_sigma: log_sigma.sum() + 5},
        tol=1e-14,
    )
    inverse = np.exp(-5 / len(a) + np.log(a).mean()) / a  # σ ∝ 1/a, on the budget
    curvature = hessian_of(len(a))(a, ours[:-1], np.exp(-5))
    found.append(
        {
            "error against the formula": agree(ours, printed, 1e-12),
            "error against the optimiser": agree(
                ours / np.exp(searched.x), 1, 1e-3
            ),
            "the same for σ ∝ 1/a": abs(inverse / np.exp(searched.x) - 1).max(),
            "least eigenvalue of the Hessian": np.linalg.eigvalsh(curvature)[0],
            "slope of ln σ* on ln a": np.polyfit(np.log(a), np.log(ours), 1)[0],
        }
    )
found = pd.DataFrame(found, [f"problem {k + 1}" for k in range(problems)])
errors = found["error against the optimiser"]
eigenvalues = found["least eigenvalue of the Hessian"]

# %% tags=["hide-input"]
page.data("checks", found.agg(["min", "max"]).T.rename_axis("quantity"))
to_formula = found["error against the formula"].max()
wrong = found["the same for σ ∝ 1/a"]
page.finding(
    f"In {problems} random problems of two to eight inputs, the optimiser ends "
    f"within a relative {number(errors.max(), 1)} of σ*, and every eigenvalue is "
    f"positive. The wrong formula is off by {per_cent(wrong.min())} or more.",
    holds=errors.max() < 1e-3 < wrong.min() and eigenvalues.min() > 0,
)
page.results(
    largest_error_against_formula=(to_formula, "Relative error, against (3.31)"),
    largest_error_against_optimiser=(
        errors.max(),
        "Relative error, against a search",
    ),
    least_eigenvalue_of_hessian=(
        eigenvalues.min(),
        "Least eigenvalue of the Hessian",
    ),
)

# %% tags=["claims", "hide-input"]
OPTIMUM = {
    "name": "thesis-optimum",
    "kind": "main",
    "statement": "The formula for σ* gives the least first-order output variance "
    "that the budget allows.",
    "where": "(3.31)",
    "criterion": "A numerical optimiser ends within 0.1 % of σ* in every random "
    "problem.",
}
HESSIAN = {
    "name": "thesis-hessian",
    "statement": "The Hessian at the critical point is positive definite.",
    "where": "(3.28) and (3.29)",
    "criterion": "Its least eigenvalue is above zero in every random problem.",
}
INVERSE_PROPORTION = {
    "name": "thesis-inverse-proportion",
    "kind": "erratum",
    "statement": "An input's σ* is inversely proportional to its a.",
    "where": "discussion after (3.31)",
    "criterion": "Across inputs, the slope of ln σ* on ln a is −1, within 0.05.",
}

# %%
page.claim(
    **OPTIMUM,
    verdict=weigh(
        "The relative difference from the optimiser",
        errors,
        at_most=1e-3,
        control=("For σ ∝ 1/a", found["the same for σ ∝ 1/a"]),
    ),
)
positive = weigh("The least eigenvalue", eigenvalues, above=0)
page.claim(**HESSIAN, verdict=positive)
exponents = found["slope of ln σ* on ln a"]
page.claim(
    **INVERSE_PROPORTION,
    verdict=weigh(
        f"The slope is {number(exponents.mean())}, so its distance from −1",
        abs(exponents.mean() + 1),
        at_most=0.05,
        parts=abs(exponents + 1),
    ),
)

# %% [markdown]
# We have turned the question "how precise must each input be?" into $n$ mean squared slopes and one
# formula. [The next chapter](gradients.py) finds those slopes for a network.

# %% [markdown]
# ## Exercises
#
# **1. By hand.** Averaging $m_i$ readings of input $i$ gives it the variance $\sigma_i^2 = 1/m_i$.
# For $a = (16, 1)$, share out ten readings so that $I$ is least. Do both inputs still add the same
# variance?

# %% tags=["solution"]
by_readings = {m: 16 / m + 1 / (10 - m) for m in range(1, 10)}
assert min(by_readings, key=by_readings.get) == 8
page.say(
    "Setting the derivative of 16/m + 1/(10 − m) to zero gives eight readings and "
    "two, in proportion to the slopes. The inputs add the variances 2 and 1/2. "
    "Equal parts are thus a property of the entropy budget, and not of every budget."
)

# %% [markdown]
# **2. By hand.** Of two inputs, a network overstates $a_1$ fourfold. By what factor does its σ\*
# raise the true $I$ above the least possible?

# %% tags=["solution"]
misled = gran.allocate([4 * 16, 1], epsilon=0).sigma
assert np.isclose(misled**2 @ [16, 1] / 8, 1.25)
page.say(
    "It halves σ₁² and doubles σ₂², so the two equal terms λ become λ/2 and 2λ. "
    "The factor is only 1.25, whatever the a are. The optimum is flat, so "
    "allocations can differ visibly and be almost equally good."
)

# %% [markdown]
# **3. Change a cell.** In the cell that checks [(3.3)](#eq-3-3), give $Z_1 Z_2$ the expectation ρ,
# and see which term appears. Does that correlation move the optimum of $y = 4x_1 + x_2$?

# %% tags=["solution"]
z1, z2, rho = sp.symbols("Z1 Z2 rho")
width = sp.Symbol("sigma1", positive=True)
squared = sp.expand((4 * width * z1 + z2 / width) ** 2)  # on the budget σ₁σ₂ = 1
correlated = squared.subs({z1**2: 1, z2**2: 1, z1 * z2: rho})
assert sp.solve(correlated.diff(width), width) == [sp.Rational(1, 2)]
page.say(
    "The variance gains the term 2ρg₁g₂σ₁σ₂. With two inputs the budget fixes σ₁σ₂, "
    "so that term is constant and the optimum stays put. With three it would not be "
    "constant."
)

# %% [markdown]
# ## References
#
# - Akhoundi, E. (2014). *Optimal Allocation of Information Granularity to the Inputs of Granular
#   Neural Networks*. Master's thesis, University of Alberta. We call it *the thesis*.
# - Huang, J. J. Y. and Schultheiss, P. M. (1963). *Block Quantization of Correlated Gaussian Random
#   Variables*. IEEE Transactions on Communications Systems 11(3), 289–296.
