"""An Atom feed for each tag."""

import re
from datetime import datetime
from typing import Any

from django.contrib.syndication.views import Feed
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import escape

from corpus.models import Blog
from suggestions.discovery import browsing
from suggestions.discovery.asking import Asked, public, tag_query
from suggestions.discovery.cards import PostCard, post_cards
from suggestions.discovery.models import Topic

_ENTRIES = 50
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def _xml(text: str) -> str:
    return _NOT_XML.sub("", text)


class TagFeed(Feed):
    feed_type = Atom1Feed

    def __init__(self, request: HttpRequest, topic: Topic) -> None:
        self._absolute, query = request.build_absolute_uri, tag_query([topic.key])
        self.title = _xml(f"{topic.name} · Tagwright")
        self.link = reverse("discover_tag") + query
        self.feed_url = reverse("discover_feed") + query
        self.items = post_cards(browsing.post_ids(browsing.newest_entries(topic), _ENTRIES))
        blogs = Blog.objects.filter(pk__in={card.blog_id for card in self.items})
        self._imported = dict(blogs.values_list("pk", "created_at"))

    def item_title(self, item: Any) -> str:
        return _xml(item.title)

    def item_description(self, item: Any) -> str:
        return escape(_xml(item.excerpt))  # Feed readers take a summary as HTML.

    def item_link(self, item: Any) -> str:
        return item.link or item.get_absolute_url()

    def item_guid(self, item: PostCard) -> str:
        return self._absolute(item.get_absolute_url())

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
