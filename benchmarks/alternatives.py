"""What an analyst would write without tagneo. Each job is a whole command, from the file on.

python benchmarks/alternatives.py JOB FILE [TAG, HEADLINE or LOG]
"""

import os
import sys
from itertools import combinations

import pandas as pd


def read(file):
    """The articles, and a row per article and tag."""
    articles = pd.read_csv(file, dtype=str, keep_default_na=False)
    tags = articles["tags"].str.casefold().str.split("|").explode().str.strip()
    return articles, tags[tags != ""].rename("tag").rename_axis(
        "row"
    ).reset_index().drop_duplicates()


def cooccurrence(file):
    """The tags' names, their numbers of articles, and the sparse weights."""
    import scipy.sparse

    _, taggings = read(file)
    codes, names = pd.factorize(taggings["tag"])
    incidence = scipy.sparse.csr_array(([1] * len(codes), (taggings["row"], codes)))
    weights = (incidence.T @ incidence).tocsr()
    counts = weights.diagonal()
    weights.setdiag(0)
    weights.eliminate_zeros()
    return names, counts, weights


def as_igraph(file):
    import igraph
    import scipy.sparse

    names, _, weights = cooccurrence(file)
    pairs = scipy.sparse.triu(weights, format="coo")
    edges = list(zip(pairs.row.tolist(), pairs.col.tolist(), strict=True))
    return igraph.Graph(len(names), edges, edge_attrs={"weight": pairs.data.tolist()})


def unwind_merge(file):
    """The usual Neo4j recipe, a thousand articles at a time, under labels of its own."""
    from uuid import uuid4

    import neo4j

    articles, taggings = read(file)
    tags = taggings.groupby("row")["tag"].agg(sorted)
    rows = articles.drop(columns="tags").to_dict("records")
    for number, row in enumerate(rows):
        row["tags"] = tags.get(number, [])
        row["pairs"] = list(combinations(row["tags"], 2))
    auth = os.environ["TAGNEO_USER"], os.environ["TAGNEO_PASSWORD"]
    site = uuid4().hex  # so that each run is a first import
    with neo4j.GraphDatabase.driver(os.environ["TAGNEO_URI"], auth=auth) as driver:
        for label, key in ("PlainArticle", "id"), ("PlainTag", "name"):
            unique = f"FOR (n:{label}) REQUIRE (n.site, n.{key}) IS UNIQUE"
            driver.execute_query(f"CREATE CONSTRAINT IF NOT EXISTS {unique}")
        for start in range(0, len(rows), 1000):
            driver.execute_query(_MERGE, rows=rows[start : start + 1000], site=site)


_MERGE = """
UNWIND $rows AS row
MERGE (a:PlainArticle {site: $site, id: row.id})
SET a.published = row.published, a.section = row.section, a.title = row.title
FOREACH (name IN row.tags | MERGE (t:PlainTag {site: $site, name: name}) MERGE (a)-[:HAS]->(t))
FOREACH (pair IN row.pairs |
  MERGE (x:PlainTag {site: $site, name: pair[0]})
  MERGE (y:PlainTag {site: $site, name: pair[1]})
  MERGE (x)-[r:WITH]->(y) ON CREATE SET r.weight = 1 ON MATCH SET r.weight = r.weight + 1)
"""


def igraph_stats(file):
    graph = as_igraph(file)
    print(graph.transitivity_avglocal_undirected(mode="zero"), graph.average_path_length())
    print(len(graph.connected_components()))


def igraph_clustering(file):
    print(max(as_igraph(file).transitivity_local_undirected(mode="zero")))


def igraph_betweenness(file):
    print(max(as_igraph(file).betweenness()))


def igraph_pagerank(file):
    print(max(as_igraph(file).pagerank(weights="weight")))


def igraph_communities(file):
    print(len(as_igraph(file).community_leiden("modularity", weights="weight")))


def pandas_one_liner(file):
    print(pd.read_csv(file)["tags"].str.split("|").explode().value_counts().head(20))


def pandas_neighbours(file, tag):
    _, taggings = read(file)
    rows = taggings.loc[taggings["tag"] == tag.casefold(), "row"]
    print(taggings.loc[taggings["row"].isin(rows), "tag"].value_counts().head(20))


def pandas_tags(file):
    names, counts, weights = cooccurrence(file)
    table = {"articles": counts, "degree": (weights > 0).sum(1), "strength": weights.sum(1)}
    print(pd.DataFrame(table, index=names).nlargest(20, "articles"))


def pandas_articles(file, tag):
    articles, taggings = read(file)
    rows = taggings.loc[taggings["tag"] == tag.casefold(), "row"]
    print(articles.loc[rows].sort_values("published").tail(20))


def pandas_next(file, tag):
    names, _, weights = cooccurrence(file)
    first = weights[[names.get_loc(tag.casefold())]]
    sums = pd.Series((first @ weights).toarray()[0], index=names)
    print(sums[first.toarray()[0] == 0].drop(tag.casefold()).nlargest(20))


def scipy_endogeneity(file):
    """Only the product that any such score needs."""
    _, _, weights = cooccurrence(file)
    for start in range(0, weights.shape[0], 2000):
        block = weights[start : start + 2000]
        print((block @ weights).multiply(block > 0).sum())


def nearest_headlines(articles, draft, count):
    from sklearn.feature_extraction.text import TfidfVectorizer

    words = TfidfVectorizer()
    cosines = words.fit_transform(articles["title"]) @ words.transform([draft]).T
    return pd.Series(cosines.toarray().ravel()).nlargest(count).index


def sklearn_related(file, draft):
    articles = pd.read_csv(file, dtype=str, keep_default_na=False)
    print(articles.loc[nearest_headlines(articles, draft, 5)])


def sklearn_suggest(file, draft):
    """The commonest tags of the articles with the nearest headlines."""
    articles = pd.read_csv(file, dtype=str, keep_default_na=False)
    tags = articles.loc[nearest_headlines(articles, draft, 30), "tags"]
    print(tags.str.split("|").explode().value_counts().head(5))


def rapidfuzz_duplicates(file):
    """Only the names that are one edit apart, with no evidence from their use."""
    from rapidfuzz import distance, process

    names = read(file)[1]["tag"].unique().tolist()
    for start in range(0, len(names), 2000):
        edits = process.cdist(
            names[start : start + 2000],
            names,
            scorer=distance.OSA.distance,
            score_cutoff=1,
            workers=-1,
        )
        print((edits == 1).sum())


def pandas_recirculation(file, log):
    """Each tag's raw share of views that the same visitor followed with another article."""
    articles, taggings = read(file)
    names = {0: "address", 3: "time", 5: "request", 9: "agent"}
    views = pd.read_csv(log, sep=" ", header=None, usecols=names).rename(columns=names)
    views["time"] = pd.to_datetime(views["time"], format="[%d/%b/%Y:%H:%M:%S")
    rows = pd.Series(articles.index, "GET /" + articles["id"].str.replace(" ", "%20") + " HTTP/1.1")
    views = views.assign(row=views["request"].map(rows)).sort_values("time")
    after = views.groupby(["address", "agent"])[["time", "row"]].shift(-1)
    views["on"] = (after["time"] - views["time"] < pd.Timedelta("30min")) & (
        after["row"] != views["row"]
    )
    counts = taggings.join(views.groupby("row")["on"].agg(["sum", "size"]), on="row")
    counts = counts.groupby("tag")[["sum", "size"]].sum()
    print((counts["sum"] / counts["size"]).nlargest(20))


def networkx_everything(file):
    """Statistics, endogeneity and the simplest published hierarchy (Heymann's)."""
    import networkx as nx

    _, counts, weights = cooccurrence(file)
    graph = nx.from_scipy_sparse_array(weights)
    print(nx.average_clustering(graph), nx.number_connected_components(graph))
    hops = {tag: sum(nx.single_source_shortest_path_length(graph, tag).values()) for tag in graph}
    strength = dict(graph.degree(weight="weight"))
    near = {tag: {b: edge["weight"] for b, edge in graph[tag].items()} for tag in graph}
    staying = [
        sum(
            w * near[c][b] / strength[c]
            for c, w in mine.items()
            for b in mine.keys() & near[c].keys()
        )
        for mine in near.values()
    ]
    parents = {
        tag: max(
            (b for b in mine if hops[b] < hops[tag]),
            key=lambda b: mine[b] / counts[b] ** 0.5,
            default=None,
        )
        for tag, mine in near.items()
    }
    print(len(staying), len(parents))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
