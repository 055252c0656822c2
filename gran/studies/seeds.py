"""Random streams that belong to a piece of work, not to whoever runs it."""

from zlib import crc32

import numpy as np


def stream(seed: int, *names: object) -> np.random.Generator:
    """The same generator for the same seed and names, and an independent one for any other."""
    return np.random.default_rng([seed, *(crc32(str(name).encode()) for name in names)])
