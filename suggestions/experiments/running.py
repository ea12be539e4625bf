"""Running every experiment, for the job and for the command."""

from django.db import transaction
from django.utils import timezone
from pydantic import TypeAdapter
from threadpoolctl import threadpool_limits

from suggestions.engine.trials.findings import Findings
from suggestions.engine.trials.frequency import tag_frequency
from suggestions.engine.trials.setup import Outcomes, Setup
from suggestions.engine.trials.single_posts import on_held_out_posts
from suggestions.engine.trials.whole_blogs import against_readers
from suggestions.experiments.material import gather
from suggestions.experiments.models import Run
from suggestions.fitting import parameters
from tagger_site.progress import Report


def carry_out(run: Run, report: Report) -> Outcomes:
    """Store the findings in place of earlier runs, and return what was scored."""
    report(0, "Reading the corpus")
    material, methods = gather(run.readers), parameters.in_force()
    setup = Setup(material.corpus, methods.posts, methods.blogs, methods.fit, report)
    # On a busy machine BLAS's threads wait on one another, which costs far more than they gain.
    with threadpool_limits(1):
        table, *sweeps = against_readers(setup, material.readers, from_file=bool(run.readers))
        *tables, post_sweeps = on_held_out_posts(setup)
    sections = [table, *tables, tag_frequency(setup.corpus), *sweeps, post_sweeps]
    findings = Findings(material.notes, sections, parameters.values_of(methods.fit))

    run.results = TypeAdapter(Findings).dump_python(findings, mode="json")
    run.readers, run.finished_at = {}, timezone.now()
    with transaction.atomic():
        run.save()
        Run.objects.exclude(pk=run.pk).exclude(finished_at=None).delete()
    return setup.outcomes
