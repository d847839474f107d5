"""Vectors as they are stored, one signed byte for each dimension, and as they are searched, one bit."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from intake.triage.reading.meaning import Embedder, Vector

Stored = bytes | memoryview
EMBEDDED_CHARACTERS = 1000
_SAMPLE = "Please send the inspection reports and the emails about the permit."
# One model's vectors differ a little from one processor to another.
_SAME_MODEL = 0.97


def packed(vector: Vector) -> bytes:
    return bytes(np.rint(vector * (127 / np.abs(vector).max())).astype(np.int8).tobytes())


def of_request(text: str, embedder: Embedder) -> bytes:
    return packed(embedder.embed(" ".join(text.split())[:EMBEDDED_CHARACTERS]))


def unpacked(stored: Stored) -> Vector:
    vector = np.frombuffer(stored, np.int8).astype(np.float32)
    return (vector / np.linalg.norm(vector)).astype(np.float32)


def matrix(stored: Sequence[Stored]) -> NDArray[np.int8]:
    return np.frombuffer(b"".join(stored), np.int8).reshape(len(stored), -1)


def cosines(stored: Sequence[Stored], vector: Vector) -> list[float]:
    if not stored:
        return []
    rows = matrix(stored).astype(np.float32)
    return list(((rows * vector).sum(axis=1) / np.linalg.norm(rows, axis=1)).tolist())


def signs(vectors: NDArray[Any]) -> NDArray[np.uint64]:
    """A row of bits for each vector."""
    bits = np.packbits(vectors > 0, axis=1)
    return np.pad(bits, ((0, 0), (0, -bits.shape[1] % 8))).view(np.uint64)


def sign_distances(vector: Vector, columns: NDArray[np.uint64]) -> NDArray[np.uint16]:
    """How many signs differ in each column. Where the vector is strong, one counts three times."""
    sizes, found = np.abs(vector), np.zeros(columns.shape[1], np.uint16)
    own, strong = signs(np.array([vector, sizes - np.quantile(sizes, 0.6)]))
    for held, asked, mask in zip(columns, own, strong, strict=True):
        differing = held ^ asked
        found += np.bitwise_count(differing) + 2 * np.bitwise_count(differing & mask)
    return found


def sample_of(embedder: Embedder) -> bytes:
    return packed(embedder.embed(_SAMPLE))


def made_by(embedder: Embedder, sample: Stored) -> bool:
    vector = embedder.embed(_SAMPLE)
    return len(sample) == len(vector) and cosines([sample], vector)[0] >= _SAME_MODEL
