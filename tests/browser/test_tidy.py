import pytest
from playwright.sync_api import expect

from tests.browser.support import button, check_access
from tests.samples import post
from tests.support import write_jsonl

TAGS = ["apples", "apples", "apple", "pears", "pear", "plums", "plum", "figs", "fig", "שלום"]


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


@pytest.fixture
def tidy(site, page, tmp_path):
    posts = [post(str(n), f"Post {n}", f"Fruit {n}", [tag]) for n, tag in enumerate(TAGS)]
    site.output("import_blog", write_jsonl(tmp_path / "posts.jsonl", posts), "--blog", "orchard")
    page.goto(page.url + "blogs/1/tidy/")
    return page


def test_proposals_are_answered_in_place_or_ticked(tidy):
    page, rows = tidy, tidy.locator(".proposal")
    rows.first.get_by_role("radio", name="apple 1 post").check()
    button(rows.first, "Merge").dblclick()
    expect(rows.first).to_contain_text("Merged “apples” into “apple”.")
    expect(button(rows.nth(1), "Merge")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(rows.nth(1)).to_contain_text("Kept apart")
    check_access(page)
    button(rows.first, "Undo").click()
    expect(button(rows.first, "Merge")).to_be_focused()

    page.context.set_offline(True)
    page.keyboard.press("Enter")
    expect(rows.first.get_by_role("alert")).to_contain_text("Not saved")
    page.context.set_offline(False)

    page.get_by_label("Tick all").check()
    button(page, "Merge the ticked…").click()
    expect(page.get_by_role("heading", name="Make 3 merges?")).to_be_visible()
    check_access(page)
    button(page, "Merge").dblclick()
    expect(page.locator(".notice")).to_contain_text("Made 3 merges.")
    expect(rows).to_have_count(0)
    button(page, "Undo").click()
    expect(rows).to_have_count(3)

    page.context.clear_cookies(name="tagwright_session")
    button(rows.first, "Merge").click()
    expect(rows.first.get_by_role("alert")).to_contain_text("Not saved")


def test_tags_are_merged_banned_and_removed_then_restored_from_history(tidy):
    page = tidy
    follow(page, "Used once")
    page.get_by_label("Tick fig", exact=True).check()
    page.get_by_label("Tick pear", exact=True).click(modifiers=["Shift"])
    expect(page.locator(".tick-count")).to_have_text("3 ticked")
    check_access(page)
    button(page, "Merge…").click()
    check_access(page)
    page.get_by_label("Type another of your tags").fill("APPLES")
    page.keyboard.press("Enter")
    expect(page.get_by_text("so this is a merge")).to_be_visible()
    check_access(page)
    button(page, "Merge").click()
    expect(page.locator(".notice")).to_contain_text("into “apples”")

    follow(page, "All tags")
    follow(page, "apples")
    for opening, confirming in ("Never suggest this…", "Never suggest"), ("Remove from", "Remove"):
        page.get_by_role("button", name=opening).click()
        button(page, confirming).click()
        expect(button(page, "Suggest it again")).to_be_visible()
    expect(page.get_by_text("No post has this tag.")).to_be_visible()
    check_access(page)

    follow(page, "History")
    expect(page.locator(".entry")).to_have_count(3)
    check_access(page)
    follow(page, "See the posts")
    button(page, "Undo").first.click()
    expect(page.locator(".entry .badge")).to_have_text(["Undone"])
    check_access(page)
    button(page, "Undo all").click()
    expect(page.locator(".entry .badge")).to_have_text(["Undone"] * 5)
