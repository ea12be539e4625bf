"""The pages and commands that concern the whole corpus."""

import time
from pathlib import Path

from lxml import html

from benchmarks.blogger import Blogger
from benchmarks.timings.samples import ROUNDS, Sample, wait_for_jobs


def time_all(blogger: Blogger, sample: Sample, scratch: Path) -> None:
    """Tags and search words are the sample's. Every blog is listed for discovery."""
    site = sample.site

    def visit(row: str, address: str, **query: str) -> None:
        with blogger.timing(row):
            blogger.get(address, **query)

    for (blog,) in (blogs := site.rows("SELECT id FROM corpus_blog")):
        blogger.post(f"/blogs/{blog}/settings/", listed="on")
    while site.rows("SELECT 1 FROM discovery_pending LIMIT 1"):
        time.sleep(0.05)
    posts = site.rows(f"SELECT id FROM corpus_post WHERE blog_id = {sample.pk} ORDER BY uid")
    wait_for_jobs(site)
    for number in range(ROUNDS):
        visit("Home", "/")
        visit("Discovery", "/discover/")
        visit("Discovery", "/discover/completions/", q=sample.word()[:2])
        visit("Discovery", "/discover/search/", q=sample.tag())
        visit("Discovery", f"/discover/blogs/{blogs[-1 - number % len(blogs)][0]}/")
        visit("Discovery", f"/discover/posts/{posts[number][0]}/")
        visit("Feedback dashboard", "/research/", versions="each" * (number % 2))
    for address in html.fromstring(blogger.get("/admin/")).xpath("//th[@scope='row']/a/@href"):
        for words in ("", sample.word(), sample.tag()):
            visit("Admin: list or search", address, q=words)
    for command in (["--help"], ["suggest_blogs"], ["export_corpus"], ["backup", f"{scratch}/b"]):
        with blogger.timing(f"`{command[0]}`"):
            site.output(*command)
