from urllib.parse import parse_qs, urlsplit

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from corpus.changes import touch
from corpus.models import Blog, Tagging
from suggestions.deciding import batches
from suggestions.deciding.decisions import Choice, record
from suggestions.many import generation
from suggestions.many.previews import Offer, preview_names
from suggestions.models import Batch, Decision, Preview, PreviewRun, Visit
from tagger_site.jobs.models import Job
from tagger_site.jobs.runner import run_due_jobs
from tests.samples import BAKERY, GARDEN, post
from tests.support import import_posts

EVERYTHING = {"confidence": 30}


def url(name, blog):
    return reverse(name, args=[blog.pk])


def offer(blog, uid, name, confidence=80, own=True, borrowed=False, untagged=False):
    return Offer(blog.posts.get(uid=uid).pk, name, confidence, own, borrowed, untagged)


def store(blog, offers):
    """Stands in for the scores, so that the tests do not hang on the ranker's weights."""
    PreviewRun.objects.filter(blog=blog).update(offers=offers)


def preview(client, blog, terms=EVERYTHING):
    return client.post(url("bulk_plan", blog), terms, follow=True)


def shown(page):
    return {
        (one.post, group.name) for group, _ in page.context["groups"] for _, one in group.offers
    }


def apply(client, blog, page, **fields):
    kept = " ".join(str(group.number) for group, _ in page.context["groups"])
    fields = {"plan": page.context["plan"].pk, "kept": kept} | fields
    return client.post(url("bulk_apply", blog), fields, follow=True)


def accepted():
    return set(Tagging.objects.current().filter(source="accepted").values_list("post", "name"))


def rescore(client, blog):
    client.post(url("rescore", blog))
    run_due_jobs()


@pytest.fixture
def offers(bakery):
    made = [
        offer(bakery, "7", "Sourdough", 95, untagged=True),
        offer(bakery, "7", "rye", 72, untagged=True),
        offer(bakery, "1", "rye", 70),
        offer(bakery, "4", "crust", 69),
        offer(bakery, "6", "butter", 45),
        offer(bakery, "5", "croissants", 85, own=False),
    ]
    store(bakery, made)
    return made


def test_each_threshold_is_counted_and_new_tags_are_off_by_default(bakery, signed_in, offers):
    def counts(**terms):
        levels = signed_in.get(url("bulk", bakery), terms).context["levels"]
        return {one["confidence"]: (one["tags"], one["posts"]) for one in levels}

    assert [counts()[level] for level in (90, 70, 60, 30)] == [(1, 1), (3, 2), (4, 3), (5, 4)]
    assert counts(confidence="nonsense") == counts()
    assert counts(confidence=70)[70] == (4, 3)
    assert counts(confidence=70, untagged=1)[30] == (2, 1)
    Visit.objects.create(post_id=offers[0].post, skipped=False)
    Visit.objects.create(post_id=offers[2].post, skipped=True)
    assert counts()[70] == (1, 1)


def test_a_preview_is_applied_once_without_ranks_and_undone_in_one_step(bakery, signed_in, offers):
    page = preview(signed_in, bakery, {"confidence": 70, "own": 1})
    assert shown(page) == {one[:2] for one in offers[:3]}
    assert not accepted()
    store(bakery, offers[3:])  # Later scores change nothing.
    assert "Added 3 tags to 2 posts in bulk" in apply(signed_in, bakery, page).text
    assert accepted() == shown(page)
    facts = Decision.objects.values_list("batch__kind", "ranks", "showing", "column", "position")
    assert list(facts) == [("bulk", {}, None, "", None)] * 3
    assert Tagging.objects.filter(bulk=True).count() == 3

    signed_in.post(reverse("undo_batch", args=[Batch.objects.get().pk]))
    assert "Nothing changed" in apply(signed_in, bakery, page).text
    assert not accepted()


def test_tags_and_posts_can_be_left_out(bakery, signed_in, offers):
    page = preview(signed_in, bakery)
    groups = {group.name: group for group, _ in page.context["groups"]}
    kept = f"{groups['rye'].number} {groups['crust'].number} 999"
    apply(signed_in, bakery, page, kept=kept, left_out=groups["rye"].offers[0][0])
    assert accepted() == {offers[1][:2], offers[3][:2]}
    assert not Decision.objects.exclude(action="accepted")


def test_what_was_decided_merged_banned_or_deleted_meanwhile_is_dropped(bakery, signed_in, offers):
    page, owner = preview(signed_in, bakery), bakery.owner
    record(bakery, [Choice(offers[0].post, "sour-dough", "rejected")], owner)
    batches.rename(bakery, ["crust"], "ovens and crusts", owner)
    batches.note(bakery, Batch.Kind.NEVER, ["croissant"], owner)
    batches.remove(bakery, ["butter"], owner)
    bakery.posts.filter(uid="1").delete()
    apply(signed_in, bakery, page)
    assert accepted() == {offers[1][:2]}


def test_a_borrowed_name_goes_when_its_source_turns_private(bakery, signed_in, neighbour):
    garden = import_posts(neighbour, "garden", GARDEN)
    borrowed = offer(bakery, "7", "compost", own=False, borrowed=True)
    store(bakery, [borrowed])
    Preview.objects.filter(post=borrowed.post).update(tags=[["compost", True]])
    page = preview(signed_in, bakery)
    assert shown(page) == {borrowed[:2]}
    assert preview_names(bakery, [borrowed.post]) == {borrowed.post: ["compost"]}

    Blog.objects.filter(pk=garden.pk).update(private=True)
    touch([garden.pk], posts=True)
    fields = parse_qs(urlsplit(page.redirect_chain[-1][0]).query) | {"group": 0}
    assert "compost" not in signed_in.get(url("bulk_preview", bakery), fields).text
    assert "no longer stand" in signed_in.get(url("bulk_group", bakery), fields).text
    assert signed_in.get(url("bulk", bakery), EVERYTHING).context["levels"][-1]["tags"] == 0
    assert preview_names(bakery, [borrowed.post]) == {borrowed.post: []}
    apply(signed_in, bakery, page)
    assert not accepted()


def test_stored_names_follow_renames_and_bans_at_once(bakery):
    pk = bakery.posts.get(uid="7").pk
    Preview.objects.filter(post=pk).update(tags=[[one, False] for one in ("rye", "Ovens", "crust")])
    batches.rename(bakery, ["rye", "crust"], "Bread", bakery.owner)
    assert preview_names(bakery, [pk]) == {pk: ["Bread", "Ovens"]}
    batches.note(bakery, Batch.Kind.NEVER, ["oven"], bakery.owner)  # A twin of a tag in use.
    assert preview_names(bakery, [pk]) == {pk: ["Bread", "Ovens"]}
    batches.note(bakery, Batch.Kind.NEVER, ["ovens"], bakery.owner)
    assert preview_names(bakery, [pk]) == {pk: ["Bread"]}


def test_renaming_a_tag_leaves_the_twin_that_the_blog_also_uses(bakery):
    pk = bakery.posts.get(uid="7").pk
    record(bakery, [Choice(bakery.posts.get(uid="1").pk, "oven", "accepted")], bakery.owner)
    Preview.objects.filter(post=pk).update(tags=[["ovens", False]])
    batches.rename(bakery, ["oven"], "Kit", bakery.owner)
    assert preview_names(bakery, [pk]) == {pk: ["ovens"]}


def test_a_decision_makes_the_page_wait_for_fresh_scores(bakery, signed_in):
    pair = (bakery.posts.get(uid="7").pk, "Sourdough")
    assert pair in shown(preview(signed_in, bakery))
    record(bakery, [Choice(*pair, "rejected")], bakery.owner)
    assert "Scoring your posts" in preview(signed_in, bakery).text
    for _ in range(2):
        assert "HX-Refresh" not in signed_in.post(url("rescore", bakery)).headers
    assert Job.objects.filter(task=Job.Task.RESCORE).count() == 1
    run_due_jobs()
    assert "HX-Refresh" in signed_in.post(url("rescore", bakery)).headers
    assert pair not in {tuple(row[:2]) for row in PreviewRun.objects.get().offers}


def test_a_failed_scoring_is_shown_and_can_be_tried_again(bakery, signed_in, monkeypatch):
    touch([bakery.pk], posts=False)
    with monkeypatch.context() as patch:
        patch.setattr(generation, "generate", lambda *_: 1 / 0)
        rescore(signed_in, bakery)
    assert "could not be scored" in signed_in.post(url("rescore", bakery), {"waiting": ""}).text
    rescore(signed_in, bakery)
    assert "levels" in signed_in.get(url("bulk", bakery)).context


def test_a_second_run_does_not_build_on_the_first(blogger, signed_in):
    copies = [one | {"id": f"copy{one['id']}", "tags": []} for one in BAKERY]
    blog = import_posts(blogger, "bakery", BAKERY + copies)
    run_due_jobs()
    before = PreviewRun.objects.get().offers
    apply(signed_in, blog, preview(signed_in, blog, {"confidence": 50}))
    rescore(signed_in, blog)
    assert accepted()
    rest = {tuple(row[:3]) for row in before if row[2] < 50}
    assert {tuple(row[:3]) for row in PreviewRun.objects.get().offers} == rest


def test_bad_input_and_anothers_plan_change_nothing(bakery, signed_in, offers, neighbour, client):
    page = preview(signed_in, bakery)
    assert apply(signed_in, bakery, page, left_out="1,x").status_code == 400
    assert "expired" in apply(signed_in, bakery, page, plan="").text
    garden = import_posts(neighbour, "garden", GARDEN)
    client.force_login(neighbour)
    assert apply(client, bakery, page).status_code == 404
    assert "expired" in apply(client, garden, page).text
    assert not accepted()


def test_5000_rows_take_a_flat_number_of_queries_and_one_small_form(blogger, signed_in):
    blog = import_posts(blogger, "big", [post(str(n), f"Day {n}", "Rain.") for n in range(100)])
    run_due_jobs()
    posts, counts = list(blog.posts.values_list("pk", flat=True)), []
    for tags in (1, 50):
        store(
            blog, [Offer(pk, f"t{n}", 80, False, False, True) for pk in posts for n in range(tags)]
        )
        with CaptureQueriesContext(connection) as captured:
            signed_in.get(url("bulk", blog))
            page = preview(signed_in, blog)
        counts.append(len(captured))
    assert counts[0] == counts[1]
    apply(signed_in, blog, page, left_out=" ".join(map(str, range(1200))))
    assert len(accepted()) == 3800


def test_a_blog_without_tags_is_offered_new_ones_from_the_start(bakery, blogger, signed_in):
    bare = import_posts(blogger, "bare", [post("1", "Rye", "A rye loaf.")])
    terms = [signed_in.get(url("bulk", one)).context["terms"] for one in (bakery, bare)]
    assert [one.own_only for one in terms] == [True, False]


def test_new_twins_are_accepted_under_one_name(bakery, signed_in):
    first, second = (
        offer(bakery, "1", "crust", 90, own=False),
        offer(bakery, "2", "crusts", own=False),
    )
    store(bakery, [second, first])
    apply(signed_in, bakery, preview(signed_in, bakery))
    assert accepted() == {(first.post, "crust"), (second.post, "crust")}
