"""The small embedding model: one for the process, loaded when first asked for."""

import os
import threading
from collections.abc import Sequence
from functools import lru_cache
from math import inf
from pathlib import Path
from time import monotonic

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]

DIMENSIONS = 384

_SETTING = "FOIA_EMBEDDING_MODEL"
_REPOSITORY = "Xenova/all-MiniLM-L6-v2"
# The tagger was trained on this revision's vectors.
_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_TOKENIZER = "tokenizer.json"
_WEIGHTS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
# Words are told apart better half-way up the model than at its top, which is tuned to whole sentences.
_MIDDLE_LAYER = "/encoder/layer.2/output/LayerNorm/Add_1_output_0"
_MOST_TOKENS = 256
_MOST_TOKENS_IN_A_WORD = 6
_MOST_CHARACTERS = 4000
_PATIENCE_SECONDS = 5.0
_RETRY_SECONDS = 300.0
_loading = threading.Lock()


class Embedder:
    """Safe to share between threads."""

    def __init__(self, weights: Path, tokenizer: Path) -> None:
        # Otherwise onnxruntime reports its use to Microsoft. It reads this once, as it starts.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()  # Windows has a switch of its own.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        options.log_severity_level = 3
        model = weights.read_bytes() + _extra_output(_MIDDLE_LAYER)
        self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        self._top_layer = self._session.get_outputs()[0].name
        self._no_further = onnxruntime.RunOptions()
        self._no_further.only_execute_path_to_fetches = True
        self._inputs = [entry.name for entry in self._session.get_inputs()]
        self._tokenizer = Tokenizer.from_file(tokenizer).compile()
        self._remembered = lru_cache(maxsize=8192)(self._mean)
        self._pieces = lru_cache(maxsize=32768)(self._token_ids)

    def embed(self, text: str) -> Vector:
        """A read-only vector of length one."""
        return self._remembered(text[:_MOST_CHARACTERS])

    def embed_and_forget(self, text: str) -> Vector:
        """For a stranger's words. They stay in no cache, and the time taken tells of no other text."""
        return self._mean(text[:_MOST_CHARACTERS])

    def knows(self, word: str) -> bool:
        """Whether this lower-case word is common enough to be in the model's own vocabulary."""
        return self._tokenizer.token_to_id(word) is not None

    def embed_words(self, words: Sequence[str]) -> Vector:
        """A row for each word of one sentence: the mean of its first few tokens, in that context."""
        opening, closing = self._pieces("")
        pieces = [self._pieces(word)[1:-1][:_MOST_TOKENS_IN_A_WORD] or [closing] for word in words]
        tokens = [opening, *(token for piece in pieces for token in piece), closing]
        states = self._run(tokens, _MIDDLE_LAYER)[1:-1]
        lengths = np.array([len(piece) for piece in pieces])
        sums = np.add.reduceat(states, lengths.cumsum() - lengths)
        vectors: Vector = (sums / lengths[:, None]).astype(np.float32)
        return vectors

    def _token_ids(self, text: str) -> list[int]:
        storable = text.encode(errors="replace").decode()
        return list(self._tokenizer.encode(storable, padding=None, truncation=None).ids)

    def _mean(self, text: str) -> Vector:
        *tokens, closing = self._token_ids(text)
        mean = self._run([*tokens[: _MOST_TOKENS - 1], closing], self._top_layer).mean(axis=0)
        vector: Vector = (mean / np.linalg.norm(mean)).astype(np.float32)
        vector.flags.writeable = False
        return vector

    def _run(self, tokens: list[int], layer: str) -> Vector:
        # One text at a time: quantised vectors shift with their batch.
        ids = np.array([tokens], dtype=np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        given = {name: feed[name] for name in self._inputs}
        states: Vector = self._session.run([layer], given, self._no_further)[0][0]
        return states


def _extra_output(tensor: str) -> bytes:
    """Protocol buffers merge when joined, so these bytes after a model add to its `graph.output`."""
    message = tensor.encode()
    for field in (1, 12, 7):  # ValueInfoProto.name, GraphProto.output, ModelProto.graph
        message = bytes([field << 3 | 2, len(message)]) + message
    return message


# For each value of the setting: the model or why there is none, and when that was found.
_outcomes: dict[str, tuple[Embedder | None, str, float]] = {}


def load_embedder() -> Embedder | None:
    """The model, or None if it is switched off or cannot be had."""
    return _outcome()[0]


def why_no_embedder() -> str:
    """A sentence for an administrator, or nothing when the model is loaded."""
    return _outcome()[1]


def _outcome() -> tuple[Embedder | None, str]:
    setting = os.environ.get(_SETTING, "").strip()
    with _loading:
        embedder, fault, tried_at = _outcomes.get(setting, (None, "", -inf))
        if embedder is None and monotonic() - tried_at > _RETRY_SECONDS:
            embedder, fault = _load(setting)
            _outcomes[setting] = (embedder, fault, monotonic())
        return embedder, fault


def _load(setting: str) -> tuple[Embedder | None, str]:
    if setting.lower() == "off":
        return None, f"The embedding model is switched off by {_SETTING}."
    try:
        return Embedder(*(_in_folder(Path(setting).expanduser()) if setting else _from_hub())), ""
    except Exception as error:  # onnxruntime, tokenizers and the hub share no narrower class
        cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
        source = f"the folder that {_SETTING} names" if setting else f"Hugging Face ({_REPOSITORY})"
        return None, f"The embedding model could not be loaded from {source}: {cause}."


def _in_folder(folder: Path) -> tuple[Path, Path]:
    weights = next((folder / name for name in _WEIGHTS if (folder / name).is_file()), None)
    if weights is None or not (folder / _TOKENIZER).is_file():
        raise FileNotFoundError(f"{folder} must hold {_TOKENIZER} and {_WEIGHTS[0]}")
    return weights, folder / _TOKENIZER


def _from_hub() -> tuple[Path, Path]:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url, try_to_load_from_cache

    def fetch(name: str) -> Path:
        cached = try_to_load_from_cache(_REPOSITORY, name, revision=_REVISION)
        if isinstance(cached, str):
            return Path(cached)
        # The download retries for a long time, so first see whether the hub answers at all.
        get_hf_file_metadata(hf_hub_url(_REPOSITORY, name, revision=_REVISION), timeout=_PATIENCE_SECONDS)
        return Path(hf_hub_download(_REPOSITORY, name, revision=_REVISION))

    return fetch(_WEIGHTS[0]), fetch(_TOKENIZER)
