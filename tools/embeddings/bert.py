"""A BERT encoder in NumPy: all that it takes to run MiniLM on inputs of equal length."""

import json
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from safetensors.numpy import load_file

Floats = NDArray[np.float32]
EMBEDDINGS = "embeddings.word_embeddings.weight"


class Encoder:
    """A sentence-transformers model with mean pooling, from its makers' hub."""

    def __init__(self, name: str, revision: str) -> None:
        def fetch(file: str) -> Path:
            return Path(hf_hub_download(name, file, revision=revision))

        self.config = json.loads(fetch("config.json").read_bytes())
        self.tokenizer = json.loads(fetch("tokenizer.json").read_bytes())
        self.weights = load_file(fetch("model.safetensors"))

    def encode(self, ids: NDArray[np.int64]) -> Floats:
        """Returns one vector for each row of token ids."""
        rows, length = ids.shape
        x = (
            self.weights[EMBEDDINGS][ids]
            + self.weights["embeddings.position_embeddings.weight"][:length]
            + self.weights["embeddings.token_type_embeddings.weight"][0]
        )
        x = self._normalize(x.reshape(rows * length, -1), "embeddings")
        for number in range(self.config["num_hidden_layers"]):
            layer = f"encoder.layer.{number}"
            attended = self._linear(self._attend(x, f"{layer}.attention.self", rows), f"{layer}.attention.output.dense")
            x = self._normalize(x + attended, f"{layer}.attention.output")
            inner = gelu(self._linear(x, f"{layer}.intermediate.dense"))
            x = self._normalize(x + self._linear(inner, f"{layer}.output.dense"), f"{layer}.output")
        pooled: Floats = x.reshape(rows, length, -1).mean(axis=1)
        return pooled

    def _attend(self, x: Floats, name: str, rows: int) -> Floats:
        heads = self.config["num_attention_heads"]
        size = x.shape[1] // heads
        query, key, value = (
            self._linear(x, f"{name}.{part}").reshape(rows, -1, heads, size).transpose(0, 2, 1, 3)
            for part in ("query", "key", "value")
        )
        logits = query @ key.transpose(0, 1, 3, 2) / size**0.5
        shares = np.exp(logits - logits.max(axis=-1, keepdims=True))
        mixed: Floats = shares / shares.sum(axis=-1, keepdims=True) @ value
        return mixed.transpose(0, 2, 1, 3).reshape(x.shape)

    def _linear(self, x: Floats, name: str) -> Floats:
        result: Floats = x @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]
        return result

    def _normalize(self, x: Floats, name: str) -> Floats:
        centred = x - x.mean(axis=-1, keepdims=True)
        spread = np.sqrt((centred * centred).mean(axis=-1, keepdims=True) + self.config["layer_norm_eps"])
        scale, shift = self.weights[f"{name}.LayerNorm.weight"], self.weights[f"{name}.LayerNorm.bias"]
        result: Floats = centred / spread * scale + shift
        return result


def gelu(x: Floats) -> Floats:
    """The usual approximation by tanh, since NumPy has no erf."""
    result: Floats = 0.5 * x * (1 + np.tanh(x * (0.7978846 + 0.03567741 * x * x)))
    return result
