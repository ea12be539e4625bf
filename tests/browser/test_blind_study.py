import csv
import json
from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.browser.support import button, check_access
from tests.samples import BAKERY
from tests.support import write_jsonl


def counts(page, method):
    """Of the take rate and the acceptance rate."""
    row = page.locator("#overall tr", has=page.get_by_role("rowheader", name=method, exact=True))
    return row.locator(".counts")


def test_a_blind_study_from_start_to_export(page, site, tmp_path):
    site.output("import_blog", write_jsonl(tmp_path / "posts.jsonl", BAKERY), "--blog", "bakery")
    site.output("fit")
    page.get_by_role("link", name="Research").click()
    expect(page.get_by_text("There are no such reviews yet")).to_be_visible()
    page.get_by_role("link", name="Blind study", exact=True).click()
    page.get_by_label("Only these blogs").fill("no such blog")
    button(page, "Start the study").click()
    expect(page.get_by_role("alert")).to_contain_text("“no such blog” is not")
    check_access(page)
    page.get_by_label("Only these blogs").fill("bakery")
    button(page, "Start the study").click()
    expect(page.get_by_role("heading", name="Study 1 is running")).to_be_visible()

    page.goto(urljoin(site.link, "/blogs/1/queue/?tab=all"))
    review = page.url
    expect(page.locator(".column")).to_contain_text(["A blind study is running"])
    names = page.locator(".offer bdi").all_inner_texts()
    page.reload()
    expect(page.locator(".offer bdi")).to_have_text(names)
    check_access(page)
    page.keyboard.press("=")
    expect(page.locator("#said")).to_contain_text("no suggestion is marked as confident")
    page.keyboard.type(f"{names.index('Sourdough') + 1}-{names.index('rye') + 1}")
    expect(button(page, "Reject rye")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("ArrowDown")
    page.locator(".offer", has_text="Sourdough").hover()
    expect(page.locator("#subject mark")).to_have_text(["sourdough"])
    button(page, "Next post").click()
    expect(page.locator("#progress")).to_contain_text("1 of 7")

    page.get_by_role("link", name="Research").click()
    expect(page.get_by_role("link", name="Posts, blind")).to_have_attribute("aria-current", "page")
    expect(counts(page, "AutoTag")).to_have_text(["1 of 3", "1 of 2"])
    check_access(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [(row["tag_name"], row["study"], int(row["position"])) for row in rows] == [
        (name.lower(), "1", names.index(name) + 1) for name in ("Sourdough", "rye")
    ]

    page.get_by_role("link", name="Blind study", exact=True).click()
    button(page, "Stop the study").click()
    expect(button(page, "Start the study")).to_be_visible()
    page.goto(review)
    expect(page.locator("#best")).to_be_visible()


def test_lists_below_the_edge_of_a_phone_do_not_count(queue, site):
    page = queue
    page.set_viewport_size({"width": 360, "height": 640})
    page.reload()
    button(page.locator("#best"), "Accept Sourdough").click()
    expect(page.locator("#autotag .offer").first).not_to_be_in_viewport()
    button(page, "Next post").click()
    expect(page.locator("#progress")).to_contain_text("1 of 7")
    row = json.loads(site.output("export_decisions"))
    assert row["rank_autotag"] and row["counted_best"] and not row["counted_autotag"]


def test_what_is_scrolled_to_after_the_last_decision_on_a_blog_counts(queue, site):
    page = queue
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(urljoin(site.link, "/blogs/1/review/"))
    page.locator("#best button.accept").first.click()
    unseen = page.locator("#autotag .offer").first
    expect(unseen).not_to_be_in_viewport()
    unseen.scroll_into_view_if_needed()
    expect(unseen).to_be_in_viewport()
    button(page, "Menu").click()
    page.get_by_role("link", name="Research").click()
    page.wait_for_url("**/research/")
    page.goto(urljoin(site.link, "/blogs/1/posts/"))  # It sends what is left in the outbox.
    button(page, "Menu").click()
    page.get_by_role("link", name="Research").click()
    expect(counts(page, "AutoTag").first).to_contain_text(" of ")
