"""Made-up problems whose needed number of hidden units is known. The chapter on ties explains."""

from scipy.stats import norm, ortho_group

from gran.studies.paper.sweep import Problem, Protocol
from gran.studies.seeds import stream

DIMENSIONS = 10
WIDTHS = (2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 8, 8, 10, 10)
NOISES = (0.02, 0.04, 0.07, 0.1, 0.14, 0.18, 0.24, 0.3)


def corner(name: str, walls: int, noise: float, *, rows: int, seed: int) -> Problem:
    """Class 1 lies behind all of `walls` perpendicular planes. Labels flip with chance `noise`."""
    rng = stream(seed, name)
    Z = rng.normal(size=(rows, DIMENSIONS))
    inside = (Z[:, :walls] < norm.ppf(0.5 ** (1 / walls))).all(axis=1)  # half of the rows
    y = inside ^ (rng.random(rows) < noise)
    return Problem(name, name, Z @ ortho_group.rvs(DIMENSIONS, random_state=rng), y.astype(int))


def two_series(*, rows: int, seed: int) -> tuple[list[Problem], list[Problem]]:
    """Problems that need ever more units, and problems that need two under ever more noise."""
    wider = [corner(f"w{i}", k, 0, rows=rows, seed=seed) for i, k in enumerate(WIDTHS, 1)]
    noisier = [corner(f"n{i}", 2, p, rows=rows, seed=seed) for i, p in enumerate(NOISES, 1)]
    return wider, noisier


def small_protocol(seed: int) -> Protocol:
    """Fewer trainings than the paper's, with patience enough to find a wall."""
    return Protocol(sizes=(2, 3, 4, 6, 8, 10, 14, 20, 30), folds=5, seeds=2, patience=30, seed=seed)
