"""Granules whose errors may be correlated."""

import numpy as np
from numpy.typing import ArrayLike

from gran import checks
from gran.errors import InputError
from gran.granularity.allocation import allocate
from gran.granularity.per_input import per_input


def allocate_covariance(
    gradients: ArrayLike, epsilon: float, *, upper: ArrayLike | None = None, floor: float = 1e-6
) -> np.ndarray:
    """The covariance Σ that minimises I = tr(AΣ) under ½ ln det Σ = ε, where A = mean ∇g ∇gᵀ.

    Along A's eigenvectors this is the problem that `allocate` solves. Without bounds, Σ is
    proportional to A⁻¹.

    Parameters
    ----------
    gradients
        ∂g/∂x as (rows, inputs), from a network's `gradient`.
    upper
        Keeps Σ inside the ellipsoid with these half-axes, so that no input's σ exceeds its
        bound. Needed when A is singular, as with fewer hidden units than inputs.
    floor
        With `upper`: Σ contains that ellipsoid shrunk by this factor, or the ignored directions
        could squeeze the others to nothing.
    """
    G = np.asarray(gradients, float)
    if G.ndim != 2 or not G.size or not np.isfinite(G).all():
        raise InputError("gradients must be a table of finite numbers, as (rows, inputs)")
    rows, n = G.shape
    if upper is None:  # any unit gives the same Σ; this one gives the best-conditioned A
        unit = 1 / np.where(G.any(axis=0), np.linalg.norm(G, axis=0), 1)
    else:
        unit = per_input("upper", upper, range(n), np.inf)
        if not (np.isfinite(unit) & (unit > 0)).all():
            raise InputError("upper must give every input a finite bound above 0")
        checks.between("floor", floor, 0, 1)
        most = np.log(unit).sum()
        if not (least := most + n * np.log(floor)) <= epsilon <= most:
            raise InputError(
                f"epsilon = {epsilon:g} is impossible: the bounds allow {least:.6g} to {most:.6g}"
            )
    scaled = G * unit
    a, axes = np.linalg.eigh(scaled.T @ scaled / rows)
    a[a <= n * np.finfo(float).eps * a.max()] = 0
    if upper is None and not a.all():
        raise InputError("the output ignores some direction of the inputs: give upper bounds")
    lowest, highest = (None, None) if upper is None else (floor, 1)
    along = allocate(a, epsilon - np.log(unit).sum(), lower=lowest, upper=highest).sigma
    root = unit[:, None] * axes * along
    return root @ root.T
