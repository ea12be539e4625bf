import json

import pytest
import yaml
from playwright.sync_api import expect

from tests.browser.support import check_access
from tests.samples import BAKERY
from tests.support import write_jsonl

BREAD, PASTRY = BAKERY[6]["text"], BAKERY[4]["text"]


@pytest.fixture
def overview(site, page, tmp_path):
    site.output("import_blog", write_jsonl(tmp_path / "bakery.jsonl", BAKERY))
    page.goto(page.url)
    page.get_by_role("link", name="bakery").click()


@pytest.fixture
def box(page, overview):
    page.get_by_role("link", name="Draft", exact=True).click()
    return page.get_by_label("Text", exact=True)


def offer(page, name):
    return page.locator(f'#offers button[value="{name}"]')


def test_the_overview_leads_to_the_untagged_post(page, overview):
    expect(page.get_by_role("row", name="Sourdough 2")).to_be_visible()
    check_access(page)
    page.get_by_role("link", name="Tag the untagged post").click()
    expect(page.get_by_role("heading", name="Reviving an old starter")).to_be_visible()


def test_write_choose_copy_and_save(page, site, box):
    addresses = []
    page.on("request", lambda request: addresses.append(request.url))
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    box.fill(f"Lately: {BREAD}")
    offer(page, "Sourdough").dblclick()
    page.get_by_label("Add a tag of your own").fill('no, 1.10, a: "b" 🍞, gone')
    page.keyboard.press("Enter")
    page.get_by_label("Remove gone").click()
    box.fill(f"Lately: {PASTRY}")
    page.get_by_role("button", name="Copy YAML").click()
    expect(page.locator("#copied")).to_contain_text("Copied")
    tags = ["Sourdough", "no", "1.10", 'a: "b" 🍞']
    assert yaml.safe_load(page.evaluate("navigator.clipboard.readText()").strip("-")) == {
        "tags": tags
    }
    check_access(page)
    assert "Lately" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert "Lately" not in site.output("export_corpus") + "".join(addresses)

    page.route("**/save/", lambda route: route.abort(), times=1)
    page.get_by_role("button", name="Save as a draft").click()
    expect(page.get_by_role("alert")).to_contain_text("Your text is still here")
    page.get_by_role("button", name="Save as a draft").dblclick()
    expect(page.get_by_text("Saved as a private draft")).to_be_visible()
    [saved] = map(json.loads, site.output("export_corpus").splitlines()[len(BAKERY) :])
    assert (saved["draft"], saved["accepted"]) == (True, tags)


def test_a_draft_revised_in_the_middle_replaces_the_saved_one(page, site, box):
    address, revised = page.url, BREAD.replace("needs", "wants")
    box.fill(BREAD)
    page.get_by_role("button", name="Save as a draft").click()
    expect(page.get_by_text("Saved as a private draft")).to_be_visible()
    page.goto(address)
    box.fill(revised)
    page.get_by_role("button", name="Save as a draft").click()
    expect(page.get_by_role("button", name="Keep both")).to_be_focused()
    check_access(page)
    page.get_by_role("button", name="Replace it").click()
    expect(page.get_by_text("Saved as a private draft")).to_be_visible()
    [saved] = map(json.loads, site.output("export_corpus").splitlines()[len(BAKERY) :])
    assert saved["text"] == revised


def test_a_late_answer_is_dropped_and_nothing_moves_under_the_pointer(page, box):
    page.mouse.move(0, 0)
    delayed = []
    page.route("**/suggest/", lambda route: delayed.append(route), times=1)
    with page.expect_request("**/suggest/"):
        box.fill(PASTRY)
    box.fill(BREAD)
    expect(offer(page, "Sourdough")).to_be_visible()
    delayed[0].continue_()
    page.wait_for_timeout(500)
    expect(offer(page, "pastry")).to_have_count(0)

    offer(page, "Sourdough").hover()
    place = offer(page, "Sourdough").bounding_box()
    box.fill(PASTRY)
    expect(offer(page, "pastry")).to_be_visible()
    assert offer(page, "Sourdough").bounding_box() == place
    page.mouse.move(0, 0)
    expect(offer(page, "Sourdough")).to_have_count(0)
