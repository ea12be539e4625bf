import json

from playwright.sync_api import expect

from tests.browser.support import button, check_access
from tests.samples import BAKERY, wordpress_export, write_markdown
from tests.support import METHODS, write_jsonl


def drop(page, path):
    """Drag a file or a folder from the desktop onto the page."""
    devtools = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        devtools.send("Input.dispatchDragEvent", {"type": kind, "x": 700, "y": 300, "data": data})
    expect(page.locator("#chosen")).to_contain_text(path.name)


def import_export(page, tmp_path):
    (tmp_path / "export.xml").write_text(wordpress_export(BAKERY))
    page.get_by_role("link", name="Import your blog").click()
    drop(page, tmp_path / "export.xml")
    button(page, "Import").click()
    page.get_by_role("link", name="Review tags").click()
    page.get_by_role("link", name="Posts", exact=True).click()
    page.get_by_role("link", name="Reviving an old starter").click()
    expect(button(page, "Accept Sourdough")).to_have_count(len(METHODS))


def test_import_wordpress_then_accept_reject_and_undo(page, site, tmp_path):
    def stored():
        return json.loads(site.output("export_corpus").splitlines()[-1])["accepted"]

    def pressed(name):
        return page.get_by_role("button", name=name, exact=True, pressed=True)

    import_export(page, tmp_path)
    button(page.locator("#lsa"), "Accept Sourdough").dblclick()
    expect(pressed("Accept Sourdough")).to_have_count(len(METHODS))
    expect(page.locator("#subject mark")).to_have_text(["sourdough"])
    button(page.locator("#autotag"), "Reject rye").click()
    expect(pressed("Reject rye")).to_have_count(len(METHODS))
    page.get_by_label("Add a tag").fill("Kyoto, 料理")
    button(page, "Add").click()
    page.get_by_label("Add a tag").fill("past")
    page.get_by_role("option", name="pastry").click()
    button(page.locator("#present"), "Undo Sourdough").click()
    expect(pressed("Accept Sourdough")).to_have_count(0)
    button(page, "Next post").dblclick()
    expect(page.locator("#progress")).to_contain_text("1 of 7")
    expect(page.locator("#early")).to_be_hidden()
    assert stored() == ["Kyoto", "料理", "pastry"]

    page.reload()
    button(page, "Previous").click()
    expect(button(page.locator("#present"), "Undo rye")).to_be_visible()
    expect(button(page, "Accept rye")).to_have_count(0)


def test_a_folder_is_dropped_or_chosen_and_a_bad_file_is_explained(page, tmp_path):
    many = [one | {"id": f"{copy}-{one['id']}"} for one in BAKERY for copy in range(20)]
    folder = write_markdown(tmp_path / "crumbs", many)
    write_markdown(folder / "node_modules", BAKERY)
    (folder / "photo.jpg").write_bytes(b"\xff\xd8")
    page.get_by_role("link", name="Import", exact=True).click()
    drop(page, folder)
    expect(page.locator("#chosen")).to_have_text("crumbs: 140 files")
    button(page, "Import").click()
    expect(page.locator("#job")).to_contain_text("140 added")

    page.get_by_role("link", name="Import", exact=True).click()
    page.locator("#folder").set_input_files(folder)
    button(page, "Import").click()
    expect(page.locator("#job")).to_contain_text("140 unchanged")

    page.get_by_role("link", name="Import", exact=True).click()
    drop(page, folder / "photo.jpg")
    button(page, "Import").click()
    expect(page.locator("#job .error")).to_contain_text("photo.jpg")


def test_the_demos_pages_are_accessible_and_fit_a_phone(page):
    check_access(page)
    button(page, "Try the demo").click()
    page.get_by_role("link", name="Review tags").first.click()
    blog = page.url
    page.get_by_role("link", name="Posts", exact=True).click()
    expect(page.locator(".chip.suggested").first).to_be_visible()
    check_access(page)
    page.locator(".post-list a").first.click()
    page.locator("#lsa .accept").nth(0).click()
    page.locator("#lsa .reject").nth(1).click()
    expect(page.locator("#present .rejected")).to_be_visible()
    check_access(page)
    page.goto(f"{blog}review/")
    page.keyboard.press("1")
    expect(page.locator(".offer [aria-pressed=true]").first).to_be_visible()
    check_access(page)
    for link in ("Settings", "Import", "Blogs"):
        page.goto(blog)
        page.get_by_role("link", name=link, exact=True).click()
        page.wait_for_load_state()
        check_access(page)


def test_a_phone_shows_a_suggestion_and_the_next_step_under_one_line_of_menu(queue):
    queue.set_viewport_size({"width": 390, "height": 700})
    expect(queue.locator("#best .offer").first).to_be_in_viewport(ratio=1)
    assert queue.get_by_role("banner").bounding_box()["height"] < 60
    queue.locator("#autotag .offer").last.scroll_into_view_if_needed()
    expect(button(queue, "Next post")).to_be_in_viewport(ratio=1)
    button(queue, "Menu").click()
    queue.get_by_role("link", name="Blogs").click()
    expect(queue.get_by_role("heading", name="Your blogs")).to_be_visible()


def test_a_suggestion_stays_under_the_pointer_as_the_posts_tags_gain_a_line(queue):
    queue.set_viewport_size({"width": 320, "height": 1000})
    height = queue.locator("#present").bounding_box()["height"]
    for accept in queue.locator("#best .accept").all()[:4]:
        top = accept.bounding_box()["y"]
        accept.click()
        assert abs(accept.bounding_box()["y"] - top) < 2
    assert queue.locator("#present").bounding_box()["height"] > height


def test_readers_tags_are_accepted_or_rejected(queue, site, tmp_path):
    lines = [BAKERY[6] | {"reader": ["levain", "toread"]}]
    site.output("import_blog", write_jsonl(tmp_path / "read.jsonl", lines), "--blog", "bakery")
    queue.reload()
    present = queue.locator("#present")
    expect(present.get_by_text("from a reader")).to_have_count(2)
    button(present, "Accept levain").click()
    button(present, "Reject toread").click()
    expect(present.locator(".accepted bdi, .rejected bdi")).to_have_text(["levain", "toread"])
    button(present, "Undo toread").click()
    expect(present.get_by_text("from a reader")).to_have_count(1)
