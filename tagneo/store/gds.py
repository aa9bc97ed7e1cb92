"""Runs the algorithms of Neo4j Graph Data Science (GDS) on a network."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from uuid import uuid4
from weakref import WeakKeyDictionary

import numpy as np
import scipy
from neo4j.exceptions import ClientError, DatabaseError

from tagneo.errors import NoGdsError, ServerError
from tagneo.matrices import Floats, Ints, Network
from tagneo.store.connection import Connection

THREADS = min(4, os.cpu_count() or 1)  # the open edition refuses more
DAMPING = 0.85  # the chance that PageRank's walker follows a link

_versions: WeakKeyDictionary[Connection, str | None] = WeakKeyDictionary()


class Projection:
    """A network in GDS's memory. Each method returns a value for every tag, in the tags' order.

    Tags without a pair are not projected, so their values are filled in here.
    """

    def __init__(self, connection: Connection, graph: str | None, size: int) -> None:
        self._connection, self._graph, self._size = connection, graph, size

    def triangles(self) -> Floats:
        """The number of triangles that each tag is in."""
        return self._stream("triangles")

    def closeness(self) -> Floats:
        """Each tag's closeness, within its own component."""
        return self._stream("closeness")

    def betweenness(self) -> Floats:
        """The shortest paths between other tags that pass through each tag."""
        return self._stream("betweenness")

    def pagerank(self) -> Floats:
        """Weighted PageRank, summing to 1. The projection must have the weights."""
        unlinked = np.full(self._size, 1 - DAMPING)  # what GDS gives a tag that nothing leads to
        scores = self._stream("pagerank", unlinked, damping=DAMPING)
        return scores / float(scores.sum())

    def components(self) -> Ints:
        """The number of each tag's connected component."""
        return self._groups("components")

    def communities(self, resolution: float) -> Ints:
        """The number of each tag's Leiden community."""
        return self._groups("communities", resolution=float(resolution))

    def _groups(self, algorithm: str, **parameters: Any) -> Ints:
        """Each tag's group, numbered from 0. A tag without a pair is a group by itself."""
        alone = -np.arange(1, self._size + 1, dtype=np.float64)
        return np.unique_inverse(self._stream(algorithm, alone, **parameters)).inverse_indices

    def _stream(self, algorithm: str, default: Floats | None = None, **parameters: Any) -> Floats:
        values = np.zeros(self._size) if default is None else default
        if self._graph:
            row = self._connection.one(
                f"gds/{algorithm}", graph=self._graph, threads=THREADS, **parameters
            )
            values[row["tags"]] = row["values"]
        return values


@contextmanager
def projected(
    connection: Connection, network: Network, *, weighted: bool = False
) -> Iterator[Projection]:
    """The network in GDS's memory, for as long as the block lasts."""
    pairs = scipy.sparse.triu(network.weights, format="coo")
    if not pairs.nnz:
        yield Projection(connection, None, len(network))
        return
    gds_version(connection)
    weights = pairs.data.astype(float).tolist() if weighted else None
    with _graph(connection, pairs.row.tolist(), pairs.col.tolist(), weights) as graph:
        yield Projection(connection, graph, len(network))


def gds_version(connection: Connection) -> str:
    """The version of GDS on the server. This is the one place that raises `NoGdsError`.

    Some servers list GDS's functions and yet refuse a plain projection. Neo4j Aura, for one, wants
    a session of its own for it. So the test is to project a single pair.
    """
    if connection not in _versions:
        _versions[connection] = _try_gds(connection)
    if version := _versions[connection]:
        return version
    raise NoGdsError(
        f"Neo4j at {connection.address.uri} has no Graph Data Science library (GDS) that tagneo"
        " can use, and this needs one. Install that plug-in there, or unset TAGNEO_URI to use"
        " tagneo's own server."
    )


def _try_gds(connection: Connection) -> str | None:
    try:
        with _graph(connection, [0], [1], None):
            return str(connection.one("gds/version")["version"])
    except ServerError as error:
        # Anything else means that the server is down or short of memory.
        if type(error) is ServerError and isinstance(error.__cause__, ClientError | DatabaseError):
            return None
        raise


@contextmanager
def _graph(
    connection: Connection, firsts: list[int], seconds: list[int], weights: list[float] | None
) -> Iterator[str]:
    graph = f"tagneo-projection-{uuid4().hex}"
    project = "gds/project" if weights is None else "gds/project_weighted"
    try:
        connection.rows(project, graph=graph, firsts=firsts, seconds=seconds, weights=weights)
        yield graph
    finally:
        with suppress(ServerError):  # a server that died, or has no GDS, holds no projection
            connection.rows("gds/drop", graph=graph)
