# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {names: [f1, f3, f7, f8, f12, f14], sizes: [2, 5, 8], folds: 3, seeds: 2, max_epochs: 60}
#     after: [sweep]
# ---

# %% [markdown]
# # Accuracy and size against GC
#
# The paper's two results are two straight lines. Over {result}`problems` problems, we find a
# correlation of {result}`r` between GC and test accuracy, and of {result}`r_size` between GC and the
# best network size (both under CAIM).

# %% tags=["hide-input"]
import pandas as pd

from gran.parameters import Average, Count, Counts, Folds, Names, Positive, Seed
from gran.report import page, paper_claims, paper_figures, style
from gran.report.paper_claims import GC
from gran.studies.paper import problems, summary, sweep
from gran.text import listed, number

# %% tags=["parameters"]
# fmt: off
names: Names | None = None  # problems, such as ["f1", "f3"]; None is all 20
sizes: Counts | None = None  # hidden sizes; None is 2 to 30
folds: Folds = 10  # folds of the cross-validation
seeds: Count = 5  # repeats of each training
patience: Count | None = 6  # worse epochs before stopping; None is the literal protocol
seed: Seed = 0  # seeds folds and starts
max_epochs: Count = 5000  # the most epochs
min_gradient: Positive = 1e-5  # stop at a gradient this short
over_seeds: Average = "mode"  # how the seeds' accuracies are combined
over_folds: Average = "median"  # and then the folds'
# fmt: on

# %% [markdown]
# ## Accuracy
#
# We take the trainings of [the sweep](#ch-sweep). As in the paper, a problem's best size is the one
# with the highest accuracy on the *test* folds, the smallest on a tie.

# %%
found, missing = problems.available(names)
protocol = sweep.Protocol.of(
    sizes, folds, seeds, patience, seed, max_epochs, min_gradient
)
trainings = sweep.run(found, protocol)

table = problems.complexities(found).join(
    summary.best(trainings, over_seeds, over_folds)
)
accuracy_lines = summary.lines(table, GC, "accuracy")

# %% tags=["remove-input"]
page.say(*missing, box="warning")
page.figure(
    "accuracy",
    paper_figures.against_gc(table, accuracy_lines, "accuracy", "test accuracy"),
    table[[*GC, "accuracy"]],
    "Test accuracy at the best size, against GC under each discretiser. The residual is the root "
    "of the summed squared distances from the line.",
)

# %% [markdown]
# Under CAIM the line is: accuracy = {result}`intercept` − {result}`fall` × GC. The smallest residual
# belongs to {result}`closest`. Do not make much of that order: the [next chapter](#ch-trust) asks whether it is more than
# noise, and it may depend on [our patience](#ch-sweep).
#
# ## Size

# %%
size_lines = summary.lines(table, GC, "size")
scores = summary.by_size(trainings, "accuracy", over_seeds, over_folds)
from_line = table["gc_caim"].map(
    summary.fit_line(table["gc_caim"], table["size"])
)
lost = table["accuracy"] - summary.at_size(
    scores, summary.nearest_size(scores, from_line)
)

# %% tags=["remove-input"]
page.figure(
    "size",
    paper_figures.against_gc(table, size_lines, "size", "best hidden size"),
    table[[*GC, "size"]],
    "The best size against GC. Compare the scatter about these lines with that about the lines above.",
)

# %% [markdown]
# The next figure shows where that scatter comes from. If accuracy hardly depends on size, the
# highest point of a curve can fall anywhere. From its worst size to its best, the median problem
# moves by {result}`swing` points.

# %% tags=["remove-input"]
page.figure(
    "curves",
    paper_figures.accuracy_by_size(scores, table),
    scores,
    "Accuracy against size; the dot is the best. The dashed line is the accuracy of always "
    "naming the majority class. A median over folds can lie just below it. Each panel has its own scale.",
)

# %% [markdown]
# Problems on which no size beats the majority class by half a point: {result}`trivial`. For those,
# the accuracy reflects the imbalance, and perhaps [our early stop](#ch-sweep), and little else.
#
# ## Choosing the size without the test folds
#
# Picking the best of many sizes on test folds flatters the accuracy. We therefore also pick by
# the validation folds. The strictest way, *nested*, lets each fold choose its own size, so that the
# choice has never seen that fold's test rows, and takes plain means.

# %%
outcomes = [
    "accuracy",
    "accuracy_by_validation",
    "accuracy_nested",
    "size",
    "size_by_validation",
]
others = {y: summary.fit_line(table["gc_caim"], table[y]) for y in outcomes}

# %% tags=["remove-input"]
page.figure(
    "nested",
    paper_figures.against_gc(
        table,
        summary.lines(table, GC[:1], "accuracy_nested"),
        "accuracy_nested",
        "test accuracy",
    ),
    table[["gc_caim", "accuracy_nested"]],
    "Accuracy falls as GC rises, on the paper's problems. Here each network's size is chosen "
    "without seeing its test rows.",
)
page.figure(
    "size-by-validation",
    paper_figures.against_gc(
        table,
        summary.lines(table, GC[:1], "size_by_validation"),
        "size_by_validation",
        "size by validation",
    ),
    table[
        [
            "gc_caim",
            "size_by_validation",
            "accuracy_by_validation",
            "accuracy_nested",
        ]
    ],
    "The best size again, now chosen on validation folds.",
)
words = [
    "accuracy, size by test folds",
    "accuracy, size by validation folds",
    "accuracy, nested",
    "size by test folds",
    "size by validation folds",
]
page.table(
    "choices",
    pd.DataFrame(
        [
            {"outcome": word, "mean": table[y].mean(), **vars(others[y])}
            for word, y in zip(words, outcomes, strict=True)
        ]
    ),
    "Lines on GC under CAIM, for each way of choosing the size.",
)
line = accuracy_lines.loc["gc_caim"]
page.results(
    problems=len(table),
    r=number(line["r"], 2),
    r_size=number(size_lines.loc["gc_caim", "r"], 2),
    residual_ratio=accuracy_lines["residual"].max()
    / accuracy_lines["residual"].min(),
    intercept=line["intercept"],
    fall=-line["slope"],
    closest=style.name(accuracy_lines["residual"].idxmin()),
    swing=number(100 * (scores.max(axis=1) - scores.min(axis=1)).median(), 2),
    trivial=listed(
        table.index[table["accuracy"] < 1 - table["minority"] + 0.005]
    ),
    flattery=number(
        100 * (table["accuracy"] - table["accuracy_nested"]).mean(), 2
    ),
)
page.claims(paper_claims.figures(accuracy_lines, size_lines, lost))

# %% [markdown]
# On average the paper's way reports {result}`flattery` points more than the nested one.
#
# ## Verdicts
#
# {result}`verdicts`
