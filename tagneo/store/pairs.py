"""Updates the CO_OCCURS relationships by the differences that a batch of articles makes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import accumulate, chain

from tagneo.store.connection import Row
from tagneo.store.pipeline import Pipeline

type Pair = tuple[int, int]  # two tags' node ids, in the order of their keys

# With this many pairs to find, reading all of their tags' pairs is quicker than a search for each.
MANY_PAIRS = 20_000
PAIRS_PER_REPLY = 100_000


class PairWeights:
    """Writes the weights of pairs. It caches them, so discard it once someone else has written."""

    def __init__(self) -> None:
        self._known: dict[Pair, tuple[int, int]] = {}  # relationship id and weight
        self._complete: set[int] = set()  # tags of which it knows all pairs that start there

    def update(
        self, queries: Pipeline, differences: Mapping[Pair, int], degree_of: Callable[[int], int]
    ) -> Counter[int]:
        """Add to the weights of some pairs, and give the resulting change in each tag's degree."""
        self._load(queries, differences, degree_of)
        known = self._known
        new, gone, changed = [], [], []
        for pair, difference in differences.items():
            if (found := known.get(pair)) is None:
                new.append(pair)
            elif weight := found[1] + difference:
                known[pair] = found = found[0], weight
                changed.append(found)
            else:
                gone.append(pair)
        if changed:
            edges, weights = _unzipped(changed)
            queries.send("pairs/update", edges=edges, weights=weights)
        if gone:
            queries.send("pairs/delete", edges=[known.pop(pair)[0] for pair in gone])
        (firsts, seconds), weights = _unzipped(new), [differences[pair] for pair in new]
        created = queries.send("pairs/create", firsts=firsts, seconds=seconds, weights=weights)
        degrees = Counter(chain(firsts, seconds))
        degrees.subtract(chain.from_iterable(gone))
        edges = created.result()[0]["edges"]
        known.update(zip(new, zip(edges, weights, strict=True), strict=True))
        return degrees

    def _load(
        self, queries: Pipeline, pairs: Iterable[Pair], degree_of: Callable[[int], int]
    ) -> None:
        """Fetch those of the pairs that are stored, and are not known yet."""
        unread = {first for first, _ in pairs} - self._complete
        self._complete.update(tag for tag in unread if not degree_of(tag))
        if not (unread := unread - self._complete):
            return
        missing = [pair for pair in pairs if pair[0] in unread and pair not in self._known]
        if len(missing) <= MANY_PAIRS:
            firsts, seconds = _unzipped(missing)
            self._remember(queries.one("pairs/some", firsts=firsts, seconds=seconds))
            return
        pages: defaultdict[int, list[int]] = defaultdict(list)
        for tag, total in zip(unread, accumulate(map(degree_of, unread)), strict=True):
            pages[total // PAIRS_PER_REPLY].append(tag)
        for nodes in pages.values():
            self._remember(queries.one("pairs/starting_at", nodes=nodes))
        self._complete |= unread

    def _remember(self, found: Row) -> None:
        ends = zip(found["firsts"], found["seconds"], strict=True)
        values = zip(found["edges"], found["weights"], strict=True)
        self._known.update(zip(ends, values, strict=True))


def _unzipped(pairs: list[tuple[int, int]]) -> tuple[list[int], list[int]]:
    return [first for first, _ in pairs], [second for _, second in pairs]
