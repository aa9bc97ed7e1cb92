"""Tells which language a portal is written in."""

import numpy as np

from tagneo.matrices import Tagging

_SAMPLE = 200
_ENOUGH_WORDS = 40


def language_of(tagging: Tagging) -> str:
    """Return an ISO 639 code such as "pt", judged from the most used tags and some headlines."""
    titles = tagging.details["title"]
    names = tagging.names[np.argsort(-tagging.articles, kind="stable")[:_SAMPLE]]
    sample = [*names, *titles.iloc[:: len(titles) // _SAMPLE + 1]]
    text = " ".join(part[:120] for part in sample).lower()
    # A guess from a few words, or from codes such as "t17", would fetch a large model for nothing.
    if text.isascii() and len(set(filter(str.isalpha, text.split()))) < _ENOUGH_WORDS:
        return "en"
    import py3langid

    return str(py3langid.classify(text)[0])
