from dataclasses import asdict
from pathlib import Path
from typing import Any

from corpus import uploads
from corpus.importing.destination import Destination
from corpus.intake import import_file
from corpus.web.following import import_address
from corpus.writing.connections import import_posts
from tagger_site.faults import may_pass
from tagger_site.jobs.models import Job
from tagger_site.jobs.runner import job_task
from tagger_site.progress import Report

DEMO_POSTS = Path(__file__).parent / "demo" / "posts.jsonl"


@job_task(Job.Task.IMPORT)
def import_blog(job: Job, report: Report) -> dict[str, Any]:
    assert job.owner
    if job.arguments.get("demo"):
        return asdict(import_file(DEMO_POSTS, Destination(job.owner, demo=True), report))
    if blog_id := job.arguments.get("connected"):
        return asdict(import_posts(blog_id, report))
    destination = Destination(job.owner, job.arguments["name"], job.arguments["private"])
    if address := job.arguments.get("address"):
        return asdict(import_address(address, destination, report))
    token = job.arguments["upload"]
    with uploads.local_file(token) as path:
        try:
            summary = import_file(path, destination, report)
        except Exception as error:
            if not may_pass(error):  # Else the job runs again.
                uploads.discard(token)
            raise
    uploads.discard(token)
    return asdict(summary)
