"""Pushing to a real WordPress."""

import gzip

import pytest

from tagneo import Article
from tagneo.cms.client import Client
from tagneo.errors import NotFoundError, RefusedError, SiteError, UsageError
from tagneo.store.pushes import JournalStore


class Killed(BaseException):
    pass


@pytest.fixture
def imported(wordpress, database, new_name, monkeypatch):
    """Loads posts into the site, and gives a portal that was imported from it."""
    wordpress.sign_in(monkeypatch, "editor")

    def imported(posts=(), tags=()):
        if posts:
            wordpress.load([{"tags": p} if isinstance(p, list) else p for p in posts], tags)
        database.import_articles(wordpress.url, portal=(name := new_name()))
        return database.portal(name)

    return imported


def state(wordpress):
    """All that a push may change, without the ids of tags."""
    tags = {slug: (tag["name"], tag["description"]) for slug, tag in wordpress.tags().items()}
    return tags, wordpress.post_tags()


def writes(wordpress):
    return [request for request in wordpress.requests() if request[0] != "GET"]


def graph(portal):
    """Each tag's articles."""
    return {tag: sorted(portal.articles(tag)["id"]) for tag in portal.tags()["tag"]}


def before_request(monkeypatch, is_chosen, action):
    """Runs `action` once, before the first request that `is_chosen(method, url)`."""
    send, waiting = Client.send, [action]

    def sending(self, method, url, *rest):
        if waiting and is_chosen(method, url):
            waiting.pop()()
        return send(self, method, url, *rest)

    monkeypatch.setattr(Client, "send", sending)


def is_post(number):
    return lambda _, url: url.params.get("rest_route", "").endswith(f"/posts/{number}")


def test_the_round_trip(wordpress, imported, database, cli, tmp_path):
    content = '<iframe src="https://example.org/"></iframe> \\ & <script>1</script>'
    portal = imported(
        [
            {"tags": ["Reforma Agraria", "C#"], "content": content, "categories": ["News"]},
            ["Reforma Agrária", "Reforma Agraria", "C++"],
            ["Reforma Agrária", "AT&T", "internal"],
            ["Reforma Agrária", "csharp"],
            *({"tags": ["Reforma Agraria"], "status": s} for s in ("draft", "future", "trash")),
        ],
        [
            {"name": "Reforma Agrária", "slug": "reforma", "description": "Land &amp; law"},
            {"name": "Reforma Agraria", "description": "<em>Since</em> 1984"},
        ],
    )
    before = state(wordpress)
    others = (
        "SELECT ID, post_title, post_content, post_status, post_date, post_name, post_author"
        " FROM wp_posts WHERE post_type = 'post'"
    )
    untouched = wordpress.sql(others)
    portal.merge("Reforma Agraria", into="Reforma Agrária")
    portal.merge("csharp", into="C#")
    portal.rename("AT&T", "AT&T <Inc>")
    portal.ignore("internal")

    preview = cli("push", "-p", portal.name, "--format", "json")
    assert [list(row.values()) for row in preview.json] == [
        ["rename", "AT&T", "att", "AT&T <Inc>", 0, 0],
        ["merge", "Reforma Agraria", "reforma-agraria", "Reforma Agrária", 5, 3],
        ["merge", "csharp", "csharp", "C#", 1, 0],
    ]
    assert "modified date of 6 posts" in preview.err
    assert not writes(wordpress)

    done = cli("push", "-p", portal.name, "--yes", "--format", "json")
    assert (done.code, done.json) == (0, preview.json)
    tags, posts = state(wordpress)
    assert tags == {
        "reforma": ("Reforma Agrária", "Land &amp; law\n\n<em>Since</em> 1984"),
        "c": ("C#", ""),
        "c-2": ("C++", ""),
        "att": ("AT&amp;T &lt;Inc&gt;", ""),
        "internal": ("internal", ""),
    }
    assert list(posts.values()) == [
        *({"reforma", "c"}, {"reforma", "c-2"}, {"reforma", "att", "internal"}, {"reforma", "c"}),
        *[{"reforma"}] * 3,
    ]
    assert wordpress.sql(others) == untouched
    portal.unignore("internal")
    assert graph(imported()) == graph(portal)

    redirects = [["/?tag=csharp", "/?tag=c"], ["/?tag=reforma-agraria", "/?tag=reforma"]]
    count = len(writes(wordpress))
    for _ in "before the next import", "and after it":
        assert portal.push(yes=True).empty
        assert portal.rules.redirects()[["source", "target"]].to_numpy().tolist() == redirects
        database.import_articles(wordpress.url, portal=portal.name)
    assert len(writes(wordpress)) == count
    assert portal.edits.export().empty
    database.backup(backup := tmp_path / "backup.gz", [portal.name])
    saved = gzip.decompress(backup.read_bytes()).decode()
    assert "Since" in saved
    assert wordpress.passwords["editor"] not in saved + done.out + done.err

    assert "would be undone" in cli("push", "-p", portal.name, "--undo").err
    assert len(writes(wordpress)) == count
    assert cli("push", "-p", portal.name, "--undo", "--yes").code == 0
    assert state(wordpress) == before
    with pytest.raises(NotFoundError):
        portal.push(undo=True, yes=True)


def test_accepted_edits_are_pushed_once(wordpress, imported):
    portal = imported(
        [["Art", "old"], ["Paris", "kept"], ["Art", "Paris"], {"tags": ["old"], "status": "draft"}],
        [{"name": "kept", "description": "Worth keeping"}],
    )
    before = state(wordpress)
    portal.edits.accept("add", "art", "2")
    portal.edits.accept("remove", "Paris", "3")
    portal.edits.accept("delete", "old")
    portal.edits.accept("delete", "kept")
    portal.edits.reject("add", "Paris", "1")
    portal.push(yes=True)
    tags, posts = state(wordpress)
    assert posts == {1: {"art"}, 2: {"art", "paris"}, 3: {"art"}, 4: set()}
    assert set(tags) == {"art", "paris", "kept"}
    assert portal.edits.list()["status"].tolist() == ["pushed"] * 4 + ["rejected"]

    portal.push(undo=True, yes=True)
    assert state(wordpress) == before
    portal.push(yes=True)
    wordpress.php("wp_set_post_tags(2, ['Paris']);")
    assert portal.push(yes=True).empty


def test_a_missing_tag_is_made_and_another_articles_id_is_not_trusted(
    wordpress, make_portal, monkeypatch, caplog
):
    wordpress.sign_in(monkeypatch)
    wordpress.load([{"title": "One", "tags": ["C++"]}, {"title": "Two"}])
    portal = make_portal([Article("1", title="One", tags=()), Article("2", ("C#",), title="Other")])
    portal.edits.accept("add", "C#", "1", "2")
    with pytest.raises(UsageError, match="site="):
        portal.push()
    portal.push(site=wordpress.url, yes=True)
    assert wordpress.post_tags() == {1: {"c", "c-2"}, 2: set()}
    assert "no post with that id and title" in caplog.text
    portal.push(undo=True, yes=True)
    assert state(wordpress) == ({"c": ("C++", "")}, {1: {"c"}, 2: set()})


def test_edits_made_meanwhile_survive_the_push_and_its_undoing(wordpress, imported, monkeypatch):
    portal = imported([["a", "b"], ["a"], ["a"], ["a"]], ["new"])
    portal.merge("a", into="b")
    meanwhile = (
        "wp_set_post_tags(2, ['a', 'new']); wp_set_post_tags(3, ['new']);"
        "return wp_insert_post(['post_title' => 'Late', 'tags_input' => ['a']]);"
    )
    late = []
    before_request(monkeypatch, is_post(2), lambda: late.append(wordpress.php(meanwhile)))
    portal.push(yes=True)
    assert wordpress.post_tags() == {
        1: {"b"},
        2: {"b", "new"},
        3: {"new"},
        4: {"b"},
        late[0]: {"b"},
    }
    wordpress.php("wp_set_post_tags(4, ['new']);")
    portal.push(undo=True, yes=True)
    assert list(wordpress.post_tags().values()) == [
        {"a", "b"},
        {"a", "new"},
        {"new"},
        {"new"},
        {"a"},
    ]


def test_a_post_is_read_again_after_a_pause_or_a_lost_reply(wordpress, imported):
    portal = imported([["a"], ["a"], ["b"]], ["new"])
    portal.merge("a", into="b")
    wordpress.plugin(
        """add_filter('rest_post_dispatch', function ($reply, $server, $request) {
            $lost = $request->get_method() == 'POST' && $request['id'] == 2;
            return $lost ? new WP_REST_Response(null, 504, ['Retry-After' => '0']) : $reply;
        }, 10, 3);
        add_filter('rest_pre_dispatch', function ($reply, $server, $request) {
            if ($request->get_method() != 'POST' || has_tag('new', 1)) return $reply;
            wp_add_post_tags(1, 'new');
            return new WP_REST_Response(null, 429, ['Retry-After' => '0']);
        }, 10, 3);"""
    )
    portal.push(yes=True)
    assert wordpress.post_tags() == {1: {"b", "new"}, 2: {"b"}, 3: {"b"}}
    portal.push(undo=True, yes=True)
    assert wordpress.post_tags() == {1: {"a", "new"}, 2: {"a"}, 3: {"b"}}


@pytest.mark.parametrize("undoing", [False, True])
def test_a_run_that_is_killed_after_every_write_gets_there(
    wordpress, imported, monkeypatch, undoing
):
    portal = imported([["a"], ["a", "b"], ["b"]], [{"name": "b", "description": "About b"}])
    before = state(wordpress)
    portal.merge("a", "b", into="Both")
    send = Client.send

    def dying(self, method, *rest):
        reply = send(self, method, *rest)
        if method != "GET":
            raise Killed
        return reply

    def run(undo):
        with monkeypatch.context() as patch:
            if undo == undoing:
                patch.setattr(Client, "send", dying)
            for kills in range(10):
                try:
                    portal.push(yes=True, undo=undo)
                except Killed:
                    continue
                return kills
        return None

    assert run(undo=False) == (0 if undoing else 5)
    assert state(wordpress) == ({"a": ("Both", "About b")}, {id: {"a"} for id in (1, 2, 3)})
    assert run(undo=True) == (5 if undoing else 0)
    assert state(wordpress) == before


def test_several_pushes_are_undone_in_turn(wordpress, imported):
    portal = imported([["a"], ["b"], ["c"]], [{"name": "a", "description": "About a"}])
    before = state(wordpress)
    for tag, into in ("ab", "bc"):
        portal.merge(tag, into=into)
        portal.push(yes=True)
    assert state(wordpress)[0] == {"c": ("c", "About a")}
    assert portal.rules.redirects()["target"].tolist() == ["/?tag=c"] * 2
    portal.push(undo=True, yes=True)
    portal.push(undo=True, yes=True)
    assert state(wordpress) == before


def test_namesakes_are_told_apart_and_keep_their_name(wordpress, imported, database):
    namesakes = [{"name": "Drugs", "slug": slug} for slug in ("drugs", "drugs-2", "drugs-3")]
    portal = imported([[namesakes[0]], [namesakes[1]], {"tags": namesakes[2:], "status": "draft"}])
    portal.merge("Drugs", into="Drugs (drugs-2)")
    portal.push(yes=True)
    assert wordpress.post_tags() == {1: {"drugs-2"}, 2: {"drugs-2"}, 3: {"drugs-2"}}
    database.import_articles(wordpress.url, portal=portal.name)
    assert portal.push().empty
    assert portal.rules.redirects()["target"].tolist() == ["/?tag=drugs-2"] * 2


def test_a_name_that_the_site_changes_is_not_pushed_over(wordpress, imported, database, caplog):
    portal = imported([["a"], ["b"], ["c"]])
    portal.rename("a", "Alpha")
    portal.merge("b", into="c")
    rename = (
        "wp_update_term(get_term_by('slug', $data[0], 'post_tag')->term_id, 'post_tag', $data[1]);"
    )
    wordpress.php(rename, ["b", {"name": "Something else"}])
    assert portal.push(yes=True)["change"].tolist() == ["rename"]
    assert "the site has renamed it" in caplog.text
    portal.unmerge("b")
    wordpress.php(rename, ["a", {"name": "First"}])
    database.import_articles(wordpress.url, portal=portal.name)
    assert portal.push().empty


@pytest.mark.parametrize("listed", [True, False])
def test_a_tag_stays_while_posts_of_an_unlisted_type_may_have_it(wordpress, imported, listed):
    wordpress.plugin(
        "add_action('init', fn() => register_post_type('video', ['public' => true,"
        f" 'taxonomies' => ['post_tag'], 'show_in_rest' => {int(listed)}]));"
    )
    portal = imported([["a"], ["b"], {"tags": ["a"], "type": "video", "status": "draft"}])
    portal.merge("a", into="b")
    portal.push(yes=True)
    assert wordpress.post_tags() == {1: {"b"}, 2: {"b"}, 3: {"b" if listed else "a"}}
    assert portal.push().empty


def test_what_cannot_be_changed_safely_is_left_and_named(wordpress, imported):
    portal = imported(
        [["a"], ["b", "c"], {"tags": ["a"], "status": "future", "date": "2020-01-01"}],
        [{"name": "c", "description": 'See <img src="c.png">'}],
    )
    portal.merge("a", "c", into="b")
    with pytest.raises(SiteError, match=r"(?s)Post 3.*publish it.*“c”.*description.*“a”.*in use"):
        portal.push(yes=True)
    assert wordpress.post_tags() == {1: {"b"}, 2: {"b"}, 3: {"a"}}
    assert set(wordpress.tags()) == {"a", "b", "c"}
    assert wordpress.sql("SELECT post_status FROM wp_posts WHERE ID = 3") == [["future"]]


def test_a_post_keeps_its_tag_if_the_other_is_deleted_meanwhile(wordpress, imported, monkeypatch):
    portal = imported([["a"], ["b"]])
    portal.merge("a", into="b")
    delete = "wp_delete_term(get_term_by('slug', 'b', 'post_tag')->term_id, 'post_tag');"
    before_request(monkeypatch, lambda method, _: method == "POST", lambda: wordpress.php(delete))
    with pytest.raises(SiteError, match="Post 1"):
        portal.push(yes=True)
    assert wordpress.post_tags()[1] == {"a"}


def test_a_user_who_may_not_edit_is_refused_before_any_change(
    wordpress, imported, monkeypatch, cli
):
    portal = imported([["a"], ["b"]])
    portal.merge("a", into="b")

    def refusal():
        outcome = cli("push", "-p", portal.name, "--yes")
        assert outcome.code
        assert not any(password in outcome.err for password in wordpress.passwords.values())
        return outcome.err

    wordpress.plugin("define('DISALLOW_UNFILTERED_HTML', true);")
    assert "strip embeds" in refusal()
    wordpress.sign_in(monkeypatch, "author")
    assert "may not edit" in refusal()
    monkeypatch.setenv("TAGNEO_WORDPRESS_USER", "editor")
    assert "did not accept" in refusal()
    monkeypatch.delenv("TAGNEO_WORDPRESS_USER")
    monkeypatch.delenv("TAGNEO_WORDPRESS_PASSWORD")
    assert "Set TAGNEO_WORDPRESS_USER" in refusal()
    assert portal.push()["posts"].tolist() == [1]
    assert not writes(wordpress)


def test_two_runs_never_overwrite_each_others_journal(make_portal):
    store = make_portal().store
    first, second = JournalStore(store, "site"), JournalStore(store, "site")
    first.read()
    first.write({})
    second.read()
    second.write({})
    with pytest.raises(RefusedError, match="Another push"):
        first.write({})


def test_a_merged_tag_stays_while_a_menu_links_to_it(wordpress, imported, cli):
    portal = imported([["Film"], ["Movies"], ["Cinema"]])
    item = wordpress.php(
        "return wp_update_nav_menu_item(wp_create_nav_menu('Main'), 0, ["
        "'menu-item-type' => 'taxonomy', 'menu-item-object' => 'post_tag',"
        "'menu-item-object-id' => $data, 'menu-item-status' => 'publish']);",
        wordpress.tags()["movies"]["id"],
    )
    portal.merge("Movies", "Cinema", into="Film")
    assert "“Movies” stays, on no post" in cli("push", "--yes", "-p", portal.name).err
    assert set(wordpress.tags()) == {"film", "movies"}
    assert set().union(*wordpress.post_tags().values()) == {"film"}
    assert portal.push().empty
    assert wordpress.php("return (bool) wp_delete_post($data, true);", item)
    portal.push(yes=True)
    assert set(wordpress.tags()) == {"film"}
