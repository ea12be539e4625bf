from corpus.models.blogs import Blog, BlogQuerySet, Membership, Quota, new_revision
from corpus.models.posts import Body, Original, Post, PostQuerySet
from corpus.models.tags import Rename, Tag, Tagging, TaggingQuerySet

__all__ = [
    "Blog",
    "BlogQuerySet",
    "Body",
    "Membership",
    "Original",
    "Post",
    "PostQuerySet",
    "Quota",
    "Rename",
    "Tag",
    "Tagging",
    "TaggingQuerySet",
    "new_revision",
]
