"""Fills an empty site with a little of everything, as its users would."""

import tempfile
from pathlib import Path
from types import SimpleNamespace

from django.contrib.auth.models import User
from django.test.utils import setup_test_environment

from corpus.importing.destination import Destination
from corpus.models import Blog, Membership
from corpus.web.models import Subscription
from corpus.writing.connections import cipher
from corpus.writing.models import Connection
from suggestions.api import tokens
from suggestions.deciding import batches
from suggestions.deciding.subjects import Subject
from suggestions.discovery import reader_tags
from suggestions.discovery.upkeep import catch_up
from suggestions.feedback import studies
from tagger_site.accounts import account
from tagger_site.hosting import at_the_terminal
from tagger_site.jobs.runner import run_due_jobs
from tests.data.support import BLOG_PASSWORD, MEMBER_PASSWORD
from tests.discovery.support import client_of, set_settings
from tests.importers.made_up import ONE_POST, SUBSTACK
from tests.samples import BAKERY, GARDEN, post, wordpress_export, write_markdown
from tests.support import decide, import_path, import_posts, post_url
from tests.web.sites import follow, rss, serving
from tests.writing.support import choose, run


def furnish():
    """Returns the secret of the owner's API token."""
    setup_test_environment()
    at_the_terminal.set(True)
    owner = account()
    with tempfile.TemporaryDirectory(prefix="blogs-") as scratch:
        _import_files(owner, Path(scratch))
        choose(Blog.objects.get(name="static"), BAKERY[0]["title"], "Crème")
        run("write_back", "static", "--apply")
    _follow_feeds(owner)
    diary = [post("1", "Tagebuch 日記", "Roggen 🍞 und\nSalz.", ["C++"]), GARDEN[0] | {"id": "2"}]
    import_posts(owner, "diary", diary, private=True)
    run_due_jobs()

    blog = Blog.objects.get(name="wordpress")
    member = User.objects.create_user("member", "member@crumbs.example", MEMBER_PASSWORD)
    Membership.objects.create(blog=blog, user=member)
    Connection.objects.create(
        blog=blog,
        platform="wordpress",
        api="https://crumbs.example/wp-json/",
        site="https://crumbs.example",
        user="baker",
        sealed_secret=cipher().encrypt(BLOG_PASSWORD.encode()),
    )
    set_settings(blog, listed="on")
    first, second = (post_url(blog, uid) for uid in "12")
    decide(client_of(owner), first, "accept", "Weekend")
    decide(client_of(owner), first, "reject", "Tomatoes")
    decide(client_of(member), second, "accept", "Hasty")
    decide(client_of(member), second, "undo", "Hasty")
    batches.rename(blog, ["Weekend"], "Weekend baking", owner)
    reader = User.objects.create_user("reader")
    reader_tags.add(Subject(blog, blog.posts.get(uid="1")), "to bake", reader)
    studies.stop(studies.start(3, [blog]).pk)
    catch_up()
    return tokens.make(owner, "editor")


def _import_files(owner, folder):
    draft = post("8", "Half an idea", "Spelt, perhaps.", status="draft")
    files = {"wordpress": wordpress_export([*BAKERY, draft])}
    files |= ONE_POST
    for name, text in (files | {f"substack/{name}": SUBSTACK[name] for name in SUBSTACK}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    for kind in [*files, "substack"]:
        import_path(folder / kind, Destination(owner, kind))
    import_path(write_markdown(folder / "static", BAKERY[:2]), Destination(owner, "static"))


def _follow_feeds(owner):
    for name, reference in (("followed", False), ("neighbour", True)):
        public = SimpleNamespace(url=f"https://{name}.example")
        with serving() as site:
            site.pages["/feed"] = rss(public, [1, 2], title=name)
            blog = follow(owner, f"{site.url}/feed", reference=reference)
        address = f"{public.url}/feed"
        Subscription.objects.filter(blog=blog).update(address=address, endpoint=address)
