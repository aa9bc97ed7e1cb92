"""The few tags that are worth scoring as ancestors of each tag."""

import numpy as np
import scipy

from tagneo.analysis.hierarchy.features import TagFeatures
from tagneo.analysis.hierarchy.implied import BroaderLinks
from tagneo.analysis.hierarchy.parent_rules import ParentRules
from tagneo.analysis.hierarchy.usage import TagUsage
from tagneo.analysis.meaning.knowledge import Knowledge
from tagneo.analysis.meaning.vocabulary import NO_TOPIC
from tagneo.matrices import Ints, Matrix

_BY_USAGE, _BY_TOPIC = 10, 5  # the most candidates of a tag
_LEAST_EXCESS = 0.03
_LEAST_TOPIC_CHANCE = 0.1


def candidate_links(features: TagFeatures, usage: TagUsage, rules: ParentRules) -> BroaderLinks:
    """Frequent companions, and the tags that a name, a map or a standard topic points to."""
    pairs, excess = usage.pairs, usage.pair_excess
    worth = (excess > _LEAST_EXCESS) & (3 * usage.counts[pairs.other] > usage.counts[pairs.tag])
    worth[worth] = rules.allow(pairs.tag[worth], pairs.other[worth])
    links = strongest(pairs.matrix(excess * usage.breadth[pairs.other] ** 0.1, worth), _BY_USAGE)
    links |= strongest(_under_topic(features.knowledge, usage.counts), _BY_TOPIC)
    return allowed_once(links | features.heads | features.mentions | features.places.inside, rules)


def allowed_once(links: BroaderLinks, rules: ParentRules) -> BroaderLinks:
    """The links that the rules allow, without repeats."""
    codes = np.sort(links.tags << 32 | links.others)
    tags, others = np.divmod(codes[np.diff(codes, prepend=-1) != 0], 1 << 32)
    kept = rules.allow(tags, others)
    return BroaderLinks(tags[kept], others[kept])


def strongest(matrix: Matrix, most: int) -> BroaderLinks:
    """The cells with each row's highest values."""
    found = matrix.tocoo()
    order = np.lexsort((found.col, -found.data, found.row))
    ranks = np.arange(len(order)) - matrix.indptr[found.row[order]]
    kept = order[ranks < most]
    return BroaderLinks(found.row[kept].astype(np.int64), found.col[kept].astype(np.int64))


def _under_topic(knowledge: Knowledge, counts: Ints) -> Matrix:
    """Tags by tags: how surely the column is the best name for a topic that holds the row."""
    vocabulary, topics, exact = knowledge.vocabulary, knowledge.topics, knowledge.exact_topic
    order = np.lexsort((-counts, -knowledge.exactness.round(1)))  # of equals, the most used
    named_topics, first = np.unique(exact[order], return_index=True)
    tags = order[first][named_topics != NO_TOPIC]
    ones = np.ones(len(tags)), (exact[tags], tags)
    tag_of = scipy.sparse.csr_array(ones, shape=(len(vocabulary.codes), len(exact)))
    by_name = topics.named @ scipy.sparse.csr_array(vocabulary.lineage) @ tag_of
    by_company = scipy.sparse.csr_array(topics.tops * (topics.tops > 0.5)) @ tag_of[vocabulary.tops]
    under = scipy.sparse.csr_array(by_name).maximum(by_company)
    return scipy.sparse.csr_array(under.multiply(under > _LEAST_TOPIC_CHANCE))
