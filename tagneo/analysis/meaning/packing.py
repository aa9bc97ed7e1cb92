"""Turns `Knowledge` into values that JSON can hold, and back. The vectors are cached elsewhere."""

import base64
import io
from typing import Any

import numpy as np
import scipy

from tagneo.analysis.meaning.knowledge import Knowledge
from tagneo.analysis.meaning.topics import TopicMapping
from tagneo.analysis.meaning.vectors import Encode
from tagneo.analysis.meaning.vocabulary import TopicVocabulary
from tagneo.matrices import Texts, texts


def packed(knowledge: Knowledge, names: Texts) -> dict[str, Any]:
    """The knowledge as a JSON object. `names` are kept to find the vectors again."""
    topics, named = knowledge.topics, scipy.sparse.csr_array(knowledge.topics.named)
    arrays: list[Any] = [
        *(knowledge.kinds, knowledge.exactness, knowledge.exact_topic),
        *(topics.topic, topics.confidence, topics.tops, topics.closeness),
        *(named.data, named.indices, named.indptr),
    ]
    stream = io.BytesIO()
    np.savez(stream, *(a.astype("<f2" if a.dtype.kind == "f" else "<i4") for a in arrays))
    return {
        "keys": knowledge.keys.tolist(),
        "names": names.tolist(),
        "model": knowledge.model,
        "sections": {name: int(topic) for name, (topic, _) in knowledge.sections.items()},
        "arrays": base64.b64encode(stream.getvalue()).decode(),
    }


def unpacked(value: dict[str, Any], vocabulary: TopicVocabulary, encode: Encode) -> Knowledge:
    """The knowledge that `packed` was given, with its fractions in half precision."""
    with np.load(io.BytesIO(base64.b64decode(value["arrays"]))) as file:
        arrays = [a.astype(np.float64 if a.dtype.kind == "f" else np.int64) for a in file.values()]
    kinds, exactness, exact_topic, topic, confidence, tops, closeness, data, indices, rows = arrays
    named = scipy.sparse.csr_array((data, indices, rows), shape=(len(topic), len(vocabulary.codes)))
    sections = dict(sorted(value["sections"].items()))
    return Knowledge(
        texts(value["keys"]),
        value["model"],
        encode(value["names"]),
        kinds,
        vocabulary,
        TopicMapping(topic, confidence, tops, named, closeness),
        exactness,
        exact_topic,
        dict(zip(sections, zip(sections.values(), encode(sections), strict=True), strict=True)),
    )
