"""An Atom feed for each tag."""

import re
from datetime import datetime
from functools import partial
from typing import Any

from django.contrib.syndication.views import Feed
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import escape

from corpus.models import Blog
from suggestions.discovery import browsing
from suggestions.discovery.asking import Asked, public
from suggestions.discovery.cards import PostCard, post_cards
from suggestions.discovery.models import Topic
from tagger_site.accounts import link_to

_ENTRIES = 50
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def _xml(text: str) -> str:
    return _NOT_XML.sub("", text)


class TagFeed(Feed):
    feed_type = Atom1Feed

    def __init__(self, request: HttpRequest, topic: Topic) -> None:
        self._link_to = partial(link_to, port=request.get_port())
        self.title = _xml(f"{topic.name} · Tagwright")
        self.link = self._link_to("discover_tag", query={"tag": topic.key})
        self.feed_url = self._link_to("discover_feed", query={"tag": topic.key})
        self.items = post_cards(browsing.post_ids(browsing.newest_entries(topic), _ENTRIES))
        blogs = Blog.objects.filter(pk__in={card.blog_id for card in self.items})
        self._imported = dict(blogs.values_list("pk", "created_at"))

    def item_title(self, item: Any) -> str:
        return _xml(item.title)

    def item_description(self, item: Any) -> str:
        return escape(_xml(item.excerpt))  # Feed readers take a summary as HTML.

    def item_link(self, item: Any) -> str:
        return item.link or self.item_guid(item)

    def item_guid(self, item: PostCard) -> str:
        return self._link_to("discover_post", args=[item.pk])

    def item_author_name(self, item: PostCard) -> str:
        return _xml(item.blog_title)

    def item_pubdate(self, item: PostCard) -> datetime | None:
        return item.date

    def item_updateddate(self, item: PostCard) -> datetime | None:
        return item.date or self._imported.get(item.blog_id)  # Atom requires one.

    def item_categories(self, item: PostCard) -> list[str]:
        return [_xml(tag.name) for tag in item.tags]


@public
def feed(request: HttpRequest) -> HttpResponse:
    asked = Asked.of(request.GET.getlist("tag"))
    if asked.unknown or len(asked.topics) != 1:
        raise Http404
    response = TagFeed(request, asked.topics[0])(request)
    # It is the newest post's date, which stays as it is when an older post is withdrawn.
    del response["Last-Modified"]
    return response
