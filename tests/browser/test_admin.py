"""An operator's work, through the real server and worker."""

from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.browser.support import button
from tests.samples import BAKERY
from tests.support import wait_until, write_jsonl


def visit(page, path):
    page.goto(urljoin(page.url, f"/admin/{path}"))


def row(page, name):
    return page.locator("#result_list tr").filter(
        has=page.get_by_role("link", name=name, exact=True)
    )


def run(page, action, *names):
    for name in names:
        row(page, name).get_by_role("checkbox").check()
    page.get_by_label("Action:").select_option(label=action)
    button(page, "Go").click()


def told(page, words):
    expect(page.locator(".messagelist")).to_contain_text(words)


def fits_a_phone(page):
    page.wait_for_load_state()
    desktop = page.viewport_size
    page.set_viewport_size({"width": 360, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.set_viewport_size(desktop)


def await_model(page, number):
    def listed():
        visit(page, "suggestions/modelversion/")
        return row(page, f"Model {number}").count()

    wait_until(listed, 120)


def import_bakery(page, tmp_path):
    visit(page, "corpus/blog/")
    page.get_by_role("link", name="Import a blog").click()
    fits_a_phone(page)
    page.get_by_label("Owner").fill("owner")
    page.get_by_label("File").set_input_files(write_jsonl(tmp_path / "posts.jsonl", BAKERY))
    page.get_by_label("Name", exact=True).fill("bakery")
    button(page, "Import").click()
    page.wait_for_url("**/import/*/")
    await_model(page, 1)


def test_blogs_tags_and_spam(page, site, tmp_path):
    import_bakery(page, tmp_path)
    visit(page, "corpus/tag/")
    run(page, "Merge", "starter", "sourdough")
    fits_a_phone(page)
    page.get_by_label("Merge into").fill("Sourdough")
    button(page, "Merge").click()
    expect(row(page, "starter")).to_contain_text("sourdough")
    page.get_by_role("link", name="starter", exact=True).click()
    button(page, "Undo merge").click()
    told(page, "1 tag no longer merged")
    run(page, "Ban", "ovens")
    expect(page.get_by_role("row", name="Taggings 2")).to_be_visible()
    button(page, "Ban").click()
    page.get_by_role("link", name="Ban names").click()
    page.get_by_label("Names").fill("Casino")
    button(page, "Ban").click()
    run(page, "Unban", "casino", "ovens")
    told(page, "2 tags unbanned")

    spam = "Tagging.objects.filter(name='pastry').update(source='reader', user=User.objects.get())"
    site.output("shell", "-c", spam)
    visit(page, "auth/user/")
    run(page, "Remove taggings as spam", "owner")
    page.get_by_label("Exclude their blogs").check()
    button(page, "Remove taggings").click()
    told(page, "2 taggings withdrawn")

    visit(page, "corpus/blog/")
    run(page, "Include again", "bakery")
    told(page, "1 blog included again")
    run(page, "Exclude", "bakery")
    button(page, "Exclude").click()
    told(page, "1 blog excluded")
    run(page, "Refresh", "bakery")
    told(page, "Not refreshed")
    run(page, "Delete selected blogs", "bakery")
    expect(page.get_by_text("Posts: 7")).to_be_visible()
    button(page, "Yes, I’m sure").click()
    told(page, "deleted 1 blog")


def test_parameters_versions_jobs_and_statistics(page, site, tmp_path):
    import_bakery(page, tmp_path)
    visit(page, "")
    page.get_by_role("link", name="Corpus statistics").click()
    expect(page.get_by_role("row", name="Used once 5")).to_be_visible()
    fits_a_phone(page)

    visit(page, "suggestions/parameters/")
    page.get_by_role("link", name="LSA for posts").click()
    page.get_by_label("Directions (E)").fill("400")
    button(page, "Save").click()
    expect(page.get_by_role("alert")).to_contain_text("text rank = 300")
    page.get_by_label("Directions (E)").fill("20")
    button(page, "Save").click()
    expect(page.locator("#result_list")).to_contain_text("300 → 20")
    fits_a_phone(page)

    await_model(page, 2)
    run(page, "Compare", "Model 1", "Model 2")
    expect(page.get_by_role("row", name="LSA for posts: Directions (E) 300 20")).to_be_visible()
    fits_a_phone(page)
    button(page, "Roll back to Model 1").click()
    button(page, "Roll back").click()
    told(page, "Model 1 now serves")
    button(page, "Refit now").click()
    told(page, "is queued")
    await_model(page, 3)

    waiting = "Job.objects.filter(pk=1).update(state='queued', run_after='2999-01-01T00:00Z')"
    site.output("shell", "-c", waiting)
    visit(page, "jobs/job/")
    run(page, "Cancel selected jobs", "Import 1")
    expect(row(page, "Import 1")).to_contain_text("Cancelled")
    run(page, "Retry selected jobs", "Import 1")
    told(page, "Queued 1 job again")
