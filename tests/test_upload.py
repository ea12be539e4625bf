import json
import subprocess

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile

from benchmarks.installation import POSTGRESQL
from corpus.models import Blog
from tagger_site.jobs.runner import run_due_jobs
from tests.samples import BAKERY, wordpress_export
from tests.support import offers, post_url, suggested


def upload(client, name, content, **fields):
    return client.post("/import/", {"file": SimpleUploadedFile(name, content.encode()), **fields})


def test_an_upload_is_imported_by_a_job_and_then_removed(signed_in, blogger, data_dir):
    progress = upload(signed_in, "site.xml", wordpress_export(BAKERY), private="on").url
    assert "Waiting" in signed_in.get(progress).text
    run_due_jobs()
    assert "7 added" in signed_in.get(progress).text
    assert (Blog.objects.get().owner, Blog.objects.get().private) == (blogger, True)
    assert not list((data_dir / "uploads").iterdir())


def test_a_bad_upload_shows_its_cause_and_is_removed(signed_in, data_dir):
    progress = upload(signed_in, "site.xml", wordpress_export(BAKERY)[:-100]).url
    run_due_jobs()
    assert "cut off" in signed_in.get(progress).text
    assert not Blog.objects.exists()
    assert not list((data_dir / "uploads").iterdir())


@pytest.mark.skipif(bool(POSTGRESQL), reason="reads the files of an SQLite database")
@pytest.mark.parametrize("cut_off", [False, True])
def test_no_secret_of_an_upload_stays_in_the_data_folder(signed_in, data_dir, cut_off):
    secrets = (
        "<wp:post_password>SECRET-password</wp:post_password><wp:comment>"
        "<wp:comment_author_email>SECRET@mail.example</wp:comment_author_email>"
        "<wp:comment_content>SECRET remark</wp:comment_content></wp:comment><wp:postmeta>"
        "<wp:meta_key>key</wp:meta_key><wp:meta_value>SECRET</wp:meta_value></wp:postmeta>"
    )

    def holders(text):
        database = settings.DATABASES["default"]["NAME"]
        files = [*data_dir.rglob("*"), *database.parent.glob(f"{database.name}*")]
        # Closing the database's own file here would drop this process's locks on it.
        found = subprocess.run(["grep", "-rlsF", text, *files], capture_output=True)
        return found.stdout.splitlines()

    export = wordpress_export(BAKERY).replace("</item>", f"{secrets}</item>")
    upload(signed_in, "site.xml", export[:-50] if cut_off else export)
    assert holders("SECRET")
    run_due_jobs()
    assert not holders("SECRET")
    assert cut_off or holders(BAKERY[0]["text"])


def test_a_folder_whose_listing_does_not_add_up_is_refused(signed_in):
    parts = SimpleUploadedFile("parts", json.dumps([["site/a.md", 99]]).encode())
    response = upload(signed_in, "site", "short", parts=parts)
    assert response.status_code == 400
    assert "did not arrive whole" in response.text


def test_the_demo_works_is_labelled_teaches_no_real_blog_and_can_be_removed(signed_in):
    signed_in.post("/demo/")
    run_due_jobs()
    assert signed_in.get("/").text.count("Model-written demo") == 5
    blog = Blog.objects.first()
    post = blog.posts.filter(taggings=None).first()
    assert all(offers(signed_in, post_url(blog, post.uid)).values())
    assert suggested({"blog": "real", "text": post.text}, "autotag") == []
    signed_in.post("/demo/delete/")
    assert "Try the demo" in signed_in.get("/").text
