from urllib.parse import urljoin
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.browser.support import button, check_access
from tests.samples import BAKERY
from tests.support import wait_until, write_jsonl

SECOND_ACCOUNT = """
from django.contrib.auth.models import User
from tagger_site.accounts import sign_in_link
print(sign_in_link(User.objects.create_user("robin"), {port}))
"""


def test_someone_joins_takes_the_blog_over_downloads_it_and_leaves(page, site, tmp_path):
    site.output("import_blog", write_jsonl(tmp_path / "posts.jsonl", BAKERY), "--blog", "bakery")
    page.goto(urljoin(site.link, "/blogs/1/"))
    page.get_by_role("link", name="Members").click()
    button(page, "Make a link").click()
    link, members = page.locator("#link").inner_text(), urljoin(site.link, "/blogs/1/members/")
    check_access(page)

    guest = page.context.browser.new_page(viewport=page.viewport_size)
    script = SECOND_ACCOUNT.format(port=page.evaluate("location.port"))
    guest.goto(site.output("shell", "--no-imports", "-c", script).strip())
    guest.goto(link)
    check_access(guest)
    button(guest, "Join").click()
    expect(guest.get_by_text("You are now a member")).to_be_visible()
    expect(guest.get_by_role("link", name="Settings")).to_have_count(0)

    page.goto(members)
    button(page, "Hand over to robin").click()
    expect(page.get_by_text("has been offered the blog")).to_be_visible()
    guest.goto(members)
    check_access(guest)
    button(guest, "Become the owner").click()
    expect(guest.get_by_text("The blog is now yours")).to_be_visible()

    guest.goto(urljoin(site.link, "/account/data/"))
    expect(guest.get_by_text("7 of 50,000 posts")).to_be_visible()
    expect(guest.get_by_text("Others work on bakery")).to_be_visible()
    with guest.expect_download() as download:
        guest.get_by_role("link", name="Download").click()
    assert len(ZipFile(download.value.path()).read("posts.jsonl").splitlines()) == 7

    page.goto(members)
    button(page, "Leave this blog").click()
    expect(page.get_by_text("You have left bakery")).to_be_visible()
    guest.reload()
    guest.get_by_label("Type your name").fill("robin")
    check_access(guest)
    button(guest, "Delete my account").click()
    expect(guest.get_by_text("Your account is closed")).to_be_visible()
    wait_until(lambda: not site.output("export_corpus"))
