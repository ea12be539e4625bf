import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from corpus import quotas
from corpus.importing.destination import Destination
from corpus.models import Blog, Post, Quota
from corpus.web.models import Subscription
from tagger_site.errors import UserError
from tagger_site.jobs.models import Job
from tagger_site.jobs.runner import run_due_jobs
from tests.people.support import act, client_of
from tests.samples import BAKERY, post
from tests.support import import_path, import_posts, write_jsonl
from tests.web.sites import follow, refresh, rss


def test_an_upload_that_does_not_fit_is_refused_before_any_post_is_written(
    blogger, signed_in, settings, tmp_path
):
    settings.QUOTA_POSTS = 600  # More than one transaction of an import writes.
    lines = [post(str(n), f"Post {n}", "Text", blog=f"blog {n % 2}") for n in range(601)]
    content = write_jsonl(tmp_path / "posts.jsonl", lines).read_bytes()
    act(signed_in, "import_blog", file=SimpleUploadedFile("posts.jsonl", content))
    with CaptureQueriesContext(connection) as queries:
        run_due_jobs()
    assert "601 posts" in (message := Job.objects.get().message)
    assert "holds 0 and has a quota of 600" in message
    assert not [one for one in queries if 'INTO "corpus_post"' in one["sql"]]
    assert not Blog.objects.exists()


def test_only_growth_counts_even_above_a_lowered_quota(blogger):
    import_posts(blogger, "bakery", BAKERY)
    Quota.objects.create(user=blogger, posts=1, megabytes=0)
    import_posts(blogger, "bakery", BAKERY)
    import_posts(blogger, "bakery", [BAKERY[0] | {"text": "Shorter.", "tags": ["new"]}])
    with pytest.raises(UserError, match=r"add 0\.1 MB .* quota of 0 MB"):
        import_posts(blogger, "bakery", BAKERY)
    with pytest.raises(UserError, match=r"add 1 post .* holds 7 and has a quota of 1"):
        import_posts(blogger, "bakery", [post("new", "Another", "")])


def test_bytes_of_texts_and_files_are_counted_without_reading_them(blogger, tmp_path):
    file = tmp_path / "tea.md"
    for text in ("茶", "茶と菓子"):
        file.write_bytes(f"---\ntitle: Tea\n---\n{text}\n".encode())
        import_path(file, Destination(blogger, "tea"))
        with CaptureQueriesContext(connection) as queries:
            used = quotas.stored(blog__owner=blogger)
        assert used == quotas.Amount(1, len(f"Tea{text}".encode()) + file.stat().st_size)
    assert not [one for one in queries if "corpus_body" in one["sql"]]


def test_a_members_draft_counts_for_the_owner(bakery, member, settings):
    settings.QUOTA_POSTS = 8
    url = reverse("draft_save", args=[bakery.pk])
    for _ in range(2):
        assert member.post(url, {"title": "Buns", "text": "Soft."}).status_code == 201
    refusal = member.post(url, {"title": "Rolls", "text": "Crisp."})
    assert (refusal.status_code, Post.objects.count()) == (422, 8)
    assert "blogger, which holds 8" in refusal.text
    assert "8 of 8 posts" in client_of(bakery.owner).get(reverse("your_data")).text
    assert "0 of 8 posts" in member.get(reverse("your_data")).text


def test_a_superuser_has_none_and_can_raise_anothers(blogger, settings):
    settings.QUOTA_POSTS = 1
    operator = User.objects.create_superuser("operator")
    import_posts(operator, "own", BAKERY)
    fields = {"username": "blogger", "is_active": "on", "quota-0-posts": 7}
    fields |= {"date_joined_0": "2024-01-01", "date_joined_1": "10:00"}
    fields |= {"quota-TOTAL_FORMS": 1, "quota-INITIAL_FORMS": 0}
    act(client_of(operator), "admin:auth_user_change", blogger.pk, **fields)
    assert import_posts(blogger, "bakery", BAKERY).posts.count() == 7


def test_addresses_checks_and_neighbours_share_one_quota(blogger, signed_in, new_site, settings):
    settings.QUOTA_POSTS = 2
    own, other = new_site(), new_site()
    own.pages["*"], other.pages["*"] = rss(own, [1, 2]), rss(other, [1], title="Other")
    follow(blogger, own.url)
    own.pages["*"] = rss(own, [3, 2, 1])
    refresh()
    assert "quota of 2" in Subscription.objects.get().error
    for page, field in (("/import/", "address"), ("/neighbours/", "addresses")):
        progress = signed_in.post(page, {field: other.url}).url
        run_due_jobs([Job.Task.IMPORT])
        assert "quota of 2" in signed_in.get(progress).text
    assert (Blog.objects.count(), Post.objects.count()) == (1, 2)
