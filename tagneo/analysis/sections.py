"""Which tags mark a part of the site and not a subject (Ribeiro et al. 2013, section 3.3)."""

import re

import numpy as np
import pandas as pd
import scipy

from tagneo.matrices import Floats, Mask, Tagging
from tagneo.names import key_of

FEWEST_ARTICLES = 5
SMALLEST_SHARE = 0.002  # of all articles: a rarer tag distorts nothing
NAMESAKE_SHARE = 0.5  # of a tag's articles that lie in the section of its name
MIRROR_SHARE = 0.8  # of a section that has the tag, and of the tag that lies in the section
HUB_SHARE = 0.05  # of all articles
HUB_REACH = 0.1  # of all other tags that it appears with
HUB_COVERS = 0.07  # of the recurring tags that hardly appear without it
STEADY = 0.7  # the evenness over time that tells a part of the site from a story


def letters(name: str) -> str:
    """A name as its letters and digits, so that "Life & style (UK)" equals "lifeandstyle"."""
    return re.sub(r"\(.*?\)|[\W_]", "", key_of(name).replace("&", "and"))


def suggest_sections(tagging: Tagging) -> pd.DataFrame:
    """Likely section tags, the most used first, each with its evidence.

    A tag qualifies if it is named like the section that holds most of its articles, if it and a
    section have nearly the same articles, or if it is a steady hub that many tags hardly appear
    without. `tagging` needs the details `section` and `published`.
    """
    share = tagging.articles / max(len(tagging.details), 1)
    reach = tagging.network.degree / max(len(tagging) - 1, 1)
    evidence, covers = repeating_sections(tagging), _covered(tagging)
    hubs = _common(tagging) & (share >= HUB_SHARE) & (reach >= HUB_REACH) & (covers >= HUB_COVERS)
    for tag in np.flatnonzero(hubs).tolist():
        if tag not in evidence and _evenness(tagging, tag) >= STEADY:
            evidence[tag] = f"a steady hub: {covers[tag]:.0%} of tags hardly appear without it"
    tags = sorted(evidence, key=lambda tag: (-tagging.articles[tag], tag))
    return pd.DataFrame(
        {
            "tag": tagging.names[tags],
            "articles": tagging.articles[tags],
            "share": share[tags],
            "degree": tagging.network.degree[tags],
            "evidence": [evidence[tag] for tag in tags],
        }
    )


def _common(tagging: Tagging) -> Mask:
    """Which tags are on enough articles to be suggested."""
    return tagging.articles >= max(FEWEST_ARTICLES, SMALLEST_SHARE * len(tagging.details))


def repeating_sections(tagging: Tagging) -> dict[int, str]:
    """The tags that say no more than an article's section does, with the evidence."""
    codes, sections = pd.factorize(tagging.details["section"].map(key_of), sort=True)
    rows = np.arange(len(codes))
    members = scipy.sparse.csr_array(
        (np.ones(len(codes)), (codes, rows)), (len(sections), len(rows))
    )
    shared, sizes = scipy.sparse.coo_array(members @ tagging.incidence), np.bincount(codes)
    of_tag, of_section = shared.data / tagging.articles[shared.col], shared.data / sizes[shared.row]
    evidence = {}
    for cell in np.flatnonzero(_common(tagging)[shared.col] & (of_tag >= NAMESAKE_SHARE)):
        tag, section = int(shared.col[cell]), sections[int(shared.row[cell])]
        named = letters(tagging.names[tag]) == letters(section) != ""
        mirrors = len(sections) > 1 and min(of_tag[cell], of_section[cell]) >= MIRROR_SHARE
        if section and (named or mirrors):
            evidence[tag] = (
                f"{'named like' if named else 'mirrors'} the section “{section}”, which holds"
                f" {of_tag[cell]:.0%} of its articles; on {of_section[cell]:.0%} of that section"
            )
    return evidence


def _covered(tagging: Tagging) -> Floats:
    """For each tag, the share of recurring tags that have it on four articles in five."""
    pairs = scipy.sparse.coo_array(tagging.network.weights)
    recurring = tagging.articles > 2
    under = recurring[pairs.col] & (pairs.data >= 0.8 * tagging.articles[pairs.col])
    return np.bincount(pairs.row[under], minlength=len(tagging)) / max(int(recurring.sum()), 1)


def _evenness(tagging: Tagging, tag: int) -> float:
    """1 if the tag has the same share of each sixth of the archive; near 0 if it fills only one."""
    days = tagging.details["published"].dropna()
    tagged = tagging.incidence[:, [tag]].toarray().ravel()[days.index]
    if days.nunique() < 6 or not tagged.any():
        return 1.0
    sixth = (days.rank(method="min", pct=True).to_numpy() * 5.999).astype(int)
    expected = np.bincount(sixth) / len(days)
    return float(np.minimum(np.bincount(sixth, tagged) / tagged.sum(), expected).sum())
