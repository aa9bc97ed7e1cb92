"""Runs a BERT network on the CPU, from an ONNX file or from its bare weights.

A network takes token numbers (texts × tokens) and returns vectors (texts × tokens × dimensions).
The texts of a batch have equally many tokens, so there is no padding to mask.
"""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tagneo.matrices import Ints

type Vectors = NDArray[np.float32]

_HEADS = 12


class OnnxNetwork:
    """A quantised network. It rounds by the range of a whole batch, so it is given one text at a
    time: a text's vector must not depend on what was encoded with it.
    """

    def __init__(self, path: Path) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # more do not help with one short text
        self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])

    def __call__(self, tokens: Ints) -> Vectors:
        ones = np.ones_like(tokens[:1])
        fixed = {"attention_mask": ones, "token_type_ids": 0 * ones}
        return np.concatenate(
            [self._session.run(None, {"input_ids": text[None], **fixed})[0] for text in tokens]
        )


class NumpyNetwork:
    """The forward pass of Devlin et al. (2019), on weights in a safetensors file."""

    def __init__(self, path: Path) -> None:
        self._weights = _map_safetensors(path)
        self._layers = sum(name.endswith("query.weight") for name in self._weights)

    def __call__(self, tokens: Ints) -> Vectors:
        texts, length = tokens.shape
        states = self._weights["embeddings.word_embeddings.weight"][tokens]
        states += self._weights["embeddings.position_embeddings.weight"][:length]
        states += self._weights["embeddings.token_type_embeddings.weight"][0]
        states = self._normalise("embeddings", states.reshape(texts * length, -1))
        for number in range(self._layers):
            layer = f"encoder.layer.{number}"
            states += self._attend(f"{layer}.attention", states, length)
            states = self._normalise(f"{layer}.attention.output", states)
            hidden = _gelu(self._linear(f"{layer}.intermediate.dense", states))
            states += self._linear(f"{layer}.output.dense", hidden)
            states = self._normalise(f"{layer}.output", states)
        return states.reshape(texts, length, -1)

    def _attend(self, name: str, states: Vectors, length: int) -> Vectors:
        width = states.shape[1] // _HEADS
        query, key, value = (
            self._linear(f"{name}.self.{part}", states)
            .reshape(-1, length, _HEADS, width)
            .swapaxes(1, 2)
            for part in ("query", "key", "value")
        )
        scores = query @ key.swapaxes(2, 3) / width**0.5
        attention = np.exp(scores - scores.max(axis=3, keepdims=True))
        mixed = (attention / attention.sum(axis=3, keepdims=True)) @ value
        return self._linear(f"{name}.output.dense", mixed.swapaxes(1, 2).reshape(states.shape))

    def _linear(self, name: str, states: Vectors) -> Vectors:
        result: Vectors = states @ self._weights[f"{name}.weight"].T
        result += self._weights[f"{name}.bias"]
        return result

    def _normalise(self, name: str, states: Vectors) -> Vectors:
        states -= states.mean(axis=1, keepdims=True)
        states /= np.sqrt(np.square(states).mean(axis=1, keepdims=True) + 1e-12)
        states *= self._weights[f"{name}.LayerNorm.weight"]
        states += self._weights[f"{name}.LayerNorm.bias"]
        return states


def _gelu(values: Vectors) -> Vectors:
    """The tanh form of the activation, which numpy computes much faster than the exact one."""
    curve = np.tanh(values * (0.7978846 + 0.0356774 * values * values))
    return np.asarray(0.5 * values * (1 + curve))


def _map_safetensors(path: Path) -> dict[str, Vectors]:
    """Map the file into memory, so that only the words in use are read from its large table."""
    content = np.asarray(np.memmap(path, mode="r"))
    start = 8 + int.from_bytes(content[:8].tobytes(), "little")
    return {
        name: content[start:][slice(*entry["data_offsets"])].view("<f4").reshape(entry["shape"])
        for name, entry in json.loads(content[8:start].tobytes()).items()
        if entry.get("dtype") == "F32"
    }
