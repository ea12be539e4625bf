from typing import Any

from django.db.models import QuerySet

from corpus.models import Blog
from suggestions.fitting import training
from suggestions.fitting.scheduling import request_fit
from suggestions.many import generation
from tagger_site.jobs.models import Job
from tagger_site.jobs.runner import job_task
from tagger_site.progress import Report


@job_task(Job.Task.FIT)
def fit_models(job: Job, report: Report) -> dict[str, Any]:
    """It fits one shard at most. Several get a job each, so that the workers share them."""
    force = job.arguments["force"]
    when = training.When.ALWAYS if force else training.When.STALE
    asked = [job.arguments["shard"]] if "shard" in job.arguments else training.arrange(when)
    shards = training.split(*asked) if len(asked) == 1 else asked
    if len(shards) == 1:
        training.update(shards[0], report, when)
    else:
        for shard in shards:
            request_fit(shard, force=force)
    return {"shards": shards}


@job_task(Job.Task.GENERATE)
def generate_tags(job: Job, report: Report) -> dict[str, Any]:
    return _generate(Blog.objects.reviewed(), job, report)


@job_task(Job.Task.RESCORE)
def rescore(job: Job, report: Report) -> dict[str, Any]:
    """The same, ahead of other work, unless that work has done it meanwhile."""
    return _generate(generation.outdated_blogs(model_size=0), job, report)


def _generate(blogs: QuerySet[Blog], job: Job, report: Report) -> dict[str, Any]:
    blog = blogs.filter(pk=job.arguments["blog"]).first()
    return {"posts": generation.generate(blog, report) if blog else 0}
