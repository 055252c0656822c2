# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {names: [f1, f2, f3, f7, f10, f14]}
# ---

# %% [markdown]
# # The 20 problems and Table 1
#
# We reproduce {result}`matched` of the {result}`values` GC values of the paper's Table 1 that we
# could compute, to all four printed decimals. But the formula that the paper prints does not give
# them. The rule that does had to be recovered.

# %% tags=["hide-input"]

import gran
from gran.parameters import Names
from gran.report import charts, page, paper_claims, style
from gran.studies.paper import problems, readings
from gran.text import listed

# %% tags=["parameters"]
names: Names | None = None  # problems, such as ["f1", "f3"]; None is all 20

# %% [markdown]
# ## The problems
#
# They come from PROBEN1 {cite:p}`prechelt1994`. A source with two classes gives one problem. A
# source with more gives one for each class, against all the others. (The paper's list of sources
# omits glass1, which its table uses.)
#
# For one problem and one discretiser, the computation is two lines.

# %%
found, missing = problems.available(names)
first = found[0]
codes = gran.CAIMDiscretizer().fit_transform(first.X, first.y)
print(first.name, round(gran.generalization_complexity(codes, first.y), 4))

ours = problems.complexities(found, problems.PAPER + problems.VARIANTS)

# %% tags=["remove-input"]
page.say(*missing, box="warning")
GC, theirs = paper_claims.GC, problems.published()
agreed = problems.matches(ours[GC], theirs.loc[ours.index, GC])
table = ours[["source", "percent_1", "inputs", "caim_inputs", *GC]].assign(
    agree=agreed.sum(axis=1).map("{} of 3".format)
)
if names is None:
    table = table.reindex(theirs.index).fillna(
        {"agree": "not run", "source": theirs["source"]}
    )
table.columns = [
    "source",
    "% class 1",
    "inputs",
    "CAIM inputs",
    *map(style.name, GC),
    "as printed",
]
page.table(
    "table",
    table,
    "Our values. The last column counts the GC values that equal the paper's to four decimals.",
    dict.fromkeys(table.columns[1:4], ".0f")
    | dict.fromkeys(table.columns[4:7], ".4f"),
)
page.data("beside-published", ours.join(theirs.add_suffix("_published")))

# %% [markdown]
# ## Recovering the rule
#
# The printed definition counts pairs at Hamming distance 1 and 2. A truth table is full of such
# pairs. A data set is sparse: in gene1, hardly any two rows are that close. Some other meaning of
# "neighbour" must have been used. This one matches:
#
# 1. For each row, take *all* rows at the smallest distance that is **not zero**.
# 2. Find the share of them that have the other label.
# 3. Average over the rows. There is no second term.
#
# On a complete truth table this is $C_1$. On data it is the leave-one-out error of a
# nearest-neighbour classifier that may not use a row's *twins*, the rows with the same code.
#
# The authors do not state this rule. It was found by trying readings against their table, so it is
# fitted to the printed values, and the evidence for it is that so many digits agree. Here are its
# nearest rivals.

# %%
rivals = readings.against_table(found)

# %% tags=["remove-input"]
table = rivals.groupby("reading", sort=False).agg(
    **{
        "values matched": ("match", "sum"),
        "of": ("match", "size"),
        "mean error": ("error", "mean"),
    }
)
page.table(
    "readings",
    table,
    "Six readings of the definition, against the printed values.",
    {"mean error": ".4f"},
)

# %% [markdown]
# ## The equal-width intervals
#
# The paper says that each input's own range is divided. The table comes out only if **one range,
# that of the whole input matrix,** serves every input. Even rounding leaves a trace: cancer1 has
# values exactly on the edges, and its printed EW-3 needs the interval number to be computed as
# $\lceil (x - \min)/\text{width} \rceil$ in double precision.
#
# Below are the values by the method as described, and under equal frequency, which the paper
# describes but does not use.

# %% tags=["remove-input"]
columns = [
    f"gc_{name}"
    for name in ("ew3", "ew3_column", "ew5", "ew5_column", "ef3", "ef5")
]
table = ours[columns].rename(columns=style.name)
page.table(
    "variants",
    table,
    "GC under the other discretisers.",
    dict.fromkeys(table, ".4f"),
)

# %% [markdown]
# ## Does equal width overestimate on unbalanced problems?
#
# The paper notices that its last three problems have much higher GC under equal width, and blames
# their unbalanced classes. If imbalance were the cause, the effect should appear on every
# unbalanced problem.

# %%
unbalanced = ours[ours["minority"] < 0.1]
others = ["gc_ew3", "gc_ew5", "gc_ew5_column", "gc_ef5"]
excess = unbalanced[others].div(unbalanced["gc_caim"], axis=0)

# %% tags=["remove-input"]
if len(excess):
    named = excess.set_axis(
        unbalanced.index + ", " + unbalanced["source"]
    ).rename_axis("problem")
    long = named.melt(
        var_name="discretiser", value_name="ratio", ignore_index=False
    ).reset_index()
    page.figure(
        "unbalanced",
        charts.dot_chart(
            long,
            {"ratio": "GC / GC under CAIM"},
            "problem",
            "discretiser",
            log=True,
            mark=1,
        ),
        long,
        "Problems whose minority class is under 10 %. Marks right of the line exceed CAIM's value.",
    )
affected = excess[["gc_ew3", "gc_ew5"]].min(axis=1) >= 1.25
page.results(
    matched=int(agreed.sum(axis=None)),
    values=agreed.size,
    affected=listed(unbalanced["source"][affected].unique()),
    spared=listed(unbalanced["source"][~affected].unique()),
)
page.claims(paper_claims.table_one(ours, rivals))

# %% [markdown]
# Sources with unbalanced problems that show the effect: {result}`affected`. Sources with ones that
# do not: {result}`spared`. A likelier cause is where the cuts fall. The telling inputs of thyroid1 are
# hormone levels that crowd near zero. CAIM finds the thresholds that matter among them, while
# equal width puts nearly all rows in its first interval.
#
# ## Verdicts
#
# {result}`verdicts`
