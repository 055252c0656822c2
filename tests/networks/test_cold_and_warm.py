"""Kernels that have just been compiled give the same bits as those loaded from numba's cache."""

import os
import subprocess
import sys

TRAIN = """
import hashlib
import numpy as np
import gran
from gran.networks import kernels

rng = np.random.default_rng(0)
X = rng.normal(size=(700, 9))
y = 3 * X[:, 0] + X[:, 1] * X[:, 2]
for classes, units in ((2, 16), (4, 7), (20, 40)):
    labels = y.argsort().argsort() * classes // len(y)
    model = gran.SCGClassifier(units, max_iter=40, patience=None, random_state=0).fit(X, labels)
    print(hashlib.sha256(model.predict_proba(X).tobytes()).hexdigest())
model = gran.LMRegressor((5, 3), max_iter=10, random_state=0).fit(X, y)
print(hashlib.sha256(model.gradient(X).tobytes()).hexdigest())
print(len(kernels.mean_loss.stats.cache_hits))
"""


def test_the_first_run_after_installing_gives_the_numbers_of_the_second(tmp_path):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    (*cold, loaded_at_first), (*warm, loaded_later) = (
        subprocess.check_output([sys.executable, "-c", TRAIN], env=environment).split()
        for _ in range(2)
    )
    assert (int(loaded_at_first), int(loaded_later)) == (0, 1)
    assert len(cold) == 4
    assert cold == warm
