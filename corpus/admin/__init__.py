"""The operator's pages for blogs, posts and tags. Importing a module registers them."""

from corpus.admin import blogs, posts, taggings, tags

__all__ = ["blogs", "posts", "taggings", "tags"]
