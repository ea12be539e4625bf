from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from suggestions.discovery.upkeep import catch_up
from tests.samples import post
from tests.support import import_posts


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def person(name):
    return User.objects.get_or_create(username=name)[0]


def set_settings(blog, **ticked):
    return client_of(blog.owner).post(reverse("blog_settings", args=[blog.pk]), ticked, follow=True)


def listed(name, posts, owner=None):
    blog = import_posts(owner or person(name), name, posts)
    set_settings(blog, listed="on")
    catch_up()
    return blog


def about(name, *runs):
    """Posts, from pairs of a number and the tags that so many have."""
    tags = [names for count, names in runs for _ in range(count)]
    return [
        post(str(at), f"{name} {at}", f"Text {at} of {name}.", names, date=f"{1900 + at}-01-01")
        for at, names in enumerate(tags)
    ]


def tag_page(*names, **more):
    return Client().get(reverse("discover_tag"), {"tag": names, **more})


def titles(*names, **more):
    """Of the posts on a tag's page; none if there is no such page."""
    return [card.title for card in tag_page(*names, **more).context.get("posts") or []]


def blogs(*names):
    return [card.title for card in tag_page(*names, show="blogs").context["blogs"]]


def counts(name):
    [topic] = tag_page(name).context["asked"].topics
    return topic.people, topic.blogs, topic.posts


def give(user, blog, uid, tags):
    """A reader tags a post, or with `uid` None the blog."""
    kind, pk = ("post", blog.posts.get(uid=uid).pk) if uid else ("blog", blog.pk)
    return client_of(user).post(reverse(f"discover_tag_{kind}", args=[pk]), {"tags": tags})
