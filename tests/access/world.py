"""A small site with a real row behind every route, and the requests that reach those rows."""

import re
from http.cookies import SimpleCookie
from uuid import uuid4

from django.apps import apps
from django.contrib.auth.models import Group, User
from django.contrib.auth.tokens import default_token_generator
from django.contrib.contenttypes.models import ContentType
from django.test import Client
from django.utils.http import urlencode, urlsafe_base64_encode

from corpus.models import Blog, Membership, Tagging
from suggestions.api import tokens
from suggestions.discovery.upkeep import catch_up
from suggestions.experiments.models import Run
from suggestions.feedback.models import Study
from suggestions.models import Batch, Decision, ModelVersion, Parameters
from suggestions.people import invitations as blog_invitations
from tagger_site.entry import invitations
from tagger_site.jobs.models import Job
from tagger_site.jobs.runner import run_due_jobs
from tests.access.routes import ROLES
from tests.discovery.support import listed
from tests.samples import BAKERY, GARDEN
from tests.support import decide, import_posts, post_url

# In the owner's private blog, which is the bakery.
SECRET = re.compile("bakery|sluggish|boiling water", re.IGNORECASE)


class World:
    def __init__(self):
        users = {role: User.objects.create_user(role) for role in ROLES if role != "anonymous"}
        User.objects.filter(username="operator").update(is_staff=True, is_superuser=True)
        self.owner, self.stranger = users["owner"], users["stranger"]
        self.blog = import_posts(self.owner, "bakery", BAKERY, private=True)
        self.listed = listed("garden", GARDEN, User.objects.create_user("gardener"))
        # Having a blog, and reviewing another of the owner's, must open no further door.
        import_posts(self.stranger, "plot", GARDEN[:1])
        other = import_posts(self.owner, "shed", GARDEN[1:2])
        Membership.objects.create(blog=other, user=self.stranger)
        Membership.objects.create(blog=self.blog, user=users["member"], offered=True)
        run_due_jobs()
        self.sessions = {role: _session_of(user) for role, user in users.items()}
        self.tokens = {role: tokens.make(user, "walk") for role, user in users.items()}
        self._client = Client()  # Each new one would list all static files again.
        self._add_rows()

    def _add_rows(self):
        client, post = self.browser("owner"), self.blog.posts.get(uid="7")
        decide(client, post_url(self.blog, "7"), "accept", "rye")
        client.post(f"/blogs/{self.blog.pk}/tidy/never/", {"tag": "crust", "confirmed": "yes"})
        client.post(f"/discover/blogs/{self.listed.pk}/tag/", {"tags": "green"})
        catch_up()
        self.card = client.get(post.get_absolute_url()).context["card"]
        self.invitation = invitations.make("", 1, 8000).link.partition("=")[2]
        blog_invitations.make(self.blog)
        Group.objects.create(name="helpers")
        Parameters.objects.create(part="post.lsa", values={})
        version = ModelVersion.objects.latest("pk")
        self.rows = {
            "blogs/batches/": Batch.objects.get(blog=self.blog),
            "blogs/": self.blog,
            "posts/": post,
            "import/": Job.objects.create(task=Job.Task.IMPORT, owner=self.owner),
            "neighbours/": Blog.objects.create(owner=self.owner, name="next door", reference=True),
            "tokens/": self.owner.api_tokens.get(),
            "discover/blogs/": self.listed,
            "discover/posts/": self.listed.posts.first(),
            "discover/mine/": Tagging.objects.get(user=self.owner, blog=self.listed),
            "research/study/": Study.objects.create(depth=3, everyone=False),
            "research/experiments/": Run.objects.create(),
        }
        self.values = {
            "blog_id": self.blog.pk,
            "write_id": self.blog.writes.create(state="written").pk,
            "member_id": self.blog.memberships.get().pk,
            "invitation_id": self.blog.invitations.get().pk,
            "secret": blog_invitations.make(self.listed),
            "kind": "csv",
            "key": "post",
            "uidb64": urlsafe_base64_encode(b"%d" % self.stranger.pk),
            "token": default_token_generator.make_token(self.stranger),
            "id": self.owner.pk,
            "content_type_id": ContentType.objects.get_for_model(Blog).pk,
            "app_label": "corpus",
            "url": "corpus",
            "part": "post.lsa",
            "old": version.pk,
            "new": version.pk,
        }

    def browser(self, role):
        self._client.cookies = SimpleCookie(self.sessions.get(role))
        return self._client

    def address(self, pattern):
        def real(match):
            if (name := match[1] or match[2]) == "pk":
                row = next(row for start, row in self.rows.items() if pattern.startswith(start))
            elif name == "object_id":
                _, app, model, *_ = pattern.split("/")
                row = self.blog if app == "r" else apps.get_model(app, model).objects.first()
            else:
                return str(self.values[name])
            return str(row.pk)

        filled = re.sub(r"\(\?P<(\w+)>.*?\)|<(?:\w+:)?(\w+)>", real, pattern)
        return "/" + re.sub("[$^]", "", filled)

    def ask(self, role, method, pattern):
        """With such fields as the owner's pages would send."""
        client, address = self.browser(role), self.address(pattern)
        if pattern.startswith("api/"):
            headers = {"Authorization": f"Bearer {self.tokens.get(role)}"}
            body = _API_BODIES.get(pattern.rpartition("/")[2], "{}")
            return client.generic(method, address, body, "application/json", headers=headers)
        tag = GARDEN[0]["tags"][0] if pattern.startswith("discover/") else "Sourdough"
        query = {"tag": tag, "invitation": self.invitation}
        if method == "GET":
            return client.get(address, query)
        fields = {"tag": tag, "confirmed": "yes", "token": uuid4(), "ticket": self.card["ticket"]}
        fields["decision"] = Decision.objects.filter(blog=self.blog).earliest("pk").pk
        return client.post(f"{address}?{urlencode(query)}", fields)


_API_BODIES = {
    "suggest": '{"text": "Rye flour"}',
    "batch": '{"posts": [{"text": "Rye flour"}]}',
    "decisions": '{"decisions": [{"id": "7", "tag": "crumb", "decision": "accept"}]}',
}


def _session_of(user):
    (client := Client()).force_login(user)
    return {name: cookie.value for name, cookie in client.cookies.items()}
