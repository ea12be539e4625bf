import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from corpus.models import Blog, Rename, Tag
from corpus.services import delete_blogs
from corpus.vocabulary import vocabulary
from suggestions.deciding import batches
from suggestions.models import Batch, Decision
from tagger_site.jobs.runner import run_due_jobs
from tests.samples import post
from tests.support import import_posts, suggested

POSTS = [
    post("1", "Closures", "closures", ["JavaScript", "recipe", "blog"]),
    post("2", "Promises", "promises", ["JavaScript", "recipes", "blog"]),
    post("3", "Modules", "modules", ["js", "recipes", "blog"]),
    post("4", "Beans", "beans", ["Java", "<b>C#</b> & co", "blog"]),
    post("5", "Grids", "grids", ["css", "blog"]),
]
BOTH = {"row": [1, 2], "keep-1": "recipe", "name-1": "recipes", "keep-2": "JavaScript"}
BOTH["name-2"] = ["JavaScript", "js"]


@pytest.fixture
def blog(blogger):
    return import_posts(blogger, "code", POSTS)


@pytest.fixture
def get(signed_in, blog):
    return lambda name, **query: signed_in.get(reverse(name, args=[blog.pk]), query)


@pytest.fixture
def send(signed_in, blog):
    return lambda name, **data: signed_in.post(reverse(name, args=[blog.pk]), data, follow=True)


def uses(blog):
    return {term.name: len(term.posts) for term in vocabulary(blog).values()}


def proposed(get):
    return [[one.name for one in names] for _, names in get("tidy").context["rows"]]


def titles(response):
    return sorted(post.title for post, _ in response.context["page"].object_list)


def undo(client, response):
    [message] = response.context["messages"]
    return client.post(message.extra_tags, follow=True)


def test_ticked_merges_have_a_preview_and_one_undo(blog, get, send, signed_in):
    before = uses(blog)
    assert proposed(get) == [["recipes", "recipe"], ["JavaScript", "js"]]
    assert "2 posts will change" in send("tidy_preview", **BOTH).text
    assert uses(blog) == before
    done = send("tidy_merge", **BOTH)
    assert "Made 2 merges." in done.text
    assert (uses(blog)["recipe"], uses(blog)["JavaScript"], proposed(get)) == (3, 3, [])
    assert "Nothing changed" in send("tidy_merge", **BOTH).text
    send("tidy_rename", tag="css", to="CSS")
    undo(signed_in, done)
    before["CSS"] = before.pop("css")
    assert uses(blog) == before


def test_a_rows_button_ignores_the_ticks_and_its_alias_outlasts_an_import(blog, get, send, blogger):
    assert "Merged “js” into “JavaScript”." in send("tidy_merge", only=2, **BOTH).text
    import_posts(blogger, "code", [*POSTS, post("6", "Classes", "classes", ["JS"])])
    page = get("tidy_tag", tag="js")
    assert (page.context["name"], page.context["aliases"]) == ("JavaScript", ["js"])
    assert titles(page) == ["Classes", "Closures", "Modules", "Promises"]
    assert proposed(get) == [["recipes", "recipe"]]
    assert "Merged “js” into" in get("tidy_aliases").text


def test_tags_kept_apart_stay_so_in_any_spelling(blog, get, send, blogger, signed_in):
    done = send("tidy_keep_apart", only=2, **BOTH)
    send("tidy_keep_apart", only=2, **BOTH)
    import_posts(blogger, "code", [*POSTS, post("6", "Classes", "classes", ["JS"])])
    assert proposed(get) == [["recipes", "recipe"]]
    assert len(get("tidy_apart").context["entries"]) == 1
    undo(signed_in, done)
    assert len(proposed(get)) == 2


def test_a_proposal_shows_every_spelling_that_it_would_change(blog, blogger, get, send):
    posts = [post(name, name, name, [name]) for name in ("Pears", "pears", "pear")]
    import_posts(blogger, "code", posts[:2])
    send("tidy_keep_apart", only=1, **{"keep-1": "Pears", "name-1": "pears"})
    assert ["Pears", "pears"] not in proposed(get)
    import_posts(blogger, "code", posts)
    [names] = [names for _, names in get("tidy").context["rows"] if len(names) == 3]
    assert [one.name for one in names if one.optional] == ["pear"]


def test_the_posts_text_tells_a_rare_word_from_a_typo(blog, blogger, get):
    common = [post(f"k{n}", f"Pods {n}", "pods", ["kubernetes"]) for n in range(3)]
    for text, expected in ("on kubernetes", True), ("my cat kuberentes", False):
        import_posts(blogger, "code", [*common, post("t", "Nodes", text, ["kuberentes"])])
        assert (["kubernetes", "kuberentes"] in proposed(get)) == expected


def test_the_lists_of_tags(get, send):
    def names(name, **query):
        return [row[0] for row in get(name, **query).context["rows"]]

    assert names("tidy_once") == ["<b>C#</b> & co", "css", "Java", "js", "recipe"]
    assert names("tidy_everywhere") == ["blog"]
    assert names("tidy_all", q="JAVA") == ["JavaScript", "Java"]
    assert names("tidy_all", q="java", order="name", page="x") == ["Java", "JavaScript"]
    send("tidy_rename", tag="js", to="ECMAScript")
    assert names("tidy_all", q="js") == ["ECMAScript"]


def test_a_rename_onto_a_tag_is_a_merge_and_keeps_that_tags_spelling(blog, get, send):
    preview = get("tidy_rename", tag="js", to=" javascript ")
    assert "so this is a merge" in preview.text
    assert titles(preview) == ["Modules"]
    assert "this is a merge" not in get("tidy_rename", tag="js", to="Scripts").text
    assert not Batch.objects.exists()
    assert "Merged “js” into “JavaScript”." in send("tidy_rename", tag="js", to="javascript").text
    assert "Nothing changed" in send("tidy_rename", tag="js", to="JavaScript").text
    assert get("tidy_rename", tag="css", to="js").context["change"].name == "JavaScript"
    assert "Renamed “JavaScript” to “js”." in send("tidy_rename", tag="JavaScript", to="js").text
    assert uses(blog)["js"] == 3


def test_removing_several_tags(blog, get, send, signed_in):
    before, chosen = uses(blog), ["recipes", "<b>C#</b> & co"]
    preview = get("tidy_remove", tag=chosen)
    assert titles(preview) == ["Beans", "Modules", "Promises"]
    done = send("tidy_remove", tag=chosen)
    assert "“&lt;b&gt;C#&lt;/b&gt; &amp; co” from 3 posts" in done.text
    assert "<b>" not in preview.text + done.text + get("history").text
    assert uses(blog).keys() == before.keys() - set(chosen)
    assert "Nothing changed" in send("tidy_remove", tag=chosen).text
    undo(signed_in, done)
    assert uses(blog) == before


def test_never_suggesting_a_tag(bakery, signed_in):
    url, asked = reverse("tidy_never", args=[bakery.pk]), {"tag": ["sourdough", "jam"]}
    draft = {"id": "new", "blog": "bakery", "title": "Starter", "text": "A sourdough starter."}
    assert "Reviving an old starter" in titles(signed_in.get(url, asked))
    done = signed_in.post(url, asked, follow=True)
    assert "Nothing changed" in signed_in.post(url, {"tag": "SOURDOUGH"}, follow=True).text
    assert "Sourdough" not in suggested(draft, "best")
    assert uses(bakery)["Sourdough"] == 2
    undo(signed_in, done)
    assert "Sourdough" in suggested(draft, "best")


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("tidy_rename", {"tag": "js", "to": " \0"}, "Type a tag first"),
        ("tidy_rename", {"tag": "js", "to": "x" * 201}, "at most 200"),
        ("tidy_rename", {"tag": "gone", "to": "x"}, "No post has this tag"),
        ("tidy_remove", {}, "Tick at least one tag"),
        ("tidy_never", {"tag": ["fine", ""]}, "Type a tag first"),
        ("tidy_preview", {}, "Tick at least one merge"),
        ("tidy_merge", {**BOTH, "name-2": "JavaScript"}, "at least two names"),
        ("tidy_keep_apart", {"only": "x"}, "Type a tag first"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(send, name, data, cause):
    response = send(name, **data)
    assert (response.status_code, cause in response.text) == (400, True)
    assert not Batch.objects.exists()


@pytest.mark.parametrize("name", ["merge", "keep_apart", "preview", "rename", "remove", "never"])
def test_a_stranger_changes_nothing(send, signed_in, neighbour, name):
    signed_in.force_login(neighbour)
    assert send(f"tidy_{name}", tag="js", to="x", **BOTH).status_code == 404
    assert not Batch.objects.exists()


def test_lists_make_as_many_queries_at_any_size(blogger, signed_in):
    def queries(size):
        posts = [
            post(f"{n}-{m}", f"Post {n} {m}", f"text {n} {m}", [name, "all", f"old {n}"])
            for n in range(size)
            for m, name in enumerate([f"{n} kubernetes", f"{n} kubernetes", f"{n} kuberentes"])
        ]
        blog = import_posts(blogger, f"size-{size}", posts)
        for n in range(size):
            batches.rename(blog, [f"old {n}"], "all", blogger)
            batches.note(blog, Batch.Kind.NEVER, [f"no {n}"], blogger)
            batches.note(blog, Batch.Kind.APART, [f"a {n}", "b"], blogger)
        counts = {}
        for name in "", "all", "once", "aliases", "unwanted", "apart", "tag", "rename", "remove":
            url = reverse(f"tidy_{name}".strip("_"), args=[blog.pk])
            with CaptureQueriesContext(connection) as made:
                assert signed_in.get(url, {"tag": "all", "to": "x"}).text.count("<li") >= size
            counts[name] = len(made)
        return counts

    assert queries(2) == queries(12)


@pytest.mark.parametrize("way", ["settings", "corpus_blog", "auth_user"])
def test_renames_and_batches_go_with_their_blog_or_user(blog, send, admin_client, way):
    send("tidy_rename", tag="js", to="Secret")
    send("tidy_remove", tag="Secret")
    assert "Secret" in admin_client.get(reverse("admin:suggestions_batch_changelist")).text
    change = reverse("admin:suggestions_batch_change", args=[Batch.objects.earliest("pk").pk])
    assert "Secret" in admin_client.get(change).text
    if way == "settings":
        delete_blogs(Blog.objects.all())
    else:
        pk = blog.pk if way == "corpus_blog" else blog.owner_id
        admin_client.post(reverse(f"admin:{way}_delete", args=[pk]), {"post": "yes"})
        run_due_jobs()
    assert not any(model.objects.exists() for model in (Blog, Batch, Rename, Decision, Tag))
