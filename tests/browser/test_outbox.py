"""Dropped connections, second tabs and other accounts."""

from urllib.parse import urlencode, urljoin, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.support import button
from tests.browser.test_keys import FIRST, expect_post, numbered, press, stored


def actions(site):
    rows = site.rows("SELECT action FROM suggestions_decision ORDER BY id")
    return [action for (action,) in rows]


def test_a_lost_answer_is_visible_survives_a_reload_and_is_recorded_once(queue, site):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    names = numbered(queue)
    queue.on("dialog", lambda dialog: dialog.accept())
    queue.route("**/accept/", lose_the_answer)
    press(queue, "1", "1", "2")
    expect_post(queue, FIRST, [names[1]])
    expect(queue.locator("#problem")).to_contain_text("Not saved yet")
    queue.reload()
    expect_post(queue, FIRST, [names[1]])
    queue.unroute("**/accept/")
    expect(queue.locator("#problem")).to_be_empty()
    assert stored(queue, site) == {FIRST: [names[1]]}
    assert actions(site) == ["accepted", "undone", "accepted"]


def test_two_tabs_keep_the_order_of_their_decisions(queue, site):
    name = numbered(queue)[0]
    with queue.expect_popup() as opened:
        queue.evaluate("window.open(location.href)")
    other = opened.value
    expect(other.locator("#progress")).to_contain_text("0 of 7")
    queue.context.set_offline(True)
    press(queue, "1")
    expect_post(other, FIRST, [name])
    press(other, "-", "1")
    queue.context.set_offline(False)
    expect_post(queue, FIRST)
    assert stored(queue, site) == {}
    assert actions(site) == ["accepted", "rejected"]


def test_unsent_decisions_wait_for_their_own_account(queue, site):
    def sign_in(*username):
        queue.goto(site.output("sign_in_link", "--port", port, *username).strip())

    port, name, address = urlsplit(site.link).port, numbered(queue)[0], queue.url
    queue.on("dialog", lambda dialog: dialog.accept())
    queue.context.clear_cookies(name="tagwright_session")
    press(queue, "1")
    expect(queue.locator("#problem")).to_contain_text("Sign in again")

    site.output("shell", "-c", "User.objects.create_user('second')")
    sign_in("second")
    queue.get_by_role("button", name="Try the demo").click()
    queue.get_by_role("link", name="Review tags").first.click()
    queue.get_by_role("link", name="Review posts").first.click()
    expect(queue.locator("#progress")).to_contain_text("0 of")
    expect(queue.locator("#problem")).to_be_empty()
    assert actions(site) == []

    sign_in()
    queue.goto(address)
    assert stored(queue, site) == {FIRST: [name]}


@pytest.mark.parametrize("landing", ["/", "/blogs/1/"])
def test_unsent_decisions_are_sent_from_where_the_next_visit_begins(queue, site, landing):
    name = numbered(queue)[0]
    queue.on("dialog", lambda dialog: dialog.accept())
    queue.route("**/accept/", lambda route: route.abort())
    press(queue, "1")
    expect(queue.locator("#problem")).to_contain_text("Not saved yet")
    queue.goto(urljoin(site.link, landing))
    expect(queue.locator("#problem")).to_contain_text("Not saved yet")
    queue.unroute("**/accept/")
    assert stored(queue, site) == {FIRST: [name]}


def test_a_suggestion_renamed_in_another_tab_still_toggles(queue, site):
    with queue.expect_popup() as opened:
        query = urlencode({"tag": numbered(queue)[0]})
        queue.evaluate("address => window.open(address)", f"/blogs/1/tidy/tag/?{query}")
    other = opened.value
    other.get_by_label("Rename it").fill("Leaven")
    button(other, "Preview").click()
    button(other, "Rename").click()
    expect(other.get_by_role("status").first).to_contain_text("Renamed")
    press(queue, "1")
    expect_post(queue, FIRST, ["Leaven"])
    expect(queue.locator("#best .accept").first).to_have_attribute("aria-pressed", "true")
    press(queue, "1")
    expect_post(queue, FIRST)
    assert stored(queue, site) == {}
