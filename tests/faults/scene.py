"""A site in use: a blog in a folder, a fitted model, a reviewer, and three jobs to interrupt."""

import json
from html import unescape
from urllib.parse import urljoin
from urllib.request import Request
from uuid import uuid4

from urllib3 import encode_multipart_formdata

from benchmarks.installation import Installation, free_port
from benchmarks.reviewers import Reviewer, audit
from tests.samples import BAKERY, post
from tests.support import wait_until
from tests.writing.support import contents

ARRIVALS = [post(str(n), f"Arrival {n}", f"Text {n} on seeds", ["seeds"]) for n in range(600)]
IMPORT, FIT, WRITE = "corpus.import", "suggestions.fit", "corpus.write"
POINTS = ("import", "fit", "write")
WRITE_PAGE = "/blogs/1/write/"

_SET_UP = """
from django.core.management import call_command
from tagger_site.accounts import account, sign_in_link
call_command("migrate")
call_command("import_blog", {!r}, blog="bakery")
call_command("fit")
print(sign_in_link(account(), {}))"""


def write_blog(folder):
    (folder / "_posts").mkdir(parents=True)
    (folder / "_config.yml").write_text("title: Bakery\n")
    for one in BAKERY:
        tags = ", ".join(one["tags"] or ["bread"])
        text = f"---\ntitle: {one['title']}\ntags: [{tags}]\n---\n{one['text']}\n"
        (folder / "_posts" / f"{one['date']}-{one['id']}.md").write_text(text)
    return folder


class Scene:
    def __init__(self, folder, holds, **variables):
        self.folder, self.holds, self.port = folder, holds, free_port()
        (folder / "tmp").mkdir()
        variables |= holds.variables | {"TMPDIR": str(folder / "tmp")}
        self.site = Installation(folder / "data", **variables)
        self.blog = write_blog(folder / "blog")
        self.old = contents(self.blog)
        self.new = {path: text.replace(b"]\n", b", fresh]\n") for path, text in self.old.items()}
        self.link = self.site.output("shell", "-c", _SET_UP.format(str(self.blog), self.port))

    def sign_in(self):
        self.reviewer = Reviewer(self.link.split()[-1], 1)
        self.reviewer.open()

    def page(self, address):
        return unescape(self.reviewer.get(address))

    def upload(self, posts):
        """The address of the import's page."""
        [csrf] = [one.value for one in self.reviewer.cookies if one.name == "tagwright_csrf"]
        # Padded until the web server keeps it in a temporary file.
        file = ("arrivals.jsonl", "\n".join(json.dumps(one).ljust(1000) for one in posts))
        body, kind = encode_multipart_formdata({"csrfmiddlewaretoken": csrf, "file": file})
        request = Request(urljoin(self.reviewer.link, "/import/"), body, {"Content-Type": kind})
        with self.reviewer.browser.open(request) as response:
            return response.url

    def apply_write(self):
        [(write,)] = self.site.rows("SELECT id FROM writing_write")
        self.reviewer.post(f"{WRITE_PAGE}{write}/apply/")

    def catch_three_jobs(self, points=POINTS):
        """The processes that are in the middle of an import, a fit and a write-back."""
        for _ in BAKERY:
            self.reviewer.decide("accepted", "fresh")
            self.reviewer.open(self.reviewer.card["urls"]["next"])
        self.reviewer.post(f"{WRITE_PAGE}preview/")
        self.settle()
        self.model = self.serving_model()
        self.holds.set(*points)
        self.reviewer.post("/admin/suggestions/modelversion/refit/")
        self.apply_write()
        self.import_page = self.upload(ARRIVALS)
        caught = {self.holds.process_at(point) for point in points}
        running = dict(self.site.rows("SELECT task, id FROM jobs_job WHERE state = 'running'"))
        self._jobs = {task: running[task] for task in (IMPORT, FIT, WRITE)}
        staged = 500 * ("import" in points)
        assert self.site.rows("SELECT count(*) FROM corpus_post") == [(len(BAKERY) + staged,)]
        assert self.half_made_models()
        return caught

    def job(self, task, columns="state"):
        return self.site.rows(f"SELECT {columns} FROM jobs_job WHERE id = {self._jobs[task]}")[0]

    def jobs(self, columns="state"):
        return {self.job(task, columns) for task in self._jobs}

    def let_time_pass(self, column, condition):
        query = f"UPDATE jobs_job SET {column} = '2020-01-01 00:00:00' WHERE {condition}"
        assert self.site.rows(f"{query} RETURNING id")

    def settle(self):
        now = "now()" if "DATABASE_URL" in self.site.environment else "datetime('now', '+1 second')"
        due = f"SELECT 1 FROM jobs_job WHERE finished_at IS NULL AND run_after <= {now}"
        wait_until(lambda: not self.site.rows(due), 120)

    def serving_model(self):
        return self.site.rows(
            "SELECT id, posts FROM suggestions_modelversion WHERE state='current'"
        )

    def half_made_models(self):
        return list(self.folder.glob("data*/models/*.*"))

    def decide(self, token=None):
        """A rejection, which leaves the pending write as it is."""
        token = token or uuid4()
        self.reviewer.decide("rejected", f"unwanted {token}", token)

    def check_nothing_is_half_done(self):
        assert "arrivals" not in self.page("/").lower()
        now = contents(self.blog)
        assert all(now[path] in (self.old[path], self.new[path]) for path in self.old)
        assert 2 <= sum(now[path] != self.old[path] for path in self.old) < len(BAKERY)
        assert self.serving_model() == self.model
        self.reviewer.open()
        assert "Sourdough" in self.reviewer.offers
        assert audit(self.site, self.reviewer.confirmed) == (0, 0)

    def check_all_is_well(self):
        self.settle()
        self.decide()
        assert audit(self.site, self.reviewer.confirmed) == (0, 0)
        assert "arrivals" in self.page("/").lower()
        total = len(BAKERY) + len(ARRIVALS)
        assert self.site.rows("SELECT count(*) FROM corpus_post") == [(total,)]
        assert [posts for _, posts in self.serving_model()] == [total]
        assert contents(self.blog) == self.new
        assert f"Written and checked: {len(BAKERY)} posts" in self.page(WRITE_PAGE)
        litter = [*self.folder.glob("data*/uploads/*"), *self.folder.glob("tmp/*")]
        assert litter + self.half_made_models() == []
