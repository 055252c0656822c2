"""What one would write in place of `gran complexity FILE --target y`, for a small, clean table.

The models, their settings and the folds are the command's. Each fold picks its network's size on a
ninth of its other rows. It prints the best of the three accuracies.
"""

import sys
import warnings

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

warnings.simplefilter("ignore")
table = pd.read_csv(sys.argv[1])
y, X = table.pop("y").to_numpy(), table.to_numpy()
ten, five = (StratifiedKFold(folds, shuffle=True, random_state=0) for folds in (10, 5))

logistic = make_pipeline(StandardScaler(), LogisticRegression())
trees = HistGradientBoostingClassifier(
    max_iter=25, learning_rate=0.3, max_leaf_nodes=16, min_samples_leaf=10, l2_regularization=1
)
of_networks = []
for others, test in ten.split(X, y):
    fitted, held = (others[k] for k in next(StratifiedKFold(9).split(others, y[others])))
    networks = [
        make_pipeline(
            StandardScaler(),
            MLPClassifier(
                (units,), activation="tanh", solver="lbfgs", max_iter=500, random_state=0
            ),
        ).fit(X[fitted], y[fitted])
        for units in (2, 5, 12, 30)
    ]
    best = max(networks, key=lambda network: network.score(X[held], y[held]))
    of_networks.append(best.score(X[test], y[test]))

scores = of_networks, cross_val_score(logistic, X, y, cv=ten), cross_val_score(trees, X, y, cv=five)
print(max(map(np.mean, scores)))
