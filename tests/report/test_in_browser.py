"""The report as an editor uses it, in Chromium and in Firefox."""

import json
from urllib.parse import quote

import pytest
from lxml import etree
from playwright.sync_api import expect

from tagneo.analysis.name_similarity.parsing import words_of
from tagneo.names import key_of
from tagneo.report import embedding
from tagneo.report.addresses import in_address
from tests.report.measures import BAD_LABELS, BROKEN_WORDS, middle_of


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request):
    return request.getfixturevalue(request.param)


def look_up(page, box, typed):
    page.get_by_role("combobox", name=box).fill(typed)
    page.keyboard.press("Enter")


def chart(page, title):
    return page.get_by_role("group", name=title)


def test_search_by_keyboard_opens_a_tags_page_and_escape_closes_it(show, report):
    page = show(report, "portal-1")
    expect(chart(page, "The most used tags")).to_be_visible()
    box = page.get_by_role("combobox", name="Look up any tag")
    box.fill("no such thing")
    expect(page.get_by_role("listbox")).to_have_text("No such tag in this report.")
    box.fill("MUSI")
    page.keyboard.press("Enter")

    sheet = page.get_by_role("dialog", name="Música")
    expect(sheet).to_contain_text("Filed under Culture")
    for title in ("The company it keeps", "Where its readers go next", "Its history"):
        expect(chart(sheet, title)).to_be_visible()
    expect(sheet.locator(".recent li")).to_have_count(5)
    chart(sheet, "The company it keeps").get_by_role("link", name="Culture").click()
    expect(
        page.get_by_role("dialog", name="Culture").locator("[data-slot=children]")
    ).to_contain_text("Film")
    page.go_back()
    expect(sheet).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(box).to_be_focused()


def test_markup_in_tags_titles_and_addresses_stays_text(show, report):
    page = show(report, "portal-1")
    expect(chart(page, "The most used tags")).to_be_visible()
    for name in ("<script>", "</script><script>alert(1)</script>", "<!--", 'R&D #1/50% "x"'):
        look_up(page, "Look up any tag", name)
        expect(page.locator("dialog h2")).to_have_text(name)
        expect(page.locator("dialog .recent")).to_contain_text("<img src=x onerror=alert(1)>")
        assert page.locator("img, a[href^=javascript]").count() == 0
        page.get_by_role("button", name="Close").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("<b>")


def test_the_map_zooms_finds_and_opens(show, report):
    page = show(report, "portal-1")
    figure = page.locator(".map:visible")
    circle = figure.locator("circle").first
    radius = circle.get_attribute("r")
    figure.locator("svg").press("+")
    assert float(circle.get_attribute("r")) > float(radius)
    page.get_by_role("button", name="Show all").click()
    expect(circle).to_have_attribute("r", radius)

    figure.locator(".key").get_by_role("button", name="Culture").click()
    expect(figure.locator("circle[data-tag=Film]:not(.dimmed)")).to_have_count(1)
    expect(figure.locator("circle[data-tag=Golf].dimmed")).to_have_count(1)
    look_up(page, "Find on the map", "sport")
    expect(figure.get_by_role("status")).to_contain_text("Sport is not on the map")
    look_up(page, "Find on the map", "golf")
    expect(figure.locator("circle.chosen")).to_have_attribute("data-tag", "Golf")
    figure.locator("svg a", has_text="Golf").click(force=True)  # the map takes a name's clicks
    expect(page.get_by_role("dialog", name="Golf")).to_be_visible()


def test_the_tree_folds_and_finds(show, report):
    page = show(report, "portal-1-hierarchy")
    tree = page.locator(".tree:visible")
    expect(tree.get_by_role("link").first).to_be_visible()
    page.get_by_role("button", name="Fold all").click()
    expect(tree.get_by_role("link", name="Film")).to_have_count(0)
    look_up(page, "Find in the tree", "film")
    expect(tree.get_by_role("link", name="Film")).to_be_focused()
    expect(tree.locator(".found .confidence")).to_contain_text("%")
    tree.get_by_role("button", name="Tags under Culture").press("Enter")
    expect(tree.get_by_role("link", name="Film")).to_have_count(0)


def test_the_comparison_comes_first_and_links_matched_tags(show, report):
    page = show(report)
    for title in ("How alike the trees are", "How balanced the trees are"):
        expect(chart(page, title)).to_be_visible()
    trees = chart(page, "The trees of")
    page.get_by_label("Show").select_option("Culture")
    expect(trees.get_by_role("link", name="Golf")).to_have_count(0)
    assert trees.locator(".match").count() == trees.get_by_role("link").count() / 2 >= 5
    trees.get_by_role("link", name="Film").last.click()
    expect(page.get_by_role("dialog", name="Film")).to_contain_text("from tagging alone")


def test_a_chart_saves_as_an_svg_that_stands_alone(show, save, report):
    page = show(report, "portal-1")
    expect(chart(page, "The most used tags")).to_be_visible()
    file = save(page.get_by_role("button", name="Save SVG of The most used tags"))
    assert file.name == "the-most-used-tags.svg"
    svg = etree.parse(file).getroot()
    assert svg.tag == "{http://www.w3.org/2000/svg}svg"
    assert {"The most used tags", "Culture", "<script>"} <= set(svg.itertext())
    assert "rgb(31, 95, 139)" in svg.xpath("//@fill")
    assert not svg.xpath("//@class | //@href")


@pytest.mark.parametrize("width", [1280, 360])
def test_no_label_overlaps_or_is_clipped(show, report, width):
    for place, title in [
        ("comparison", "The trees of"),
        ("portal-1", "Views each month"),
        ("tag/portal-1/Books", "Its history"),
    ]:
        page = show(report, place, width)
        expect(chart(page, title)).to_be_visible()
        assert page.evaluate(BAD_LABELS) == page.evaluate(BROKEN_WORDS) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_printing_redraws_at_the_papers_width_and_unfolds_the_methods(show, report):
    page = show(report, "portal-1")
    timeline = chart(page, "Articles each month")
    on_screen = timeline.get_attribute("width")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(timeline).to_have_attribute("width", "850")
    expect(page.get_by_text("A theme is a community").first).to_be_visible()
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(timeline).to_have_attribute("width", on_screen)


def open_address(page, address):
    page.evaluate("address => location.hash = address", address)
    return page.locator("dialog h2")


def test_an_address_opens_its_tag_after_a_mail_program_or_says_that_there_is_none(show, report):
    page = show(report, "tag/portal-2/m%C3%BAsica")
    expect(page.locator("dialog h2")).to_have_text("Música")
    first, second = page.locator(".view[data-view]").evaluate_all("views => views.map(v => v.id)")
    expect(page.locator("dialog")).to_have_attribute("data-view", second)
    assert first.startswith("portal-test-")  # the portal's name, and not its place in the report
    euro = "Women’s Euro (2025)"
    for written, name in [
        (in_address(euro), euro),
        ("STRASSE+INC.", "Straße Inc."),
        (quote(in_address(euro)), euro),
        ("europe", "Continent"),
    ]:
        expect(open_address(page, f"tag/{first}/{written}")).to_have_text(name)
    expect(page.get_by_role("dialog")).to_contain_text("“Europe” was merged into this tag.")

    for cut in ("Women%E2%8", "Women%E2%80", "Women%"):
        expect(open_address(page, f"tag/{first}/Film")).to_have_text("Film")
        expect(open_address(page, f"tag/{first}/{cut}")).to_have_text("Women")
    expect(page.get_by_text("has no tag of this name")).to_be_visible()
    link = page.get_by_role("dialog").get_by_role("link", name=euro)
    expect(link).to_have_attribute("href", f"#tag/{first}/{in_address(euro)}")
    open_address(page, "tag/portal-elsewhere/Film")
    expect(page.get_by_role("alert")).to_contain_text("“elsewhere”, which is not in this report")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_the_scripts_fold_and_escape_names_as_python_does(browser):
    names = ["Bodø/Glimt", "Women’s", "STRAẞE", "C++ & C#", "#MeToo", "Covid-19", "Işık İzmir"]
    names += ["ΟΔΌΣ", "Łódź", "ＮＨＫ", "soft\xadhyphen", "हिन्दी", "فِلَسطين", "a_b (c).-", "Ёлка"]
    page = browser.new_page()
    code = embedding.scripts("text") + embedding.scripts("addresses")
    code = str(code).replace("export ", "")
    run = f"names => {{ {code}; return names.map(n => [keyOf(n), folded(n), inAddress(n)]); }}"
    found = page.evaluate(run, names)
    page.close()
    assert found == [[key_of(n), " ".join(words_of(n)), in_address(n)] for n in names]


def test_search_folds_names_and_leaves_the_page_where_it_is(show, report):
    page = show(report, "portal-1/hierarchy")
    expect(page.locator(".tree:visible")).to_be_in_viewport()
    box, top = page.get_by_role("combobox", name="Look up any tag"), page.evaluate("scrollY")
    box.evaluate("box => box.focus({preventScroll: true})")
    page.keyboard.type("bodo")
    expect(page.get_by_role("listbox")).to_contain_text("Bodø/Glimt")
    assert page.evaluate("scrollY") == top
    for typed, name in [
        ("womens euro", "Women’s Euro"),
        ("strasse", "Straße"),
        ("women's euro", "Women’s Euro"),
        ("europe", "Continent"),
    ]:
        box.fill(typed)
        expect(page.get_by_role("listbox").get_by_role("option").first).to_contain_text(name)


def test_a_circle_opens_its_tag_though_the_pointer_slips_during_the_click(show, report):
    page = show(report, "portal-1/map")
    circle = page.locator(".map:visible circle[data-tag=Film]")
    circle.scroll_into_view_if_needed()
    x, y = middle_of(circle)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 2, y + 1)
    page.mouse.up()
    expect(page.get_by_role("dialog", name="Film")).to_be_visible()


def test_a_saved_chart_names_its_tag_and_dates_and_the_map_has_its_key(show, save, report):
    page = show(report, "tag/portal-1/Film")
    file = save(page.get_by_role("button", name="Save SVG of Its history"))
    assert file.name == "film-its-history.svg"
    words = " ".join(etree.parse(file).getroot().itertext()).replace("\xa0", " ")
    assert "\u2068Film\u2069: Its history" in words
    assert "articles of 1 January to 31 December 2025" in words
    page.keyboard.press("Escape")
    figure = page.locator(".map:visible")
    file = save(figure.locator(".save"))
    theme = figure.locator(".key span").first.text_content()
    assert theme in " ".join(etree.parse(file).getroot().itertext())


def test_a_name_that_runs_from_right_to_left_stays_before_its_count(show, report):
    page = show(report, "portal-1")
    link = page.locator(".tree:visible a").first
    link.evaluate("link => link.textContent = 'فلسطين'")
    assert middle_of(link) < middle_of(page.locator(".tree:visible .name .note").first)


def test_marks_are_made_by_key_and_click_survive_a_reload_and_save_for_apply(
    show, save, report, database
):
    page = show(report, "portal-1/decide")
    block = page.locator(".decide:visible")
    asked = block.get_by_role("group", name="Question", exact=True)
    block.get_by_role("searchbox").fill("musica")
    asked.focus()
    expect(asked).to_contain_text("<img src=x onerror=alert(1)> Story")
    expect(asked).to_be_in_viewport(ratio=1)
    page.keyboard.press("n")
    page.keyboard.press("ArrowLeft")
    expect(block.get_by_role("button", name="No, they differ", pressed=True)).to_be_visible()
    block.locator("[value=swap]").click()

    page.reload()
    expect(block.get_by_role("status")).to_contain_text("1 mark in this report")
    file = save(block.get_by_role("button", name="Save the marks"))
    assert [(mark["tag"], mark["other"]) for mark in json.loads(file.read_text())] == [
        ("Música", "Musica")
    ]
    assert database.apply(file)["change"].tolist() == ["merge “Música” into “Musica”"]

    block.get_by_role("button", name="Duplicates").click()
    block.get_by_label("Which questions").select_option("Marked")
    block.locator("[value=swap]").click()
    expect(block.get_by_role("button", name="Save the marks")).to_be_disabled()


def test_fingers_pinch_from_a_name_and_move_a_zoomed_map(browser, show, report):
    if browser.browser_type.name != "chromium":
        pytest.skip("only Chromium lets a test put two fingers on the screen")
    page = show(report, "portal-1/map", width=400)
    screen, figure = page.context.new_cdp_session(page), page.locator(".map:visible")
    screen.send("Emulation.setTouchEmulationEnabled", {"enabled": True, "maxTouchPoints": 2})
    name, circle = figure.locator("svg a").first, figure.locator("circle").first
    name.evaluate("name => name.scrollIntoView({block: 'center'})")
    x, y = middle_of(name)

    def swipe(*steps):
        for number, fingers in enumerate([*steps, []]):
            kind = "touchEnd" if not fingers else "touchMove" if number else "touchStart"
            points = [{"x": x, "y": y + down, "id": id} for id, down in enumerate(fingers)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    radius = float(circle.get_attribute("r"))
    swipe(*([-10 * step, 40] for step in range(13)))  # the fingers end four times as far apart
    assert float(circle.get_attribute("r")) == pytest.approx(2 * radius, rel=0.1)
    before, top = float(circle.get_attribute("cy")), page.evaluate("scrollY")
    swipe(*([10 * step] for step in range(6)))
    assert float(circle.get_attribute("cy")) == pytest.approx(before + 50, abs=5)
    assert page.evaluate("scrollY") == top
