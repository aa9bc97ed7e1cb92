"""Asks for evidence before a tag counts as a format, since formats are left out of findings."""

import re

import numpy as np

from tagneo.analysis.name_similarity.parsing import words_of
from tagneo.matrices import Floats, Ints, Mask, Tagging

_LIKELY, _CERTAIN = 2 / 3, 0.9  # chances from the name and the company
_HEADLINES = 100  # are read for each tag
_AS_LABEL, _IN_SENTENCES = 0.3, 0.1  # shares of those
_BREAK = re.compile(r"[:|]| [-–—] ")


def unproven_formats(tagging: Tagging, tags: Ints, chances: Floats) -> Mask:
    """Which of these tags, each with its chance of being a format, are better taken for none.

    A headline has a format's name as a label ("Country diary: A wren at dusk"), and that of
    anything else in its sentence ("Schools ban ChatGPT").
    """
    titles, uses = tagging.details["title"].to_numpy(), tagging.incidence[:, tags].tocsc()
    unproven = np.zeros(len(tags), dtype=bool)
    for column in np.flatnonzero(chances < _CERTAIN):
        own = titles[uses.indices[uses.indptr[column] : uses.indptr[column + 1]]]
        own = own[:: len(own) // _HEADLINES + 1]
        name = _spaced(tagging.names[tags[column]].partition("(")[0])
        pieces = [_spaced(piece) for title in own for piece in _BREAK.split(title)]
        if pieces.count(name) <= _AS_LABEL * len(own):
            mentioned = sum(name in piece for piece in pieces) > _IN_SENTENCES * len(own)
            unproven[column] = mentioned or chances[column] < _LIKELY
    return unproven


def _spaced(text: str) -> str:
    """The words with a space on either side of each, so that only whole words are found."""
    return f" {' '.join(words_of(text))} "
