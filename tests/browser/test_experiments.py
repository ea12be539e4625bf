from playwright.sync_api import expect

from tests.browser.support import button, check_access
from tests.experiments.support import network, readers_lines
from tests.support import write_jsonl


def test_the_experiments_are_run_and_a_setting_is_adopted(page, site, tmp_path):
    site.output("import_blog", write_jsonl(tmp_path / "posts.jsonl", network(posts=4)))
    page.get_by_role("link", name="Research", exact=True).click()
    page.get_by_role("link", name="Experiments", exact=True).click()
    readers = write_jsonl(tmp_path / "readers.jsonl", readers_lines())
    page.get_by_label("Readers' tags from a file").set_input_files(readers)
    button(page, "Run the experiments").click()
    expect(page.get_by_role("progressbar", name="Experiments")).to_be_visible()

    table = page.get_by_role("region", name="SocialTagger's table")
    expect(table).to_contain_text("As published, on other data", timeout=90_000)
    page.get_by_text("Figures", exact=True).nth(1).click()
    check_access(page)

    offer = page.locator(".offer").first
    best = offer.locator("dd").first.inner_text()
    offer.get_by_role("button", name="Adopt this setting").click()
    expect(page.get_by_role("status")).to_contain_text(f"SocialTagger now uses {best}.")
    expect(offer).to_contain_text("This setting is in force.")
