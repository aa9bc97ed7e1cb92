"""Small logs, and what they should count as."""

import random
from collections import Counter
from itertools import pairwise
from time import time

import pandas as pd

from tagneo import Article
from tagneo.store.expiry import forget_expired
from tagneo.store.visits.traffic import read_moves

ARTICLES = {"1": "a|b", "2": "b|c", "3": "d", "4": ""}
DAY = 86_400


def url(id_):
    return f"https://example.com/news/the-story-{id_}"


def article(id_, tags="z"):
    return Article(id_, tuple(filter(None, tags.split("|"))), f"2026-01-0{id_}", url=url(id_))


def table(views):
    """From (visitor, second, article id or path)."""
    frame = pd.DataFrame(views, columns=["visitor", "time", "page"])
    return frame.assign(time=frame["time"] + 1_767_225_600)


def one_visitor(*pages):
    return table([("v", second, page) for second, page in enumerate(pages)])


def counts(portal):
    """Views by article, and moves by pair of articles."""
    ids = "123456"
    with portal.store.locked():
        moves = read_moves(portal.store, list(ids))
    views = portal.visits.views().groupby("id")["views"].sum().to_dict()
    return views, {ids[first] + ids[second]: n for first, second, n in moves.to_numpy().tolist()}


def random_views(seed, size=60):
    """Four visitors, for ten hours around a midnight."""
    pick = random.Random(seed)
    seconds = pick.sample(range(DAY - 18_000, DAY + 18_000), size)
    return [(f"v{pick.randrange(4)}", second, pick.choice("12349")) for second in seconds]


def counted_by_hand(views, known="1234"):
    steps = pairwise(sorted(views, key=lambda view: view[:2]))
    moves = [
        a + b
        for (v, start, a), (w, end, b) in steps
        if v == w and end - start <= 1800 and a != b and {a, b} <= set(known)
    ]
    return Counter(view[2] for view in views if view[2] in known), Counter(moves)


def expire(portal, days=7):
    """As the first command does after so many days."""
    forget_expired(portal.store.connection, time() + days * DAY + 1)
