from django.urls import path

from suggestions.discovery import feeds
from suggestions.discovery.views import subjects, tags

urlpatterns = [
    path("", tags.front, name="discover"),
    path("search/", tags.search, name="discover_search"),
    path("completions/", tags.completions, name="discover_completions"),
    path("tags/", tags.tag, name="discover_tag"),
    path("feed/", feeds.feed, name="discover_feed"),
    path("blogs/<int:pk>/", subjects.show, {"whole": True}, "discover_blog"),
    path("posts/<int:pk>/", subjects.show, {"whole": False}, "discover_post"),
    path("blogs/<int:pk>/tag/", subjects.add_tag, {"whole": True}, "discover_tag_blog"),
    path("posts/<int:pk>/tag/", subjects.add_tag, {"whole": False}, "discover_tag_post"),
    path("mine/", subjects.mine, name="discover_mine"),
    path("mine/<int:pk>/take-back/", subjects.take_back, name="discover_take_back"),
]
