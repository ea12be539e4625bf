"""Changing many posts at once, writing back and importing, through the pages."""

import shutil
from collections import defaultdict
from pathlib import Path
from uuid import uuid4

from lxml import html

from benchmarks.blogger import Blogger
from benchmarks.timings.samples import ROUNDS, Sample, wait_for_jobs
from corpus.names import tag_key

_DOWNLOADS = ("csv", "json", "bookmarks", "redirects")
_Fields = dict[str, list[str]]


def change(blogger: Blogger, sample: Sample) -> None:
    for _ in range(ROUNDS):
        wait_for_jobs(sample.site)
        _accept_by_tag(blogger, sample)
        _merge(blogger, sample)
    undo = _accept_in_bulk(blogger, sample)
    _write_back(blogger, sample)
    with blogger.timing("In bulk: undo"):
        blogger.post(undo)
    for kind in _DOWNLOADS * 3:
        with blogger.timing("Download"):
            blogger.get(f"{sample.address}download/{kind}/")
    for choice in ({}, {"listed": "on"}) * (ROUNDS // 2):
        wait_for_jobs(sample.site)
        with blogger.timing("List or unlist the blog"):
            blogger.post(f"{sample.address}settings/", **choice)


def import_anew(blogger: Blogger, sample: Sample) -> None:
    archive = Path(shutil.make_archive(str(sample.folder), "zip", sample.folder))
    with blogger.timing("Delete the blog"):
        blogger.post(f"{sample.address}delete/", confirmed="on")
    wait_for_jobs(sample.site)
    with blogger.timing("Upload a zip, until its report"):
        report = blogger.upload(archive)
    assert f"{len(sample.posts):,} added" in report
    with blogger.timing("From there, until all posts are scored"):
        wait_for_jobs(sample.site)


def _form(page: str, ending: str) -> tuple[str, _Fields]:
    """The address and the ticked fields of the first form whose address has that ending."""
    form = next(one for one in html.fromstring(page).forms if (one.action or "").endswith(ending))
    fields = defaultdict(list)
    for name, value in form.form_values():
        fields[name].append(value)
    return form.action, fields


def _accept_by_tag(blogger: Blogger, sample: Sample) -> None:
    """The first twenty posts that are offered. The answer holds the next search."""
    posts: list[str] = []
    while not posts:
        page = blogger.get(f"{sample.address}by-tag/", tag=(tag := sample.tag()))
        posts = html.fromstring(page).xpath("//input[@name='post']/@value")[:20]
    with blogger.timing("By tag: accept"):
        page = blogger.post(f"{sample.address}by-tag/accept/", tag=tag, post=posts)
    _undo(blogger, page)


def _merge(blogger: Blogger, sample: Sample) -> None:
    names: dict[str, str] = {}
    while len(names) < 2:
        name = sample.tag()
        names[tag_key(name)] = name
    old, kept = names.values()
    with blogger.timing("Merge two tags"):
        page = blogger.post(f"{sample.address}tidy/rename/", tag=[old, kept], to=kept)
    _undo(blogger, page)


def _undo(blogger: Blogger, page: str) -> None:
    address, fields = _form(page, "/undo/")
    with blogger.timing("Undo that, or a merge"):
        blogger.post(address, **fields)


def _accept_in_bulk(blogger: Blogger, sample: Sample) -> str:
    """Everything of 30% or more. Returns the address that undoes it."""
    for (post,) in sample.site.rows("SELECT post_id FROM suggestions_visit"):
        blogger.post(f"/posts/{post}/reopen/", token=uuid4())  # Else it would be left alone.
    with blogger.timing("In bulk: score every post"):
        blogger.post(f"{sample.address}rescore/")
        wait_for_jobs(sample.site, "task = 'suggestions.bulk'")
    for terms in ({"own": "on"}, {}):
        for confidence in range(80, 20, -10):
            with blogger.timing("In bulk: preview"):
                page = blogger.post(f"{sample.address}bulk/plan/", confidence=confidence, **terms)
    address, fields = _form(page, "/apply/")
    fields["kept"] = [" ".join(html.fromstring(page).xpath("//input[@data-all]/@value"))]
    with blogger.timing("In bulk: accept"):
        page = blogger.post(address, **fields)
    return _form(page, "/undo/")[0]


def _write_back(blogger: Blogger, sample: Sample) -> None:
    """The commands then write the same changes again."""
    address = f"{sample.address}write/"
    page = blogger.get(address)
    for step, row in {"preview": "preview", "apply": "write", "undo": "undo"}.items():
        button, _ = _form(page, f"/{step}/")
        with blogger.timing(f"Write back: {row}"):
            blogger.post(button)
            wait_for_jobs(sample.site, "task = 'corpus.write'")
            page = blogger.get(address)
    assert "Wrote" in sample.run("`write_back --apply`", "write_back", sample.name, "--apply")
