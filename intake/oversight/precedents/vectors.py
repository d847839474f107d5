"""Vectors as they are stored: one signed byte for each dimension."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from intake.triage.reading.meaning import Embedder, Vector

Stored = bytes | memoryview
_SAMPLE = "Please send the inspection reports and the emails about the permit."
# One model's vectors differ a little from one processor to another.
_SAME_MODEL = 0.97


def packed(vector: Vector) -> bytes:
    return bytes(np.rint(vector * (127 / np.abs(vector).max())).astype(np.int8).tobytes())


def matrix(stored: Sequence[Stored]) -> NDArray[np.int8]:
    return np.frombuffer(b"".join(stored), np.int8).reshape(len(stored), -1)


def cosines(stored: Sequence[Stored], vector: Vector) -> list[float]:
    if not stored:
        return []
    rows = matrix(stored).astype(np.float32)
    return list(((rows * vector).sum(axis=1) / np.linalg.norm(rows, axis=1)).tolist())


def sample_of(embedder: Embedder) -> bytes:
    return packed(embedder.embed(_SAMPLE))


def made_by(embedder: Embedder, sample: Stored) -> bool:
    vector = embedder.embed(_SAMPLE)
    return len(sample) == len(vector) and cosines([sample], vector)[0] >= _SAME_MODEL
