import shutil

from playwright.sync_api import expect

from tests.browser.support import check_access
from tests.support import write_jsonl


def test_an_uploaded_site_is_given_its_folder_written_to_and_restored(site, page, tmp_path):
    file = tmp_path / "crumb" / "_posts" / "2024-01-01-rye.md"
    file.parent.mkdir(parents=True)
    (tmp_path / "crumb" / "_config.yml").write_text("title: Crumb\n")
    file.write_text(before := "---\ntitle: Rye\ntags: [rye]\n---\nDense loaves.\n")
    site.output(
        "import_blog",
        shutil.make_archive(tmp_path / "site", "zip", tmp_path / "crumb"),
        "--blog",
        "crumb",
    )
    accept = {
        "blog": "crumb",
        "id": "_posts/2024-01-01-rye.md",
        "tag": "bread",
        "decision": "accept",
    }
    site.output("decide", write_jsonl(tmp_path / "accepts.jsonl", [accept]))
    page.goto(page.url + "blogs/1/")
    page.get_by_role("link", name="Put the tags into your blog").click()
    page.get_by_role("button", name="Preview the changes").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the patch").click()
    assert "+tags: [rye, bread]" in download.value.path().read_text()
    check_access(page)

    page.get_by_role("link", name="Write to its folder instead").click()
    check_access(page)
    page.get_by_label("The folder’s full path").fill(str(tmp_path / "crumb"))
    page.keyboard.press("Enter")
    page.wait_for_url("**/write/")
    page.get_by_role("button", name="Preview the changes").click()
    page.get_by_role("button", name="Write to 1 post").click()
    expect(page.get_by_role("heading", name="Written and checked: 1 post")).to_be_visible()
    assert "tags: [rye, bread]" in file.read_text()
    check_access(page)
    page.get_by_role("button", name="Undo this write").click()
    expect(page.get_by_role("heading", name="taken back")).to_be_visible()
    expect(page.locator(".chip.accepted")).to_have_count(0)
    assert file.read_text() == before
