"""The operator's pages for blogs, posts, tags and users. Importing a module registers them."""

from corpus.admin import blogs, posts, taggings, tags, users

__all__ = ["blogs", "posts", "taggings", "tags", "users"]
