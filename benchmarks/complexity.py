import contextlib
import io
import tracemalloc
from collections.abc import Iterator

import numpy as np
from sklearn.metrics import pairwise_distances_chunked

import gran
from benchmarks.timing import Row, faster, race
from gran import generalization_complexity
from gran.datasets.measured import load


def bits(rows: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(0)
    return rng.integers(2, size=(rows, 64), dtype=np.uint8), rng.integers(2, size=rows)


def gc_by_scikit_learn(X: np.ndarray, y: np.ndarray) -> float:
    def shares(distances: np.ndarray, start: int) -> np.ndarray:
        distances[distances == 0] = np.inf
        nearest = distances == distances.min(axis=1, keepdims=True)
        opposed = y[start : start + len(distances), None] != y
        return (nearest & opposed).sum(axis=1) / nearest.sum(axis=1)

    chunks = pairwise_distances_chunked(X, reduce_func=shares, metric="hamming", working_memory=64)
    return np.concatenate(list(chunks)).mean()


def peak_memory(X: np.ndarray, y: np.ndarray) -> int:
    tracemalloc.start()
    generalization_complexity(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def gc() -> Iterator[Row]:
    small, large = bits(10_000), bits(100_000)
    (ours, value), (theirs, expected) = race(
        lambda: generalization_complexity(*small), lambda: gc_by_scikit_learn(*small)
    )
    assert abs(value - expected) < 1e-12
    yield faster("GC, 10,000 x 64 bits, against scikit-learn", ours, theirs, "same value")

    (base, _), (one, first), (two, second) = race(
        lambda: generalization_complexity(*small),
        lambda: generalization_complexity(*large),
        lambda: generalization_complexity(*large, n_jobs=2),
    )
    assert first == second
    memory = peak_memory(*large) / peak_memory(*small)
    yield "GC, ten times the rows", f"{one / base:.0f}x time, {memory:.1f}x memory", f"{one:.3g} s"
    yield faster("GC, 100,000 rows, a second thread", two, one, "same value")


def caim() -> Iterator[Row]:
    from caimcaim import CAIMD

    data = load("thyroid1")
    X, y = data.X.to_numpy(), data.y.to_numpy()

    def peer() -> CAIMD:
        with contextlib.redirect_stdout(io.StringIO()):
            return CAIMD().fit(X, y)

    (ours, fitted), (theirs, other) = race(lambda: gran.CAIMDiscretizer().fit(X, y), peer)
    # The peer's transform is faulty, so its edges are applied here. It leaves binary inputs alone.
    codes, edges = fitted.transform(X), other.split_scheme
    same = [np.array_equal(codes[:, j], np.searchsorted(edges[j][1:-1], X[:, j])) for j in edges]
    assert all(same)
    yield faster("CAIM, thyroid1, against caimcaim", ours, theirs, f"same {len(same)} partitions")

    rng = np.random.default_rng(0)
    x, labels = rng.normal(size=(10**6, 1)), rng.integers(3, size=10**6)
    (small, _), (large, _) = race(
        lambda: gran.CAIMDiscretizer().fit(x[: 10**5], labels[: 10**5]),
        lambda: gran.CAIMDiscretizer().fit(x, labels),
    )
    yield "CAIM, ten times the rows", f"{large / small:.1f}x time", "n log n would be 12x"
