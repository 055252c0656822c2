"""Task 1: what happens to the objective when σ is disturbed."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from gran.studies.seeds import stream
from gran.studies.thesis.allocations import in_proportion, optimum
from gran.studies.thesis.fits import Fit

SIZES = np.linspace(0, 0.5, 11)


def perturb(fits: Sequence[Fit], draws: int, seed: int) -> pd.DataFrame:
    """I over its undisturbed value, for σ drawn from [(1 − d)σ, (1 + d)σ].

    "as printed" leaves the draws as they are; "budget kept" rescales each to Σ ln σ = ε. The
    "control" starts on the same budget but off the optimum: the first σ doubled, the last halved.
    """
    rows = []
    for fit in fits:
        a, best = optimum(fit)
        tilt = np.ones(len(a))
        tilt[[0, -1]] = 2, 0.5
        # Draws come in opposite pairs, or sampling noise would hide the rise at small d.
        half = stream(seed, "perturbation").uniform(-1, 1, (-(-draws // 2), len(a)))
        for start, sigma in (("optimum", best), ("control", best * tilt)):
            for d in SIZES:
                moved = sigma * (1 + d * np.vstack([half, -half]))
                kept = in_proportion(moved, fit.design.epsilon)
                for kind, tried in (("as printed", moved), ("budget kept", kept)):
                    ratio = tried**2 @ a / (sigma**2 @ a)
                    where = {
                        "start": start,
                        "kind": kind,
                        "d": d,
                        "objective": sigma**2 @ a * ratio.mean(),
                    }
                    rows.append(fit.key | where | {"mean": ratio.mean(), "least": ratio.min()})
    return pd.DataFrame(rows)
