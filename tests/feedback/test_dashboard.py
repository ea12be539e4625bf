from datetime import date

import pytest
from django.test import Client
from django.urls import reverse

from suggestions.feedback.models import Outcome, Study
from suggestions.feedback.urls import urlpatterns
from suggestions.fitting import parameters, training
from suggestions.models import ModelVersion
from tests.feedback.support import Review, dashboard
from tests.support import post_url


def test_only_researchers_get_in(signed_in):
    study = Study.objects.create(depth=3, everyone=True)
    for one in urlpatterns:
        url = reverse(one.name, args=[study.pk] if one.pattern.converters else [])
        assert {signed_in.get(url).status_code, signed_in.post(url).status_code} - {405} == {403}
        assert Client().get(url).url.startswith("/sign-in/")
    assert Study.objects.running().exists()


def test_a_selection_that_is_not_on_offer_is_ignored(signed_in, url, researcher):
    assert "no such reviews" in dashboard(researcher).text
    Review(signed_in, url).do("reviewed")
    odd = dict.fromkeys(["design", "days", "study", "page", "versions"], "9" * 30)
    assert "1 review by 1 reviewer" in dashboard(researcher, **odd).text


def test_versions_are_grouped_by_their_settings(signed_in, bakery, researcher):
    for uid in "123":
        Review(signed_in, post_url(bakery, uid)).do("reviewed")
        if uid == "2":
            parameters.change({"post.autotag": {"boost": 3}}, None)
        training.refit(lambda *_: None, training.When.ALWAYS)
    first, second, third, _ = ModelVersion.objects.order_by("pk").values_list("pk", flat=True)
    groups = [group for group, _ in dashboard(researcher).context["groups"]]
    assert groups == [([third], ["post.autotag boost = 3"]), ([first, second], [])]
    singles = dashboard(researcher, versions="each").context["groups"]
    assert [group.versions for group, _ in singles] == [[third], [second], [first]]


@pytest.mark.parametrize(
    ("last", "period", "places"),
    [
        (date(2024, 1, 5), "Day", 3),
        (date(2024, 2, 1), "Week", 5),
        (date(2025, 1, 1), "Periods of 4 weeks", 14),
    ],
)
def test_time_is_cut_into_few_periods(signed_in, bakery, researcher, last, period, places):
    for uid, day in (("1", date(2024, 1, 3)), ("2", last)):
        Review(signed_in, post_url(bakery, uid)).do("reviewed")
        Outcome.objects.filter(showing__post__uid=uid).update(day=day.toordinal())
    chart = dashboard(researcher).context["over_time"][0]
    measured = [bool(point) for point in chart.series[-1].points]
    assert (chart.x_title, measured) == (period, [True, *[False] * (places - 2), True])
    assert "no such reviews" in dashboard(researcher, days=30).text
