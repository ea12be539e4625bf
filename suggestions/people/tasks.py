from suggestions.people.erasure import removal, sqlite_file
from tagger_site.jobs.models import Job
from tagger_site.jobs.queue import enqueue
from tagger_site.jobs.runner import job_task
from tagger_site.progress import Report

_RETRY_SECONDS = 60


@job_task(Job.Task.ERASE)
def erase_account(job: Job, report: Report) -> None:
    if "user" in job.arguments:
        removal.erase(job.arguments["user"], report)
    if not sqlite_file.empty_write_ahead_log():
        enqueue(Job.Task.ERASE, delay=_RETRY_SECONDS)
