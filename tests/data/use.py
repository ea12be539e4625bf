"""What the people of a stored release must still be able to do. It runs in that site's `shell`."""

from django.contrib.auth.models import User
from django.test import Client
from django.test.utils import setup_test_environment

from corpus.models import Blog
from corpus.writing.connections import cipher
from suggestions.api import tokens
from suggestions.fitting.scheduling import request_fit
from tagger_site.jobs.models import Job
from tagger_site.jobs.runner import run_due_jobs
from tests.data.support import BLOG_PASSWORD, MEMBER_PASSWORD
from tests.discovery.support import client_of, titles
from tests.samples import BAKERY
from tests.support import METHODS, decide, offers, post_url


def use(token):
    setup_test_environment()
    request_fit()  # As `start` does.
    run_due_jobs([Job.Task.FIT])
    blog, member = Blog.objects.get(name="wordpress"), User.objects.get(username="member")
    assert tokens.owner_of(token) == blog.owner
    assert member.check_password(MEMBER_PASSWORD)
    assert cipher().decrypt(bytes(blog.connection.sealed_secret)).decode() == BLOG_PASSWORD
    assert titles("to bake") == titles("Weekend baking") == [BAKERY[0]["title"]]

    client, untagged = client_of(member), post_url(blog, "7")
    assert all("Sourdough" in offers(client, untagged)[method] for method in METHODS)
    assert decide(client, untagged, "accept", "Sourdough", "best").status_code == 200
    assert blog.posts.get(uid="7").taggings.get(source="accepted").user == member
    assert Client().get(untagged).status_code == 302

    client = client_of(blog.owner)
    for one in Blog.objects.reviewed():
        for address in (one.get_absolute_url(), one.posts.first().get_absolute_url()):
            assert client.get(address).status_code == 200, address
