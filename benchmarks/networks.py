import warnings
from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.optimize import least_squares
from sklearn.neural_network import MLPClassifier

import gran
from benchmarks.timing import Row, faster, race
from gran.datasets.synthetic import FUNCTIONS
from gran.networks import perceptron
from gran.networks.lm import levenberg_marquardt
from gran.networks.scaling import Scaling
from gran.studies.paper import problems, sweep


def scg() -> Iterator[Row]:
    """Both with their defaults, on the same nine folds; ours holds some back for validation."""
    found, _ = problems.available()
    gran.SCGClassifier().fit(found[0].X, found[0].y)  # compile
    seconds, accuracy = np.zeros(2), []
    for p in found:
        folds = sweep.fold_numbers(p, 10, 0)
        for fold, units in enumerate((2, 5, 9, 16, 23, 30)):
            test = folds == fold
            models = (
                gran.SCGClassifier(units, random_state=fold),
                MLPClassifier((units,), activation="tanh", solver="lbfgs", random_state=fold),
            )
            with warnings.catch_warnings(action="ignore"):
                timed = race(*(partial(m.fit, p.X[~test], p.y[~test]) for m in models), rounds=1)
            seconds += [time for time, _ in timed]
            accuracy.append([m.score(p.X[test], p.y[test]) for m in models])
    ours, theirs = 100 * np.mean(accuracy, axis=0)
    assert ours >= theirs - 0.5
    name = f"SCG, {len(found)} problems, against MLPClassifier (lbfgs)"
    yield faster(name, *seconds, f"accuracy {ours:.1f} % against {theirs:.1f} %")


def lm() -> Iterator[Row]:
    """From the same starts, the time to reach a training error of 1 − R² = 1e-4."""
    data, sizes = FUNCTIONS["g1"].sample(450, np.random.default_rng(0)), (2, 15, 1)
    X, y = (Scaling.of(a).apply(a) for a in (data.X.to_numpy(), data.y.to_numpy()))
    goal, most = 1e-4 * len(y) * y.var(), 3000

    residuals = perceptron.Residuals(sizes, X, y)
    jacobian = residuals.jacobian

    def ours(start: np.ndarray) -> bool:
        steps = zip(levenberg_marquardt(residuals, jacobian, start), range(most), strict=False)
        return any(loss <= goal for (_, loss), _ in steps)

    def scipys(start: np.ndarray) -> bool:
        def watched(w: np.ndarray) -> np.ndarray:
            if (r := residuals(w)) @ r <= goal:
                raise StopIteration  # MINPACK has no callback
            return r

        try:
            least_squares(watched, start, jacobian, method="lm", max_nfev=most)
        except StopIteration:
            return True
        return False

    starts = [perceptron.nguyen_widrow(sizes, np.random.default_rng(seed)) for seed in range(20)]
    runs = np.array([race(partial(ours, w), partial(scipys, w), rounds=2) for w in starts])
    reached = runs[..., 1].astype(bool)
    assert reached[:, 0].sum() >= reached[:, 1].sum()
    check = "goal reached from {} and {} of 20 starts".format(*reached.sum(axis=0))
    yield faster("LM, g1, against SciPy's", *runs[reached.all(axis=1), :, 0].sum(axis=0), check)
