# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {names: [f1, f2, f3, f7, f10, f14]}
# ---

# %% [markdown]
# # The 20 problems and Table 1
#
# Table 1 of the paper (Gómez and others) gives the [generalization complexity](question.py) (GC) of
# 20 problems, under three [discretisers](discretisation.py): CAIM, EW-3 and EW-5. Nothing in it is
# random, so we should get the same numbers to the last digit. The difficulty is that the paper
# defines GC for complete truth tables, and does not say what it does when most possible inputs are
# absent.

# %% tags=["hide-input"]
import numpy as np
import pandas as pd

import gran
from gran.complexity.boolean import all_inputs
from gran.parameters import Names
from gran.report import charts, page, style
from gran.report.verdicts import judge, weigh
from gran.studies.paper import problems
from gran.studies.paper.intervals import mean_by_source
from gran.studies.paper.problems import GC_COLUMNS
from gran.text import number, percent

# %% tags=["parameters"]
names: Names | None = None  # problems, such as ["f1", "f3"]; None is all 20

# %% [markdown]
# ## The problems, from PROBEN1
#
# PROBEN1 (Prechelt, 1994) is a collection of benchmark data sets, on subjects such as tumours,
# credit cards and kinds of glass. We call the data set behind a problem its *source*. A source with
# two classes gives one problem. A source with more gives one for each class, which is to be told
# from all the others.
#
# We replace each value by the number of its interval, and call the result a row's *code*. (The
# paper numbers the problems f1 to f20. Its list of sources omits glass1, which its table uses.)

# %%
found, missing = problems.available(names)
page.say(*missing, box="warning")

first = found[0]
codes = gran.CAIMDiscretizer().fit_transform(first.X, first.y)
print(first.name, round(gran.generalization_complexity(codes, first.y), 4))


# %%
def matches(value, printed):
    """Whether a value rounds to the one printed, to its four decimals."""
    return abs(value - printed) <= 0.5e-4 + 1e-12


added = {**problems.ADDED}  # add yours here, as "its name": YourDiscretizer()
ours = problems.complexities(found, problems.PAPER | problems.VARIANTS | added)
theirs = problems.published().loc[ours.index]
agreed = matches(ours[GC_COLUMNS], theirs[GC_COLUMNS])

# %% tags=["hide-input"]


def gc_under(*discretizers):
    return pd.DataFrame({style.name(x): ours[f"gc_{x}"] for x in discretizers})


gc = gc_under(*problems.PAPER, *added)
table = ours[["source", "percent_1", "inputs", "caim_inputs"]].set_axis(
    ["source", "% class 1", "inputs", "CAIM inputs"], axis=1
)
table = table.join(gc)
table["as printed"] = agreed.sum(axis=1).map("{} of 3".format)
if names is None:
    sources = problems.published()["source"]
    table = table.reindex(sources.index).fillna(
        {"as printed": "not run", "source": sources}
    )
table["% class 1, published"] = problems.published()["percent_1"]
page.table(
    "paper-table-1",
    table,
    "GC of each problem. The last column counts the values that equal the "
    "paper's.",
    {"% class 1": ".2f", "inputs": ".0f", "CAIM inputs": ".0f"}
    | dict.fromkeys(gc, ".4f"),
    headings={
        "problem": "problem",
        "source": "source",
        "% class 1": "% in class 1",
        "% class 1, published": "in the paper",
        "inputs": "inputs",
        "CAIM inputs": "bits after CAIM",
        **{name: f"GC, {name}" for name in gc},
        "as printed": "equal to the paper's",
    },
)
page.data("beside-published", ours.join(theirs.add_suffix("_published")))
page.finding(
    f"All {agreed.size} values match the paper's, to the four decimals printed.",
    holds=agreed.all(axis=None),
)

# %% [markdown]
# The table also settles three smaller claims.

# %% tags=["claims", "hide-input"]
CAIM_INPUTS = {
    "name": "paper-caim-inputs",
    "statement": "CAIM gives the numbers of binary inputs printed.",
    "where": "Table 1",
    "criterion": "Each count is equal.",
}
CLASS_SHARES = {
    "name": "paper-class-shares",
    "kind": "erratum",
    "statement": "The problems have the class shares printed.",
    "where": "Table 1",
    "criterion": "Each share rounds to the printed percentage.",
}
DISCRETISERS_ALIKE = {
    "name": "paper-discretisers-alike",
    "statement": "The three discretisers give very similar GC on almost all "
    "problems.",
    "where": "section 4",
    "criterion": "On at least 80 % of the problems, the three values lie within "
    "0.05.",
}

# %%
page.claim(
    **CAIM_INPUTS, verdict=judge(ours["caim_inputs"] == theirs["caim_inputs"])
)
page.claim(
    **CLASS_SHARES,
    verdict=judge(abs(ours["percent_1"] - theirs["percent_1"]) <= 0.5),
)
spans = ours[GC_COLUMNS].max(axis=1) - ours[GC_COLUMNS].min(axis=1)
alike = spans <= 0.05
page.claim(
    **DISCRETISERS_ALIKE,
    verdict=weigh(
        "The share of such problems",
        mean_by_source(ours, 100 * alike, resamples=2000, seed=0),
        unit="%",
        at_least=80,
        parts=spans.add_prefix("the span of GC on "),
    ),
)

# %% [markdown]
# ## Recovering the rule behind the table
#
# The printed definition, [(1)](boolean.py#eq-1) and [(2)](boolean.py#eq-2), counts pairs of inputs
# that are one or two bits apart. But a data set is sparse, and in gene1 hardly any two rows are
# that close. Let the *distance* between two rows be the number of inputs on which their codes
# differ. The table above then follows this rule:
#
# 1. For each row, take *all* rows at the smallest distance that is **not zero**.
# 2. Find the share of them that have the other label.
# 3. Average over the rows. There is no second term.
#
# Rows at the distance zero have the same code, and we call them *twins*. Take four rows of two
# inputs each, with the codes (0, 0), (0, 0), (0, 1) and (1, 1), and the labels A, A, A and B. Each
# of the first two skips its twin, and finds the third, which agrees with it. The third has three
# nearest rows, of which one is opposed. The last has only the third, which is opposed. So GC is
# $(0 + 0 + 1/3 + 1)/4 = 1/3$.
#
# On a complete truth table, this rule gives $C_1$. On data, it is the error of predicting each
# row's label from a nearest neighbour other than its twins, which hints at [why GC should follow
# accuracy](why.py).
#
# The authors do not state the rule. We found it by trying readings of their definition against
# their table, so it is fitted to the printed values, and the evidence for it is the number of
# digits that agree. Here it is beside five rivals. Two take the printed formula literally, in bits
# or in inputs. The others count twins as neighbours, or take one share over all pairs, or drop
# repeated rows.


# %%
def readings(codes, y):
    # Identical rows are kept once, with their count as a weight.
    rows, count = np.unique(
        np.column_stack([codes, y]), axis=0, return_counts=True
    )
    labels = rows[:, -1]
    bits = [column[:, None] == np.unique(column) for column in rows[:, :-1].T]
    bits = np.hstack(bits).astype(np.float32)
    # The distance between two rows is the number of inputs that differ.
    distance = (codes.shape[1] - bits @ bits.T).astype(np.int16)

    def tally(chosen, weight=count):
        """By row: the chosen neighbours with the other label, and all of them."""
        i, j = np.nonzero(chosen)
        opposed = np.bincount(i, weight[j] * (labels[i] != labels[j]), len(rows))
        return opposed, np.bincount(i, weight[j], len(rows))

    def pooled(chosen):
        """The share of all chosen pairs whose labels differ."""
        opposed, near = tally(chosen)
        return count @ opposed / max(count @ near, 1)

    apart = np.where(distance > 0, distance, distance.max() + 1)
    nearest = apart == apart.min(axis=1, keepdims=True)
    opposed, near = tally(nearest)
    opposed_twins, twins = tally(distance == 0)  # a row is among its own twins
    with_twins = np.where(
        twins > 1, opposed_twins / np.maximum(twins - 1, 1), opposed / near
    )
    opposed_once, near_once = tally(nearest, weight=np.ones_like(count))
    one, two = pooled(distance == 1), pooled(distance == 2)
    return {  # a reading of your own goes before the last
        # One-hot rows are never one bit apart, and two bits means one input.
        "printed formula, on one-hot bits": one,
        "printed formula, on inputs that differ": one + two,
        "nearest rows, twins included": np.average(with_twins, weights=count),
        "nearest distinct rows, pairs pooled": pooled(nearest),
        "nearest distinct rows, repeats dropped": np.mean(
            opposed_once / near_once
        ),
        "nearest distinct rows, averaged by row": np.average(
            opposed / near, weights=count
        ),
    }


computed = {
    (p.name, f"gc_{name}"): readings(
        problems.discretizer(name).fit_transform(p.X, p.y), p.y
    )
    for p in found
    for name in problems.PAPER
}
rivals = pd.DataFrame(computed).T  # a row for each printed value
printed = theirs[GC_COLUMNS].stack()
matched = rivals.apply(matches, printed=printed)
errors = abs(rivals.sub(printed, axis=0)).mean()

# %% tags=["hide-input"]
table = pd.DataFrame(
    {"values matched": matched.sum(), "of": len(rivals), "mean error": errors}
)
page.table(
    "readings",
    table.rename_axis("reading"),
    "Readings of the definition, against the printed values.",
    {"mean error": ".4f"},
)

# %% [markdown]
# Since we searched for the rule, a loose match would prove little. We ask for all four decimals,
# and the best rival, as a control, should fail that test. The printed formula needs the opposite
# check, since a slip in our code would also make it miss. So we plant a table that does come from
# the formula, $C_1 + C_2$ for all 256 Boolean functions of three bits, which it should match.

# %% tags=["claims", "hide-input"]
TABLE_VALUES = {
    "name": "paper-table-values",
    "kind": "main",
    "statement": "The 20 problems have the GC values that Table 1 prints.",
    "where": "Table 1",
    "criterion": "The recovered rule gives each value to its four decimals.",
}
PRINTED_FORMULA = {
    "name": "paper-printed-formula",
    "kind": "main",
    "statement": "Table 1's GC is the one that the paper defines: C1 + C2, counted "
    "over pairs at Hamming distance 1 and 2.",
    "where": "(1) and (2)",
    "criterion": "The better of two literal readings gives each value to its four "
    "decimals.",
}

# %%
runner_up = errors.iloc[:-1].idxmin()
page.claim(
    **TABLE_VALUES,
    verdict=judge(
        agreed.stack(),
        control=(f"With the reading “{runner_up}”", matched[runner_up]),
    ),
)


def better_literal_reading(rivals, printed):
    literal = rivals.filter(like="printed formula")
    return abs(literal.sub(printed, axis=0)).mean().idxmin()


functions = {f"function {k}": y for k, y in enumerate(all_inputs(8))}
planted = pd.Series(
    {k: round(sum(gran.boolean_complexity(y)), 4) for k, y in functions.items()}
)
on_cubes = pd.DataFrame(
    {k: readings(all_inputs(3), y) for k, y in functions.items()}
).T
recovered = matches(on_cubes[better_literal_reading(on_cubes, planted)], planted)

literal = better_literal_reading(rivals, printed)
page.claim(
    **PRINTED_FORMULA,
    verdict=judge(
        matched[literal],
        f"The mean error is {number(errors[literal], 2)}",
        planted=("On a table that does come from the formula", recovered),
    ),
)

# %% tags=["hide-input"]
page.finding(
    f"The recovered rule gives all {agreed.size} values. The formula that the "
    "paper prints gives none of them, although it matches the planted table.",
    holds=agreed.all(axis=None)
    and not matched[literal].any()
    and recovered.all(),
)
by_rule, by_formula = agreed.mean(axis=None), matched[literal].mean()
page.results(
    percent,
    share_matched=(by_rule, "Share of Table 1 that our rule gives"),
    share_matched_by_formula=(by_formula, "Share of Table 1 the formula gives"),
)
page.results(
    error_of_formula=(
        errors[literal],
        "Mean error of the printed formula, in GC",
    ),
    mean_gc=(ours["gc_caim"].mean(), "Mean GC under CAIM"),
)
for name in added:
    mean = ours[f"gc_{name}"].mean()
    page.results(**{f"mean_gc_{name}": (mean, f"Mean GC under {name}")})

# %% [markdown]
# ## Which range is divided?
#
# The paper says that equal width divides each input's own range. To match its values, we had to let
# *one range, that of the whole table,* serve every input. And since cancer1 has values exactly on
# the edges, rounding matters: an interval's number is $\lceil (x - \min)/\text{width} \rceil$ in
# double precision, with the minimum in the first.

# %% tags=["hide-input"]
table = gc_under("ew3", "ew3_column", "ew5", "ew5_column", "ef3", "ef5", *added)
page.data("variants", table)

# %% tags=["claims", "hide-input"]
COLUMN_RANGES = {
    "name": "paper-column-ranges",
    "statement": "The table's equal-width intervals divide each input's own range.",
    "where": "section 2.2",
    "criterion": "Ranges by column give each equal-width value to its four "
    "decimals.",
}

# %%
by_column = pd.DataFrame(
    {"gc_ew3": ours["gc_ew3_column"], "gc_ew5": ours["gc_ew5_column"]}
)
as_printed = matches(by_column, theirs[by_column.columns])
page.claim(**COLUMN_RANGES, verdict=judge(as_printed.stack()))

# %% tags=["hide-input"]
page.finding(
    f"Dividing each input's own range gives only {as_printed.to_numpy().sum()} of "
    f"the {as_printed.size} printed values.",
    holds=not as_printed.all(axis=None),
)

# %% [markdown]
# ## Does equal width overestimate on unbalanced problems?
#
# The paper's last three problems have much higher GC under equal width than under CAIM. It blames
# their *imbalance*: one class is far rarer than the other. If that were the cause, every unbalanced
# problem should show the effect.

# %%
unbalanced = ours[ours["minority"] < 0.1]
others = [f"gc_{name}" for name in ("ew3", "ew5", "ew5_column", "ef5", *added)]
excess = unbalanced.filter(others).div(unbalanced["gc_caim"], axis=0)
affected = excess[["gc_ew3", "gc_ew5"]].min(axis=1) >= 1.25

# %% tags=["hide-input"]
if len(excess):
    labelled = unbalanced.index + ", " + unbalanced["source"]
    named = excess.set_axis(labelled).rename_axis("problem")
    long = named.melt(
        var_name="discretiser", value_name="ratio", ignore_index=False
    ).reset_index()
    shown = long.assign(discretiser=long["discretiser"].str.removeprefix("gc_"))
    label = {"ratio": "GC / GC under CAIM"}
    page.figure(
        "unbalanced",
        charts.dot_chart(
            shown, label, "problem", "discretiser", log=True, mark=1
        ),
        long,
        "Problems whose minority class is under 10 %. EF is equal frequency, "
        "and “by column” divides each input's own range.",
    )

# %% tags=["claims", "hide-input"]
UNBALANCED = {
    "name": "paper-unbalanced",
    "statement": "Imbalance is a reason why equal width overestimates complexity. "
    "(The paper says that it can, of its last three problems; we ask it of all "
    "unbalanced ones.)",
    "where": "sections 4 and 5",
    "criterion": "For each problem whose minority is under 10 %, both equal-width "
    "values exceed CAIM's by a quarter or more.",
}

# %%
page.claim(**UNBALANCED, verdict=judge(affected))

# %% tags=["hide-input"]
page.finding(
    "The problems from thyroid1 lie right of the line, but those from glass1 do "
    "not show the effect. A likelier cause is where the cuts fall. The telling "
    "inputs of thyroid1 are hormone levels that crowd near zero. CAIM finds the "
    "thresholds among them, while equal width puts nearly all rows in its first "
    "interval.",
    holds=set(unbalanced["source"][affected]) == {"thyroid1"}
    and set(unbalanced["source"][~affected]) == {"glass1"},
)

# %% [markdown]
# ## References
#
# - Gómez, I., Franco, L., Jerez, J. M. and Subirats, J. L. *Extension of the Generalization
#   Complexity Measure to Real Valued Input Data Sets*. Universidad de Málaga. We call it *the
#   paper*.
# - Prechelt, L. (1994). *PROBEN1: A Set of Neural Network Benchmark Problems and Benchmarking
#   Rules*. Technical report 21/94, Universität Karlsruhe.
