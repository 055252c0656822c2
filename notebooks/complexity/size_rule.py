# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {names: [f1, f3, f7, f8, f12, f14], sizes: [2, 5, 8], folds: 3, seeds: 2, max_epochs: 60, resamples: 50}
#     after: [sweep]
# ---

# %% [markdown]
# # Can GC choose the size?
#
# The paper (Gómez, Franco, Jerez and Subirats) closes with a plan: use the line of best size on
# generalization complexity (GC) to pick a network for a new problem. This chapter carries that plan
# out, on sources that the line has not seen, and sets it against ways of choosing that ignore GC.

# %% tags=["hide-input"]
import numpy as np
import pandas as pd

from gran.parameters import Count, Counts, Folds, Names, Positive, Seed
from gran.report import charts, page
from gran.report.verdicts import judge
from gran.studies.paper import problems, summary, sweep
from gran.studies.paper.resampling import by_source
from gran.text import number, percent

# %% tags=["parameters"]
names: Names | None = None  # problems, such as ["f1", "f3"]; None is all 20
sizes: Counts | None = None  # hidden sizes; None is 2 to 30
folds: Folds = 10  # folds of the cross-validation
seeds: Count = 5  # repeats of each training
patience: Count | None = 6  # worse epochs before stopping; None never stops
seed: Seed = 0  # seeds folds and starts
max_epochs: Count = 5000  # the most epochs
min_gradient: Positive = 1e-5  # stop at a gradient this short
resamples: Count = 2000  # for each interval

# %% [markdown]
# ## The contest
#
# We leave out one source at a time. On the others we find each problem's best size by mean
# *validation* accuracy, and fit size $= \alpha + \beta\,\mathrm{GC}$. The left-out problems get the
# size on that line, and we look up its mean test accuracy in [the sweep](sweep.py).
#
# The rivals are the full search, in which each fold picks its size by validation; the one size that
# does best on the other sources; and four rules of thumb that use only the number of inputs. Every
# size is clipped to the range of the sweep. To enter a rule of your own, add it to `proposals`.

# %%
found, missing = problems.available(names)
page.say(*missing, box="warning")
protocol = sweep.Protocol(
    sizes=sizes,
    folds=folds,
    seeds=seeds,
    patience=patience,
    max_epochs=max_epochs,
    min_gradient=min_gradient,
    seed=seed,
)
table = problems.complexities(found, ["caim", *problems.VARIANTS])
trainings = sweep.run(found, protocol)


# %%
def compare(trainings, table):
    """A row per rule and problem: the size, its test accuracy and its work."""
    test = summary.by_size(trainings, "accuracy", "mean", "mean")
    validation = summary.by_size(trainings, "validation_accuracy", "mean", "mean")
    table = table.assign(best=summary.best_size(validation))
    n = table["inputs"]

    def best_elsewhere(family):
        return validation[table["family"] != family].mean().idxmax()

    proposals = {
        "line on GC": summary.held_out(table, "gc_caim", "best"),
        "line on GC, twins kept": summary.held_out(table, "keep_caim", "best"),
        "constant size": table["family"].map(best_elsewhere),
        "(inputs + 1) / 2": (n + 1) / 2,
        "2/3 inputs + 1": 2 * n / 3 + 1,
        "√inputs": np.sqrt(n),
        "2 inputs + 1": 2 * n + 1,
    }

    weights = np.outer(n + 2, test.columns) + 1
    work = summary.by_size(trainings, "epochs", "mean", "mean") * weights
    search = summary.nested_accuracy(trainings)
    found = {
        "full search": {"size": table["best"], "accuracy": search, "work": 1.0}
    }
    for rule, proposed in proposals.items():
        size = summary.nearest_size(test, proposed)
        found[rule] = {
            "size": size,
            "accuracy": summary.at_size(test, size),
            "work": summary.at_size(work, size) / work.sum(axis=1),
        }
    frames = {rule: pd.DataFrame(columns) for rule, columns in found.items()}
    rules = pd.concat(frames, names=["rule", "problem"]).reset_index()
    return rules.assign(
        lost=100 * (rules["problem"].map(search) - rules["accuracy"])
    )


rules = compare(trainings, table)
lost = rules.pivot(index="problem", columns="rule", values="lost")


def mean_interval(values):
    """The mean over the problems, with its interval from resampling sources."""
    by_problem = table.assign(value=values)
    return by_source(
        by_problem, lambda c: c["value"].mean(), resamples=resamples, seed=seed
    )


intervals = pd.DataFrame(
    {rule: mean_interval(lost[rule]) for rule in rules["rule"].unique()}
)
edge = mean_interval(lost["constant size"] - lost["line on GC"])

# %% tags=["hide-input"]
means = rules.groupby("rule", sort=False).agg(
    size=("size", "mean"),
    lost=("lost", "mean"),
    worst=("lost", "max"),
    work=("work", "mean"),
)
shown = means.assign(work=100 * means["work"])
shown.columns = ["mean size", "points lost", "worst problem", "work (%)"]
page.table(
    "rules",
    shown,
    "Percentage points of accuracy lost to the full search; a negative loss is "
    "a gain. Work is epochs × weights as a share of the search's. It stands in "
    "for training time, which would vary from run to run.",
    dict.fromkeys(shown.columns[1:3], ".2f"),
)
ends = intervals.drop(columns="full search").melt(
    var_name="rule", value_name="lost"
)
page.figure(
    "losses",
    charts.dot_chart(
        ends,
        {"lost": "mean points of accuracy lost to the full search"},
        "rule",
        mark=0,
    ),
    rules,
    "Means with 95 % intervals, resampling sources. Left is better.",
)

# %% [markdown]
# ## The answer
#
# The question is whether GC adds anything to a size that is the same for every problem. It does if
# the interval of its advantage over that constant lies above zero.

# %%
if edge["low"] > 0:
    answer = "better than"
elif edge["high"] < 0:
    answer = "worse than"
else:
    answer = "no better than"

by_gc = lost["line on GC"].mean()
page.claim(
    "paper-size-selection",
    statement="GC can serve to find an adequate network size. (The contest with "
    "a constant is ours.)",
    where="section 5",
    criterion="Two cases, on held-out sources: the rule loses at most one point "
    "to a full search, and it beats a constant size with a 95 % interval above "
    "zero.",
    verdict=judge(
        {
            "the contest with the full search": by_gc <= 1,
            "the contest with a constant size": edge["low"] > 0,
        },
        f"It loses {number(by_gc, 2)} points to the search, and gains "
        f"{number(edge['low'], 2)} to {number(edge['high'], 2)} on a constant",
    ),
)

# %% tags=["hide-input"]
constant = rules.query("rule == 'constant size'").set_index("problem")
singles = means["lost"].drop("full search")
page.say(
    f"Choosing the size from GC did {answer} giving every problem the same "
    f"size. It loses {number(by_gc, 2)} points to the full search, for "
    f"{percent(means.loc['line on GC', 'work'])} of the work. The constant, "
    f"typically {constant['size'].median():.0f} units, loses "
    f"{number(constant['lost'].mean(), 2)}. The least loss of any rule belongs "
    f"to “{singles.idxmin()}”, with {number(singles.min(), 2)} points."
)
page.results(lost=number(by_gc, 2), answer=answer)
reference = table.filter(regex="^(source|family|keep_.*)$").assign(
    accuracy=summary.nested_accuracy(trainings),
    constant_size=constant["size"],
    lost_by_constant=lost["constant size"],
    lost_by_gc=lost["line on GC"],
)
page.data("reference", reference)

# %% [markdown]
# `gran complexity` follows the default run of this chapter. It suggests the constant as a start,
# reads no size from GC, and offers `--sweep` to those who want to know.

# %% [markdown]
# ## References
#
# - Gómez, I., Franco, L., Jerez, J. M. and Subirats, J. L. *Extension of the Generalization
#   Complexity Measure to Real Valued Input Data Sets*. Universidad de Málaga. We call it *the
#   paper*.
