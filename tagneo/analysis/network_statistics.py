"""The result of `stats`. It stands apart so that a cached one can be shown without numpy."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Statistics:
    """The size and shape of a tag network. Figures that need a pair of tags are None without one.

    Attributes:
        articles: The articles, untagged ones too.
        tags: The tags.
        taggings: The uses of a tag on an article.
        edges: The pairs of tags that share an article.
        total_weight: The shared articles, summed over those pairs.
        mean_degree: How many other tags a tag appears with, on average.
        mean_clustering: The share of a tag's pairs of neighbours that are linked, on average.
        mean_path_length: The mean number of steps between two tags that are connected at all.
        path_length_error: The standard error if that mean is an estimate; None if it is exact.
        components: The groups of tags that have no link to each other.
        largest_component: The tags in the largest of those groups.
        random_clustering: The clustering of a random graph of the same size and mean degree.
        random_path_length: The mean path length of that random graph.
        small_world: Whether nearly all tags are connected, by short paths, and yet cluster.
        without_sections: The same figures without the section tags, if any are declared.
    """

    articles: int
    tags: int
    taggings: int
    edges: int
    total_weight: int
    mean_degree: float
    mean_clustering: float
    mean_path_length: float | None
    path_length_error: float | None
    components: int
    largest_component: int
    random_clustering: float | None
    random_path_length: float | None
    small_world: bool | None
    without_sections: Statistics | None = None
