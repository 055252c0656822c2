import numpy as np
import pytest
from scipy.special import log_softmax
from sklearn.datasets import load_iris

import gran
from gran.errors import InputError
from gran.networks import kernels, perceptron
from gran.networks.training import deal


def plain_loss_and_gradient(w, sizes, X, y):
    W, V = perceptron.layers(w.astype(float), sizes)
    X1 = np.column_stack([X, np.ones(len(X))])
    H = np.tanh(X1 @ W.T)
    H1 = np.column_stack([H, np.ones(len(X))])
    logs = log_softmax(np.column_stack([np.zeros(len(X)), H1 @ V.T]), axis=1)
    errors = (np.exp(logs) - np.eye(sizes[2] + 1)[y])[:, 1:] / len(X)
    gradient = [((errors @ V[:, :-1]) * (1 - H**2)).T @ X1, errors.T @ H1]
    return -logs[np.arange(len(X)), y].mean(), np.concatenate([g.ravel() for g in gradient])


@pytest.mark.parametrize("rows", [1, 33, 512, 1300])
@pytest.mark.parametrize("sizes", [(1, 1, 1), (5, 2, 1), (6, 7, 1), (21, 16, 4)])
@pytest.mark.parametrize("scale", [1, 30])
def test_the_kernel_equals_its_plain_twin(rows, sizes, scale):
    rng = np.random.default_rng(rows)
    X, y = rng.uniform(-1, 1, (rows, sizes[0])), rng.integers(sizes[2] + 1, size=rows)
    w = (scale * perceptron.nguyen_widrow(sizes, rng)).astype(np.float32)
    gradient = np.empty_like(w)
    scaling = np.full(sizes[0], 3.0), np.full(sizes[0], 0.5)
    state = kernels.new_state(sizes, *kernels.blocks(3 + 2 * X, y, np.arange(len(X)), *scaling))
    loss = kernels.mean_loss(w, gradient, state)
    expected, expected_gradient = plain_loss_and_gradient(w, sizes, X, y)
    assert loss == pytest.approx(expected, rel=1e-5, abs=1e-5)
    assert gradient == pytest.approx(expected_gradient, abs=2e-6 * scale**2)
    assert kernels.mean_loss(w, w[:0], state) == loss
    p = rng.normal(size=len(w)).astype(np.float32)
    ahead, behind = (
        plain_loss_and_gradient(w + h * p.astype(float), sizes, X, y)[1] for h in (1e-6, -1e-6)
    )
    assert kernels.curvature(w, p, state) == pytest.approx(
        p @ (ahead - behind) / 2e-6, rel=1e-3, abs=1e-4 * scale**2
    )


def test_it_learns_three_named_classes():
    X, y = load_iris(return_X_y=True)
    names = np.array(["a", "None", "c"])[y]
    model = gran.SCGClassifier(random_state=0).fit(X[::2], names[::2])
    assert model.score(X[1::2], names[1::2]) > 0.9
    assert model.predict_proba(X).sum(axis=1) == pytest.approx(1)


def test_explicit_validation_rows_decide_when_to_stop():
    X = np.random.default_rng(0).normal(size=(200, 2))
    y = X[:, 0] > 0
    agreeing = gran.SCGClassifier(random_state=0).fit(X, y, X_val=X, y_val=y)
    opposed = gran.SCGClassifier(random_state=0).fit(X, y, X_val=X, y_val=~y)
    assert agreeing.score(X, y) == 1
    assert (opposed.stop_reason_, opposed.n_iter_ < 12) == ("patience", True)


def test_with_no_patience_it_runs_to_its_limit():
    rng = np.random.default_rng(0)
    model = gran.SCGClassifier(3, patience=None, max_iter=80, random_state=0)
    assert model.fit(rng.normal(size=(200, 2)), rng.integers(2, size=200)).n_iter_ == 80


def test_bad_validation_rows_are_refused():
    with pytest.raises(InputError, match="both"):
        gran.SCGClassifier().fit(np.eye(2), [0, 1], X_val=np.eye(2))
    with pytest.raises(InputError, match="a class that y does not"):
        gran.SCGClassifier().fit(np.eye(2), [0, 1], X_val=np.eye(2), y_val=[0, 2])


def test_dealing_gives_each_fold_its_part_of_each_class():
    y = np.repeat([2, 0, 1], [50, 10, 3])
    turn = deal(y, np.random.default_rng(0))
    assert sorted(turn) == list(range(63))
    assert [np.ptp(np.bincount(turn[y == k] % 5, minlength=5)) for k in range(3)] == [0, 1, 0]
