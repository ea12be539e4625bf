from pathlib import Path

from tests.importers.helpers import read


def test_each_demo_blog_has_tags_to_learn_from_and_a_newest_post_to_tag():
    _, posts = read(Path(__file__).parents[2] / "corpus/demo/posts.jsonl")
    blogs = {post.blog for post in posts}
    assert len(blogs) == 5
    assert len({post.id for post in posts}) == len(posts)
    for blog in blogs:
        own = sorted((post for post in posts if post.blog == blog), key=lambda post: post.date)
        assert blog.endswith(" (demo)")
        assert not own[-1].tags
        assert sum(bool(post.tags) for post in own) >= 9
