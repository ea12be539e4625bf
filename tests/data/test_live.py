"""Backup and restore beside a real server and its workers."""

import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urljoin, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from benchmarks.installation import Installation
from tests.samples import BAKERY, GARDEN
from tests.support import wait_until, write_jsonl


def signed_in(link):
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    browser.open(link).close()

    def page(address):
        with browser.open(urljoin(link, address)) as response:  # Raises on an error page.
            return response.read().decode()

    return page


def test_a_site_is_saved_and_replaced_while_it_serves(tmp_path):
    site, done = Installation(tmp_path / "data"), threading.Event()
    server, link = site.start()
    fitted = "SELECT posts FROM suggestions_modelversion WHERE state = 'current'"

    def browse(page):
        while not done.wait(0.05):
            page("/blogs/1/")

    with server, ThreadPoolExecutor() as pool:
        try:
            site.output("import_blog", write_jsonl(tmp_path / "a", BAKERY), "--blog", "bakery")
            browsing = pool.submit(browse, signed_in(link))
            site.output("backup", tmp_path / "saved.zip")
            site.output("import_blog", write_jsonl(tmp_path / "b", GARDEN), "--blog", "garden")
            site.output("restore", tmp_path / "saved.zip", "--replace")
            assert site.rows("SELECT name FROM corpus_blog") == [("bakery",)]
            wait_until(lambda: site.rows(fitted) == [(7,)])
            page = signed_in(site.output("sign_in_link", "--port", urlsplit(link).port).strip())
            assert 'data-name="Sourdough"' in page("/posts/7/")
        finally:
            done.set()
            pool.shutdown()  # Else the server could stop in the middle of a request.
            server.terminate()
    browsing.result()
