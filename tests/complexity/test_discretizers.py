import pickle
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_iris

import gran
from gran.errors import InputError

X9, Y9 = np.arange(1, 10)[:, None], [0] * 5 + [1] * 4


def plain_caim(x, y):
    """Kurgan and Cios's loop, in exact fractions."""

    def score(cuts):
        edges = pairwise([-np.inf, *sorted(cuts), np.inf])
        counts = [np.bincount(y[(low < x) & (x <= high)]) for low, high in edges]
        return sum(Fraction(int(c.max()) ** 2, int(c.sum())) for c in counts) / len(counts)

    left, cuts, best = [(a + b) / 2 for a, b in pairwise(np.unique(x))], [], 0
    while left:
        cut = max(left, key=lambda c: score([*cuts, c]))
        if score([*cuts, cut]) <= best and len(cuts) + 1 >= len(set(y)):
            break
        cuts.append(left.pop(left.index(cut)))
        best = score(cuts)
    return sorted(cuts)


@given(st.integers(0, 10**6), st.integers(2, 5))
def test_caim_equals_its_plain_twin(seed, classes):
    rng = np.random.default_rng(seed)
    y = np.concatenate([np.arange(classes), rng.integers(classes, size=25)])
    x = rng.integers(0, rng.integers(1, 9), len(y)) + y * rng.integers(3)
    assert gran.CAIMDiscretizer().fit(x[:, None], y).cuts_[0].tolist() == plain_caim(x, y)


def test_caim_on_iris_matches_r():
    cuts = gran.CAIMDiscretizer().fit(*load_iris(return_X_y=True)).cuts_
    assert np.ravel(cuts) == pytest.approx([5.55, 6.25, 2.95, 3.05, 2.45, 4.75, 0.8, 1.75])


@pytest.mark.parametrize("names", [(0, 1), (1, 2), (1, -1), ("no", "yes")])
def test_a_cut_lies_between_the_classes_whatever_their_names(names):
    caim = gran.CAIMDiscretizer().fit(X9, np.array(names)[Y9])
    assert caim.cuts_[0].tolist() == [5.5]
    assert caim.transform(X9).ravel().tolist() == Y9


def test_rows_outside_the_fitted_range_change_no_state():
    caim = gran.CAIMDiscretizer().fit(X9, Y9)
    before = pickle.dumps(caim)
    assert caim.transform([[-3], [40]]).tolist() == [[0], [1]]
    assert pickle.dumps(caim) == before


def test_adjacent_floats_are_parted():
    x = 1 + np.spacing(1.0) * np.array([[1], [2]])
    assert gran.CAIMDiscretizer().fit_transform(x, [0, 1]).tolist() == [[0], [1]]


@pytest.mark.parametrize(
    ("x", "bins", "codes"),
    [
        ([4] * 7 + [6, 9], 2, [0] * 7 + [1, 1]),
        ([1, 2] + [4] * 7, 2, [0, 0] + [1] * 7),
        ([4] * 7 + [6, 9], 3, [0] * 7 + [1, 2]),
        ([1, 2, 3, 4] + [5] * 20, 3, [0, 0, 1, 1] + [2] * 20),
        (range(6), 3, [0, 0, 1, 1, 2, 2]),
        ([5, 5], 3, [0, 0]),
    ],
)
def test_equal_frequency_by_hand(x, bins, codes):
    assert (
        gran.EqualFrequencyDiscretizer(bins).fit_transform(np.c_[list(x)]).ravel().tolist() == codes
    )


@given(st.integers(0, 10**6), st.integers(1, 7), st.sampled_from(["column", "matrix"]))
def test_equal_width_equals_the_formula_even_on_the_edges(seed, bins, span):
    X = np.vstack(
        [[-0.3, 0.1], [0.7, 1], np.random.default_rng(seed).integers(-9, 11, (20, 2)) / 10]
    )
    axis = 0 if span == "column" else None
    formula = np.ceil((X - X.min(axis)) / (np.ptp(X, axis) / bins)).clip(1, bins) - 1
    assert (gran.EqualWidthDiscretizer(bins, span).fit_transform(X) == formula).all()


def test_one_hot_gives_a_constant_input_one_bit():
    bits = gran.EqualWidthDiscretizer(2, encode="onehot").fit_transform([[0, 7], [1, 7]])
    assert bits.tolist() == [[1, 0, 1], [0, 1, 1]]


def test_caim_refuses_one_class_and_a_continuous_target():
    with pytest.raises(InputError, match="one class"):
        gran.CAIMDiscretizer().fit(X9, [1] * 9)
    with pytest.raises(InputError, match="continuous"):
        gran.CAIMDiscretizer().fit(X9, np.sqrt(X9[:, 0]))
