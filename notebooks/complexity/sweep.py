# ---
# jupyter:
#   kernelspec: {name: python3, language: python, display_name: Python 3}
#   gran:
#     quick: {names: [f1, f3, f7, f8, f12, f14], sizes: [2, 5, 8], folds: 3, seeds: 2, max_epochs: 60}
#     first: true
# ---

# %% [markdown]
# # The sweep
#
# To learn how well a network can do on each problem, and which size does best, the paper (Gómez,
# Franco, Jerez and Subirats) trains every size on every fold of every problem, from five seeds. It
# used a cluster of 80 cores. This chapter runs the same trainings, and the next ones draw on them.

# %% tags=["hide-input"]
from dataclasses import replace

import pandas as pd

import gran
from gran.parameters import Average, Count, Counts, Folds, Names, Positive, Seed
from gran.report import page
from gran.studies.paper import problems, summary, sweep
from gran.text import listed, number

# %% tags=["parameters"]
names: Names | None = None  # problems, such as ["f1", "f3"]; None is all 20
sizes: Counts | None = None  # hidden sizes; None is 2 to 30
folds: Folds = 10  # folds of the cross-validation
seeds: Count = 5  # repeats of each training
patience: Count | None = 6  # worse epochs before stopping; None never stops
seed: Seed = 0  # seeds folds and starts
max_epochs: Count = 5000  # the most epochs
min_gradient: Positive = 1e-5  # stop at a gradient this short
over_seeds: Average = "mode"  # how the seeds' accuracies are combined
over_folds: Average = "median"  # and then the folds'
sample_size: Count = 8  # the hidden size on which patience is studied
sample_folds: Count = 3  # and the number of test folds

# %% [markdown]
# ## One training
#
# The network has one layer of tanh units. It is trained by the scaled conjugate gradient of
# Møller (1993), which needs no line search. Along a direction $p$, the loss $E$ is
# taken for a parabola, and the step goes to its bottom:
#
# $$
# \delta = p^\top \nabla^2 E(w)\, p + \lambda \|p\|^2,
# \qquad w \leftarrow w - \frac{p^\top \nabla E(w)}{\delta}\, p .
# $$
#
# The damping λ grows when the parabola predicts badly. Møller estimates the curvature from a
# difference of two gradients. We compute it exactly, which is cheaper and safe in single precision.
#
# The rows are dealt into stratified folds. One fold tests, a random other one validates, and the
# rest train. The weights with the least validation loss are kept.

# %%
found, missing = problems.available(names)
page.say(*missing, box="warning")
X, y = found[0].X, found[0].y
fold = sweep.fold_numbers(found[0], folds, seed)

network = gran.SCGClassifier(8, patience=patience, random_state=seed)
network.fit(X[fold > 1], y[fold > 1], X_val=X[fold == 1], y_val=y[fold == 1])
accuracy = network.score(X[fold == 0], y[fold == 0])
print(f"{network.n_iter_} epochs, test accuracy {accuracy:.3f}")

# %% [markdown]
# ## All of them
#
# Each training takes its seed from its problem, fold, repeat and size. So the numbers do not depend
# on how many cores share the work, and a run that is killed picks up where it stopped.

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
page.data("sweep", trainings)
page.say(
    f"This run holds {len(trainings):,} trainings, of "
    f"{trainings['epochs'].sum():,} epochs in all."
)
page.results(trainings=len(trainings))
stops = trainings.groupby("stop").agg(
    **{
        "trainings": ("epochs", "size"),
        "mean epochs": ("epochs", "mean"),
        "most epochs": ("epochs", "max"),
    }
)
page.table("stops", stops.rename_axis("stopped by"), "Why the trainings ended.")

# %% [markdown]
# ## The mode of five numbers
#
# The paper combines the five seeds by their *mode*, and then the folds by their median. Five
# accuracies often have no repeat. MATLAB then returns the smallest, and so do we. How much does
# this unusual choice matter?

# %%
by_mean = summary.best(trainings, "mean", over_folds)
change = 100 * (by_mean["accuracy"] - best["accuracy"])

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
page.say(
    f"The mean moves a problem's best accuracy by {number(change.abs().mean(), 2)} "
    "percentage points on average. It changes the best size on "
    f"{(by_mean['size'] != best['size']).sum()} of the {len(found)} problems."
)

# %% [markdown]
# ## Patience: our departure
#
# The paper gives a limit of 5,000 epochs and says that the best-validation weights are kept. It
# names no rule for giving up early. MATLAB, which it used, by default stops after six epochs
# without progress, and that is our default too. With `patience` set to `None` the protocol is
# literal and takes hours.
#
# We measure the difference on a sample: every problem, one size of network, the first few test
# folds and one seed.

# %%
small = replace(protocol, sizes=(sample_size,), seeds=1)
sample = pd.concat(
    sweep.run(found, replace(small, patience=wait), sample_folds).assign(
        patience=str(wait).lower()
    )
    for wait in (6, 30, None)
)
means = sample.pivot_table(
    ["accuracy", "epochs"], "problem", "patience", sort=False
)
lift = 100 * (means["accuracy"]["none"] - means["accuracy"]["6"])
cost = means["epochs"]["none"].sum() / means["epochs"]["6"].sum()

# %% tags=["hide-input"]
table = pd.concat(
    [
        means["accuracy"].add_prefix("accuracy, "),
        means["epochs"].add_prefix("epochs, "),
    ],
    axis=1,
)
table.loc["mean"] = table.mean()
page.table(
    "patience",
    table,
    "Means over the sample, with a patience of 6, of 30, and none.",
)
lifted = [f"{p.name} ({p.source})" for p in found if lift[p.name] > 2]
page.say(
    f"On this sample the literal protocol runs {number(cost, 2)} times as many "
    "epochs as a patience of 6, and changes the mean accuracy by "
    f"{number(lift.mean(), 2)} points. It gains over two points on "
    f"{listed(lifted) if lifted else 'no problem'}."
)

# %% [markdown]
# The problems from glass1 are noisy, since it has only 214 rows. Those from thyroid1 are not, and
# they are where the discretisers differ most. So *which* discretiser fits best may depend on our
# departure, even where the mean accuracy hardly does.
#
# The paper does not state its loss, its scaling or its starting weights either. We use
# cross-entropy, inputs scaled to $[-1, 1]$, and Nguyen-Widrow starts, which spread the units'
# steep regions over that range.

# %% [markdown]
# ## References
#
# - Gómez, I., Franco, L., Jerez, J. M. and Subirats, J. L. *Extension of the Generalization
#   Complexity Measure to Real Valued Input Data Sets*. Universidad de Málaga. We call it *the
#   paper*.
# - Møller, M. F. (1993). *A Scaled Conjugate Gradient Algorithm for Fast Supervised Learning*.
#   Neural Networks 6(4), 525–533.
