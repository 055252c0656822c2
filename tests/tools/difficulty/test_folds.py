"""Copies, folds and scores, against scikit-learn and SciPy."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn.metrics import balanced_accuracy_score

from gran.tables.groups import copy_groups
from gran.tools.difficulty import classifiers
from gran.tools.difficulty.folds import Folded


def folded(y, groups=None):
    y = np.asarray(y)
    return Folded.of(y, np.arange(len(y)) if groups is None else groups, 1, 0)


@given(st.integers(0, 1000), st.integers(4, 60), st.sampled_from([1, 0.5]))
def test_a_split_never_parts_copies_or_trains_on_test_rows(seed, distinct, share):
    rng = np.random.default_rng(seed)
    groups = rng.permutation(np.repeat(np.arange(distinct), rng.integers(1, 4, distinct)))
    data = folded(np.arange(len(groups)) % 2, groups)
    for fold in range(data.folds):
        fitted, held = (set(groups[rows]) for rows in classifiers._split(data, fold, share))
        test = set(groups[data.fold == fold])
        assert all((fitted, held, test))
        assert not (fitted & test or held & test or fitted & held)
        assert not test & set(groups[data.training_rows([fold], share)])


def test_each_fold_has_its_part_of_a_rare_class():
    data = folded([1] * 20 + [0] * 480)
    assert np.bincount(data.fold, data.y).tolist() == [2] * 10
    assert data.leading == "balanced_accuracy"


def test_scores_and_intervals_are_the_textbook_ones():
    rng = np.random.default_rng(0)
    y = rng.choice(3, 300, p=[0.6, 0.3, 0.1])
    predicted = np.where(rng.random(300) < 0.7, y, rng.integers(3, size=300))
    certain = np.eye(3)[predicted]
    wilson = binomtest(int(np.sum(predicted == y)), 300).proportion_ci(method="wilson")
    score = folded(y).score(certain, "accuracy")
    assert (score.low, score.high) == pytest.approx(wilson)
    balanced = folded(y).score(certain, "balanced_accuracy").value
    assert balanced == pytest.approx(balanced_accuracy_score(y, predicted))

    thrice = np.repeat(np.arange(300), 3)  # copies add nothing
    same = folded(y[thrice], thrice).score(certain[thrice], "accuracy")
    assert (same.low, same.high) == pytest.approx(wilson)


def test_measurements_that_repeat_are_copies_and_coarse_rows_are_not():
    rng = np.random.default_rng(0)
    for columns in (1, 4):
        measured = pd.DataFrame(rng.normal(size=(60, columns)).repeat(5, axis=0))
        assert copy_groups(measured).max() == 59
    survey = pd.DataFrame(rng.integers(2, size=(300, 3)))
    assert copy_groups(survey).max() == 299


def test_each_score_gets_the_decision_that_suits_it():
    data, patient = folded([0] * 95 + [1] * 5), np.array([[0.8, 0.2], [0.96, 0.04]])
    assert data.predict(patient, "accuracy").tolist() == [0, 0]
    assert data.predict(patient, "balanced_accuracy").tolist() == [1, 0]


def test_the_interval_for_groups_holds_as_often_as_it_says():
    rng, groups = np.random.default_rng(0), np.repeat(np.arange(40), 10)
    data, held = folded(np.arange(400) % 2, groups), []
    for _ in range(400):  # each subject has a rate of its own, around 0.7
        right = rng.random(400) < rng.beta(2.1, 0.9, 40)[groups]
        score = data.score(np.eye(2)[np.where(right, data.y, 1 - data.y)], "accuracy")
        held.append(score.low < 0.7 < score.high)
    assert np.mean(held) == pytest.approx(0.95, abs=0.03)


def test_stretches_are_of_the_table_unless_it_is_sorted_by_class():
    rows = np.arange(80)
    for y, expected in ((rows // 7 % 2, rows // 20), (rows // 40, rows % 40 // 10)):
        assert folded(y).in_stretches().fold.tolist() == expected.tolist()


def test_a_model_that_may_take_only_some_rows_gets_those_of_a_rare_class():
    data = folded([1] * 10 + [0] * 99_990)
    rows = data.training_rows([0])
    assert (len(rows), data.y[rows].sum()) == (20_000, 8)
