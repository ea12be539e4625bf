from datetime import timedelta

import pytest
from django.utils import timezone

from suggestions.fitting import model_files, training
from suggestions.fitting.scheduling import request_fit
from suggestions.models import ModelVersion, Preview
from suggestions.tasks import fit_models
from tagger_site.jobs import queue
from tagger_site.jobs.models import Job
from tagger_site.jobs.runner import run_due_jobs
from tests.samples import BAKERY, GARDEN
from tests.support import decide, folder_of, import_posts, offers, post_url


def test_an_import_is_followed_by_a_fit_and_by_tag_generation(bakery):
    jobs = Job.objects.order_by("pk").values_list("task", "state")
    assert list(jobs) == [(Job.Task.FIT, "done"), (Job.Task.GENERATE, "done")]
    assert Preview.objects.get(post__uid="7").tags[0][0] == "Sourdough"


def test_many_decisions_share_one_later_refit_which_an_import_brings_forward(bakery, signed_in):
    for tag in ("rye", "levain"):
        decide(signed_in, post_url(bakery, "7"), "accept", tag)
    waiting = Job.objects.get(state="queued")
    assert not queue.due_jobs().exists()
    import_posts(bakery.owner, "garden", GARDEN)
    assert list(queue.due_jobs()) == [waiting]


def test_a_message_delivered_twice_runs_once_and_an_unchanged_corpus_is_not_refitted(bakery):
    job = request_fit()
    fit_models(job.pk)
    fit_models(job.pk)
    job.refresh_from_db()
    assert (job.state, job.attempts, ModelVersion.objects.count()) == ("done", 1, 1)


def test_the_old_model_serves_during_a_fit_and_after_a_failed_one(bakery, signed_in, monkeypatch):
    before, during = offers(signed_in, post_url(bakery, "7")), []

    def failing_fit(*_, **__):
        during.append(offers(signed_in, post_url(bakery, "7")))
        raise MemoryError

    monkeypatch.setattr(training, "fit", failing_fit)
    request_fit(force=True)
    assert "Learning from the posts" in signed_in.get("/activity/").text
    run_due_jobs()
    assert during == [before] == [offers(signed_in, post_url(bakery, "7"))]
    assert "ran out of memory" in signed_in.get("/activity/").text


@pytest.mark.parametrize("damage", ["", '{"format": 0}'])
def test_an_unreadable_model_is_refitted_not_served(bakery, signed_in, damage):
    (folder_of(ModelVersion.objects.get()) / "manifest.json").write_text(damage)
    model_files.opened_folders.clear()
    assert offers(signed_in, post_url(bakery, "7"))["lsa"] == []
    run_due_jobs()
    assert "Sourdough" in offers(signed_in, post_url(bakery, "7"))["lsa"]


def test_a_silent_workers_job_is_retried_and_at_last_fails(blogger):
    import_posts(blogger, "bakery", BAKERY)
    long_ago = timezone.now() - timedelta(hours=1)
    for heartbeat, attempts, state in [
        (timezone.now(), 1, "running"),
        (long_ago, 1, "queued"),
        (long_ago, queue.MAX_ATTEMPTS, "failed"),
    ]:
        Job.objects.update(state="running", heartbeat=heartbeat, attempts=attempts)
        queue.sweep()
        assert Job.objects.get().state == state
