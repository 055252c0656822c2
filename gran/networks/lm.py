"""Levenberg-Marquardt, with the damping schedule of MATLAB's trainlm."""

from collections.abc import Callable

import numpy as np
from scipy.linalg.blas import dgemv, dsyrk
from scipy.linalg.lapack import dposv

from gran.networks.training import Iterates

MU_START, MU_FACTOR, MU_MIN, MU_MAX = 1e-3, 10.0, 1e-20, 1e10


def levenberg_marquardt(
    residuals: Callable[[np.ndarray], np.ndarray],
    jacobian: Callable[[np.ndarray], np.ndarray],
    w: np.ndarray,
    min_gradient: float = 1e-10,
) -> Iterates:
    """Iterates that lower ‖r(w)‖², each by the step −(JᵀJ + μI)⁻¹ Jᵀr.

    Where weights outnumber rows the same step is −Jᵀ(JJᵀ + μI)⁻¹ r, a smaller system.
    """
    mu, r = MU_START, residuals(w)
    loss = float(r @ r)
    wide = len(w) > len(r)
    while True:
        yield w, loss
        J = np.asfortranarray(jacobian(w))
        gradient = dgemv(1.0, J, r, trans=1)
        if np.abs(gradient).max() <= min_gradient:
            return "gradient"
        gram = dsyrk(1.0, J, trans=not wide, lower=True)
        while True:
            damped = gram.copy(order="F")
            damped.ravel("F")[:: len(gram) + 1] += mu
            _, step, singular = dposv(damped, r if wide else gradient, lower=True, overwrite_a=True)
            if not singular:  # a failed Cholesky factorisation only means too little damping
                trial = w - (dgemv(1.0, J, step, trans=1) if wide else step)
                trial_r = residuals(trial)
                if (trial_loss := float(trial_r @ trial_r)) < loss:
                    break
            if (mu := mu * MU_FACTOR) > MU_MAX:
                return "stalled"
        w, r, loss, mu = trial, trial_r, trial_loss, max(mu / MU_FACTOR, MU_MIN)
