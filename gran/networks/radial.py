"""A radial basis network: picking its centres, and its value and slopes by one weight vector.

g(x) = bias + Σ W_j (exp(−b_j² ‖x − c_j‖²) − 1). `w` holds a row (c_j, ln b_j, W_j) for each unit,
end to end, and then the bias. Training ln b_j keeps each width positive, at any scale.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import solve_triangular
from scipy.linalg.blas import dgemv, dger
from scipy.spatial.distance import cdist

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


def pack(centres: np.ndarray, b: ArrayLike, weights: ArrayLike, bias: float) -> np.ndarray:
    """`b` and `weights` may be one number for all units."""
    units = np.empty((len(centres), centres.shape[1] + 2))
    units[:, :-2], units[:, -2], units[:, -1] = centres, np.log(b), weights
    return np.append(units, bias)


def unpack(w: np.ndarray, inputs: int) -> tuple[np.ndarray, np.ndarray, np.ndarray, float]:
    units = w[:-1].reshape(-1, inputs + 2)
    # A wild trial step must not overflow before it is rejected.
    return units[:, :inputs], np.exp(units[:, inputs].clip(max=100)), units[:, -1], w[-1]


def predict(w: np.ndarray, X: np.ndarray) -> np.ndarray:
    centres, b, weights, bias = unpack(w, X.shape[1])
    return np.expm1(-(b**2) * cdist(X, centres, "sqeuclidean")) @ weights + bias


def weight_jacobian(w: np.ndarray, X: np.ndarray) -> np.ndarray:
    """∂g/∂w as (rows, weights)."""
    rows, inputs = X.shape
    centres, b, weights, _ = unpack(w, inputs)
    exponents = b[:, None] ** 2 * cdist(centres, X, "sqeuclidean")
    dips = np.expm1(-exponents)
    terms = 2 * weights[:, None] * (1 + dips)

    transposed = np.ones((len(w), rows))  # rows innermost; the last stays, for the bias
    units = transposed[:-1].reshape(len(b), inputs + 2, rows)
    units[:, :inputs] = (b[:, None] ** 2 * terms)[:, None] * (X.T - centres[:, :, None])
    units[:, inputs] = -terms * exponents
    units[:, -1] = dips
    return transposed.T
