import io
import shutil
import zipfile

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from corpus.models import Blog
from corpus.writing.models import Write
from corpus.writing.urls import urlpatterns
from suggestions.deciding import batches
from tagger_site.jobs.models import Job
from tagger_site.jobs.runner import run_due_jobs
from tests.writing.support import choose, contents, run, tags_in


def press(client, name, *arguments):
    response = client.post(reverse(name, args=arguments))
    run_due_jobs([Job.Task.WRITE])
    return client.get(response.url).text


def test_a_write_is_previewed_applied_once_and_undone(signed_in, blog, folder):
    before = contents(folder)
    choose(blog, "Rye", "<b>bread</b>")
    page = press(signed_in, "preview_write", blog.pk)
    assert "&lt;b&gt;bread" in page
    assert "<b>bread" not in page
    write = Write.objects.get()
    for _ in range(2):
        assert "Written and checked: 1 post" in press(signed_in, "apply_write", blog.pk, write.pk)
    assert tags_in(folder)["Rye"] == ["rye", "js", "<b>bread</b>"]
    assert "taken back" in press(signed_in, "undo_write", blog.pk, write.pk)
    press(signed_in, "apply_write", blog.pk, write.pk)
    assert contents(folder) == before


def test_a_stored_preview_is_shown_without_comparing_again(signed_in, blog, monkeypatch):
    choose(blog, "Rye", "bread")
    assert "1 post has changes" in signed_in.get(reverse("write_back", args=[blog.pk])).text
    monkeypatch.setattr("corpus.writing.views.pending_edits", lambda _: 1 / 0)
    assert "Write to 1 post" in press(signed_in, "preview_write", blog.pk)


def test_the_overview_asks_for_a_rename_to_be_written_until_it_is(signed_in, blog):
    def asks():
        return "write" in signed_in.get(blog.get_absolute_url()).context["steps"]

    assert not asks()
    batches.rename(blog, ["js"], "JavaScript", blog.owner)
    assert asks()
    run("write_back", "crumb", "--apply")
    assert not asks()


def test_an_outdated_preview_is_not_applied(signed_in, blog, folder):
    choose(blog, "Rye", "bread")
    press(signed_in, "preview_write", blog.pk)
    choose(blog, "Rye", "bread", "undone")
    assert "nothing was written" in press(signed_in, "apply_write", blog.pk, Write.objects.get().pk)
    assert tags_in(folder)["Rye"] == ["rye", "js"]


def test_an_upload_gets_back_its_changed_files_and_never_a_folder(signed_in, folder, tmp_path):
    with open(shutil.make_archive(tmp_path / "site", "zip", folder), "rb") as archive:  # noqa: PTH123
        signed_in.post(reverse("import_blog"), {"file": archive})
    one = SimpleUploadedFile("one.md", b"---\ntitle: Alone\n---\nText")
    signed_in.post(reverse("import_blog"), {"file": one, "name": "Single"})
    run_due_jobs([Job.Task.IMPORT])
    assert list(Blog.objects.values_list("folder", flat=True)) == ["", ""]
    blog = Blog.objects.get(title="Crumb")
    choose(blog, "Salt", "salt")
    page = press(signed_in, "preview_write", blog.pk)
    assert "Download the patch" in page
    assert "git apply --ignore-whitespace tags.patch" in page
    changed = zipfile.ZipFile(
        io.BytesIO(signed_in.get(reverse("write_zip", args=[blog.pk])).getvalue())
    )
    assert changed.namelist() == ["_posts/2024-03-01-salt.md"]
    assert b"+tags: [" in signed_in.get(reverse("write_patch", args=[blog.pk])).getvalue()
    changed.extractall(folder)
    run("import_blog", folder)
    assert not blog.taggings.filter(source="author", name="salt").exists()


def test_only_a_lone_operator_names_a_folder_in_the_browser(signed_in, blog, folder, settings):
    url, given = reverse("connect_folder", args=[blog.pk]), {"folder": f' "{folder}" '}
    press(signed_in, "disconnect", blog.pk)
    assert signed_in.post(url, given).status_code == 403
    settings.ALLOWED_HOSTS = ["localhost"]
    signed_in.defaults["HTTP_HOST"] = "localhost"
    blog.owner.is_superuser = True
    blog.owner.save()
    assert "There is no folder" in signed_in.post(url, {"folder": "a\0b"}).text
    assert str(folder) in signed_in.post(url, given, follow=True).text
    settings.HOSTED = True
    assert signed_in.post(url, given).status_code == 403


def test_a_stranger_finds_none_of_it(blog, neighbour):
    stranger, write = Client(), Write.objects.create(blog=blog)
    stranger.force_login(neighbour)
    for one in urlpatterns[0].url_patterns:
        url = reverse(one.name, args=[blog.pk, *[write.pk] * len(one.pattern.converters)])
        assert {stranger.get(url).status_code, stranger.post(url).status_code} - {405} == {404}


def test_the_page_makes_the_same_number_of_queries_at_any_size(signed_in, blog):
    counts = []
    for titles in (["Rye"], ["Oats", "Salt"]):
        for title in titles:
            choose(blog, title, "bread")
        press(signed_in, "preview_write", blog.pk)
        with CaptureQueriesContext(connection) as queries:
            page = signed_in.get(reverse("write_back", args=[blog.pk])).text
        counts.append(len(queries))
    assert page.count("<details>") == 3
    assert counts[0] == counts[1]
