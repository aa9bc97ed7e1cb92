"""The index itself. Adding articles to one gives the same as building it from all of them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import scipy
from numpy.typing import NDArray

from tagneo.analysis.article_index.postings import Postings, codes_of, find_codes
from tagneo.analysis.article_index.terms import letter_stems, slug_parts, slug_stems, stems_of
from tagneo.analysis.term_lists import TermLists
from tagneo.analysis.visits.addresses import parameters_of, site_of, split
from tagneo.names import key_of

if TYPE_CHECKING:
    from tagneo.matrices import Floats, Ints, Mask, Matrix

UNDATED = -(10**6)  # as a day, earlier than any article's
_BRACKETED = re.compile(r"\s*\([^()]*\)")
_FIELD_END = b"\xff"  # never part of UTF-8


class IndexedArticle(NamedTuple):
    """An article or a draft, with the keys of its tags. What is unknown is empty."""

    id: str = ""
    title: str = ""
    url: str = ""
    section: str = ""
    published: str = ""
    tags: Sequence[str] = ()
    version: int = 0  # changes whenever the article does

    @property
    def keywords(self) -> list[str]:
        """The stems of the headline and of the address."""
        return stems_of(self.title) + slug_stems(self.url or self.id)


@dataclass(frozen=True, eq=False)
class ArticleIndex:
    """Articles are numbered from the oldest to the newest, with the undated ones first."""

    texts: NDArray[np.uint8]  # each article's id, title, url, section and date, end to end
    text_starts: Ints
    id_codes: Ints
    path_codes: Ints  # of each article's address, without its host
    versions: Ints
    section_codes: Ints
    days: Ints  # since 1970
    keywords: Postings
    phrases: Postings  # the headline's stems, and pairs of them
    tags: Postings
    tag_keys: list[str]
    tag_names: list[str]
    name_stems: Postings  # a row for each tag
    pair_counts: Matrix  # tags × tags: the articles that two tags share

    @classmethod
    def of(cls, articles: Sequence[IndexedArticle], names: Mapping[str, str]) -> ArticleIndex:
        """`names` has the name of each tag's key."""
        none, no_terms = np.zeros(0, dtype=np.int64), Postings.of(TermLists.of([]))
        empty = cls(
            *(np.zeros(0, np.uint8), np.zeros(1, np.int64), none, none, none, none, none),
            *(no_terms, no_terms, no_terms, [], [], no_terms, no_terms.by_row),
        )
        return empty.updated(np.zeros(0, dtype=bool), articles, names)

    def updated(
        self, kept: Mask, articles: Sequence[IndexedArticle], names: Mapping[str, str]
    ) -> ArticleIndex:
        """An index of the `kept` articles of this one, and of some more."""
        kept = np.r_[kept, np.ones(len(articles), dtype=bool)]
        ids = np.r_[self.id_codes, codes_of(article.id for article in articles)]
        days = np.r_[self.days, days_of(article.published for article in articles)]
        paths = codes_of(path_of(article.url or article.id) for article in articles)
        versions = np.array([article.version for article in articles], dtype=np.int64)
        sections = codes_of(key_of(article.section) for article in articles)
        rows = np.flatnonzero(kept)[np.lexsort((ids[kept], days[kept]))]

        headlines = TermLists.of_texts((article.title for article in articles), stems_of)
        slugs = TermLists.of(slug_parts(article.url or article.id) for article in articles)
        phrases = Postings.of(headlines, headlines.pairs())
        keywords = Postings.of(headlines, slugs.split(letter_stems))
        added_tags = Postings.of(TermLists.of(article.tags for article in articles))
        tags = self.tags.joined(added_tags, rows)
        key_with_code = dict(zip(codes_of(names).tolist(), names, strict=True))
        keys = [key_with_code[code] for code in tags.codes.tolist()]
        pair_counts = scipy.sparse.csr_array(tags.by_term @ tags.by_row)
        pair_counts.setdiag(0)
        pair_counts.eliminate_zeros()
        return ArticleIndex(
            *self._joined_texts(articles, rows),
            ids[rows],
            np.r_[self.path_codes, paths][rows],
            np.r_[self.versions, versions][rows],
            np.r_[self.section_codes, sections][rows],
            days[rows],
            self.keywords.joined(keywords, rows),
            self.phrases.joined(phrases, rows),
            tags,
            keys,
            [names[key] for key in keys],
            Postings.of(TermLists.of(name_stems(names[key]) for key in keys)),
            pair_counts,
        )

    def _joined_texts(
        self, articles: Sequence[IndexedArticle], rows: Ints
    ) -> tuple[NDArray[np.uint8], Ints]:
        records = self._records()
        records += [_FIELD_END.join(map(str.encode, article[:5])) for article in articles]
        records = [records[row] for row in rows.tolist()]
        return np.frombuffer(b"".join(records), np.uint8), np.cumsum([0, *map(len, records)])

    def _records(self) -> list[bytes]:
        texts = self.texts.tobytes()
        return [texts[start:end] for start, end in pairwise(self.text_starts.tolist())]

    def __len__(self) -> int:
        return len(self.days)

    def article(self, row: int) -> IndexedArticle:
        """The article in a row, with its tags."""
        record = self.texts[self.text_starts[row] : self.text_starts[row + 1]].tobytes()
        id_, title, url, section, published = map(bytes.decode, record.split(_FIELD_END))
        keys = [self.tag_keys[tag] for tag in self.tags.terms_of(row)]
        return IndexedArticle(id_, title, url, section, published, keys)

    def ids(self) -> list[str]:
        """The articles' ids, in the order of the rows."""
        return [record.partition(_FIELD_END)[0].decode() for record in self._records()]

    def rows_of(self, ids: Iterable[str]) -> Ints:
        """The row of the article with each id, or -1."""
        codes, order = self._ids_in_order
        return order[find_codes(codes, codes_of(ids))]

    @cached_property
    def _ids_in_order(self) -> tuple[Ints, Ints]:
        order = np.argsort(self.id_codes)
        return self.id_codes[order], np.append(order, -1)

    def rows_at(self, address: str) -> list[int]:
        """The articles at an address, whatever its scheme or tracking parameters."""
        host, wanted = split(address)[0], codes_of([path_of(address), path_of(address, False)])
        for code in wanted:
            rows = np.flatnonzero(self.path_codes == code).tolist()
            hosts = [split(self.article(row).url)[0] for row in rows]
            if found := [
                row
                for row, own in zip(rows, hosts, strict=True)
                if not (own and host) or own == host or site_of(own) == site_of(host) != ""
            ]:
                return found
        return []

    def in_section(self, section: str) -> Mask:
        """Which articles are in the section, whatever its letter case."""
        return np.asarray(self.section_codes == codes_of([key_of(section)])[0])

    @cached_property
    def latest_day(self) -> int:
        """The archive's present. A few articles with a mistaken date in the future are skipped."""
        dated = self.days[self.days > UNDATED]
        return int(dated[-1 - len(dated) // 1000]) if len(dated) else UNDATED

    def day_of(self, article: IndexedArticle) -> int:
        """The day of publication. For a draft, that is the archive's present."""
        return int(days_of([article.published])[0]) if article.id else self.latest_day

    def others(self, article: IndexedArticle, allowed: Mask) -> Mask:
        """The allowed articles apart from this one."""
        return np.asarray(allowed & (self.id_codes != codes_of([article.id])[0]))

    def first_row_on(self, day: int) -> int:
        """The first article from a day on."""
        return int(np.searchsorted(self.days, day))

    def days_from(self, day: int, rows: Ints) -> Floats:
        """How far the articles are from a day. A date and no date are ten years apart."""
        return np.abs(self.days[rows] - day).clip(max=3650).astype(float)

    def named_in(self, stems: Iterable[str]) -> Floats:
        """For each tag, how much of its name is among the stems. Rare words count for more."""
        terms = self.name_stems.known(stems)
        found = np.square(self.name_stems.idf(terms)) @ self.name_stems.by_term[terms]
        return np.asarray(found / np.maximum(np.square(self.name_stems.norms) - 1, 1e-3)).clip(0, 1)


def name_stems(name: str) -> list[str]:
    """The stems of a tag's name, without a note in brackets such as "(US)"."""
    return stems_of(_BRACKETED.sub("", name) or name)


def days_of(dates: Iterable[str]) -> Ints:
    """ISO dates as days since 1970, with `UNDATED` for an empty one."""
    days = np.array(list(dates), dtype="datetime64[D]")
    days[np.isnat(days)] = np.datetime64(UNDATED, "D")
    return days.astype(np.int64)


def path_of(address: str, with_query: bool = True) -> str:
    """What tells an address from the others on its site."""
    _, path, query = split(address)
    return f"{path}?{parameters_of(query if with_query else '')}"
