"""Importing a real WordPress from its address, night after night."""

import pytest

from tagneo.cms import client
from tagneo.errors import InputError, RefusedError
from tagneo.services.source_tags import read_source_tags
from tagneo.store.articles import article_ids, read_articles
from tagneo.store.site import read_site_url

ON_PAGE = (
    "add_action('rest_api_init', function () {{ if (($_GET['offset'] ?? 0) == {}) {{ {} }} }});"
)


class Nights:
    def __init__(self, wordpress, database, name):
        self.wordpress, self.database, self.name = wordpress, database, name

    def run(self, address="", **options):
        url = self.wordpress.url + address
        return self.database.import_articles(url, portal=self.name, **options)

    @property
    def store(self):
        return self.database.portal(self.name).store

    def articles(self):
        return {int(a.id): a for a in read_articles(self.store, article_ids(self.store))}

    def tags(self):
        return {id: set(article.tags) for id, article in self.articles().items()}

    def remove_plugins(self):
        for plugin in (self.wordpress.folder / "content/mu-plugins").iterdir():
            plugin.unlink()


@pytest.fixture
def nights(wordpress, database, new_name):
    return Nights(wordpress, database, new_name())


def counts(summary):
    return summary.added, summary.updated, summary.removed


@pytest.mark.parametrize("pretty", [False, True])
def test_a_site_gives_its_published_posts_with_slugs_and_categories(wordpress, nights, pretty):
    if pretty:
        wordpress.use_pretty_addresses()
    wordpress.plugin(
        "add_action('init', fn() => register_post_type('review',"
        " ['public' => true, 'show_in_rest' => true, 'taxonomies' => ['post_tag']]));"
    )
    reform = {"name": "Reforma Agrária", "slug": "reforma"}
    first, review, *_ = wordpress.load(
        [
            {
                "title": "Q&A",
                "tags": ["AT&T", reform],
                "categories": ["Land"],
                "date": "2023-05-06",
            },
            {"type": "review", "tags": ["Film"]},
            {"status": "draft", "tags": ["Secret"]},
            {"type": "page"},
        ]
    )
    nights.run()
    assert nights.tags() == {first: {"AT&T", "Reforma Agrária"}, review: {"Film"}}
    article = nights.articles()[first]
    assert (article.title, article.section, article.published) == ("Q&A", "Land", "2023-05-06")
    slugs = {tag.name: tag.slug for [tag] in read_source_tags(nights.store).values()}
    assert slugs == {"AT&T": "att", "Reforma Agrária": "reforma", "Film": "film"}
    assert read_site_url(nights.store) == wordpress.url
    api = "wp-json/wp/v2/posts?_embed=wp:term" if pretty else "?rest_route=/wp/v2/posts"
    assert nights.run(api).unchanged == 2


def test_the_next_night_sees_every_kind_of_change_and_fetches_little(wordpress, nights):
    special = [["Old name"], ["Doomed"], ["Twin"], ["Keeper"], ["Art"]]
    posts = [{"status": "future", "tags": ["Art"]}, *({"tags": tags} for tags in special)]
    scheduled, renamed, stripped, merged, _, edited, *rest = wordpress.load(
        posts + [{"tags": ["Art"]}] * 700
    )
    assert counts(nights.run()) == (705, 0, 0)
    quiet = nights.run()
    assert (counts(quiet), quiet.readings[0].understood["fetched"][:7]) == ((0, 0, 0), "0 posts")

    wordpress.php(
        f"""
        $id = fn($slug) => get_term_by('slug', $slug, 'post_tag')->term_id;
        wp_update_term($id('old-name'), 'post_tag', ['name' => 'New name']);
        wp_delete_term($id('doomed'), 'post_tag');
        wp_delete_term($id('twin'), 'post_tag', ['default' => $id('keeper')]);
        wp_update_post(['ID' => {edited}, 'post_title' => 'Corrected']);
        wp_publish_post({scheduled});
        wp_delete_post({rest[-1]}, true);
        wp_update_post(['ID' => {rest[-2]}, 'post_status' => 'draft']);
        wp_set_post_tags({rest[300]}, ['Keeper'], true);
        """
    )
    [back_dated] = wordpress.load([{"date": "2001-01-01", "tags": ["Art"]}])
    summary = nights.run()
    assert nights.tags() == {id: {"Art"} for id in [scheduled, back_dated, edited, *rest[:-2]]} | {
        renamed: {"New name"},
        stripped: set(),
        merged: {"Keeper"},
        merged + 1: {"Keeper"},
        rest[300]: {"Art", "Keeper"},
    }
    assert (summary.added, summary.removed, summary.skipped) == (2, 2, 0)
    assert int(summary.readings[0].understood["fetched"].split()[0]) < 110  # one page of 8
    assert nights.articles()[edited].title == "Corrected"


def test_a_tag_may_take_the_name_of_a_deleted_one(wordpress, nights):
    ids = wordpress.load([{"tags": ["Climate"]}, {"tags": ["Climate change"]}])
    nights.run()
    wordpress.php(
        """
        $id = fn($slug) => get_term_by('slug', $slug, 'post_tag')->term_id;
        wp_delete_term($id('climate'), 'post_tag', ['default' => $id('climate-change')]);
        wp_update_term($id('climate-change'), 'post_tag', ['name' => 'Climate']);
        """
    )
    nights.run()
    assert nights.tags() == {id: {"Climate"} for id in ids}
    assert {t.slug for t in read_source_tags(nights.store)["climate"]} == {
        "climate",
        "climate-change",
    }


def test_a_dry_run_or_an_undo_does_not_mislead_the_next_import(wordpress, nights, cli, tmp_path):
    ids = wordpress.load([{"tags": ["Art"]}] * 3)
    assert counts(nights.run(dry_run=True)) == counts(nights.run()) == (3, 0, 0)
    (other := tmp_path / "other.csv").write_text("id,tags\n9000,Law\n")
    nights.database.import_articles(other, portal=nights.name)
    before = nights.tags()
    wordpress.php(f"wp_trash_post({ids[0]}); wp_set_post_tags({ids[1]}, ['Law']);")
    [new] = wordpress.load([{"tags": ["Art"]}])
    assert counts(nights.run(dry_run=True)) == (1, 1, 1)
    assert nights.tags() == before
    assert counts(nights.run()) == (1, 1, 1)
    assert cli("portals", "undo", nights.name).code == 0
    assert nights.tags() == before
    assert counts(nights.run()) == (1, 1, 1)
    assert nights.tags() == {ids[1]: {"Law"}, ids[2]: {"Art"}, new: {"Art"}, 9000: {"Law"}}


def test_a_failure_removes_nothing_and_the_next_run_resumes(wordpress, nights, monkeypatch):
    monkeypatch.setattr(client, "PAUSES", (0,))
    ids = wordpress.load([{"tags": ["Art"]}] * 450)
    nights.run()
    wordpress.php(f"wp_delete_post({ids[-1]}, true);")
    wordpress.plugin(ON_PAGE.format(300, "http_response_code(503); exit;"))
    with pytest.raises(InputError, match=r"503.*Nothing was imported"):
        nights.run(whole=True)
    assert len(nights.tags()) == 450
    nights.remove_plugins()
    so_far = len(wordpress.requests())
    assert counts(nights.run(whole=True)) == (0, 0, 1)
    pages = [url for _, url, _ in wordpress.requests()[so_far:] if "modified" not in url]
    assert not any(f"offset={start}" in url for url in pages for start in (0, 100, 200))


def test_posts_that_shift_between_pages_are_not_lost(wordpress, nights, monkeypatch):
    monkeypatch.setattr(client, "AT_ONCE", 1)
    ids = wordpress.load([{"tags": ["Art"]}] * 250)
    wordpress.plugin(ON_PAGE.format(100, f"wp_delete_post({ids[0]}, true);"))
    nights.run()
    assert sorted(nights.tags()) == ids[1:]


def test_a_site_that_seems_empty_is_refused(wordpress, nights):
    wordpress.load([{"tags": ["Art"]}] * 20)
    nights.run()
    wordpress.plugin("add_filter('posts_where', fn() => ' AND 0');")
    with pytest.raises(RefusedError, match="would remove 20"):
        nights.run()
    nights.remove_plugins()
    assert nights.run().unchanged == 20


def test_a_new_form_of_address_reaches_every_article(wordpress, nights):
    [first, *_] = wordpress.load([{"tags": ["Art"]}] * 120)
    nights.run()
    wordpress.use_pretty_addresses()
    assert nights.run().updated == 120
    assert nights.articles()[first].url == f"{wordpress.url}post-{first}/"


@pytest.mark.parametrize("front_page", ["status_header(403); exit;", "exit;", "exit('<html>');"])
def test_an_api_that_is_not_advertised_is_found(wordpress, nights, front_page):
    wordpress.load([{"tags": ["Art"]}])
    wordpress.plugin(f"add_action('template_redirect', function () {{ {front_page} }}, 0);")
    assert nights.run(dry_run=True).added == 1
    with pytest.raises(InputError):
        nights.run("feed/", dry_run=True)


def test_credentials_are_sent_only_when_asked_for(wordpress, nights, monkeypatch):
    wordpress.load([{"tags": ["Art"]}, {"status": "private"}])
    wordpress.sign_in(monkeypatch)
    wordpress.plugin(
        "add_filter('rest_pre_dispatch', fn() => is_user_logged_in() ? null"
        " : new WP_Error('closed', '', ['status' => 401]));"
    )
    with pytest.raises(InputError, match="sign_in"):
        nights.run()
    assert not any(signed for *_, signed in wordpress.requests())
    assert nights.run(sign_in=True).added == 1


def test_a_narrowed_list_is_paged_and_a_single_page_is_no_site(wordpress, nights):
    ids = wordpress.load([{"tags": ["Art"]}] * 105 + [{"tags": ["Law"]}])
    with pytest.raises(InputError, match="one page of a WordPress site"):
        nights.run(f"?p={ids[0]}")
    art = f"?rest_route=/wp/v2/posts&tags={wordpress.tags()['art']['id']}"
    assert "only 10 of the 105" in str(nights.run(f"{art}&page=1").notes[0])
    nights.run(art)
    assert nights.tags() == {id: {"Art"} for id in ids[:-1]}


def test_the_copy_of_the_site_follows_a_rename_and_goes_with_the_portal(
    wordpress, nights, database, tmp_path
):
    def copies():
        return len(list((tmp_path / "home/sites").rglob("*.jsonl")))

    wordpress.load([{"tags": ["Art"]}])
    nights.run()
    database.portals.rename(nights.name, renamed := f"{nights.name}-b")
    assert copies() == 1
    database.portals.drop(renamed)
    assert copies() == 0
    nights.run()
    assert (database.portals.undo(nights.name).dropped, copies()) == (True, 0)
