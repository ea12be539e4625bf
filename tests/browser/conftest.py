from urllib.parse import urljoin

import pytest
from playwright.sync_api import Browser, expect, sync_playwright

from benchmarks.installation import Installation
from tests.samples import BAKERY
from tests.support import program, write_jsonl

expect.set_options(timeout=30_000)

REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) => {
  throw new Error(`${event.effectiveDirective} refused ${event.blockedURI} in ${location}`);
})"""


@pytest.fixture
def variables():
    return {}


@pytest.fixture
def site(tmp_path, variables):
    """A fresh installation under `start`, with its real server and worker."""
    site = Installation(tmp_path / "data", **variables)
    site.server, site.link = site.start()
    with site.server:
        yield site
        site.server.terminate()


@pytest.fixture
def errors(monkeypatch):
    """Script errors and policy violations in every tab. Any that are left fail the test."""
    found, new_page = [], Browser.new_page

    def watched_page(browser, **options):
        page = new_page(browser, **options)
        page.context.add_init_script(REPORT_VIOLATIONS)
        page.context.on("weberror", lambda event: found.append(event.error.message))
        return page

    monkeypatch.setattr(Browser, "new_page", watched_page)
    yield found
    assert not found


@pytest.fixture
def page(site, errors):
    """A signed-in tab."""
    chromium = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 1400, "height": 900})
        page.goto(site.link)
        yield page
        browser.close()


@pytest.fixture
def queue(page, site, tmp_path):
    """The tab, at the untagged post of a fitted blog, from which the queue goes on by date."""
    site.output("import_blog", write_jsonl(tmp_path / "posts.jsonl", BAKERY), "--blog", "bakery")
    site.output("fit")
    page.goto(urljoin(site.link, "/blogs/1/queue/?tab=all"))
    expect(page.locator("#progress")).to_contain_text("0 of 7")
    return page
