import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from corpus.models import Blog, Post, Tag, Tagging
from suggestions.models import ModelVersion
from tagger_site.jobs.models import Job
from tests.admin.support import act, confirm, list_url, logged, tags
from tests.samples import post
from tests.support import decide, import_posts, post_url


@pytest.mark.parametrize("typed", ["ÉCOLE", "école", "E\u0301COLE", "STRASSE"])
def test_tags_are_found_in_any_case(admin_client, blogger, typed):
    import_posts(blogger, "one", [post("1", "Title", "Text", ["École Straße", "other"])])
    for model in (Tag, Tagging):
        assert admin_client.get(list_url(model), {"q": typed}).context["cl"].result_count == 1


def test_titles_are_found_in_any_case_and_signs_mean_themselves(admin_client, blogger):
    import_posts(blogger, "one", [post("1", "Ёлка (100%)", "Text"), post("2", "Other", "Text")])
    for typed, count in [("ёлка", 1), ("ЁЛКА (100", 1), ("%", 1), ("ё.*(", 0), ("\0", 2), ("2", 1)]:
        assert admin_client.get(list_url(Post), {"q": typed}).context["cl"].result_count == count


def test_only_a_narrowed_list_offers_to_show_all(admin_client):
    assert "Show all" not in admin_client.get(list_url(Blog)).text
    assert "Show all" in admin_client.get(list_url(Blog), {"q": "rye"}).text


def test_lists_and_pages_write_a_time_alike(admin_client, bakery):
    Blog.objects.update(created_at="2024-03-05T15:04Z")
    ModelVersion.objects.update(created_at="2024-03-05T15:04Z")
    for url in (list_url(Blog), reverse("admin:statistics")):
        assert "5 Mar 2024, 3:04 p.m." in admin_client.get(url).text


def test_query_counts_stay_flat(admin_client, blogger):
    def queries(size):
        for number in range(size):
            import_posts(blogger, f"{size}-{number}", [post("1", "A", "B", [f"t{size}{number}"])])
        with CaptureQueriesContext(connection) as made:
            for model in (Blog, Post, Tag, Tagging):
                assert admin_client.get(list_url(model)).context["cl"].result_count >= size
        return len(made)

    assert queries(1) == queries(6)


def test_counts_link_to_their_rows(admin_client, bakery, garden):
    for model, query, count in [
        (Post, f"?blog={garden.pk}", 4),
        (Tagging, f"?tag={tags('ovens')[0].pk}", 2),
        (Tagging, f"?user={garden.owner_id}&source__exact=reader", 0),
    ]:
        assert admin_client.get(list_url(model) + query).context["cl"].result_count == count


def test_too_many_rows_are_refused(admin_client, bakery):
    Tag.objects.bulk_create(Tag(key=f"tag {number}") for number in range(500))
    assert "1 to 500" in confirm(admin_client, "ban", tags("rye"), select_across="1").text
    assert not Tag.objects.filter(banned=True).exists()


def test_staff_who_may_only_look_can_do_nothing(staff, bakery):
    looker, jobs = staff(), Job.objects.count()
    for rows, actions in [
        ([bakery], ["refresh", "exclude_blogs", "include_blogs", "delete_selected"]),
        (tags("rye"), ["merge", "unmerge", "ban", "unban"]),
        ([bakery.owner], ["remove_spam", "delete_selected"]),
        (Tagging.objects.all(), ["withdraw"]),
        (ModelVersion.objects.all(), ["roll_back"]),
    ]:
        for action in actions:
            page = confirm(looker, action, rows, name="x", post="yes")
            assert [str(one) for one in page.context["messages"]] in ([], ["No action selected."])
    for name, *arguments in [
        ["corpus_blog_add"],
        ["ban_names"],
        ["refit"],
        ["edit_parameters", "fit"],
    ]:
        assert looker.post(reverse(f"admin:{name}", args=arguments)).status_code == 403
    assert (logged(), Job.objects.count()) == ([], jobs)
    assert "1 tag banned" in confirm(staff("change_tag"), "ban", tags("rye")).text


def test_deleting_an_owner_takes_the_permission_to_delete_blogs(staff, bakery):
    assert (
        act(staff("delete_user"), "delete_selected", [bakery.owner], post="yes").status_code == 403
    )


def test_the_statistics(admin_client, signed_in, bakery, garden):
    decide(signed_in, post_url(bakery, "7"), "accept", "Sourdough")
    url = reverse("admin:statistics")
    assert url in admin_client.get(reverse("admin:index")).text
    panels = admin_client.get(url).context["panels"]
    assert (panels["Blogs"]["All"], panels["Posts"]["All"]) == (2, 11)
    assert panels["Tags"] == {"In use": 11, "Used once": 7, "Merged": 0, "Banned": 0}
    assert panels["Taggings"] == {"Author": 15, "Accepted": 1, "Reader": 0}
    assert next(iter(panels["Top tags"].items())) == ("sourdough", 3)
    assert panels["Decisions"]["Accepted"] == 1
    assert panels["Model"]["Posts learned from"] == 11
    assert signed_in.get(url).status_code == 302
