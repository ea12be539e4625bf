import json
import re

from playwright.sync_api import expect

from tests.browser.support import check_access
from tests.samples import BAKERY, post
from tests.support import write_jsonl

LOAVES = [
    post(f"loaf{n}", f"Sourdough loaf {n}", BAKERY[n % 2]["text"], date="2024-04-01")
    for n in range(70)
]


def open_section(page, site, tmp_path, loaves, section):
    site.output("import_blog", write_jsonl(tmp_path / "bakery.jsonl", BAKERY + loaves))
    page.goto(site.link.split("/sign-in")[0].split("?")[0])
    page.get_by_role("link", name="bakery").first.click()
    page.get_by_role("link", name=section, exact=True).click()


def accepted(site):
    lines = map(json.loads, site.output("export_corpus").splitlines())
    return {(line["title"], name) for line in lines for name in line["accepted"]}


def test_by_tag_with_ranges_and_keys(page, site, tmp_path):
    open_section(page, site, tmp_path, LOAVES[:6], "By tag")
    expect(page.locator(".leads")).to_contain_text("Sourdough")
    check_access(page)
    page.get_by_label("Tag to look for").fill("sourdoughs")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Use “Sourdough” instead").click()
    rows, count = page.locator(".ticks > li"), page.locator("[data-count]")
    expect(rows.first.get_by_role("checkbox")).to_be_focused()
    check_access(page)
    titles = rows.locator("label").all_inner_texts()

    page.get_by_label("Likely", exact=True).get_by_role("checkbox").first.uncheck()
    expect(page.get_by_role("button", name="Reject ticked")).to_be_disabled()
    rows.nth(0).locator("label").click()
    rows.nth(2).locator("label").click(modifiers=["Shift"])
    expect(count).to_have_text("3")
    for key in ("Shift+ArrowDown", "ArrowUp", "Space"):
        page.keyboard.press(key)
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Added “Sourdough” to 3 posts")
    assert accepted(site) == {(titles[at], "Sourdough") for at in (0, 1, 3)}
    expect(page.get_by_role("checkbox", name=titles[2])).not_to_be_checked()

    for box in rows.get_by_role("checkbox").all():  # The search may have found more.
        box.uncheck()
    page.get_by_role("checkbox", name=titles[2]).check()
    page.get_by_role("button", name="Reject ticked").dblclick()
    expect(page.get_by_role("status")).to_contain_text("Rejected “Sourdough” for 1 post")
    expect(page.get_by_role("checkbox", name=titles[2])).to_have_count(0)
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("checkbox", name=titles[2])).to_have_count(1)


def test_bulk_with_a_tag_and_a_post_left_out_and_an_undo(page, site, tmp_path):
    open_section(page, site, tmp_path, LOAVES, "In bulk")
    page.get_by_label("30% or more").check()
    with page.expect_response(re.compile("untagged=on")):
        page.get_by_label("Only posts that have no tags").check()
    expect(page.get_by_label("30% or more")).to_be_checked()
    check_access(page)
    page.get_by_role("button", name="Preview").click()

    wholes = page.locator("[data-all]")
    expect(page.get_by_role("button", name="Accept")).to_be_enabled()
    wholes.first.uncheck()
    wholes.last.click(modifiers=["Shift"])
    expect(page.locator("[data-count]")).to_have_text("0")
    page.get_by_label("Add Sourdough", exact=True).check()
    page.keyboard.press("ArrowRight")
    rows = page.locator(".ticks label")
    expect(rows.first).to_be_visible()
    for key in ("ArrowDown", "Space", "Enter"):
        page.keyboard.press(key)
    check_access(page)
    _, *titles = rows.all_inner_texts()
    page.get_by_role("button", name=f"Accept {len(titles)} ticked").click()
    expect(page.get_by_role("status").first).to_contain_text("in bulk")
    assert accepted(site) == {(title, "Sourdough") for title in titles}
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    assert not accepted(site)


def test_a_slow_change_shows_that_it_is_working_and_is_sent_once(page, site, tmp_path):
    open_section(page, site, tmp_path, LOAVES[:6], "By tag")
    page.locator(".leads a").first.click()
    expect(page.get_by_role("button", name="Accept")).to_be_enabled()
    # Playwright cannot look into a page that is being left, so the page reports on itself.
    seen = page.evaluate("""() => {
        const form = document.querySelector("#matches"), sent = [];
        addEventListener("submit", (event) => sent.push(!event.defaultPrevented));
        form.requestSubmit();
        form.requestSubmit();
        return [sent, document.querySelector(".sending").textContent];
    }""")
    assert seen == [[True, False], "Working…"]
    expect(page.get_by_role("status").first).to_contain_text("Added")
