import json
import re
import subprocess
from urllib.parse import unquote

import pytest

from corpus.models import Blog
from suggestions.deciding import batches
from suggestions.downloads import slugs
from suggestions.downloads.redirects import redirects_file
from tests.samples import post
from tests.support import import_posts, program

NAMES = ["Rye Bread", "C++", "C#", "Node.js", "R&D", "a & b", "CI/CD", "Crème brûlée", "Straße"]
NAMES += ["日本語", "Привет мир", "it's", "it’s “so”", "a - b", "snake_case", "1.10", "50% off"]
NAMES += ["Łódź", "tiếng Việt", "a–b", "what?", "tea, green"]


def blog_with(owner, names, drafts=(), home="", **fields):
    posts = [post("1", "One", "Text", names), post("2", "Two", "More", drafts, draft=True)]
    blog = import_posts(owner, "blog", posts)
    blog.posts.update(**fields)
    Blog.objects.update(url=home)
    return Blog.objects.get()


def moves(blog):
    return dict(line.split()[:2] for line in redirects_file(blog)[1].splitlines()[1:])


def test_chains_collapse_and_nothing_loops(blogger):
    blog = blog_with(blogger, ["a", "x", "Web Dev", "undone"])
    for old, new in [("a", "b"), ("b", "c"), ("x", "y"), ("y", "x"), ("Web Dev", "web-dev")]:
        batches.rename(blog, [old], new, blogger)
    batches.undo(batches.rename(blog, ["undone"], "z", blogger), blogger)
    assert moves(blog) == {"/tags/a/": "/tags/c/", "/tags/b/": "/tags/c/", "/tags/y/": "/tags/x/"}


def test_redirects_outlast_the_import_of_the_renamed_tags(blogger):
    blog = blog_with(blogger, ["old"])
    batches.rename(blog, ["old"], "new", blogger)
    assert moves(blog_with(blogger, ["new"])) == {"/tags/old/": "/tags/new/"}


def test_no_redirect_hides_a_page_leads_nowhere_or_tells_of_a_draft(blogger):
    blog = blog_with(blogger, ["C", "C++", "gone", "kept"], ["secret"], path="_posts/a.md")
    blog.posts.update(format="markdown")
    for old, new in [("C++", "cpp"), ("gone", "went"), ("secret", "hush"), ("hush", "kept")]:
        batches.rename(blog, [old], new, blogger)
    batches.remove(blog, ["went"], blogger)
    assert moves(blog) == {}


@pytest.mark.parametrize(
    ("source", "place", "rule"),
    [
        ("wordpress", "2024/01/a/", '"/b/tag/cafe-js/","/b/tag/tea/","0","301"'),
        ("wordpress", "archives/7", '"/b/archives/tag/cafe-js","/b/archives/tag/tea","0","301"'),
        ("wordpress", "?p=7", '"/b/?tag=cafe-js","/b/?tag=tea","0","301"'),
        ("blogger", "a.html", "/search/label/Caf%C3%A9.js /search/label/Tea 301"),
        ("markdown", "_posts/a.md", "/b/tag/caf%C3%A9-js/ /b/tag/tea/ 301"),
        ("markdown", "source/_posts/a.md", "/b/tags/Cafe-js/ /b/tags/Tea/ 301"),
        ("markdown", "content/a.md", "/b/tags/caf%C3%A9.js/ /b/tags/tea/ 301"),
    ],
)
def test_each_platform_has_its_own_paths(blogger, source, place, rule):
    home = "https://a.example/b/"
    blog = blog_with(blogger, ["Café.js"], home=home, format=source, path=place, url=home + place)
    batches.rename(blog, ["Café.js"], "Tea", blogger)
    assert redirects_file(blog)[1].splitlines()[1:] == [rule]


def test_a_ghost_rule_matches_the_old_page_alone(blogger):
    blog = blog_with(blogger, ["Чай"], home="https://a.example/b/", format="ghost")
    batches.rename(blog, ["Чай"], "Green tea", blogger)
    [rule] = json.loads(redirects_file(blog)[1])
    pages = ["/tag/chai/", "/tag/chai", "/tag/chain/"]
    assert [bool(re.search(rule["from"], page)) for page in pages] == [True, True, False]
    assert rule["to"] == "/tag/green-tea/"


def test_slugs_are_those_of_wordpress(wordpress):
    code = "return array_map('sanitize_title', $given['names']);"
    real = wordpress.php(code, names=NAMES)
    assert list(map(slugs.wordpress, NAMES)) == list(map(unquote, real))


def test_slugs_are_those_of_hugo(tmp_path):
    (tmp_path / "content").mkdir()
    (tmp_path / "layouts/_default").mkdir(parents=True)
    (tmp_path / "layouts/_default/list.html").write_text("page")
    (tmp_path / "config.toml").write_text("")
    (tmp_path / "content/a.md").write_text(f"---\ntags: {json.dumps(NAMES)}\n---\n")
    subprocess.run([program("hugo"), "--quiet"], cwd=tmp_path, check=True)
    folder = tmp_path / "public/tags"
    built = {page.parent.relative_to(folder).as_posix() for page in folder.glob("*/**/index.html")}
    assert set(map(slugs.hugo, NAMES)) == built
