import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from corpus.vocabulary import vocabulary
from suggestions.deciding import batches
from suggestions.deciding.decisions import Choice, record
from suggestions.models import Batch, Decision, PreviewRun
from tagger_site.jobs.runner import run_due_jobs
from tests.samples import BAKERY, post
from tests.support import import_posts

LOAVES = [
    post(f"loaf{n}", f"Sourdough loaf {n}", "My sourdough starter raised this sourdough with rye.")
    for n in range(3)
]
KOJI = post("koji", "Koji rice", "Koji grows on warm rice. I keep the koji in a cedar tray.")
MISO = post("miso", "Miso", "Warm rice from the cedar tray, with soy beans and salt.")


@pytest.fixture
def blog(blogger):
    blog = import_posts(blogger, "bakery", [*BAKERY, *LOAVES, KOJI, MISO])
    run_due_jobs()
    return blog


def ids(blog, *uids):
    return [blog.posts.get(uid=uid).pk for uid in uids]


def search(client, blog, tag):
    return client.get(reverse("by_tag", args=[blog.pk]), {"tag": tag})


def listed(response, *parts):
    rows = [row for part in parts or ("likely", "doubtful") for row in response.context[part]]
    return {row.match.post for row in rows}


def send(client, blog, verb, tag, posts, **more):
    url = reverse(f"by_tag_{verb}", args=[blog.pk])
    return client.post(url, {"tag": tag, "post": posts, **more}, follow=True)


def test_likely_posts_come_with_evidence_and_those_with_the_tag_stay_away(blog, signed_in):
    page = search(signed_in, blog, "SOURDOUGH")
    assert listed(page, "likely") >= set(ids(blog, "loaf0", "loaf1", "loaf2"))
    assert listed(page).isdisjoint(ids(blog, "1", "2", "koji"))
    assert "My <mark>sourdough</mark> starter raised" in page.text
    assert page.context["search"].name == "Sourdough"


def test_accepting_is_one_batch_and_unticked_is_neither_rejected_nor_ticked_again(blog, signed_in):
    *ticked, left = ids(blog, "loaf0", "loaf1", "loaf2")
    for _ in range(2):
        page = send(signed_in, blog, "accept", "sourdough", ticked, listed=f"{ticked[0]} {left}")
    batch = Batch.objects.get(kind="by_tag")
    assert sorted(Decision.objects.values_list("post", "name", "action", "batch")) == [
        (pk, "Sourdough", "accepted", batch.pk) for pk in ticked
    ]
    assert left in listed(page, "doubtful")
    assert listed(page).isdisjoint(ticked)
    batches.undo(batch, blog.owner)
    assert listed(search(signed_in, blog, "sourdough"), "likely") >= set(ticked)


def test_a_rejection_holds_for_twins_and_aliases_and_against_a_stale_tab(blog, signed_in):
    one, two, three = ids(blog, "loaf0", "loaf1", "loaf2")
    send(signed_in, blog, "reject", "sour-doughs", [one])
    send(signed_in, blog, "reject", "levain", [two])
    batches.rename(blog, ["levain"], "Sourdough", blog.owner)
    page = search(signed_in, blog, "levain")
    assert "now goes by this name" in page.text
    assert listed(page) & {one, two, three} == {three}
    send(signed_in, blog, "accept", "Sourdough", [one, two])
    assert not Decision.objects.filter(action="accepted")


def test_a_made_up_tag_is_found_and_learned_from(blog, signed_in):
    koji, miso = ids(blog, "koji", "miso")
    page = search(signed_in, blog, "koji")
    assert "A new tag for this blog" in page.text
    assert page.context["likely"][0].match.post == koji
    assert "“<bdi>Koji rice</bdi>”, which mentions it" in page.text
    page = send(signed_in, blog, "accept", "koji", [koji])
    assert miso in listed(page)
    assert "“<bdi>Koji rice</bdi>”, which has this tag" in page.text


def test_a_near_twin_is_pointed_out(blog, signed_in):
    assert search(signed_in, blog, "oven").context["twin"] == "ovens"
    assert search(signed_in, blog, "ovens").context["twin"] is None


def test_drafts_of_a_private_blog_are_searched_before_any_fit(blogger, signed_in):
    blog = import_posts(blogger, "diary", [*BAKERY, KOJI | {"draft": True}], private=True)
    assert listed(search(signed_in, blog, "koji"), "likely") == set(ids(blog, "koji"))


def test_the_start_page_follows_decisions_renames_and_bans_at_once(blog, signed_in):
    def leads():
        return dict(search(signed_in, blog, "").context["leads"])

    waiting = len(listed(search(signed_in, blog, "Sourdough"), "likely"))
    assert leads()["Sourdough"] == waiting
    record(blog, [Choice(*ids(blog, "loaf0"), "Sourdough", "rejected")], blog.owner)
    batches.rename(blog, ["Sourdough"], "Levain", blog.owner)
    assert leads()["Levain"] == waiting - 1
    batches.note(blog, Batch.Kind.NEVER, ["Levain"], blog.owner)
    assert leads().keys().isdisjoint(["Levain", "Sourdough"])
    assert not listed(search(signed_in, blog, "Levain"))
    PreviewRun.objects.all().delete()
    assert "Scoring your posts" in search(signed_in, blog, "").text


def test_bad_input_changes_nothing(blog, signed_in, neighbour):
    foreign = import_posts(neighbour, "other", [KOJI])
    assert "at most 200" in search(signed_in, blog, "x" * 201).text
    assert "Type a tag" in send(signed_in, blog, "accept", " ", ids(blog, "koji")).text
    assert "Tick a post" in send(signed_in, blog, "accept", "koji", []).text
    assert send(signed_in, blog, "accept", "koji", ["1; 2"]).status_code == 400
    assert "Nothing changed" in send(signed_in, blog, "accept", "koji", ids(foreign, "koji")).text
    assert send(signed_in, foreign, "accept", "koji", ids(foreign, "koji")).status_code == 404
    for odd in ("!!!", "the", "<b>x</b>", "料理", "a b c d e f g", "\0x"):
        assert "<b>x" not in search(signed_in, blog, odd).text
    assert not Decision.objects.exists()
    assert "koji" not in vocabulary(foreign)


@pytest.mark.parametrize("tag", ["", "Sourdough"])
def test_the_number_of_queries_is_flat(blog, signed_in, tag):
    def queries():
        search(signed_in, blog, tag)
        with CaptureQueriesContext(connection) as captured:
            search(signed_in, blog, tag)
        return len(captured)

    few = queries()
    more = [LOAVES[0] | {"id": f"more{n}", "title": f"Sourdough no. {n}"} for n in range(40)]
    import_posts(blog.owner, "bakery", [*BAKERY, *LOAVES, KOJI, MISO, *more])
    run_due_jobs()
    assert len(listed(search(signed_in, blog, "Sourdough"))) > 25
    assert queries() == few


def test_a_tag_is_listed_once_however_it_was_spelled(blog, signed_in):
    first, second = ids(blog, "koji", "miso")
    spellings = [("tray", False, [first]), ("Tray", False, [first]), ("trays", False, [second])]
    PreviewRun.objects.filter(blog=blog).update(leads=spellings)
    assert search(signed_in, blog, "").context["leads"] == [("tray", 2)]
