import pytest
from django.contrib.auth.models import User

from corpus.changes import touch
from corpus.models import Tagging
from corpus.services import tag_ids
from tagger_site.jobs.runner import run_due_jobs
from tests.admin.support import act, confirm, logged, offered
from tests.samples import post
from tests.support import import_posts


@pytest.fixture
def spammer(bakery, garden):
    user = User.objects.create_user("spammer")
    import_posts(user, "pills", [post("1", "Buy", "Cheap watches.", ["watches"])])
    ids = tag_ids(["zzyzx", "levain"])
    for reader, key, uid in [
        (user, "zzyzx", "1"),
        (user, "zzyzx", "2"),
        (garden.owner, "levain", "1"),
    ]:
        tagged = {"blog": bakery, "post": bakery.posts.get(uid=uid), "tag_id": ids[key]}
        Tagging.objects.create(**tagged, name=key, source="reader", user=reader)
    touch([bakery.pk], posts=True)
    run_due_jobs()
    return user


@pytest.mark.parametrize("thorough", [False, True])
def test_a_spammers_taggings_stop_counting_at_once(admin_client, spammer, thorough):
    counts = act(admin_client, "remove_spam", [spammer]).context["question"].counts
    assert list(counts.values()) == [2, 1, 1]
    assert {"zzyzx", "levain"} <= offered()
    options = {"deactivate": "on", "exclude": "on"} if thorough else {}
    assert "2 taggings withdrawn" in confirm(admin_client, "remove_spam", [spammer], **options).text
    assert offered() & {"zzyzx", "levain"} == {"levain"}
    spammer.refresh_from_db()
    assert (not spammer.is_active, spammer.blogs.get().excluded) == (thorough, thorough)
    assert Tagging.objects.exclude(withdrawn_at=None).count() == 2
    assert len(logged()) == (3 if thorough else 1)


def test_a_refused_step_leaves_the_others_undone(admin_client, admin_user, spammer, staff):
    page = confirm(
        admin_client, "remove_spam", [spammer, admin_user], deactivate="on", exclude="on"
    )
    assert "your own account" in page.text
    manager = staff("change_tagging", "change_user")
    assert "Only a superuser" in confirm(manager, "remove_spam", [admin_user], deactivate="on").text
    assert "Exclude their blogs" not in act(manager, "remove_spam", [spammer]).text
    assert confirm(manager, "remove_spam", [spammer], exclude="on").status_code == 403
    assert not Tagging.objects.exclude(withdrawn_at=None).exists()
    assert not User.objects.filter(is_active=False).exists()
    assert logged() == []


def test_single_taggings_are_withdrawn_but_never_an_authors(admin_client, spammer):
    authored = Tagging.objects.filter(source="author")
    assert "None of these" in confirm(admin_client, "withdraw", authored).text
    confirm(admin_client, "withdraw", [*authored, *Tagging.objects.filter(name="levain")])
    assert [one.name for one in Tagging.objects.exclude(withdrawn_at=None)] == ["levain"]
    assert "levain" not in offered()
