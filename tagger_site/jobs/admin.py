from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.utils import timezone

from tagger_site.admin_parts import RecordAdmin
from tagger_site.jobs import control
from tagger_site.jobs.models import Job


@admin.register(Job)
class JobAdmin(RecordAdmin):
    list_display = ["__str__", "status", "done", "took", "message", "owner", "created_at"]
    exclude = ["arguments"]  # An address may hold its owner's secret.
    list_filter = ["state", "task"]
    list_select_related = ["owner"]
    search_fields = ["message", "owner__username"]
    actions = ["retry", "cancel"]

    @admin.display(ordering="state")
    def status(self, job: Job) -> str:
        if job.cancelled:
            return "Cancelled" if job.finished else "Stopping"
        return job.get_state_display()

    @admin.display(ordering="progress")
    def done(self, job: Job) -> str:
        return f"{job.progress:.0%}"

    def took(self, job: Job) -> str | None:
        if not job.started_at or job.state == Job.State.QUEUED:
            return None
        return f"{((job.finished_at or timezone.now()) - job.started_at).total_seconds():,.1f} s"

    @admin.action(description="Retry selected jobs", permissions=["act"])
    def retry(self, request: HttpRequest, jobs: QuerySet[Job]) -> None:
        chosen = list(jobs)  # The list may be filtered by the state that is about to change.
        if count := control.retry(jobs):
            self.record(request, chosen, "Asked for a retry.")
            messages.success(request, f"Queued {count} job{pluralize(count)} again.")
        else:
            messages.warning(request, "Only a failed or cancelled job can be retried.")

    @admin.action(description="Cancel selected jobs", permissions=["act"])
    def cancel(self, request: HttpRequest, jobs: QuerySet[Job]) -> None:
        chosen = list(jobs)
        if count := control.cancel(jobs):
            self.record(request, chosen, "Asked to cancel it.")
            note = "A running job stops at the end of its present step."
            messages.success(request, f"Cancelled {count} job{pluralize(count)}. {note}")
        else:
            messages.warning(request, "Only a waiting or running job can be cancelled.")
