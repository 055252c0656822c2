"""Error that is already in the inputs. It flattens fitted slopes, most where inputs correlate.

Regression calibration undoes that. With S the covariance of the logged rows and Σ that of their
errors, the fit is made on the best linear guess of the true inputs, μ + (S − Σ) S⁻¹ (x − μ).
"""

import numpy as np

MOST_ERROR = 0.95  # of the variance in any direction; beyond it, the rows hold next to no signal
SUPPOSED_ERROR = 0.25  # of an input's standard deviation, where none is declared


def error_share(X: np.ndarray, errors: np.ndarray) -> float:
    """The largest share of the rows' variance, in any direction, that the errors account for."""
    return float(np.linalg.eigvals(_shrinkage(X, errors)).real.max())


def true_inputs(X: np.ndarray, errors: np.ndarray) -> np.ndarray:
    return X - (X - X.mean(axis=0)) @ _shrinkage(X, errors)


def blur(X: np.ndarray, errors: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """For each row, a draw of how far its true inputs are from that guess: N(0, Σ − Σ S⁻¹ Σ)."""
    own = _shrinkage(X, errors) * errors[:, None] / np.where(errors > 0, errors, 1)
    return errors * rng.multivariate_normal(0 * errors, np.eye(len(errors)) - own, len(X))


def possible_understatement(
    X: np.ndarray, slopes: np.ndarray, unexplained: float, sigma: np.ndarray, undeclared: np.ndarray
) -> float:
    """By what factor noise of size `sigma` may move the output further than `slopes` say.

    We suppose some error in the `undeclared` columns: `SUPPOSED_ERROR`, or less if that would
    leave more variance `unexplained` than the fit does.
    """
    factor, promised = 1.0, np.linalg.norm(slopes * sigma)
    for share in np.linspace(0, SUPPOSED_ERROR, 26)[1:]:
        errors = share * undeclared * X.std(axis=0)
        if not promised or error_share(X, errors) > MOST_ERROR:
            break
        corrected = np.linalg.solve(np.eye(len(sigma)) - _shrinkage(X, errors), slopes.T).T
        if np.mean(slopes * corrected, axis=0) @ errors**2 > unexplained:
            break
        factor = float(np.linalg.norm(corrected * sigma) / promised)
    return factor


def _shrinkage(X: np.ndarray, errors: np.ndarray) -> np.ndarray:
    """S⁻¹Σ, inverted in standard units, since the columns' own may differ by any factor."""
    spread = np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)
    correlation = np.atleast_2d(np.cov(X / spread, rowvar=False, bias=True))
    inverse = np.linalg.pinv(correlation, rtol=1e-10, hermitian=True)
    return inverse / np.outer(spread, spread) * errors**2
