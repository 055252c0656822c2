"""Møller's scaled conjugate gradient (1993)."""

from collections.abc import Callable
from math import sqrt

import numpy as np

from gran.networks.training import Iterates

LAMBDA_START, LAMBDA_MIN, LAMBDA_MAX = 5e-7, 1e-20, 1e20


def scaled_conjugate_gradient(
    objective: Callable[[np.ndarray], tuple[float, np.ndarray]],
    second_derivative: Callable[[np.ndarray, np.ndarray], float],
    w: np.ndarray,
    min_gradient: float = 1e-5,
) -> Iterates:
    """Iterates that lower `objective`, which returns a loss and its gradient.

    Conjugate gradients with no line search: each step goes to the bottom of a parabola along the
    direction p, and a damping λ grows whenever the parabola proves poor. A rejected step
    counts as an epoch and yields the same weights again.

    Møller estimates pᵀHp from a difference of gradients, which is noisy in float32. Here
    `second_derivative(w, p)` gives it, and is only called right after `objective(w)`.
    """
    loss, g = objective(w)
    p, lam, accepted, steps = -g, LAMBDA_START, True, 0
    gg = float(g.dot(g))
    while True:
        yield w, loss
        if sqrt(gg) <= min_gradient:
            return "gradient"
        if lam > LAMBDA_MAX:
            return "stalled"
        if accepted:
            descent = -float(p.dot(g))
            if descent <= 0:  # not in Møller: rounding can turn p uphill or to zero
                p, descent = -g, gg
            pp, curvature = float(p.dot(p)), second_derivative(w, p)
        if curvature + lam * pp <= 0:
            lam = -2 * curvature / pp
        delta = curvature + lam * pp
        trial = w + (descent / delta) * p
        trial_loss, trial_g = objective(trial)
        agreement = 2 * delta * (loss - trial_loss) / descent**2  # actual over predicted fall
        if agreement >= 0.75:
            lam = max(lam / 4, LAMBDA_MIN)
        elif agreement < 0.25:
            lam += delta * (1 - agreement) / pp
        if accepted := agreement >= 0:
            steps, gg = steps + 1, float(trial_g.dot(trial_g))
            beta = (gg - float(trial_g.dot(g))) / descent if steps % len(w) else 0.0
            w, loss, g, p = trial, trial_loss, trial_g, beta * p - trial_g
