"""py2neo models for browsing the graph as objects. They need the `py2neo` extra.

Read through them only: a change made here bypasses the counts and the revision that tagneo keeps.

>>> from tagneo.ogm import Portal, repository
>>> portal = repository().get(Portal, "demo-courier")
>>> [article.title for article in portal.tag("heatwave").articles]
"""

from py2neo.ogm import Model, ModelMatch, Property, Related, RelatedFrom, RelatedTo, Repository

from tagneo.model import Address
from tagneo.names import key_of
from tagneo.services.connecting import default_address


def repository(address: Address | None = None) -> Repository:
    """py2neo's view of the database that `tagneo.connect(address)` opens."""
    address = address or default_address()
    return Repository(address.uri, name=address.database, auth=(address.user, address.password))


class Tag(Model):
    """The figures from `clustering` on are None until a command has computed them."""

    portal = Property()
    key = Property()
    name = Property()
    kind = Property()
    article_count = Property("articles")
    degree = Property()
    strength = Property()
    clustering = Property()
    betweenness = Property()
    betweenness_estimate = Property()
    eigenvector = Property()
    pagerank = Property()
    community = Property()

    articles = RelatedFrom("Article", "TAGGED")
    neighbours = Related("Tag", "CO_OCCURS")
    parents = RelatedFrom("Tag", "PARENT_OF")
    children = RelatedTo("Tag", "PARENT_OF")
    matches = Related("Tag", "SAME_AS")


class Article(Model):
    """An article of a portal, with its tags."""

    portal = Property()
    id = Property()
    published = Property()
    title = Property()
    section = Property()
    url = Property()
    tags_as_written = Property("tags")

    tags = RelatedTo(Tag, "TAGGED")


class Portal(Model):
    """Tags and articles name their portal in a property, so these are searches and not links."""

    __primarykey__ = "name"

    name = Property()
    revision = Property()

    @property
    def tags(self) -> ModelMatch:
        """A py2neo match of the portal's tags."""
        return Tag.match(self.__node__.graph).where("_.key IS NOT NULL", portal=self.name)

    @property
    def articles(self) -> ModelMatch:
        """A py2neo match of the portal's articles."""
        return Article.match(self.__node__.graph).where("_.id IS NOT NULL", portal=self.name)

    def tag(self, name: str) -> Tag | None:
        """The tag of this name, whatever its case."""
        matching = Tag.match(self.__node__.graph)
        found: Tag | None = matching.where(portal=self.name, key=key_of(name)).first()
        return found
