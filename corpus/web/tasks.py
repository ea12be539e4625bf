from typing import Any

from corpus.web.refresh import check_due
from tagger_site.jobs.models import Job
from tagger_site.jobs.runner import job_task
from tagger_site.progress import Report


@job_task(Job.Task.REFRESH)
def refresh_blogs(_job: Job, report: Report) -> dict[str, Any]:
    return {"checked": check_due(report)}
