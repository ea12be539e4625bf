import threading

import pytest

from benchmarks.installation import Installation
from tests.samples import BAKERY
from tests.support import wait_until, write_jsonl
from tests.web.sites import rss

MAKE_DUE = """
from corpus.web.models import Subscription
from django.utils.timezone import now
Subscription.objects.update(next_check_at=now())"""


@pytest.mark.parametrize("celery", [False, True])
def test_start_refreshes_by_itself_and_fits_while_a_site_is_slow(
    new_site, tmp_path, request, celery
):
    blog, may_answer = new_site(), threading.Event()
    redis_url = request.getfixturevalue("redis").url if celery else ""
    site = Installation(tmp_path / "data", REDIS_URL=redis_url)
    blog.pages["/"] = rss(blog, [1])
    site.output("migrate")
    site.output("import_blog", blog.url)
    site.output("shell", "-c", MAKE_DUE)
    blog.pages["/"] = lambda _: may_answer.wait(120) and rss(blog, [2, 1])
    server, _ = site.start()
    with server:
        try:
            wait_until(lambda: len(blog.requests) == 2)
            site.output("import_blog", write_jsonl(tmp_path / "bakery.jsonl", BAKERY))
            wait_until(lambda: (8,) in site.rows("SELECT posts FROM suggestions_modelversion"))
            may_answer.set()
            wait_until(lambda: ("Loaf 2",) in site.rows("SELECT title FROM corpus_post"))
        finally:
            server.terminate()
