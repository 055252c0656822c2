# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {usual: [f1, f3, f7, f8, f12, f14], sizes: [2, 5, 8], seeds: 2, sample_folds: 1}
#     first: true
# ---

# %% [markdown]
# # The sweep: training networks of every size
#
# How well can a network do on a problem, and which size does best? The only way to learn is to try.
# So for each of [its 20 problems](problems.py), the paper (Gómez and others) trains networks with 2
# to 30 hidden units, on ten divisions of the rows, and from five random starts. That makes
# $20 \times 29 \times 10 \times 5 = 29{,}000$ trainings, which we call the *sweep*. We repeat it,
# and examine three choices that could change its results: how the starts are combined, when a
# training stops, and where it begins.

# %% tags=["hide-input"]
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import yaml

import gran
from gran.complexity.measure import class_numbers
from gran.parameters import (
    Average,
    Count,
    Counts,
    Folds,
    Names,
    Positive,
    Reading,
    SampleSize,
    Seed,
)
from gran.report import charts, page, style
from gran.studies.paper import literal, problems, summary, sweep
from gran.studies.paper.records import LITERAL
from gran.studies.seeds import stream
from gran.tables.inputs import codes, design_matrix, filled
from gran.tables.load import read_file
from gran.tables.preparation import for_a_study
from gran.text import escaped, listed, number, percent

# %% tags=["parameters"]
names: Names | None = None  # problems, such as ["f1", "f3"]; None is the usual
usual: Names | None = None  # the usual problems; None is all 20
sizes: Counts | None = None  # hidden sizes; None is 2 to 30
folds: Folds = 10  # folds of the cross-validation
seeds: Count = 5  # repeats of each training
patience: Count | None = 6  # worse epochs before stopping; None never stops
seed: Seed = 0  # seeds folds and starts
max_epochs: Count = 5000  # the most epochs
min_gradient: Positive = 1e-5  # stop at a gradient this short
over_seeds: Average = "mode"  # how the seeds' accuracies are combined
over_folds: Average = "median"  # and then the folds'
sample_size: Count = 8  # the hidden size of the trainings that check the record
sample_folds: Count = 3  # and their number of test folds
file: str | None = None  # a table of your own, run in place of the 20 problems
target: str = ""  # its column of labels
reading: Reading = {}  # how to read the file, such as {"ignore": ["id"]}
most_rows: SampleSize = 20_000  # a larger table of yours is sampled down
beside: bool = False  # run it beside all 20; `names` runs it beside those

# %% [markdown]
# ## Choosing what to sweep
#
# On a first reading, go straight on to [one training](#one-training-by-scaled-conjugate-gradient).
# The cells in between load the paper's problems or, in a rerun, a classification table of your own:
#
# ```sh
# gran run sweep -p file data.csv -p target y                          # the table alone
# gran run sweep -p file data.csv -p target y -p names '["f1", "f3"]'  # beside two problems
# gran run sweep -p file data.csv -p target y -p beside true           # beside all 20
# ```
#
# Your table keeps all its classes, so with more than two it is a harder task than the paper's.

# %% tags=["hide-input"]
# papermill's -p hands over lists and `false` as text, and a column's number as a number.
names, usual, sizes, reading, beside = (
    yaml.safe_load(value) if isinstance(value, str) else value
    for value in (names, usual, sizes, reading, beside)
)
target = str(target)
if file and not target:
    raise gran.InputError(
        "file needs target, its column of labels: add -p target COLUMN"
    )
if target and not file:
    raise gran.InputError("target names a column of your table: add -p file FILE")


# %%
def read_own_table():
    rng = stream(seed, "sample")
    read = read_file(file, [target], "classification", reading)
    table = for_a_study(read, most_rows, rng)
    inputs, labels, notes = table.inputs, table.targets.iloc[:, 0], table.notes
    labels = labels.astype(str)
    most = 100 * most_rows // design_matrix(inputs).shape[1]
    if len(labels) > most:
        kept = np.sort(rng.choice(len(labels), most, replace=False))
        inputs, labels = inputs.iloc[kept], labels.iloc[kept]
        notes.append(
            f"The table is so wide that this page samples {most:,} rows."
        )
    counts = labels.value_counts()
    if len(tiny := counts.index[counts < 3]):
        inputs, labels = inputs[~labels.isin(tiny)], labels[~labels.isin(tiny)]
        notes.append(
            f"Left out the rows labelled {listed(map(repr, tiny))}, as a class "
            "needs three rows or more."
        )
    if labels.nunique() < 2:
        raise gran.InputError(
            "the sweep needs two classes of three rows or more in column "
            f"{labels.name!r}"
        )
    if len(labels) < 30:
        raise gran.InputError(
            f"the sweep needs 30 rows or more, not {len(labels)}"
        )
    return inputs, labels, notes


papers = []
if names or beside or not file:
    papers, missing = problems.available(names or usual)
    page.say(*missing, box="warning")
found = papers
if file:
    own_inputs, own_labels, notes = read_own_table()
    labels = class_numbers(own_labels, len(own_labels))
    # Its name is not the file's, which could be that of a problem of the paper.
    own = sweep.Problem(
        "your table", Path(file).name, filled(design_matrix(own_inputs)), labels
    )
    found = [own, *papers]

# %% tags=["hide-input"]
if file:
    counts = own_labels.value_counts()
    page.say(
        f"Your table is {own.source}. The task is to predict "
        f"{own_labels.name}, on {len(own.y):,} rows in {len(counts)} "
        f"classes, and the number of inputs is {own_inputs.shape[1]}."
    )
    if len(rare := counts.index[counts < folds]):
        notes.append(
            f"There are fewer rows labelled {listed(map(repr, rare))} than "
            "folds, so some test folds hold none of them."
        )
    page.say(*notes, box="note")

# %% [markdown]
# ## One training, by scaled conjugate gradient
#
# The network has one hidden layer of tanh units. Training lowers a *loss* $E(w)$ of its weights
# $w$. Ours is the *cross-entropy*: minus the mean logarithm of the probability that the network
# gives to the right class. The paper uses the scaled conjugate gradient method of Møller (1993).
# Each of its steps, called an *epoch*, picks a direction $p$ that mixes the steepest way down with
# the previous direction. Along $p$ it takes the loss for a parabola, whose curvature is
#
# $$ \delta = p^\top \nabla^2 E(w)\, p + \lambda \|p\|^2 , $$
#
# and goes to the bottom of that parabola:
#
# $$ w \leftarrow w - \frac{p^\top \nabla E(w)}{\delta}\, p . $$
#
# The damping λ grows when the parabola has predicted badly, which shortens the steps. Møller
# estimates the curvature from two gradients, and we compute it exactly.
#
# ## Cross-validation, early stopping and patience
#
# A network must be judged on rows that it has not learnt from. So the rows are dealt into parts,
# called *folds*, each with the same mix of classes. Each fold in turn is the *test*, a random other
# one is for *validation*, and the rest train.
#
# To guard against learning the noise, we keep the weights at which the validation loss was least. A
# training may also give up once that loss has been worse than its best for a number of epochs in a
# row, called the *patience*.

# %%
X, y = found[0].X, found[0].y
fold = sweep.fold_numbers(found[0], folds, seed)

network = gran.SCGClassifier(
    8,
    max_iter=max_epochs,
    min_gradient=min_gradient,
    patience=patience,
    random_state=seed,
)
network.fit(X[fold > 1], y[fold > 1], X_val=X[fold == 1], y_val=y[fold == 1])
accuracy = network.score(X[fold == 0], y[fold == 0])
print(f"epochs: {network.n_iter_}, test accuracy: {accuracy:.3f}")

# %% [markdown]
# ## All the trainings
#
# The sweep repeats that for every problem, size and test fold, and for several *seeds*, each of
# which gives other starting weights and another validation fold.

# %%
protocol = sweep.Protocol(
    sizes=sizes,
    folds=folds,
    seeds=seeds,
    patience=patience,
    max_epochs=max_epochs,
    min_gradient=min_gradient,
    seed=seed,
)
trainings = sweep.run(found, protocol)
best = summary.best(trainings, over_seeds, over_folds)

# %% tags=["hide-input"]
page.data("sweep", trainings[["problem", *sweep.COLUMNS]])
page.say(
    f"This run holds {len(trainings):,} trainings, of "
    f"{trainings['epochs'].sum():,} epochs in all."
)
stops = trainings.groupby("stop")["epochs"].agg(["size", "mean", "max"])
stops.columns = ["trainings", "mean epochs", "most epochs"]
page.data("stops", stops.rename_axis("stopped by"))

# %% [markdown]
# ## The mode of five numbers
#
# The paper combines the five seeds' test accuracies by their *mode*, the commonest value, and then
# the folds by their median. The size with the highest result is the problem's *best size*, and ties
# go to the smallest.
#
# Five accuracies often have no value in common. MATLAB, which the authors used, then returns the
# smallest, and so do we: the mode of 0.80, 0.82, 0.84, 0.86 and 0.88 is 0.80. How much would change
# if we took their mean?

# %%
by_mean = summary.best(trainings, "mean", over_folds)
change = 100 * (by_mean["accuracy"] - best["accuracy"]).abs().mean()
moved = by_mean["size"] != best["size"]

# %% tags=["hide-input"]
table = pd.DataFrame(
    {
        f"accuracy, {over_seeds}": best["accuracy"],
        "accuracy with the mean": by_mean["accuracy"],
        f"best size, {over_seeds}": best["size"],
        "best size with the mean": by_mean["size"],
    }
)
page.table(
    "mode",
    table.rename_axis("problem"),
    "The whole sweep, summarised in two ways.",
)
page.finding(
    f"The mean moves a problem's best accuracy by only {number(change, 2)} "
    "percentage points on average, but it changes the best size on "
    f"{moved.sum()} of the {len(found)} problems. So the best size is a fragile "
    "quantity.",
    holds=change < 2 and moved.mean() > 0.5 and len(found) > 1,
)

# %% [markdown]
# ## When did the paper's trainings stop?
#
# The paper gives a limit of 5,000 epochs, and names no patience. Read to the letter, every training
# runs until its gradient vanishes or the epochs run out. But MATLAB has a patience of 6 unless it
# is told otherwise. So there are two *readings* of the method. The following chapters judge the
# paper under both, and call a verdict inconclusive if they disagree.
#
# With unlimited patience the sweep is too slow for every build, so we ran it once, and the
# package keeps that *record*. Such a training passes every point at which a shorter one would have
# stopped, so the record also shows what haste costs.

# %%
if papers:
    record = LITERAL.trainings()
    names_here = [problem.name for problem in papers]
    ours = record[record["problem"].isin(names_here)]

    # A patience kept the final weights if it kept their validation loss.
    training = ours.groupby(["problem", "hidden", "fold", "seed"])
    final = ours["validation_loss"] == training["validation_loss"].transform(
        "min"
    )
    by_patience = ours.assign(final=final).groupby("patience")
    by_patience = by_patience[["accuracy", "epochs", "final"]].mean()

    means = ours.pivot_table("accuracy", "problem", "patience").loc[names_here]
    lost = 100 * means.rsub(means[np.inf], axis=0).drop(columns=np.inf)


# %% tags=["hide-input"]
patiences = {n: str(n) for n in LITERAL.protocol.noted} | {np.inf: "unlimited"}
if papers:
    if not LITERAL.covers(protocol):
        page.say(
            "The record was made with the paper's settings, so what follows does "
            "not describe this run's trainings.",
            box="note",
        )
    unhurried = record.loc[
        np.isinf(record["patience"]), ["problem", *sweep.COLUMNS]
    ]
    page.data("sweep_literal", unhurried, prefixed=False)
    about = LITERAL.about()
    page.say(
        f"The record was made under {about['machine']} with "
        f"{listed(map(' '.join, about['versions'].items()))}."
    )
    table = by_patience.assign(final=100 * by_patience["final"])
    table.columns = [
        "mean test accuracy",
        "mean epochs",
        "same weights as with unlimited patience (%)",
    ]
    page.table(
        "patience",
        table.rename(patiences),
        f"What each patience keeps of the same trainings. {literal.NOTE}",
    )
    long = lost.rename(columns="patience {:g}".format).melt(
        value_name="lost", ignore_index=False
    )
    label = {"lost": "points of test accuracy lost by stopping early"}
    named = long.rename({p.name: f"{p.name}, {p.source}" for p in papers})
    page.figure(
        "haste",
        charts.dot_chart(
            named.reset_index(), label, "problem", "patience", mark=0
        ),
        long,
        "Mean accuracy with unlimited patience, less that with each shorter one.",
    )
    hurt = [p.source for p in papers if lost.loc[p.name, 6] > 2]
    page.finding(
        f"A patience of 6 loses only {number(lost[6].mean(), 2)} points of "
        "accuracy on average. The loss is uneven, though. It is over two points "
        f"on {len(hurt)} problems, which come from glass1 and thyroid1.",
        holds=0 < lost[6].mean() < 1 and set(hurt) == {"glass1", "thyroid1"},
    )

# %% [markdown]
# ### Can the record be trusted?
#
# We retrain a sample of the record, to see whether today's code would make it again. Another
# processor rounds differently, so its long trainings will agree only on average. If most of the
# short ones differ too, the trainer has changed.

# %%
checked = replace(LITERAL.protocol, sizes=(sample_size,), seeds=1)
if papers:
    sample = sweep.run(papers, checked, sample_folds)
    agreement = LITERAL.agreement(sample)

# %% tags=["hide-input"]
if papers and len(agreement):
    table = agreement.assign(same=100 * agreement["same"])
    table.columns = [
        "trainings",
        "same accuracy and epochs (%)",
        "mean difference in accuracy (points)",
        "mean epochs, now",
        "mean epochs, recorded",
    ]
    page.data("agreement", table.rename(patiences))
    short, long = agreement.loc[6], agreement.loc[np.inf]
    page.finding(
        "At a patience of 6, where rounding has little time to grow, "
        f"{percent(short['same'])} of the trainings repeat their records "
        "exactly, so the record does come from this trainer. With unlimited "
        f"patience {percent(long['same'])} do, and the accuracies differ by "
        f"{number(long['points_apart'], 2)} points on average.",
        holds=short["same"] > 0.5,
    )

# %% [markdown]
# ## Where the weights start
#
# The paper does not state its loss, its scaling or its starting weights. We scale the inputs to
# $[-1, 1]$, and use the start of Nguyen and Widrow (1990), which spreads the units' steep regions
# over that range. With $h$ units and $n$ inputs, it gives each unit's weights the length
# $0.7\,h^{1/n}$. MATLAB starts twice as wide, so we try that too, at one size. (To use it
# throughout, add `start_width=1.4` to a chapter's `Protocol`.)


# %%
def gain_from_wider_start(chosen, protocol, first_folds=None):
    """In points of test accuracy, as a mean over problems with its error."""
    narrow, wide = (
        sweep.run(chosen, replace(protocol, start_width=width), first_folds)
        for width in (0.7, 1.4)
    )
    gain = 100 * (wide["accuracy"] - narrow["accuracy"])
    longest = narrow["patience"] == narrow["patience"].max()
    return gain[longest].groupby(narrow["problem"]).mean().agg(["mean", "sem"])


one_size = replace(protocol, sizes=(sample_size,), seeds=min(seeds, 2))
gains = {}
if papers:
    gains["the sample, with unlimited patience"] = gain_from_wider_start(
        papers, checked, sample_folds
    )
gains["all folds, with this run's patience"] = gain_from_wider_start(
    found, one_size
)
starts = pd.DataFrame(gains).T

# %% tags=["hide-input"]
table = starts.set_axis(["points gained", "standard error"], axis=1)
page.data("starts", table.rename_axis("trainings"))
largest, span = starts["mean"].abs().max(), 100 * np.ptp(best["accuracy"])
page.finding(
    f"The wider start moves the mean accuracy by {number(largest, 2)} points at "
    f"most, while the problems' best accuracies span {number(span, 2)}, so it "
    "matters little.",
    holds=largest < span / 10,
)

# %% [markdown]
# ## What the sweep says of your table
#
# This section has results only if `file` is given. It measures your table's [generalization
# complexity](question.py) (GC) by the paper's rule and [with twins
# kept](trust.py#twins-where-the-papers-rule-turns-upside-down), and its accuracy at each size.


# %%
added = {**problems.ADDED}  # add yours here, as "its name": YourDiscretizer()
discretizers = problems.PAPER | added
# Your columns have units of their own, so equal width divides each one's range.
by_column = {name: problems.VARIANTS[f"{name}_column"] for name in ("ew3", "ew5")}
if file:
    own_gc = {}
    for name, rule in (discretizers | by_column).items():
        cut = codes(own_inputs, own.y, rule)
        own_gc |= problems.both_rules(name, cut, own.y)
    of_papers = problems.complexities(papers, discretizers)
    standing = pd.concat([pd.DataFrame([own_gc], [own.name]), of_papers])
    standing = standing[list(own_gc)].join(best).rename_axis("problem")
    standing["majority"] = [np.bincount(p.y).max() / len(p.y) for p in found]
    mine = standing.loc[own.name]
    own_trainings = trainings[trainings["problem"] == own.name]
    curve = summary.by_size(
        own_trainings, "accuracy", over_seeds, over_folds
    ).iloc[0]
    means = own_trainings.groupby("hidden")["accuracy"].mean()
    enough = summary.sufficient_size(means.to_frame().T).iloc[0]
    noise = 2 * np.sqrt(mine["majority"] * (1 - mine["majority"]) / len(own.y))
    gain = mine["accuracy_nested"] - mine["majority"]


# %% tags=["hide-input"]
if file:
    rules = {"the paper's rule": "gc", "twins kept": "keep"}
    table = pd.DataFrame(
        {
            words: {style.name(x): own_gc[f"{rule}_{x}"] for x in discretizers}
            for words, rule in rules.items()
        }
    )
    page.table(
        "own-gc",
        table.rename_axis("discretiser"),
        f"The GC of {escaped(own.source)}. Near 0, neighbours share their label.",
        dict.fromkeys(table, ".4f"),
    )
    printed = problems.published()["gc_caim"]
    page.say(
        f"Under CAIM, your table's GC is {number(mine['gc_caim'], 2)}, or "
        f"{number(mine['keep_caim'], 2)} with twins kept. The paper's Table 1 "
        f"runs from {number(printed.min(), 2)} to {number(printed.max(), 2)}, "
        f"and {percent((printed < mine['gc_caim']).mean())} of its problems "
        "score lower than your table. Even with twins kept, GC can be far above "
        "the networks' error, because cuts along one input at a time can miss a "
        "boundary that is slanted or needs two inputs."
    )

    size = int(mine["size"])
    alt = "Your table's test accuracy by hidden units, with its majority rate"
    figure, (axes,) = style.panels(alt, 1, 1, 3.4)
    summarised = f"{over_folds} of the folds' {over_seeds}s"
    axes.plot(curve, ".-", color=style.INK, label=summarised)
    axes.plot(
        size, curve[size], "o", color=style.INK, markersize=9, label="best size"
    )
    axes.plot(means, ".:", color=style.SKY, label="mean of all trainings")
    axes.axhline(
        mine["majority"], color=style.ORANGE, ls="--", label="majority rate"
    )
    axes.set(xlabel="hidden units", ylabel="test accuracy")
    axes.locator_params("x", integer=True, min_n_ticks=1)
    style.legend(figure, axes)
    page.figure(
        "own-sizes",
        figure,
        pd.DataFrame({"accuracy": curve, "mean_accuracy": means}),
        f"The accuracy on {escaped(own.source)} at each size. Look at the height "
        "above the dashed line, and at whether the curves climb or only wobble.",
    )
    page.say(
        f"The best size is {size}, with a test accuracy of "
        f"{percent(mine['accuracy'], 1)}, and the smallest sufficient size is "
        f"{enough}. The nested accuracy is "
        f"{percent(mine['accuracy_nested'], 1)}, and the majority rate is "
        f"{percent(mine['majority'], 1)}. The difference is "
        f"{number(100 * gain, 2)} points, where luck could give "
        f"{number(100 * noise, 2)}.",
        "A size is sufficient if the larger ones gain a point of mean accuracy "
        "on it at most. If only the largest is, still larger networks are worth "
        "a try. For the nested accuracy, each fold picks its size on validation "
        "rows, so the test rows cannot flatter it. It should beat the majority "
        "rate, that of always naming the commonest class, by more than luck, "
        "which we take as two standard errors.",
    )

if file and papers:
    headings = {f"gc_{name}": style.name(name) for name in discretizers}
    headings |= {
        "size": "best size",
        "accuracy": "its accuracy",
        "majority": "majority rate",
    }
    table = standing[list(headings)].rename(columns=headings)
    page.table(
        "own-standing",
        table,
        "Your table among the paper's problems of this run, with GC by the "
        "paper's rule.",
        dict.fromkeys(table.columns.drop("best size"), ".3f"),
    )
if file:
    page.results(
        table_accuracy=(mine["accuracy"], "Your table's best test accuracy"),
        table_best_size=(int(mine["size"]), "Your table's best hidden size"),
        table_gc=(mine["gc_caim"], "Your table's GC under CAIM"),
    )
    for name in added:
        label = f"Your table's GC under {name}"
        page.results(**{f"table_gc_{name}": (mine[f"gc_{name}"], label)})
if papers:
    mean = best.loc[[p.name for p in papers]].mean()
    page.results(
        mean_best_accuracy=(mean["accuracy"], "Mean accuracy at best size"),
        mean_best_size=(mean["size"], "Mean best size, in hidden units"),
    )
page.results(
    mean_epochs=(trainings["epochs"].mean(), "Mean epochs of a training"),
    trainings=(len(trainings), "Number of trainings"),
)

# %% [markdown]
# ## References
#
# - Gómez, I., Franco, L., Jerez, J. M. and Subirats, J. L. *Extension of the Generalization
#   Complexity Measure to Real Valued Input Data Sets*. Universidad de Málaga. We call it *the
#   paper*.
# - Møller, M. F. (1993). *A Scaled Conjugate Gradient Algorithm for Fast Supervised Learning*.
#   Neural Networks 6(4), 525–533.
# - Nguyen, D. and Widrow, B. (1990). *Improving the Learning Speed of 2-Layer Neural Networks by
#   Choosing Initial Values of the Adaptive Weights*. International Joint Conference on Neural
#   Networks 3, 21–26.
