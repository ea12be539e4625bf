from typing import Any

from suggestions.experiments.models import Run
from tagger_site.errors import UserError
from tagger_site.jobs.models import Job
from tagger_site.jobs.runner import job_task
from tagger_site.progress import Report


@job_task(Job.Task.EVALUATE)
def evaluate(job: Job, report: Report) -> dict[str, Any]:
    from suggestions.experiments.running import carry_out  # NLTK would slow each worker's start.

    run = Run.objects.filter(pk=job.arguments["run"]).first()
    if not run:
        raise UserError("A later run has replaced this one.")
    if not run.finished_at:
        carry_out(run, report)
    return {"run": run.pk}
