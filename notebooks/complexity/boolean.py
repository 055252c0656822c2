# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {bits: 7, functions: 4}
# ---

# %% [markdown]
# # Generalization complexity of Boolean functions
#
# [Generalization complexity](question.py) (GC) was made for *Boolean functions*, which turn $N$
# bits into one. For those we can list every input with its output, in a *truth table*, so GC has an
# exact definition. We give it, and then check the premise of the paper (Gómez and others): does a
# higher GC mean that a network does worse on inputs that it has not seen?

# %% tags=["hide-input"]
from itertools import combinations
from math import comb

import numpy as np
import pandas as pd

import gran
from gran.complexity.boolean import all_inputs
from gran.parameters import Bits, Count, Seed
from gran.report import page, style
from gran.report.verdicts import HOLDS, weigh
from gran.studies import tasks
from gran.studies.paper import summary
from gran.studies.seeds import stream
from gran.studies.symbolic import agree
from gran.text import number

# %% tags=["parameters"]
bits: Bits = 10  # inputs of each function
functions: Count = 20  # functions in each of the three families
hidden: Count = 16  # units of the network
seed: Seed = 0  # seeds functions, splits and starts

# %% [markdown]
# ## The definition: Hamming distance 1 and 2
#
# The *Hamming distance* between two inputs is the number of bits in which they differ. GC has a
# term for neighbours at the distance 1, and a term for those at the distance 2: <a id="eq-1"></a>
#
# $$ \mathrm{GC} = C_1 + C_2 . \tag{1} $$
#
# Each of the $2^N$ inputs has $\binom Nd$ neighbours at the distance $d$. The term $C_d$ is the
# share of all those pairs $(x, x')$ on which the function $f$ differs. The sum runs over every $x$,
# and every $x'$ at the distance $d$ from it: <a id="eq-2"></a>
#
# $$ C_d = \frac{1}{2^N \binom{N}{d}} \sum_{x,\,x'} |f(x) - f(x')| . \tag{2} $$
#
# A constant function has a GC of 0. For outputs that are dealt by tossing a coin, each term is
# about 1/2 and GC is about 1. (The last chapter counted only $C_1$.)
#
# ## A cube to check by hand
#
# The inputs of three bits are the corners of a cube. Its edges join corners at the distance 1, and
# the diagonals of its faces join those at the distance 2. The *majority* function is 1 on the four
# corners that have two or three bits set. Of the cube's 12 edges, 6 join opposite outputs, and so
# do 6 of its 12 face diagonals. Hence $C_1 = C_2 = 1/2$. With so few bits nearly every corner is on
# the border, so even this simple function scores as high as a random one. With more bits its GC
# falls.

# %%
corners = all_inputs(3)
majority = corners.sum(axis=1) >= 2
gran.boolean_complexity(majority)

# %% tags=["hide-input"]
alt = "A function of three bits on a cube, with lines between opposite outputs"
figure, panels = style.panels(alt, 1, 2, 3.2)
xy = corners @ np.array([[1, 0], [0, 1], [0.45, 0.3]])
for flips, axes in enumerate(panels, start=1):
    for i, j in combinations(range(8), 2):
        apart = np.sum(corners[i] != corners[j])
        if apart == flips and majority[i] != majority[j]:
            axes.plot(*xy[[i, j]].T, color=style.ORANGE, linewidth=2.5, zorder=2)
        elif apart == 1:
            axes.plot(*xy[[i, j]].T, color="#C4C4C4", linewidth=1, zorder=1)
    fill = np.where(majority, style.INK, "white")
    axes.scatter(*xy.T, 520, fill, edgecolors=style.INK, zorder=3)
    for point, corner, on in zip(xy, corners, majority, strict=True):
        label = "".join(map(str, corner))
        ink = "white" if on else style.INK
        axes.text(*point, label, ha="center", va="center", size=8, color=ink)
    axes.set(title=("one bit apart", "two bits apart")[flips - 1], aspect="equal")
    axes.margins(0.12)
    axes.axis("off")
page.figure(
    "cube",
    figure,
    pd.DataFrame(corners, columns=["x1", "x2", "x3"]).assign(f=majority),
    "Black corners have the output 1. Orange lines are the pairs counted by "
    "$C_1$ (left) and $C_2$ (right).",
)

# %% [markdown]
# ## Values in closed form
#
# A few functions can be worked out by counting, which gives us a test of the package.
#
# - The *parity* of $k$ of the $N$ bits says whether an odd number of them are set. It changes when
#   exactly one of the flipped bits is among those $k$. So $C_1 = k/N$ and $C_2 = k(N-k)/\binom N2$.
# - AND is 1 on a single input, and differs only on pairs that include that one. So both terms are
#   $2/2^N$.
# - The majority of an odd number of bits changes with one flip only if the other bits are tied. So
#   $C_1$ is the chance of such a tie, and $C_2$ turns out to be the same.

# %%
N = 7
X = all_inputs(N)
tied = comb(N - 1, N // 2) / 2 ** (N - 1)
cases = {
    "constant": (X[:, 0] * 0, 0, 0),
    "AND": (X.all(axis=1), 2 ** (1 - N), 2 ** (1 - N)),
    "majority": (X.sum(axis=1) > N // 2, tied, tied),
    "parity of 3 bits": (
        X[:, :3].sum(axis=1) % 2,
        3 / N,
        3 * (N - 3) / comb(N, 2),
    ),
    "parity of all bits": (X.sum(axis=1) % 2, 1, 0),
}
computed = np.array(
    [gran.boolean_complexity(outputs) for outputs, *_ in cases.values()]
)
expected = np.array([values for _, *values in cases.values()])
error = agree(computed, expected, 1e-12)

# %% tags=["hide-input"]
table = pd.DataFrame(
    np.hstack([computed, expected]),
    list(cases),
    ["C1", "C2", "C1, closed form", "C2, closed form"],
)
page.table(
    "closed",
    table.rename_axis("function of 7 bits"),
    "The package against the closed forms.",
)

# %% [markdown]
# ## Does it predict generalisation?
#
# The paper takes this from earlier work (Franco, 2006), and we try it afresh on three families of
# random functions, each with a dial that makes it more tangled. The first says on which side of a
# plane an input lies, with more and more outputs flipped. The second is the parity of more and more
# such planes, and the third is the sign of a sum of ever faster waves.
#
# A network learns three quarters of each truth table. Its *accuracy* is the share of the other
# outputs that it gets right. The box after the figure gives our verdict, by [the
# rules](../../book/verdicts.md#how-a-claim-is-judged) that apply to every claim.

# %%
signs = 2 * all_inputs(bits) - 1
rng = stream(seed, "functions")
families, truth_tables = [], []
for level in np.linspace(0, 1, functions):
    plane = signs @ rng.normal(size=bits) > 0
    planes = signs @ rng.normal(size=(bits, 1 + round(5 * level))) > 0
    waves = np.sin(signs @ rng.normal(size=(bits, 4)) * (0.1 + 0.6 * level))
    flipped = rng.random(len(signs)) < level / 2
    drawn = {
        "a plane, with outputs flipped": plane ^ flipped,
        "parity of several planes": planes.sum(axis=1) % 2 == 1,
        "a sum of waves": waves.sum(axis=1) > 0,
    }
    families += drawn.keys()
    truth_tables += drawn.values()


def accuracy_on(y, index):
    X = all_inputs(bits)
    rng = stream(seed, "learn", index)
    test, train = np.split(rng.permutation(len(y)), [len(y) // 4])
    if np.all(y[train] == y[train][0]):  # a small table may show one output only
        return np.mean(y[test] == y[train][0])
    network = gran.SCGClassifier(hidden, patience=30, random_state=rng)
    return network.fit(X[train], y[train]).score(X[test], y[test])


found = pd.DataFrame(
    map(gran.boolean_complexity, truth_tables), columns=["c1", "c2"]
)
found["family"] = families
found["gc"] = found["c1"] + found["c2"]
cases = [(y, index) for index, y in enumerate(truth_tables)]
found["accuracy"] = tasks.run(accuracy_on, cases, "Boolean functions")

# %% tags=["hide-input"]
figure, (axes,) = style.panels(
    "Scatter plot of test accuracy against GC", 1, 1, 3.4
)
for k, (name, family) in enumerate(found.groupby("family", sort=False)):
    look = {"color": style.SERIES[k], "label": name}
    axes.plot(family["gc"], family["accuracy"], style.MARKERS[k], **look)
axes.set(xlabel="GC = C1 + C2", ylabel="test accuracy")
style.legend(figure, axes)
page.figure(
    "accuracy",
    figure,
    found,
    "A mark for each function. An accuracy of 0.5 is guessing.",
)

# %% tags=["claims", "hide-input"]
BOOLEAN = {
    "name": "paper-boolean",
    "statement": "On Boolean functions, networks generalise worse as GC rises.",
    "where": "sections 1 and 4, citing earlier work",
    "criterion": "Test accuracy and C1 + C2 correlate at −0.8 or lower.",
}

# %%
# Each function is a source of its own, so the interval resamples functions.
sources = found.assign(family=found.index)
interval = summary.line_interval(
    sources, "gc", "accuracy", "r", resamples=2000, seed=seed
)
verdict = weigh("The correlation", interval, at_most=-0.8)
page.claim(**BOOLEAN, verdict=verdict)

# %% tags=["hide-input"]
page.finding(
    "Accuracy falls as GC rises, with a correlation of "
    f"{number(interval['estimate'], 2)} over the {len(found)} functions, so the "
    "paper's premise is sound.",
    holds=verdict.verdict == HOLDS,
)
page.results(
    r=(interval["estimate"], "Correlation of test accuracy with GC"),
    mean_accuracy=(found["accuracy"].mean(), "Mean test accuracy"),
    mean_gc=(found["gc"].mean(), "Mean GC of the functions"),
)

# %% [markdown]
# Real measurements are not bits, so [the next chapter](discretisation.py) turns them into bits.

# %% [markdown]
# ## Exercises
#
# **1. By hand.** The parity of all the bits changes at every flip. Does it have the highest GC
# among the parities of $k$ out of seven bits?

# %% tags=["solution"]
parities = [all_inputs(7)[:, :k].sum(axis=1) % 2 for k in range(1, 8)]
by_k = [sum(gran.boolean_complexity(outputs)) for outputs in parities]
assert np.allclose(by_k, [k * (10 - k) / 21 for k in range(1, 8)])
page.say(
    "No. The two terms add up to k(10 − k)/21, which peaks at 25/21 for k = 5. "
    "Full parity scores only 1, like a random function, because a second flip "
    "always undoes the first."
)

# %% [markdown]
# **2. Change a cell.** Add to the closed forms the majority of the first three of the seven bits.
# What do the four unused bits do to its GC?

# %% tags=["solution"]
padded = all_inputs(7)[:, :3].sum(axis=1) >= 2
assert np.allclose(gran.boolean_complexity(padded), [3 / 14, 5 / 14])
page.say(
    "Flipping one or two of the used bits changes the output half the time. "
    "That covers 3 of the 7 single flips and 15 of the 21 double ones, so GC is "
    "3/14 + 5/14 = 4/7. On the cube the same rule scored 1, so GC depends on "
    "the inputs that a function ignores."
)

# %% [markdown]
# ## References
#
# - Franco, L. (2006). *Generalization Ability of Boolean Functions Implemented in Feedforward
#   Neural Networks*. Neurocomputing 70, 351–361.
# - Gómez, I., Franco, L., Jerez, J. M. and Subirats, J. L. *Extension of the Generalization
#   Complexity Measure to Real Valued Input Data Sets*. Universidad de Málaga. We call it *the
#   paper*.
