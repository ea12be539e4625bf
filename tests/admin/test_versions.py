import shutil

import pytest
from django.urls import reverse

from corpus import services
from suggestions.fitting import model_files, parameters
from suggestions.models import ModelVersion
from tagger_site.jobs.runner import run_due_jobs
from tests.admin.support import act, confirm, logged
from tests.feedback.support import Review
from tests.support import folder_of, post_url


@pytest.fixture
def pair(bakery, admin_user, signed_in):
    """A kept version under which a tag was accepted, and the current one with another K."""
    review = Review(signed_in, post_url(bakery, "7"))
    review.do("accepted", "Sourdough", "best")
    review.do("reviewed")
    parameters.change({"post.autotag": {"neighbours": 1}}, admin_user)
    run_due_jobs()
    return list(ModelVersion.objects.order_by("pk"))


def test_two_versions_are_compared_each_with_its_own_parameters(admin_client, pair):
    page = act(admin_client, "compare", pair[:1])
    assert page.context["pair"] == pair
    assert page.context["parameters"] == [("AutoTag for posts: Neighbours (K)", "10", "1")]
    assert page.context["take_rates"][0][1].hits == 1
    assert page.context["method"] == "autotag"
    examples = page.context["examples"]
    wide, narrow = (sum(len(one.lists[side]) for one in examples) for side in (0, 1))
    assert len(examples) == 4
    assert wide > narrow


@pytest.mark.parametrize("loss", ["private", "files", "retired"])
def test_a_comparison_says_why_it_has_no_suggestions(admin_client, bakery, pair, loss):
    if loss == "private":
        services.set_private(bakery, True)
    elif loss == "files":
        shutil.rmtree(folder_of(pair[0]))
        model_files.opened_folders.clear()
    else:
        ModelVersion.objects.filter(pk=pair[0].pk).update(state="retired")
    page = act(admin_client, "compare", pair)
    assert page.context["why_none"]
    assert "Time to fit" in page.text
    assert "starter" not in page.text


def test_a_rollback_is_confirmed_and_holds_until_a_refit_is_asked_for(admin_client, pair):
    def serving():
        run_due_jobs()
        return ModelVersion.objects.get(state="current")

    assert "state is Kept" in confirm(admin_client, "roll_back", pair[1:]).text
    assert "1 → 10" in act(admin_client, "roll_back", pair[:1]).text
    assert serving() == pair[1]
    confirm(admin_client, "roll_back", pair[:1])
    assert serving() == pair[0]
    assert parameters.in_force().posts["autotag"].neighbours == 10
    admin_client.post(reverse("admin:refit"))
    assert serving() not in pair
    assert [message for _, message in logged()] == ["Rolled back to it.", "Asked for a refit."]
