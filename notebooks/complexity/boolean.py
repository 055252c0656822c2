# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {bits: 7, functions: 4}
# ---

# %% [markdown]
# # GC on Boolean functions
#
# On a complete truth table GC has an exact definition and known values. It also does what it is
# meant to: over {result}`functions` functions of {result}`bits` bits, its correlation with a
# network's test accuracy is {result}`r`.

# %% tags=["hide-input"]
from math import comb

import numpy as np
import pandas as pd

import gran
from gran.complexity.boolean import all_inputs
from gran.parameters import Bits, Count, Seed
from gran.report import diagrams, page, paper_claims, paper_figures
from gran.studies.paper import small_cases
from gran.studies.symbolic import agree
from gran.text import number

# %% tags=["parameters"]
bits: Bits = 10  # inputs of each function
functions: Count = 20  # functions in each of the three families
hidden: Count = 16  # units of the network
seed: Seed = 0  # seeds functions, splits and starts

# %% [markdown]
# ## The definition
#
# Take a function $f$ of $N$ bits. $C_d$ is the share of pairs of inputs, $d$ bit flips apart, on
# which $f$ differs:
#
# $$
# C_d = \frac{1}{2^N \binom{N}{d}} \sum_{x} \; \sum_{x' : \,\operatorname{Hamming}(x, x') = d} |f(x) - f(x')|,
# \qquad \mathrm{GC} = C_1 + C_2 . \tag{1, 2}
# $$
#
# ## A cube to check by hand
#
# The majority of three bits is 1 on four corners of a cube. Of the cube's 12 edges, 6 join
# opposite outputs. So do 6 of its 12 face diagonals. Hence $C_1 = C_2 = 1/2$.

# %%
corners = all_inputs(3)
majority = corners.sum(axis=1) >= 2
gran.boolean_complexity(majority)

# %% tags=["remove-input"]
page.figure(
    "cube",
    diagrams.cube(corners, majority),
    pd.DataFrame(corners, columns=["x1", "x2", "x3"]).assign(f=majority),
    "Black corners have the output 1. Orange lines are the pairs counted by $C_1$ (left) and $C_2$ (right).",
)

# %% [markdown]
# ## Values in closed form
#
# The parity of $k$ of the $N$ bits changes exactly when an odd number of those $k$ flip. So
# $C_1 = k/N$, and $C_2 = k(N-k)/\binom N2$. AND differs only on pairs that include its single 1.
# A majority changes with one flip only if the other bits are tied.

# %%
X, N = all_inputs(7), 7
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

# %% tags=["remove-input"]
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
# The paper takes this from earlier work {cite:p}`franco2006`. We try it on three families of random
# functions, each running from simple to tangled. A network sees three quarters of the truth table
# and is tested on the rest.

# %%
found = small_cases.boolean_experiment(bits, functions, hidden, seed)
r = found["gc"].corr(found["accuracy"])

# %% tags=["remove-input"]
page.figure(
    "accuracy",
    paper_figures.cloud(
        found, ("gc", "GC = C1 + C2"), ("accuracy", "test accuracy"), "family"
    ),
    found,
    "A mark for each function. Random outputs have GC near 1, and an accuracy of 0.5 is guessing.",
)
page.results(r=number(r, 2), functions=len(found), bits=bits)
page.claims(paper_claims.boolean(r))

# %% [markdown]
# ## Verdict
#
# {result}`verdicts`
