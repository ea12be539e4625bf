from dataclasses import replace

import pytest

from corpus.importers import open_source
from corpus.publishers.contract import AlteredError, ChangedError, PostError
from corpus.publishers.platforms import wordpress as platform
from corpus.publishers.platforms.wordpress_saving import side_effect
from corpus.web.http import Client
from tests.publishing import ODD_NAMES, connected, live, retag, targets

BODY = (
    '<!-- wp:html {"a":"\\u003c"} -->\r\n<iframe src="/x"></iframe><script>a<b</script>\\o/ 🍞 '
    '<a href="/rye" target="_blank" rel="noreferrer noopener">&nbsp;R&D</a> <b>open  \n'
)


@pytest.fixture
def site(wordpress):
    return connected(platform, wordpress.credentials())


def post(title, **fields):
    return {"post_title": title, "post_content": BODY, "tags_input": ["Rye"]} | fields


def every_kind():
    return [
        post("Salt & <em>time</em>", post_excerpt="<i>Short</i>", post_date="2020-01-01 10:00:00"),
        post("料理"),
        post("Locked", post_password="pw"),
        post("Private", post_status="private"),
        post("Scheduled", post_status="future", post_date="2099-01-01 00:00:00"),
        post("Draft", post_status="draft"),
        post("Pending", post_status="pending", post_date_gmt="2020-01-01 10:00:00"),
    ]


def test_writing_and_writing_back_change_nothing_but_tags(wordpress, site):
    ids = wordpress.publish(*every_kind())

    def rows():
        rows = wordpress.rows()
        for row in rows.values():
            del row["post_modified"], row["post_modified_gmt"]
            if row["post_date_gmt"].startswith("0000"):  # It has no date, and must not get one.
                del row["post_date"]
        return rows

    before, known = rows(), list(targets(site.source()).values())
    earlier = [retag(site, target, ["Rye", "Levain"]) for target in known]
    assert (rows(), wordpress.tags()) == (before, {id: ["Levain", "Rye"] for id in ids})
    for target, was in zip(known, earlier, strict=True):
        retag(site, target, was.tags, was.form)
    assert (rows(), wordpress.tags()) == (before, {id: ["Rye"] for id in ids})
    assert set(wordpress.bodies().values()) == {BODY}


def test_any_name_is_its_own_tag_and_is_created_once(wordpress, site):
    ids = wordpress.publish(post("One"), post("Two"))
    for target in targets(site.source()).values():
        retag(connected(platform, wordpress.credentials("administrator")), target, ODD_NAMES)
        assert sorted(live(site, target).tags) == sorted(ODD_NAMES)
    assert wordpress.tags() == {id: sorted(ODD_NAMES) for id in ids}
    slugs = wordpress.php("return array_column(get_tags(['get' => 'all']), 'name', 'slug');")
    assert len(slugs) == len(ODD_NAMES) + 1
    assert [slugs[slug] for slug in ("c", "c-plus-plus", "c-sharp")] == ["C", "C++", "C#"]


def test_the_source_is_the_export(wordpress, site, tmp_path):
    wordpress.publish(*every_kind(), post("A page", post_type="page"))
    source = site.source()
    with open_source(wordpress.export(tmp_path / "export.xml")) as export:
        exported = {one.id: replace(one, restricted=one.restricted or None) for one in export.posts}
    assert {one.id: one for one in source.posts} == exported
    assert (source.format, source.name, source.complete) == ("wordpress", "Crust & Crumb", True)


def test_a_post_that_a_plugin_keeps_from_the_public_is_restricted(wordpress, site):
    wordpress.publish(post("Free"), post("Paid", tags_input=["paid"]))
    wordpress.set_options(quirks=["paywall"])
    assert [one.title for one in site.source().posts if one.restricted] == ["Paid"]


def test_many_posts_are_read_in_few_requests_also_under_other_ids(wordpress, site, monkeypatch):
    wordpress.publish(*(post(f"Loaf {n}", tags_input=[f"tag {n % 7}"]) for n in range(105)))
    known = list(targets(site.source()).values())
    shifted = [replace(one, uid=str(int(one.uid) + 1)) for one in known]
    moved = [replace(one, url=f"https://old.example/{one.url.split('/')[-2]}") for one in shifted]
    sent, send = [], Client.send
    monkeypatch.setattr(Client, "send", lambda *given: sent.append(given) or send(*given))
    for these, most in [(known, 3), (shifted, 6), (moved, 6)]:
        sent.clear()
        assert [one.tags for one in site.read(these)] == [(f"tag {n % 7}",) for n in range(105)]
        assert len(sent) <= most
    with pytest.raises(PostError, match="no post"):
        live(site, replace(known[0], title="Other", url=f"{wordpress.url}/other/"))


def test_a_full_last_page_is_read_behind_a_proxy_that_drops_the_page_count(wordpress, site):
    wordpress.publish(*(post(f"Loaf {n}") for n in range(100)))
    wordpress.set_options(quirks=["drops_page_count"])
    assert len(list(site.source().posts)) == 100


def test_a_needless_or_stale_write_is_not_made(wordpress, site):
    [id] = wordpress.publish(post("Rye", post_date="2020-01-01 10:00:00"))
    before, target = wordpress.rows(), targets(site.source())["Rye"]
    stale = retag(site, target, ["Rye"])
    wordpress.php("wp_add_post_tags($given['id'], 'Meanwhile');", id=id)
    with pytest.raises(ChangedError):
        site.write(stale, ["Rye", "Levain"])
    assert (wordpress.rows(), wordpress.tags()) == (before, {id: ["Meanwhile", "Rye"]})


def test_of_two_tags_with_one_name_the_posts_own_comes_back(wordpress, site):
    [id] = wordpress.publish(post("Rye"))
    code = """$twin = wp_insert_term('rye', 'post_tag', ['slug' => 'twin'])['term_id'];
        wp_set_post_tags($given['id'], [$twin]);"""
    wordpress.php(code, id=id)
    target = targets(site.source())["Rye"]
    was = retag(site, target, [])
    retag(site, target, was.tags, was.form)
    assert wordpress.tags() == {id: ["rye"]}


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"post_content": '<a href="/" target="_blank">x</a>'}, "rewrite a link"),
        ({"post_content": "It&#146;s"}, "character codes"),
        ({"post_title": "Rye "}, "trim"),
        ({"post_status": "future"}, "publish it"),
        ({"post_date_gmt": "2099-01-01 00:00:00"}, "withdraw"),
        ({"post_name": "Rye.Bread"}, "address"),
        ({"post_name": "twin"}, "same slug"),
    ],
)
def test_a_post_that_saving_would_alter_is_refused(wordpress, site, columns, cause):
    id, _ = wordpress.publish(post("Rye"), post("Twin"))
    wordpress.overwrite(id, **columns)
    before = wordpress.rows()
    with pytest.raises(PostError, match=cause):
        retag(site, targets(site.source())["Rye"], ["Levain"])
    assert wordpress.rows() == before
    wordpress.php("wp_update_post($given);", ID=id)
    assert any(wordpress.rows()[id][name] != before[id][name] for name in {*columns, "post_status"})


def test_which_links_are_rewritten_is_foreseen(wordpress):
    rels = ["", ' rel="noopener"', " rel='noopener'", ' rel="me"', ' rel="me  noopener"']
    rels += [' rel="noopener noopener"', ' REL="noopener"', ' rel="me noopener" download']
    hrefs = ['href="https://a.example/?a=1&amp;b"', "href='/a'", "href=/a", ' href="#a"']
    hrefs += ['href="javascript:go()"', 'href="HTTP://a.example"', 'href="/a" alt="" b = "c"']
    links = [
        f"<a {href}{target}{rel}>x</a>"
        for href in hrefs
        for target in ("", ' target="_blank"', ' data-target="x"', '\ntarget="_top"')
        for rel in rels
    ]
    links.append("<script>'<a target=\"_blank\">'</script>")
    code = """return array_map(
        fn ($text) => wp_unslash(apply_filters('content_save_pre', wp_slash($text))),
        $given['a']);"""
    for link, saved in zip(links, wordpress.php(code, a=links), strict=True):
        row = {"slug": "a", "content": {"raw": link}}
        assert bool(side_effect(row, lambda: True)) == (saved != link), link


def test_links_are_no_obstacle_where_wordpress_leaves_them_alone(wordpress, site):
    wordpress.set_options(quirks=["links_as_in_6.7"])
    [id] = wordpress.publish(
        post("Rye", post_content=(body := '<a href="/" target="_blank">x</a>'))
    )
    retag(site, targets(site.source())["Rye"], ["Levain"])
    assert (wordpress.bodies(), wordpress.tags()) == ({id: body}, {id: ["Levain"]})


def test_an_unforeseen_change_of_a_body_ends_the_run(wordpress, site):
    wordpress.publish(post("Rye"))
    wordpress.set_options(use_balanceTags=1)
    with pytest.raises(AlteredError, match='changed the body of "Rye"') as failure:
        retag(site, targets(site.source())["Rye"], ["Levain"])
    assert failure.value.body == BODY
    assert not isinstance(failure.value, PostError)
