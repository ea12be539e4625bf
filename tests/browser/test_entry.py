from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.browser.support import button, check_access
from tests.entry.smtp import link_in, mail_server
from tests.entry.support import NEW_PASSWORD, PASSWORD
from tests.support import wait_until


@pytest.fixture
def inbox():
    with mail_server() as inbox:
        yield inbox


@pytest.fixture
def variables(inbox):
    return {"EMAIL_URL": f"smtp://127.0.0.1:{inbox.port}"}


def submit(page, name, fields):
    form = page.locator("form", has=button(page, name))
    for label, text in fields.items():
        form.get_by_label(label, exact=True).fill(text)
    check_access(page)
    with page.expect_navigation():
        button(form, name).click()


def twice(label, password):
    return {label: password, f"{label} again": password}


def test_someone_is_invited_gives_an_address_and_resets_their_password(page, site, inbox):
    page.get_by_role("link", name="Account", exact=True).click()
    submit(page, "Set password", twice("New password", PASSWORD))
    expect(page.get_by_text("Your new password is set")).to_be_visible()
    page.goto(urljoin(site.link, "/admin/entry/invitation/"))
    page.get_by_role("link", name="Add invitation").last.click()
    button(page, "Invite").click()

    guest = page.context.browser.new_page(viewport=page.viewport_size)
    guest.goto(page.locator("#invitation").inner_text())
    submit(guest, "Make account", {"Username": "Owner"} | twice("Password", PASSWORD))
    expect(guest.get_by_role("alert")).to_contain_text("not available")
    submit(guest, "Make account", {"Username": "Bo"} | twice("Password", PASSWORD))
    guest.get_by_role("link", name="Account", exact=True).click()
    fields = {"New email address": "bo@example.org", "Present password": PASSWORD}
    submit(guest, "Save address", fields)
    guest.goto(link_in(wait_until(lambda: inbox).pop()))
    submit(guest, "Use this address", {})

    button(guest, "Sign out").click()
    submit(guest, "Sign in", {"Username": "bo", "Password": "forgotten"})
    guest.get_by_role("link", name="Forgot your password?").click()
    submit(guest, "Send the link", {"Email address": "bo@example.org"})
    guest.goto(link_in(wait_until(lambda: inbox).pop()))
    submit(guest, "Set password", twice("New password", NEW_PASSWORD))
    button(guest, "Sign out").click()
    submit(guest, "Sign in", {"Username": "BO", "Password": NEW_PASSWORD})
    expect(guest.get_by_text("Try the demo")).to_be_visible()


def test_error_pages_keep_the_policy_and_injected_code_does_not_run(page, site, errors):
    for path in ("/nowhere/", "/admin/nowhere/", "/sign-up/", "/admin/password_change/"):
        page.goto(urljoin(site.link, path))
    page.goto(urljoin(site.link, "/account/"))
    page.context.clear_cookies(name="tagwright_csrf")
    submit(page, "Save address", {})
    expect(page.get_by_role("heading")).to_have_text("That form was out of date")
    check_access(page)
    assert not errors

    with page.context.expect_event("weberror"):
        page.evaluate("""document.body.append(
          Object.assign(document.createElement("script"), {text: "window.ran = true"}))""")
    assert page.evaluate("window.ran") is None
    assert "script-src-elem refused inline" in errors.pop()
