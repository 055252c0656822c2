"""The classifier's loss, gradient and curvature, compiled, in float32.

Rows come in blocks of (inputs, rows), so that every loop runs along rows and a block's
activations stay in the cache. The two matrix products work on tiles of 2 units × 6 inputs,
which fill the vector registers; at these sizes BLAS spends as long packing as multiplying.
Class 0 scores zero and each other class has an output. Weights are laid out as in `perceptron`.
"""

from math import ceil

import numpy as np

from gran.jit import kernel

f32 = np.float32
Pair = tuple[np.float32, np.float32]
Six = tuple[np.float32, ...]
State = tuple[int, int, int, np.ndarray, np.ndarray, np.ndarray, np.ndarray]
BLOCK_ROWS = 512
PADDING = -1  # the label of the rows that fill up the last block
TANH_TOP = tuple(map(f32, (0, 78, 75075, 18378360, 1571349780, 45831035250, 316234143225)))
TANH_BOTTOM = tuple(map(f32, (1, 3003, 1351350, 192972780, 9820936125, 151242416325, 316234143225)))


@kernel
def blocks(
    X: np.ndarray, labels: np.ndarray, which: np.ndarray, centre: np.ndarray, slope: np.ndarray
) -> tuple[int, np.ndarray, np.ndarray]:
    """Those rows, scaled and in equal blocks, with ones for the biases and zeros up to a tile."""
    m, n = len(which), X.shape[1]
    count = ceil(m / BLOCK_ROWS)
    rows = 32 * ceil(m / (32 * count))
    inputs = np.zeros((count, 6 * (n // 6 + 1), rows), f32)
    padded = np.full((count, rows), PADDING, np.int32)
    for b in range(count):
        own = which[b * rows : (b + 1) * rows]
        for i in range(n):
            for r in range(len(own)):
                inputs[b, i, r] = (X[own[r], i] - centre[i]) * slope[i]
        for r in range(len(own)):
            inputs[b, n, r], padded[b, r] = 1, labels[own[r]]
    return m, inputs, padded


@kernel
def new_state(sizes: tuple[int, int, int], m: int, X: np.ndarray, y: np.ndarray) -> State:
    """The blocks of m rows, with room for a network's activations H and its errors S on them.

    Unlike NumPy's arrays, numba's start where no vector straddles two lines of the cache.
    """
    (inputs, units, outputs), (count, rows) = sizes, y.shape
    H = np.empty((count, units + units % 2, rows), f32)
    return inputs, units, m, X, y, H, np.empty((count, outputs + 1, rows), f32)


@kernel
def tanh(x: np.float32) -> np.float32:
    """Lambert's continued fraction to 12 terms: within 1e-6, and unlike libm's it vectorises."""
    x = min(max(x, f32(-8.25)), f32(8.25))
    s, top, bottom = x * x, TANH_TOP[0], TANH_BOTTOM[0]
    for k in range(1, len(TANH_TOP)):
        top, bottom = top * s + TANH_TOP[k], bottom * s + TANH_BOTTOM[k]
    return x * top / bottom


@kernel
def exp_negative(x: float) -> float:
    """exp(x) for x ≤ 0 as exp(x/256)²⁵⁶, which vectorises. Below e⁻⁴⁰ nothing counts."""
    t = max(x, -40.0) / 256
    e = 1 + t * (1 + t * (1 / 2 + t * (1 / 6 + t * (1 / 24 + t * (1 / 120)))))
    for _ in range(8):
        e *= e
    return e


@kernel
def _six(A: np.ndarray, i: int, k: int) -> Six:
    return A[i, k], A[i + 1, k], A[i + 2, k], A[i + 3, k], A[i + 4, k], A[i + 5, k]


@kernel
def _dot(a: Six, x: Six) -> np.float32:
    return a[0] * x[0] + a[1] * x[1] + a[2] * x[2] + a[3] * x[3] + a[4] * x[4] + a[5] * x[5]


@kernel
def _pair(A: np.ndarray, i: int, j: int) -> Pair:
    return A[i, j], A[i, j + 1]


@kernel
def _add_multiple(sums: Pair, x: np.float32, deltas: Pair) -> Pair:
    return sums[0] + x * deltas[0], sums[1] + x * deltas[1]


@kernel
def _net_inputs(W: np.ndarray, X: np.ndarray, H: np.ndarray) -> None:
    """H = WᵀX."""
    H[:] = 0
    for tile in range(len(X) // 6):
        for pair in range(len(H) // 2):
            i, j = 6 * tile, 2 * pair
            a, b, h, k = _six(W, i, j), _six(W, i, j + 1), H[j], H[j + 1]
            for r in range(len(h)):
                x = _six(X, i, r)
                h[r] += _dot(a, x)
                k[r] += _dot(b, x)


@kernel
def _add_weight_gradient(X: np.ndarray, D: np.ndarray, dW: np.ndarray) -> None:
    """dW += XDᵀ. An input is used up before the next is read, or the sums would not fit."""
    for tile in range(len(X) // 6):
        for pair in range(len(D) // 2):
            i, j = 6 * tile, 2 * pair
            a, b, c = _pair(dW, i, j), _pair(dW, i + 1, j), _pair(dW, i + 2, j)
            d, e, f = _pair(dW, i + 3, j), _pair(dW, i + 4, j), _pair(dW, i + 5, j)
            for r in range(D.shape[1]):
                deltas = D[j, r], D[j + 1, r]
                a = _add_multiple(a, X[i, r], deltas)
                b = _add_multiple(b, X[i + 1, r], deltas)
                c = _add_multiple(c, X[i + 2, r], deltas)
                d = _add_multiple(d, X[i + 3, r], deltas)
                e = _add_multiple(e, X[i + 4, r], deltas)
                f = _add_multiple(f, X[i + 5, r], deltas)
            for k, sums in enumerate((a, b, c, d, e, f)):
                dW[i + k, j], dW[i + k, j + 1] = sums


@kernel
def _forward(V: np.ndarray, H: np.ndarray, S: np.ndarray) -> None:
    """Turn the net inputs H into activations, and put the class scores into S."""
    flat = H.reshape(-1)
    for i in range(flat.size):
        flat[i] = tanh(flat[i])
    units, rows = V.shape[1] - 1, H.shape[1]
    S[0] = 0
    for c in range(len(V)):
        score = S[c + 1]
        score[:] = V[c, units]
        for j in range(units):
            v, h = V[c, j], H[j]
            for r in range(rows):
                score[r] += v * h[r]


@kernel
def _cross_entropy(S: np.ndarray, y: np.ndarray, top: np.ndarray, total: np.ndarray) -> float:
    """The block's summed loss. S is overwritten by the loss's derivative by each score."""
    classes, rows = S.shape
    top[:], total[:], loss = 0, 0, 0.0
    for c in range(1, classes):
        for r in range(rows):
            top[r] = max(top[r], S[c, r])
    for c in range(classes):
        for r in range(rows):
            shifted = np.float64(S[c, r] - top[r])
            loss -= shifted if y[r] == c else 0.0
            e = exp_negative(shifted)
            S[c, r] = e
            total[r] += e
    for c in range(1, classes):
        for r in range(rows):
            S[c, r] = f32(y[r] != PADDING) * S[c, r] / f32(total[r]) - f32(y[r] == c)
    for start in range(0, rows, 16):  # each total is in [1, classes]: one log serves 16 rows
        product = 1.0
        for r in range(start, start + 16):
            product *= total[r] if y[r] != PADDING else 1.0
        loss += np.log(product)
    return loss


@kernel
def _backward(V: np.ndarray, H: np.ndarray, S: np.ndarray, D: np.ndarray, dV: np.ndarray) -> None:
    """Add to the output layer's gradient dV, and put the hidden units' deltas into D."""
    units, rows = V.shape[1] - 1, H.shape[1]
    for c in range(len(V)):
        error, keep = S[c + 1], f32(c > 0)
        dV[c, units] += error.sum()
        for j in range(units):
            v, h, d, dot = V[c, j], H[j], D[j], f32(0)
            for r in range(rows):
                dot += error[r] * h[r]
                d[r] = keep * d[r] + v * error[r] * (f32(1) - h[r] * h[r])
            dV[c, j] += dot


@kernel
def _layers(w: np.ndarray, inputs: int, units: int, width: int) -> tuple[np.ndarray, np.ndarray]:
    """The hidden weights as (inputs, units), padded to whole tiles, and the output weights."""
    W = np.zeros((width, units + units % 2), f32)
    for j in range(units):
        for i in range(inputs + 1):
            W[i, j] = w[j * (inputs + 1) + i]
    return W, w[units * (inputs + 1) :].reshape(-1, units + 1)


@kernel
def _store_means(dW: np.ndarray, dV: np.ndarray, rows: int, gradient: np.ndarray) -> None:
    """From sums in the layout of `_layers` to one vector. Loops compile faster than NumPy calls."""
    units = dV.shape[1] - 1
    fan_in = (gradient.size - dV.size) // units
    for j in range(units):
        for i in range(fan_in):
            gradient[j * fan_in + i] = dW[i, j] / rows
    for k, total in enumerate(dV.flat):
        gradient[units * fan_in + k] = total / rows


@kernel
def mean_loss(w: np.ndarray, gradient: np.ndarray, state: State) -> float:
    """Mean cross-entropy. Fills in `gradient` unless that is empty, and the state's H and S."""
    inputs, units, m, X, y, H, S = state
    W, V = _layers(w, inputs, units, X.shape[1])
    dW, dV, D = np.zeros_like(W), np.zeros_like(V), np.zeros_like(H[0])
    top, total = np.empty(y.shape[1], f32), np.empty(y.shape[1])
    loss = 0.0
    for b in range(len(X)):
        _net_inputs(W, X[b], H[b])
        _forward(V, H[b], S[b])
        loss += _cross_entropy(S[b], y[b], top, total)
        if gradient.size:
            _backward(V, H[b], S[b], D, dV)
            _add_weight_gradient(X[b], D, dW)
    if gradient.size:
        _store_means(dW, dV, m, gradient)
    return loss / m


@kernel
def curvature(w: np.ndarray, p: np.ndarray, state: State) -> float:
    """The loss's second derivative along p, at the w that `mean_loss` was last given.

    With scores s, it is the variance of s' under the class probabilities, plus Σ error·s''.
    That takes one matrix product, where a difference of gradients takes two.
    """
    inputs, units, m, X, y, H, S = state
    V = w[units * (inputs + 1) :].reshape(-1, units + 1)
    P, Q = _layers(p, inputs, units, X.shape[1])
    rows, total = y.shape[1], 0.0
    Z, rate, mean = np.empty_like(H[0]), np.empty(rows, f32), np.empty(rows, f32)
    for b in range(len(X)):
        _net_inputs(P, X[b], Z)
        mean[:], block = 0, f32(0)
        for c in range(len(V)):
            error, rate[:] = S[b, c + 1], Q[c, units]
            for j in range(units):
                v, q, h, z = V[c, j], Q[c, j], H[b, j], Z[j]
                for r in range(rows):
                    moved = (f32(1) - h[r] * h[r]) * z[r]
                    rate[r] += q * h[r] + v * moved
                    block += f32(2) * error[r] * moved * (q - v * h[r] * z[r])
            for r in range(rows):
                weighted = (error[r] + f32(y[b, r] == c + 1)) * rate[r]
                mean[r] += weighted
                block += weighted * rate[r]
        for r in range(rows):
            block -= mean[r] * mean[r]
        total += float(block)
    return total / m
