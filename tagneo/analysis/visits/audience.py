"""How much each tag is read, and how often its readers read on."""

import numpy as np
import pandas as pd

from tagneo.analysis.transitions.observed import Observed
from tagneo.matrices import Floats, Ints, Tagging


def audience_of_tags(
    tagging: Tagging, views: Ints, traced: Ints, moves: pd.DataFrame
) -> dict[str, Ints | Floats]:
    """Each tag's figures, from each article's `views` and `traced` views.

    The shares are of the traced views, whose next step could be seen. A move to an article outside
    `tagging` still counts as reading on. One view may lead to several others, opened in tabs, so a
    share is capped at 1.
    """
    carriers, own = tagging.incidence.T, moves[moves["first"] >= 0]
    viewed, seen = carriers @ views, carriers @ traced
    seen = np.where(seen > 0, seen, np.nan)
    followed = carriers @ np.bincount(own["first"], own["count"], len(views))
    return {
        "views": viewed.astype(np.int64),
        "views_per_article": viewed / tagging.articles,
        "share_followed": np.minimum(followed / seen, 1),
        "share_same_tag": np.minimum(Observed.within(tagging, moves).stays / seen, 1),
    }
