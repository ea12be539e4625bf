from dataclasses import replace

import pytest

from corpus.importers import open_source
from corpus.publishers.contract import ChangedError, PostError
from corpus.publishers.platforms import ghost as platform
from tests.publishing import ODD_NAMES, connected, live, retag, targets

BODY = (
    '<h2>Crumb</h2><p>R&amp;D 🍞 <a href="/rye/">rye</a></p><!--kg-card-begin: html-->'
    '<iframe src="/x"></iframe><script>a<b</script><code><a href="/x">x</a></code><b >open'
    "<!--kg-card-end: html-->"
)
MOBILEDOC = (
    '{"version":"0.3.1","atoms":[],"cards":[],"markups":[],"sections":[[1,"p",[[0,[],0,"Old"]]]]}'
)
ROUTES = "collections:\n  /:\n    permalink: {}\n    template: index\n"


@pytest.fixture
def site(ghost):
    return connected(platform, ghost.credentials())


def post(title, **fields):
    return {"title": title, "html": BODY, "tags": ["Rye"]} | fields


def every_kind(ghost):
    *ids, stale, old, sent = ghost.publish(
        post("Salt & <time>", published_at="2020-01-01T10:00:00.000Z", custom_excerpt="Short"),
        post("Paid", visibility="paid", meta_title="For members"),
        post("Scheduled", status="scheduled", published_at="2099-01-01T00:00:00.000Z"),
        post("Draft", status="draft"),
        *(post(title) for title in ("Rendered long ago", "Old editor", "Sent")),
    )
    ghost.overwrite(stale, html="<p class=old>As an earlier Ghost rendered it</p>")
    ghost.overwrite(old, lexical=None, mobiledoc=MOBILEDOC, html="<p>Old</p>")
    ghost.overwrite(sent, newsletter_id=ghost.sql("SELECT id FROM newsletters")[0]["id"])
    return [*ids, stale, old, sent]


def test_writing_and_writing_back_change_nothing_but_tags(ghost, site):
    ids = every_kind(ghost)

    def rows():
        posts = [row | {"updated_at": None} for row in ghost.rows().values()]
        return posts, ghost.sql("SELECT * FROM posts_meta"), ghost.sql("SELECT * FROM emails")

    before, known = rows(), list(targets(site.source()).values())
    earlier = [retag(site, target, ["Rye", "Levain"]) for target in known]
    assert (rows(), ghost.tags()) == (before, {id: ["Rye", "Levain"] for id in ids})
    for target, was in zip(known, earlier, strict=True):
        retag(site, target, was.tags, was.form)
    assert (rows(), ghost.tags()) == (before, {id: ["Rye"] for id in ids})


def test_any_name_is_its_own_tag_and_is_created_once(ghost, site):
    ids = ghost.publish(post("One"), post("Two"))
    for target in targets(site.source()).values():
        retag(connected(platform, ghost.credentials()), target, ODD_NAMES)
    assert ghost.tags() == dict.fromkeys(ids, ODD_NAMES)
    slugs = {tag["slug"]: tag["name"] for tag in ghost.sql("SELECT * FROM tags")}
    assert len(slugs) == len(ODD_NAMES) + 1
    assert [slugs[slug] for slug in ("c", "c-plus-plus", "c-sharp")] == ["C", "C++", "C#"]
    with pytest.raises(PostError, match="starts with #"):
        site.show(live(site, target), ["#hidden"])


@pytest.mark.parametrize(
    ("old", "wanted", "new"),
    [
        (["#a", "Rye"], ["Rye", "Oat"], ["#a", "Rye", "Oat"]),
        (["Rye", "#a", "Oat"], ["Oat"], ["Oat", "#a"]),
        (["Rye", "Oat", "#a"], ["Rye"], ["Rye", "#a"]),
        (["Rye", "#a"], [], ["#a"]),
        (["Rye"], [], []),
    ],
)
def test_internal_tags_stay_in_place(ghost, site, old, wanted, new):
    [id] = ghost.publish(post("Loaf", tags=old))
    target = targets(site.source())["Loaf"]
    was = retag(site, target, wanted)
    assert (ghost.tags()[id], list(was.tags)) == (new, [name for name in old if name != "#a"])
    retag(site, target, was.tags, was.form)
    assert ghost.tags()[id] == old


def test_the_source_is_the_export_and_either_finds_its_posts(ghost, site, tmp_path):
    every_kind(ghost)
    source = site.source()
    posts = {one.id: one for one in source.posts}
    with open_source(ghost.export(tmp_path / "export.json")) as export:
        assert {one.id: replace(one, url=posts[one.id].url) for one in export.posts} == posts
    assert (source.format, source.name, source.complete) == ("ghost", "Crust & Crumb", True)
    assert all(bool(one.url) != one.draft for one in posts.values())
    for change in ({"url": ""}, {"url": "", "uid": "0" * 24}, {"format": "feed", "uid": "x"}):
        known = [replace(one, **change) for one in targets(site.source()).values()]
        assert [one.state.traits.id for one in site.read(known)] == list(posts)
    with pytest.raises(PostError, match="no post"):
        live(site, replace(known[0], uid=next(iter(posts)), title="Other", url="", date=None))


def test_every_page_is_read(ghost, site):
    [id] = ghost.publish(post("Loaf"))
    columns = ghost.rows()[id]
    for number in range(104):
        copy = columns | {"id": f"{number:024x}", "slug": f"loaf-{number}", "title": f"{number}"}
        ghost.sql(f"INSERT INTO posts VALUES ({', '.join('?' * len(copy))})", *copy.values())
    known = list(targets(source := site.source()).values())
    assert [one.tags for one in site.read(known)] == [()] * 104 + [("Rye",)]
    assert source.complete


def test_a_needless_or_stale_write_is_not_made(ghost, site):
    [id] = ghost.publish(post("Loaf"))
    ghost.overwrite(id, updated_at="2020-01-01 00:00:00")
    before, target = ghost.rows(), targets(site.source())["Loaf"]
    stale = retag(site, target, ["RYE"])
    assert ghost.rows() == before
    retag(site, target, ["Rye", "Meanwhile"])
    with pytest.raises(ChangedError):
        site.write(stale, ["Rye", "Levain"])
    assert ghost.tags() == {id: ["Rye", "Meanwhile"]}


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"lexical": None}, "empty page"),
        ({"mobiledoc": MOBILEDOC}, "two versions"),
        ({"lexical": None, "mobiledoc": MOBILEDOC.replace(",", ", ")}, "another form"),
        ({"html": '<a href="/rye/">Rye</a>'}, "relative link"),
        ({"title": "Loaf "}, "title"),
        ({"published_at": None}, "date"),
    ],
)
def test_a_post_that_saving_would_alter_is_refused(ghost, site, columns, cause):
    [id] = ghost.publish(post("Loaf"))
    ghost.overwrite(id, **columns)
    before = ghost.rows()
    with pytest.raises(PostError, match=cause):
        retag(site, targets(site.source())["Loaf"], ["Levain"])
    assert ghost.rows() == before
    updated_at = ghost.api("GET", f"posts/{id}/")["posts"][0]["updated_at"]
    ghost.api("PUT", f"posts/{id}/", {"posts": [{"tags": ["Levain"], "updated_at": updated_at}]})
    assert not columns.items() <= ghost.rows()[id].items()


def test_a_post_keeps_an_address_that_is_made_of_its_first_tag(ghost, site):
    [id] = ghost.publish(post("Loaf"))
    ghost.set_routes(ROUTES.format("/{primary_tag}/{slug}/"))
    try:
        target = targets(site.source())["Loaf"]
        retag(site, target, ["Rye", "Oat"])
        with pytest.raises(PostError, match="address"):
            retag(site, target, ["Oat"])
        assert ghost.tags() == {id: ["Rye", "Oat"]}
    finally:
        ghost.set_routes(ROUTES.format("/{slug}/"))
