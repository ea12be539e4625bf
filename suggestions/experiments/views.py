from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRefresh

from corpus.access import user_of
from corpus.importers.files import File
from suggestions.engine.trials.findings import setting_text
from suggestions.experiments.adopting import Offer
from suggestions.experiments.models import Run
from suggestions.experiments.readers import MAX_BYTES, read_readers
from suggestions.fitting import parameters
from tagger_site.errors import UserError
from tagger_site.jobs.models import Job
from tagger_site.jobs.queue import active_jobs, enqueue

for_researchers = permission_required("suggestions.view_decision", raise_exception=True)


def _finished_run() -> Run | None:
    return Run.objects.exclude(finished_at=None).order_by("finished_at").last()


def _active_job() -> Job | None:
    return active_jobs().filter(task=Job.Task.EVALUATE).first()


def _offers(run: Run) -> dict[str, Offer]:
    methods = parameters.in_force()
    return {one.key: Offer.of(one, run.findings, methods) for one in run.findings.proposals()}


@for_researchers
@require_GET
def results(request: HttpRequest) -> HttpResponse:
    run, last = _finished_run(), Job.objects.filter(task=Job.Task.EVALUATE).last()
    failed = last if last and last.state == Job.State.FAILED else None
    if failed and run and run.finished_at and failed.created_at < run.finished_at:
        failed = None
    offers = _offers(run) if run else {}
    context = {"run": run, "offers": offers, "job": _active_job(), "failed": failed}
    return render(request, "experiments/results.html", context)


@for_researchers
@require_GET
def progress(request: HttpRequest) -> HttpResponse:
    if job := _active_job():
        return render(request, "experiments/_progress.html", {"job": job})
    return HttpResponseClientRefresh()


@for_researchers
@require_POST
def start(request: HttpRequest) -> HttpResponse:
    run = Run()
    try:
        if upload := request.FILES.get("readers"):
            file = File.in_memory(upload.name or "The file", upload.read(MAX_BYTES + 1))
            run.readers_file, run.readers = file.name, read_readers(file)
        with transaction.atomic():
            if _active_job():
                raise UserError("The experiments are already running. Wait for them to finish.")
            Run.objects.filter(finished_at=None).delete()  # Left by jobs that failed.
            run.save()
            enqueue(Job.Task.EVALUATE, run=run.pk)
    except UserError as error:
        messages.error(request, str(error))
    return redirect("experiments")


@for_researchers
@permission_required("suggestions.add_parameters", raise_exception=True)
@require_POST
def adopt(request: HttpRequest, pk: int, key: str) -> HttpResponse:
    run = _finished_run()
    try:
        if not (run and run.pk == pk and (offer := _offers(run).get(key))):
            raise UserError("Newer results have replaced those, so nothing was changed.")
        offer.adopt(user_of(request))
        units = "posts" if offer.proposal.part.startswith("post.") else "whole blogs"
        setting = setting_text(offer.proposal.best)
        messages.success(request, f"For {units}, SocialTagger now uses {setting}.")
    except UserError as error:
        messages.error(request, str(error))
    return redirect("experiments")
