from django.urls import reverse

from corpus.models import Tag, Tagging
from corpus.services import tag_ids
from suggestions.deciding.standings import standings
from suggestions.many import bulk
from tagger_site.jobs.runner import run_due_jobs
from tests.admin.support import act, confirm, logged, offered, stored, tags
from tests.samples import BAKERY
from tests.support import command

BAN_NAMES = "/admin/corpus/tag/ban/"


def test_a_ban_holds_at_once_everywhere_and_authors_keep_the_tag(admin_client, bakery, garden):
    own = BAKERY[6] | {"blog": "bakery"}
    plan = bulk.make_plan(bakery, bulk.fresh_run(bakery), bulk.Terms(confidence=30))
    before = command("export_corpus")

    def places():
        whole = {tag["name"].lower() for one in command("suggest_blogs") for tag in one["tags"]}
        planned = {group.name.lower() for group in bulk.groups(plan)}
        lists = offered(), offered(own), stored(garden, "4"), stored(bakery, "7"), whole, planned
        return ["sourdough" in names for names in lists]

    assert all(places())
    counts = act(admin_client, "ban", tags("sourdough")).context["question"].counts
    assert counts == {"Taggings": 2, "Blogs": 1}
    confirm(admin_client, "ban", tags("sourdough"))
    assert not any(places())
    run_due_jobs()
    assert not any(places())
    assert command("export_corpus") == before

    act(admin_client, "unban", tags("sourdough"))
    run_due_jobs()
    assert all(places())
    assert logged() == [("sourdough", "Banned."), ("sourdough", "Unbanned.")]


def test_a_name_that_no_blog_uses_is_banned_with_its_twins(admin_client, bakery):
    line = {"title": "Casinos", "text": "Online casinos pay out. The best casinos have poker."}
    assert offered(line) & {"casino", "casinos"}
    admin_client.post(BAN_NAMES, {"names": " CASINO \r\n\r\ncasino"})
    assert not offered(line) & {"casino", "casinos"}
    act(admin_client, "unban", tags("casino"))
    assert not Tag.objects.filter(key="casino").exists()


def test_a_typed_name_that_is_in_use_is_confirmed_first(admin_client, bakery):
    assert "are in use" in admin_client.post(BAN_NAMES, {"names": "Rye\nspam"}).text
    assert "at most 200" in admin_client.post(BAN_NAMES, {"names": "x" * 201}).text
    assert not Tag.objects.filter(banned=True).exists()
    admin_client.post(BAN_NAMES, {"names": "Rye\nspam", "confirmed": "yes"})
    assert set(Tag.objects.filter(banned=True)) == set(tags("rye", "spam"))


def test_a_readers_banned_tag_is_not_offered_to_the_owner(admin_client, bakery, neighbour):
    post = bakery.posts.get(uid="2")
    for key, tag in tag_ids(["casinos", "levain", "rye"]).items():
        Tagging.objects.create(
            blog=bakery, post=post, tag_id=tag, name=key, source="reader", user=neighbour
        )
    admin_client.post(reverse("admin:ban_names"), {"names": "casino\nrye", "confirmed": "yes"})
    found = standings(bakery, [post.pk])[post.pk]
    assert [key for key, one in found.items() if one.from_readers] == ["levain"]
    assert found["rye"].present
