import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from lxml import etree
from selectolax.lexbor import LexborHTMLParser

from corpus.models import Post
from suggestions.deciding.decisions import Choice, record
from tests.discovery.support import about, blogs, counts, give, listed, person, tag_page, titles
from tests.samples import post

pytestmark = pytest.mark.django_db(transaction=True)
ATOM = {"a": "http://www.w3.org/2005/Atom"}


def links(response, selector):
    return {a.text(): a.attributes["href"] for a in LexborHTMLParser(response.text).css(selector)}


def test_a_small_blog_on_the_subject_beats_a_huge_one_and_a_single_post():
    listed("huge", about("huge", (20, ["bees"]), (100, ["other"])))
    listed("small", about("small", (8, ["bees"]), (2, ["other"])))
    listed("single", about("single", (1, ["bees"])))
    listed("stuffed", about("stuffed", (10, ["bees", *map(str, range(60))])))
    assert blogs("bees") == ["small", "huge", "single", "stuffed"]
    assert titles("bees")[:2] == ["small 7", "huge 19"]
    assert len(titles("bees") + titles("bees", page=2)) == 39


def test_an_account_with_many_blogs_and_posts_counts_once(client):
    for number in range(6):
        listed(f"spam{number}", about("spam", (40, ["bees", "pills"])), person("spammer"))
    for name in ("ann", "bob"):
        listed(name, about(name, (3, ["bees", "honey"]), (9, [])))
    assert counts("bees")[0] == 3
    assert blogs("bees")[:3] == ["spam0", "ann", "bob"]
    assert {"ann 2", "bob 2"} <= set(titles("bees")[:4])
    assert sum("spam" in title for title in titles("bees", show="newest")) == 10
    front = client.get("/discover/").context
    assert [topic.name for topic in front["topics"]] == ["bees", "honey", "pills"]
    assert {"ann", "bob"} < {card.title for card in front["blogs"][:3]}


def test_the_operators_blogs_count_as_one_person_each(admin_user):
    for name in ("ann", "bob"):
        listed(name, about(name, (1, ["bees"])), admin_user)
    assert counts("bees") == (2, 2, 2)


def test_several_tags_narrow_posts_and_blogs(bakery, client):
    listed("mill", about("mill", (3, ["rye"])))
    assert titles("RYE", "sourdough") == ["A sluggish starter"]
    assert blogs("rye", "ovens") == ["bakery"]
    assert "No post has all of these tags" in tag_page("rye", "ovens").text
    typed = client.get("/discover/search/", {"q": "rye, sourdough,"}, follow=True)
    assert typed.context["asked"].names == ["rye", "Sourdough"]
    within = client.get(f"/discover/blogs/{bakery.pk}/", {"tag": ["ovens", "crust"]})
    assert [card.title for card in within.context["posts"]] == ["Steam in the oven"]
    assert "5 tags at most" in tag_page("rye", "ovens", "crust", "pastry", "butter", "apples").text


def test_odd_names_work_in_links_search_and_feeds(client):
    names = ["C", "C++", "C#", "a/b", "..", ".", "日本語", "עברית", "a&b=c?", "50%", "x, y", "<i>"]
    listed("odd", [post(str(at), f"Post {at}", "Text.", [name]) for at, name in enumerate(names)])
    found = links(client.get("/discover/"), "[aria-label='Matching tags'] a")
    for at, name in enumerate(names):
        page = client.get(found[f"{name} 1 person"])
        assert [card.title for card in page.context["posts"]] == [f"Post {at}"]
        assert client.get("/discover/search/", {"q": name}, follow=True).text == page.text
        feed = etree.fromstring(client.get(links(page, "main a")["Atom feed"]).content)
        assert feed.xpath("a:entry/a:category/@term", namespaces=ATOM) == [name]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("sour", "Sourdough"),
        ("suordough", "Sourdough"),
        ("sourdoug h", "Sourdough"),
        ("tourdough", "Sourdough"),
        ("brulee", "Crème brûlée"),
        ("料理", "日本料理"),
        ("ХЛЕ", "хлеб"),
    ],
)
def test_a_typed_name_is_completed_or_corrected(client, typed, expected):
    listed("food", about("food", (1, ["Sourdough", "Crème brûlée", "日本料理", "хлеб", "soup"])))
    for response in (client.get("/discover/completions/", {"q": typed}), tag_page(typed)):
        assert response.context["matches"][0].name == expected


@pytest.mark.parametrize("text", ["", " ", "\x00", ",,,", "%", "x" * 5000, "\u0301"])
def test_nonsense_in_an_address_is_no_error(bakery, client, text):
    for path in ("", "search/", "completions/", "tags/", "feed/", f"blogs/{bakery.pk}/"):
        asked = dict.fromkeys(["q", "tag", "page", "show"], text)
        assert client.get(f"/discover/{path}", asked, follow=True).status_code in (200, 404)


def test_related_tags_other_spellings_and_similar_blogs(client):
    ann = listed("ann", about("ann", (4, ["bees", "raw honey"]), (2, ["news"])))
    listed("bob", about("bob", (4, ["bees", "raw honey"]), (1, ["bees", "raw-honey"])))
    listed("cat", about("cat", (1, ["news"]), (9, ["cars"])))
    dan = listed("dan", about("dan", (9, ["cars"])))
    give(person("reader"), dan, None, "bees")
    assert [one.name for one in tag_page("bees").context["related"]] == ["raw honey", "raw-honey"]
    assert [one.name for one in tag_page("raw honey").context["spellings"]] == ["raw-honey"]
    similar = client.get(f"/discover/blogs/{ann.pk}/").context["similar"]
    assert [(card.title, names) for card, names in similar] == [
        ("bob", ["raw honey", "bees"]),
        ("cat", ["news"]),
    ]
    give(person("second reader"), dan, None, "bees")
    assert "dan" in links(client.get(f"/discover/blogs/{ann.pk}/"), ".brief a")


def test_author_accepted_and_reader_tags_are_told_apart(bakery, neighbour, client):
    tart = bakery.posts.get(uid="6")
    record(bakery, [Choice(tart.pk, "dessert", "accepted")], bakery.owner)
    give(neighbour, bakery, "6", "autumn, Pastry")
    page = client.get(f"/discover/posts/{tart.pk}/")
    assert list(links(page, "a.chip")) == [
        "pastry",
        "apples",
        "dessert accepted",
        "autumn 1 reader",
    ]
    assert (
        page.text.index("apples</") < page.text.index("Collaborative") < page.text.index("dessert")
    )
    blog = client.get(f"/discover/blogs/{bakery.pk}/").context
    assert [use.name for use in blog["collaborative"]] == ["dessert", "autumn"]
    assert "neighbour" not in page.text


def test_pages_and_feeds_give_short_plain_excerpts_and_only_web_links(client):
    listed("ann", about("ann", (3, ["bees"])))
    text = "<script>alert(1)</script> " + "word " * 100 + "farewell"
    blog = listed("bob", [post("1", "<b>Bold</b>", text, ["bees"], url="https://bob.example/1")])
    Post.objects.exclude(blog=blog).update(url="javascript:alert(1)", title="Bell\x07\uffff")
    page, feed = tag_page("bees"), client.get("/discover/feed/?tag=bees")
    assert "https://bob.example/1" in links(page, "main a").values()
    for shown in (page.text, feed.text):
        assert not any(part in shown for part in ("javascript:", "<script>a", "<b>", "farewell"))
    assert feed["Content-Type"].startswith("application/atom+xml")
    entries = etree.fromstring(feed.content).xpath("a:entry[a:id][a:updated]", namespaces=ATOM)
    assert len(entries) == 4
    assert entries[0].findtext("a:summary", namespaces=ATOM).startswith("&lt;script&gt;")


@pytest.mark.parametrize(
    ("text", "end"),
    [("honeycomb " * 15 + "apiaries " * 9, " apiaries…"), ("A " + "蜂" * 300, "蜂…")],
)
def test_an_excerpt_ends_with_a_whole_word(text, end):
    listed("ann", [post("1", "Hives", text, ["bees"])])
    assert end in tag_page("bees").text


def test_query_counts_stay_flat(client):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            for path in (
                "",
                "tags/?tag=a",
                "tags/?tag=a&tag=b",
                "feed/?tag=a",
                f"blogs/{blog.pk}/",
            ):
                assert "ann" in client.get(f"/discover/{path}").text
        return len(captured)

    blog = listed("ann", about("ann", (1, ["a", "b", "c"])))
    few = queries()
    listed("ann", about("ann", (30, ["a", "b", "c"])))
    assert queries() == few


def test_a_feeds_links_name_the_public_address_whatever_the_host_header(bakery, client, settings):
    settings.PUBLIC_URL = "https://tags.example.org"
    feed = client.get("/discover/feed/?tag=rye", headers={"Host": "localhost:666"}).text
    assert "localhost" not in feed
    assert "<id>https://tags.example.org/discover/posts/" in feed
