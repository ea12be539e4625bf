from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.browser.support import button, check_access
from tests.samples import BAKERY, post
from tests.support import wait_until, write_jsonl

NEW_READER = (
    "from django.contrib.auth.models import User; User.objects.create_user('ann', password='rye')"
)


def link(scope, name):
    return scope.get_by_role("link", name=name, exact=True)


def test_a_listed_blog_is_found_and_tagged_and_its_owner_accepts_the_tag(page, site, tmp_path):
    posts = [*BAKERY, post("8", "An oven timer", "Code for a timer. " * 30, ["C++", "..", "ovens"])]
    site.output("import_blog", write_jsonl(tmp_path / "posts.jsonl", posts), "--blog", "bakery")
    site.output("shell", "-c", NEW_READER)
    page.goto(urljoin(site.link, "/blogs/1/settings/"))
    page.get_by_label("List this blog in Discover").check()
    button(page.locator("form", has_text="Privacy"), "Save").click()
    expect(link(page, "See it as others do")).to_be_visible()
    check_access(page)

    reader = page.context.browser.new_page(viewport=page.viewport_size)
    reader.goto(urljoin(site.link, "/"))
    link(reader, "Discover").click()
    check_access(reader)
    reader.get_by_role("searchbox").press_sequentially("ovesn")
    reader.locator("#completions").get_by_role("link", name="ovens").click()
    expect(reader.locator(".results h3")).to_have_count(3)
    check_access(reader)
    link(reader, "Narrow down with ..").click()
    reader.get_by_role("searchbox").fill("c++")
    reader.keyboard.press("Enter")
    expect(reader.get_by_role("heading", level=1)).to_have_text("ovens + .. + C++")
    link(reader, "An oven timer").click()

    link(reader.get_by_role("main"), "Sign in").click()
    reader.get_by_label("Username").fill("ann")
    reader.get_by_label("Password").fill("rye")
    reader.keyboard.press("Enter")
    reader.get_by_label("Your tags").fill("gadgets, oops")
    button(reader, "Add").click()
    expect(link(reader, "oops 1 reader")).to_be_visible()
    check_access(reader)
    button(reader, "Take back oops").click()
    expect(reader.get_by_role("status")).to_contain_text("took back")
    expect(link(reader, "oops 1 reader")).to_have_count(0)
    link(reader, "bakery").click()
    check_access(reader)

    link(page, "Overview").click()
    link(page.locator(".notice", has_text="Readers have"), "1 post").click()
    check_access(page)
    link(page, "An oven timer").click()
    page.locator(".chip", has_text="from a reader").get_by_role("button", name="Accept").click()
    wait_until(lambda: "chip accepted" in reader.request.get(reader.url).text())
    reader.reload()
    expect(link(reader.locator(".results"), "gadgets accepted")).to_be_visible()
