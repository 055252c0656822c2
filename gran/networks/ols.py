"""Forward selection of columns by orthogonal least squares."""

import numpy as np
from scipy.linalg import solve_triangular
from scipy.linalg.blas import dgemv, dger

# A column with less than this share of its length left is mostly rounding error. Taking it
# would need weights so large that predictions turn noisy.
INDEPENDENCE = 1e-10


def orthogonal_least_squares(
    columns: np.ndarray, y: np.ndarray, most: int
) -> tuple[np.ndarray, np.ndarray, float]:
    """Pick up to `most` columns, each the one that lowers ‖y − bias − columns·w‖ the most.

    Returns their indices, their weights and the bias. Modified Gram-Schmidt on the columns
    and y together is a stable least-squares solver; the normal equations would fail here.
    """
    means = columns.mean(axis=0)
    left, residual = np.asfortranarray(columns - means), y - y.mean()
    floor = INDEPENDENCE**2 * np.einsum("ij,ij->j", columns, columns)
    chosen, R, projections = [], [], []
    for _ in range(most):
        squares = np.einsum("ij,ij->j", left, left)
        overlap = dgemv(1.0, left, residual, trans=1)
        gain = overlap**2 / np.where(squares > floor, squares, np.inf)
        if gain[best := int(gain.argmax())] == 0:
            break
        q = left[:, best] / np.sqrt(squares[best])
        chosen.append(best)
        R.append(dgemv(1.0, left, q, trans=1))
        projections.append(q @ residual)
        left = dger(-1.0, q, R[-1], a=left, overwrite_a=True)
        residual = residual - projections[-1] * q
    weights = solve_triangular(np.array(R)[:, chosen], projections) if chosen else np.empty(0)
    return np.array(chosen, int), weights, float(y.mean() - means[chosen] @ weights)
