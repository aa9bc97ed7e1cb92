"""A tag's company: the other tags on its articles."""

import numpy as np
import scipy

from tagneo.matrices import Floats, Matrix, Tagging


def company_of(tagging: Tagging) -> Matrix:
    """Tags by tags: the share of the row's articles that have the column.

    Each share is multiplied by the column's inverse document frequency, because a tag that is
    everywhere says little about any one companion.
    """
    counts = np.maximum(tagging.articles, 1)
    rarity = np.log1p(len(tagging.details) / counts)
    shares = tagging.network.weights.multiply(1 / counts[:, None]).multiply(rarity[None, :])
    company: Matrix = scipy.sparse.csr_array(shares).astype(np.float32)
    return company


def normalised(rows: Floats) -> Floats:
    """Scale each row to a sum of 1. A row of zeros stays so."""
    return np.asarray(rows / np.maximum(rows.sum(axis=1, keepdims=True), 1e-12))
