import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax
from scipy.stats import linregress
from sklearn.metrics import log_loss
from sklearn.preprocessing import FunctionTransformer, KBinsDiscretizer

from gran import InputError
from gran.networks import perceptron
from gran.networks.classification import class_scores
from gran.studies.paper import known_width, problems, summary, sweep
from gran.studies.paper.intervals import mean_by_source

SMALL = sweep.Protocol(sizes=(2, 5), folds=3, seeds=2)


def test_table_one_matches_to_four_decimals():
    found, missing = problems.available()
    ours = problems.complexities(found, problems.PAPER)
    theirs, columns = (
        problems.published().loc[ours.index],
        ["gc_caim", "gc_ew3", "gc_ew5", "caim_inputs"],
    )
    assert len(ours) == (16 if missing else 20)
    assert (abs(ours[columns] - theirs[columns]) <= 0.5e-4 + 1e-12).all(axis=None)


def test_a_discretiser_that_cuts_nothing_scores_as_random_pairs_do():
    (p,), _ = problems.available(["f12"])
    row = problems.complexities([p], {"none": FunctionTransformer(np.zeros_like)}).iloc[0]
    opposed = (p.y[:, None] != p.y).sum() / (len(p.y) * (len(p.y) - 1))
    assert [row["gc_none"], row["keep_none"]] == pytest.approx([opposed, opposed])


def test_a_discretiser_must_give_one_code_for_each_value():
    found, _ = problems.available(["f3"])
    with pytest.raises(InputError, match="encode='ordinal'"):
        problems.complexities(found, {"bits": KBinsDiscretizer(3, strategy="uniform")})


def test_the_sweep_imports_nothing_whose_edit_need_not_retrain_it():
    code = "import sys, gran.studies.paper.sweep; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    near = ("gran.studies.paper.", "gran.report", "gran.complexity.discretizers")
    assert [name for name in loaded if name.startswith(near)] == ["gran.studies.paper.sweep"]


def test_folds_are_stratified_even_with_nine_positive_rows():
    (p,), _ = problems.available(["f11"])
    counts = pd.crosstab(sweep.fold_numbers(p, 10, 0), p.y)
    assert (counts.max() - counts.min()).tolist() == [1, 1]


def test_numbers_do_not_depend_on_jobs_order_or_company(monkeypatch, tmp_path):
    found, _ = problems.available(["f1", "f8"])
    together = sweep.run(found, SMALL)
    monkeypatch.setenv("GRAN_TRAININGS", str(tmp_path))
    monkeypatch.setenv("GRAN_JOBS", "2")
    alone = sweep.run(found[1:], replace(SMALL, sizes=(5,)))
    assert len(together) == 2 * 2 * 3 * 2
    assert (
        together.query("problem == 'f8' and hidden == 5").to_numpy().tolist()
        == alone.to_numpy().tolist()
    )


def test_test_rows_play_no_part_in_training():
    (p,), _ = problems.available(["f3"])
    spoiled = replace(p, X=np.where((sweep.fold_numbers(p, 3, 0) == 0)[:, None], 99.0, p.X))
    clean, other = (sweep.train_sizes(q, SMALL, 0, 0) for q in (p, spoiled))
    assert [(*row[4:7], row[8]) for row in clean] == [(*row[4:7], row[8]) for row in other]


def trainings(accuracy):
    rows = [
        (p, h, f, s, a, a, 10)
        for (p, h), folds in accuracy.items()
        for f, seeds in enumerate(folds)
        for s, a in enumerate(seeds)
    ]
    return pd.DataFrame(rows, columns=["problem", *sweep.COLUMNS[:-1]])


def test_mode_then_median_with_matlabs_ties():
    folds = [[0.9, 0.7, 0.8], [0.6, 0.9, 0.9], [0.5, 0.5, 1.0]]  # modes 0.7, 0.9, 0.5
    best = summary.best(trainings({("p", 4): folds, ("p", 3): folds, ("p", 2): [[0.1] * 3] * 3}))
    assert best.loc["p", ["size", "accuracy"]].tolist() == [3, 0.7]


def test_the_line_is_scipys():
    x, y = np.random.default_rng(0).normal(size=(2, 12))
    ours, theirs = summary.fit_line(x, y), linregress(x, y)
    assert (ours.slope, ours.intercept, ours.r) == pytest.approx(theirs[:3])


def test_the_loss_is_the_cross_entropy_of_the_test_rows():
    rng = np.random.default_rng(0)
    X, y, sizes = rng.normal(size=(30, 2)), rng.integers(3, size=30), (2, 4, 2)
    w = perceptron.nguyen_widrow(sizes, rng)
    expected = log_loss(y, softmax(class_scores(w, sizes, X), axis=1))
    assert sweep._score(class_scores(w, sizes, X), y)[1] == pytest.approx(expected)


def test_one_lucky_size_does_not_raise_the_sufficient_size():
    scores = pd.DataFrame(
        [[0.8, 0.8, 0.8, 0.82, 0.8], [0.7, 0.8, 0.9, 0.9, 0.9], [0.5, 0.6, 0.7, 0.8, 0.9]],
        columns=[2, 3, 4, 6, 8],
    )
    assert summary.sufficient_size(scores).tolist() == [2, 4, 8]


@pytest.mark.parametrize("walls", [2, 5])
def test_a_corner_is_balanced_and_has_as_many_directions_as_walls(walls):
    p = known_width.corner("p", walls, 0, rows=200_000, seed=0)
    assert p.y.mean() == pytest.approx(0.5, abs=0.01)
    # A wall cuts off a tail, so the class is narrower along it and along no other direction.
    variances = np.linalg.eigvalsh(np.cov(p.X[p.y == 1].T))
    assert np.sum(variances < 0.9) == walls


def test_too_few_sources_give_no_interval():
    table = pd.DataFrame({"family": ["a", "a", "b"]})
    found = mean_by_source(table, pd.Series([1, 2, 6]), resamples=10, seed=0)
    assert found.tolist() == [3, -np.inf, np.inf]


def test_a_resample_with_one_gc_is_drawn_again():
    table = pd.DataFrame({"family": list("abc"), "gc": [0.1, 0.1, 0.3], "y": [0.9, 0.8, 0.7]})
    assert summary.line_interval(table, "gc", "y", "slope", resamples=50, seed=0)["high"] < 0
