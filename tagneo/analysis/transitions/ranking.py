"""Tags and articles in the order of their endogeneity, with the rows to show at each end."""

import numpy as np
import pandas as pd

from tagneo.analysis.transitions.endogeneity import expected_share, landing_shares, network_score
from tagneo.analysis.transitions.observed import Observed
from tagneo.analysis.transitions.tuning import AMPLE_EVIDENCE, ENOUGH_MOVES, THEME_SHARE
from tagneo.matrices import Ints, Network, Tagging

TAGS_PER_END = 10
PER_THEME = 2  # at each end


def rank_tags(
    network: Network, observed: Observed | None = None, min_articles: int | None = None
) -> pd.DataFrame:
    """Indexed by key, from the highest endogeneity to the lowest.

    Tags with little evidence are left out. The `basis` is visits once they cover enough tags.
    """
    if min_articles is None:
        min_articles = int(np.clip(np.sqrt(network.articles.sum()) / 15, 2, 50))
    tags = np.flatnonzero((network.articles >= min_articles) & (network.strength >= min_articles))
    table = pd.DataFrame({"tag": network.names[tags]}, index=tags)
    table["endogeneity"] = network_score(network, tags)
    table["basis"] = "tagging"
    table["articles"] = network.articles[tags]
    table["expected"] = expected_share(network)[tags]
    table["network"] = table["endogeneity"]
    if observed is not None:
        table = _with_visits(table, observed)
    themes = themes_of(network)
    table["theme"] = network.names[themes[table.index]]
    table = table.iloc[np.argsort(-table["endogeneity"].round(12).to_numpy(), kind="stable")]
    table["end"] = _ends(table, _typical(table, network))
    return table.set_axis(network.keys[table.index])


def _with_visits(table: pd.DataFrame, observed: Observed) -> pd.DataFrame:
    """Add where readers went, and rank by that if enough tags have enough moves."""
    tags = table.index.to_numpy()
    table = table.join(landing_shares(observed, tags[observed.transitions[tags] > 0]))
    table["observed"] = table["one_hop"] - table["expected"]
    table["moves"] = observed.departures[tags].astype(int)
    covered = table[(table["moves"] >= ENOUGH_MOVES) & table["observed"].notna()]
    if len(covered) < min(4 * TAGS_PER_END, len(table) / 2):
        return table
    return covered.assign(endogeneity=covered["observed"], basis="visits")


def themes_of(network: Network) -> Ints:
    """Each tag's theme, as the number of a tag.

    From a tag, step to the commoner tag that it shares most articles with, if that is at least a
    quarter of them. The theme is the tag at which these steps end.
    """
    size = np.argsort(np.argsort(-network.articles, kind="stable"))
    pairs = network.weights.tocoo()
    close = pairs.data >= THEME_SHARE * network.articles[pairs.row]
    upward = np.flatnonzero(close & (size[pairs.col] < size[pairs.row]))
    upward = upward[np.lexsort((size[pairs.col[upward]], -pairs.data[upward]))]
    tags, best = np.unique(pairs.row[upward], return_index=True)
    theme = np.arange(len(network))
    theme[tags] = pairs.col[upward[best]]
    while (theme[theme] != theme).any():
        theme = theme[theme]
    return theme


def _typical(ranked: pd.DataFrame, network: Network) -> pd.Series:
    """Which tags are neither hubs nor rare."""
    tags = ranked.assign(
        degree=network.degree[ranked.index], strength=network.strength[ranked.index]
    )
    # A hub's score cannot rise, since popularity alone gives it most of the share.
    hub = tags["expected"] > max(0.5, tags["expected"].quantile(0.75))
    by_visits = (tags["basis"] == "visits").any()
    evidence = tags["moves" if by_visits else "strength"]
    # A tag with few pairs scores near 0 for want of evidence, not because it leads anywhere.
    rare = evidence < min(AMPLE_EVIDENCE, evidence.median())
    secluded = (tags["degree"] < min(3, tags["degree"].median())) | (
        tags["strength"] < tags["articles"]
    )
    return ~(hub | rare | secluded)


def _ends(ranked: pd.DataFrame, eligible: pd.Series) -> pd.Series:
    """Marks the rows to show at each end, with few of any one theme.

    `keeps` is the high end and `leads` the low one, where a score may still be above chance.
    """
    ends = pd.Series(None, index=ranked.index, dtype=object)
    middle = (len(ranked) + 1) // 2
    for end, half in (("keeps", ranked.iloc[:middle]), ("leads", ranked.iloc[middle:].iloc[::-1])):
        ends[half[eligible[half.index]].groupby("theme").head(PER_THEME).index[:TAGS_PER_END]] = end
    return ends


def rank_articles(tagging: Tagging, ranked_tags: pd.DataFrame) -> pd.DataFrame:
    """Articles by the mean endogeneity of their ranked tags. Those with none are left out."""
    articles, tags = tagging.incidence.nonzero()
    carried = pd.DataFrame({"article": articles}, index=tagging.keys[tags])
    carried = carried.join(ranked_tags, how="inner").sort_values(
        ["articles", "tag"], ascending=[False, True]
    )
    scores = carried.groupby("article").agg(
        endogeneity=("endogeneity", "mean"),
        basis=("basis", "first"),
        theme=("theme", "first"),
        tags=("tag", list),
    )
    table = tagging.details.join(scores, how="inner")
    table = table.sort_values("endogeneity", ascending=False, kind="stable", ignore_index=True)
    evidence = table["tags"].map(len)
    return table.assign(end=_ends(table, evidence >= min(2, evidence.median())))
