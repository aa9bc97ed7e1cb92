"""How well `suggest` tags the newest articles of an archive, beside Omikuji.

    python benchmarks/suggest_quality.py DATA [ARCHIVE...]

Omikuji is left out unless it and scikit-learn are installed.
Each method learns from all but the newest 2,000 articles (or the newest
fifth), and proposes five tags for each of those from its headline alone.
"""

import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pandas as pd
from indexed_archives import index_of, read_archive

from tagneo.analysis.article_index.index import IndexedArticle
from tagneo.analysis.article_index.terms import stems_of, with_pairs
from tagneo.analysis.suggest.suggestions import suggest_tags

ARCHIVES = ("guardian", "mst", "fox")
NEWEST = 2000


def by_tagneo(known: list[IndexedArticle], headlines: list[str]) -> list[list[str]]:
    index = index_of(known)
    return [
        [index.tag_keys[found.tag] for found in suggest_tags(index, headline, top=5)]
        for headline in headlines
    ]


def by_omikuji(known: list[IndexedArticle], headlines: list[str]) -> list[list[str]]:
    """Default settings, on TF-IDF of the same words and pairs that tagneo reads."""
    import omikuji
    from sklearn.feature_extraction.text import TfidfVectorizer

    known = [article for article in known if article.tags]
    keys = sorted({key for article in known for key in article.tags})
    numbers = {key: str(number) for number, key in enumerate(keys)}
    terms = TfidfVectorizer(analyzer=lambda title: with_pairs(stems_of(title)), min_df=2)
    vectors = terms.fit_transform(article.title for article in known).sorted_indices()
    with tempfile.NamedTemporaryFile("w") as file:
        print(*vectors.shape, len(keys), file=file)
        for article, row in zip(known, vectors, strict=True):
            cells = map("{}:{:.5f}".format, row.indices, row.data, strict=True)
            print(",".join(map(numbers.get, article.tags)), *cells, file=file)
        file.flush()
        model = omikuji.Model.train_on_data(file.name, omikuji.Model.default_hyper_param())
    drafts = (zip(row.indices, row.data, strict=True) for row in terms.transform(headlines))
    return [[keys[tag] for tag, _ in model.predict(list(draft), top_k=5)] for draft in drafts]


def measure(data: Path, name: str) -> list[dict[str, object]]:
    """Precision of the first tag, and F1 of five: each article's own, averaged."""
    articles = read_archive(data, name)
    cut = min(NEWEST, len(articles) // 5)
    drafts = [article for article in articles[-cut:] if article.tags]
    rows = []
    for method in [by_tagneo, *([by_omikuji] if find_spec("omikuji") else [])]:
        began = time.process_time()
        proposed = method(articles[:-cut], [draft.title for draft in drafts])
        pairs = [(tags, set(draft.tags)) for tags, draft in zip(proposed, drafts, strict=True)]
        rows.append(
            {
                "archive": name,
                "method": method.__name__.removeprefix("by_"),
                "P@1": np.mean([tags[0] in right for tags, right in pairs]),
                "F1@5": np.mean(
                    [2 * len(right & {*tags}) / (5 + len(right)) for tags, right in pairs]
                ),
                "CPU seconds": round(time.process_time() - began),
            }
        )
    return rows


if __name__ == "__main__":
    folder, *names = sys.argv[1:]
    results = [row for name in names or ARCHIVES for row in measure(Path(folder), name)]
    print(pd.DataFrame(results).round(3).to_string(index=False))
