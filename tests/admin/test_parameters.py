import pytest
from django.urls import reverse

from suggestions.fitting.parameter_wording import explained
from suggestions.fitting.parameters import DEFAULTS, change, in_force, values_of
from suggestions.models import Parameters
from tagger_site.errors import UserError
from tests.admin.support import logged


def edit(client, part, **changes):
    fields = in_force().values()[part] | changes
    return client.post(reverse("admin:edit_parameters", args=[part]), fields, follow=True)


def test_every_parameter_is_explained_and_saves_as_it_is(admin_client):
    for part, default in DEFAULTS.items():
        assert all(explained(part, name)[1] for name in values_of(default)), part
        assert "That changed nothing" in edit(admin_client, part).text
    assert not Parameters.objects.exists()
    assert admin_client.get(reverse("admin:edit_parameters", args=["post.x"])).status_code == 404


def test_a_change_and_a_reset_count_and_are_in_the_history(admin_client):
    default = DEFAULTS["post.autotag"]
    assert (
        f"(default {default.neighbours})" in edit(admin_client, "post.autotag", neighbours=3).text
    )
    assert in_force().posts["autotag"].neighbours == 3
    page = edit(admin_client, "post.autotag", neighbours="nonsense", reset="yes").text
    assert in_force().posts["autotag"] == default
    steps = [
        f"Neighbours (K): {default.neighbours} → 3",
        f"Neighbours (K): 3 → {default.neighbours}",
    ]
    assert all(step in page for step in steps)
    assert [message for _, message in logged()] == steps


@pytest.mark.parametrize(
    ("part", "changes", "cause"),
    [
        ("post.lsa", {"neighbours": 2.5}, "whole number"),
        ("post.lsa", {"neighbours": ""}, "required"),
        ("post.lsa", {"neighbours": 0}, "needs 1 neighbour"),
        ("post.lsa", {"sharpness": "nan"}, "Enter a number"),
        ("post.best", {"fade": -1}, "greater than or equal to 0"),
        ("fit", {"text_rank": 10**6}, "less than or equal to 1000"),
        ("post.lsa", {"directions": 301}, "text rank = 300"),
        ("blog.socialtagger", {"directions": 201}, "directions = 200"),
        ("fit", {"tag_rank": 150}, "SocialTagger for posts cannot have E = 200"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(admin_client, part, changes, cause):
    assert cause in edit(admin_client, part, **changes).text
    assert not Parameters.objects.exists()


def test_a_reset_is_held_to_the_fit_too(admin_client):
    edit(admin_client, "post.socialtagger", directions=100)
    edit(admin_client, "fit", directions=100)
    assert "cannot have E = 200" in edit(admin_client, "post.socialtagger", reset="yes").text
    assert in_force().posts["socialtagger"].directions == 100


@pytest.mark.django_db
def test_no_caller_can_put_e_beyond_the_fit_but_both_can_rise_together():
    with pytest.raises(UserError, match="cannot have E = 400"):
        change({"post.lsa": {"directions": 400}}, None)
    change({"post.lsa": {"directions": 400}, "fit": {"text_rank": 400}}, None)
    assert in_force().posts["lsa"].directions == 400
