"""A stored post, as publishers know it."""

from corpus.models import Post
from corpus.publishers.contract import Live, PostError, Publisher, Target


def target_of(post: Post) -> Target:
    return Target(post.uid, post.format, post.title, post.url, post.path, post.date)


def read_live(publisher: Publisher, post: Post) -> Live:
    [live] = publisher.read([target_of(post)])
    if isinstance(live, PostError):
        raise live
    return live
