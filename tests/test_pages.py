from django.contrib import admin
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from corpus.models import Blog, Tag, Tagging
from suggestions.asking.scoring import LEARNING
from suggestions.deciding import batches
from suggestions.fitting import parameters
from suggestions.models import ModelVersion
from tagger_site.jobs.runner import run_due_jobs
from tests.samples import BAKERY, post
from tests.support import decide, import_posts, offers, post_url


def test_review_works_before_the_first_fit(signed_in, blogger):
    url = post_url(import_posts(blogger, "bakery", BAKERY), "7")
    assert "Sourdough" in offers(signed_in, url)["autotag"]
    notes = {one.method: one.note for one in signed_in.get(url).context["board"].columns}
    assert notes["lsa"] == notes["socialtagger"] == LEARNING


def test_markup_in_a_blog_stays_text(signed_in, blogger):
    markup = '"><script>alert(1)</script>'
    lines = [post("1", markup, f"kayak {markup}", [markup]), post("2", markup, "kayak")]
    blog = import_posts(blogger, markup, lines)
    run_due_jobs()
    urls = [reverse(name, args=[blog.pk]) for name in ("blog_posts", "review_blog", "resume")]
    pages = [signed_in.get(url) for url in ["/", "/import/", post_url(blog, "2"), *urls]]
    pages.append(signed_in.get(reverse("blog_posts", args=[blog.pk]), {"tag": markup, "q": markup}))
    for page in pages:
        assert "<script>alert" not in page.text
        assert "&lt;script&gt;alert" in page.text


def test_lists_make_as_many_queries_for_many_rows_as_for_few(signed_in, blogger, bakery):
    def count():
        with CaptureQueriesContext(connection) as queries:
            pages = [signed_in.get(url) for url in ("/", reverse("blog_posts", args=[bakery.pk]))]
        return len(queries), [len(page.context["page"]) for page in pages]

    import_posts(blogger, "other", [one | {"tags": ["borrowed"]} for one in BAKERY])
    run_due_jobs()
    few, rows = count()
    import_posts(blogger, "bakery", [one | {"id": f"x{one['id']}"} for one in BAKERY])
    import_posts(blogger, "third", BAKERY)
    run_due_jobs()
    assert (rows, count()) == ([2, 7], (few, [3, 14]))


def test_removing_a_blog_needs_the_confirmation_and_takes_its_words(signed_in, bakery, data_dir):
    decide(signed_in, post_url(bakery, "7"), "reject", "rye")
    signed_in.post(reverse("delete_blog", args=[bakery.pk]))
    assert Blog.objects.exists()
    signed_in.post(reverse("delete_blog", args=[bakery.pk]), {"confirmed": "on"})
    run_due_jobs()
    assert not Blog.objects.exists()
    [manifest] = data_dir.glob("models/*/manifest.json")
    assert "pastry" not in manifest.read_text()


def test_every_admin_page_lists_searches_and_opens(admin_client, signed_in, bakery):
    decide(signed_in, post_url(bakery, "7"), "accept", "rye")
    batches.remove(bakery, ["crust"], bakery.owner)
    parameters.change({"post.autotag": {"neighbours": 3}}, None)
    call_command("invite", "ann@example.org")
    ours = [model for model in admin.site._registry if model._meta.app_label != "auth"]
    names = {model._meta.model_name for model in ours}
    assert names >= {"blog", "post", "tag", "tagging", "decision", "job", "modelversion"}
    for model in ours:
        page = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        listing, row = reverse(f"{page}_changelist"), model.objects.first()
        assert admin_client.get(listing).context["cl"].result_count
        assert admin_client.get(listing, {"q": "nowhere"}).context["cl"].result_count == 0
        assert admin_client.get(reverse(f"{page}_change", args=[row.pk])).status_code == 200


def test_the_admin_refits_but_cannot_delete_an_authors_tagging(admin_client, bakery):
    admin_client.post(reverse("admin:refit"))
    run_due_jobs()
    assert list(ModelVersion.objects.order_by("pk").values_list("state", flat=True)) == [
        "kept",
        "current",
    ]
    page = reverse("admin:corpus_tagging_delete", args=[Tagging.objects.first().pk])
    assert admin_client.post(page, {"post": "yes"}).status_code == 403


def test_deleting_a_user_takes_their_blogs_and_tag_names(admin_client, signed_in, bakery):
    decide(signed_in, post_url(bakery, "7"), "reject", "levain")
    admin_client.post(reverse("admin:auth_user_delete", args=[bakery.owner_id]), {"post": "yes"})
    run_due_jobs()
    assert (Blog.objects.count(), Tag.objects.count()) == (0, 0)
