from corpus.names import tag_key
from suggestions.engine.fitting import fit
from suggestions.engine.layer import Layer
from suggestions.engine.snapshot import Posts, Snapshot, Tagging
from suggestions.engine.view import BlogView


def snapshot(posts, blog=None, days=None):
    """Of (blog, text, tags) triples, whose ids count from 0; of one blog's if it is named."""
    days = days or range(len(posts))
    chosen = [(number, *post) for number, post in enumerate(posts) if blog in (None, post[0])]
    return Snapshot(
        Posts.of((number, owner, 0, days[number]) for number, owner, _, _ in chosen),
        [
            Tagging(owner, number, tag_key(name), name)
            for number, owner, _, tags in chosen
            for name in tags
        ],
        lambda ids: (("", posts[number][1]) for number in ids),
    )


def view_of(posts, blog, model=None, days=None):
    own = snapshot(posts, blog, days)
    return BlogView(Layer(model or fit(snapshot(posts, days=days)), blog, own), own.taggings)


def scores(result):
    return {one.name: one.score for one in result.suggestions}
