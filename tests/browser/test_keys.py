"""The queue by keyboard alone."""

import json

from playwright.sync_api import expect

from benchmarks.keystrokes import page_keys, typing_cost
from tests.browser.support import check_access
from tests.support import wait_until

FIRST, SECOND, THIRD = "Reviving an old starter", "Apple tart", "Butter and croissants"


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def numbered(page, where=""):
    return page.locator(f"#best .offer{where} bdi").all_text_contents()


def expect_post(page, title, accepted=()):
    expect(page.locator("#subject h1")).to_have_text(title)
    expect(page.locator("#present .accepted bdi")).to_have_text(list(accepted))


def stored(page, site):
    """Each post's accepted tags, once the outbox is empty."""
    wait_until(lambda: "outbox" not in page.evaluate("Object.keys(localStorage).join()"))
    lines = map(json.loads, site.output("export_corpus").splitlines())
    return {one["title"]: one["accepted"] for one in lines if one["accepted"]}


def test_deciding_moving_and_undoing(queue, site):
    names, confident, address = numbered(queue), numbered(queue, ".confident"), queue.url
    queue.evaluate("window.samePage = true")
    press(queue, "=")
    expect_post(queue, FIRST, confident)
    assert confident
    press(queue, "Backspace", "1", "2", "2", "-", "3", "Control+4", "Enter")
    expect_post(queue, SECOND)
    expect(queue.locator("#subject h1")).to_be_focused()
    expect(queue.locator("#progress")).to_contain_text("1 of 7")
    assert queue.title().startswith(SECOND)
    assert stored(queue, site) == {FIRST: names[:1]}

    queue.go_back()
    expect_post(queue, FIRST, names[:1])
    expect(queue.locator("#present .rejected bdi")).to_have_text([names[2]])
    assert queue.url == address
    queue.go_forward()
    expect_post(queue, SECOND)
    press(queue, "Backspace")
    expect_post(queue, FIRST, names[:1])
    expect(queue.locator("#present .rejected")).to_have_count(0)
    expect(queue.locator("#progress")).to_contain_text("0 of 7")

    press(queue, ".")
    expect_post(queue, SECOND)
    press(queue, "ArrowUp", "Delete")
    expect(queue.get_by_role("button", name="Restore apples")).to_be_focused()
    press(queue, "Space")
    expect(queue.get_by_role("button", name="Remove apples")).to_be_focused()
    press(queue, "ArrowLeft")
    expect_post(queue, FIRST, names[:1])
    for done in range(7):
        expect(queue.locator("#progress")).to_contain_text(f"{done} of 7")
        press(queue, "ArrowRight")
    expect(queue.get_by_role("heading", name="Every post is reviewed")).to_be_focused()
    check_access(queue)
    press(queue, "1", "Backspace")
    expect_post(queue, "Feeding a starter")
    assert queue.evaluate("window.samePage")


def test_reasons_help_other_layouts_and_switching_off(queue):
    names = numbered(queue)
    press(queue, *["ArrowDown"] * (names.index("starter") + 1))
    expect(queue.locator("#why")).to_contain_text("appears in the title")
    expect(queue.locator("#subject mark")).to_have_text(["starter", "starter"])

    queue.dispatch_event("body", "keydown", {"key": "é", "code": "Digit2"})
    queue.dispatch_event("body", "keydown", {"key": "1", "code": "Digit1", "isComposing": True})
    press(queue, "/", "3", "Escape", "?")
    expect_post(queue, FIRST, [names[1]])
    check_access(queue)
    queue.get_by_label("Use these shortcuts").press("Space")
    press(queue, "Escape")
    queue.reload()
    press(queue, "1", "=", "a", "Enter")
    expect(queue.get_by_role("combobox")).to_have_value("")
    expect_post(queue, FIRST, [names[1]])


def test_adding_tags(queue, site):
    queue.keyboard.type("past")
    expect(queue.get_by_role("option", selected=True)).to_have_text("pastry 2 posts")
    check_access(queue)
    queue.keyboard.type("\nPASTRY")
    expect(queue.locator("#typed-note")).to_contain_text("already has")
    queue.keyboard.type("\noven,")
    expect(queue.locator("#twin")).to_contain_text("on 2 posts")
    press(queue, "Tab")
    queue.keyboard.type("Crusts")
    expect(queue.locator("#twin")).to_contain_text("on 1 post")
    press(queue, "Tab")
    queue.keyboard.type("butters")
    expect(queue.locator("#twin")).to_contain_text("butters")
    queue.keyboard.type('\nKyoto, 料理\n"Salt, fat, heat",')
    names = ["pastry", "ovens", "crust", "butters", "Kyoto", "料理", "Salt, fat, heat"]
    expect_post(queue, FIRST, names)
    assert stored(queue, site) == {FIRST: names}


def test_the_next_post_is_fetched_once_the_confident_suggestions_are_decided(queue):
    fetched = []
    queue.on("request", lambda request: "/next/" in request.url and fetched.append(request))
    queue.reload()
    expect(queue.locator("#progress")).to_contain_text("0 of 7")
    with queue.expect_response("**/accept/"):
        queue.locator("#best .offer:not(.confident) [data-verdict]").first.click()
    assert numbered(queue, ".confident") and not fetched
    with queue.expect_response("**/next/*"):
        press(queue, "=")
    press(queue, "Enter")
    expect_post(queue, SECOND)
    assert [one.url for one in fetched].count(fetched[0].url) == 1


def test_keys_typed_while_loading_wait_for_the_blogger(queue, site):
    held = []
    queue.route("**/next/*", lambda route: held.append(route))
    first = numbered(queue)[0]
    press(queue, "1", "Enter", "2", "Enter")
    wait_until(lambda: queue.title() and held)
    queue.unroute("**/next/*")  # This lets the held requests go on.
    expect(queue.locator("#early")).to_contain_text("accept 2, next post")
    expect_post(queue, SECOND)
    second = numbered(queue)[1]
    assert stored(queue, site) == {FIRST: [first]}
    press(queue, "Enter")
    expect_post(queue, THIRD)
    assert stored(queue, site) == {FIRST: [first], SECOND: [second]}


def test_the_benchmarks_keys_give_the_wanted_tags_on_the_real_page(queue, site):
    wanted = {
        FIRST: ["rye", "pastry", "forgotten bakers", "app", "3d"],
        SECOND: ["butter", "sourdough", "roll thin"],
    }
    blank = queue.context.browser.new_page()  # Our pages refuse the benchmark's script.
    for title, tags in wanted.items():
        expect_post(queue, title)
        known = json.loads(queue.evaluate(_COMPLETIONS))
        lists = [[name.lower() for name in numbered(queue, one)] for one in ("", ".confident")]
        press(queue, *page_keys(blank, tags, *lists, known))
    expect_post(queue, THIRD)
    got = {title: sorted(map(str.lower, tags)) for title, tags in stored(queue, site).items()}
    assert got == {title: sorted(tags) for title, tags in wanted.items()}
    # "p", Enter; "p", down, Enter; "kayak", Enter; next.
    assert typing_cost(["pastry", "pies", "kayak"], ["pastry", "pizza", "pies"]) == 2 + 3 + 6 + 1


_COMPLETIONS = (
    "import('/static/js/review/page.js').then(({ page }) => JSON.stringify(page.card.completions))"
)


def test_a_less_likely_tag_is_taken_by_key_or_by_a_click_on_its_name(queue, site):
    offer, name = queue.locator(".runner-up").first, numbered(queue, ".runner-up")[0]
    press(queue, offer.locator("kbd").inner_text())
    expect_post(queue, FIRST, [name])
    offer.locator("bdi").click(force=True)  # The button lies over the name.
    expect_post(queue, FIRST)
    offer.click()
    assert stored(queue, site) == {FIRST: [name]}
