"""Putting a portal's clean-up into its WordPress site: the preview, the push and its undoing."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

import httpx

from tagneo.cms.client import Client, shown, site_url
from tagneo.cms.wordpress import PASSWORD, USER, WordPressApi, credentials_for
from tagneo.cms.wordpress_tags import SitePost, TaggedSite
from tagneo.errors import NotFoundError, SiteError, UsageError
from tagneo.messages import Command, Message, Note, Option, counted
from tagneo.names import key_of
from tagneo.progress import note, working
from tagneo.results import Table
from tagneo.services.merged_tags import uses_by_key
from tagneo.services.push.applying import Pusher
from tagneo.services.push.journal import PUSHED, PUSHING, UNDOING, PushRecord, SiteJournal
from tagneo.services.push.plan import CleanUp, PushPlan, PushPlanner, is_other_taxonomy, post_id
from tagneo.services.push.undoing import PushUndoer
from tagneo.services.source_tags import read_source_tags
from tagneo.store.articles import read_articles, read_spellings
from tagneo.store.edits import read_edits
from tagneo.store.portal import PortalStore
from tagneo.store.portal_decisions import read_rules
from tagneo.store.pushes import JournalStore, read_journals
from tagneo.store.site import read_site_url

FAILURES_SHOWN = 10


def push(
    store: PortalStore, *, site: str | None = None, yes: bool = False, undo: bool = False
) -> Table:
    """The changes to the site's tags, which are made only with `yes`. See `Portal.push`."""
    store.refuse_if_slice()
    url = _site_of(store, site)
    stored = JournalStore(store, shown(url))
    journal = SiteJournal.of_json(stored.read())
    again = Command("push", portal=store.name, site=site, undo=undo or None, yes=True)
    if undo:
        return _undo(stored, journal, url, yes, again)
    with _connected(url, yes) as tagged:
        with working("Reading the site"):
            plan, posts = _plan(tagged, _clean_up(store, journal), journal)
        if posts and tagged.api.credentials:
            tagged.check_keeps_html(posts[0].route, posts[0].id)
        if not yes:
            return _preview(tagged, plan, posts, journal, again)
        record = _apply(tagged, plan, posts, stored, journal, again)
    notes: list[Note] = [*plan.notes]
    if len(table := record.table()):
        notes += [
            f"Changed {counted(len(record.posts), 'post')} on {shown(url)}",
            Message(
                "To bring the portal up to date: ", Command("import", shown(url), portal=store.name)
            ),
            Message(
                "For the pages of merged tags: ", Command("rules redirects", portal=store.name)
            ),
            Message(
                "To undo it: ", Command("push", portal=store.name, site=site, undo=True, yes=True)
            ),
        ]
    return table.with_notes(*notes)


def _site_of(store: PortalStore, site: str | None) -> httpx.URL:
    if address := site or read_site_url(store) or next(reversed(read_journals(store)), None):
        url = site_url(address)
        return url.copy_with(path=url.path.rstrip("/") + "/", query=None, fragment=None)
    raise UsageError(
        f"{store.name} was not imported from a WordPress site's address. Name the site with ",
        Option("site", "https://example.org/"),
        ". For another CMS, ",
        Command("edits export", portal=store.name, path="changes.csv"),
        " writes the changes as a table.",
    )


@contextmanager
def _connected(url: httpx.URL, will_write: bool) -> Iterator[TaggedSite]:
    """The site, for a user who may edit it. A preview needs no user."""
    if credentials := credentials_for(url):
        credentials.check(url)
    elif will_write:
        raise UsageError(
            f"Set {USER} to the name of an editor of the site, and {PASSWORD} to an application"
            " password from that user's profile. Nothing was changed."
        )
    with Client(url) as client:
        site = TaggedSite(WordPressApi.find(client, url).signed_in(credentials))
        if credentials:
            site.check_rights()
        yield site


def _clean_up(store: PortalStore, journal: SiteJournal) -> CleanUp:
    def read() -> CleanUp:
        uses = uses_by_key(read_spellings(store))
        edits = journal.pending(read_edits(store))
        articles = read_articles(store, sorted({edit.article for edit in edits}))
        known = [entry for entries in read_source_tags(store).values() for entry in entries]
        return CleanUp(read_rules(store), known, uses, edits, {a.id: a for a in articles})

    return store.read(read)


def _plan(
    site: TaggedSite, clean_up: CleanUp, journal: SiteJournal
) -> tuple[PushPlan, list[SitePost]]:
    """The plan, and the posts that it changes."""
    edited = set(filter(None, map(post_id, clean_up.edits)))
    posts = {post.id: post for post in site.posts("include", edited)}
    plan = PushPlanner(clean_up, site.tags(), journal.pushed_names()).plan(posts)
    posts |= {post.id: post for post in site.posts("tags", plan.leaving)}
    in_use = {id for post in posts.values() for id in post.tags}
    if plan.leaving and site.api.credentials:
        plan.in_menus = plan.leaving & site.tags_in_menus()
        plan.notes += [
            f"“{plan.tags[id].name}” stays, on no post, since a menu links to it. Change the menu,"
            " and the next push deletes the tag."
            for id in sorted(plan.in_menus)
        ]
        plan.keep_only(in_use | (plan.leaving - plan.in_menus))
    if hidden := [name for name, route in site.post_types.items() if not route and plan.leaving]:
        plan.notes.append(
            f"No tag is deleted, since the API does not list posts of the type “{hidden[0]}”,"
            " which may have them."
        )
        plan.keep_only(in_use)
    keys = (key_of(e.tag) for e in clean_up.known if is_other_taxonomy(e))
    if others := sum(clean_up.rules.target(key) != key for key in keys):
        plan.notes.append(
            f"Only tags are changed. {others:,} of the merged names belong to categories or"
            " other taxonomies, which stay as they are."
        )
    return plan, [post for post in posts.values() if set(plan.corrected(post)) != set(post.tags)]


def _preview(
    site: TaggedSite, plan: PushPlan, posts: list[SitePost], journal: SiteJournal, again: Command
) -> Table:
    (record := PushRecord(started="")).add(plan, posts)
    table = record.table().with_notes(*plan.notes)
    if not site.api.credentials:
        table = table.with_notes(f"Drafts and scheduled posts are not counted: {USER} is not set.")
    if journal.latest(UNDOING):
        table = table.with_notes("The undoing of the last push has not finished.")
    if unfinished := journal.latest(PUSHING):
        table = table.with_notes(f"The push of {unfinished.started} was interrupted.")
    if len(table) or unfinished:
        return table.with_notes(*_preview_notes(len(posts), again))
    return table


def _preview_notes(posts: int, again: Command) -> Iterator[Note]:
    if posts:
        yield f"The modified date of {counted(posts, 'post')} will move to the time of the change."
    yield Message("This is a preview. To change the site: ", again)


def _apply(
    site: TaggedSite,
    plan: PushPlan,
    posts: list[SitePost],
    stored: JournalStore,
    journal: SiteJournal,
    again: Command,
) -> PushRecord:
    """Carry out the plan, as a part of the last push if that was interrupted."""
    unfinished = journal.latest(PUSHING)
    record = unfinished or PushRecord(f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC")
    if not unfinished:
        journal.pushes.append(record)
    pusher = Pusher(site, plan, record, lambda: stored.write(journal.to_json()))
    with _resumable(again):
        pusher.run(posts)
    if unfinished or pusher.writes:
        journal.finish(record)
    else:  # an undo must find the last push that changed something
        journal.pushes.pop()
        journal.done_edits += record.edits
    stored.write(journal.to_json())
    _raise_failures(pusher.failures, again)
    return record


def _undo(
    stored: JournalStore, journal: SiteJournal, url: httpx.URL, yes: bool, again: Command
) -> Table:
    if not (record := journal.latest(PUSHING, PUSHED, UNDOING)):
        raise NotFoundError(f"There is no push to {shown(url)} that can be undone.")
    table = record.table()
    if not yes:
        about = f"These are the changes of the push of {record.started}, which would be undone."
        return table.with_notes(about, *_preview_notes(len(record.posts), again))
    with _connected(url, will_write=True) as site:
        if post := next(site.posts("include", record.posts), None):
            site.check_keeps_html(post.route, post.id)
        undoer = PushUndoer(site, journal, record, lambda: stored.write(journal.to_json()))
        journal.start_undoing(record)
        stored.write(journal.to_json())
        with _resumable(again):
            undoer.run()
    _raise_failures(undoer.failures, again)
    journal.pushes.pop()
    stored.write(journal.to_json())
    if record.merges:
        undoer.notes.append("Remove any redirects from the restored tags: they hide their pages.")
    return table.with_notes(
        *undoer.notes,
        f"The push of {record.started} is undone. The portal keeps its rules and accepted edits,"
        " so withdraw those that the next push should not repeat.",
    )


@contextmanager
def _resumable(again: Command) -> Iterator[None]:
    advice = Message("The work stopped part way. To finish it: ", again)
    try:
        yield
    except SiteError as error:
        raise SiteError(error.message, " ", advice) from None
    except KeyboardInterrupt:
        note(advice)
        raise


def _raise_failures(failures: list[str], again: Command) -> None:
    if failures:
        lines = "".join(f"\n  {failure}" for failure in failures[:FAILURES_SHOWN])
        more = "\n  …" if len(failures) > FAILURES_SHOWN else ""
        raise SiteError(
            f"All is done but for {counted(len(failures), 'change')}:{lines}{more}\nTo try again: ",
            again,
        )
