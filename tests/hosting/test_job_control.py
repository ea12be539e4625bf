import time
from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.db import OperationalError
from django.utils import timezone

from corpus.importing.staging import Stage
from corpus.models import Blog, Post, Tag
from tagger_site.jobs import control, queue
from tagger_site.jobs.claims import Claim, Stopped
from tagger_site.jobs.models import Job
from tagger_site.jobs.runner import run_due_jobs
from tests.samples import post, wordpress_export
from tests.support import wait_until
from tests.test_upload import upload

MANY = [post(str(n), f"Post {n}", f"text {n}", ["fresh"]) for n in range(1, 1100)]


def act(client, action, job):
    data = {"action": action, "_selected_action": [job.pk]}
    return client.post("/admin/jobs/job/", data, follow=True).text


@pytest.fixture
def waiting(signed_in):
    upload(signed_in, "site.xml", wordpress_export(MANY))
    return Job.objects.get()


def test_a_cancelled_job_does_not_run_until_it_is_retried(waiting, signed_in, admin_client):
    assert "Only a failed" in act(admin_client, "retry", waiting)
    assert "Cancelled 1 job." in act(admin_client, "cancel", waiting)
    run_due_jobs()
    assert control.CANCELLED in signed_in.get(f"/import/{waiting.pk}/").context["job"].message
    assert not Blog.objects.exists()
    assert "Queued 1 job again" in act(admin_client, "retry", waiting)
    run_due_jobs([Job.Task.IMPORT])
    assert "1,099 added" in signed_in.get(f"/import/{waiting.pk}/").text
    assert "Only a waiting" in act(admin_client, "cancel", waiting)


def test_a_running_import_stops_at_its_next_report_and_leaves_nothing(waiting, monkeypatch):
    write, staged = Stage._write, []

    def cancel_after(stage):
        write(stage)
        staged.append(Post.objects.count())
        control.cancel(Job.objects.all())
        [claim] = Claim.held
        wait_until(lambda: not claim._wanted)

    monkeypatch.setattr(Stage, "_write", cancel_after)
    run_due_jobs()
    assert staged == [500]
    assert Job.objects.values_list("state", "message").get() == ("failed", control.CANCELLED)
    assert not (Blog.objects.exists() or Post.objects.exists() or Tag.objects.exists())


def test_a_cancelled_job_whose_worker_died_is_not_run_again(waiting):
    Job.objects.update(state="running", heartbeat=timezone.now() - timedelta(hours=1))
    control.cancel(Job.objects.all())
    queue.sweep()
    assert Job.objects.get().state == "failed"


def test_a_worker_whose_job_went_to_another_stops_and_writes_nothing(waiting):
    with Claim.take(waiting.pk, waiting.task) as first:
        Job.objects.update(state="queued", attempts=0)
        assert Claim.take(waiting.pk, waiting.task)
        with pytest.raises(Stopped):
            wait_until(lambda: first.report(0.5, "Working") or time.sleep(0.1))
        first.end(state="done")
    assert Job.objects.get().state == "running"


def test_an_import_keeps_its_upload_through_a_database_outage(waiting, monkeypatch):
    def gone(_):
        raise OperationalError("the connection is lost")

    with monkeypatch.context() as patch:
        patch.setattr(Stage, "publish", gone)
        run_due_jobs()
    assert Job.objects.get().state == "queued"
    Job.objects.update(run_after=timezone.now())
    run_due_jobs([Job.Task.IMPORT])
    assert Post.objects.live().count() == len(MANY)


def test_staff_who_may_only_look_cannot_cancel(waiting, client, neighbour):
    neighbour.is_staff = True
    neighbour.save()
    neighbour.user_permissions.add(Permission.objects.get(codename="view_job"))
    client.force_login(neighbour)
    act(client, "cancel", waiting)
    assert Job.objects.get().state == "queued"
